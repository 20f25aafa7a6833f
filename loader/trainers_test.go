package loader

import (
	"bytes"
	"strings"
	"testing"

	"linklings/assets"
	"linklings/assets/art"
)

func TestEveryTrainerOfTheEditionsHasAFigure(t *testing.T) {
	for _, edition := range assets.Editions() {
		c := must(Edition(edition))
		data := c.World().Data()
		if _, drawn := c.Picture(data.Start.Look + art.Behind); !drawn {
			t.Errorf("%s: the player has none", edition)
		}
		for id, trainer := range data.Trainers {
			if _, drawn := c.Picture(trainer.Look + art.Front); !drawn {
				t.Errorf("%s: %s has none", edition, id)
			}
		}
	}
}

func TestABrowserDownloadsNoTrainers(t *testing.T) {
	for name, pack := range assets.Packs() {
		for sheet, index := range pack.Indexes {
			if strings.Contains(index, "pim"+art.Front) {
				t.Errorf("the pack %s lists %s", name, sheet)
			}
		}
	}
}

func TestAChangedWalkerIsNotHiddenByItsOldFigures(t *testing.T) {
	dir, sheet := t.TempDir(), painted(48, 96)
	install(t, dir, "a", "", "art/wren.sheet.png", sheet, "art/girl.sheet.png", sheet, "art/boy.sheet.png", sheet, "art/boy.front.png", painted(64, 64),
		"data/a.toml", `patch.pictures."pim.sheet".colours = {"#84c844" = "#010203"}`)
	c := normal(dir)
	for name, want := range map[string]bool{"wren.behind": false, "girl.front": false, "boy.front": true, "tor.front": true} {
		if _, has := c.Picture(name); has != want {
			t.Errorf("%s exists: %v %s", name, has, failures(c))
		}
	}
	if pim, _ := c.Picture("pim.front"); !bytes.Contains(pim.Pix, []byte{1, 2, 3, 255}) {
		t.Error("pim.front is not recoloured")
	}
}

func TestCheckKnowsTrainersFigures(t *testing.T) {
	audited(t, onDusk, `
		art/tor.front.png: the picture "tor.front" is 32x48, but a trainer's figure is 64x64
		art/girl.front.nobody.png: nothing uses the picture "girl.front.nobody"
		art/mum.front.png: nothing uses the picture "mum.front"`,
		"art/tor.front.png", painted(32, 48), "art/girl.front.nobody.png", painted(64, 64), "art/mum.front.png", painted(64, 64),
		// These are as the docs have them.
		"art/girl.front.holly.png", painted(64, 64), "art/wren.behind.png", painted(64, 64), "art/porter.sheet.png", painted(48, 96))
}
