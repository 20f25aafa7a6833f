package battle

import "fmt"

// A Cause is what lies behind the difference between two arenas.
type Cause string

// The causes. Each ends its catalogue key.
const (
	OtherRulesVersion Cause = "engineVersion"
	CartNotInPlay     Cause = "cart_off"
	CartNotWanted     Cause = "kind"
	OtherCart         Cause = "cart_other"
	OtherCartVersion  Cause = "cart.hash"
	AlteredCart       Cause = "cart_altered"
	OtherKind         Cause = "kind_unknown"
	OtherEdition      Cause = "engine"
	OtherData         Cause = "fingerprint"
	OtherRuleset      Cause = "ruleset_other"

	// Only one who knows all that a game has can tell these.

	MissingCart    Cause = "cart"
	DamagedCart    Cause = "cart_damaged"
	MissingEdition Cause = "version"
	MissingRuleset Cause = "rulesetId"
)

// A Difference says why one who has an arena cannot play in another.
type Difference struct {
	Cause Cause
	// Ours and Theirs are what each has of the thing that differs.
	Ours, Theirs string
}

// Against gives the Difference that keeps us out of their arena, or nil. Where
// Diff names the first field, this names the cause: a cart changes the
// fingerprint and may change the engine, so it is looked at before them.
func (p Profile) Against(theirs Profile) error {
	ourCart, theirCart := p.Cart.ID+" "+p.Cart.Version, theirs.Cart.ID+" "+theirs.Cart.Version
	sameHash := p.Cart.Hash == theirs.Cart.Hash
	switch {
	case p.EngineVersion != theirs.EngineVersion:
		return Difference{OtherRulesVersion, p.EngineVersion, theirs.EngineVersion}
	case p.Kind == KindVanilla && theirs.Kind == KindCart:
		return Difference{Cause: CartNotInPlay, Theirs: theirCart}
	case p.Kind == KindCart && theirs.Kind == KindVanilla:
		return Difference{Cause: CartNotWanted, Ours: ourCart}
	case p.Kind != theirs.Kind, p.Kind != KindCart && !sameHash:
		return Difference{OtherKind, p.Kind, theirs.Kind}
	case !sameHash && p.Cart.ID != theirs.Cart.ID:
		return Difference{OtherCart, ourCart, theirCart}
	case !sameHash && p.Cart.Version != theirs.Cart.Version:
		return Difference{OtherCartVersion, ourCart, theirCart}
	case !sameHash:
		return Difference{AlteredCart, ourCart, theirCart}
	case p.Edition != theirs.Edition:
		return Difference{OtherEdition, p.Edition, theirs.Edition}
	case p.Engine != theirs.Engine, p.Fingerprint != theirs.Fingerprint:
		return Difference{Cause: OtherData}
	case p.Ruleset != theirs.Ruleset:
		return Difference{OtherRuleset, p.Ruleset, theirs.Ruleset}
	}
	return nil
}

// Message words the difference for a player.
func (d Difference) Message() (key string, args []string) {
	return "online.differs." + string(d.Cause), []string{"ours", d.Ours, "theirs", d.Theirs}
}

// Error is for a client that has no catalogue.
func (d Difference) Error() string {
	switch d.Cause {
	case OtherRulesVersion:
		return fmt.Sprintf("it uses version %s of the battle rules, and you have %s", d.Theirs, d.Ours)
	case CartNotInPlay, MissingCart:
		return fmt.Sprintf("it is played with the cart %s, and you are playing without it", d.Theirs)
	case DamagedCart:
		return fmt.Sprintf("your copy of the cart %s is damaged or was changed", d.Theirs)
	case CartNotWanted:
		return fmt.Sprintf("it is played without a cart, and you are playing %s", d.Ours)
	case OtherCart, OtherCartVersion:
		return fmt.Sprintf("it is played with the cart %s, and you are playing %s", d.Theirs, d.Ours)
	case AlteredCart:
		return fmt.Sprintf("your copy of the cart %s is not the same as the host's", d.Ours)
	case OtherKind:
		return "it is not the kind of game that you are playing"
	case OtherEdition:
		return fmt.Sprintf("it is for the edition %s, and you are playing %s", d.Theirs, d.Ours)
	case MissingEdition:
		return fmt.Sprintf("it is for the edition %s, which you do not have", d.Theirs)
	case OtherRuleset, MissingRuleset:
		return fmt.Sprintf("it is played by the ruleset %s, and you are playing by %s", d.Theirs, d.Ours)
	}
	return "its creatures or moves differ from yours, so one of you has another release"
}

// NeedsCart reports whether getting their cart would mend the difference.
func (d Difference) NeedsCart() bool {
	return d.Cause == MissingCart || d.Cause == DamagedCart || d.Cause == OtherCartVersion || d.Cause == AlteredCart
}

// CheckHost gives the Difference that keeps one who has these rules, in the arena
// ours, out of a host's. The host deals the ruleset, so any that is known will do.
func (r *Rules) CheckHost(ours, hosts Profile) error {
	asked := ours.Ruleset
	ours.Ruleset = hosts.Ruleset
	if err := ours.Against(hosts); err != nil {
		return err
	}
	if _, known := r.Ruleset(hosts.Ruleset); !known {
		return Difference{MissingRuleset, asked, hosts.Ruleset}
	}
	return nil
}
