// Package playtab is the launcher's PLAY tab: the editions and carts, and the
// save slots of each.
package playtab

import (
	"image"
	"slices"
	"strings"

	"linklings/game"
	"linklings/loader"
	"linklings/mods"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/browse"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/practice"
	"linklings/scenes/internal/replays"
	"linklings/scenes/internal/teams"
)

// A Tab is the launcher's PLAY tab.
type Tab struct {
	app *app.App

	listing
	cartHash    string
	cartContent *loader.Content // of the cart with that hash, once loaded

	lastTick int
	installs int // that the listing knows of
	begun    bool
	stale    bool   // anything may have changed while the tab was out of sight
	focus    string // the control to focus when the tab next has the input
}

// New makes the tab. It lists the slots now, for the first frame to show.
func New(a *app.App) *Tab {
	t := &Tab{app: a}
	t.listing = readListing(a.Store, t.lastPlayed(), saves.Shelf{Edition: a.Content.Edition})
	return t
}

// Run draws the tab in the launcher's card.
func (t *Tab) Run(f *game.Frame, card image.Rectangle) {
	t.doDeferred(f)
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
	f.Column("slots", main, func(c *game.Column) {
		room := main
		if card.Dx() < wide {
			room.Min.Y += t.aboutEdition(f, c)
		}
		t.slotList(f, c, room)
	})
	f.Column("titles", rail, func(c *game.Column) {
		if card.Dx() >= wide {
			t.titleRail(f, c)
		} else {
			t.titleChoice(f, c)
		}
	})
}

// doDeferred does what had to wait until the tab was in sight and uncovered.
func (t *Tab) doDeferred(f *game.Frame) {
	t.stale, t.lastTick = t.stale || f.Ticks() > t.lastTick+1, f.Ticks()
	switch {
	case f.Covered():
	case t.stale || t.installs != t.app.Installs:
		t.stale, t.installs = false, t.app.Installs
		t.relist(f, t.lastPlayed(), nil, nil)
	case !t.begun:
		t.begun = true
		t.followFlags(f)
	}
	if t.focus != "" && !f.Covered() {
		f.Focus(t.focus)
		t.focus = ""
	}
}

// followFlags goes where the command line asks.
func (t *Tab) followFlags(f *game.Frame) {
	flags := t.app.Flags
	if flags.Edition == "" && flags.Cart == "" {
		t.followSlotFlag(f)
		return
	}
	index := slices.IndexFunc(t.titles, func(c title) bool {
		return c.Cart == flags.Cart && (flags.Edition == "" || c.Edition == flags.Edition)
	})
	if index < 0 {
		f.Push(game.Notice(f.T("play.no_such_title", "name", strings.TrimSpace(flags.Edition+" "+flags.Cart))))
		return
	}
	t.choose(f, t.titles[index].Shelf, t.followSlotFlag)
}

func (t *Tab) followSlotFlag(f *game.Frame) {
	flags := t.app.Flags
	switch i := slices.IndexFunc(t.slots, func(s saves.SlotInfo) bool { return s.Number == flags.Slot }); {
	case i >= 0:
		t.open(f, t.slots[i])
	case flags.Slot != 0:
		t.meetPlayer(f, flags.Slot)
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
	if t.focus = f.T("play.new_game"); latest != nil {
		t.focus = slotLabel(f, *latest)
	}
}

func (t *Tab) slotList(f *game.Frame, c *game.Column, area image.Rectangle) {
	t.aboutCart(f, c)
	for _, fault := range t.faults {
		c.Warn(f.Explain(fault))
	}
	for _, slot := range t.slots {
		t.slotRow(f, c, slot)
	}
	const commandsHeight = 40
	room := area.Dy() - commandsHeight
	if t.title().cart != nil {
		room -= 3*game.LineHeight + 6 // for what aboutCart says
	}
	t.newGameRow(f, c, room)
	c.Space(2)
	t.commands(f, c)
}

func (t *Tab) commands(f *game.Frame, c *game.Column) {
	switch c.Buttons(f.T("practice.title"), f.T("play.teams"), f.T("play.replays")) {
	case 0:
		t.withArena(f, func(f *game.Frame, content *loader.Content) { practice.Open(f, t.app, content) })
	case 1:
		t.withArena(f, func(f *game.Frame, content *loader.Content) {
			f.PushSkinned(teams.New(t.app, content), game.NewSkin(t.app.Localise(content)))
		})
	case 2:
		f.Push(replays.New(t.app, nil))
	}
	switch c.Buttons(f.T("play.import"), f.T("launcher.quit")) {
	case 0:
		f.Push(browse.New(f.T("play.import"), saves.SaveExtension, t.app.Store.ExportDir(), t.importSave))
	case 1:
		t.app.Quit(f)
	}
}

// withArena loads the chosen title as an arena would, so that its teams can go online.
func (t *Tab) withArena(f *game.Frame, then func(*game.Frame, *loader.Content)) {
	var content *loader.Content
	chosen := t.title()
	errand.Run(f, func() (err error) {
		if chosen.cart != nil {
			content, err = loadWithRentals(t.app.Store.Dir(), chosen.cart.ID)
		} else {
			content, err = loader.DisableAll(t.app.Store.Dir(), chosen.Edition)
		}
		return err
	}, func(f *game.Frame) { then(f, content) })
}

// loadWithRentals reads a listed cart again, since the list leaves its rentals out.
func loadWithRentals(dataDir, id string) (*loader.Content, error) {
	cart, err := mods.Library{Dir: dataDir}.Cart(id)
	if err != nil {
		return nil, err
	}
	return loader.ShippedTranslated(cart)
}
