package lobby

import (
	"image"
	"math/rand/v2"
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/link/wire"
	"linklings/loader"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/saves"
)

// form is a room or tournament that the player is making.
type form struct {
	intent protocol.Intent
	note   string
	// answers is the id of the advertiser whom the room is for.
	answers string
}

// setup is the player's last choices, which the next form starts from.
type setup struct {
	arena      int // in Tab.arenas
	ruleset    string
	rule       battle.Rule
	settings   protocol.Settings
	playing    bool
	public     bool
	spectators int
	team       lineup
	rental     int // picks the team of a player who has chosen none, so that newcomers differ
}

func usualSetup() setup {
	return setup{rule: battle.Rule{ForceLevel: 50}, settings: protocol.Settings{}.WithDefaults(), playing: true, public: true, spectators: 8, rental: rand.IntN(1 << 10)}
}

func (t *Tab) runForm(f *game.Frame, card image.Rectangle) {
	s, intent := &t.setup, t.form.intent
	s.arena = min(s.arena, len(t.arenas)-1)
	content := t.arenas[s.arena]
	profile := content.Profile()
	if _, known := content.Rules.Ruleset(s.ruleset); !known {
		s.ruleset = profile.Ruleset
	}
	if intent != protocol.Trade {
		profile.Ruleset, profile.Rule = s.ruleset, s.rule
	}
	back := func(*game.Frame) { t.form = nil }
	pane := t.frame(f, card, headline{title: f.T("online.form.title", "id", string(intent)), detail: t.summary(f, intent, profile, s.settings)}, []action{
		{label: f.T("online.form.create"), do: func(f *game.Frame) { t.create(f, intent, content, profile) }},
		{label: f.T("shell.cancel"), do: back},
	})
	if t.form == nil { // cancelled
		return
	}
	// The choices keep to one column, since left and right change their values.
	side, pane := sidePanel(pane)
	f.Column("form", pane, func(c *game.Column) {
		if s.playing && intent != protocol.Trade {
			t.teamRow(f, c, content, s.rule)
		}
		t.formBasics(f, c, intent)
		if intent == protocol.Trade {
			c.Note(f.T("online.form.about_trade"))
			return
		}
		t.formRule(f, c, content)
		t.formTimes(f, c, intent)
	})
	if !side.Empty() {
		f.Column("terms", side, func(c *game.Column) {
			c.Heading(f.T("online.tour.rules"))
			t.rules(f, c, intent, profile, s.settings)
		})
	}
	if f.Pressed(game.Back) {
		back(f)
	}
}

func (t *Tab) formBasics(f *game.Frame, c *game.Column, intent protocol.Intent) {
	s := &t.setup
	var titles []string
	for _, content := range t.arenas {
		titles = append(titles, arenaTitle(f, content))
	}
	c.Choice(f.T("online.form.arena"), titles, &s.arena)
	if intent == protocol.Tournament {
		game.Choose(c, f.T("online.form.format"), &s.settings.Format, func(id bracket.Format) string { return f.T("online.format_name", "id", string(id)) }, bracket.Formats()...)
		game.Choose(c, f.T("online.form.best_of"), &s.settings.BestOf, number, 1, 3, 5)
	}
	if intent != protocol.Trade {
		c.Toggle(f.T("online.form.playing"), &s.playing)
		game.Choose(c, f.T("online.form.spectators"), &s.spectators, number, 0, 2, 4, 8, 16, 32, 64)
	}
	c.Toggle(f.T("online.form.public"), &s.public)
	problem := f.T("online.form.bad_note")
	c.Field(f.T("online.form.note"), &t.form.note, game.Entry{Max: protocol.MaxNote, Check: func(text string) string {
		if !protocol.ValidNote(text) {
			return problem
		}
		return ""
	}})
}

