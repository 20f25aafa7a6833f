package club

import (
	"cmp"
	"image"
	"slices"
	"strconv"

	"linklings/assets"
	"linklings/game"
	"linklings/link/lan"
	"linklings/mods"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/errand"
)

// Tab is the launcher's LINK tab, where a player says what they bring to the club.
type Tab struct {
	app   *app.App
	ports ports

	entrant  entrant
	saved    []entrant    // one for each save that has a creature
	carts    []*mods.Cart // that can be played
	installs int          // the app's count, when the carts were listed
	// unfinished is the host of a battle that the entrant can rejoin.
	unfinished string
	lastTick   int
	fresh      bool // the tab has been in sight since it read the saves
}

// NewTab makes the tab, which reads nothing until it is shown.
func NewTab(a *app.App) *Tab {
	return &Tab{app: a, ports: usualPorts(), entrant: entrant{shelf: saves.Shelf{Edition: a.Content.Edition}}}
}

// Run draws the tab in the launcher's card.
func (t *Tab) Run(f *game.Frame, card image.Rectangle) {
	t.fresh = t.fresh && f.Ticks() <= t.lastTick+1 && t.installs == t.app.Installs
	t.lastTick = f.Ticks()
	if !t.fresh && !f.Covered() {
		t.fresh, t.installs = true, t.app.Installs
		t.readSaves(f)
	}
	player := t.player()
	if _, known := t.app.Content.Picture(player.species); !known { // the launcher is drawn with one edition
		player.species = ""
	}
	card = drawBanner(f, card, player, trainer{}, searching)
	f.Column("link", card, func(c *game.Column) { t.rows(f, c) })
}

func (t *Tab) rows(f *game.Frame, c *game.Column) {
	if t.unfinished != "" {
		c.Coloured(game.Sea1, f.T("club.tab.unfinished", "peer", t.unfinished))
	}
	if c.Button(f.T("club.tab.enter")) {
		t.enter(f)
	}
	edition := t.entrant.shelf.Edition
	if game.Choose(c, f.T("club.tab.edition"), &edition, func(id string) string { return f.T("club.edition", "id", id) }, assets.Editions()...) {
		t.entrant, t.unfinished = entrant{shelf: saves.Shelf{Edition: edition}}, ""
	}
	t.cartChoice(f, c)
	t.saveChoice(f, c)
	if t.entrant.slot == noSave {
		t.nameField(f, c)
	}
	c.Note(f.T("club.tab.about"))
}

func (t *Tab) cartChoice(f *game.Frame, c *game.Column) {
	shelf := t.entrant.shelf
	ids, titles := []string{""}, []string{f.T("club.tab.no_cart")}
	for _, cart := range t.carts {
		if cart.Base == shelf.Edition {
			ids, titles = append(ids, cart.ID), append(titles, cart.Title)
		}
	}
	chosen := slices.Index(ids, shelf.Cart)
	if len(ids) > 1 && c.Choice(f.T("club.tab.cart"), titles, &chosen) {
		shelf.Cart = ids[chosen]
		t.entrant, t.unfinished = entrant{shelf: shelf}, ""
	}
}

func (t *Tab) saveChoice(f *game.Frame, c *game.Column) {
	entrants := []entrant{{shelf: t.entrant.shelf}}
	for _, saved := range t.saved {
		if saved.shelf == t.entrant.shelf {
			entrants = append(entrants, saved)
		}
	}
	word := func(offered entrant) string {
		if offered.slot == noSave {
			return f.T("club.tab.no_save")
		}
		return strconv.Itoa(offered.slot) + ". " + offered.player.name
	}
	if len(entrants) > 1 && game.Choose(c, f.T("club.tab.save"), &t.entrant, word, entrants...) {
		t.unfinished = ""
	}
}

func (t *Tab) nameField(f *game.Frame, c *game.Column) {
	name := t.player().name
	if c.Field(f.T("online.door.name"), &name, app.NameEntry(f)) {
		t.app.KeepName(name)
	}
}

func (t *Tab) player() trainer {
	if t.entrant.slot != noSave {
		return t.entrant.player
	}
	name := ""
	if len(t.saved) > 0 {
		name = t.saved[0].player.name
	}
	return trainer{name: cmp.Or(t.app.ChosenName(), name)}
}

// readSaves lists the saves. After a crash it picks the entrant that was in the battle.
func (t *Tab) readSaves(f *game.Frame) {
	store, chosen := t.app.Store, t.entrant
	var (
		saved      []entrant
		carts      []*mods.Cart
		unfinished string
	)
	errand.Run(f, func() error {
		carts, _ = mods.Library{Dir: store.Dir()}.Carts() // the MODS tab tells of what cannot be read
		carts = slices.DeleteFunc(carts, func(cart *mods.Cart) bool { return cart.Check() != nil })
		var all []entrant
		for _, shelf := range shelves(carts) {
			onShelf := savedEntrants(store, shelf)
			saved = append(saved, onShelf...)
			all = append(append(all, entrant{shelf: shelf}), onShelf...)
		}
		chosen = nearest(all, chosen)
		for _, candidate := range append([]entrant{chosen}, all...) {
			if host, found := lan.Unfinished(keeperOf(store, candidate.shelf, candidate.saveID)); found {
				chosen, unfinished = candidate, host
				break
			}
		}
		return nil
	}, func(*game.Frame) { t.saved, t.carts, t.entrant, t.unfinished = saved, carts, chosen, unfinished })
}

func shelves(carts []*mods.Cart) (all []saves.Shelf) {
	for _, edition := range assets.Editions() {
		all = append(all, saves.Shelf{Edition: edition})
	}
	for _, cart := range carts {
		all = append(all, saves.Shelf{Edition: cart.Base, Cart: cart.ID})
	}
	return all
}

// nearest finds an entrant as it now is, less its save or its cart if that is gone.
func nearest(all []entrant, wanted entrant) entrant {
	for _, slot := range []int{wanted.slot, noSave} {
		if i := slices.IndexFunc(all, func(e entrant) bool { return e.shelf == wanted.shelf && e.slot == slot }); i >= 0 {
			return all[i]
		}
	}
	return entrant{shelf: saves.Shelf{Edition: wanted.shelf.Edition}}
}

// enter first asks the name of a player who has none.
func (t *Tab) enter(f *game.Frame) {
	if t.player().name != "" {
		t.open(f)
		return
	}
	entry := app.NameEntry(f)
	entry.Done = func(f *game.Frame, name string) {
		t.app.KeepName(name)
		t.open(f)
	}
	f.Push(game.NewEntry(entry))
}

func (t *Tab) open(f *game.Frame) {
	c := &club{app: t.app, ports: t.ports, player: t.player(), ownsSlot: t.entrant.slot != noSave}
	chosen, store, settings := t.entrant, t.app.Store, t.app.Options.Mods
	errand.Run(f, func() (err error) {
		c.seat, err = chosen.open(store, settings)
		return err
	}, func(f *game.Frame) {
		f.PushSkinned(c, game.NewSkin(t.app.Localise(c.seat.Content)))
		t.app.Guard(f, "link.bug")
	})
}
