package loader

import (
	"bytes"
	"hash/crc32"
	"reflect"
	"strings"
	"testing"

	"linklings/assets"
)

func baked(t *testing.T, edition string) (*Content, []byte) {
	t.Helper()
	content, err := Edition(edition)
	if err != nil {
		t.Fatal(err)
	}
	file, err := content.Bake()
	if err != nil {
		t.Fatal(err)
	}
	return content, file
}

func TestABakedEditionIsTheSameOnline(t *testing.T) {
	for _, edition := range assets.Editions() {
		want, file := baked(t, edition)
		got, err := Unbake(file)
		if err != nil {
			t.Fatal(err)
		}
		if got.Profile() != want.Profile() || !reflect.DeepEqual(got.Rules.Dataset(), want.Rules.Dataset()) {
			t.Errorf("%s: the rules differ", edition)
		}
		if !reflect.DeepEqual(got.Rentals, want.Rentals) {
			t.Errorf("%s: the rentals differ", edition)
		}
		for key, text := range got.fold.text[English] {
			if want.Catalogue(English).Text(key) != text {
				t.Errorf("%s: the text %s differs", edition, key)
			}
		}
		for id := range want.animations {
			if !reflect.DeepEqual(got.Animation(id), want.Animation(id)) {
				t.Errorf("%s: the animation %s differs", edition, id)
			}
		}
		if !reflect.DeepEqual(got.manners, want.manners) {
			t.Errorf("%s: the manners differ", edition)
		}
		for _, name := range []string{"title", "battle.link", "victory", "cry.kindlet", "ui.move", "move.zap"} {
			piece, _ := want.Music(name)
			score, _ := piece.Read()
			unbaked, _ := got.Music(name)
			if copied, _ := unbaked.Read(); len(score) == 0 || !bytes.Equal(copied, score) || unbaked.Path != piece.Path {
				t.Errorf("%s: the music %s differs", edition, name)
			}
		}
	}
}

func TestABakeLeavesOutTheAdventure(t *testing.T) {
	_, file := baked(t, "dusk")
	content := must(Unbake(file))
	for key, online := range map[string]bool{"talk.challenge.button": true, "talk.lodge_host.welcome": false, "talk.net_loft.offer": false} {
		if content.Catalogue(English).Has(key) != online {
			t.Errorf("%s is there: %t", key, !online)
		}
	}
	for _, name := range []string{"cave", "battle.maud", "hall.warden", "battle.spire", "entrance"} {
		if _, has := content.Music(name); has {
			t.Errorf("it has the piece %s", name)
		}
	}
}

func TestADamagedBakeIsRefused(t *testing.T) {
	_, file := baked(t, "dawn")
	flipped := bytes.Clone(file)
	flipped[bytes.IndexByte(file, '\n')+1] ^= 1 // in the first animation
	for _, damaged := range [][]byte{nil, file[:100], file[:len(file)-1], flipped} {
		if _, err := Unbake(damaged); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%d bytes gave %v", len(damaged), err)
		}
	}
}

func TestABakedEditionWithOtherRulesIsRefused(t *testing.T) {
	_, file := baked(t, "dawn")
	_, err := Unbake(summed(bytes.Replace(file[:len(file)-crc32.Size], []byte(`"power":40`), []byte(`"power":41`), 1)))
	if err == nil || !strings.Contains(err.Error(), "fingerprint") {
		t.Errorf("got %v", err)
	}
}
