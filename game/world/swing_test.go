package world

import (
	"image"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
)

// swingMap is the map "a", in which P is a post and : is a pit.
func swingMap(rows string, fields ...string) string {
	return `
[abilities.vine]
if = "hooked"
reach = 3
hook = "hoop"
line = "rope"
[tiles.post]
stands = true
swing = "vine"
[tiles.pit]
solid = true
` + mapOf("a", rows, append(fields, `legend = {P = "post", ":" = "pit"}`)...)
}

func TestSwingCrossesOnlyAClearGapWithinReach(t *testing.T) {
	for rows, x := range map[string]int{
		"SP:P.": 3, "SP:::P.": 5, "SP~:P.": 4, "SP:P:P": 3,
		"SP::::P": 1, "SP:T:P": 1, "SP:.:P": 1, "SP::..": 1, "S.::P.": 1, "SP::": 1, "SPP..": 2,
	} {
		t.Run(rows, func(t *testing.T) {
			s := play(t, swingMap(rows))
			s.script("set hooked")
			s.press("rr")
			s.wantAt("a", x, 0)
		})
	}
}

func TestSwingNeedsItsAbilityAndGoesBothWays(t *testing.T) {
	s := play(t, swingMap("S P : : P ."))
	s.press("dda")
	s.wantAt("a", 0, 1)
	s.wantHeard("ability.vine.need")
	s.script("set hooked")
	s.press("a")
	s.wantAt("a", 0, 4)
	s.wantHeard("ability.vine.use")
	s.press("u")
	s.wantAt("a", 0, 1)
	s.wantHeard("")
}

func TestSwingNeedsRoomToLandAndThenTriggersTheCell(t *testing.T) {
	s := play(t, swingMap("SP::P.", `things.sitter = {at = "4,0", look = "kid", if = "!gone"}`, `things.mark = {at = "4,0", step = "set landed"}`))
	s.script("set hooked")
	s.press("rr")
	s.wantAt("a", 1, 0)
	s.script("set gone")
	s.press("r")
	s.wantAt("a", 4, 0)
	s.wantHolds("landed")
}

func TestRouteSwingsOnceItCan(t *testing.T) {
	s := play(t, swingMap("SP::P.", `things.far.at = "5,0"`))
	if _, found := s.Route("a.far"); found {
		t.Fatal("a route crosses the gap without the ability")
	}
	s.script("set hooked")
	legs, _ := s.Route("a.far")
	want := []Leg{{"a", image.Pt(0, 0), Right, false}, {"a", image.Pt(1, 0), Right, false}, {"a", image.Pt(4, 0), Right, false}}
	if !slices.Equal(legs, want) {
		t.Fatalf("the route is %v, want %v", legs, want)
	}
}

func TestSwingIsSmoothAndCarriesTheFollower(t *testing.T) {
	s := play(t, swingMap(".......  SP:::P. ......."))
	s.script("set hooked; gift cub 5")
	s.press("r")
	feet := func() map[string]image.Point {
		at := map[string]image.Point{}
		for _, sprite := range s.AppendFollower(s.Stage().Sprites, func(battle.Creature) string { return "cub" }) {
			at[sprite.Picture] = sprite.Foot
		}
		return at
	}
	before, ground := feet(), footOf(s.player.cell).Y
	highest, lowest, hooked := ground, ground, false
	for s.Tick(Input{Walk: Right}); ; s.Tick(Input{}) {
		now := feet()
		for _, who := range []string{"kid.sheet", "cub"} {
			if distance(before[who], now[who]) > 8 {
				t.Fatalf("%s jumped from %v to %v", who, before[who], now[who])
			}
		}
		highest, lowest = min(highest, now["kid.sheet"].Y), max(lowest, now["kid.sheet"].Y)
		hooked = hooked || now["hoop"] != image.Point{} && now["rope"] != image.Point{}
		before = now
		if s.Free() {
			break
		}
	}
	if !hooked || highest >= ground || lowest <= ground {
		t.Errorf("hooked is %v, and the feet went from %d to %d about %d", hooked, highest, lowest, ground)
	}
	if at, seen := s.followerCell(); !seen || at.cell != image.Pt(5, 0) {
		t.Errorf("the follower is at %v (seen: %v), and not beside the far post", at.cell, seen)
	}
}

func TestCordJoinsOnlyPairedPosts(t *testing.T) {
	s := play(t, swingMap("SP::P.", `things.tree = {at = "2,0", tile = "tree", if = "grown"}`))
	corded := func() bool {
		return slices.ContainsFunc(s.Scenery(), func(sprite Sprite) bool { return sprite.Picture == "rope" })
	}
	if !corded() {
		t.Error("a pair has no cord")
	}
	s.script("set grown")
	if corded() {
		t.Error("a cord runs through a tree")
	}
}

func TestSaveBeyondAGapStaysWhenTheMapsChange(t *testing.T) {
	s := play(t, swingMap("SP::P."))
	s.script("set hooked")
	s.press("rrr")
	s.state.Maps = "older"
	if !s.leadsToTown(s.state.Place) {
		t.Error("the way back over the gap was not found")
	}
	s.script("clear hooked")
	if s.leadsToTown(s.state.Place) {
		t.Error("a way back was found without the ability")
	}
}

func TestCheckAndShortcutsFollowASwing(t *testing.T) {
	const hermit = `things.hermit = {at = "6,0", look = "kid", talk = "say hello"}`
	for rows, want := range map[string]bool{"SP::P..": true, "SP::...": false} {
		s := play(t, swingMap(rows, hermit, `things.gift = {at = "0,0", step = "say gift; set hooked"}`))
		c := s.newChecker(Resources{})
		c.reach()
		if reached := len(c.problems) == 0; reached != want {
			t.Errorf("%s: the check says %v", rows, c.problems)
		}
		if heard := s.NewShortcuts().Without("nothing", s.state).CanHear("talk.a.hello"); heard != want {
			t.Errorf("%s: the hermit can be heard: %v", rows, heard)
		}
		if s.NewShortcuts().Without("talk.a.gift", s.state).CanHear("talk.a.hello") {
			t.Errorf("%s: the hermit can be heard without the ability", rows)
		}
	}
}

func TestBadPostsAreRefused(t *testing.T) {
	for _, bad := range [][3]string{
		{"reach = 3", "reach = 0", "needs a reach from 1 to 9"},
		{"reach = 3", "reach = 1000000000", "needs a reach from 1 to 9"},
		{"stands = true", "solid = true", "a post is stood on"},
		{`swing = "vine"`, `swing = "wine"`, "wine"},
	} {
		_, err := compile(t, strings.Replace(swingMap("SP:P"), bad[0], bad[1], 1))
		if err == nil || !strings.Contains(err.Error(), bad[2]) {
			t.Errorf("with %s: %v", bad[1], err)
		}
	}
}

func TestAMarkBesideAPostIsNotAPost(t *testing.T) {
	s := play(t, swingMap("SP::P"))
	if kind := s.tileAt(s.here()); kind.id != "floor" {
		t.Errorf("the mark is floored with %s", kind.id)
	}
}
