package world

import (
	"errors"
	"image"
	"slices"
	"testing"
)

func TestWhereButtonsLead(t *testing.T) {
	for name, c := range map[string]struct {
		rows, thing, buttons string
		x, y                 int
	}{
		"wall and edge":     {"S.#", "", "rrudl", 0, 0},
		"ledge down":        {"S _ .", "", "d", 0, 2},
		"ledge back up":     {". _ S", "", "u", 0, 2},
		"ledge onto a wall": {"S _ #", "", "d", 0, 0},
		"ice to floor":      {"S///..", "", "r", 4, 0},
		"ice to wall":       {"S///#", "", "r", 3, 0},
		"ice to a person":   {"S////", `things.p = {at = "3,0", look = "kid"}`, "r", 2, 0},
		"belt":              {"S... >>>.", "", "d", 3, 1},
		"against a belt":    {".>>S", "", "l", 3, 0},
		"shut gate":         {"S.g.", `things.g = {at = "g", tile = "wall", if = "!open"}`, "rrr", 1, 0},
		"switch and gate":   {"S1g.", `things.g = {at = "g", tile = "wall", if = "!_open"}` + "\n" + `things.s = {at = "1", step = "toggle _open"}`, "rrr", 3, 0},
		"turned back":       {"S.x.", `things.x = {at = "x", step = "move player left 2"}`, "rr", 0, 0},
		"thorn and pond":    {"~S%", "", "rarlal", 1, 0},
	} {
		t.Run(name, func(t *testing.T) {
			s := play(t, mapOf("a", c.rows, c.thing))
			s.press(c.buttons)
			s.wantAt("a", c.x, c.y)
		})
	}
}

func TestATapTurnsAndRunningDoublesThePace(t *testing.T) {
	s := play(t, mapOf("a", "S........."))
	s.Tick(Input{Walk: Right})
	if s.wantAt("a", 0, 0); s.state.Place.Facing != Right {
		t.Fatalf("faces %s", s.state.Place.Facing)
	}
	for !s.player.moving() {
		s.Tick(Input{Walk: Right})
	}
	for _, run := range []bool{false, true} {
		for range 2 * walkTicks {
			before := s.Stage().Camera.X
			s.Tick(Input{Walk: Right, Run: run})
			if moved := s.Stage().Camera.X - before; moved != 1+one(run && before >= footOf(image.Pt(3, 0)).X) {
				t.Fatalf("moved %d pixels from %d, running: %v", moved, before, run)
			}
		}
	}
}

func TestJoinsAndDoorsLeadBothWays(t *testing.T) {
	s := play(t, mapOf("a", ".. S.", `landing = "start"`, "spot = [1, 1]")+
		mapOf("b", ".S#D", `joins.west = "a -1"`, `enter = "tell hello; set _near"`, "spot = [2, 2]", `things.door = {at = "2,0", to = "c.door"}`, `things.d.at = "D"`)+
		mapOf("c", "S D", `things.door = {at = "D", to = "b.door"}`))
	s.press("rr")
	s.wantAt("b", 0, 0)
	s.wantHeard("talk.b.hello")
	s.wantHolds("_near been:b")
	s.press("rr")
	s.wantAt("c", 0, 0)
	s.wantHolds("!_near")
	s.press("d")
	s.wantAt("b", 1, 0)
	s.press("ll")
	s.wantAt("a", 1, 1)
	s.wantHeard("talk.b.hello autosave")
}

func TestFieldAbilitiesOpenTheWay(t *testing.T) {
	s := play(t, mapOf("a", "S%~."))
	s.press("ra")
	s.wantHeard("ability.trim.need")
	s.script("give shears")
	stamp := s.Stamp()
	s.press("arr")
	s.wantAt("a", 1, 0)
	s.script("badge fern")
	s.press("rr")
	if s.wantAt("a", 3, 0); s.Stamp() == stamp {
		t.Error("the scenery was not told of the cleared thorn")
	}
}

