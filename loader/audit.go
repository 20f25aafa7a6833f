//go:build !js

package loader

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"linklings/assets/art"
	"linklings/mods/document"
	"linklings/mods/script"
)

// An audit goes through what a mod holds, as it is loaded on one edition.
type audit struct {
	*Content
	mod    *layer
	before *Content // without the mod
	demand *demand
	*holdings
	findings
}

// holdings are a mod's files, and what is read from them once for all editions.
type holdings struct {
	files fs.FS
	names []string
	art   art.Outline
	lua   *script.Reading
}

func readHoldings(files fs.FS) (*holdings, error) {
	names, err := filesIn(files, ".", "")
	if err != nil {
		return nil, err
	}
	outline, err := findPictures(files)
	return &holdings{files, names, outline, script.Read(files, names)}, err
}

func (c *Content) audit(held *holdings) (findings, error) {
	edition, err := Edition(c.Edition)
	if err != nil {
		return findings{}, err
	}
	a := &audit{Content: c, mod: c.tried(), holdings: held}
	a.before, err = edition.with(c.layers[:len(c.layers)-1])
	if err != nil { // a mod may mend what its dependencies leave broken
		a.before = edition
	}
	a.problems()
	a.remarks()
	a.unchanged()
	a.unplayedAnimations()
	a.music()
	a.text()
	a.luaStrings()
	a.pictures()
	a.removals()
	a.strayFiles()
	err = a.manifest()
	return a.findings, err
}

func (a *audit) entry() *modEntry { return a.Loaded[len(a.Loaded)-1] }

// scripted tells whether some Lua may use a name. Only that of the mod on trial has been read.
func (a *audit) scripted(name string) bool {
	return a.lua.Names(name) || slices.ContainsFunc(a.Loaded[:len(a.Loaded)-1], func(e *modEntry) bool { return e.Script != "" })
}

// problems reports those of the content that it did not have without the mod.
func (a *audit) problems() {
	var old []error
	if len(a.before.layers) > 0 { // an edition has none
		old, _ = a.before.problems(a.scripted)
	}
	known := map[string]bool{}
	for _, problem := range slices.Concat(old, a.before.Warnings) {
		known[problem.Error()] = true
	}
	var problems []error
	problems, a.demand = a.Content.problems(a.scripted)
	for _, problem := range slices.Concat(problems, a.Warnings, a.mod.mapNotes) {
		if !known[problem.Error()] {
			known[problem.Error()] = true
			a.addWrong(a.place(problem))
		}
	}
}

// isWanted tells whether a record or a script uses what the mod brings.
func (a *audit) isWanted(m medium) bool {
	// What an optional dependency would use cannot be known without it.
	return a.demand.wanted[m] || a.lua.Names(m.name) || len(a.entry().Optional) > 0
}

// nearest suggests first a name that something lacks, then any other that is close.
func (a *audit) nearest(m medium) func() string {
	demand, had := a.demand, a.before.fold
	return func() string {
		var lacking []string
		known := had.names(m.kind)
		for other := range demand.wanted {
			if other.kind == m.kind && demand.lacking[other] {
				lacking = append(lacking, other.name)
			}
			if other.kind == m.kind {
				known = append(known, other.name)
			}
		}
		spelt := strings.NewReplacer("_", ".", "-", ".", " ", ".").Replace(strings.ToLower(m.name))
		if slices.Contains(known, spelt) {
			return document.Suggest(spelt, slices.Values([]string{spelt}))
		}
		return cmp.Or(document.SuggestClose(m.name, slices.Values(lacking)), document.SuggestClose(m.name, slices.Values(known)))
	}
}
