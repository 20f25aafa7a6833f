package overworld_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/drive"
)

const lairThings = `
[patch.maps.yard.things]
lair = { at = "7,4", picture = "sign", talk = "give star_ring 2; wild sploop 2 tease" }
`

func TestOnlyTheFirstCatchOfAKindOpensItsPage(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(filepath.Join(dir, "mods", "yard"), os.DirFS("testdata/yard")))
	must(t, os.WriteFile(filepath.Join(dir, "mods", "yard", "data", "z.toml"), []byte(lairThings), 0o600))
	h, p := newGame(t, "dusk", drive.Dir(dir), drive.Options(hurried))
	must(t, p.Settle())
	hurryTo := func(what string, there func() bool) {
		h.Until(what, func() bool {
			if !there() && len(h.Screen().Controls) == 0 {
				h.Tap(game.Confirm)
			}
			return there()
		})
	}
	atPage := func() bool { return h.Sees(h.T("world.catalogue.new")) }
	for _, first := range []bool{true, false} {
		approach(t, h, p, "yard.lair")
		hurryTo("the battle begins", func() bool { return h.Offers("BAG") })
		h.Press("BAG")
		if h.Sees("Throw another Star Ring") == first {
			h.Fatalf("the last battle's ring is not the one on offer")
		}
		h.Press("Star Ring")
		hurryTo("the catch is kept", func() bool { return atPage() || h.Offers("Yes") })
		if atPage() != first {
			h.Fatalf("the page opens: %v", !first)
		}
		if first {
			h.See("60 cm")
			h.See("Caught 2/151")
			h.Shot("world-new-page")
			h.Press("Continue")
		}
		must(t, p.Settle())
	}
	if party := h.Adventure().State().Party; len(party) != 3 {
		t.Errorf("the party is %v", party)
	}
}

func TestALevelFromAnItemShowsItsStats(t *testing.T) {
	h, p, _ := inYard(t, "dawn")
	state := h.Adventure().State()
	before := p.Rules.Stats(state.Party[0])
	must(t, h.Adventure().Use("honey_drop", 0))
	h.See(fmt.Sprintf("%d → %d", before.Spc, p.Rules.Stats(state.Party[0]).Spc))
	h.Shot("world-level")
	if prompt := h.Adventure().Prompt(); prompt.Kind != world.Say {
		t.Errorf("the stats stand over a prompt of kind %s", prompt.Kind)
	}
}