func (t *Tab) formRule(f *game.Frame, c *game.Column, content *loader.Content) {
	rule := &t.setup.rule
	orElse := func(key string) func(int) string {
		return func(n int) string {
			if n == 0 {
				return f.T(key)
			}
			return number(n)
		}
	}
	c.Heading(f.T("online.form.teams"))
	game.Choose(c, f.T("online.form.size"), &rule.PartySize, orElse("online.form.any"), 0, 1, 2, 3, 4, 5, 6)
	game.Choose(c, f.T("online.form.force"), &rule.ForceLevel, orElse("online.form.own_levels"), 0, 50, 100)
	if rule.ForceLevel == 0 {
		var fives []int
		for level := 0; level <= battle.MaxLevel; level += 5 {
			fives = append(fives, level)
		}
		game.Choose(c, f.T("online.form.least"), &rule.MinLevel, orElse("online.form.any"), fives...)
		rule.MaxLevel = max(rule.MaxLevel, min(rule.MaxLevel, 1)*rule.MinLevel)
		above := slices.DeleteFunc(fives, func(level int) bool { return level != 0 && level < rule.MinLevel })
		game.Choose(c, f.T("online.form.most"), &rule.MaxLevel, orElse("online.form.any"), above...)
	} else {
		rule.MinLevel, rule.MaxLevel = 0, 0
	}
	built, repeats := !rule.NoBuilt, !rule.UniqueSpecies
	c.Toggle(f.T("online.form.built"), &built)
	c.Toggle(f.T("online.form.repeats"), &repeats)
	rule.NoBuilt, rule.UniqueSpecies = !built, !repeats
	var rulesets []string
	for _, r := range content.Rules.Dataset().Rulesets {
		rulesets = append(rulesets, r.ID)
	}
	if len(rulesets) > 1 {
		game.Choose(c, f.T("online.form.ruleset"), &t.setup.ruleset, func(id string) string { return t.rulesetName(content.Edition, content.Profile().Cart.ID, id) }, rulesets...)
	}
}

func (t *Tab) formTimes(f *game.Frame, c *game.Column, intent protocol.Intent) {
	s := &t.setup.settings
	span := func(seconds int) string { return spanText(f, seconds) }
	c.Heading(f.T("online.form.times"))
	game.Choose(c, f.T("online.form.clock"), &s.Clock, span, 5, 10, 15, 30, 45, 60, 90, 120, 300)
	game.Choose(c, f.T("online.form.limit"), &s.TimeLimit, span, 0, 180, 300, 600, 900, 1200, 1800, 3600)
	if intent == protocol.Tournament {
		game.Choose(c, f.T("online.form.no_show"), &s.NoShow, span, 15, 30, 60, 120, 300, 600, 900)
		game.Choose(c, f.T("online.form.check_in"), &s.CheckIn, span, 0, 60, 120, 300, 600, 900, 1800)
	}
}

func (t *Tab) create(f *game.Frame, intent protocol.Intent, content *loader.Content, profile battle.Profile) {
	s, c, note := t.setup, t.client, t.form.note
	guest := t.form.answers
	if !s.public { // they would never see it
		guest = ""
	}
	var entered []battle.Creature
	var request wire.Message
	switch intent {
	case protocol.Tournament:
		create := protocol.TourCreate{Profile: profile, Playing: &s.playing, Public: &s.public, MaxSpectators: &s.spectators, Note: note, Settings: s.settings}
		if s.playing {
			entered = t.teamFor(f, content, s.rule).Creatures
			create.Party = protocol.PackParty(entered)
		}
		request = create
	case protocol.Trade:
		request = protocol.RoomCreate{Intent: intent, Profile: profile, Public: &s.public, MaxSpectators: new(0), Note: note, For: guest}
	default:
		request = protocol.RoomCreate{
			Intent: intent, Profile: profile, Playing: &s.playing, Public: &s.public, MaxSpectators: &s.spectators, Note: note, For: guest,
			Settings: protocol.Settings{Clock: s.settings.Clock, TimeLimit: s.settings.TimeLimit},
		}
	}
	t.attempt(func() error { return c.Create(t.ctx, request, content.Rules) }, func(*game.Frame) {
		t.form, t.hall.advert = nil, nil
		t.noteEntry(func(e *saves.Entry) { e.Team = entered })
	})
}
