//go:build !js

package loader

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"linklings/battle"
	"linklings/mods/document"
)

//go:embed released.txt
var releasedIDs string

type releasedRecord struct{ edition, kind, id string }

var wasReleased = sync.OnceValue(func() map[releasedRecord]bool {
	all := map[releasedRecord]bool{}
	for line := range strings.Lines(releasedIDs) {
		if words := strings.Fields(line); words[0] != "#" {
			for _, id := range words[2:] {
				all[releasedRecord{words[0], words[1], id}] = true
			}
		}
	}
	return all
})

// followedKinds are those of which an edition's newer records are known.
var followedKinds = []string{"types", "moves", "species", "items", "conditions"}

// isNewer tells whether a record is one that an edition has gained since release 1.0.0.
func (f *fold) isNewer(edition, kind, id string) bool {
	record := f.records[kind][id]
	if record == nil || record.writes[0].owner != "" || !slices.Contains(followedKinds, kind) {
		return false
	}
	return !wasReleased()[releasedRecord{edition, kind, id}]
}

// compileReleased gives the rules less all that is newer than release 1.0.0, or
// nil if there are none such. A battle's hash holds each record's place in its
// list, so the mere presence of newer ones changes it.
func compileReleased(edition string, data *decoded) *battle.Rules {
	released, err := data.from.lessNewer(edition).decode(data)
	if err != nil {
		return nil
	}
	rules, _ := battle.Compile(released.battle.dataset()) // it fails if a mod needs something newer, and then 1.0.0 never loaded it
	return rules
}

// lessNewer gives a fold without the newer records, or the lists' entries that name them.
func (f *fold) lessNewer(edition string) *fold {
	older := f.branch()
	for _, kind := range followedKinds {
		for id := range f.records[kind] {
			if f.isNewer(edition, kind, id) {
				older.drop(kind, id)
			}
		}
	}
	older.unlist(edition, func(kind, id string) bool { return f.isNewer(edition, kind, id) })
	return older
}

// unlist takes the entries that name some records out of the lists of those that are not newer.
func (f *fold) unlist(edition string, gone func(kind, id string) bool) {
	for _, list := range []struct{ kind, field, key, names string }{
		{"types", "against", "defend", "types"},
		{"species", "learnset", "move", "moves"},
		{"species", "teachable", "", "moves"},
		{"species", "evolutions", "into", "species"},
	} {
		namesGone := func(entry any) bool { return gone(list.names, idIn(entry, list.key)) }
		for id, whole := range f.records[list.kind] {
			entries, _ := document.List(whole.fields[list.field])
			if slices.ContainsFunc(entries, namesGone) && !f.isNewer(edition, list.kind, id) {
				fields := maps.Clone(whole.fields)
				fields[list.field] = slices.DeleteFunc(slices.Clone(entries), namesGone)
				f.records[list.kind][id] = &record{fields, whole.writes}
			}
		}
	}
}

// idIn reads a list's entry that is an id, or a table with one under key.
func idIn(entry any, key string) string {
	if table, isTable := entry.(document.Table); isTable {
		entry = table[key]
	}
	id, _ := entry.(string)
	return id
}

// drop takes a record away, with what the edition made for it: its looks, its level and its rental teams.
func (f *fold) drop(kind, id string) {
	delete(f.records[kind], id)
	for _, companion := range map[string][]string{"moves": {kindAnimations}, "species": {kindManners, "random"}}[kind] {
		if made := f.records[companion][id]; made != nil && made.writes[0].owner == "" {
			delete(f.records[companion], id)
		}
	}
	needs := func(member any) bool {
		fields, _ := member.(document.Table)
		moves, _ := document.List(fields["moves"])
		return kind == "species" && fields["species"] == id || kind == "moves" && slices.Contains(moves, any(id))
	}
	maps.DeleteFunc(f.records["rentals"], func(_ string, rental *record) bool {
		members, _ := document.List(rental.fields["members"])
		return rental.writes[0].owner == "" && slices.ContainsFunc(members, needs)
	})
}

// releasedEditions gives each edition as release 1.0.0 had it, creatures and region alike.
var releasedEditions = oncePerEdition(func(edition string) (*Content, error) {
	shared, err := releasedWorlds[edition]()
	if err != nil {
		return nil, err
	}
	content := *shared
	content.fold = content.fold.lessNewer(edition)
	return &content, content.compile()
})

// withOnReleased is with, on the edition as it was released. A mod that removes
// a move, say, and mends all that named it then, has not mended what is newer.
func (c *Content) withOnReleased(layers []*layer) (*Content, error) {
	released, err := releasedEditions[c.Edition]()
	if err != nil {
		return nil, err
	}
	if c.world == nil {
		released = released.withoutWorld()
	}
	return released.with(layers)
}
