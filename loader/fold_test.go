package loader

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"linklings/mods"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func writeFiles(t testing.TB, dir string, files ...string) {
	t.Helper()
	for i := 0; i < len(files); i += 2 {
		name := filepath.Join(dir, files[i])
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(files[i+1]), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

// install puts a mod in a data folder: more of its manifest, then names and contents in turn.
func install(t testing.TB, dir, id, manifest string, files ...string) {
	t.Helper()
	manifest = fmt.Sprintf("id = %q\nname = %[1]q\nversion = \"1.0.0\"\n%s", id, manifest)
	writeFiles(t, filepath.Join(dir, "mods", id), append(files, "mod.toml", manifest)...)
}

func normal(dir string) *Content { return must(Normal(dir, "dawn", Choices{})) }

func failures(c *Content) string {
	var lines []string
	for _, err := range c.Failed() {
		lines = append(lines, c.Catalogue(English).Explain(err))
	}
	return strings.Join(lines, "\n")
}

func power(c *Content, move string) int {
	m, _ := c.Rules.Move(move)
	return m.Power
}

func loadedIDs(c *Content) string {
	var ids []string
	for _, e := range c.Loaded {
		ids = append(ids, e.ID)
	}
	return strings.Join(ids, " ")
}

const jig = "tempo 120\nvoice a pulse\na c4:2\n"

const newMove = "[moves.zap]\ntype = \"fire\"\npower = 10\npp = 5\n"

func TestRegisterOverridePatchAndRemove(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "a", "", "data/a.toml", newMove+strings.ReplaceAll(newMove, "zap", "spare")+strings.ReplaceAll(newMove, "zap", "again"))
	install(t, dir, "b", "", "data/z.toml", `remove.moves = ["spare", "again"]`, "data/b.toml", `
		[moves.again]
		type = "water"
		power = 77
		pp = 5
		[override.moves.singe]
		type = "water"
		power = 1
		pp = 5
		[patch.moves.hot_hoop]
		accuracy.delete = true
		[patch.species.zipwit]
		base.hp = 99
		catch_rate = 7
		teachable = {prepend = ["zap"], append = ["singe"]}`)
	plain, c := must(Edition("dawn")), normal(dir)
	if failures(c) != "" {
		t.Fatal(failures(c))
	}
	singe, _ := c.Rules.Move("singe")
	hoop, _ := c.Rules.Move("hot_hoop")
	_, spare := c.Rules.Move("spare")
	if singe.Effect != "damage" || singe.Power != 1 || hoop.Accuracy != nil || hoop.Power != power(plain, "hot_hoop") || spare || power(c, "again") != 77 {
		t.Errorf("singe %+v, hot_hoop %+v, spare %v", singe, hoop, spare)
	}
	was, now := plain.data.battle.Species["zipwit"], c.data.battle.Species["zipwit"]
	was.Base.HP, was.Teachable = 99, slices.Concat([]string{"zap"}, was.Teachable, []string{"singe"})
	if !reflect.DeepEqual(now, was) || c.data.world.Species["zipwit"].CatchRate != 7 {
		t.Errorf("zipwit is %+v", now)
	}
	if fresh := must(readEdition("dawn")); !reflect.DeepEqual(fresh.data, plain.data) {
		t.Error("the mods changed the shared edition")
	}
}

func TestMistakesNameFileLineAndReason(t *testing.T) {
	for _, c := range [][3]string{
		{"data/x.toml", "\n[specis.x]", `data/x.toml:2: specis: unknown key (the nearest is "species")`},
		{"data/x.toml", "[patch.species.zipwit]\n\nbase.hpp = 1", `data/x.toml:3: species.zipwit.base.hpp: unknown key (the nearest is "hp")`},
		{"data/x.toml", "[patch.species.zipwit]\ncatch_rat = 1", `data/x.toml:2: species.zipwit.catch_rat: unknown key (the nearest is "catch_rate")`},
		{"data/x.toml", "[patch.moves.sing]", `data/x.toml:1: moves.sing: there is no such record (the nearest is "singe")`},
		{"data/x.toml", "[moves.singe]", "data/x.toml:1: moves.singe: already exists; to change it write [patch.moves.singe]"},
		{"data/x.toml", "[patch.moves.singe]\npower = \"9\"", `data/x.toml:2: moves.singe.power: expected a whole number, found "9"`},
		{"data/x.toml", "[patch.moves.singe]\npp = 5\ntype = \"lava\"", "data/x.toml:3: moves.singe.type: "},
		{"data/x.toml", "[patch.moves.singe]\npower.append = [1]", "data/x.toml:2: moves.singe.power: is not a list"},
		{"data/x.toml", "[remove]\nmoves = [\n\"singe\"]", "data/x.toml:3: moves.singe: is still needed by species."},
		{"data/x.toml", "[patch.maps.hearthwick.things]\n\nhome.to = \"nowhere.door\"", "data/x.toml:3: maps.hearthwick.things.home: "},
		{"data/x.toml", "[rentals.x]\nmembers = [{species = \"zipwit\", moves = [\"breaker\"]}]", "data/x.toml:1: rentals.x: "},
		{"data/x.toml", "a = \n", "data/x.toml:1: "},
		{"text/en/x.toml", "\na = 1", "text/en/x.toml:2: a: expected text in quotes"},
		{"text/x.toml", "", "text/x.toml: text belongs in a language's folder"},
		{"art/x.art", "\nfigure x 8,8\n part mauve\nend", "art/x.art:3: "},
		{"music/x.ogg", "ID3", "music/x.ogg: "},
		{"music/x.mp3", "ID3", "music/x.mp3: music is a .score or an .ogg file"},
		{"music/x.score", jig + "a h9", "music/x.score: line 4: "},
		{"music/x.score.txt", jig, "music/x.score.txt: take .txt off"},
		{"art/x.jpg", "JFIF", "art/x.jpg: a picture is a .png"},
		{"Art/x.png", "", "Art/x.png: the folder must be called art"},
		{"data/x.toml", "[override.pictures.zipwit]", "data/x.toml:1: override.pictures: to add or replace this, put a PNG"},
		{"data/x.toml", "[patch.text.move]", "data/x.toml:1: patch.text: to add or replace this, put its key"},
		{"data/x.toml", "[patch.pictures.kindlett]", `data/x.toml:1: pictures.kindlett: there is no such picture (the nearest is "kindlet")`},
		{"data/x.toml", "[patch.music.titlle]", `data/x.toml:1: music.titlle: there is no such music (the nearest is "title")`},
		{"data/x.toml", `remove.text = ["move.sing"]`, `data/x.toml:1: text.move.sing: there is no such thing to remove (the nearest is "move.singe")`},
		{"data/x.toml", `patch.maps.home.joins.west = "clover_wya 2"`, `data/x.toml:1: maps.home.joins.west: there is no map "clover_wya" (the nearest is "clover_way")`},
		{"data/x.toml", "[patch.pictures.nobody]", "data/x.toml:1: pictures.nobody: there is no such picture"},
		{"data/x.toml", "[patch.pictures.zipwit]\ncolors = {}", `data/x.toml:2: pictures.zipwit.colors: unknown key (the nearest is "colours")`},
		{"data/x.toml", "[patch.music.title]\nvoices.kazoo = \"sine\"", "data/x.toml:2: music.title.voices.kazoo: music/"},
		{"data/x.toml", "[patch.music.title]\ntempo = -5", "data/x.toml:1: music.title: music/"},
		{"dat/x.toml", newMove, `dat/x.toml: nothing reads a file here (the nearest is "data")`},
	} {
		dir := t.TempDir()
		install(t, dir, "m", "", c[0], c[1])
		if got := failures(normal(dir)); !strings.HasPrefix(got, "m: "+c[2]) {
			t.Errorf("got  %s\nwant m: %s", got, c[2])
		}
	}
}

func TestOneModMayNotPatchAFieldTwice(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "m", "", "data/a.toml", "patch.moves.singe.power = 1", "data/b.toml", "patch.moves.singe.power = 2")
	if got := failures(normal(dir)); got != "m: data/b.toml:1: moves.singe.power: is also changed in data/a.toml" {
		t.Error(got)
	}
}

