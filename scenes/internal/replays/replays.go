// Package replays lists the battles that a player has kept, and shares,
// checks and plays them.
package replays

import (
	"image"
	"slices"
	"strconv"
	"strings"
	"time"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/browse"
	"linklings/scenes/internal/page"
	"linklings/scenes/internal/teams"
)

const (
	// pageSize bounds how many files are read at once, however many are kept.
	pageSize  = 20
	rowHeight = 2*game.LineHeight + 4
)

// A Fetch asks the relay for a replay by its code, and may block.
type Fetch func(code string) (battle.Replay, error)

type entry struct {
	id     string
	replay battle.Replay
	turns  int
	err    error
}

type list struct {
	app   *app.App
	fetch Fetch

	loaded      bool
	page, pages int
	entries     []entry
	err         error
	shown       *entry
}

// New makes the scene that lists the replays. Without a relay, fetch is nil.
func New(a *app.App, fetch Fetch) game.Scene { return &list{app: a, fetch: fetch} }

func (*list) Surface() game.Surface { return game.Desk }

// load reads a page: the one that holds the replay wanted, if there is one.
func (l *list) load(wanted string) {
	var ids []string
	ids, l.err = l.app.Store.Replays()
	if i := slices.Index(ids, wanted); i >= 0 {
		l.page = i / pageSize
	}
	l.loaded, l.pages, l.entries, l.shown = true, (len(ids)+pageSize-1)/pageSize, nil, nil
	l.page = max(0, min(l.page, l.pages-1))
	for _, id := range ids[l.page*pageSize : min(len(ids), (l.page+1)*pageSize)] {
		replay, err := l.app.Store.Replay(id)
		l.entries = append(l.entries, entry{id, replay, turns(&replay), err})
	}
}

func (l *list) Run(f *game.Frame) {
	if !l.loaded {
		if l.load(""); len(l.entries) > 0 {
			f.Focus(l.entries[0].heading(f))
		}
	}
	if file, ok := browse.Dropped(f, saves.ReplayExtension); ok {
		l.importFile(f, file)
	}
	page.Run(f, f.T("replays.title"), func(card image.Rectangle) {
		main, side, wide := page.Split(card, battle.MaxParty*teams.IconSize+24)
		f.Column("replays", main, func(c *game.Column) {
			l.commands(f, c)
			l.rows(f, c)
		})
		if !wide {
			return
		}
		f.Fill(side, game.Foam3.Alpha(110))
		if l.shown != nil && l.shown.err == nil {
			f.Column("shown", side.Inset(8), func(c *game.Column) { l.describe(f, c, l.shown) })
		}
	})
}

func (l *list) commands(f *game.Frame, c *game.Column) {
	row := c.Row(17)
	if f.Button(game.Cell(row, 2, 1, 2, 0), f.T("replays.import"), true) {
		f.Push(browse.New(f.T("replays.import"), saves.ReplayExtension, l.app.Store.ExportDir(), l.importFile))
	}
	if f.Button(game.Cell(row, 2, 1, 2, 1), f.T("replays.fetch"), !f.Busy()) {
		l.askCode(f)
	}
	if number := l.page + 1; l.pages > 1 && c.Number(f.T("replays.page", "pages", strconv.Itoa(l.pages)), &number, 1, l.pages, 1) {
		l.page = number - 1
		l.load("")
	}
	c.Space(2)
}

func (l *list) rows(f *game.Frame, c *game.Column) {
	switch {
	case f.Busy():
		c.Note(f.T("replays.fetching"))
	case l.err != nil:
		c.Warn(f.Explain(l.err))
	case len(l.entries) == 0:
		c.Note(f.T("replays.empty"))
	}
	for i := range l.entries {
		e := &l.entries[i]
		item := c.Item(e.heading(f), rowHeight)
		top, bottom := game.CutTop(item.Rect, game.LineHeight)
		if e.err != nil {
			f.TextIn(bottom, game.AlignLeft, game.Flame1, f.Explain(e.err))
		} else {
			var when image.Rectangle
			when, top = game.CutRight(top, 92)
			f.TextIn(when, game.AlignRight, item.Dim, time.Unix(e.replay.Played, 0).Format("2006-01-02 15:04"))
			f.TextIn(bottom, game.AlignLeft, item.Dim, e.outcome(f))
		}
		f.TextIn(top, game.AlignLeft, item.Ink, e.heading(f))
		if item.Focused {
			l.shown = e
		}
		if item.Pressed {
			f.Push(l.menu(f, *e))
		}
	}
}

