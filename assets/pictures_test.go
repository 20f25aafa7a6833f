package assets

import (
	"bytes"
	"testing"

	"linklings/assets/art"
)

func TestBakedPicturesAreTheRenderedOnes(t *testing.T) {
	layers, err := Layers("dawn")
	if err != nil {
		t.Fatal(err)
	}
	lib, err := art.Load(layers...)
	if err != nil {
		t.Fatal(err)
	}
	for _, names := range lib.Defined(0) {
		for _, name := range names {
			if _, ok := Picture(name); !ok {
				t.Errorf("%s is not baked: run make generate", name)
			}
		}
	}
	for _, name := range []string{"font./", "panel.paper", "grass"} {
		want, err := lib.Image(name)
		if got, _ := Picture(name); err != nil || got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%s differs from its source: %v", name, err)
		}
	}
}

func TestAnUnknownEditionNamesTheRealOnes(t *testing.T) {
	if _, err := Layers("noon"); err == nil || err.Error() != `there is no edition "noon": choose dawn or dusk` {
		t.Errorf("got %v", err)
	}
}