func TestFailedModIsRolledBackWithItsDependents(t *testing.T) {
	for name, fault := range map[string][]string{
		"record": {"data/bad.toml", `patch.moves.singe.type = "lava"`, "main.lua", ""},
		"script": {"main.lua", `mod.on("step", print) error("no")`},
		"loop":   {"main.lua", `while true do end`},
	} {
		dir := t.TempDir()
		install(t, dir, "a", "", "data/a.toml", "patch.moves.singe.power = 41")
		install(t, dir, "bad", `entry = "main.lua"`, append(fault, "data/a.toml", newMove+"[patch.moves.singe]\npower = 42",
			"text/en/a.toml", `move.singe = "Bad"`, "art/a.art", "grid kindlet\n .\nend", "music/bad.score", jig)...)
		install(t, dir, "child", `dependencies = ["bad"]`, "data/a.toml", "patch.moves.hot_hoop.power = 1")
		install(t, dir, "rival", `conflicts = ["bad"]`)
		c, plain := normal(dir), must(Edition("dawn"))
		_, zap := c.Rules.Move("zap")
		_, music := c.Music("bad")
		picture, _ := c.Picture("kindlet")
		if loadedIDs(c) != "a rival" || power(c, "singe") != 41 || power(c, "hot_hoop") != power(plain, "hot_hoop") || zap || music ||
			picture.Rect.Dx() != 64 || c.Catalogue(English).Text("move.singe") == "Bad" || c.Hooks != nil || c.Contests != nil {
			t.Errorf("%s: something was left behind; loaded %s", name, loadedIDs(c))
		}
		if got := failures(c); !strings.HasPrefix(got, "bad: ") || !strings.HasSuffix(got, "\nchild: Needs bad, which did not load.") {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestPicturesAndMusicAreReplacedAndRemoved(t *testing.T) {
	var dot bytes.Buffer
	if err := png.Encode(&dot, image.NewGray(image.Rect(0, 0, 3, 2))); err != nil {
		t.Fatal(err)
	}
	dir, ogg := t.TempDir(), string(must(os.ReadFile("../assets/music/testdata/a4.ogg")))
	install(t, dir, "a", "", "art/deep/kindlet.back.png", dot.String(), "art/a.art", "key k=ink0\ngrid pip\n kk\nend",
		"music/title.score", jig, "music/jig.score", jig)
	install(t, dir, "b", `dependencies = ["a"]`, "art/b.art", "scene sploop 5,5\n put pip 0,0\nend", "music/title.ogg", ogg,
		"data/b.toml", `remove = {pictures = ["zipwit"], music = ["jig"], text = ["move.singe"]}`)
	c := normal(dir)
	back, _ := c.Picture("kindlet.back")
	sploop, _ := c.Picture("sploop")
	_, zipwit := c.Picture("zipwit")
	title, _ := c.Music("title")
	_, removed := c.Music("jig")
	if failures(c) != "" || back.Rect.Dx() != 3 || sploop.RGBAAt(1, 0).A != 255 || sploop.Rect.Dx() != 5 || zipwit || removed ||
		string(must(title.Read())) != ogg || c.Catalogue(English).Has("move.singe") {
		t.Errorf("wrong media: %s", failures(c))
	}
	if c.Contests != nil {
		t.Errorf("a mod collides with its own dependency: %v", c.Contests)
	}
}

func TestPicturesAndScoresArePatched(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "a", "", "art/a.art", "key k=#102030\ngrid pip\n kk\nend", "music/jig.score", jig,
		"music/hum.ogg", string(must(os.ReadFile("../assets/music/testdata/a4.ogg"))))
	install(t, dir, "b", "", "art/b.art", "key w=#ffffff\ngrid hat\n w\nend", "data/b.toml", `
		patch.pictures.pip = {colours = {"#102030" = "#ff0000"}, over = "hat", x = 1}
		patch.pictures."zipwit.icon".over = "hat"
		patch.music.jig = {tempo = 90, voices.a = "sine level=9"}`)
	install(t, dir, "c", "", "data/c.toml", "patch.music.jig.tempo = 60")
	install(t, dir, "d", "", "data/d.toml", "patch.music.hum.tempo = 60")
	c := normal(dir)
	if got := failures(c); got != "d: data/d.toml:1: music.hum: music/hum.ogg is a recording, which can only be replaced or removed" {
		t.Fatal(got)
	}
	pip, _ := c.Picture("pip")
	icon, _ := c.Picture("zipwit.icon")
	plain, _ := must(Edition("dawn")).Picture("zipwit.icon")
	if string(pip.Pix) != "\xff\x00\x00\xff\xff\xff\xff\xff" || icon.Pix[0] != 0xff || plain.Pix[0] != 0 || !bytes.Equal(icon.Pix[4:], plain.Pix[4:]) {
		t.Errorf("pip is %x, and the icon starts %x over %x", pip.Pix, icon.Pix[:4], plain.Pix[:4])
	}
	if piece, _ := c.Music("jig"); string(must(piece.Read())) != "tempo 60\nvoice a sine level=9\na c4:2\n" {
		t.Errorf("the score is %q", must(piece.Read()))
	}
	if want := []Contest{{"music.jig.tempo", "c", []string{"b"}}}; !reflect.DeepEqual(c.Contests, want) {
		t.Errorf("contests %v", c.Contests)
	}
}

func TestEverySourceMayBeSavedAsUTF16(t *testing.T) {
	wide := func(text string) string { // of ASCII
		return "\xff\xfe" + strings.Join(strings.Split(strings.ReplaceAll(text, "\n", "\r\n"), ""), "\x00") + "\x00"
	}
	dir := t.TempDir()
	install(t, dir, "m", `entry = "main.lua"`, "main.lua", wide("x = 1\n"), "data/a.toml", wide(newMove), "music/jig.score", wide(jig),
		"art/a.art", wide("key k=ink0\ngrid pip\n kk\nend\n"), "screenshot.png", "is never read")
	c := normal(dir)
	if pip, ok := c.Picture("pip"); !ok || pip.Rect.Dx() != 2 || power(c, "zap") != 10 {
		t.Error(failures(c))
	}
}

func TestPlayersOrderDecidesAContestButDependenciesComeFirst(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "a", "", "data/a.toml", "[patch.moves.singe]\npower = 1\npp = 10\n[patch.species.zipwit]\nteachable.append = [\"singe\"]")
	install(t, dir, "b", `dependencies = ["lib"]`, "data/a.toml", "[patch.moves.singe]\npower = 2\n[patch.species.zipwit]\nteachable.append = [\"whet\"]")
	install(t, dir, "lib", "")
	settings := &mods.Settings{Order: []string{"b", "a", "lib"}}
	c := must(Normal(dir, "dawn", Choices{Settings: settings.Encode()}))
	if want := []Contest{{"moves.singe.power", "a", []string{"b"}}}; loadedIDs(c) != "lib b a" || power(c, "singe") != 1 || !reflect.DeepEqual(c.Contests, want) {
		t.Errorf("loaded %s, contests %v", loadedIDs(c), c.Contests)
	}
}

func TestReloadTakesEditsButNotBreakage(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "m", "", "data/a.toml", "patch.moves.singe.power = 1")
	first := normal(dir)
	install(t, dir, "m", "", "data/a.toml", "patch.moves.singe.power = 2")
	second := must(first.Reload())
	install(t, dir, "m", "", "data/a.toml", "patch.moves.singe.powr = 3")
	if _, err := second.Reload(); err == nil || !strings.HasPrefix(err.Error(), "m: data/a.toml:1:") || power(first, "singe") != 1 || power(second, "singe") != 2 {
		t.Error(err)
	}
}

