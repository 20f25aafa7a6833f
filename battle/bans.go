package battle

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// MaxBans is the most ids that one BanList may hold.
const MaxBans = 32

// A BanList is a set of ids, which JSON has as a list. It is kept sorted in one
// string, so that a Rule can be compared with ==.
type BanList string

// Ban makes a list of some ids.
func Ban(ids ...string) BanList {
	return BanList(strings.Join(slices.Compact(slices.Sorted(slices.Values(ids))), " "))
}

// IDs gives the list's ids in order.
func (l BanList) IDs() []string { return strings.Fields(string(l)) }

// Has reports whether an id is banned.
func (l BanList) Has(id string) bool { return l != "" && slices.Contains(l.IDs(), id) }

// With gives the list with one more id.
func (l BanList) With(id string) BanList { return Ban(append(l.IDs(), id)...) }

// Without gives the list with an id taken off.
func (l BanList) Without(id string) BanList {
	return Ban(slices.DeleteFunc(l.IDs(), func(other string) bool { return other == id })...)
}

// MarshalJSON gives the ids as a list.
func (l BanList) MarshalJSON() ([]byte, error) { return json.Marshal(l.IDs()) }

// UnmarshalJSON reads a list of at most MaxBans ids.
func (l *BanList) UnmarshalJSON(doc []byte) error {
	const longest = 4 * MaxBans * maxIDLength // with room for indents
	refused := fmt.Errorf("a ban list holds at most %d ids", MaxBans)
	if len(doc) > longest {
		return refused
	}
	var ids []string
	if err := json.Unmarshal(doc, &ids); err != nil {
		return err
	}
	if !areBannable(ids) {
		return refused
	}
	*l = Ban(ids...)
	return nil
}

func areBannable(ids []string) bool {
	return len(ids) <= MaxBans && !slices.ContainsFunc(ids, func(id string) bool { return !isID(id) })
}

// WithKnownBans gives a rule without its bans of what these rules do not have.
func (r *Rules) WithKnownBans(rule Rule) Rule {
	rule.BannedSpecies = knownBans(rule.BannedSpecies, r.speciesIndex)
	rule.BannedMoves = knownBans(rule.BannedMoves, r.moveIndex)
	rule.BannedItems = knownBans(rule.BannedItems, r.itemIndex)
	return rule
}

func knownBans[Index any](l BanList, index map[string]Index) BanList {
	return Ban(slices.DeleteFunc(l.IDs(), func(id string) bool {
		_, known := index[id]
		return !known
	})...)
}

func (rule *Rule) bansAnything() bool {
	return rule.BannedSpecies != "" || rule.BannedMoves != "" || rule.BannedItems != "" || rule.EvasionClause || rule.OneHitClause
}

// checkBans needs a creature that resolves.
func (r *Rules) checkBans(c *Creature, rule Rule) *TeamError {
	if !rule.bansAnything() { // most do not, and the look-ups were a twentieth of a whole battle
		return nil
	}
	if rule.BannedSpecies.Has(c.Species) {
		return c.fault("species", "battle.team.banned_species", "")
	}
	for _, m := range c.Moves {
		if key := r.moveBan(m.ID, rule); key != "" {
			return c.fault("moves", key, m.ID)
		}
	}
	if key := r.itemBan(c.Item, rule); key != "" {
		return c.fault("item", key, c.Item)
	}
	return nil
}

// moveBan gives the catalogue key that says why a rule keeps a move out, or "".
func (r *Rules) moveBan(id string, rule Rule) string {
	index, known := r.moveIndex[id]
	if !known {
		return ""
	}
	switch record := &r.data.Moves[index-1]; {
	case rule.BannedMoves.Has(id):
		return "battle.team.banned_move"
	case rule.EvasionClause && (record.Params.Stages.Eva > 0 || r.moves[index].reach.evasion):
		return "battle.team.evasion_move"
	case rule.OneHitClause && (r.moves[index].flags&knocksOut != 0 || r.moves[index].reach.allHP):
		return "battle.team.one_hit_move"
	}
	return ""
}

// itemBan is moveBan for a held item.
func (r *Rules) itemBan(id string, rule Rule) string {
	switch index, known := r.itemIndex[id]; {
	case !known || !r.engine2:
		return ""
	case rule.BannedItems.Has(id):
		return "battle.team.banned_item"
	case rule.EvasionClause && (r.items[index].effect == evadeItem || r.items[index].reach.evasion):
		return "battle.team.evasion_item"
	}
	return ""
}
