package world

import (
	"errors"
	"image"
	"slices"
	"testing"

	"linklings/battle"
)

func TestScriptsBranchCountAndStop(t *testing.T) {
	s := play(t, mapOf("a", "S")+"[scripts.quit]\nrun = 'say bye; stop'\n[scripts.loop]\nrun = 'add n 1; run loop'")
	s.answers = []int{1, Cancel}
	s.script(`
		ask q
		if yes; say wrong; else; say no; end  # a comment; say wrong
		choose which x y z
		if choice=1; say wrong; elif choice=3 !yes; say last; else; say wrong; end
		set n 2; add n 3; toggle on; money -1000
		if n<5 or !on; say wrong; end
		run quit
		say wrong`)
	s.wantHeard("talk.a.q talk.a.no talk.a.which talk.a.last talk.quit.bye")
	s.wantHolds("n=5 money=0")
	s.script("run loop")
	s.wantHolds("n>=1000")
}

func TestCutScenesMovePeople(t *testing.T) {
	s := play(t, mapOf("a", "S#r ... x..", `things.rival = {at = "r", look = "kid"}`, `things.x.at = "x"`))
	rival := s.actor("rival", nil)
	s.script("walk rival player; emote rival alert")
	if rival.cell != image.Pt(0, 1) || rival.facing != Up || s.state.Place.Facing != Down {
		t.Fatalf("the rival is at %v, facing %s", rival.cell, rival.facing)
	}
	s.script("walk rival x; move rival right 9; fade out; hide rival")
	if s.press("ddrr"); rival.cell != image.Pt(2, 2) || s.Stage().Fade != 0 {
		t.Fatalf("the rival is at %v, and the fade at %d", rival.cell, s.Stage().Fade)
	}
	s.wantAt("a", 2, 2)
}

func TestGrassHoldsWhatTheHourAllows(t *testing.T) {
	s := play(t, mapOf("a", "S,,,,,,,,,,,,", `wild.grass = ["cub 2-3 1 !night", "bear 4 1 night"]`))
	s.press("rl")
	s.wantHeard("")
	s.script("gift cub 60; give ring 2; give dust")
	s.press("r")
	s.wantHolds("party=2 has:cub=2 item:ring=1 !caught:bear")
	s.state.Ticks += 7 * 60 * TicksPerSecond
	must(t, s.Use("dust", 0))
	s.settle()
	s.press("rrrrrr")
	s.wantHolds("night party=2")
	s.press("r")
	s.wantHolds("has:bear !item:ring")
	if a, b := s.state.Party[1], s.state.Party[2]; a.ID == b.ID || b.Trainer != "Wren" || b.Level != 4 {
		t.Errorf("caught %+v and %+v", a, b)
	}
}

func TestLosingEndsTheScriptAtTheLastRest(t *testing.T) {
	s := play(t, mapOf("a", "S.."))
	s.press("r")
	s.script("gift cub 2; heal; move player right; spar brute")
	s.wantAt("a", 2, 0)
	s.wantHolds("!won money=400")
	s.heard = nil
	s.script("fight brute; set cheated")
	s.wantHeard("battle world.blackout world.recovered")
	s.wantAt("a", 1, 0)
	if s.wantHolds("!cheated !beat:brute money=300"); !s.canFight() {
		t.Error("nobody was healed")
	}
}

func moveIDs(c battle.Creature) (ids []string) {
	for _, m := range c.Moves {
		ids = append(ids, m.ID)
	}
	return ids
}

func TestWinningTeachesAndEvolvesUnlessRefused(t *testing.T) {
	for _, c := range []struct {
		answers       []int
		species, move string
	}{{[]int{1, 0}, "bear", "ram"}, {[]int{Cancel, Cancel}, "cub", "rap"}} {
		s := play(t, mapOf("a", "S"))
		s.script("gift cub 10")
		s.answers = c.answers
		s.script("fight tam")
		if got := s.state.Party[0]; got.Species != c.species || moveIDs(got)[1] != c.move || s.state.Caught["bear"] != (c.species == "bear") {
			t.Errorf("answering %v gave %+v", c.answers, got)
		}
	}
}

