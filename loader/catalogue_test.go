package loader

import (
	"errors"
	"fmt"
	"testing"

	"linklings/mods"
)

func TestCatalogueWordsMessages(t *testing.T) {
	c := &Catalogue{
		entries: wording{"met": "¡{who} vio a {species:id}!", "old": "Con {peer}."},
		english: wording{"old": "Done.", "met": "{who} saw {species:id}!", "species.kit": "Kit", "odd": "{a} {b} {", "mods.within": "{name}: {reason}"},
	}
	for _, got := range [][2]string{
		{c.Text("met", "who", "Ana", "id", "kit"), "¡Ana vio a Kit!"},
		{c.Text("met", "who", "{species:id}", "id", "stray"), "¡{species:id} vio a stray!"},
		{c.Text("odd", "a", "1", "b"), "1 {b} {"},
		{c.Text("old") + c.Text("old", "a", "1") + c.Text("old", "peer", "Bo"), "Done.Done.Con Bo."},
		{c.Text("absent", "a", "1"), "absent"},
		{c.Explain(fmt.Errorf("wrapped: %w", refuse("odd", "a", "x", "b", "y"))), "x y {"},
		{c.Explain(&mods.Within{Name: "Mod", Err: refuse("species.kit")}), "Mod: Kit"},
		{c.Explain(errors.New("disk on fire")), "disk on fire"},
	} {
		if got[0] != got[1] {
			t.Errorf("got %q, want %q", got[0], got[1])
		}
	}
}
