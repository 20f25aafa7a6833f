package document

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestEachKindOfSlipFindsItsName(t *testing.T) {
	known := []string{"item", "title", "tile", "music", "things", "trainer"}
	for typed, meant := range map[string]string{
		"titel": "title", "itme": "item", "tlie": "tile", "msuic": "music", "thnigs": "things", "trianer": "trainer",
		"titles": "title", "musc": "music", "trainor": "trainer", "Title": "title",
	} {
		if hint := Suggest(typed, slices.Values(known)); !strings.Contains(hint, strconv.Quote(meant)) {
			t.Errorf("%s gives%s, want %s", typed, hint, meant)
		}
	}
}
