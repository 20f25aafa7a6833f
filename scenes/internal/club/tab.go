package club

import (
	"cmp"
	"image"
	"slices"
	"strconv"

	"linklings/assets"
	"linklings/game"
	"linklings/link/lan"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/errand"
)

// Tab is the launcher's LINK tab, where a player says what they bring to the club.
type Tab struct {
	app   *app.App
	ports ports

	entrant entrant
	saved   []entrant // one for each save that has a creature
	// unfinished is the host of a battle that the entrant can rejoin.
	unfinished string
	lastTick   int
	fresh      bool // the tab has been in sight since it read the saves
}

// NewTab makes the tab, which reads nothing until it is shown.
func NewTab(a *app.App) *Tab {
	return &Tab{app: a, ports: usualPorts(), entrant: entrant{edition: a.Content.Edition}}
}

// Run draws the tab in the launcher's card.
func (t *Tab) Run(f *game.Frame, card image.Rectangle) {
	t.fresh = t.fresh && f.Ticks() <= t.lastTick+1
	t.lastTick = f.Ticks()
	if !t.fresh && !f.Covered() {
		t.fresh = true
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
	edition := t.entrant.edition
	if game.Choose(c, f.T("club.tab.edition"), &edition, func(id string) string { return f.T("club.edition", "id", id) }, assets.Editions()...) {
		t.entrant, t.unfinished = entrant{edition: edition}, ""
	}
	t.saveChoice(f, c)
	if t.entrant.slot == noSave {
		t.nameField(f, c)
	}
	c.Note(f.T("club.tab.about"))
}

func (t *Tab) saveChoice(f *game.Frame, c *game.Column) {
	entrants := []entrant{{edition: t.entrant.edition}}
	for _, saved := range t.saved {
		if saved.edition == t.entrant.edition {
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
		unfinished string
	)
	errand.Run(f, func() error {
		var all []entrant
		for _, edition := range assets.Editions() {
			ofEdition := savedEntrants(store, edition)
			saved = append(saved, ofEdition...)
			all = append(append(all, entrant{edition: edition}), ofEdition...)
		}
		still := slices.IndexFunc(saved, func(s entrant) bool { return s.edition == chosen.edition && s.slot == chosen.slot })
		chosen = entrant{edition: chosen.edition}
		if still >= 0 {
			chosen = saved[still]
		}
		for _, candidate := range append([]entrant{chosen}, all...) {
			if host, found := lan.Unfinished(keeperOf(store, candidate.edition, candidate.saveID)); found {
				chosen, unfinished = candidate, host
				break
			}
		}
		return nil
	}, func(*game.Frame) { t.saved, t.entrant, t.unfinished = saved, chosen, unfinished })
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
