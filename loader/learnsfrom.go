//go:build !js

package loader

import (
	"maps"
	"slices"

	"linklings/mods"
	"linklings/mods/document"
)

// learnsFrom names a species whose learnset and teachables are added to a record's own.
const learnsFrom = "learns_from"

// passMovesOn writes out every learns_from. It is done once for the edition and once for
// each mod, so a later mod finds plain lists, and its patch changes only the species that it names.
func (f *fold) passMovesOn() error {
	waiting := map[string]bool{}
	for _, id := range slices.Sorted(maps.Keys(f.records["species"])) {
		if err := f.passMovesTo(id, waiting); err != nil {
			return err
		}
	}
	return nil
}

func (f *fold) passMovesTo(id string, waiting map[string]bool) error {
	const entryMemory = 64 // bytes, once decoded
	species := f.records["species"]
	heir := species[id]
	if heir.fields[learnsFrom] == nil {
		return nil
	}
	earlier, _ := heir.fields[learnsFrom].(string)
	switch {
	case species[earlier] == nil:
		return heir.faultf(learnsFrom, "there is no such species%s", document.Suggest(earlier, maps.Keys(species)))
	case waiting[id]:
		return heir.faultf(learnsFrom, "leads back to %s", id)
	}
	waiting[id] = true
	if err := f.passMovesTo(earlier, waiting); err != nil {
		return err
	}
	fields := maps.Clone(heir.fields)
	delete(fields, learnsFrom)
	for _, key := range []string{"learnset", "teachable"} {
		passed, _ := document.List(species[earlier].fields[key])
		own, isList := document.List(fields[key])
		if len(passed) == 0 || !isList && fields[key] != nil { // decoding reports what is no list
			continue
		}
		if err := f.take(mods.Memory(entryMemory * len(passed))); err != nil {
			return err
		}
		fields[key] = slices.Concat(own, passed) // its own first, so that a fault's place in the list is that in its file
	}
	species[id] = &record{fields, heir.writes}
	return nil
}

// faultf reports a mistake in a field, where that was last written.
func (r *record) faultf(key, format string, args ...any) error {
	at := r.writes[0]
	for _, w := range r.writes {
		if w.fields[key] != nil {
			at = w
		}
	}
	return at.faultf(document.Path{key}, format, args...)
}
