package loader

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"linklings/mods"
)

func promiseOf(cart *mods.Cart) mods.Promise {
	return mods.Promise{ID: cart.ID, Version: cart.Version, Hash: cart.Hash, Title: cart.Title, Author: cart.Author}
}

func TestABakedCartIsTheSameOnline(t *testing.T) {
	dir := t.TempDir()
	const score = "tempo 300\nvoice a pulse\na e5:2"
	cart := installCart(t, dir, "cup", "",
		"data/a.toml", `patch.moves.nudge.rules = [{when = "hit", do = "switch"}]
override.animations.nudge.sounds = [{name = "honk"}]
patch.pictures.kindlet.colours = {"#1c1830" = "#ff0000"}
remove.pictures = ["sploop.back"]`,
		"text/en/a.toml", `move.nudge = "Shove"`,
		"music/honk.score", score, "music/cry.kindlet.score", score, "music/ui.move.score", score, "music/glade.score", score)
	want := must(CartOnly(dir, "dawn", "cup", false))
	got := must(Unbake(must(BakeCart(must(cart.Packed()), promiseOf(cart)))))

	if got.Profile() != want.Profile() || got.Cart.Title != "cup" || !reflect.DeepEqual(got.Rules.Dataset(), want.Rules.Dataset()) {
		t.Errorf("the arena is %+v, want %+v", got.Profile(), want.Profile())
	}
	if name := got.Catalogue(English).Text("move.nudge"); name != "Shove" {
		t.Errorf("the move is called %q", name)
	}
	for _, name := range []string{"kindlet", "kindlet.idle", "sploop.back", "sploop.back.idle", "frondle"} {
		wanted, exists := want.Picture(name)
		if picture, has := got.Picture(name); has != exists || !reflect.DeepEqual(picture, wanted) {
			t.Errorf("the picture %s differs", name)
		}
	}
	for name, online := range map[string]bool{"honk": true, "cry.kindlet": true, "ui.move": true, "glade": false} {
		piece, _ := got.Music(name)
		if bytes.Equal(must(piece.Read()), []byte(score)) != online {
			t.Errorf("%s is there: %t", name, !online)
		}
	}
}

func TestABakersRefusalReadsAsOnTheDesktop(t *testing.T) {
	dir, words := t.TempDir(), must(Edition("dawn")).Catalogue(English)
	sound := installCart(t, dir, "cup", "")
	throws := installCart(t, dir, "throws", "", "main.lua", `error("boom")`)
	loose := installCart(t, dir, "loose", `seal = "open"`)
	for _, bad := range []struct {
		file     []byte
		promised *mods.Cart
		says     string
	}{
		{[]byte("junk"), sound, words.Text("cart.not_as_promised")},
		{must(throws.Packed()), sound, words.Text("cart.not_as_promised")},
		{must(throws.Packed()), throws, "boom"},
		{must(loose.Packed()), loose, "loose"},
	} {
		_, err := BakeCart(bad.file, promiseOf(bad.promised))
		if err == nil {
			t.Fatalf("%s was baked", bad.promised.ID)
		}
		var told Failure
		if err := json.Unmarshal(must(json.Marshal(FailureOf(err))), &told); err != nil {
			t.Fatal(err)
		}
		if got := words.Explain(told.Err()); got != words.Explain(err) || !strings.Contains(got, bad.says) {
			t.Errorf("got %q, want %q with %q", got, words.Explain(err), bad.says)
		}
	}
}
