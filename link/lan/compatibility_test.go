package lan

import (
	"fmt"
	"slices"
	"testing"

	"linklings/battle"
)

func TestCompatibility(t *testing.T) {
	ours := hello{
		Name: "Ann", EngineVersion: "1.2.0", Generation: 1, Edition: "dawn", Fingerprint: "f", Ruleset: "r",
		Mods: []Mod{{"tuned", "1.0.0", true}, {"mine", "2.0.0", true}, {"hats", "1.0.0", false}},
	}
	for _, c := range []struct {
		change func(*hello)
		want   compatibility
		named  []string
	}{
		{func(h *hello) { h.Mods = h.Mods[:2] }, full, nil},
		{func(h *hello) { h.EngineVersion = "2.2.0" }, refused, []string{"link.differs.engine peer Ann ours 1.2.0 theirs 2.2.0"}},
		{func(h *hello) { h.EngineVersion, h.Fingerprint = "1.3.0", "g" }, engineSkew, []string{"link.differs.release peer Ann ours 1.2.0 theirs 1.3.0"}},
		{func(h *hello) { h.Generation, h.Edition = 2, "dusk" }, subset, []string{"link.differs.edition peer Ann ours dawn theirs dusk"}},
		{func(h *hello) { h.Ruleset = "s" }, rulesetSkew, []string{"link.differs.ruleset peer Ann ours r theirs s"}},
		{func(h *hello) { h.Fingerprint, h.Mods = "g", []Mod{{"tuned", "1.1.0", true}, {"yours", "3.0.0", true}} }, subset, []string{
			"link.differs.data peer Ann ours  theirs ",
			"link.differs.mod_version peer Ann mod tuned ours 1.0.0 theirs 1.1.0",
			"link.differs.mod_ours peer Ann mod mine ours 2.0.0 theirs ",
			"link.differs.mod_theirs peer Ann mod yours ours  theirs 3.0.0",
		}},
	} {
		theirs := ours
		c.change(&theirs)
		got, differences := compareHellos(ours, theirs)
		var named []string
		for _, difference := range differences {
			named = append(named, fmt.Sprint(difference))
		}
		if mirror, _ := compareHellos(theirs, ours); got != c.want || mirror != got || !slices.Equal(named, c.named) {
			t.Errorf("want %s: got %s and %s, %q", c.want, got, mirror, named)
		}
	}
}

func TestOtherDataIsPutDownToItsCause(t *testing.T) {
	cup, tuned := battle.CartPin{ID: "cup", Version: "1.0.0", Hash: "a"}, []Mod{{"tuned", "1.0.0", true}}
	for _, c := range []struct {
		ours, theirs hello
		want         string
	}{
		{hello{}, hello{}, "unmodded"},
		{hello{Mods: tuned}, hello{Mods: tuned}, "mods_alike"},
		{hello{Cart: cup, Mods: tuned}, hello{}, "cart_ours"},
		{hello{}, hello{Cart: cup, Generation: 2}, "cart_theirs"},
		{hello{Cart: cup}, hello{Cart: battle.CartPin{ID: "cup", Version: "1.1.0", Hash: "b"}}, "cart_other"},
		{hello{Cart: cup, Mods: tuned}, hello{Cart: battle.CartPin{ID: "cup", Version: "1.0.0", Hash: "b"}, Mods: tuned}, "cart_altered"},
		{hello{Cart: cup}, hello{Cart: cup, Mods: tuned}, "mod_theirs"},
	} {
		c.theirs.Fingerprint = "other"
		if _, named := compareHellos(c.ours, c.theirs); len(named) < 2 || named[1].Key != "link.differs."+c.want {
			t.Errorf("want %s: got %v", c.want, named)
		}
	}
}
