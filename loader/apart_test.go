package loader

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"linklings/assets"
	"linklings/assets/art"
	"linklings/game/world"
	"linklings/mods"
	"linklings/mods/examples"
)

// painted is a PNG with a clear edge.
func painted(width, height int) string {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect.Inset(1), image.NewUniform(color.RGBA{9, 8, 7, 255}), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		panic(err)
	}
	return file.String()
}

func editionPictures(t *testing.T) (names []string) {
	t.Helper()
	for _, index := range must(filepath.Glob("../assets/baked/*.txt")) {
		for line := range strings.Lines(string(must(os.ReadFile(index)))) {
			names = append(names, strings.Fields(line)[0])
		}
	}
	return names
}

// lostTo lists the edition's pictures, music and text that a fold no longer has as they were.
func lostTo(edition, f *fold) (names []string) {
	for name := range f.pictures {
		if assets.Folder(name) != "" {
			names = append(names, name)
		}
	}
	for name, piece := range edition.music {
		if f.music[name].Path != piece.Path || f.music[name].files == nil {
			names = append(names, name)
		}
	}
	for key := range f.ledger {
		if text, isText := strings.CutPrefix(key, "text.en."); isText && edition.text[English][text] != "" {
			names = append(names, text)
		}
	}
	return names
}

func TestNoNameMakesAScaffoldReplaceAnything(t *testing.T) {
	dusk := must(Edition("dusk"))
	names := slices.Concat(editionPictures(t), slices.Collect(maps.Keys(dusk.fold.music)), slices.Collect(maps.Keys(dusk.fold.text[English])))
	for _, records := range dusk.fold.records {
		names = slices.AppendSeq(names, maps.Keys(records))
	}
	// A scaffold's name has no dot, so it can meet only a whole name, or a part between dots.
	usable, words := regexp.MustCompile(`^[a-z][a-z0-9_]{0,13}$`), map[string]bool{}
	for _, name := range names {
		for word := range strings.SplitSeq(name, ".") {
			words[word] = usable.MatchString(word)
		}
	}
	dir := t.TempDir()
	if err := examples.Scaffold(filepath.Join(dir, "mods", "zqz")); err != nil {
		t.Fatal(err)
	}
	model := must(Normal(dir, "dusk", Choices{})).tried()
	tried := 0
	for word, ok := range words {
		if !ok || dusk.fold.records["species"][word] != nil {
			continue
		}
		l := modelCalled(model, word)
		// Folding costs too much to do for them all, and a layer that meets no name cannot replace one.
		if !meetsAName(dusk.fold, l) {
			continue
		}
		tried++
		f := dusk.fold.branch()
		if err := f.add(l); err != nil {
			t.Fatalf("%s: %v", word, err)
		}
		if lost := lostTo(dusk.fold, f); lost != nil {
			t.Errorf("%s replaces %v", word, lost)
		}
		for _, view := range []string{"", ".back", ".icon", ".idle", ".back.asleep"} {
			if own, _ := f.picture(art.Figure(f.picture, word) + view); own != model.pictures["zqz"+view] {
				t.Errorf("%s%s is not the mod's own", word, view)
			}
		}
	}
	if len(words) < 1500 || tried < 100 {
		t.Errorf("only %d names, of which %d met one", len(words), tried)
	}
}

// modelCalled is the scaffold zqz under another name, without the cost of drawing it again.
func modelCalled(model *layer, id string) *layer {
	rename := func(name string) string { return strings.ReplaceAll(name, "zqz", id) }
	l := &layer{owner: id, pictures: map[string]*image.RGBA{}, music: map[string]Music{}, text: map[string]wording{English: {}}, wholes: map[string][]string{}}
	for name, picture := range model.pictures {
		l.pictures[rename(name)] = picture
		for _, whole := range model.wholes[name] {
			l.wholes[rename(name)] = append(l.wholes[rename(name)], rename(whole))
		}
	}
	for name, piece := range model.music {
		l.music[rename(name)] = piece
	}
	for key, text := range model.text[English] {
		l.text[English][rename(key)] = text
	}
	for _, w := range model.writes {
		renamed := *w
		renamed.id, renamed.owner = rename(w.id), id
		l.writes = append(l.writes, &renamed)
	}
	return l
}

func meetsAName(f *fold, l *layer) bool {
	meets := func(kind string, names []string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return f.has(medium{kind, name}) })
	}
	return meets(kindPictures, slices.Collect(maps.Keys(l.pictures))) || meets(kindMusic, slices.Collect(maps.Keys(l.music))) ||
		meets(kindText, slices.Collect(maps.Keys(l.text[English]))) ||
		slices.ContainsFunc(l.writes, func(w *write) bool { return w.verb == register && f.records[w.kind][w.id] != nil })
}

