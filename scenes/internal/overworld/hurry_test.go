package overworld_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/drive"
)

const hurryThings = `
[patch.maps.yard.things]
fighter = { at = "7,4", picture = "sign", talk = "if !met; set met; wild sploop 2 tease; end" }
offerer = { at = "7,5", picture = "sign", talk = "ask world.yes; if yes; gift frondle 5; end" }
swapper = { at = "11,4", picture = "sign", talk = "ask world.yes; if yes; swap zipwit latchet; end" }
`

// belongings is all that a hurried player could lose or be saddled with.
func belongings(s *world.State) string {
	var creatures []string
	for _, c := range s.Creatures() {
		line := c.ID + c.Species
		for _, move := range c.Moves {
			line += " " + move.ID
		}
		creatures = append(creatures, line)
	}
	slices.Sort(creatures)
	return fmt.Sprint(creatures, s.Bag, s.Money)
}

func TestNoRunOfOneButtonDoesWhatCannotBeUndone(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(filepath.Join(dir, "mods", "yard"), os.DirFS("testdata/yard")))
	must(t, os.WriteFile(filepath.Join(dir, "mods", "yard", "data", "z.toml"), []byte(hurryThings), 0o600))
	h, p := newGame(t, "dusk", drive.Dir(dir), drive.Options(hurried))
	must(t, p.Settle())
	base := h.Adventure().State().Clone()
	learner, err := p.Rules.NewCreature("zipwit", 14, battle.DVs{})
	must(t, err)
	learner.ID, learner.Exp, learner.HP = "one", p.Rules.ExpAt("zipwit", 15)-1, learner.HP-5
	learner.Moves = []battle.KnownMove{{ID: "fizz", PP: 10}, {ID: "puff", PP: 10}, {ID: "dart_in", PP: 10}, {ID: "wing_clip", PP: 10}}
	base.Party = append([]battle.Creature{learner}, base.Party...)
	base.Bag["star_ring"], base.Bag["homing_seed"] = 1, 1

	waitsAt := func(kind world.PromptKind) bool {
		return h.Adventure().Prompt() != nil && h.Adventure().Prompt().Kind == kind
	}
	fightUntil := func(kind world.PromptKind) {
		approach(t, h, p, "yard.fighter")
		h.Until("the battle is over", func() bool {
			if h.Fight(); waitsAt(world.Say) {
				h.Tap(game.Confirm)
			}
			return waitsAt(kind)
		})
	}
	situations := []struct {
		name  string
		reach func()
		then  func() bool // what must hold afterwards, if not only that the belongings are the same
	}{
		{"lesson", func() { fightUntil(world.PickMove) }, func() bool {
			return waitsAt(world.PickMove) && belongings(h.Adventure().State()) == belongings(base)
		}},
		{"evolution", func() {
			must(t, h.Adventure().Use("honey_drop", 1))
			h.Until("it glows", func() bool { h.Tap(game.Confirm); return waitsAt(world.Evolve) })
		}, func() bool { return waitsAt(world.Evolve) || h.Adventure().State().Party[1].Species == "cindercoil" }},
		{"gift", func() { approach(t, h, p, "yard.offerer") }, nil},
		{"swap", func() { approach(t, h, p, "yard.swapper") }, nil},
		{"buying", func() { approach(t, h, p, "yard.clerk") }, nil},
		{"selling", func() { approach(t, h, p, "yard.clerk"); h.Tap(game.Right) }, nil},
		{"release", func() { approach(t, h, p, "yard.boxes"); h.Press("party 1"); h.Focus("Release") }, nil},
		{"medicine", func() { h.menu("world.menu.bag") }, nil},
		{"tools", func() { h.menu("world.menu.bag"); h.Tap(game.Right, game.Right) }, nil},
		{"battle bag", func() { approach(t, h, p, "yard.fighter"); h.Press("BAG") }, nil},
	}
	runs := map[string]func(){"Confirm": func() { h.Tap(game.Confirm) }, "Back": func() { h.Tap(game.Back) }}
	spots := map[string]image.Point{}
	for _, spot := range []image.Point{{700, 130}, {700, 290}, {700, 320}, {880, 300}} {
		spots[spot.String()], runs[spot.String()] = spot, func() { h.ClickAt(spot) }
	}
	for _, situation := range situations {
		for name, press := range runs {
			must(t, h.scene.Resume(*base.Clone(), 1))
			h.ClickAt(spots[name])
			situation.reach()
			for range 24 {
				press()
				h.Player.Tick(3)
			}
			safe := belongings(h.Adventure().State()) == belongings(base)
			if situation.then != nil {
				safe = situation.then()
			}
			if !safe {
				h.Fatalf("%s, by %s: left with %s", situation.name, name, belongings(h.Adventure().State()))
			}
			if name == "Back" && situation.name == "evolution" {
				h.Tap(game.Back)
				h.Shot("world-stop-evolving")
			}
			h.closeMenus()
		}
	}
}

func TestAStarterIsTakenOnlyOnPurpose(t *testing.T) {
	h, p := newGame(t, "dusk", drive.Options(hurried))
	for _, place := range []string{"study.keeper", "study.kindlet"} {
		must(t, p.Settle())
		for range 3 { // a scene on the way may cut the walk short
			if h.Adventure().Prompt() == nil || h.Adventure().Prompt().Kind != world.Choose {
				approach(t, h, p, place)
			}
		}
	}
	for range 40 {
		h.Tap(game.Confirm)
	}
	h.Until("the question is up", func() bool {
		if !h.Offers("Yes") {
			h.Tap(game.Confirm)
		}
		return h.Offers("Yes")
	})
	h.Shot("world-starter-question")
	if party := h.Adventure().State().Party; len(party) > 0 {
		t.Fatalf("took %s", party[0].Species)
	}
	h.Press("Yes")
	must(t, p.Settle())

	h.Adventure().State().Ticks = 3 * 60 * world.TicksPerSecond
	h.Tap(game.Menu)
	h.See("Played for 3 min")
	h.Adventure().State().Ticks = 725 * 60 * world.TicksPerSecond
	h.See("Played for 12h 5m")
	h.Shot("world-play-time")
	h.Press("CATALOGUE")
	h.Focus("Kindlet")
	h.See(h.T("world.catalogue.unfound"))
	h.Shot("world-catalogue-unfound")
}
