package loader

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"linklings/battle/boundedjson/memtest"
	"linklings/mods"
)

// numbered repeats text with its number in place of each @.
func numbered(n int, text string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.ReplaceAll(text, "@", fmt.Sprint(i)))
	}
	return out.String()
}

// manyFiles gives names and contents in turn, with the file's number in place of each $.
func manyFiles(n int, name, text string) (files []string) {
	for i := range n {
		files = append(files, strings.ReplaceAll(name, "$", fmt.Sprint(i)), strings.ReplaceAll(text, "$", fmt.Sprint(i)))
	}
	return files
}

var blankPNG = sync.OnceValue(func() string {
	var out bytes.Buffer
	if err := png.Encode(&out, image.NewGray(image.Rect(0, 0, 1024, 1024))); err != nil {
		panic(err)
	}
	return out.String()
})

func largestMap() string {
	return "[maps.m$]\ntileset = \"room\"\nrows = '''\n" + strings.Repeat(strings.Repeat(".", 128)+"\n", 128) + "'''\n"
}

func openMade(t *testing.T, files ...string) (*mods.Archive, error) {
	work := t.TempDir()
	install(t, work, "big", "", files...)
	return mods.Open(mods.Split(filepath.Join(work, "mods", "big")))
}

func TestAModPastALimitIsRefusedByNameAndLeavesNothing(t *testing.T) {
	words := must(Edition("dawn")).Catalogue(English)
	const thin = "[tiles.t$_@]\n"
	for want, files := range map[string][]string{
		"8 MiB":              manyFiles(17, "data/$.toml", strings.Repeat("#", 500<<10)),
		"112 MiB":            manyFiles(3, "data/$.toml", "a = ["+strings.Repeat("{},", 90_000)+"]"),
		"of 112 MiB":         manyFiles(2, "fonts/$.ttf", strings.Repeat("f", 22<<20)),
		"200 bytes":          {"text/en/a.toml", "[" + strings.Repeat("a", 250_000) + "]\n" + numbered(20_000, "k@=''\n")},
		"40 bytes":           {"text/" + strings.Repeat("a", 41) + "/a.toml", ""},
		"10000 tiles":        manyFiles(2, "data/$.toml", numbered(5000, thin)),
		"1 to 64":            {"data/a.toml", numbered(65, "[rulesets.r@]\n")},
		"64 files":           manyFiles(65, "data/$.toml", "[patch.tilesets.room.legend]\nk$ = ''"),
		"400000 cells":       manyFiles(25, "data/$.toml", largestMap()),
		"cover 400000 cells": manyFiles(1, "data/$.toml", largestMap()+numbered(9000, "things.t@.at = '0,0-127,127'\n")),
		"255 bytes":          manyFiles(1, "data/$.toml", largestMap()+"things.t = {at = '0,0', look = '"+strings.Repeat("a", 256)+"'}"),
		"200 deep":           {"data/a.toml", "[scripts.deep]\nrun = '" + strings.Repeat("if a;", 90_000) + "'"},
		"16384 steps":        {"music/a.score", "voice a pulse\na c4:256" + strings.Repeat(" c4", 99)},
		"4 million pixels":   {"art/a.art", numbered(999, "scene p@ 1024,1024\nend\n")},
	} {
		library := mods.Library{Dir: t.TempDir()}
		archive, err := openMade(t, files...)
		if err == nil {
			_, err = Admit(library, archive)
		}
		if left := must(os.ReadDir(library.Dir)); !pastLimit(err) || !strings.Contains(words.Explain(err), want) || len(left) > 0 {
			t.Errorf("want %s, got %.200v, and %v left", want, err, left)
		}
	}
}

