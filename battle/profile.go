package battle

// The kinds of arena.
const (
	KindVanilla = "vanilla"
	KindCart    = "cart"
)

// Rule says which teams may take part. Its zero value admits any legal team.
type Rule struct {
	// PartySize is an exact count; 0 admits 1 to MaxParty.
	PartySize int `json:"partySize,omitempty"`
	MinLevel  int `json:"minLevel,omitempty"`
	MaxLevel  int `json:"maxLevel,omitempty"`
	// ForceLevel sets everyone's level for the battle, and waives the bounds.
	ForceLevel    int  `json:"forceLevel,omitempty"`
	NoBuilt       bool `json:"noBuilt,omitempty"`
	UniqueSpecies bool `json:"uniqueSpecies,omitempty"`

	BannedSpecies BanList `json:"bannedSpecies,omitempty"`
	BannedMoves   BanList `json:"bannedMoves,omitempty"`
	BannedItems   BanList `json:"bannedItems,omitempty"`
	// EvasionClause bans the moves and items that make their user harder to hit.
	EvasionClause bool `json:"evasionClause,omitempty"`
	// OneHitClause bans the moves that knock out at once.
	OneHitClause bool `json:"oneHitClause,omitempty"`
}

// Profile identifies an arena: two players with the same one play the same game.
type Profile struct {
	Engine        int     `json:"engine"`
	Edition       string  `json:"version"`
	EngineVersion string  `json:"engineVersion"`
	APIVersion    int     `json:"apiVersion"`
	Fingerprint   string  `json:"fingerprint"`
	Ruleset       string  `json:"rulesetId"`
	Kind          string  `json:"kind"`
	Cart          CartPin `json:"cart,omitzero"`
	Rule          Rule    `json:"rule,omitzero"`
}

// CartPin names the sealed cart that an arena runs.
type CartPin struct {
	ID      string `json:"id"`
	Version string `json:"version"`
	Hash    string `json:"hash"`
}

// Diff returns the wire name of the first field in which two profiles differ,
// or "" if they can play together. Edition and Rule are not identity.
func (p Profile) Diff(other Profile) string {
	switch {
	case p.Engine != other.Engine:
		return "engine"
	case p.EngineVersion != other.EngineVersion:
		return "engineVersion"
	case p.Fingerprint != other.Fingerprint:
		return "fingerprint"
	case p.Ruleset != other.Ruleset:
		return "rulesetId"
	case p.Kind != other.Kind:
		return "kind"
	case p.Cart.Hash != other.Cart.Hash:
		return "cart.hash"
	}
	return ""
}
