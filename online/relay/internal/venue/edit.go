package venue

import (
	"slices"

	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// Edit answers tour_edit.
func (c Caller) Edit(request protocol.TourEdit) error {
	v, t := c.v, c.v.Tournament
	settings, err := t.checkEdit(request)
	if err != nil {
		return err
	}
	rescheduled := settings.Starts != v.Settings.Starts || settings.CheckIn != v.Settings.CheckIn
	if t.Stage == protocol.CheckingIn && rescheduled {
		t.reopenEntry()
		t.StartKept = 0
		if !settings.Starts.Wall().After(v.host.WallNow()) {
			t.StartKept = settings.Starts
		}
	}
	v.Settings, v.Note, v.Public, v.dirty = settings, v.dialect.CleanNote(request.Note), request.Public, true
	v.Profile.Ruleset = request.Ruleset
	v.limitSpectators(request.MaxSpectators)
	if request.Rule != v.Profile.Rule {
		v.Profile.Rule = request.Rule
		t.holdTeamsToRule()
	}
	return nil
}

// checkEdit gives the settings with their defaults.
func (t *Tournament) checkEdit(request protocol.TourEdit) (protocol.Settings, error) {
	v := t.Venue
	if t.Bracket != nil {
		return v.Settings, refusal(protocol.TourStarted)
	}
	terms, err := v.dialect.TournamentTerms(protocol.TourCreate{Settings: request.Settings})
	if err != nil {
		return v.Settings, err
	}
	if _, err := v.dialect.CleanRule(request.Rule); err != nil {
		return v.Settings, err
	}
	settings := terms.Settings
	switch _, known := v.Rules.Ruleset(request.Ruleset); {
	case !known || request.Ruleset == "" || v.Rules.WithKnownBans(request.Rule) != request.Rule:
		return settings, protocol.Refusal{Reason: protocol.BadProfile, Detail: "the dataset lacks the ruleset, or something that is banned"}
	case v.Count(true) > settings.Format.MaxEntrants():
		return settings, protocol.Refusal{Reason: protocol.TourFull, Detail: "more have entered than that format takes"}
	case settings.Starts != v.Settings.Starts:
		return settings, CheckStart(settings.Starts, v.host.WallNow())
	}
	return settings, nil
}

// holdTeamsToRule follows a change of rule. Nobody's team but a bot's is changed for them.
func (t *Tournament) holdTeamsToRule() {
	v := t.Venue
	for _, m := range slices.Clone(v.Members) {
		if _, err := v.checkParty(m.Team); m.Team == nil || err == nil {
			continue
		}
		if m.Bot {
			t.adaptBot(m)
			continue
		}
		m.Team, m.NeedsTeam = nil, true
		v.Write(store.DeleteTeam(v.Code, m.ID))
	}
}

func (t *Tournament) adaptBot(bot *Member) {
	v := t.Venue
	old, _ := protocol.UnpackParty(bot.Team) // it was checked as it came
	team, err := v.checkParty(protocol.PackParty(v.Rules.Adapt(old, v.Profile.Rule)))
	if err != nil {
		v.Expel(bot, link.Kicked, nil)
		return
	}
	v.setTeam(bot, team)
}
