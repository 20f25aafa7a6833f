// Package replays lists the battles that a player has kept, and shares,
// checks and plays them.
package replays

import (
	"image"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"linklings/battle"
	"linklings/game"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/browse"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/page"
	"linklings/scenes/internal/teams"
)

const rowHeight = 2*game.LineHeight + 4

// A Fetch asks the relay for a replay by its code, and may block.
type Fetch func(code string) (battle.Replay, error)

type list struct {
	app   *app.App
	fetch Fetch

	listPage
	begun, focused bool
	shown          *entry
}

// New makes the scene that lists the replays. Without a relay, fetch is nil.
func New(a *app.App, fetch Fetch) game.Scene { return &list{app: a, fetch: fetch} }

func (*list) Surface() game.Surface { return game.Desk }

// load does some work on the disk, and then reads a page: the one that holds
// the replay that the work names, if any, whose menu it opens.
func (l *list) load(f *game.Frame, page int, work func() (wanted string, err error)) {
	reader := newReader(l.app)
	var fresh listPage
	var wanted string
	errand.Run(f, func() (err error) {
		if work != nil {
			wanted, err = work()
		}
		fresh = reader.read(page, wanted)
		return err
	}, func(f *game.Frame) {
		l.listPage, l.shown = fresh, nil
		if i := slices.IndexFunc(l.entries, func(e entry) bool { return e.id == wanted }); i >= 0 && wanted != "" {
			f.Push(l.menu(f, l.entries[i]))
		}
	})
}

func (l *list) Run(f *game.Frame) {
	if !l.begun {
		l.begun = true
		l.load(f, 0, nil)
	} else if !l.focused && !f.Covered() {
		if l.focused = true; len(l.entries) > 0 {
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
			f.Column("shown", side.Inset(8), func(c *game.Column) { l.shown.describe(f, c) })
		}
	})
}

func (l *list) commands(f *game.Frame, c *game.Column) {
	row := c.Row(f.RowHeight())
	if f.Button(game.Cell(row, 2, 1, 2, 0), f.T("replays.import"), true) {
		f.Push(browse.New(f.T("replays.import"), saves.ReplayExtension, l.app.Store.ExportDir(), l.importFile))
	}
	if f.Button(game.Cell(row, 2, 1, 2, 1), f.T("replays.fetch"), !f.Tasks().Busy()) {
		l.askCode(f)
	}
	if number := l.page + 1; l.pages > 1 && c.Number(f.T("replays.page", "pages", strconv.Itoa(l.pages)), &number, 1, l.pages, 1) {
		l.load(f, number-1, nil)
	}
	c.Space(2)
}

func (l *list) rows(f *game.Frame, c *game.Column) {
	switch {
	case f.Tasks().Busy():
		c.Note(f.T("replays.fetching"))
	case l.err != nil:
		c.Warn(f.Explain(l.err))
	case len(l.entries) == 0 && l.focused:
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
func (e *entry) describe(f *game.Frame, c *game.Column) {
	replay := &e.replay
	for side, team := range replay.Teams {
		name := replay.Names[side]
		if replay.Result == battle.WinFor(side) {
			name += " ★"
		}
		c.Heading(name)
		teams.IconsFrom(f, e.content, c.Row(teams.IconSize), team)
	}
	c.Space(3)
	c.Text(e.outcome(f))
	profile := replay.Profile
	c.Note(strings.TrimSpace(e.words.Text("replays.arena", "edition", profile.Edition+".name", "ruleset", profile.Ruleset) + "\n" +
		profile.Cart.ID + " " + profile.Cart.Version))
	c.Note(teams.RuleText(f, profile.Rule))
}

func (l *list) importFile(f *game.Frame, file browse.File) {
	l.load(f, l.page, func() (id string, err error) {
		err = file.Read(func(source io.Reader) error {
			replay, err := saves.DecodeReplay(file.Name, source)
			if err == nil {
				id, err = l.app.Store.AddReplay(replay)
			}
			return err
		})
		return id, err
	})
}

func (l *list) askCode(f *game.Frame) {
	if l.fetch == nil {
		f.Push(game.Notice(f.T("replays.offline")))
		return
	}
	f.Push(game.NewEntry(game.Entry{
		Title: f.T("replays.code"), Max: 40, Secret: l.app.Options.StreamerMode,
		Done: func(f *game.Frame, code string) {
			f.Tasks().Go(func() func(*game.Frame) {
				replay, err := l.fetch(code)
				return func(f *game.Frame) {
					if !errand.Failed(f, err) {
						l.load(f, l.page, func() (string, error) { return l.app.Store.AddReplay(replay) })
					}
				}
			})
		},
	}))
}
