package loader

import (
	"bytes"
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
		got, err := Unbake(edition, file)
		if err != nil {
			t.Fatal(err)
		}
		if got.Profile() != want.Profile() || !reflect.DeepEqual(got.Rules.Dataset(), want.Rules.Dataset()) {
			t.Errorf("%s: the rules differ", edition)
		}
		if !reflect.DeepEqual(got.Rentals, want.Rentals) || !reflect.DeepEqual(got.Catalogue(English), want.Catalogue(English)) {
			t.Errorf("%s: the rentals or the text differ", edition)
		}
		for id, written := range want.animations {
			if !reflect.DeepEqual(got.Animation(id), written) {
				t.Errorf("%s: the animation %s differs", edition, id)
			}
		}
		if !reflect.DeepEqual(got.manners, want.manners) {
			t.Errorf("%s: the manners differ", edition)
		}
		for name, piece := range want.fold.music {
			score, _ := piece.Read()
			unbaked, _ := got.Music(name)
			if copied, _ := unbaked.Read(); len(score) == 0 || !bytes.Equal(copied, score) || unbaked.Path != piece.Path {
				t.Errorf("%s: the music %s differs", edition, name)
			}
		}
	}
}

func TestABakedEditionWithOtherRulesIsRefused(t *testing.T) {
	_, file := baked(t, "dawn")
	_, err := Unbake("dawn", bytes.Replace(file, []byte(`"power":40`), []byte(`"power":41`), 1))
	if err == nil || !strings.Contains(err.Error(), "fingerprint") {
		t.Errorf("got %v", err)
	}
}