func TestTalkingReachesOverCountersAndParcelsGoOnce(t *testing.T) {
	s := play(t, mapOf("a", "hS=c .p..",
		`things.clerk = {at = "c", look = "kid"}`, `things.p = {at = "p", item = "tonic 2"}`, `things.h = {at = "h", item = "ring", hidden = true}`))
	s.press("radaad")
	s.wantHeard("talk.a.clerk world.found_many")
	s.wantAt("a", 1, 1)
	s.press("lu")
	s.wantAt("a", 0, 0)
	s.press("rrl")
	s.wantHolds("item:tonic=2 !item:ring")
}

func TestTrainerSpotsFightsOnceAndWalksBack(t *testing.T) {
	s := play(t, mapOf("a", "S.... ....t", `things.tam = {at = "t", trainer = "tam", face = "left", sight = 3}`))
	s.script("gift bear 50")
	s.heard = nil
	s.press("d")
	s.wantHeard("")
	s.press("r")
	s.wantHeard("trainer.tam.before battle trainer.tam.lost world.prize")
	s.wantHolds("beat:tam money=450")
	s.press("rrra")
	s.wantAt("a", 3, 1)
	s.wantHeard("trainer.tam.after")
}

func TestWanderersKeepToTheirPatch(t *testing.T) {
	s := play(t, mapOf("a", "..... .Sw#. ..x.. .....", `things.w = {at = "w", look = "kid", wander = 1}`, `things.x.at = "x"`))
	visited := map[image.Point]bool{}
	for range 60_000 {
		s.Tick(Input{})
		visited[s.actor("w", nil).cell] = true
	}
	want := []image.Point{{1, 0}, {2, 0}, {3, 0}, {2, 1}}
	for _, p := range want {
		if !visited[p] || len(visited) != len(want) {
			t.Fatalf("visited %v, want %v", visited, want)
		}
	}
}

func TestTravelNeedsAVisit(t *testing.T) {
	s := play(t, mapOf("a", "S.", `landing = "start"`)+mapOf("b", ".S", `landing = "start"`, `joins.west = "a"`))
	if err := s.Travel("b"); !errors.Is(err, errNotBeen) {
		t.Fatal(err)
	}
	s.press("rrll")
	must(t, s.Travel("b"))
	s.settle()
	s.wantAt("b", 1, 0)
}

func TestAPlaceThatHasGoneGivesWayToTheLastRest(t *testing.T) {
	s := play(t, mapOf("a", "S.#"))
	s.press("r")
	s.script("heal")
	for _, lost := range []Place{{"gone", 0, 0, Down}, {"a", 2, 0, Down}, {"a", -1, 7, Down}, {"a", 0, 0, "askew"}} {
		state := s.state.Clone()
		state.Place = lost
		if _, err := s.Play(state, Setup{}); err != nil || state.Place.X != 1 {
			t.Errorf("from %v: at %v, %v", lost, state.Place, err)
		}
	}
}

func TestLargeTilesCoverTheirBlocks(t *testing.T) {
	s := play(t, mapOf("a", "TTT.T TTT.. ..S.."))
	var got []string
	for _, sprite := range s.standing(join{area: s.area}) {
		got = append(got, sprite.Picture+sprite.Foot.String())
	}
	// The lone one hangs over the map's corner.
	if want := []string{"tree(16,32)", "tree(32,32)", "tree(80,16)"}; !slices.Equal(got, want) {
		t.Errorf("drew %v, want %v", got, want)
	}
}

func TestRouteFindsItsWayOverIceAndLedges(t *testing.T) {
	s := play(t, mapOf("a", "S//// ####/ .%.// _#### ..p..", `things.p = {at = "p", item = "tonic"}`))
	if _, ok := s.Route("a.p"); ok {
		t.Fatal("found a way through the thorn")
	}
	s.script("give shears")
	legs, _ := s.Route("a.p")
	buttons := ""
	for _, leg := range legs {
		if buttons += string(leg.Way[0]); leg.Use {
			buttons += "a"
		}
	}
	if s.press(buttons); buttons != "rdllalldrra" {
		t.Errorf("pressed %s", buttons)
	}
	s.wantHolds("item:tonic")
}