func TestKeptPicturesAreNeverStale(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "b", `dependencies = ["a"]`, "art/b.art", "scene whole 9,1\n put part 0,0\nend")
	for i, row := range []string{"k.", "k.", ".k", ".k"} {
		install(t, dir, "a", "", "art/a.art", "key k=ink0\ngrid part\n"+row+"\nend")
		if i == 3 {
			writeFiles(t, dir, "cache/b.pictures", "damaged")
		}
		if whole, _ := normal(dir).Picture("whole"); (whole.RGBAAt(0, 0).A == 255) != (row == "k.") {
			t.Errorf("boot %d drew the wrong picture", i+1)
		}
	}
}

func TestPlainIdsAreStillFreeForMods(t *testing.T) {
	dir, data := t.TempDir(), ""
	for kind, ids := range map[string]string{
		"tiles": "barn chasm clover cottage inn waterfall", "scripts": "freeze hen scribe thaw", "shops": "scribe spring",
		"abilities": "cart", "tilesets": "spire warren",
	} {
		fields := map[string]string{"scripts": `run = "heal"`, "shops": `sells = ["tonic"]`, "abilities": `if = "night"`, "tilesets": `ground = "path"`}[kind]
		for id := range strings.FieldsSeq(ids) {
			data += "[" + kind + "." + id + "]\n" + fields + "\n"
		}
	}
	install(t, dir, "m", "", "data/a.toml", data+"[maps.spire]\ntileset = \"outdoors\"\nrows = \".\"")
	if failed := failures(normal(dir)); failed != "" {
		t.Error(failed)
	}
}
