// Package playtab is the launcher's PLAY tab: the editions and carts, and the
// save slots of each.
package playtab

import (
	"image"
	"slices"

	"linklings/game"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/browse"
	"linklings/scenes/internal/replays"
	"linklings/scenes/internal/teams"
)

// A Tab is the launcher's PLAY tab.
type Tab struct {
	app *app.App

	titles []title
	chosen int
	slots  []saves.SlotInfo
	err    error // in listing the slots
	// cartContent has the pictures of the chosen cart's creatures, once loaded.
	cartContent *loader.Content

	lastTick int
}

// New makes the tab.
func New(a *app.App) *Tab { return &Tab{app: a} }

func (t *Tab) title() title { return t.titles[t.chosen] }

// Run draws the tab in the launcher's card.
func (t *Tab) Run(f *game.Frame, card image.Rectangle) {
	first := t.titles == nil
	if first || f.Ticks() > t.lastTick+1 { // anything may have changed while it was out of sight
		t.refresh(f)
	}
	t.lastTick = f.Ticks()
	if first {
		t.followFlags(f)
	}
	if file, ok := browse.Dropped(f, saves.SaveExtension); ok {
		t.importSave(f, file)
	}

	const wide, railWidth = 480, 176
	rail, main := image.Rectangle{}, card
	if card.Dx() >= wide {
		rail, main = game.CutLeft(card, railWidth)
		main.Min.X += 9
		f.Fill(game.Rect(rail.Max.X+4, rail.Min.Y, 1, rail.Dy()), game.Cream2)
	} else {
		rail, main = game.CutTop(card, 19)
	}
	// The slots come first, so that one press continues the game.
	f.Column("slots", main, func(c *game.Column) { t.slotList(f, c, main) })
	f.Column("titles", rail, func(c *game.Column) {
		if card.Dx() >= wide {
			t.titleRail(f, c)
		} else {
			t.titleChoice(f, c)
		}
	})
}

// refresh reads the carts and the chosen title's slots from disk.
func (t *Tab) refresh(f *game.Frame) {
	t.titles = listTitles(f, t.app.Store.Dir())
	t.chosen = slices.IndexFunc(t.titles, func(c title) bool {
		return c.Shelf == saves.Shelf{Edition: t.app.Options.Edition, Cart: t.app.Options.Cart}
	})
	if t.chosen < 0 {
		t.chosen = slices.IndexFunc(t.titles, func(c title) bool { return c.Edition == t.app.Content.Edition })
	}
	t.show(f)
}

// show reads the chosen title's slots.
func (t *Tab) show(f *game.Frame) {
	chosen := t.title()
	t.slots, t.err = nil, nil
	if chosen.Edition != "" { // a cart that cannot be read has none
		t.slots, t.err = t.app.Store.Slots(chosen.Shelf)
	}
	if chosen.cart == nil || len(t.slots) == 0 || t.cartContent != nil && t.cartContent.Cart.Hash == chosen.cart.Hash {
		return
	}
	t.cartContent = nil
	f.Go(func() func(*game.Frame) {
		content, _ := loader.Shipped(chosen.cart) // a faulty cart explains itself when played
		return func(*game.Frame) {
			if t.title().Shelf == chosen.Shelf {
				t.cartContent = content
			}
		}
	})
}

// content is what the chosen title's slots are drawn with.
func (t *Tab) content() *loader.Content {
	if t.title().cart != nil && t.cartContent != nil {
		return t.cartContent
	}
	return t.app.Content
}

func (t *Tab) choose(f *game.Frame, index int) {
	t.chosen = index
	if shelf := t.title().Shelf; shelf.Edition != "" {
		t.app.SetOptions(f, func(o *saves.Options) { o.Edition, o.Cart = shelf.Edition, shelf.Cart })
		if shelf.Edition != t.app.Content.Edition {
			failed(f, t.app.Reload())
		}
	}
	t.show(f)
}

// followFlags goes where the command line asks.
func (t *Tab) followFlags(f *game.Frame) {
	flags := t.app.Flags
	if flags.Edition != "" || flags.Cart != "" {
		index := slices.IndexFunc(t.titles, func(c title) bool {
			return c.Cart == flags.Cart && (flags.Edition == "" || c.Edition == flags.Edition)
		})
		if index < 0 {
			f.Push(game.Notice(f.T("play.no_such_title", "name", flags.Edition+" "+flags.Cart)))
			return
		}
		t.choose(f, index)
	}
	switch i := slices.IndexFunc(t.slots, func(s saves.SlotInfo) bool { return s.Number == flags.Slot }); {
	case i >= 0:
		t.open(f, t.slots[i])
	case flags.Slot != 0:
		t.askName(f, flags.Slot)
	case len(t.slots) == 0 && flags.Edition+flags.Cart != "":
		t.newGame(f)
	default:
		t.focusLatest(f)
	}
}

func (t *Tab) focusLatest(f *game.Frame) {
	var latest *saves.SlotInfo
	for i, slot := range t.slots {
		if slot.Save != nil && (latest == nil || slot.Save.Written.After(latest.Save.Written)) {
			latest = &t.slots[i]
		}
	}
	if latest != nil {
		f.Focus(slotLabel(f, *latest))
	}
}

func (t *Tab) slotList(f *game.Frame, c *game.Column, area image.Rectangle) {
	t.aboutCart(f, c)
	if t.err != nil {
		c.Warn(f.Explain(t.err))
	}
	for _, slot := range t.slots {
		t.slotRow(f, c, slot)
	}
	const commandsHeight = 21
	room := area.Dy() - commandsHeight
	if t.title().cart != nil {
		room -= 3*game.LineHeight + 6 // for what aboutCart says
	}
	t.newGameRow(f, c, room)
	c.Space(2)
	switch c.Buttons(f.T("play.import"), f.T("play.teams"), f.T("play.replays"), f.T("launcher.quit")) {
	case 0:
		f.Push(browse.New(f.T("play.import"), saves.SaveExtension, t.app.Store.ExportDir(), t.importSave))
	case 1:
		t.openTeams(f)
	case 2:
		f.Push(replays.New(t.app, nil))
	case 3:
		t.app.Quit(f)
	}
}

// openTeams builds on what an arena would load, so that the teams can go online.
func (t *Tab) openTeams(f *game.Frame) {
	var content *loader.Content
	var err error
	if cart := t.title().cart; cart != nil {
		content, err = loader.Shipped(cart)
	} else {
		content, err = loader.DisableAll(t.app.Store.Dir(), t.title().Edition)
	}
	if !failed(f, err) {
		f.PushSkinned(teams.New(t.app, content), game.NewSkin(t.app.Dress(content)))
	}
}

// failed tells the player of an error, and reports whether there was one.
func failed(f *game.Frame, err error) bool {
	if err != nil {
		f.Push(game.Notice(f.Explain(err)))
	}
	return err != nil
}
