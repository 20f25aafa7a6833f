// Package club is the link club: hosting and finding games on a LAN, and
// agreeing on the battles and trades that follow.
package club

import (
	"cmp"
	"errors"
	"image"
	"net/netip"

	"linklings/assets"
	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/link/lan"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/page"
	"linklings/scenes/internal/trade"
)

// ports are where a club listens and searches. Tests use others.
type ports struct{ game, discovery uint16 }

type club struct {
	app   *app.App
	seat  trade.Seat
	ports ports
	// arenas are the editions with mods off, for rental battles.
	arenas []*loader.Content

	entered    bool
	search     *lan.Search
	trouble    error
	promised   []battle.Creature
	unfinished string // the host of a battle that can be rejoined
	typed      string
}

// Open shows the club above an adventure. A bug from here on closes the link
// and comes back to the caller's scene.
func Open(f *game.Frame, a *app.App, content *loader.Content, slot *saves.Slot) {
	open(f, &club{app: a, seat: trade.Seat{Content: content, Slot: slot}, ports: ports{lan.DefaultPort, lan.DiscoveryPort}})
}

func open(f *game.Frame, c *club) {
	f.Push(c)
	f.Guard(func(f *game.Frame, err error) {
		c.app.Log.Error("bug during link play", "error", err)
		f.Push(game.Notice(f.T("link.bug")))
	})
}

func (*club) Surface() game.Surface { return game.Desk }

func (c *club) Close() {
	if c.search != nil {
		c.search.Close()
	}
}

// enter runs on opening, and again after each visit.
func (c *club) enter() {
	var searching, reading error
	if c.search == nil {
		c.search, searching = lan.StartSearch(c.app.LANBind, c.ports.discovery)
	}
	settling := c.seat.Settle()
	c.promised, reading = c.seat.Slot.Journal().Promised()
	c.unfinished, _ = lan.Unfinished(c.keeper())
	c.entered, c.trouble = true, cmp.Or(searching, settling, reading)
}

func (c *club) keeper() link.Keeper { return c.app.Store.Match("lan " + c.seat.Slot.Save.ID) }

func (c *club) Run(f *game.Frame) {
	if !c.entered {
		c.enter()
	}
	f.Music("hall")
	page.Run(f, f.T("club.title"), func(card image.Rectangle) {
		card = drawBanner(f, card, c.player(), trainer{}, searching)
		f.Column("front", card, func(list *game.Column) { c.front(f, list) })
	})
}

func (c *club) front(f *game.Frame, list *game.Column) {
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
	for _, creature := range c.promised {
		list.Warn(f.T("club.pending", "name", cmp.Or(creature.Nickname, f.T("trade.species", "id", creature.Species))))
	}
	if c.search == nil {
		return
	}
	list.Heading(f.T("club.nearby"))
	hosts := c.search.Hosts()
	for _, host := range hosts {
		if list.Link(host.Name, f.T("club.edition", "id", host.Edition)+" · "+c.veiled(f, lan.ShowAddress(host.Address))) {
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
		session, err := lan.Rejoin(c.config())
		c.visit(f, &visit{session: session, calling: c.unfinished}, err)
	case 1:
		c.unfinished, c.trouble = "", c.keeper().Forget()
	}
}

func (c *club) addressEntry(f *game.Frame) game.Entry {
	words := c.app.Dress(c.seat.Content)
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

// veiled hides an address from a stream's viewers.
func (c *club) veiled(f *game.Frame, address string) string {
	if c.app.Options.StreamerMode {
		return f.T("club.hidden")
	}
	return address
}

// gameOf gives some content's game, with the ruleset that the player has chosen for its edition.
func (c *club) gameOf(content *loader.Content) lan.Game {
	g := lan.Game{Rules: content.Rules, Profile: content.Profile()}
	if chosen, known := content.Rules.Ruleset(c.app.Options.Rulesets[content.Edition]); known {
		g.Profile.Ruleset = chosen.ID
	}
	return g
}

func (c *club) config() lan.Config {
	config := lan.Config{
		Name: c.player().name, Partner: c.player().species, Bind: c.app.LANBind, Game: c.gameOf(c.seat.Content),
		Journal: c.seat.Slot.Journal(), Keeper: c.keeper(),
	}
	for _, mod := range c.seat.Content.Loaded {
		// A manifest need not own up to changing data, so only a translation is above suspicion.
		config.Mods = append(config.Mods, lan.Mod{ID: mod.ID, Version: mod.Version, AffectsLink: !mod.ClaimsTranslation()})
	}
	c.arenas = nil
	for _, edition := range assets.Editions() {
		arena, err := loader.DisableAll(c.app.Store.Dir(), edition)
		if err != nil {
			c.app.Log.Warn("no rental battles on this edition", "edition", edition, "error", err)
			continue
		}
		c.arenas, config.Arenas = append(c.arenas, arena), append(config.Arenas, c.gameOf(arena))
	}
	return config
}

// contentOf gives the content that a game is drawn with, and whether it is the adventure's own.
func (c *club) contentOf(g lan.Game) (content *loader.Content, own bool) {
	for _, arena := range c.arenas {
		if arena.Rules == g.Rules && g.Rules != c.seat.Content.Rules {
			return arena, false
		}
	}
	return c.seat.Content, true
}

func (c *club) host(f *game.Frame) {
	config, v := c.config(), &visit{}
	var err error
	v.session, err = lan.Listen(config, c.ports.game, c.ports.discovery)
	if refusal, ok := errors.AsType[*link.Refusal](err); ok && (refusal.Key == "link.port.taken" || refusal.Key == "link.port.denied") {
		v.portTrouble = err
		v.session, err = lan.Listen(config, 0, c.ports.discovery)
	}
	c.visit(f, v, err)
}

func (c *club) join(f *game.Frame, address netip.AddrPort) {
	session, err := lan.Join(c.config(), address)
	c.visit(f, &visit{session: session, calling: c.veiled(f, lan.ShowAddress(address))}, err)
}

func (c *club) visit(f *game.Frame, v *visit, err error) {
	if err != nil {
		f.Push(game.Notice(f.Explain(err)))
		return
	}
	c.Close()
	v.club, c.search = c, nil
	f.Push(v)
}
