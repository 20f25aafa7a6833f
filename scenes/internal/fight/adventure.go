package fight

import (
	"slices"
	"strconv"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/describe"
	"linklings/scenes/internal/errand"
)

// Adventure makes the scene for a wild or trainer battle. It closes itself when
// the encounter is over and all has been shown.
func Adventure(f *game.Frame, a *app.App, encounter *world.Encounter, speed int) game.Scene {
	feed := &adventureFeed{encounter: encounter}
	s := newScene(a, setup{feed: feed, rules: encounter.Rules(), Backdrop: encounter.Backdrop, Music: encounter.Music, Night: encounter.Night, Speed: speed})
	feed.show = &s.show
	if encounter.Trainer != "" {
		s.Names[1], s.Opponent = f.T("trainer."+encounter.Trainer+".name"), encounter.Look+".sheet"
		s.show.add([]battle.Event{{Kind: battle.EventNote, Side: 1, Line: "fight.challenge"}})
	}
	s.Commands = [2]command{
		{"fight.bag", "icon.bag", func(f *game.Frame) { f.Push(s.bag(f, feed)) }},
		{"fight.leave", "icon.leave", func(f *game.Frame) { feed.act(f, encounter.Run) }},
	}
	return s
}

func (s *scene) bag(f *game.Frame, feed *adventureFeed) game.Scene {
	items := feed.encounter.Items()
	// The focus starts on Cancel, and one step takes it to the item last used.
	if i := slices.IndexFunc(items, func(stock world.Stock) bool { return stock.ID == feed.lastItem }); i > 0 {
		items = slices.Concat(items[i:i+1], items[:i], items[i+1:])
	}
	return game.Dialog(f.T("fight.bag"), func(f *game.Frame, c *game.Column) {
		if len(items) == 0 {
			c.Note(f.T("fight.empty_bag"))
		}
		if c.Button(f.T("shell.cancel")) {
			f.Pop()
		}
		for _, stock := range items {
			if !bagRow(f, c, stock) {
				continue
			}
			f.Pop()
			feed.lastItem = stock.ID
			use := func(f *game.Frame, slot int) {
				feed.act(f, func() error { return feed.encounter.Use(stock.ID, slot) })
			}
			if stock.Target {
				f.Push(&teamPage{fight: s, side: s.Side, give: use})
			} else {
				use(f, 0)
			}
			return
		}
	})
}

func bagRow(f *game.Frame, c *game.Column, stock world.Stock) (pressed bool) {
	const iconWidth, margins = 20, 16
	name, about := f.T("item."+stock.ID), describe.Stock(f, stock)
	width := c.Width() - iconWidth - margins
	f.Irreversible(name)
	item := c.Item(name, 15+f.Height(about, width))
	icon, words := game.CutLeft(item.Rect, iconWidth)
	size := f.Picture(stock.Icon).Rect.Size()
	at := game.Centred(icon, size.X, size.Y).Min
	f.Draw(stock.Icon, at.X-2, at.Y)
	top, bottom := game.CutTop(words, 12)
	f.TextIn(top, game.AlignLeft, item.Ink, name)
	f.TextIn(top, game.AlignRight, item.Ink, "×"+strconv.Itoa(stock.Count))
	f.Paragraph(bottom.Min.X, bottom.Min.Y+1, width, item.Dim, about)
	return item.Pressed
}

type adventureFeed struct {
	encounter *world.Encounter
	show      *show
	lastItem  string // the bag lists it first
	options   []battle.Choice
	acting    bool // the encounter is another goroutine's
}

func (a *adventureFeed) poll() news {
	if a.acting {
		return news{}
	}
	n := news{Events: a.encounter.Events(), Over: a.encounter.Over()}
	if len(n.Events) > 0 {
		n.View, a.options = new(a.encounter.View()), a.encounter.Options()
	}
	n.Options = a.options
	return n
}

func (a *adventureFeed) choose(f *game.Frame, choice battle.Choice) {
	a.act(f, func() error { return a.encounter.Choose(choice) })
}

// act plays a turn off the frame, since the foe thinks in it.
func (a *adventureFeed) act(f *game.Frame, turn func() error) {
	var refusal error
	a.acting = true
	errand.Run(f, func() error { refusal = turn(); return nil }, func(f *game.Frame) {
		a.acting, a.options = false, a.encounter.Options()
		if refusal != nil {
			f.Sound("ui.refuse")
			a.show.say(f.Explain(refusal))
		}
	})
}
