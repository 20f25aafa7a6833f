package world

import (
	"errors"
	"image"
	"slices"
	"testing"
)

func TestEveryChangeByADeveloperMakesATestSave(t *testing.T) {
	for name, change := range map[string]func(Developer) error{
		"warp":     func(d Developer) error { return d.Warp("a", image.Pt(1, 0)) },
		"creature": func(d Developer) error { _, err := d.GiveCreature("bear", 100); return err },
		"item":     func(d Developer) error { return d.GiveItem("charm", 3) },
		"money":    func(d Developer) error { return d.SetMoney(5) },
		"heal":     Developer.Heal,
		"flag":     func(d Developer) error { return d.SetFlag("met", 2) },
		"wild":     func(d Developer) error { return d.FightWild("cub", 1) },
		"trainer":  func(d Developer) error { return d.FightTrainer("tam") },
	} {
		s := play(t, mapOf("a", "S.."))
		s.script("gift bear 50; give ring 9")
		if s.state.TestSave || s.state.Party[0].Built {
			t.Fatal("a test save from the start")
		}
		must(t, change(s.Developer()))
		s.settle()
		s.script("gift cub 5; wild cub 2; swap bear cub")
		for _, c := range s.state.Creatures() {
			if !s.state.TestSave || !c.Built {
				t.Errorf("after %s, a %s passes for earned", name, c.Species)
			}
		}
	}
}

func TestDeveloperIsRefusedWhatCannotBeAndChangesNothing(t *testing.T) {
	s := play(t, mapOf("a", "S.."))
	d := s.Developer()
	_, noSpecies := d.GiveCreature("gone", 5)
	_, tooHigh := d.GiveCreature("cub", 101)
	for i, err := range []error{
		noSpecies, tooHigh, d.Warp("gone", image.Point{}), d.Warp("a", image.Pt(3, 0)), d.GiveItem("gone", 1), d.GiveItem("tonic", 0),
		d.SetMoney(-1), d.SetFlag("money", 1), d.SetFlag("badge:gone", 1), d.FightTrainer("tam"), d.FightWild("cub", 5),
	} {
		if err == nil {
			t.Errorf("request %d was carried out", i)
		}
	}
	s.Tick(Input{Walk: Down})
	s.pause(5)
	s.proceed()
	if err := d.Heal(); !errors.Is(err, errNotNow) || s.state.TestSave {
		t.Errorf("in an event: %v; test save: %v", err, s.state.TestSave)
	}
}

func TestWarpLandsBesideWhatIsInTheWay(t *testing.T) {
	s := play(t, mapOf("a", "S..")+mapOf("b", "S#k.", "things.kid = {at = 'k', look = 'kid'}", "enter = 'set came'"))
	must(t, s.Developer().Warp("b", image.Pt(2, 0)))
	s.settle()
	s.wantAt("b", 3, 0)
	s.wantHolds("came been:b facing:left")
	if under, ahead := s.Developer().Surroundings(); under != "floor" || ahead != "kid" {
		t.Errorf("on %q, facing %q", under, ahead)
	}
}

func TestDevelopersBattlesLeaveTheStoryAndCostNothing(t *testing.T) {
	s := play(t, mapOf("a", "S.."))
	s.script("gift bear 30")
	s.press("r")
	must(t, s.Developer().FightTrainer("tam"))
	s.settle()
	s.wantHolds("won !beat:tam money=450")
	must(t, s.Developer().FightWild("bear", 100))
	s.settle()
	s.wantHolds("!won money=450")
	s.wantAt("a", 1, 0)
}

func TestFlagsAreListedAndSet(t *testing.T) {
	s := play(t, mapOf("a", "S.k", "things.kid = {at = 'k', look = 'kid', if = 'lit !night', talk = 'ask q; if yes; set met; end'}"))
	d := s.Developer()
	if want := []string{"lit", "met", "badge:fern", "beat:brute", "beat:tam", "been:a"}; !slices.Equal(d.Flags(), want) {
		t.Errorf("the flags are %q", d.Flags())
	}
	must(t, errors.Join(d.SetFlag("badge:fern", 1), d.SetFlag("badge:fern", 1), d.SetFlag("beat:tam", 1), d.SetFlag("new", 7)))
	s.wantHolds("badges=1 beat:tam new=7")
	must(t, d.SetFlag("badge:fern", 0))
	s.wantHolds("badges=0")
}

func TestPlayOnKeepsThePlayerAsNearAsItCan(t *testing.T) {
	for rows, want := range map[string]Place{"S....": {"b", 3, 0, Right}, "S..#.": {"b", 4, 0, Right}, "S.": {"b", 1, 0, Right}, "": {"a", 0, 0, Down}} {
		s := play(t, mapOf("a", "S")+mapOf("b", "S...."))
		s.script("warp b.start; set _here")
		s.press("rrr")
		records := mapOf("a", "S")
		if rows != "" {
			records += mapOf("b", rows)
		}
		region, err := compile(t, records)
		must(t, err)
		g, err := region.PlayOn(s.Adventure, Setup{})
		must(t, err)
		if g.state.Place != want || g.state.Flags["_here"] != 1 {
			t.Errorf("on %q the player is at %v with %v", rows, g.state.Place, g.state.Flags)
		}
	}
}
