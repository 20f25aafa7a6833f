// Package handbook teaches the game from the loaded rules: how a battle works,
// the type chart, conditions, stats, and how the editions differ.
package handbook

import (
	"image"
	"slices"

	"linklings/assets"
	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/describe"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/page"
)

// A book is what the chapters are written from.
type book struct {
	rules      *battle.Rules
	ruleset    string
	conditions []battle.KnownCondition
	stages     []battle.StageEffect
}

// chapters is never written to.
var chapters = [...]struct {
	title string
	write func(*book, sheet)
}{
	{"handbook.chapter.basics", (*book).basics},
	{"handbook.chapter.types", (*book).types},
	{"handbook.chapter.conditions", (*book).listConditions},
	{"handbook.chapter.stats", (*book).stats},
	{"handbook.chapter.editions", (*book).editions},
}

const editionsChapter = len(chapters) - 1

type scene struct {
	book
	open int
	// In the launcher, where no edition is being played, the others can be read too.
	app     *app.App
	edition string
}

// New makes the handbook of some rules. The ruleset may be [describe.AnyRuleset].
func New(rules *battle.Rules, ruleset string) game.Scene { return newScene(rules, ruleset) }

func newScene(rules *battle.Rules, ruleset string) *scene {
	return &scene{book: book{rules, ruleset, rules.Conditions(), rules.StageEffects()}}
}

// OfLauncher makes the handbook of the launcher's edition, with a way to the other's.
func OfLauncher(a *app.App) game.Scene { return ofEdition(a, a.Content) }

func ofEdition(a *app.App, content *loader.Content) *scene {
	s := newScene(content.Rules, describe.AnyRuleset)
	s.app, s.edition = a, content.Edition
	return s
}

func (*scene) Surface() game.Surface { return game.Desk }

func (s *scene) Run(f *game.Frame) {
	page.Run(f, f.T("handbook.heading", "game", f.T("game.title")), func(card image.Rectangle) {
		tabs, body := game.CutTop(card, f.RowHeight())
		body.Min.Y += 3
		var foot image.Rectangle
		if s.app != nil && s.open == editionsChapter {
			foot, body = game.CutBottom(body, f.RowHeight())
			body.Max.Y -= 3
		}
		// The text comes first, so that the focus starts in it.
		reading := s.read(f, body)
		s.drawTabs(f, tabs)
		if !foot.Empty() {
			s.offerEditions(f, foot)
		}
		s.turn(f, reading)
	})
}

// read draws the open chapter, and reports whether it has the focus. Its one
// control is a thread down its edge, along which up and down scroll.
func (s *scene) read(f *game.Frame, r image.Rectangle) (focused bool) {
	chapter := chapters[s.open]
	f.Column(chapter.title, r, func(c *game.Column) {
		top := c.Row(0)
		c.Space(-2)
		chapter.write(&s.book, sheet{f, c, r})
		focused = f.Control(image.Rect(top.Min.X, top.Min.Y, top.Min.X+1, c.Row(0).Min.Y), "", true).Focused
	})
	return focused
}

func (s *scene) drawTabs(f *game.Frame, r image.Rectangle) {
	for i, chapter := range chapters {
		cell, title := game.Cell(r, len(chapters), 1, 1, i), f.T(chapter.title)
		state := f.Control(cell, title, true)
		picture, ink := "tab", game.Snow3
		switch {
		case state.Focused:
			picture, ink = "tab.on", game.Gold0
		case i == s.open:
			picture, ink = "tab.open", game.Ink0
		}
		f.Box(picture, cell)
		f.TextIn(cell.Inset(2), game.AlignCentre, ink, title)
		if i != s.open {
			f.Fill(game.Rect(cell.Min.X-1, cell.Max.Y-1, cell.Dx()+2, 1).Intersect(r), game.Ink0)
		}
		if state.Pressed {
			s.open = i
		}
	}
}

// turn goes to the next chapter or the last, by the shoulder buttons or, while reading, by left and right.
func (s *scene) turn(f *game.Frame, reading bool) {
	switch {
	case f.Pressed(game.NextTab), reading && f.Pressed(game.Right):
		s.open = (s.open + 1) % len(chapters)
	case f.Pressed(game.PreviousTab), reading && f.Pressed(game.Left):
		s.open = (s.open + len(chapters) - 1) % len(chapters)
	default:
		return
	}
	f.Sound("ui.move")
	f.ResetFocus()
}

// offerEditions makes r a button to the other edition's handbook.
func (s *scene) offerEditions(f *game.Frame, r image.Rectangle) {
	editions := assets.Editions()
	other := editions[(slices.Index(editions, s.edition)+1)%len(editions)]
	if f.Button(r, f.T("handbook.other_edition", "game", f.T(f.Join("play.edition.", other, ".name"))), true) {
		s.switchTo(f, other)
	}
}

func (s *scene) switchTo(f *game.Frame, edition string) {
	a, dir, choices := s.app, s.app.Store.Dir(), loader.Choices{Settings: s.app.Options.Mods}
	var content *loader.Content
	errand.Run(f, func() (err error) {
		content, err = loader.Normal(dir, edition, choices)
		return err
	}, func(f *game.Frame) {
		f.Pop()
		f.PushSkinned(ofEdition(a, content), game.NewSkin(a.Localise(content)))
	})
}
