package lobby

import (
	"io/fs"

	"linklings/battle"
	"linklings/game"
	"linklings/link/wire"
	"linklings/loader"
	"linklings/mods"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/arena"
	"linklings/scenes/internal/browse"
)

// lookUp offers what a code leads to.
func (t *Tab) lookUp(code string) {
	c := t.client
	var info protocol.CodeInfo
	t.attempt(func() (err error) {
		info, err = c.Look(t.ctx, code)
		return err
	}, func(f *game.Frame) {
		info.Entry.Code = code
		f.Push(t.entryDialog(f, info))
	})
}

// entryDialog shows a room, tournament or advert, and the ways into it.
func (t *Tab) entryDialog(f *game.Frame, info protocol.CodeInfo) game.Scene {
	e := info.Entry
	title := f.T("online.join.title", "id", string(e.Intent), "name", e.Name)
	return game.Dialog(title, func(f *game.Frame, c *game.Column) {
		content, differs := t.arenas.Find(e.Profile)
		switch {
		case differs != nil:
			c.Warn(f.Explain(differs))
			if arena.NeedsCart(differs) && c.Button(f.T("online.join.install")) {
				f.Push(browse.New(f.T("online.join.install"), mods.CartExtension, t.app.Store.ExportDir(), t.installCart))
			}
		case e.Code == "":
			t.answerAdvert(f, c, e, content)
		default:
			t.waysIn(f, c, info, content)
		}
		c.Text(e.Note)
		c.Note(entryStatus(f, e))
		t.rules(f, c, e.Intent, e.Profile, e.Settings)
	})
}

func (t *Tab) waysIn(f *game.Frame, c *game.Column, info protocol.CodeInfo, content *loader.Content) {
	e := info.Entry
	mayPlay := e.Open && !info.WatchOnly
	play, watch := f.T("online.join.play"), f.T("online.join.watch")
	if e.Intent == protocol.Tournament {
		play = f.T("online.join.enter")
	}
	row := c.Row(rowHeight)
	as := protocol.Role("")
	if f.Button(game.Cell(row, 2, 1, 2, 0), play, mayPlay) {
		as = protocol.Player
	}
	if f.Button(game.Cell(row, 2, 1, 2, 1), watch, e.Spectators < e.MaxSpectators) {
		as = protocol.Spectator
	}
	if info.WatchOnly {
		c.Note(f.T("online.refused.watch_only"))
	}
	profile := content.Profile()
	profile.Ruleset, profile.Rule = e.Profile.Ruleset, e.Profile.Rule
	var request wire.Message = protocol.RoomJoin{Code: e.Code, As: as, Profile: profile}
	var entered []battle.Creature
	if e.Intent == protocol.Tournament {
		join := protocol.TourJoin{Code: e.Code, As: as, Profile: profile}
		if mayPlay {
			if team := t.teamRow(f, c, content, profile.Rule); as == protocol.Player {
				entered, join.Party = team.Creatures, protocol.PackParty(team.Creatures)
			}
		}
		request = join
	}
	if as != "" {
		f.Pop()
		t.request(request, func(*game.Frame) {
			t.form, t.hall.advert = nil, nil
			t.noteEntry(func(entry *saves.Entry) { entry.Code, entry.WatchOnly, entry.Team = e.Code, info.WatchOnly, entered })
		})
	}
}

// chosenFile serves one file under any name.
type chosenFile struct{ browse.File }

func (c chosenFile) Open(string) (fs.File, error) { return c.File.Open() }

func (t *Tab) installCart(_ *game.Frame, file browse.File) {
	library := mods.Library{Dir: t.app.Store.Dir()}
	var cart *mods.Cart
	t.attempt(func() (err error) {
		if cart, err = mods.ReadCart(chosenFile{file}, file.Name); err != nil {
			return err
		}
		return library.InstallCart(cart)
	}, func(f *game.Frame) {
		f.Toast(f.T("online.join.installed", "title", cart.Title, "version", cart.Version))
		t.survey()
	})
}
