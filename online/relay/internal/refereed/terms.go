package refereed

import (
	"cmp"
	"errors"

	"linklings/battle"
	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// CleanRule refuses a rule that cannot be played by.
func (*Dialect) CleanRule(rule battle.Rule) (battle.Rule, error) {
	if err := rule.Check(); err != nil {
		return rule, protocol.Refusal{Reason: protocol.BadProfile, Detail: err.Error()}
	}
	return rule, nil
}

func completed(settings protocol.Settings) (protocol.Settings, error) {
	if err := settings.Check(); err != nil {
		return settings, protocol.Refusal{Reason: protocol.BadRequest, Detail: err.Error()}
	}
	return settings.WithDefaults(), nil
}

// RoomTerms keeps the settings that are not a tournament's. Nobody watches a trade.
func (*Dialect) RoomTerms(request protocol.RoomCreate) (protocol.RoomCreate, error) {
	settings, err := completed(request.Settings)
	request.Settings = protocol.Settings{Clock: settings.Clock, TimeLimit: settings.TimeLimit, Sheets: settings.Sheets}
	if request.Intent == protocol.Trade {
		request.MaxSpectators = new(0)
	}
	return request, err
}

// TournamentTerms implements venue.Dialect.
func (*Dialect) TournamentTerms(request protocol.TourCreate) (_ protocol.TourCreate, err error) {
	request.Settings, err = completed(request.Settings)
	return request, err
}

// Prepare finds the dataset that the venue is played on.
func (d *Dialect) Prepare(v *venue.Venue) error {
	p := v.Profile
	playable := p
	playable.EngineVersion = battle.EngineVersion
	if err := venue.CheckSame(p, playable); err != nil {
		return err
	}
	rules := d.config.Rules(p.Fingerprint)
	if rules == nil {
		return protocol.Refusal{Reason: protocol.DatasetNeeded}
	}
	if _, known := rules.Ruleset(p.Ruleset); !known || rules.Engine() != p.Engine {
		return protocol.Refusal{Reason: protocol.BadProfile, Detail: "the dataset has no such engine or ruleset"}
	}
	if rules.WithKnownBans(p.Rule) != p.Rule {
		return protocol.Refusal{Reason: protocol.BadProfile, Detail: "the dataset lacks something that is banned"}
	}
	v.Rules, v.Settings.Sheets = rules, cmp.Or(v.Settings.Sheets, battle.SheetsOpen) // as all were in release 1.0.0
	return venue.Require(v.Settings.Clock > 0, "its settings")
}

// CheckParty holds a team to the dataset as well as to the rule.
func (*Dialect) CheckParty(v *venue.Venue, party protocol.Party) (protocol.Party, error) {
	return CheckTeam(v.Rules, v.Profile.Rule, party)
}

// CheckTeam gives the form to keep of a party that a rule admits, and nil for an empty one.
func CheckTeam(rules *battle.Rules, rule battle.Rule, party protocol.Party) (protocol.Party, error) {
	if len(party) == 0 {
		return nil, nil
	}
	team, err := protocol.UnpackParty(party)
	if err == nil && len(team) == 0 {
		return nil, nil
	}
	if err != nil || link.CheckBounds(team) != nil {
		return nil, protocol.Refusal{Reason: protocol.BadParty}
	}
	if err := rules.CheckTeam(team, rule); err != nil {
		refused := protocol.Refusal{Reason: protocol.PartyIneligible, Detail: err.Error()}
		if reason, ok := errors.AsType[*battle.TeamError](err); ok {
			refused.Key, refused.Args = reason.Message()
		}
		return nil, refused
	}
	return protocol.PackParty(team), nil
}
