package loader

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"linklings/assets"
	"linklings/battle"
	"linklings/mods"
)

const greeting = "language.name = \"Pirate\"\nmove.singe = \"Scorch, arr\""

func TestDisableAllKeepsOnlyTrueTranslations(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "true", "language = true\nexperimental = true", "text/xp/a.toml", greeting, "art/f.art", "key #=ink0\ngrid font.ŋ\n #\nend")
	install(t, dir, "undeclared", "", "text/xa/a.toml", greeting)
	install(t, dir, "linked", "language = true\naffects_link = true", "text/xb/a.toml", greeting)
	install(t, dir, "permitted", "language = true\npermissions = [\"dialogue\"]", "text/xc/a.toml", greeting)
	install(t, dir, "data", "language = true", "text/xd/a.toml", greeting, "data/a.toml", "patch.moves.singe.power = 250")
	install(t, dir, "art", "language = true", "text/xe/a.toml", greeting, "art/a.art", "grid kindlet\n .\nend")
	install(t, dir, "script", "language = true\nentry = \"main.lua\"", "text/xf/a.toml", greeting, "main.lua", `mod.on("battle", print)`)

	arena, plain := must(DisableAll(dir, "dawn")), must(Edition("dawn"))
	if loadedIDs(arena) != "true" || len(arena.Languages()) != 2 || arena.Hooks != nil || arena.Profile() != plain.Profile() {
		t.Errorf("loaded %s, with %v", loadedIDs(arena), arena.Languages())
	}
	if arena.Catalogue("xp").Text("move.singe") != "Scorch, arr" || arena.Catalogue("xp").Text("move.puff") != plain.Catalogue(English).Text("move.puff") {
		t.Error("the translation is not read over the English")
	}
	if !strings.Contains(failures(arena), "data: Does more than translate (moves.singe)") {
		t.Error(failures(arena))
	}
}

// installCart builds and installs a cart of one mod, whose files are given.
func installCart(t testing.TB, dir, id, more string, files ...string) *mods.Cart {
	t.Helper()
	work := t.TempDir()
	install(t, work, "pin", `entry = "main.lua"`, append([]string{"main.lua", ""}, files...)...)
	writeFiles(t, work, "cart.toml", fmt.Sprintf("id = %q\ntitle = %[1]q\nversion = \"1.0.0\"\nauthor = \"a\"\nbase = \"dawn\"\nshell = \"#102030\"\n%s\n[[mods]]\npath = \"mods/pin\"", id, more))
	cart := must(mods.BuildCart(work))
	if err := (mods.Library{Dir: dir}).InstallCart(cart); err != nil {
		t.Fatal(err)
	}
	return cart
}

func TestCartOnlySaysWhyItRefuses(t *testing.T) {
	dir := t.TempDir()
	installCart(t, dir, "cup", "")
	installCart(t, dir, "loose", `seal = "open"`)
	installCart(t, dir, "plus", `seal = "sealed+"`)
	installCart(t, dir, "throws", "", "main.lua", `error("boom")`)
	installCart(t, dir, "teams", "rentals.x = {name = \"X\", members = [{species = \"nobody\"}]}")
	writeFiles(t, dir, "carts/junk.linkcart", "junk")
	words := must(Edition("dawn")).Catalogue(English)
	for _, c := range []struct {
		edition, id string
		broken      bool
		want        string
	}{
		{"dawn", "", true, "No cart is chosen."},
		{"dawn", "../carts/cup", true, "The cart ../carts/cup is not installed."},
		{"dawn", "junk", false, "junk.linkcart is not a built cart."},
		{"dusk", "cup", false, "cup is a cart for Dawn, not Dusk."},
		{"dawn", "loose", true, "This slot's seal on loose is broken"},
		{"dawn", "loose", false, "loose is open. Only a sealed cart"},
		{"dawn", "plus", false, "plus is sealed+. Only a sealed cart"},
		{"dawn", "throws", false, "throws: pin: main.lua:1: boom"},
		{"dawn", "teams", false, "teams: cart.toml:7: rentals.x: "},
	} {
		if _, err := CartOnly(dir, c.edition, c.id, c.broken); err == nil || !strings.HasPrefix(words.Explain(err), c.want) {
			t.Errorf("%s: got %v, want %s", c.id, err, c.want)
		}
	}
}

func TestCartProfileIsNeverStale(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "own", "language = true", "text/xp/a.toml", greeting)
	cart := installCart(t, dir, "cup", "")
	first, vanilla := must(CartOnly(dir, "dawn", "cup", false)), must(DisableAll(dir, "dawn")).Profile()
	if p := first.Profile(); loadedIDs(first) != "pin" || p.Diff(vanilla) != "kind" || p.Cart != (battle.CartPin{ID: "cup", Version: "1.0.0", Hash: cart.Hash}) {
		t.Errorf("loaded %s as %+v", loadedIDs(first), p)
	}
	for want, files := range map[string][]string{
		"cart.hash":   {"text/en/a.toml", `move.singe = "Toast"`},
		"fingerprint": {"data/a.toml", "patch.moves.singe.power = 1"},
	} {
		installCart(t, dir, "cup", "", files...)
		if got := must(CartOnly(dir, "dawn", "cup", false)).Profile().Diff(first.Profile()); got != want {
			t.Errorf("differs in %q, not %s", got, want)
		}
	}
}

