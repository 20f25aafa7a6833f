package world

import (
	"slices"
	"testing"

	"linklings/battle"
)

// playPond has a whirl ring two cells right of the start, over a sea bed with a cave.
func playPond(t *testing.T) *session {
	t.Helper()
	return play(t, `
[items.bell]
keep = true
[abilities.dive]
if = "item:bell"
ride = "raft"
[tiles.whirl]
ability = "dive"
[tilesets.bed]
ground = "floor"
indoors = true
vessel = "bell"
[maps.bed]
tileset = "bed"
rows = "u..p.c"
things.up = {at = "u", to = "a.whirl"}
things.pearl = {at = "p", step = "set pearl"}
things.cave = {at = "c", to = "cave.mouth"}
[maps.cave]
tileset = "bed"
rows = "m.b"
things.mouth = {at = "m", to = "bed.cave"}
things.brute = {at = "b", talk = "fight brute", picture = "rock"}
`+mapOf("a", "S.W", `legend.W = "whirl"`, `landing = "start"`, `things.whirl = {at = "W", to = "bed.up", if = "item:bell"}`))
}

func (s *session) shows(picture string) bool {
	all := s.AppendFollower(s.Stage().Sprites, func(battle.Creature) string { return "follower" })
	return slices.ContainsFunc(all, func(sprite Sprite) bool { return sprite.Picture == picture })
}

func TestAWhirlRingNeedsTheBell(t *testing.T) {
	s := playPond(t)
	s.press("rra")
	s.wantAt("a", 1, 0)
	s.wantHeard("ability.dive.need")
	if _, found := s.Route("bed.pearl"); found {
		t.Error("a route goes down with no bell")
	}
	s.script("give bell")
	if legs, found := s.Route("bed.pearl"); !found || len(legs) != 3 {
		t.Errorf("the route down is %v", legs)
	}
}

func TestThePlayerIsInTheVesselOnlyUnderWater(t *testing.T) {
	s := playPond(t)
	s.script("give bell; gift cub 5")
	s.press("rrr")
	s.wantAt("bed", 2, 0)
	if !s.Stage().Undersea || !s.shows("bell") || !s.shows("follower") || !s.shows("undersea.bubble") {
		t.Errorf("on the sea bed, the stage has %v", s.Stage().Sprites)
	}
	s.press("lll")
	s.wantAt("a", 0, 0)
	if s.Stage().Undersea || s.shows("bell") || !s.shows("follower") || s.shows("undersea.bubble") {
		t.Errorf("back on land, the stage has %v", s.Stage().Sprites)
	}
}

// highest walks one way through a door, and gives the most pixels that the vessel was seen to hang above the sea bed.
func (s *session) highest(way Direction) (most int) {
	for from := s.area; s.area == from || !s.Free(); s.Tick(Input{Walk: way}) {
		if p := s.Prompt(); p != nil {
			s.reply(p)
		}
		if _, foot, seen := s.Diver(); seen {
			most = max(most, s.player.foot().Y-foot.Y)
		}
		if s.area != from {
			way = ""
		}
	}
	return most
}

func TestTheVesselIsWoundOnlyBetweenAirAndWater(t *testing.T) {
	s := playPond(t)
	s.script("give bell")
	for i, door := range []struct {
		way  Direction
		want int
	}{{Right, hoistHeight}, {Right, 0}, {Left, 0}, {Left, hoistHeight}} {
		if got := s.highest(door.way); got != door.want {
			t.Errorf("door %d hoisted it %d, want %d", i, got, door.want)
		}
	}
	s.script("warp bed.pearl")
	if _, foot, _ := s.Diver(); foot != s.player.foot() {
		t.Errorf("after a warp it hangs at %v", foot)
	}
}

func TestASaveUnderWaterResumesThereAndABlackoutEndsAshore(t *testing.T) {
	s := playPond(t)
	s.script("give bell; gift cub 5")
	s.press("rrrrrr")
	resumed, err := s.Play(s.State().Clone(), Setup{})
	must(t, err)
	s.Adventure = resumed
	s.settle()
	s.wantAt("cave", 1, 0)
	if !s.shows("bell") {
		t.Error("the save lost its bell")
	}
	if s.Travel("a") == nil {
		t.Error("fast travel left from the sea bed")
	}
	s.press("a")
	s.wantAt("a", 0, 0)
	if s.shows("bell") {
		t.Error("the player woke in the bell")
	}
}
