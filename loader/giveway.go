//go:build !js

package loader

import (
	"maps"
	"slices"

	"linklings/mods/document"
)

// addMod lays a mod over an edition and the mods before it.
func (f *fold) addMod(edition string, l *layer) error {
	own := *l
	own.writes = slices.Clone(l.writes)
	f.giveWay(edition, own.writes)
	f.numberAfterNewer(edition, own.writes)
	if err := f.add(&own); err != nil {
		return err
	}
	return f.passMovesOn()
}

// giveWay drops the newer records whose ids a mod takes for its own, since it may have been
// written when they were free. An item with no price gets that of the one dropped, which a shop may sell.
func (f *fold) giveWay(edition string, writes []*write) {
	taken := map[[2]string]bool{}
	for i, w := range writes {
		if w.verb != register || !f.isNewer(edition, w.kind, w.id) {
			continue
		}
		if price := f.records[w.kind][w.id].fields["price"]; price != nil && w.fields["price"] == nil {
			writes[i] = w.setting("price", price)
		}
		f.drop(w.kind, w.id)
		taken[[2]string{w.kind, w.id}] = true
	}
	if len(taken) > 0 { // the release's own records never named the mod's
		f.unlist(edition, func(kind, id string) bool { return taken[[2]string{kind, id}] })
	}
}

// numberAfterNewer moves a mod's species to the end of the catalogue, in their own
// order, from the first whose number was free in release 1.0.0 and is now taken.
func (f *fold) numberAfterNewer(edition string, writes []*write) {
	var last int64
	taken := map[int64]bool{}
	for id, species := range f.records["species"] {
		if number, numbered := species.fields["number"].(int64); numbered && f.isNewer(edition, "species", id) {
			taken[number], last = true, max(last, number)
		}
	}
	numberOf := func(w *write) int64 {
		if w.verb != register || w.kind != "species" {
			return 0
		}
		number, _ := w.fields["number"].(int64)
		return number
	}
	first := last + 1
	for _, w := range writes {
		if taken[numberOf(w)] {
			first = min(first, numberOf(w))
		}
	}
	for i, w := range writes {
		if first <= last && numberOf(w) >= first {
			writes[i] = w.setting("number", numberOf(w)+last+1-first)
		}
	}
}

// setting gives a copy of the write with one more field, since layers are shared between boots.
func (w *write) setting(field string, value any) *write {
	changed := *w
	changed.fields = document.Table{}
	maps.Copy(changed.fields, w.fields)
	changed.fields[field] = value
	return &changed
}
