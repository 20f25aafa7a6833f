package club

import (
	"testing"

	"linklings/assets"
	"linklings/link/lan"
	"linklings/scenes/internal/drive"
)

func TestEveryCodeHasItsPictures(t *testing.T) {
	seen := map[string]bool{}
	for last := range 256 {
		seen[codeSpecies(lan.Code{7: byte(last)})[0]] = true
	}
	for species := range seen {
		if _, ok := assets.Picture(species + ".icon"); !ok {
			t.Errorf("%s has no icon", species)
		}
	}
	if len(seen) != 30 {
		t.Errorf("%d creatures", len(seen))
	}
}

func TestBothScreensShowTheSameCreatures(t *testing.T) {
	port := freePort(t)
	fast := modded(t, `version = "1.0.0"`, "data/fast.toml", "[patch.species.zipwit.base]\nspe = 140")
	ann := arrive(t, "Ann", fast, port, []string{"kindlet"}, drive.Window(640, 480))
	bo := arrive(t, "Bo", edition(t, "dusk"), port, []string{"sploop"})
	drive.Together(ann.Player, bo.Player)
	ann.Press("Host a link")
	bo.Press("Ann")
	compare := func(moment string) {
		for _, m := range []member{ann, bo} {
			m.See("Check that both screens show these creatures")
			m.Shot("club-code-" + moment + "-" + m.Slot.Save.State.Name)
		}
		if code := ann.visit().status.Code; code != bo.visit().status.Code || code == (lan.Code{}) {
			t.Errorf("%s: %x and %x", moment, code, bo.visit().status.Code)
		}
	}
	compare("knock")
	ann.Press("Accept")
	ann.See("Linked with")
	bo.See("Linked with")
	compare("linked")
}
