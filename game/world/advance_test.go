package world

import (
	"testing"

	"linklings/battle"
)

const starters = `
[scripts]
cub.run = "if !starter; set starter 1; gift cub 5; give tonic; end"
bear.run = "if !starter; set starter 2; gift bear 5; give tonic; end"
`

func TestWhatWasHadInAdvanceIsNotGivenAgain(t *testing.T) {
	for name, c := range map[string]struct {
		had          battle.Creature
		script, want string
	}{
		"a gift":              {battle.Creature{Species: "cub", Trainer: "Wren"}, "run cub", "party=1 starter=1 item:tonic"},
		"a gift that evolved": {battle.Creature{Species: "bear", Trainer: "Wren"}, "gift cub 5 @charm", "party=1 item:charm"},
		"its alternative":     {battle.Creature{Species: "cub", Trainer: "Wren"}, "run bear", "party=1 starter=2 item:tonic"},
		"an encounter":        {battle.Creature{Species: "bear", Trainer: "Wren"}, "wild bear 9; if yes won; set got; end", "party=1 got"},
		"a swap":              {battle.Creature{Species: "cub"}, "swap bear cub; if yes; set got; end", "party=1 got"},
		"only once":           {battle.Creature{Species: "cub", Trainer: "Wren"}, "gift cub 5; gift cub 5", "party=2"},
		"another gift":        {battle.Creature{Species: "cub", Trainer: "Wren"}, "gift bear 5", "party=2"},
		"a catch is no gift":  {battle.Creature{ID: newCatchID(), Species: "cub", Trainer: "Wren"}, "run cub", "party=2"},
		"a catch is no swap":  {battle.Creature{Species: "cub", Trainer: "Wren"}, "swap bear cub", "!yes"},
	} {
		t.Run(name, func(t *testing.T) {
			s := play(t, starters+mapOf("a", "S."))
			s.state.Advance(c.had)
			s.script(c.script)
			s.wantHolds(c.want)
		})
	}
}

func TestAnItemHadInAdvanceIsNotFoundAgain(t *testing.T) {
	s := play(t, mapOf("a", "Si", `things.find = {at = "i", item = "charm"}`))
	s.state.AdvanceItem("charm", 0)
	s.state.AdvanceItem("charm", 0)
	s.press("ra")
	s.wantHeard("world.advanced.item")
	s.wantHolds("!item:charm")
	s.script("give charm 3; give charm")
	s.wantHolds("item:charm=3")
}

func TestAnItemBoughtSinceABackupIsPaidForAndNotWithheld(t *testing.T) {
	s := play(t, mapOf("a", "S."))
	backup := s.state.Clone()
	s.run(&script{lines: []line{{verb: "shop", args: []string{"stall"}}}}, nil)
	s.proceed()
	must(t, s.Buy("tonic", 1))

	backup.AdvanceItem("tonic", s.state.Bought["tonic"])
	for range 2 { // it is paid for once
		var err error
		s.Adventure, err = s.Play(backup, Setup{})
		must(t, err)
		s.settle()
	}
	s.wantHeard("world.advanced.bought")
	s.script("give tonic")
	if backup.Money != 300 || backup.Bag["tonic"] != 1 {
		t.Fatalf("the backup has %d and %v", backup.Money, backup.Bag)
	}
}

func TestAGiftTakenInTwoBackupsIsOneCreature(t *testing.T) {
	ids := func(playthrough, starter string) [4]string {
		s := play(t, starters+mapOf("a", "S."))
		s.setup.Playthrough = playthrough
		s.script("run " + starter + "; gift bear 50; gift bear 50; give ring; wild cub 2")
		var ids [4]string
		for i := range ids {
			ids[i] = s.state.Party[i].ID
		}
		return ids
	}
	first, again, friends := ids("mine", "cub"), ids("mine", "bear"), ids("theirs", "cub")
	if first != again || first[1] == first[2] || first[0] == friends[0] {
		t.Fatalf("%v, %v and a friend's %v", first, again, friends)
	}
}
