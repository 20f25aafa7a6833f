// Package launcher is the first scene: a banner, and a card with tabs.
package launcher

import (
	"image"
	"slices"

	"linklings/game"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/handbook"
	"linklings/scenes/internal/page"
)

// A tab fills the launcher's card. It takes Back itself when it has a page to go back from.
type tab interface {
	Run(f *game.Frame, card image.Rectangle)
}

var tabTitles = [...]string{
	app.PlayTab:    "launcher.tab.play",
	app.OnlineTab:  "launcher.tab.online",
	app.LinkTab:    "launcher.tab.link",
	app.ModsTab:    "launcher.tab.mods",
	app.OptionsTab: "launcher.tab.options",
}

type launcher struct {
	app   *app.App
	tabs  [len(tabTitles)]tab
	order []app.Tab // those that there are
	// followEdits keeps the content up with linked mods. A browser has none.
	followEdits func(*game.Frame)
}

func withTabs(a *app.App, tabs [len(tabTitles)]tab) *launcher {
	l := &launcher{app: a, tabs: tabs}
	for i, t := range tabs {
		if t != nil {
			l.order = append(l.order, app.Tab(i))
		}
	}
	return l
}

func (*launcher) Surface() game.Surface { return game.Desk }

const (
	footHeight = 17
	cardWidth  = 628 // at most
	tabWidth   = 90  // at most
)

func (l *launcher) Run(f *game.Frame) {
	f.Music("title")
	f.Fill(f.Bounds(), game.Ink1)
	top, rest := game.CutTop(f.Bounds(), bannerHeight(f.Bounds(), l.app.Tab))
	drawBanner(f, top)
	rest = game.Centred(rest, min(rest.Dx()-8, cardWidth), rest.Dy())
	foot, card := game.CutBottom(rest, footHeight)
	bar, card := game.CutTop(card, f.RowHeight()+4)
	f.Box("panel.card", card)
	// The card comes before the bar, so that the focus starts in it.
	l.tabs[l.app.Tab].Run(f, page.Inside(card))
	l.tabBar(f, bar)
	l.handbookButton(f, top, bar)

	foot = f.Hint(foot, game.Confirm, f.T("launcher.hint.confirm"))
	foot = f.Hint(foot, game.Back, f.T("launcher.hint.back"))
	f.Hint(f.Hint(foot, game.PreviousTab, ""), game.NextTab, f.T("launcher.hint.tabs"))
	if l.followEdits != nil {
		l.followEdits(f)
	}
	if !l.app.InBrowser() && f.Pressed(game.Back) {
		f.Push(game.Ask(f.T("launcher.really_quit"), f.T("launcher.quit"), l.app.Quit))
	}
}

func (l *launcher) tabBar(f *game.Frame, bar image.Rectangle) {
	open, count, tabHeight := l.app.Tab, len(l.order), bar.Dy()-2
	bar, _ = game.CutLeft(game.Rect(bar.Min.X+6, bar.Max.Y-tabHeight, bar.Dx()-12, tabHeight), tabWidth*count)
	for i, id := range l.order {
		r, label := game.Cell(bar, count, 1, 2, i), f.T(tabTitles[id])
		state := f.Control(r, label, true)
		picture, ink, face := "tab", game.Snow3, r
		if id == open {
			picture, ink = "tab.open", game.Ink0
			face.Max.Y += 2 // over the card's edge, to join it
		} else {
			face.Min.Y += 2
		}
		if state.Focused {
			picture, ink = "tab.on", game.Gold0
		}
		f.Box(picture, face)
		f.TextIn(game.Rect(r.Min.X+2, face.Min.Y+1, r.Dx()-4, tabHeight-2), game.AlignCentre, ink, label)
		if state.Pressed {
			l.app.Tab = id
		}
	}
	for a, step := range [...]int{game.PreviousTab: count - 1, game.NextTab: 1} {
		if step != 0 && f.Pressed(game.Action(a)) {
			l.app.Tab = l.order[(slices.Index(l.order, open)+step)%count]
			f.Sound("ui.move")
			f.ResetFocus()
		}
	}
}

// handbookButton stands after the tabs if they leave room, and else in the banner.
func (l *launcher) handbookButton(f *game.Frame, banner, bar image.Rectangle) {
	label := f.T("handbook.title")
	width := f.Width(label) + 26
	r := game.Rect(bar.Max.X-width-1, bar.Min.Y+2, width, f.RowHeight())
	if r.Min.X < bar.Min.X+tabWidth*len(l.order)+8 {
		r = game.Centred(banner, width, min(f.RowHeight(), banner.Dy()-4)).Add(image.Pt(4, 0))
	}
	state := f.Control(r, label, true)
	ink := f.ButtonFace(r, state, true)
	f.Draw("icon.handbook", r.Min.X+6, r.Min.Y+(r.Dy()-9)/2)
	f.TextIn(game.Rect(r.Min.X+19, r.Min.Y, r.Dx()-22, r.Dy()), game.AlignLeft, ink, label)
	if state.Pressed {
		f.Push(handbook.OfLauncher(l.app))
	}
}