func TestAModWhoseScriptPassesALimitIsRefused(t *testing.T) {
	for limit, code := range map[string]string{
		"32 MiB":          `kept = {} local s = ("x"):rep(60000) for i = 1, 600 do kept[i] = s .. i end`,
		"64 MiB":          `local s = ("x"):rep(60000) for i = 1, 2000 do last = s .. i end`,
		"64 KiB":          `local s = ("x"):rep(1e9)`,
		"8 million steps": `while true do end`,
		"":                `error("a mistake")`,
	} {
		work := t.TempDir()
		install(t, work, "big", `entry = "main.lua"`, "main.lua", code)
		unloaded, refusal := Admit(mods.Library{Dir: t.TempDir()}, must(mods.Open(mods.Split(filepath.Join(work, "mods", "big")))))
		if (unloaded != nil) != (limit == "") || !strings.Contains(fmt.Sprint(refusal), limit) {
			t.Errorf("%s: got %v and %v", code, unloaded, refusal)
		}
	}
}

func TestAModWithAMistakeIsStillAdmitted(t *testing.T) {
	unloaded, refusal := Admit(mods.Library{Dir: t.TempDir()}, must(openMade(t, "data/a.toml", "[patch.moves.none]")))
	if unloaded == nil || refusal != nil {
		t.Errorf("got %v and %v", unloaded, refusal)
	}
}

func TestACartPastALimitIsNotInstalled(t *testing.T) {
	cart := installCart(t, t.TempDir(), "big", "", "art/a.art", numbered(9, "scene p@ 1024,1024\nend\n"))
	library := mods.Library{Dir: t.TempDir()}
	if err := InstallCart(library, cart); !pastLimit(err) || len(must(library.Carts())) > 0 {
		t.Errorf("got %v", err)
	}
}

// The limit is only worth anything if the count is no less than the truth.
func TestAModTakesNoMoreThanItIsCountedAs(t *testing.T) {
	load := func(files ...string) (*Content, int) {
		dir := t.TempDir()
		install(t, dir, "big", "", files...)
		must(Edition("dawn"))
		before := memtest.Live()
		content := normal(dir)
		defer runtime.KeepAlive(files)
		return content, memtest.Live() - before
	}
	_, editionAgain := load("data/a.toml", "scripts.s.run = 'stop'") // any mod's records have the edition compiled afresh
	editionAgain += 1 << 19
	long := strings.Repeat("k", 180)
	for name, files := range map[string][]string{
		"deep text":   {"text/" + strings.Repeat("l", 40) + "/a.toml", numbered(2000, "k@.a.a.a.a.a.a.a.a.a=''\n")},
		"long keys":   {"text/" + strings.Repeat("l", 40) + "/a.toml", "[" + long + "]\n" + numbered(20_000, "k@=''\n")},
		"records":     {"data/a.toml", "[scripts]\n" + numbered(9000, "s@.run='stop'\n")},
		"things":      manyFiles(1, "data/$.toml", "[maps.m]\ntileset='room'\nrows='.'\n[maps.m.things]\n"+numbered(9000, "t@={at='0,0'}\n")),
		"commands":    {"data/a.toml", "[scripts.long]\nrun = '" + strings.Repeat("stop;", 90_000) + "'"},
		"list":        {"data/a.toml", "[patch.species.kindlet]\nteachable = [" + strings.Repeat("'singe',", 60_000) + "]"},
		"pictures":    manyFiles(2, "art/$.png", blankPNG()),
		"unread file": {"film.bin", strings.Repeat("x", 16<<20)},
	} {
		content, taken := load(files...)
		if failures(content) != "" || taken > int(content.fold.memory)+editionAgain {
			t.Errorf("%s: %d KiB, counted as %d; %s", name, taken>>10, content.fold.memory>>10, failures(content))
		}
	}
}

func TestATrialHoldsOneBootAtATime(t *testing.T) {
	archive := must(openMade(t, manyFiles(4, "art/$.png", blankPNG())...))
	var live []int
	err := must(newTrial(t.TempDir(), archive)).bootEach(func(content *Content) {
		live = append(live, memtest.Live())
		runtime.KeepAlive(content)
	})
	if err != nil || live[1]-live[0] > int(archive.Memory)/2 {
		t.Errorf("%v; the boots left %d bytes in use", err, live)
	}
}

