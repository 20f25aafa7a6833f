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

// checkBans needs a creature that resolves.
func (r *Rules) checkBans(c *Creature, rule Rule) *TeamError {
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
	case rule.EvasionClause && (record.Params.Stages.Eva > 0 || r.leadsTo(r.moves[index].mechanics, raisesEvasion)):
		return "battle.team.evasion_move"
	case rule.OneHitClause && (r.moves[index].flags&knocksOut != 0 || r.leadsTo(r.moves[index].mechanics, takesAllHP)):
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
	case rule.EvasionClause && (r.items[index].effect == evadeItem || r.leadsTo(r.items[index].mechanics, raisesEvasion)):
		return "battle.team.evasion_item"
	}
	return ""
}

func raisesEvasion(_ whom, d *deed) bool {
	return d.kind == doStage && d.stages[0].which == eva && d.stages[0].by > 0
}

func takesAllHP(to whom, d *deed) bool {
	return d.kind == doHurt && d.number == 100 && !d.ofHit && to&toFoe != 0
}

// leadsTo reports whether some mechanics have a deed, or the conditions that they start do.
func (r *Rules) leadsTo(mechanics []mechanic, is func(whom, *deed) bool) bool {
	var started [maxLastings + 1]bool
	for left := slices.Clone(mechanics); len(left) > 0; left = left[1:] {
		for i := range left[0].deeds {
			d := &left[0].deeds[i]
			if is(left[0].whom, d) {
				return true
			}
			if d.kind == doStart && !started[d.lasting] {
				started[d.lasting] = true
				left = append(left, r.lastings[d.lasting].mechanics...)
			}
		}
	}
	return false
}