func TestScaffoldsWithTakenNamesAreSound(t *testing.T) {
	dusk := must(Edition("dusk"))
	for name, species := range map[string]string{"pip": "pip", "fx": "fx", "decoy": "decoy", "sign": "my_sign", "Ñandú": "nandu", "lorilume": "my_lorilume"} {
		dir := t.TempDir()
		folder := filepath.Join(dir, "mods", name)
		if err := examples.Scaffold(folder, dusk.World().Species()...); err != nil {
			t.Fatal(err)
		}
		problems := must(Check(dir, must(mods.Open(mods.Split(folder)))))
		c := must(Normal(dir, "dusk", Choices{}))
		if lost := lostTo(dusk.fold, c.fold); problems != nil || lost != nil || c.World().Habitats(species) == nil {
			t.Errorf("%s: has %v, and replaces %v", name, problems, lost)
		}
	}
}

func TestWhatAModBringsForItselfIsKeptApart(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "m", "", "data/a.toml", `
		tiles.field = {}
		tiles.sign = {}
		types.ghost.category = "special"
		items.trophy = {icon = "logo", keep = true}
		animations.singe_more.sounds = [{name = "title"}]
		[maps.chat]
		tileset = "outdoors"
		backdrop = "region"
		music = "save"
		rows = "abc"
		things.title = {at = "a", picture = "cup"}
		things.b = {at = "b", talk = "picture arrow # sound save\nsound cave; say empty"}
		things.c = {at = "c", tile = "field"}`,
		"art/field.png", painted(16, 16), "art/field.0.png", painted(16, 16), "art/sign.png", painted(16, 16), "art/fx.ghost.png", painted(33, 11),
		"art/logo.png", painted(12, 12), "art/region.png", painted(320, 136), "art/cup.png", painted(16, 16), "art/arrow.png", painted(40, 40),
		"music/save.score", jig, "music/cave.score", jig, "music/title.score", jig,
		"text/en/a.toml", "[talk.chat]\ntitle = \"Mine\"\nempty = \"Mine too\"")
	c, plain := normal(dir), must(Edition("dawn"))
	if lost := lostTo(plain.fold, c.fold); failures(c) != "" || lost != nil {
		t.Fatalf("%s: it replaces %v", failures(c), lost)
	}
	data, chat := c.World().Data(), c.World().Data().Maps["chat"]
	for name, width := range map[string]int{
		data.Tiles["field"].Picture: 16, data.Tiles["field"].Picture + ".0": 16, data.Items["trophy"].Icon: 12, chat.Backdrop: 320,
		chat.Things["title"].Picture: 16, c.Animation("type.ghost").Particles[0].Picture: 33,
	} {
		if picture := c.fold.pictures[name]; picture == nil || picture.Rect.Dx() != width {
			t.Errorf("%q is not the mod's picture", name)
		}
	}
	const script = "picture exhibit~arrow# sound save\nsound effect~cave; say speech~talk.chat.empty"
	if piece, _ := c.Music(chat.Music); string(piece.data) != jig || chat.Things["b"].Talk != script ||
		c.Catalogue(English).Text(strings.TrimPrefix(chat.Things["title"].Talk, "say ")) != "Mine" {
		t.Errorf("the map is %+v", chat)
	}
}

func TestScriptsFromLuaMeanTheModsOwnNames(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "m", "entry = \"main.lua\"\npermissions = [\"commands\", \"dialogue\"]",
		"main.lua", `mod.command("show", function() return "picture pip; sound cave; say title; sound coin" end)
			mod.hook("dialogue", function(next, line) if line.key ~= "talk.chat.title" then line.key = "move.singe" end return next(line) end)`,
		"data/a.toml", `maps.chat = {tileset = "outdoors", rows = "a", things.a = {at = "a", talk = "call show"}}`,
		"art/pip.png", painted(40, 40), "music/cave.score", jig, "text/en/a.toml", `talk.chat.title = "Mine"`)
	c, state := normal(dir), &world.State{}
	if lost := lostTo(must(Edition("dawn")).fold, c.fold); failures(c) != "" || lost != nil {
		t.Fatalf("%s: it replaces %v", failures(c), lost)
	}
	if got := c.Hooks.Command(state, "chat", "show", nil); fmt.Sprint(got) != "[picture exhibit~pip; sound effect~cave; say speech~talk.chat.title; sound coin]" {
		t.Errorf("it gives %q", got)
	}
	if got := c.Catalogue(English).Text(c.Hooks.Say(state, "speech~talk.chat.title")); got != "Mine" {
		t.Errorf("the hook was not shown the key as it was written, and says %q", got)
	}
}

