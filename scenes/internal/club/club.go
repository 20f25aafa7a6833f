// Package club is the link club: hosting and finding games on a LAN, and
// agreeing on the battles and trades that follow.
package club

import (
	"cmp"
	"image"
	"maps"
	"net/netip"
	"sync/atomic"

	"linklings/assets"
	"linklings/game"
	"linklings/game/world"
	"linklings/link"
	"linklings/link/discovery"
	"linklings/link/lan"
	"linklings/loader"
	"linklings/mods"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/linkbook"
	"linklings/scenes/internal/page"
	"linklings/scenes/internal/teams"
	"linklings/scenes/internal/trade"
)

// ports are where a club listens and searches. Tests use others.
type ports struct{ game, discovery uint16 }

func usualPorts() ports { return ports{lan.DefaultPort, discovery.LinkPort} }

type club struct {
	app *app.App
	// seat has no slot for a player who came from the launcher without a save.
	seat trade.Seat
	// ownsSlot is set when no adventure lies beneath, to close the slot.
	ownsSlot bool
	ports    ports
	// arenas are the editions with mods off, for rental battles.
	arenas []*loader.Content
	// borrowed is the host's game, once this guest has taken its offer.
	borrowed *loader.Content

	// player is a copy, to draw while the save is being written.
	player     trainer
	credited   linkbook.Player // with the links of the visit in hand
	entered    bool
	search     atomic.Pointer[discovery.Search] // opened and closed off the frame
	trouble    error
	pending    []saves.PendingTrade
	unfinished string // the host of a battle that can be rejoined
	refocus    bool   // on Rejoin, which appears after the other buttons
	typed      string
}

// Open shows the club above an adventure. A bug from here on closes the link
// and comes back to the caller's scene.
func Open(f *game.Frame, a *app.App, content *loader.Content, slot *saves.Slot) {
	open(f, &club{app: a, seat: trade.Seat{Content: content, Slot: slot}, ports: usualPorts()})
}

func open(f *game.Frame, c *club) {
	c.readSave()
	f.Push(c)
	c.app.Guard(f, "link.bug")
}

func (*club) Surface() game.Surface { return game.Desk }

func (c *club) Close() (finish func()) {
	return func() {
		c.endSearch()
		if c.ownsSlot {
			c.seat.Slot.Close()
		}
	}
}

func (c *club) hasSave() bool { return c.seat.Slot != nil }

func (c *club) endSearch() {
	if search := c.search.Swap(nil); search != nil {
		search.Close()
	}
}

// enter runs on opening, and again after each visit.
func (c *club) enter(f *game.Frame) {
	c.entered = true
	var (
		searching, settling, reading error
		pending                      []saves.PendingTrade
		unfinished                   string
		links                        world.Links
	)
	errand.Run(f, func() error {
		if c.search.Load() == nil {
			var search *discovery.Search
			search, searching = lan.StartSearch(c.app.LANBind, c.ports.discovery)
			c.search.Store(search)
		}
		if c.hasSave() {
			settling = c.seat.Settle()
			pending, reading = c.seat.Slot.Journal().Pending()
			links = linkbook.Of(c.app.Store, &c.seat.Slot.Save).Links()
		}
		unfinished, _ = lan.Unfinished(c.keeper())
		return nil
	}, func(*game.Frame) {
		if c.hasSave() {
			c.seat.Slot.Save.State.Club.Merge(links)
		}
		c.readSave()
		c.pending, c.unfinished, c.trouble = pending, unfinished, cmp.Or(searching, settling, reading)
		c.refocus = unfinished != ""
	})
}

func (c *club) readSave() {
	if c.hasSave() {
		c.player = trainerOf(&c.seat.Slot.Save.State)
	}
}

func (c *club) keeper() link.Keeper {
	saveID := ""
	if c.hasSave() {
		saveID = c.seat.Slot.Save.ID
	}
	return keeperOf(c.app.Store, teams.Shelf(c.seat.Content), saveID)
}

func (c *club) Run(f *game.Frame) {
	if !c.entered && !f.Covered() {
		c.enter(f)
	}
	if c.refocus {
		c.refocus = false
		f.ResetFocus()
	}
	f.Music("hall")
	page.Run(f, f.T("club.title"), func(card image.Rectangle) {
		card = drawBanner(f, card, c.player, trainer{}, searching)
		f.Column("front", card, func(list *game.Column) { c.frontPage(f, list) })
	})
}

func (c *club) frontPage(f *game.Frame, list *game.Column) {
	if c.unfinished != "" {
		c.offerRejoin(f, list)
	}
	switch list.Buttons(f.T("club.host"), f.T("club.type")) {
	case 0:
		c.host(f)
	case 1:
		f.Push(game.NewEntry(c.addressEntry(f)))
	}
	if c.trouble != nil {
		list.Warn(f.Explain(c.trouble))
	}
	trade.PendingRows(f, list, c.app.Store.Journal(), c.pending, c.enter)
	search := c.search.Load()
	if search == nil {
		return
	}
	list.Heading(f.T("club.nearby"))
	hosts := search.Found()
	for _, host := range hosts {
		if list.Link(host.Name, f.T("club.edition", "id", host.Edition)+" · "+c.hiddenIfStreaming(f, lan.ShowAddress(host.Address))) {
			c.join(f, host.Address)
		}
	}
	if len(hosts) == 0 {
		list.Note(f.T("club.searching"))
	}
}

