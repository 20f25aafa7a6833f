package hall

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"linklings/battle"
	"linklings/link"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// maxClassicParty lets two parties fit one start message. It is in bytes.
const maxClassicParty = 64 << 10

// CleanProfile gives a profile as it is shown and compared: printable, and
// within the protocol's bounds.
func CleanProfile(d Dialect, p battle.Profile) (battle.Profile, error) {
	if d != V1 && p.Engine != 1 && p.Engine != 2 {
		return p, refusal(protocol.BadProfile)
	}
	// Characters that JSON doubles could make a full lobby too long for a line.
	clean := func(text string, limit int) string {
		return wire.Printable(strings.ReplaceAll(strings.ReplaceAll(text, `"`, ""), `\`, ""), limit)
	}
	for _, text := range []*string{&p.Edition, &p.Ruleset, &p.Kind, &p.Cart.ID, &p.Cart.Version} {
		*text = clean(*text, 40)
	}
	for _, text := range []*string{&p.EngineVersion, &p.Fingerprint, &p.Cart.Hash} {
		*text = clean(*text, 64)
	}
	p.Kind = cmp.Or(p.Kind, battle.KindVanilla)
	p.APIVersion = min(max(p.APIVersion, 0), math.MaxInt32)
	if d == Refereed {
		if err := p.Rule.Check(); err != nil {
			return p, protocol.Refusal{Reason: protocol.BadProfile, Detail: err.Error()}
		}
		return p, nil
	}
	level := func(n int) int { return min(max(n, 0), battle.MaxLevel) }
	p.Rule = battle.Rule{
		PartySize: min(max(p.Rule.PartySize, 0), battle.MaxParty),
		MinLevel:  level(p.Rule.MinLevel), MaxLevel: level(p.Rule.MaxLevel), ForceLevel: level(p.Rule.ForceLevel),
	}
	return p, nil
}

func mismatch(field string) error {
	return protocol.Refusal{Reason: protocol.ProfileMismatch, Field: field, Detail: field + " differs from the host's"}
}

// rulesFor finds what a refereed hall is played on.
func (w *World) rulesFor(p battle.Profile) (*battle.Rules, error) {
	if p.EngineVersion != battle.EngineVersion {
		return nil, mismatch("engineVersion")
	}
	rules := w.Rules(p.Fingerprint)
	if rules == nil {
		return nil, refusal(protocol.DatasetNeeded)
	}
	if _, known := rules.Ruleset(p.Ruleset); !known || rules.Engine() != p.Engine {
		return nil, protocol.Refusal{Reason: protocol.BadProfile, Detail: "the dataset has no such engine or ruleset"}
	}
	return rules, nil
}

// checkProfile holds a joiner, player or spectator, to the hall's profile.
func (h *Hall) checkProfile(d Dialect, claimed battle.Profile) (battle.Profile, error) {
	p, err := CleanProfile(d, claimed)
	switch {
	case err != nil || d == V1:
		return p, err
	case d != h.Dialect:
		return p, mismatch("features")
	case p.Engine == h.Profile.Engine && p.Edition != h.Profile.Edition:
		return p, mismatch("version")
	}
	if field := h.Profile.Diff(p); field != "" {
		return p, mismatch(field)
	}
	return p, nil
}

// checkParty holds a team to the rule, and gives the form to pass on.
func (h *Hall) checkParty(party protocol.Party) (protocol.Party, error) {
	if emptyParty(party) {
		return nil, protocol.Refusal{Reason: protocol.PartyIneligible, Detail: "a team is needed to play"}
	}
	if h.Dialect != Refereed {
		return party, h.checkClassicParty(party)
	}
	team, err := protocol.UnpackParty(party)
	if err != nil || link.CheckBounds(team) != nil {
		return nil, refusal(protocol.BadParty)
	}
	if err := h.rules.CheckTeam(team, h.Profile.Rule); err != nil {
		refused := protocol.Refusal{Reason: protocol.PartyIneligible, Detail: err.Error()}
		if reason, ok := errors.AsType[*battle.TeamError](err); ok {
			refused.Key, refused.Args = reason.Message()
		}
		return nil, refused
	}
	return protocol.PackParty(team), nil
}

func emptyParty(party protocol.Party) bool {
	if len(party) == 0 {
		return true
	}
	if bytes.Contains(party, []byte(`"`)) { // as any real one does, which saves reading it
		return false
	}
	members, err := wire.Decode[[]struct{}](party)
	return err == nil && len(members) == 0
}

// checkClassicParty can read only count and levels: the relay has no data for
// the rest.
func (h *Hall) checkClassicParty(party protocol.Party) error {
	const defaultLevel = 5
	team, err := wire.Decode[[]struct {
		Level *int `json:"level"`
	}](party)
	if err != nil || len(party) > maxClassicParty {
		return refusal(protocol.BadParty)
	}
	ineligible := func(format string, args ...any) error {
		return protocol.Refusal{Reason: protocol.PartyIneligible, Detail: fmt.Sprintf(format, args...)}
	}
	rule := h.Profile.Rule
	if h.Intent == protocol.Trade {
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