func TestWhatIsReplacedOnPurposeStillIs(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "m", "", "data/a.toml", `
		patch.maps.hearthwick = {music = "cave", things.post = {at = "3,3", picture = "sign", talk = "picture cup; sound coin"}}`,
		"art/pip.png", painted(9, 9), "art/sign.png", painted(16, 20), "art/cup.png", painted(48, 48), "art/kindlet.png", painted(64, 64),
		"art/a.art", "key k=ink0\ngrid button\nkkk\nend\nscene button.on 3,1\nput button 0,0\nend",
		"music/cave.score", jig, "music/coin.score", jig, "text/en/a.toml", `talk.chat.title = "Natter"`)
	c := normal(dir)
	got := slices.Sorted(slices.Values(lostTo(must(Edition("dawn")).fold, c.fold)))
	if want := "[button button.on cave coin cup kindlet kindlet.asleep kindlet.idle pip sign talk.chat.title]"; fmt.Sprint(got) != want {
		t.Errorf("%s: it replaces %v", failures(c), got)
	}
}

func TestLaterModsReachWhatWasKeptApart(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "a", "", "data/a.toml", "[species.pip]\ntypes = [\"water\"]\nbase = {hp = 1, atk = 1, def = 1, spe = 1, spc = 1}")
	install(t, dir, "b", `dependencies = ["a"]`, "art/pip.png", painted(64, 64))
	install(t, dir, "c", `dependencies = ["b"]`, "data/a.toml", `patch.pictures.pip.colours = {"#090807" = "#ff0000"}`)
	install(t, dir, "d", "", "art/pip.png", painted(8, 8), "art/pip.back.png", painted(64, 64))
	c := normal(dir)
	figure := art.Figure(c.Picture, "pip")
	creature, _ := c.Picture(figure)
	marker, _ := c.Picture("pip")
	if _, hasBack := c.Picture(figure + ".back"); !hasBack || creature.RGBAAt(9, 9).R != 255 || marker.Rect.Dx() != 8 || c.Contests != nil {
		t.Errorf("%s: the creature is %v and the marker %v; contests %v", failures(c), creature.Rect, marker.Rect, c.Contests)
	}
}

func TestOnlyUnrelatedModsCollide(t *testing.T) {
	dir := t.TempDir()
	for id, manifest := range map[string]string{"a": "", "b": `dependencies = ["a"]`, "c": "", "d": "dependencies = [\"b\"]\npriority = 1"} {
		install(t, dir, id, manifest+"\nentry = \"main.lua\"\npermissions = [\"commands\"]", "main.lua", `mod.command("pay", print)`,
			"data/a.toml", "patch.moves.singe.power = 1\npatch.maps.hearthwick.things.sign.picture = \"rock\"",
			"art/kindlet.png", painted(64, 64), "music/title.score", jig, "text/en/a.toml", `move.singe = "x"`)
	}
	var want []Contest
	for _, field := range []string{"commands.pay", "maps.hearthwick.things.sign.picture", "moves.singe.power", "music.title", "pictures.kindlet", "text.en.move.singe"} {
		want = append(want, Contest{field, "d", []string{"c"}})
	}
	if c := normal(dir); !reflect.DeepEqual(c.Contests, want) {
		t.Errorf("%s: contests %v", failures(c), c.Contests)
	}
}

func TestModsCollideOverACellOrARemoval(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "a", "", "data/a.toml", `patch.maps.hearthwick.things.yew = {at = "24,15", look = "boy"}`, "text/en/a.toml", `move.singe = "x"`)
	install(t, dir, "b", "", "data/a.toml", `patch.maps.hearthwick.things.zed = {at = "24,15", look = "girl"}`+"\nremove.text = [\"move.singe\"]")
	want := []Contest{{"maps.hearthwick@24,15", "a", []string{"b"}}, {"text.en.move.singe", "b", []string{"a"}}}
	if c := normal(dir); !reflect.DeepEqual(c.Contests, want) {
		t.Errorf("%s: contests %v", failures(c), c.Contests)
	}
}

func TestALegendCollidesOnlyApartFromItsRows(t *testing.T) {
	dir := t.TempDir()
	for _, id := range []string{"a", "b"} {
		install(t, dir, id, "", "data/a.toml", fmt.Sprintf("patch.maps.home = {rows = %q, legend.Q = \"grass\"}\npatch.maps.study.legend.Q = \"grass\"",
			must(Edition("dawn")).World().Data().Maps["home"].Rows))
	}
	want := []Contest{{"maps.home.rows", "b", []string{"a"}}, {"maps.study.legend.Q", "b", []string{"a"}}}
	if c := normal(dir); !reflect.DeepEqual(c.Contests, want) {
		t.Errorf("%s: contests %v", failures(c), c.Contests)
	}
}

func TestAModThatBreaksAnotherNamesIt(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "a", "", "data/a.toml", `patch.maps.home.things.hatch = {at = "1,4"}
		patch.maps.study.things.hatch = {at = "1,4", to = "home.hatch"}`)
	install(t, dir, "b", "", "data/a.toml", `patch.maps.home.things.hatch.delete = true`)
	if got := failures(normal(dir)); !strings.HasPrefix(got, "b: maps.study.things.hatch") || !strings.HasSuffix(got, "collides with a, which wrote that") {
		t.Error(got)
	}
}
