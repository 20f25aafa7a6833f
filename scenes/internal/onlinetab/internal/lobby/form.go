package lobby

import (
	"image"

	"linklings/battle"
	"linklings/game"
	"linklings/link/wire"
	"linklings/loader"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// Form is the page for making a room or tournament.
type Form struct {
	conn    *connection.Connection
	ui      *widgets.Kit
	library *library.Library
	advert  *Advert

	draft *draft // nil unless the form is open
	setup setup
	// recalled is set once the remembered setup has been taken up.
	recalled bool
}

// IsOpen reports whether the player is filling in the form.
func (page *Form) IsOpen() bool { return page.draft != nil }

// draft is a room or tournament that the player is making.
type draft struct {
	intent protocol.Intent
	note   string
	// answers is the id of the advertiser whom the room is for.
	answers string
	// rival is their name if this is a challenge, and then sends it once the room is made.
	rival  string
	then   func(*game.Frame)
	starts protocol.Time
	// leavesCart gives the cart's file away, so it is chosen afresh for each venue and each cart.
	leavesCart bool
}

// settings are the setup's, with what is never kept for the next form.
func (page *Form) settings() protocol.Settings {
	s := page.setup.settings
	s.Starts = page.draft.starts
	return s
}

// setup is the player's last choices, which the next form starts from.
type setup struct {
	arena      int // in the library's arenas
	ruleset    string
	rule       battle.Rule
	settings   protocol.Settings
	playing    bool
	public     bool
	spectators int
}

func usualSetup() setup {
	return setup{rule: battle.Rule{ForceLevel: 50}, settings: protocol.Settings{}.WithDefaults(), playing: true, public: true, spectators: 8}
}

// Run draws the page.
func (page *Form) Run(f *game.Frame, card image.Rectangle) {
	s, intent := &page.setup, page.draft.intent
	s.arena = min(s.arena, len(page.library.Arenas)-1)
	content := page.library.Arenas[s.arena]
	profile := content.Profile()
	s.rule = content.Rules.WithKnownBans(s.rule)
	if _, known := content.Rules.Ruleset(s.ruleset); !known {
		s.ruleset = profile.Ruleset
	}
	if intent != protocol.Trade {
		profile.Ruleset, profile.Rule = s.ruleset, s.rule
	}
	back := func(*game.Frame) { page.draft = nil }
	title := f.T("online.form.title", "id", string(intent))
	if page.draft.rival != "" {
		title = f.T("talk.challenge.form", "name", page.draft.rival)
	}
	pane := page.ui.Header(f, card, widgets.Headline{Title: title, Detail: page.library.Summary(f, intent, profile, s.settings)}, []widgets.Action{
		{Label: f.T("online.form.create"), Do: func(f *game.Frame) { page.submit(f, content, profile) }},
		{Label: f.T("shell.cancel"), Do: back},
	})
	if page.draft == nil { // cancelled
		return
	}
	// The choices keep to one column, since left and right change their values.
	side, pane := widgets.SidePanel(pane)
	f.Column("form", pane, func(c *game.Column) {
		if s.playing && intent != protocol.Trade {
			page.library.TeamRow(f, c, content, s.rule)
		}
		page.editBasics(f, c, intent)
		if intent == protocol.Trade {
			c.Note(f.T("online.form.about_trade"))
			return
		}
		page.library.EditRule(f, c, content, &s.rule, &s.ruleset)
		widgets.EditTimes(f, c, intent, &s.settings)
	})
	if !side.Empty() {
		f.Column("terms", side, func(c *game.Column) {
			c.Heading(f.T("online.tour.rules"))
			page.library.Terms(f, c, intent, profile, page.settings())
		})
	}
	if f.Pressed(game.Back) {
		back(f)
	}
}

func (page *Form) editBasics(f *game.Frame, c *game.Column, intent protocol.Intent) {
	s := &page.setup
	if c.Choice(f.T("online.form.arena"), page.library.Titles(f), &s.arena) {
		page.draft.leavesCart = false
	}
	if page.library.Arenas[s.arena].Cart != nil && intent != protocol.Trade && !page.conn.App.InBrowser() {
		page.editLeaving(f, c)
	}
	if intent == protocol.Tournament {
		widgets.EditFormat(f, c, &s.settings)
		widgets.EditStart(f, c, &page.draft.starts)
	}
	if intent != protocol.Trade {
		widgets.EditSheets(f, c, &s.settings.Sheets)
		c.Toggle(f.T("online.form.playing"), &s.playing)
		widgets.EditSpectators(f, c, &s.spectators)
	}
	widgets.EditListing(f, c, &s.public, &page.draft.note)
}

func (page *Form) editLeaving(f *game.Frame, c *game.Column) {
	c.Toggle(f.T("online.left_cart.leave"), &page.draft.leavesCart)
	switch {
	case !page.draft.leavesCart:
		c.Note(f.T("online.left_cart.not_left"))
	case page.setup.public:
		c.Note(f.T("online.left_cart.for_all"))
	default:
		c.Note(f.T("online.left_cart.by_code"))
	}
}

// submit first uploads the cart, if it is to be left.
func (page *Form) submit(f *game.Frame, content *loader.Content, profile battle.Profile) {
	submitted := page.draft
	if !submitted.leavesCart || content.Cart == nil {
		page.create(f, content, profile, protocol.LeftCart{})
		return
	}
	page.library.LeaveCart(content, func(f *game.Frame, cart protocol.LeftCart) {
		if page.draft == submitted { // or else the connection has ended meanwhile
			page.create(f, content, profile, cart)
		}
	})
}

func (page *Form) create(f *game.Frame, content *loader.Content, profile battle.Profile, cart protocol.LeftCart) {
	s, c, intent, note := page.setup, page.conn.Client, page.draft.intent, page.draft.note
	guest, then := page.draft.answers, page.draft.then
	if !s.public { // they would never see it
		guest = ""
	}
	var entered []battle.Creature
	var request wire.Message
	switch intent {
	case protocol.Tournament:
		create := protocol.TourCreate{Profile: profile, Playing: &s.playing, Public: &s.public, MaxSpectators: &s.spectators, Note: note, Settings: page.settings(), Cart: cart}
		if s.playing {
			entered = page.library.TeamFor(f, content, s.rule).Creatures
			create.Party = protocol.PackParty(entered)
		}
		request = create
	case protocol.Trade:
		request = protocol.RoomCreate{Intent: intent, Profile: profile, Public: &s.public, MaxSpectators: new(0), Note: note, For: guest}
	default:
		request = protocol.RoomCreate{
			Intent: intent, Profile: profile, Playing: &s.playing, Public: &s.public, MaxSpectators: &s.spectators, Note: note, For: guest, Cart: cart,
			Settings: protocol.Settings{Clock: s.settings.Clock, TimeLimit: s.settings.TimeLimit, Sheets: s.settings.Sheets},
		}
	}
	page.conn.Attempt(func() error { return c.Create(page.conn.Context, request, content.Rules) }, func(f *game.Frame) {
		page.draft, page.advert.current = nil, nil
		page.remember(s, content)
		page.conn.NoteEntry(func(e *saves.Entry) { e.Team = entered })
		if then != nil {
			then(f)
		}
	})
}
