package loader

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"linklings/battle"
	"linklings/mods/document"
)

// A leaf is one value in an edition's records.
type leaf struct {
	kind, id string
	path     document.Path
	value    any
}

// shape is the leaf's field, whichever record or list item it is in.
func (l leaf) shape() string {
	return strings.Join(append([]string{l.kind}, slices.DeleteFunc(slices.Clone(l.path), func(step string) bool {
		_, err := strconv.Atoi(step)
		return err == nil
	})...), ".")
}

func leavesByShape(c *Content) map[string][]leaf {
	shapes := map[string][]leaf{}
	var walk func(leaf)
	walk = func(l leaf) {
		list, isList := document.List(l.value)
		table, isTable := l.value.(document.Table)
		for i, item := range list {
			walk(leaf{l.kind, l.id, l.path.Join(strconv.Itoa(i + 1)), item})
		}
		for _, key := range slices.Sorted(maps.Keys(table)) {
			walk(leaf{l.kind, l.id, l.path.Join(key), table[key]})
		}
		if !isList && !isTable {
			shape := l.shape()
			if l.kind == "items" && c.data.battle.Items[l.id].Effect == "" {
				shape = "bag." + shape
			} else if !slices.Contains([]string{"edition", "types", "moves", "species", "items", "conditions", "rulesets"}, l.kind) {
				shape = l.kind
			}
			shapes[shape] = append(shapes[shape], l)
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(c.fold.records)) {
		for _, id := range slices.Sorted(maps.Keys(c.fold.records[kind])) {
			walk(leaf{kind, id, nil, c.fold.records[kind][id].fields})
		}
	}
	return shapes
}

// replaced is a copy of value with what path leads to replaced.
func replaced(value any, path document.Path, with any) any {
	if len(path) == 0 {
		return with
	}
	if list, isList := document.List(value); isList {
		i := must(strconv.Atoi(path[0])) - 1
		return slices.Replace(slices.Clone(list), i, i+1, replaced(list[i], path[1:], with))
	}
	table := maps.Clone(value.(document.Table))
	table[path[0]] = replaced(table[path[0]], path[1:], with)
	return table
}

// fingerprintWith changes one leaf. It fails if the rules do not allow the change.
func fingerprintWith(c *Content, l leaf, value any) (string, error) {
	changed := c.fold.branch()
	changed.records[l.kind][l.id] = &record{fields: replaced(c.fold.records[l.kind][l.id].fields, l.path, value).(document.Table)}
	all, err := changed.decode(c.data)
	if err != nil {
		return "", err
	}
	rules, err := battle.Compile(all.battle.dataset())
	if err != nil {
		return "", err
	}
	return rules.Fingerprint(), nil
}

// linkPlayReads is written out by hand, so that it does not follow the code.
func linkPlayReads(shape string) bool {
	for _, prefix := range []string{
		"edition.", "types.", "moves.", "conditions.", "rulesets.", "items.effect", "items.params.", "species.types", "species.base.",
		"species.learnset.", "species.teachable", "species.evolutions.", "species.growth", "species.gender_ratio",
	} {
		if strings.HasPrefix(shape, prefix) {
			return true
		}
	}
	return false
}

// otherValues are those that a leaf might be changed to.
func otherValues(l leaf, siblings []leaf) []any {
	var values []any
	switch v := l.value.(type) {
	case bool:
		values = []any{!v}
	case int64:
		values = []any{v + 2, v - 2, v + 1, v - 1} // engine 1 reads the mean of two special stats
	}
	for _, sibling := range siblings {
		if len(values) < 6 && sibling.value != l.value && fmt.Sprintf("%T", sibling.value) == fmt.Sprintf("%T", l.value) && !slices.Contains(values, sibling.value) {
			values = append(values, sibling.value)
		}
	}
	return values
}

func TestFingerprintFollowsEveryFieldThatLinkPlayReadsAndNoOther(t *testing.T) {
	t.Run("engine 1", func(t *testing.T) {
		sweep(t, must(Edition("dawn")), func(shape string) bool {
			return linkPlayReads(shape) && !strings.HasPrefix(shape, "items.") // nothing is held
		})
	})
	t.Run("engine 2", func(t *testing.T) { sweep(t, must(Edition("dusk")), linkPlayReads) })
}

// sweep changes one leaf of each shape.
func sweep(t *testing.T, c *Content, isRead func(shape string) bool) {
	shapes, random := leavesByShape(c), rand.New(rand.NewPCG(5, 0))
	moved, still := 0, 0
	for _, shape := range slices.Sorted(maps.Keys(shapes)) {
		l := shapes[shape][random.IntN(len(shapes[shape]))]
		for _, value := range otherValues(l, shapes[shape]) {
			got, err := fingerprintWith(c, l, value)
			if err != nil {
				continue
			}
			if changed := got != c.Rules.Fingerprint(); changed != isRead(shape) {
				t.Errorf("%s.%s.%s from %v to %v: fingerprint changed is %v", l.kind, l.id, l.path, l.value, value, changed)
			} else if changed {
				moved++
			} else {
				still++
			}
			break
		}
	}
	if t.Logf("of %d fields, %d moved the fingerprint and %d left it", len(shapes), moved, still); moved < 45 || still < 15 {
		t.Error("too few fields could be changed")
	}
}

func TestFingerprintIgnoresFileAndInstallOrder(t *testing.T) {
	base := must(Edition("dawn"))
	pieces := []string{
		newMove, strings.ReplaceAll(newMove, "zap", "aa"), "[types.goo]\ncategory = \"special\"\n", "[types.ash]\ncategory = \"physical\"\n",
		"[patch.moves.singe]\npower = 9\n", "[patch.species.zipwit]\nbase.hp = 9\n", "[rulesets.house]\nsure_hits = true\n",
	}
	fingerprint := func(folders []fstest.MapFS) string {
		var layers []*layer
		for i, files := range folders {
			layers = append(layers, must(readLayer(fmt.Sprint("m", i), files, readModFiles)))
		}
		return must(base.with(layers)).Rules.Fingerprint()
	}
	want := fingerprint([]fstest.MapFS{{"data/all.toml": {Data: []byte(strings.Join(pieces, ""))}}})
	random := rand.New(rand.NewPCG(5, 0))
	for try := range 20 {
		folders := []fstest.MapFS{{}, {}, {}}
		for _, i := range random.Perm(len(pieces)) {
			files, name := folders[random.IntN(len(folders))], fmt.Sprintf("data/%d.toml", random.IntN(3))
			files[name] = &fstest.MapFile{Data: append(cmp.Or(files[name], &fstest.MapFile{}).Data, pieces[i]...)}
		}
		if fingerprint(folders) != want || want == base.Rules.Fingerprint() {
			t.Fatalf("arrangement %d has another fingerprint", try)
		}
	}
}

func TestHarmlessDifferencesLeaveTheProfileAlone(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "m", "", "text/en/a.toml", `species.zipwit = "Zappy"`, "art/a.art", "grid zipwit\n .\nend", "data/a.toml", `
		patch.species.zipwit = {catch_rate = 3, base_exp = 9}
		patch.items.tonic.price = 1
		items.cake = {price = 5, use = "heal 5"}`)
	for _, edition := range []string{"dawn", "dusk"} {
		c := must(Normal(dir, edition, Choices{}))
		if loadedIDs(c) != "m" || c.Profile() != must(Edition(edition)).Profile() {
			t.Errorf("%s: %+v %s", edition, c.Profile(), failures(c))
		}
	}
}
