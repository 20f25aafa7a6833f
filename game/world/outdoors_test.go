package world

import (
	"image"
	"testing"

	"linklings/battle"
)

const pondMap = `
[items.rod]
keep = true
use = "fish"
[tiles.mere]
ability = "float"
wild = "water"
[maps.a]
tileset = "t"
legend = {"~" = "mere"}
wild.rod = ["bear 7 1"]
rows = """
s...~
.....
_....
....h"""
things = {start = {at = "s"}, hoard = {at = "h", item = "tonic", hidden = true}}
`

// castUntil casts, and strikes at the first tick at which ready holds.
func (s *session) castUntil(ready func(*cast) bool) {
	s.Tick(Input{Use: true})
	for s.Fishing() {
		s.Tick(Input{Use: ready(s.cast)})
	}
}

func TestAFishIsLandedOnlyByStrikingAtTheBite(t *testing.T) {
	s := play(t, pondMap)
	s.script("gift cub 5")
	s.press("rrr")
	s.heard = nil
	s.press("a")
	s.wantHeard("ability.float.need")

	s.state.Bag["rod"] = 1
	for want, ready := range map[string]func(*cast) bool{
		"world.fishing.early": func(c *cast) bool { return c.ticks == c.bite-2 },
		"world.fishing.late":  func(*cast) bool { return false },
	} {
		s.castUntil(ready)
		s.settle()
		s.wantHeard(want)
	}
	s.castUntil(func(c *cast) bool { return c.ticks == c.bite+biteTicks-1 })
	if p := s.Prompt(); p == nil || p.Kind != Battle || !s.state.Seen["bear"] {
		t.Fatalf("nothing was hooked: %+v", p)
	}
}

func TestARodFromTheBagNeedsWaterAndIsKept(t *testing.T) {
	s := play(t, pondMap)
	s.script("gift cub 5; give rod")
	if s.Use("rod", 0) == nil {
		t.Error("it was cast at grass")
	}
	s.press("rrr")
	must(t, s.Use("rod", 0))
	if s.Tick(Input{Walk: Left}); s.Fishing() || s.Prompt() != nil || s.state.Bag["rod"] != 1 {
		t.Error("turning away did not reel in")
	}
}

func TestTheLeadCreatureWalksWhereThePlayerHasBeen(t *testing.T) {
	s := play(t, pondMap)
	s.script("gift cub 5; gift bear 5")
	follower := func() []Sprite { return s.AppendFollower(nil, func(c battle.Creature) string { return c.Species }) }
	if follower() != nil {
		t.Error("it is out before the first step")
	}
	s.press("r")
	last := follower()[0].Foot
	for _, way := range []Direction{Down, Left, Down, Right} {
		for s.Tick(Input{Walk: way}); s.player.facing != way || s.player.rest > 0 || !s.player.moving(); {
			s.Tick(Input{Walk: way})
		}
		for s.player.moving() {
			now := follower()[0].Foot
			if jump := now.Sub(last); !jump.In(image.Rect(-4, -5, 5, 6)) {
				t.Fatalf("going %s, it jumped by %v", way, jump)
			}
			last = now
			s.Tick(Input{})
		}
	}
	s.wantAt("a", 1, 3)
	if s.state.Party[0].HP = 0; follower()[0].Picture != "bear" {
		t.Error("a fainted creature walks")
	}
	s.heard, s.player.facing = nil, Left
	s.press("a")
	s.wantHeard("world.follower.scent")
}

func TestASaveOnChangedMapsIsMovedOutOfATrap(t *testing.T) {
	s := play(t, `
[maps.a]
tileset = "t"
rows = "s.#.x.#.f"
spot = [50, 50]
things = {start = {at = "s"}, ferry = {at = "f", look = "kid", talk = "warp a.start"}, lever = {at = "x", step = "set open"}, gate = {at = "2,0", tile = "floor", if = "open"}}`)
	for _, c := range []struct {
		maps    string
		x, want int
	}{{s.state.Maps, 3, 3}, {"", 3, 0}, {"", 1, 1}, {"", 7, 7}, {s.state.Maps, 2, 0}} {
		state := &State{Maps: c.maps, Place: Place{"a", c.x, 0, Down}, Rest: Place{"a", c.x, 0, Down}}
		_, err := s.Play(state, Setup{})
		if must(t, err); state.Place.X != c.want || state.Rest.X != c.want {
			t.Errorf("%+v: stands at %d and rests at %d", c, state.Place.X, state.Rest.X)
		}
	}
}