func TestNormalBootOfACart(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "own", "")
	installCart(t, dir, "cup", "")
	safe := (&mods.Settings{SafeMode: true}).Encode()
	for want, choices := range map[string]Choices{
		"pin": {Cart: "cup"}, "pin own": {Cart: "cup", SealBroken: true}, "own": {}, "": {Cart: "cup", Settings: safe},
	} {
		if c := must(Normal(dir, "dawn", choices)); loadedIDs(c) != want || (c.Cart != nil) != strings.HasPrefix(want, "pin") {
			t.Errorf("%+v loaded %q", choices, loadedIDs(c))
		}
	}
	if c := must(Normal(dir, "dawn", Choices{Settings: []byte(`{"format": 99}`)})); len(c.Loaded) != 0 || len(c.Warnings) != 1 {
		t.Errorf("with settings of a later release: %s, %v", loadedIDs(c), c.Warnings)
	}
}

func TestSwitchingAPinOffCostsOnlyTheTeamsThatNeedIt(t *testing.T) {
	dir, settings := t.TempDir(), new(mods.Settings)
	installCart(t, dir, "cup", "seal = \"sealed+\"\n"+`rentals.x = {name = "X", members = [{species = "zipwit", moves = ["zap"]}]}`,
		"data/a.toml", newMove+"[patch.species.zipwit]\nteachable.append = [\"zap\"]")
	on := must(Normal(dir, "dawn", Choices{Cart: "cup"}))
	if err := settings.SwitchPin("cup", "pin", false); err != nil {
		t.Fatal(err)
	}
	off := must(Normal(dir, "dawn", Choices{Cart: "cup", Settings: settings.Encode()}))
	if len(on.Warnings) != 0 || len(off.Warnings) != 1 || len(off.Rentals) != len(on.Rentals)-1 {
		t.Errorf("%d teams and %v with the pin, %d and %v without", len(on.Rentals), on.Warnings, len(off.Rentals), off.Warnings)
	}
}

// The file was built by the first release, and must open in every later one.
func TestFirstFormatOfCartStillOpens(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, "carts/first.linkcart", string(must(os.ReadFile(filepath.Join("testdata", "first.linkcart")))))
	c := must(CartOnly(dir, "dawn", "first", false))
	if c.Cart.Hash != "222081ca2f6f1fb6695e83c784a6ec3800839887ec88aa65f897f133f3328d9a" || power(c, "singe") != 45 || c.Catalogue(English).Text("rental.solo") != "Solo" || c.Loaded[0].Values["loud"] != "true" {
		t.Errorf("opened as %+v", c.Cart)
	}
}

func TestEditionsLoadWithAllTheirRentals(t *testing.T) {
	for _, edition := range assets.Editions() {
		if c := must(Edition(edition)); len(c.Warnings) > 0 || len(c.Rentals) == 0 {
			t.Errorf("%s: %v", edition, c.Warnings)
		}
	}
}

func BenchmarkFirstLoad(b *testing.B) {
	for b.Loop() {
		must(readEdition("dusk"))
	}
}

func BenchmarkArenaBoot(b *testing.B) {
	dir := b.TempDir()
	installExamples(b, dir)
	must(CartOnly(dir, "dusk", "pond-cup", false)) // loads the edition and draws the cart's art, once
	b.Run("disableAll", func(b *testing.B) {
		for b.Loop() {
			must(DisableAll(dir, "dusk"))
		}
	})
	b.Run("cartOnly", func(b *testing.B) {
		for b.Loop() {
			must(CartOnly(dir, "dusk", "pond-cup", false))
		}
	})
}

// BenchmarkModCount gives what a mod costs among 200, over what it costs among
// 20. Both leave out the cost of a boot with one, which compiles the edition.
func BenchmarkModCount(b *testing.B) {
	dirs, spent := map[int]string{}, map[int]time.Duration{}
	for _, count := range []int{1, 20, 200} {
		dirs[count] = b.TempDir()
		for i := range count {
			id := fmt.Sprint("m", i)
			install(b, dirs[count], id, `entry = "main.lua"`, "main.lua", `mod.on("heal", print)`, "text/en/a.toml", "move."+id+` = "Zap"`,
				"data/a.toml", strings.ReplaceAll(newMove, "zap", id)+"[patch.moves.singe]\npower = 50")
		}
	}
	normal(dirs[1])
	for b.Loop() {
		for count, dir := range dirs {
			runtime.GC() // so that no boot pays for another's garbage
			start := time.Now()
			if c := normal(dir); len(c.Loaded) != count {
				b.Fatal(failures(c))
			}
			spent[count] += time.Since(start)
		}
	}
	each := func(count int) float64 { return float64(spent[count]-spent[1]) / float64(count-1) }
	b.ReportMetric(each(200)/each(20), "cost-per-mod-ratio")
	b.ReportMetric(spent[20].Seconds()*1000/float64(b.N), "ms/20-mods")
	b.ReportMetric(spent[200].Seconds()*1000/float64(b.N), "ms/200-mods")
}
