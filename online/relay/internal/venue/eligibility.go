package venue

import (
	"cmp"
	"errors"
	"math"
	"strings"

	"linklings/battle"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// CleanProfile gives a profile as it is shown and compared: printable, and
// within the protocol's bounds.
func CleanProfile(d Dialect, p battle.Profile) (battle.Profile, error) {
	if p.Engine != 1 && p.Engine != 2 {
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
	var err error
	p.Rule, err = d.CleanRule(p.Rule)
	return p, err
}

// CheckSame refuses a claimed profile that is not the one wanted. The refusal's
// field is the first that differs, and its words are of the cause.
func CheckSame(claimed, wanted battle.Profile) error {
	difference, differs := errors.AsType[battle.Difference](claimed.Against(wanted))
	if !differs {
		return nil
	}
	field := wanted.Diff(claimed)
	if field != "engine" && claimed.Edition != wanted.Edition {
		field = "version"
	}
	key, args := difference.Message()
	return protocol.Refusal{Reason: protocol.ProfileMismatch, Field: field, Detail: difference.Error(), Key: key, Args: args}
}

// OtherDialect is the refusal of a client whose kind cannot play with a venue's.
func OtherDialect() error {
	return protocol.Refusal{
		Reason: protocol.ProfileMismatch, Field: "features", Key: "online.differs.features",
		Detail: "it was made with another kind of game, which yours cannot play with",
	}
}

// checkProfile holds a joiner, player or spectator, to the venue's profile.
func (v *Venue) checkProfile(d Dialect, claimed battle.Profile) (battle.Profile, error) {
	p, err := CleanProfile(d, claimed)
	switch {
	case err != nil:
		return p, err
	case d != v.dialect:
		return p, OtherDialect()
	}
	return p, CheckSame(p, v.Profile)
}

// checkParty holds a team to the rule, and gives the form to keep.
func (v *Venue) checkParty(party protocol.Party) (protocol.Party, error) {
	team, err := v.dialect.CheckParty(v, party)
	if err == nil && team == nil {
		return nil, protocol.Refusal{Reason: protocol.PartyIneligible, Detail: "a team is needed to play"}
	}
	return team, err
}

func (v *Venue) needsTeams() bool { return v.Intent != protocol.Trade || v.traits.TradesNeedTeams }

func refusal(reason protocol.Reason) protocol.Refusal { return protocol.Refusal{Reason: reason} }
