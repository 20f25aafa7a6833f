package club

import (
	"slices"
	"strconv"

	"linklings/battle"
	"linklings/game"
	"linklings/link/lan"
	"linklings/scenes/internal/teams"
)

// counted words a number, or its absence.
func counted(f *game.Frame, key, none string, n int) string {
	if n == 0 {
		return f.T(none)
	}
	return f.T(key, "n", strconv.Itoa(n))
}

func (v *visit) gameText(f *game.Frame, g lan.Content) string {
	if v.club.isBorrowed(g) {
		return f.T("club.terms.borrowed", "peer", v.status.Peer.Name)
	}
	if _, own := v.club.contentOf(g); own {
		return f.T("club.terms.own")
	}
	return f.T("club.terms.unmodded", "id", g.Profile.Edition)
}

// rulesetText words a ruleset in its own game's catalogue, which may be another edition's.
func (v *visit) rulesetText(g lan.Content, id string) string {
	content, _ := v.club.contentOf(g)
	return content.Catalogue(v.club.app.Options.Language).Text("club.terms.ruleset_name", "id", id)
}

// draft is the terms as the host is editing them.
type draft struct {
	games   []lan.Content
	game    int // among games
	ruleset string
	rule    battle.Rule
	seconds int
	rentals bool
}

// gamesFor lists the places in games of those that suit the kind of team.
func (d *draft) gamesFor(rentals bool) (places []int) {
	for i, g := range d.games {
		if !rentals || len(g.Rentals) > 0 {
			places = append(places, i)
		}
	}
	return places
}

func (d *draft) playOn(place int) { d.game, d.ruleset = place, d.games[place].Profile.Ruleset }

func (d *draft) terms() lan.Terms {
	terms := lan.Terms{Fingerprint: d.games[d.game].Profile.Fingerprint, Ruleset: d.ruleset, Rule: d.rule, Rentals: d.rentals, Seconds: d.seconds}
	if d.rentals {
		terms.Rule.NoBuilt, terms.Rule.UniqueSpecies = false, false
	}
	return terms
}

func (v *visit) termsDialog(f *game.Frame, peer *lan.Peer) game.Scene {
	_, usual := peer.UsualTerms()
	d := &draft{games: peer.Contents, rule: usual.Rule, seconds: usual.Seconds, rentals: usual.Rentals}
	d.playOn(d.gamesFor(d.rentals)[0])
	return game.Dialog(f.T("club.terms.title"), func(f *game.Frame, c *game.Column) {
		challenge := c.Button(f.T("club.terms.challenge"))
		v.editTerms(f, c, d)
		if challenge {
			terms := d.terms()
			f.Pop()
			v.pickTeam(f, d.games[d.game], terms, func(team []battle.Creature) { v.session.Propose(terms, lan.Stake{Party: team}) })
		}
	})
}

func (v *visit) editTerms(f *game.Frame, c *game.Column, d *draft) {
	teamsText := func(rentals bool) string {
		if rentals {
			return f.T("club.terms.rented")
		}
		return f.T("club.terms.any_team")
	}
	if len(d.gamesFor(true)) > 0 && game.Choose(c, f.T("club.terms.teams"), &d.rentals, teamsText, true, false) {
		d.playOn(d.gamesFor(d.rentals)[0])
	}
	if game.Choose(c, f.T("club.terms.game"), &d.game, func(i int) string { return v.gameText(f, d.games[i]) }, d.gamesFor(d.rentals)...) {
		d.playOn(d.game)
	}
	g := d.games[d.game]
	var rulesets []string
	for _, record := range g.Rules.Dataset().Rulesets {
		rulesets = append(rulesets, record.ID)
	}
	game.Choose(c, f.T("club.terms.ruleset"), &d.ruleset, func(id string) string { return v.rulesetText(g, id) }, rulesets...)
	teams.EditRule(f, c, &d.rule, d.rentals)
	game.Choose(c, f.T("club.terms.clock"), &d.seconds, func(n int) string {
		return counted(f, "club.terms.seconds", "club.terms.no_clock", n)
	}, 0, 20, 45, 90)
}

// describe says what has been proposed.
func (v *visit) describe(f *game.Frame, c *game.Column) {
	terms, g := v.status.Terms, v.status.Content
	if terms.Trade {
		c.Note(f.T("club.saves_first"))
		return
	}
	where, whose := v.gameText(f, g), "club.terms.any_team_note"
	switch {
	case terms.Rentals && v.club.isBorrowed(g):
		whose = "club.terms.rented_note"
	case terms.Rentals:
		where, whose = f.T("club.terms.rental", "id", g.Profile.Edition), "club.terms.rented_note"
	case terms.Rule.NoBuilt:
		whose = "club.terms.caught_note"
	}
	clock := counted(f, "club.terms.seconds", "club.terms.unclocked", terms.Seconds)
	c.Text(where + " · " + v.rulesetText(g, terms.Ruleset) + " · " + clock)
	c.Text(f.T(whose) + " " + teams.RuleText(f, terms.Rule))
}

// pickTeam has the player choose a team that keeps the terms, and remembers both for a rematch.
func (v *visit) pickTeam(f *game.Frame, g lan.Content, terms lan.Terms, then func([]battle.Creature)) {
	a := v.club.app
	content, own := v.club.contentOf(g)
	picked := func(_ *game.Frame, team []battle.Creature) {
		v.last = &lastBattle{terms: terms, team: team}
		then(team)
	}
	pickOther := func(f *game.Frame) {
		done := func(f *game.Frame, team teams.Team) { picked(f, team.Creatures) }
		scene := teams.Pick(a, content, terms.Rule, done)
		if terms.Rentals {
			scene = teams.PickRental(content, g.Rentals, terms.Rule, done)
		}
		f.PushSkinned(scene, game.NewSkin(a.Localise(content)))
	}
	if terms.Rentals || !own || !v.club.hasSave() || len(v.club.seat.Slot.Save.State.Party) == 0 {
		pickOther(f)
		return
	}
	state := v.club.seat.Slot.Save.State.Clone()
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
