package assets

import (
	"strings"
	"testing"
)

func TestABrowserFetchesNoPictureOfABossOrTheTower(t *testing.T) {
	fetched := map[string]bool{}
	for _, index := range Packs()[firstPack].Indexes {
		for line := range strings.Lines(index) {
			name, _, _ := strings.Cut(line, " ")
			fetched[name] = true
		}
	}
	if !fetched["meadow"] {
		t.Fatal("a link battle's backdrop is not fetched")
	}
	for _, name := range []string{"backdrop.maud", "backdrop.spire", "emblem.pim", "maud.front", "septima.front", "tower.side"} {
		if _, exists := Picture(name); !exists || fetched[name] {
			t.Errorf("%s exists: %t, and is fetched: %t", name, exists, fetched[name])
		}
	}
}
