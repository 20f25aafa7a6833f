package mods

import (
	"archive/zip"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

const cartSource = `id = "cup"
title = "Cup"
version = "1.0.0"
author = "Club"
base = "dawn"
shell = "#3074cc"
#more
[[mods]]
path = "a"
options = {n = 2}
[[mods]]
path = "b"
enabled = false
`

func cartFolder(t testing.TB, source string) string {
	return write(t, t.TempDir(), "cart.toml", source,
		"a/mod.toml", manifestOf("a", "[options.n]\nlabel = \"N\"\ndefault = 1\nmax = 5"), "b/mod.toml", manifestOf("b", ""))
}

func buildCart(t testing.TB, more string) *Cart {
	t.Helper()
	cart, err := BuildCart(cartFolder(t, strings.Replace(cartSource, "#more", more, 1)))
	must(t, err)
	return cart
}

func TestSealsDecideWhatAPlayerMayChange(t *testing.T) {
	settings, installed := new(Settings), modsOf(t, "own", "a")
	must(t, settings.SwitchPin("cup", "a", false))
	must(t, settings.SwitchPin("cup", "b", true))
	settings.SetOption("a", "n", "5")
	for _, c := range []struct {
		seal   Seal
		broken bool
		want   string
	}{
		{Sealed, false, "a b:off n=2"}, {SealedPlus, false, "b a:off n=2"}, {Unsealed, false, "a b own n=5"},
		{Sealed, true, "a b own n=5"}, {SealedPlus, true, "b own a:off n=5"},
	} {
		plan := buildCart(t, `seal = "`+string(c.seal)+`"`).Plan(settings, installed, c.broken)
		if got := outcome(plan) + " n=" + string(plan[0].Values["n"]); got != c.want {
			t.Errorf("%s, broken %v: got %s, want %s", c.seal, c.broken, got, c.want)
		}
	}
}

func TestCartHashFollowsMeaningNotSpelling(t *testing.T) {
	plain := buildCart(t, "").Hash
	for more, same := range map[string]bool{
		"# a comment": true, `seal = "sealed"`: true, `load_order = ["a", "b"]`: true,
		`seal = "open"`: false, `load_order = ["b", "a"]`: false, `summary = "x"`: false,
		`finish = "holo"`: false, `repo = "club/cup"`: false,
		`speeds = [1]`: false, `engine = "^1"`: false, `options = {text_speed = 4}`: false, `rentals.x.name = "X"`: false,
	} {
		if got := buildCart(t, more).Hash == plain; got != same {
			t.Errorf("%s: same hash is %v", more, got)
		}
	}
	edited, err := BuildCart(write(t, cartFolder(t, cartSource), "b/data/x.toml", "#"))
	if must(t, err); edited.Hash == plain {
		t.Error("a pin's files are not in the hash")
	}
}

func TestCartMistakes(t *testing.T) {
	for _, c := range [][3]string{
		{"#more", `load_order = ["a"]`, "cart.toml:7: load_order: must name each"},
		{"#more", `seal = "closed"`, `cart.toml:7: seal: "closed" is not one of`},
		{"#more", `options.speed = 2`, `cart.toml:7: options.speed: unknown key (the nearest is "`},
		{"#more", `finish = "fur"`, `cart.toml:7: finish: "fur" is not one of`},
		{"#more", `options.text_speed = "fast"`, "cart.toml:7: options.text_speed: must be one of [1 2 3 4]"},
		{"#3074cc", "blue", `cart.toml:6: shell: "blue" is not a colour`},
		{"n = 2", "n = 9", "cart.toml:10: mods.1.options.n: the mod has no such option"},
		{"enabled", "enable", `cart.toml:13: mods.2.enable: unknown key (the nearest is "enabled")`},
		{"enabled = false", `sha256 = "0"`, "cart.toml:13: mods.2.sha256: unknown key"},
		{`"b"`, `"a"`, `cart.toml:11: mods.2: the mod "a" is pinned twice`},
		{`"b"`, `"gone"`, "gone: mods.no_file"},
	} {
		if _, err := BuildCart(cartFolder(t, strings.Replace(cartSource, c[0], c[1], 1))); err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func TestPinEditedAfterInstallIsNamed(t *testing.T) {
	library, cart := Library{Dir: t.TempDir()}, buildCart(t, "")
	must(t, library.InstallCart(cart))
	inside, err := listZip("", sectionOf(packedCart(t, cart)))
	must(t, err)
	inside["mods/b.zip"] = inMemory(zipOf(t, "mod.toml", manifestOf("b", ""), "data/cheat.toml", ""))
	tampered, err := inside.zipped(zip.Deflate)
	must(t, err)
	must(t, os.WriteFile(library.CartPath("cup"), tampered, 0o600))

	read, err := library.Cart("cup")
	if must(t, err); read.Check() == nil || read.Check().Error() != `cart.bad_pins ["cart" "Cup" "pins" "b 1.2.0"]` {
		t.Errorf("got %v", read.Check())
	}
	if err := library.InstallCart(read); keyOf(err) != "cart.bad_pins" {
		t.Errorf("installing it: %v", err)
	}
}

func TestCartIsNotInstalledOverANewerOne(t *testing.T) {
	library := Library{Dir: t.TempDir()}
	newer, err := BuildCart(cartFolder(t, strings.Replace(cartSource, "1.0.0", "1.10.0", 1)))
	must(t, err)
	must(t, library.InstallCart(newer))
	if err := library.InstallCart(buildCart(t, "")); keyOf(err) != "cart.newer_installed" {
		t.Error(err)
	}
}

func TestCartOfASetupKeepsItsOrderAndOptions(t *testing.T) {
	entries := buildCart(t, `load_order = ["b", "a"]`).Shipped()
	cart, err := CartOf("Club Night!", "Wren", "dusk", entries)
	must(t, err)
	parcel, err := Unwrap(fstest.MapFS{"renamed.zip": {Data: packedCart(t, cart)}}, "renamed.zip")
	must(t, err)
	if pins := parcel.Cart.Shipped(); parcel.Cart.ID != "club-night" || outcome(pins) != "b a" || pins[1].Values["n"] != "2" {
		t.Errorf("got %+v", parcel.Cart)
	}
}

func packedCart(t testing.TB, cart *Cart) []byte {
	packed, err := cart.Packed()
	must(t, err)
	return packed
}