func TestAPreviewHoldsOneRowAtATime(t *testing.T) {
	archive := must(openMade(t, manyFiles(3, "data/$.toml", largestMap())...))
	must(Edition("dawn"))
	before := memtest.Live()
	sheet := must(Preview(t.TempDir(), archive, 4))
	const side = 130 * 16 * 4 // a map with its border
	if size := sheet.Bounds().Size(); size != image.Pt(side, 3*side) || sheet.At(side/2, side/2) != sheet.At(side/2, 2*side+side/2) {
		t.Errorf("a sheet of %v, or the same map is not drawn the same", size)
	}
	if taken := memtest.Live() - before; taken > 32<<20 {
		t.Errorf("%d MiB are held", taken>>20)
	}
	runtime.KeepAlive(sheet)
}

func TestModsShareOneLimitAndTheLaterStaysOut(t *testing.T) {
	dir := t.TempDir()
	// Comments and quoted words count for much, and load quickly.
	bulk := "[scripts.bulk$]\nrun = '#" + strings.Repeat(" a", 120_000) + "'"
	for i, id := range []string{"a", "b", "c"} {
		install(t, dir, id, "", manyFiles(2, "data/$.toml", strings.ReplaceAll(bulk, "$", fmt.Sprint(i, "_$")))...)
	}
	install(t, dir, "d", "", "data/a.toml", newMove)
	if c := normal(dir); loadedIDs(c) != "a b d" || !strings.Contains(failures(c), "112 MiB") {
		t.Errorf("%s loaded; %s", loadedIDs(c), failures(c))
	}
}

func TestWhatScriptsKeepCountsTowardsTheSameLimit(t *testing.T) {
	dir := t.TempDir()
	for _, id := range []string{"a", "b", "c", "d"} {
		install(t, dir, id, `entry = "main.lua"`, "main.lua", `kept = {} local s = ("x"):rep(60000) for i = 1, 420 do kept[i] = s .. i end`)
	}
	if c := normal(dir); loadedIDs(c) != "a b c" || !strings.Contains(failures(c), "112 MiB") {
		t.Errorf("%s loaded; %s", loadedIDs(c), failures(c))
	}
}

func TestSealedCartsShareOneLimit(t *testing.T) {
	dir := t.TempDir()
	for _, id := range []string{"a", "b"} {
		installCart(t, dir, id, "", manyFiles(3, "data/$.toml", "[scripts.bulk$]\nrun = '#"+strings.Repeat(" a", 120_000)+"'")...)
	}
	arenas, damaged, err := SealedCarts(dir)
	if len(arenas) != 1 || damaged != nil || !strings.HasPrefix(arenas[0].Catalogue(English).Explain(err), "b is not offered online") {
		t.Errorf("got %d arenas, %v", len(arenas), err)
	}
}

func TestPatchesCountTheCopiesThatTheyMake(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "a", "", append(manyFiles(40, "data/$.toml", "[patch.pictures.wide]"), "art/wide.png", blankPNG())...)
	if c := normal(dir); !strings.Contains(failures(c), "112 MiB") {
		t.Errorf("got %q", failures(c))
	}
}

func TestLongRecordingsAndListedCartsStayOnDisk(t *testing.T) {
	dir := t.TempDir()
	song := string(must(os.ReadFile("../assets/music/testdata/a4.ogg"))) + strings.Repeat("\x00", 8<<20)
	installCart(t, dir, "loud", "", "music/song.ogg", song)
	must(Edition("dawn"))
	before := memtest.Live()
	carts, content := must(mods.Library{Dir: dir}.Carts()), must(CartOnly(dir, "dawn", "loud", false))
	taken := memtest.Live() - before
	piece, _ := content.Music("song")
	if string(must(piece.Read())) != song || carts[0].Check() != nil || taken > 2<<20 {
		t.Errorf("%d KiB are held, or the song is not the same", taken>>10)
	}
}

func TestACartsArenaTakesNoMoreThanItIsCountedAs(t *testing.T) {
	cart := installCart(t, t.TempDir(), "small", "", "data/a.toml", "patch.moves.singe.power = 50")
	must(Edition(cart.Base))
	before := memtest.Live()
	content := must(sealedArena(cart, 0))
	if taken := memtest.Live() - before; taken > int(ownRules+content.fold.memory) {
		t.Errorf("it takes %d KiB", taken>>10)
	}
}
