package club

import (
	"slices"
	"strconv"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/link/lan"
	"linklings/scenes/internal/teams"
)

// levelRules are those that a host can deal.
func levelRules() []battle.Rule {
	return []battle.Rule{{}, {ForceLevel: 50}, {ForceLevel: 100}, {MaxLevel: 20}, {MaxLevel: 50}}
}

func levelText(f *game.Frame, rule battle.Rule) string {
	switch {
	case rule.ForceLevel > 0:
		return f.T("club.terms.forced", "n", strconv.Itoa(rule.ForceLevel))
	case rule.MaxLevel > 0:
		return f.T("club.terms.capped", "n", strconv.Itoa(rule.MaxLevel))
	}
	return f.T("club.terms.any_level")
}

// counted words a number, or its absence.
func counted(f *game.Frame, key, none string, n int) string {
	if n == 0 {
		return f.T(none)
	}
	return f.T(key, "n", strconv.Itoa(n))
}

func (v *visit) gameText(f *game.Frame, g lan.Game) string {
	if _, own := v.club.contentOf(g); own {
		return f.T("club.terms.own")
	}
	return f.T("club.terms.rental", "id", g.Profile.Edition)
}

// rulesetText words a ruleset in its own game's catalogue, which may be another edition's.
func (v *visit) rulesetText(g lan.Game, id string) string {
	content, _ := v.club.contentOf(g)
	return content.Catalogue(v.club.app.Options.Language).Text("club.terms.ruleset_name", "id", id)
}

func (v *visit) termsDialog(f *game.Frame, games []lan.Game) game.Scene {
	g, levels, size := games[0], battle.Rule{}, 0
	ruleset, seconds := g.Profile.Ruleset, int(link.DefaultStepTime.Seconds())
	built, repeats := true, true
	return game.Dialog(f.T("club.terms.title"), func(f *game.Frame, c *game.Column) {
		challenge := c.Button(f.T("club.terms.challenge"))
		if game.Choose(c, f.T("club.terms.game"), &g, func(g lan.Game) string { return v.gameText(f, g) }, games...) {
			ruleset = g.Profile.Ruleset
		}
		var rulesets []string
		for _, record := range g.Rules.Dataset().Rulesets {
			rulesets = append(rulesets, record.ID)
		}
		game.Choose(c, f.T("club.terms.ruleset"), &ruleset, func(id string) string { return v.rulesetText(g, id) }, rulesets...)
		game.Choose(c, f.T("club.terms.levels"), &levels, func(r battle.Rule) string { return levelText(f, r) }, levelRules()...)
		game.Choose(c, f.T("club.terms.size"), &size, func(n int) string {
			return counted(f, "club.terms.exactly", "club.terms.any_size", n)
		}, 0, 1, 2, 3, 4, 5, 6)
		game.Choose(c, f.T("club.terms.clock"), &seconds, func(n int) string {
			return counted(f, "club.terms.seconds", "club.terms.no_clock", n)
		}, 0, 20, 45, 90)
		c.Toggle(f.T("club.terms.built"), &built)
		c.Toggle(f.T("club.terms.repeats"), &repeats)
		if !challenge {
			return
		}
		terms := lan.Terms{Fingerprint: g.Profile.Fingerprint, Ruleset: ruleset, Rule: levels, Seconds: seconds}
		terms.Rule.PartySize, terms.Rule.NoBuilt, terms.Rule.UniqueSpecies = size, !built, !repeats
		f.Pop()
		v.pickTeam(f, g, terms, func(team []battle.Creature) { v.session.Propose(terms, lan.Stake{Party: team}) })
	})
}

// describe says what has been proposed.
func (v *visit) describe(f *game.Frame, c *game.Column) {
	terms, g := v.status.Terms, v.status.Game
	if terms.Trade {
		c.Note(f.T("club.saves_first"))
		return
	}
	clock := counted(f, "club.terms.seconds", "club.terms.unclocked", terms.Seconds)
	c.Text(v.gameText(f, g) + " · " + v.rulesetText(g, terms.Ruleset) + " · " + clock)
	c.Text(teams.RuleText(f, terms.Rule))
}

// pickTeam has the player choose a team that keeps the terms, and remembers both for a rematch.
func (v *visit) pickTeam(f *game.Frame, g lan.Game, terms lan.Terms, then func([]battle.Creature)) {
	a, state := v.club.app, v.club.seat.Slot.Save.State.Clone()
	content, own := v.club.contentOf(g)
	picked := func(_ *game.Frame, team []battle.Creature) {
		v.last = &bout{terms: terms, team: team}
		then(team)
	}
	pickOther := func(f *game.Frame) {
		scene := teams.Pick(a, content, terms.Rule, func(f *game.Frame, team teams.Team) { picked(f, team.Creatures) })
		f.PushSkinned(scene, game.NewSkin(a.Dress(content)))
	}
	if !own || len(state.Party) == 0 {
		pickOther(f)
		return
	}
	unfit := content.Rules.CheckTeam(state.Party, terms.Rule)
	f.Push(game.Dialog(f.T("club.team.title"), func(f *game.Frame, c *game.Column) {
		teams.Icons(f, c.Row(teams.IconSize), state.Party)
		if unfit != nil {
			c.Warn(f.Explain(unfit))
		}
		if c.If(unfit == nil).Button(f.T("club.team.party")) {
			f.Pop()
			picked(f, state.Party)
		}
		if c.Button(f.T("club.team.choose")) {
			f.Pop()
			f.Push(teams.Choose(content.Rules, terms.Rule, slices.Concat(state.Party, slices.Concat(state.Boxes...)), picked))
		}
		if c.Button(f.T("club.team.other")) {
			f.Pop()
			pickOther(f)
		}
	}))
}
