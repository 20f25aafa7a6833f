package world

import (
	"errors"
	"strings"
	"testing"

	"linklings/battle"
)

const raisingItems = `
[items.nut]
use = "inborn all 15, train 40000, befriend -100"
[items.husk]
use = "inborn def -1"
[items.lesson]
use = "teach ram"
keep = true
price = 10
[shops.scribe]
sells = ["lesson"]
`

func TestRaisingItemsStopAtTheBuildersLimits(t *testing.T) {
	s := play(t, raisingItems+mapOf("a", "S"))
	s.script("gift bear 50; give nut 4; give husk")
	c := &s.state.Party[0]
	c.HP -= 7
	for _, item := range []string{"nut", "nut"} {
		must(t, s.Use(item, 0))
		s.settle()
	}
	if err := s.Use("nut", 0); !errors.Is(err, errNoEffect) || s.state.Bag["nut"] != 2 {
		t.Errorf("a third gives %v, and leaves %v", err, s.state.Bag)
	}
	must(t, s.Use("husk", 0))
	if c.DVs != (battle.DVs{Atk: 15, Def: 14, Spe: 15, Spc: 15}) || c.StatExp.Spe != battle.MaxStatExp || c.Friendship != 0 || c.HP != s.rules.Stats(*c).HP-7 {
		t.Errorf("it is now %+v", *c)
	}
}

func TestBadRaisingIsRefused(t *testing.T) {
	for use, want := range map[string]string{"inborn hp 1": "inborn takes", "inborn atk 16": "from -15 to 15", "train": "not a number"} {
		if _, err := compile(t, "[items.nut]\nuse = '"+use+"'"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", use, err)
		}
	}
}

func TestALastingScrollIsSoldOnce(t *testing.T) {
	s := play(t, raisingItems+mapOf("a", "S"))
	s.script("shop scribe")
	if s.Buy("lesson", 2) == nil {
		t.Error("bought two")
	}
	must(t, s.Buy("lesson", 1))
	if wares := s.Wares(); len(wares) != 0 {
		t.Errorf("still sells %v", wares)
	}
}
