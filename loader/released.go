//go:build !js

package loader

import (
	_ "embed"
	"maps"
	"slices"
	"strings"

	"linklings/battle"
	"linklings/mods/document"
)

//go:embed released.txt
var releasedIDs string

// isNewer tells whether a record is one that an edition has gained since release
// 1.0.0. Only types, moves, species, items and conditions are followed.
func (f *fold) isNewer(edition, kind, id string) bool {
	_, ids, followed := strings.Cut(releasedIDs, "\n"+edition+" "+kind+" ")
	ids, _, _ = strings.Cut(ids, "\n")
	followed = followed || kind == "conditions" // of which it had none
	record := f.records[kind][id]
	return followed && record != nil && record.writes[0].owner == "" && !slices.Contains(strings.Split(ids, " "), id)
}

// addMod lays a mod over an edition and the mods before it.
func (f *fold) addMod(edition string, l *layer) error {
	if err := f.add(f.giveWay(edition, l)); err != nil {
		return err
	}
	return f.passMovesOn()
}

// giveWay drops the newer records whose ids a mod takes for its own, since it
// may have been written when they were free. In the layer that it returns, an
// item with no price has that of the one dropped, which a shop may sell.
func (f *fold) giveWay(edition string, l *layer) *layer {
	priced := *l
	priced.writes = slices.Clone(l.writes)
	for i, w := range l.writes {
		if w.verb != register || !f.isNewer(edition, w.kind, w.id) {
			continue
		}
		if price := f.records[w.kind][w.id].fields["price"]; price != nil {
			own := *w
			own.fields = document.Table{"price": price}
			maps.Copy(own.fields, w.fields)
			priced.writes[i] = &own
		}
		delete(f.records[w.kind], w.id)
	}
	return &priced
}

// compileReleased gives the rules less all that is newer than release 1.0.0, or
// nil if there are none such. A battle's hash holds each record's place in its
// list, so the mere presence of newer ones changes it.
func compileReleased(edition string, data *decoded) *battle.Rules {
	newer := func(kind, id string) bool { return data.from.isNewer(edition, kind, id) }
	d := data.battle.dataset()
	d.Types = without(d.Types, func(t battle.Type) bool { return newer("types", t.ID) })
	d.Moves = without(d.Moves, func(m battle.Move) bool { return newer("moves", m.ID) })
	d.Species = without(d.Species, func(s battle.Species) bool { return newer("species", s.ID) })
	d.Items = without(d.Items, func(i battle.Item) bool { return newer("items", i.ID) })
	d.Conditions = without(d.Conditions, func(c battle.LastingCondition) bool { return newer("conditions", c.ID) })
	for i := range d.Types {
		t := &d.Types[i]
		t.Against = without(t.Against, func(row battle.ChartRow) bool { return newer("types", row.Defend) })
	}
	for i := range d.Species {
		s := &d.Species[i]
		s.Learnset = without(s.Learnset, func(m battle.LevelMove) bool { return newer("moves", m.Move) })
		s.Teachable = without(s.Teachable, func(move string) bool { return newer("moves", move) })
		s.Evolutions = without(s.Evolutions, func(e battle.Evolution) bool { return newer("species", e.Into) })
	}
	rules, _ := battle.Compile(d) // it fails if a mod needs something newer, and then 1.0.0 never loaded it
	return rules
}

// without leaves the list alone, as its records are shared.
func without[T any](list []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), drop)
}
