package classic

import (
	"cmp"
	"fmt"

	"linklings/battle"
	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// maxParty lets two parties fit one start message. It is in bytes.
const maxParty = 64 << 10

// CleanRule keeps the parts of a rule that these clients know, within their bounds.
func (*Dialect) CleanRule(rule battle.Rule) (battle.Rule, error) {
	level := func(n int) int { return min(max(n, 0), battle.MaxLevel) }
	return battle.Rule{
		PartySize: min(max(rule.PartySize, 0), battle.MaxParty),
		MinLevel:  level(rule.MinLevel), MaxLevel: level(rule.MaxLevel), ForceLevel: level(rule.ForceLevel),
	}, nil
}

// creature is all that the relay can read of one: it has no data for the rest.
type creature struct {
	Level *int `json:"level"`
}

// CheckParty keeps a party byte for byte.
func (*Dialect) CheckParty(v *venue.Venue, party protocol.Party) (protocol.Party, error) {
	if len(party) == 0 {
		return nil, nil
	}
	team, err := wire.DecodeAs[[]creature](wire.Lenient, party)
	switch {
	case err != nil || len(party) > maxParty:
		return nil, protocol.Refusal{Reason: protocol.BadParty}
	case len(team) == 0:
		return nil, nil
	}
	return party, checkRule(v, team)
}

func checkRule(v *venue.Venue, team []creature) error {
	const defaultLevel = 5
	ineligible := func(format string, args ...any) error {
		return protocol.Refusal{Reason: protocol.PartyIneligible, Detail: fmt.Sprintf(format, args...)}
	}
	rule := v.Profile.Rule
	if v.Intent == protocol.Trade {
		rule = battle.Rule{}
	}
	if rule.PartySize > 0 && len(team) != rule.PartySize {
		return ineligible("the team must have exactly %d members", rule.PartySize)
	}
	if len(team) > battle.MaxParty {
		return ineligible("the team may have at most %d members", battle.MaxParty)
	}
	for _, creature := range team {
		switch level := *cmp.Or(creature.Level, new(defaultLevel)); {
		case rule.ForceLevel > 0:
		case rule.MinLevel > 0 && level < rule.MinLevel:
			return ineligible("every member must be at least level %d", rule.MinLevel)
		case rule.MaxLevel > 0 && level > rule.MaxLevel:
			return ineligible("no member may be above level %d", rule.MaxLevel)
		}
	}
	return nil
}
