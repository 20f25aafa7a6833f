package lobby

import (
	"cmp"
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/link/wire"
	"linklings/loader"
	"linklings/mods"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/arena"
	"linklings/scenes/internal/browse"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// A Joiner takes the player into a room or tournament, from a code or from the list.
type Joiner struct {
	conn      *connection.Connection
	library   *library.Library
	form      *Form
	advert    *Advert
	reminders *Reminders
	// scheduled are the player's own tournaments, as they were when the list was last opened.
	scheduled protocol.Scheduled
}

// LookUp offers what a code leads to.
func (j *Joiner) LookUp(code string) {
	j.look(code, func(f *game.Frame, info protocol.CodeInfo) { f.Push(j.entryDialog(f, info)) })
}

// Arrive follows a link, on whose page the player has already chosen to play or
// to watch. It asks only before entering a tournament, or if that cannot be done.
func (j *Joiner) Arrive(code string, watch bool) {
	j.look(code, func(f *game.Frame, info protocol.CodeInfo) {
		e := info.Entry
		_, differs := j.library.ArenaFor(e)
		possible := differs == nil || library.Offers(e, differs)
		switch {
		case possible && (watch || info.WatchOnly) && e.Spectators < e.MaxSpectators:
			j.enter(f, info, protocol.Spectator)
		case possible && !watch && !info.WatchOnly && e.Open && e.Intent == protocol.Battle:
			j.enter(f, info, protocol.Player)
		default:
			f.Push(j.entryDialog(f, info))
		}
	})
}

func (j *Joiner) look(code string, then func(*game.Frame, protocol.CodeInfo)) {
	c := j.conn.Client
	if c == nil { // it has ended while a cart was being checked
		return
	}
	var info protocol.CodeInfo
	j.conn.Attempt(func() (err error) {
		info, err = c.Look(j.conn.Context, code)
		return err
	}, func(f *game.Frame) {
		info.Entry.Code = code
		then(f, info)
	})
}

// entryDialog shows a room, tournament or advert, and the ways into it.
func (j *Joiner) entryDialog(f *game.Frame, info protocol.CodeInfo) game.Scene {
	e := info.Entry
	title := f.T("online.join.title", "id", string(e.Intent), "name", e.Name)
	if e.Regular.ID != "" {
		title = e.Note
	}
	return game.Dialog(title, func(f *game.Frame, c *game.Column) {
		content, differs := j.library.ArenaFor(e)
		switch {
		case library.Offers(e, differs) && j.hasEntered(e.Code):
			if c.Button(f.T("online.left_cart.get")) {
				j.library.GetCart(e, "online.left_cart.get", nil)
			}
		case library.Offers(e, differs):
			j.waysIn(f, c, info, nil)
			c.Coloured(game.Sea1, library.OfferText(f, "online.left_cart.on_offer", e.Cart))
		case differs != nil:
			c.Warn(f.Explain(differs))
		case e.Code == "":
			j.answerAdvert(f, c, e, content)
		case j.hasEntered(e.Code):
			j.offerPlace(f, c, e)
		default:
			j.waysIn(f, c, info, content)
		}
		if !j.conn.App.InBrowser() && arena.NeedsCart(differs) && c.Button(f.T("online.join.install")) {
			f.Push(browse.New(f.T("online.join.install"), mods.CartExtension, j.conn.App.Store.ExportDir(), j.installCart))
		}
		j.reminders.offer(f, c, e, j.hasEntered(e.Code))
		c.Text(cmp.Or(widgets.RegularText(f, e.Regular), e.Note))
		c.Note(entryStatus(f, e))
		if e.Stage == protocol.Running { // perhaps before its time
			e.Settings.Starts = 0
		}
		j.library.Terms(f, c, e.Intent, e.Profile, e.Settings)
	})
}

func (j *Joiner) answerAdvert(f *game.Frame, c *game.Column, e protocol.Entry, content *loader.Content) {
	if c.If(e.ID != j.conn.State.You.ID).Button(f.T("online.join.make_room")) {
		f.Pop()
		j.form.open(draft{intent: e.Intent, answers: e.ID, note: protocol.CleanNote(f.T("online.join.for", "name", e.Name))})
		alike := func(c *loader.Content) bool { return c.Edition == content.Edition && c.Cart == content.Cart }
		j.form.setup.arena, j.form.setup.public, j.form.setup.playing = slices.IndexFunc(j.library.Arenas, alike), true, true
	}
}

// waysIn takes a nil content for a cart that has yet to be got.
func (j *Joiner) waysIn(f *game.Frame, c *game.Column, info protocol.CodeInfo, content *loader.Content) {
	e := info.Entry
	own := j.organises(e.Code)
	mayPlay := (e.Open || own && e.Stage == protocol.Registering) && !info.WatchOnly
	play, watch := f.T("online.join.play"), f.T("online.join.watch")
	if e.Intent == protocol.Tournament {
		play = f.T("online.join.enter")
	}
	if own {
		watch = f.T("online.when.organise")
	}
	row := c.Row(f.RowHeight())
	as := protocol.Role("")
	if f.Button(game.Cell(row, 2, 1, 2, 0), play, mayPlay) {
		as = protocol.Player
	}
	if f.Button(game.Cell(row, 2, 1, 2, 1), watch, own || e.Spectators < e.MaxSpectators) {
		as = protocol.Spectator
	}
	if info.WatchOnly {
		c.Note(f.T("online.refused.watch_only"))
	}
	if e.Intent == protocol.Tournament && mayPlay && content != nil {
		j.library.TeamRow(f, c, content, e.Profile.Rule)
	}
	if as != "" {
		f.Pop()
		j.enter(f, info, as)
	}
}

// enter joins, after getting the cart that is on offer if the player lacks it and agrees.
func (j *Joiner) enter(f *game.Frame, info protocol.CodeInfo, as protocol.Role) {
	content, differs := j.library.ArenaFor(info.Entry)
	if differs == nil {
		j.join(f, info, content, as)
		return
	}
	if !library.Offers(info.Entry, differs) {
		f.Push(j.entryDialog(f, info))
		return
	}
	agree := "online.left_cart.get_and_play"
	if as == protocol.Spectator {
		agree = "online.left_cart.get_and_watch"
	}
	j.library.GetCart(info.Entry, agree, func(*game.Frame) {
		// Its rules may have changed meanwhile, and in one that is under way a team cannot be changed afterwards.
		j.look(info.Entry.Code, func(f *game.Frame, now protocol.CodeInfo) {
			content, differs := j.library.ArenaFor(now.Entry)
			if differs != nil || as == protocol.Player && now.Entry.Stage == protocol.Running {
				f.Push(j.entryDialog(f, now))
			} else {
				j.join(f, now, content, as)
			}
		})
	})
}

func (j *Joiner) join(f *game.Frame, info protocol.CodeInfo, content *loader.Content, as protocol.Role) {
	e, profile := info.Entry, content.Profile()
	profile.Ruleset, profile.Rule = e.Profile.Ruleset, e.Profile.Rule
	var request wire.Message = protocol.RoomJoin{Code: e.Code, As: as, Profile: profile}
	var entered []battle.Creature
	if e.Intent == protocol.Tournament {
		join := protocol.TourJoin{Code: e.Code, As: as, Profile: profile}
		if as == protocol.Player {
			entered = j.library.TeamFor(f, content, profile.Rule).Creatures
			join.Party = protocol.PackParty(entered)
		}
		request = join
	}
	j.conn.Request(request, func(*game.Frame) {
		j.form.draft, j.advert.current = nil, nil
		j.conn.NoteEntry(func(entry *saves.Entry) { entry.Code, entry.WatchOnly, entry.Team = e.Code, info.WatchOnly, entered })
	})
}

func (j *Joiner) installCart(_ *game.Frame, file browse.File) { library.InstallCart(j.library, file) }