func (c *club) offerRejoin(f *game.Frame, list *game.Column) {
	list.Text(f.T("club.unfinished", "peer", c.unfinished))
	switch list.Buttons(f.T("club.rejoin"), f.T("club.give_up")) {
	case 0:
		c.visit(f, &visit{calling: c.unfinished, rejoining: true}, c.rejoin)
	case 1:
		errand.Run(f, c.keeper().Forget, func(*game.Frame) { c.unfinished = "" })
	}
}

func (c *club) addressEntry(f *game.Frame) game.Entry {
	words := c.app.Localise(c.seat.Content)
	return game.Entry{
		Title: f.T("club.address"), Text: c.typed, Max: 40, Secret: c.app.Options.StreamerMode,
		Check: func(text string) string {
			if _, err := lan.ParseAddress(text); err != nil {
				return words.Explain(err)
			}
			return ""
		},
		Done: func(f *game.Frame, text string) {
			address, _ := lan.ParseAddress(text) // checked above
			c.typed = text
			c.join(f, address)
		},
	}
}

// hiddenIfStreaming hides an address from a stream's viewers.
func (c *club) hiddenIfStreaming(f *game.Frame, address string) string {
	if c.app.Options.StreamerMode {
		return f.T("club.hidden")
	}
	return address
}

// gameOf gives some content's game, with the ruleset that the player has chosen for its edition.
func gameOf(content *loader.Content, rulesets map[string]string) lan.Content {
	g := lan.Content{Rules: content.Rules, Profile: content.Profile(), Rentals: content.Rentals}
	if chosen, known := content.Rules.Ruleset(rulesets[content.Edition]); known {
		g.Profile.Ruleset = chosen.ID
	}
	return g
}

func (c *club) config(rulesets map[string]string) lan.Config {
	config := lan.Config{
		Name: c.player.name, Partner: c.player.species, Bind: c.app.LANBind, Content: gameOf(c.seat.Content, rulesets),
		Keeper: c.keeper(),
	}
	if c.hasSave() {
		config.Journal = c.seat.Slot.Journal()
		c.credited = linkbook.Of(c.app.Store, &c.seat.Slot.Save)
	} else {
		c.credited = linkbook.Find(c.app.Store, teams.Shelf(c.seat.Content))
	}
	config.Card = c.credited.Card
	for _, mod := range c.seat.Content.Loaded {
		// A manifest need not own up to changing data, so only a translation is above suspicion.
		config.Mods = append(config.Mods, lan.Mod{ID: mod.ID, Version: mod.Version, AffectsLink: !mod.ClaimsTranslation()})
	}
	c.arenas, c.borrowed = nil, nil
	for _, edition := range assets.Editions() {
		arena, err := loader.DisableAll(c.app.Store.Dir(), edition)
		if err != nil {
			c.app.Log.Warn("no rental battles on this edition", "edition", edition, "error", err)
			continue
		}
		c.arenas, config.Arenas = append(c.arenas, arena), append(config.Arenas, gameOf(arena, rulesets))
	}
	return config
}

func (c *club) library() mods.Library { return mods.Library{Dir: c.app.Store.Dir()} }

// translations lists the installed mods that have proved to be only that.
func (c *club) translations(edition string) (ids []string) {
	for _, arena := range c.arenas {
		if arena.Edition != edition {
			continue
		}
		for _, mod := range arena.Loaded {
			ids = append(ids, mod.ID)
		}
	}
	return ids
}

func (c *club) isBorrowed(g lan.Content) bool {
	return c.borrowed != nil && g.Rules == c.borrowed.Rules
}

// contentOf gives the content that a game is drawn with, and whether it has the player's own data.
func (c *club) contentOf(g lan.Content) (content *loader.Content, own bool) {
	if c.isBorrowed(g) {
		return c.borrowed, g.Profile.Fingerprint == c.seat.Content.Profile().Fingerprint
	}
	for _, arena := range c.arenas {
		if arena.Rules == g.Rules && g.Rules != c.seat.Content.Rules {
			return arena, false
		}
	}
	return c.seat.Content, true
}

func (c *club) host(f *game.Frame) {
	v := &visit{}
	c.visit(f, v, func(config lan.Config) (session *lan.Session, err error) {
		if session, v.portTrouble = lan.Listen(config, c.ports.game, c.ports.discovery); v.portTrouble == nil {
			return session, nil
		}
		if session, err = lan.Listen(config, 0, c.ports.discovery); err != nil {
			return nil, v.portTrouble
		}
		return session, nil
	})
}

func (c *club) join(f *game.Frame, address netip.AddrPort) {
	c.visit(f, &visit{calling: c.hiddenIfStreaming(f, lan.ShowAddress(address))}, func(config lan.Config) (*lan.Session, error) {
		return lan.Join(config, address)
	})
}

// visit starts a session off the frame, since that loads the arenas and reads the journal.
func (c *club) visit(f *game.Frame, v *visit, start func(lan.Config) (*lan.Session, error)) {
	rulesets := maps.Clone(c.app.Options.Rulesets)
	errand.Run(f, func() (err error) {
		if v.session, err = start(c.config(rulesets)); err == nil {
			c.endSearch()
		}
		return err
	}, func(f *game.Frame) {
		v.club = c
		f.Push(v)
	})
}
