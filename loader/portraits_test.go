package loader

import (
	"bytes"
	"testing"
)

func TestAChangedWalkerTakesItsPortraitsAlong(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "a", "", "art/mum.sheet.png", painted(48, 96), "data/a.toml", `patch.pictures."pim.sheet".colours = {"#84c844" = "#010203"}`)
	c := normal(dir)
	for _, name := range []string{"mum.portrait", "mum.portrait.glad"} {
		if _, has := c.Picture(name); has {
			t.Errorf("%s is still shown %s", name, failures(c))
		}
	}
	if pim, _ := c.Picture("pim.portrait.sly"); !bytes.Contains(pim.Pix, []byte{1, 2, 3, 255}) {
		t.Error("pim.portrait.sly is not recoloured")
	}
}

func TestCheckKnowsPortraits(t *testing.T) {
	audited(t, onDusk, `
		data/a.toml:1: maps.home.things.mum: there is no picture "mum.portrait.gald"
		art/tor.portrait.png: the picture "tor.portrait" is 32x48, but a portrait is 64x64
		art/pim.portrait.bored.png: nothing uses the picture "pim.portrait.bored"`,
		"data/a.toml", `patch.maps.home.things.mum.talk = "as mum gald; say tired; as boy glad; say tired; set hearth_mum"`,
		"art/tor.portrait.png", painted(32, 48), "art/pim.portrait.bored.png", painted(64, 64), "art/gardener.portrait.png", painted(64, 64))
}