func (e *entry) heading(f *game.Frame) string {
	if e.err != nil {
		return f.T("replays.unreadable")
	}
	return f.T("replays.versus", "a", e.replay.Names[0], "b", e.replay.Names[1])
}

func turns(replay *battle.Replay) int {
	var tableau battle.Tableau
	for _, e := range replay.Opening {
		tableau.Apply(e)
	}
	for _, step := range replay.Steps {
		for _, e := range step.Events {
			tableau.Apply(e)
		}
	}
	return tableau.Turn
}

func (e *entry) outcome(f *game.Frame) string {
	replay := &e.replay
	key, winner := "replays.undecided", ""
	if side, ok := replay.Result.Winner(); ok {
		key, winner = "replays.won", replay.Names[side]
	} else if replay.Result == battle.Draw {
		key = "replays.drawn"
	}
	return f.T(key, "name", winner, "turn", strconv.Itoa(e.turns))
}

// describe shows who fought with what.
func (l *list) describe(f *game.Frame, c *game.Column, e *entry) {
	replay := &e.replay
	for side, team := range replay.Teams {
		name := replay.Names[side]
		if replay.Result == battle.WinFor(side) {
			name += " ★"
		}
		c.Heading(name)
		teams.Icons(f, c.Row(teams.IconSize), team)
	}
	c.Space(3)
	c.Text(e.outcome(f))
	profile, words := replay.Profile, f.T
	if edition, err := loader.Edition(profile.Edition); err == nil && edition.Edition != l.app.Content.Edition {
		words = l.app.Dress(edition).Text // each edition names its own rulesets
	}
	c.Note(strings.TrimSpace(words("replays.arena", "edition", profile.Edition+".name", "ruleset", profile.Ruleset) + "\n" +
		profile.Cart.ID + " " + profile.Cart.Version))
	c.Note(teams.RuleText(f, profile.Rule))
}

func (l *list) importFile(f *game.Frame, file browse.File) {
	source, err := file.Open()
	if err != nil {
		failed(f, &saves.Error{Fault: saves.Unreadable, Path: file.Name, Cause: err})
		return
	}
	defer source.Close()
	if replay, err := saves.DecodeReplay(file.Name, source); !failed(f, err) {
		l.keep(f, replay)
	}
}

func (l *list) askCode(f *game.Frame) {
	if l.fetch == nil {
		f.Push(game.Notice(f.T("replays.offline")))
		return
	}
	f.Push(game.NewEntry(game.Entry{
		Title: f.T("replays.code"), Max: 40, Secret: l.app.Options.StreamerMode,
		Done: func(f *game.Frame, code string) {
			f.Go(func() func(*game.Frame) {
				replay, err := l.fetch(code)
				return func(f *game.Frame) {
					if !failed(f, err) {
						l.keep(f, replay)
					}
				}
			})
		},
	}))
}

// keep adds a replay to the list, and opens its menu.
func (l *list) keep(f *game.Frame, replay battle.Replay) {
	if id, err := l.app.Store.AddReplay(replay); !failed(f, err) {
		l.load(id)
		f.Push(l.menu(f, entry{id, replay, turns(&replay), nil}))
	}
}

// failed tells the player of an error, and reports whether there was one.
func failed(f *game.Frame, err error) bool {
	if err != nil {
		f.Push(game.Notice(f.Explain(err)))
	}
	return err != nil
}
