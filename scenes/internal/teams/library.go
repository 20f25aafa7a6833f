package teams

import (
	"errors"
	"image"
	"io"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/battle/teamtext"
	"linklings/game"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/browse"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/page"
)

const textExtension = ".txt"

// A library lists the player's built teams.
type library struct {
	app     *app.App
	content *loader.Content

	loaded   bool
	teams    []saves.Team
	problems []error // by team: why it is not legal; nil until they are read
	shown    []battle.Creature
	focus    string // the team to focus once it is listed
}

// New makes the scene in which the player builds, pastes and keeps teams for some content.
func New(a *app.App, content *loader.Content) game.Scene { return &library{app: a, content: content} }

func (*library) Surface() game.Surface { return game.Desk }

func (l *library) load(f *game.Frame) {
	l.loaded = true
	var teams []saves.Team
	var unread error
	errand.Run(f, func() error {
		teams, unread = l.app.Store.Teams(Shelf(l.content))
		return nil
	}, func(f *game.Frame) {
		tell(f, unread)
		l.teams, l.problems, l.shown = teams, []error{}, nil
		for _, team := range teams {
			l.problems = append(l.problems, l.content.Rules.CheckTeam(team.Creatures, battle.Rule{}))
		}
	})
}

func (l *library) Run(f *game.Frame) {
	switch {
	case f.Covered():
	case !l.loaded:
		l.load(f)
	case l.focus != "":
		f.Focus(l.focus)
		l.focus = ""
	}
	if file, ok := browse.Dropped(f, textExtension); ok {
		l.importFile(f, file)
	}
	page.Run(f, f.T("teams.library.title", "game", f.T("game.title")), func(card image.Rectangle) {
		list, side, wide := page.Split(card, previewWidth)
		f.Column("teams", list, func(c *game.Column) {
			l.commands(f, c)
			c.Space(2)
			if len(l.teams) == 0 && l.problems != nil {
				c.Note(f.T("teams.library.empty"))
			}
			for i, team := range l.teams {
				item := c.Item(team.Name, teamRowHeight)
				drawTeamRow(f, item, team.Name, team.Creatures)
				if l.problems[i] != nil {
					c.Warn(f.Explain(l.problems[i]))
				}
				if item.Focused {
					l.shown = team.Creatures
				}
				if item.Pressed {
					l.edit(f, team)
				}
			}
		})
		if wide {
			preview(f, side, l.content.Rules, l.shown)
		}
	})
}

func (l *library) commands(f *game.Frame, c *game.Column) {
	switch c.Buttons(f.T("teams.library.new"), f.T("teams.library.rental"), f.T("teams.library.paste"), f.T("teams.library.file")) {
	case 0:
		l.edit(f, saves.Team{Name: freeName(f, l.teams)})
	case 1:
		l.copyRental(f)
	case 2:
		f.Paste(l.importText)
	case 3:
		f.Push(browse.New(f.T("teams.library.file"), textExtension, l.app.Store.ExportDir(), l.importFile))
	}
}

func (l *library) edit(f *game.Frame, team saves.Team) {
	l.loaded = false // read again on coming back
	f.Push(&editor{app: l.app, content: l.content, team: team})
}

func freeName(f *game.Frame, taken []saves.Team) string {
	for n := 1; ; n++ {
		name := f.T("teams.library.name", "n", strconv.Itoa(n))
		if !slices.ContainsFunc(taken, func(t saves.Team) bool { return t.Name == name }) {
			return name
		}
	}
}

func (l *library) copyRental(f *game.Frame) {
	all := rentals(f, l.content.Rules, l.content.Rentals)
	f.Push(game.Dialog(f.T("teams.pick.rentals"), func(f *game.Frame, c *game.Column) {
		for _, team := range all {
			item := c.Item(team.Name, teamRowHeight)
			if drawTeamRow(f, item, team.Name, team.Creatures); !item.Pressed {
				continue
			}
			for i := range team.Creatures {
				team.Creatures[i].Built = true
			}
			f.Pop()
			l.loaded = false
			f.Push(&editor{app: l.app, content: l.content, team: saves.Team{Name: team.Name, Creatures: team.Creatures}, changed: true})
		}
	}))
}

func (l *library) importFile(f *game.Frame, file browse.File) {
	var text string
	errand.Run(f, func() error {
		return file.Read(func(source io.Reader) (err error) {
			if text, err = teamtext.Read(source); err != nil {
				return &saves.Error{Fault: saves.Unreadable, Path: file.Name, Cause: err}
			}
			return nil
		})
	}, func(f *game.Frame) { l.importText(f, text) })
}

func (l *library) importText(f *game.Frame, text string) {
	own, english := l.content.Catalogue(l.app.Options.Language), l.content.Catalogue(loader.English)
	var teams []teamtext.Team
	var report []string
	var err error
	errand.Run(f, func() error {
		teams, err = teamtext.Parse(text, l.content.Rules, own, english)
		report = teamtext.Report(teams, own)
		return nil
	}, func(f *game.Frame) {
		if onLine, ok := errors.AsType[*teamtext.Error](err); ok {
			f.Push(game.Notice(f.T("teamtext.line", "line", strconv.Itoa(onLine.Line), "cause", f.Explain(onLine.Cause))))
		} else if !errand.Failed(f, err) {
			l.keep(f, teams, report)
		}
	})
}

// keep stores teams that were read from a text, and shows the report on it.
func (l *library) keep(f *game.Frame, parsed []teamtext.Team, report []string) {
	all := slices.Clone(l.teams)
	var names []string
	for _, team := range parsed {
		if team.Name == "" {
			team.Name = freeName(f, all)
		}
		all, names = append(all, saves.Team{Name: team.Name, Creatures: team.Creatures}), append(names, team.Name)
	}
	l.loaded = false
	errand.Run(f, func() error {
		for _, team := range all[len(all)-len(parsed):] {
			if err := l.app.Store.WriteTeam(Shelf(l.content), &team); err != nil {
				return err
			}
		}
		return nil
	}, func(f *game.Frame) {
		l.focus = names[0]
		added := f.T("teams.library.added", "names", firstFew(names))
		if len(report) == 0 {
			f.Toast(added)
			return
		}
		f.Push(reportDialog(added, report))
	})
}

// reportDialog shows what a text did not get just as written, a page at a time.
func reportDialog(added string, report []string) game.Scene {
	const perPage = 30
	return game.Dialog("", func(f *game.Frame, c *game.Column) {
		shown, label := report[:min(len(report), perPage)], f.T("shell.ok")
		if len(shown) < len(report) {
			label = f.T("teamtext.more")
		}
		// The button is first, as the focus would scroll a long report to its end.
		c.Text(added)
		if c.Button(label) {
			if report = report[len(shown):]; len(report) == 0 {
				f.Pop()
			}
		}
		for _, notice := range shown {
			c.Warn(notice)
		}
	})
}

// firstFew lists the first few of some words.
func firstFew(words []string) string {
	const most = 8
	if len(words) > most {
		words = append(words[:most:most], "…")
	}
	return strings.Join(words, ", ")
}
