package tiled_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"linklings/loader"
)

func TestFaultsOfTheRecordNameTheObject(t *testing.T) {
	const a = `maps/cove.tmx: object "a" (id 7, at 1,1): maps.cove.things.a`
	object := func(pairs ...string) string {
		return objects(`<object id="7" name="a" x="16" y="16">` + with(pairs...) + "</object>")
	}
	for _, c := range [][3]string{
		{"cove", object("item", "tonik"), a + `: there is no item "tonik"`},
		{"cove", object("talk", "heal&#10;dance"), a + ".talk"},
		{"cove", object("step", "heal&#10;give tonik"), a + `.step line 2: there is no item "tonik"`},
		{"cove", strings.Replace(tmx(csv("0,0,0,0,0,2")), `"path"`, `"pth"`, 1), `maps/cove.tmx: at 2,1: maps.cove.rows: there is no tile "pth"`},
		{"cove", tmx(with("joins.north", "nowhere")), "maps/cove.tmx: maps.cove.joins.north: "},
		{"home", tmx(""), "maps/home.tmx: maps.home: already exists; rename the file, or"},
	} {
		_, err := load(t, newMod(t, "maps/"+c[0]+".tmx", c[1]))
		if err == nil || !strings.Contains(explain(err), c[2]) {
			t.Errorf("got %v\nwant %s", err, c[2])
		}
	}
}

func TestCheckReportsWhatWillNotLookAsDrawn(t *testing.T) {
	found := problems(t, newMod(t, "maps/cove.tmx", tmx(csv("0,0,2147483650,3,2,0")+`<objectgroup><object id="7" name="a" gid="5" x="32" y="32"/></objectgroup>`)))
	for _, want := range []string{
		"maps/cove.tmx: at 2,0: path is flipped or turned", "maps/cove.tmx: at 1,1: path covers part of tree",
		`object "a" (id 7, at 2,1): maps.cove.things.a`,
	} {
		if !strings.Contains(found, want) {
			t.Errorf("no %q in\n%s", want, found)
		}
	}
}

func TestAPierOnTheWrongWaterIsReported(t *testing.T) {
	sets := `<tileset firstgid="1"><tile id="0" type="water"/><tile id="1" type="sea"/>` +
		`<tile id="2" type="lilypad">` + with("under", "water") + `</tile><tile id="3" type="pier">` + with("under", "sea") + "</tile></tileset>"
	m := must(read(head + sets + csv("1,1,2,0,0,0") + csv("3,4,4,4,0,0") + "</map>"))
	if len(m.Notes) != 1 || !strings.Contains(m.Notes[0].Error(), "at 1,0: pier is on water, but the game draws sea beneath it") {
		t.Errorf("the notes are %v", m.Notes)
	}
}

func TestAMapLoadsWithoutTheGamesTilesets(t *testing.T) {
	dawn, out := must(loader.Edition("dawn")), t.TempDir()
	if err := must(dawn.TiledFolder(out)).Export("saltloop"); err != nil {
		t.Fatal(err)
	}
	copied := string(must(os.ReadFile(filepath.Join(out, "saltloop.tmx"))))
	savedAs := strings.ReplaceAll(copied, `source="tilesets/`, `source="../../kit/maps/tilesets/`)
	for _, text := range []string{copied, savedAs} {
		expectSameMaps(t, loaded(t, newMod(t, "maps/saltloop.tmx", text)), dawn)
	}
}

func TestAModsOwnMapsAndTiles(t *testing.T) {
	const typed = `
[maps.yard]
tileset = "outdoors"
legend = { m = "moss" }
rows = "TTTT.m .:.m.. TT..m."
things.finds = { at = "3,2-4,2", item = "tonic" }
things.mossy = { at = "2,1; 0,1", tile = "path" }
`
	const moss = "[tiles.moss]\npicture = \"grass\"\n"
	dir := newMod(t, "data/tiles.toml", moss, "data/yard.toml", typed)
	maps := filepath.Join(dir, "maps")
	want := loaded(t, dir)
	folder := must(want.TiledFolder(maps))
	if err := folder.Export("yard"); err != nil {
		t.Fatal(err)
	}
	if err := folder.Export("yard"); err == nil || !strings.Contains(err.Error(), "is there already") {
		t.Errorf("writing over a map: %v", err)
	}
	expectSameMaps(t, loaded(t, dir), want)
	if found := problems(t, dir); !strings.Contains(found, "data/yard.toml:2: maps.yard: is never read, since maps/yard.tmx takes its place") {
		t.Errorf("the check found:\n%s", found)
	}

	// The typed map goes, and a tile comes that sorts before the other.
	write(t, dir, "data/yard.toml", "[tiles.algae]\npicture = \"water\"\n")
	must(loaded(t, dir).TiledFolder(maps))
	expectSameMaps(t, loaded(t, dir), want)

	write(t, dir, "data/patch.toml", "[patch.maps.yard]\nwild.grass.append = [\"zipwit 3 1\"]\n")
	if got := loaded(t, dir).World().Plan("yard").Map.Wild["grass"]; !reflect.DeepEqual(got, []string{"zipwit 3 1"}) {
		t.Errorf("patched, it has %v", got)
	}
}

func TestAutomappingRulesAreNoStrayMaps(t *testing.T) {
	dir := newMod(t, "maps/rules/shore.tmx", tmx(""), "data/a.toml", "patch.moves.singe.power = 1")
	if found := problems(t, dir); !strings.Contains(found, "move it into maps/") {
		t.Errorf("with no list of rules: %s", found)
	}
	write(t, dir, "maps/rules.txt", "rules/shore.tmx")
	if found := problems(t, dir); found != "" {
		t.Error(found)
	}
}