func TestItemsAreSpentOnlyWhenTheyWork(t *testing.T) {
	s := play(t, mapOf("a", "S."))
	s.script("gift cub 12 tap rap pat jab; give tonic; give acorn; give scroll; give seed; give charm; move player right")
	use := func(item string, answers ...int) {
		t.Helper()
		s.answers = answers
		must(t, s.Use(item, 0))
		s.settle()
	}
	if err := s.Use("tonic", 0); !errors.Is(err, errNoEffect) {
		t.Fatal(err)
	}
	use("scroll", Cancel)
	use("acorn", Cancel)
	s.wantHolds("item:tonic item:scroll item:acorn has:cub")
	s.state.Party[0].HP = 1
	use("tonic")
	if hp := s.state.Party[0].HP; hp != 21 {
		t.Errorf("healed to %d", hp)
	}
	use("scroll", 0)
	use("acorn")
	use("seed")
	must(t, s.Hold("charm", 0))
	if s.wantAt("a", 0, 0); len(s.Bag()) != 0 || moveIDs(s.state.Party[0])[0] != "ram" || s.state.Party[0].Item != "charm" {
		t.Errorf("left with %v and %+v", s.Bag(), s.state.Party[0])
	}
	s.wantHolds("has:bear")
}

func TestShopRefusesAndLosesNothing(t *testing.T) {
	s := play(t, mapOf("a", "S"))
	if err := s.Buy("tonic", 1); !errors.Is(err, errNotNow) {
		t.Fatal(err)
	}
	s.script("give shears; shop stall")
	for i, c := range []struct{ got, want error }{
		{s.Buy("ring", 1), errNotNow}, {s.Buy("tonic", -1), errNotNow}, {s.Buy("tonic", 5), errTooDear},
		{s.Buy("tonic", 1<<62), errBagFull}, {s.Sell("shears", 1), errNoSale},
		{s.Buy("tonic", 3), nil}, {s.Sell("tonic", 4), errNotNow}, {s.Sell("tonic", 1), nil},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("deal %d: %v, want %v", i, c.got, c.want)
		}
	}
	s.wantHolds("money=150 item:tonic=2 item:shears")
}

func TestBoxesKeepAFighterAndCreaturesInTrade(t *testing.T) {
	s := play(t, mapOf("a", "S"))
	s.script("gift cub 2; gift cub 3 @charm; gift bear 4")
	promised := s.state.Party[0].ID
	s.setup.InTrade = func(id string) bool { return id == promised }
	s.state.Party[0].HP = 0
	if err := s.Move(Slot{InParty, 1}, Slot{0, 0}); !errors.Is(err, errNotNow) {
		t.Fatal(err)
	}
	s.script("swap cub bear; boxes")
	for i, c := range []struct{ got, want error }{
		{s.Release(Slot{InParty, 0}), errInTrade}, {s.Release(Slot{InParty, 1}), nil},
		{s.Move(Slot{InParty, 1}, Slot{3, 0}), errLastOne}, {s.Release(Slot{InParty, 1}), errLastOne},
		{s.Move(Slot{InParty, 0}, Slot{3, 9}), nil}, {s.Move(Slot{3, 0}, Slot{InParty, 0}), errLastOne},
		{s.Move(Slot{3, 0}, Slot{BoxCount, 0}), errNotNow},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("step %d: %v, want %v", i, c.got, c.want)
		}
	}
	if s.wantHolds("party=1 item:charm !yes"); s.state.Box(3)[0].ID != promised {
		t.Errorf("box 4 holds %v", s.state.Box(3))
	}
}

func TestNoCreatureIsTurnedAway(t *testing.T) {
	var s State
	const total = battle.MaxParty + BoxSize*BoxCount + 1
	box := 0
	for range total {
		box = s.Add(battle.Creature{Species: "cub"})
	}
	if len(s.Creatures()) != total || box != BoxCount {
		t.Errorf("kept %d, the last in box %d", len(s.Creatures()), box)
	}
}

type testHooks struct {
	noHooks
	moments []string
}

func (*testHooks) Encounter(*State, string, string, int) (string, int) { return "bear", 900 }
func (*testHooks) Say(_ *State, key string) string                     { return key + ".new" }
func (*testHooks) Command(_ *State, _, _ string, args []string) []string {
	return []string{"give " + args[0]}
}
func (h *testHooks) Notify(_ *State, event string, _ ...string) { h.moments = append(h.moments, event) }

func TestHooksTakePart(t *testing.T) {
	s := play(t, mapOf("a", "S,", `wild.grass = ["cub 2 1"]`))
	hooks := &testHooks{}
	s.hooks = hooks
	s.script("say hi; call present ring; call present nonsense")
	s.wantHeard("talk.a.hi.new world.got")
	s.script("gift cub 5")
	s.press("r")
	if got := s.state.Party[1]; got.Species != "bear" || got.Level != battle.MaxLevel || !slices.Equal(hooks.moments, []string{"step", "battle_end", "catch"}) {
		t.Errorf("caught %+v, told of %v", got, hooks.moments)
	}
}
