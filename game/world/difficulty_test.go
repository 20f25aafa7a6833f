package world

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
)

const testBosses = `
[trainers.first]
look = "kid"
team = ["cub 8"]
caps_levels = true
items = ["tonic 2"]
nicknames.cub = "Captain"

[trainers.second]
look = "kid"
team = ["cub 20", "cub 3"]
caps_levels = true

[items.root]
use = "revive 50"

[items.drop]
use = "level"
`

func playOn(t *testing.T, d Difficulty) *session {
	s := play(t, testBosses+mapOf("a", "S,", "wild.grass = ['cub 7-9 1']")+mapOf("b", "S."))
	s.state.Difficulty = d
	return s
}

// untilBattle runs a script as far as its battle.
func (s *session) untilBattle(text string) *Encounter {
	s.launch(text)
	return s.Prompt().Encounter
}

func TestEachDifficultySetsATrainerUpItsOwnWay(t *testing.T) {
	var foes []battle.Sheet
	for _, d := range Difficulties() {
		s := playOn(t, d)
		s.script("gift cub 5")
		e := s.untilBattle("fight first")
		carries := slices.ContainsFunc(e.Events(), func(event battle.Event) bool { return event.Item == "tonic" && event.Amount == 2 })
		if carries == (d == Easy) {
			t.Errorf("on %q, carries tonics: %v", d, carries)
		}
		foes = append(foes, e.View().Sides[1].Party[0])
	}
	if foes[0].Level >= 8 || foes[1].Level != 8 || foes[2].Level != 8 || foes[1].Nickname != "Captain" {
		t.Errorf("met %+v", foes)
	}
	if Hard.strength(true) != battle.Master {
		t.Error("a boss on Hard is not a Master")
	}
}

func TestASaveIsOnNormalUnlessItNamesAnotherDifficulty(t *testing.T) {
	for text, want := range map[string]Difficulty{`{}`: Normal, `{"difficulty": "hard"}`: Hard} {
		var s State
		if err := json.Unmarshal([]byte(text), &s); err != nil || s.Difficulty != want {
			t.Errorf("%s: %q, %v", text, s.Difficulty, err)
		}
	}
	if json.Unmarshal([]byte(`{"difficulty": "odd"}`), new(State)) == nil {
		t.Error("an unknown difficulty was read")
	}
}

func TestLevelsAreCappedUntilTheNextBossIsBeaten(t *testing.T) {
	s := playOn(t, Hard)
	s.script("gift bear 50; gift cub 7; give drop; fight tam")
	if party := s.state.Party; party[0].Level != 50 || party[1].Level != 8 || s.Suits("drop", 1) {
		t.Fatalf("under a cap of 8: %+v", party)
	}
	if level := s.untilBattle("fight first").View().Sides[0].Party[0].Level; level != 8 {
		t.Errorf("a creature past the cap fights at level %d", level)
	}
	s.settle()
	if level, trainer := s.LevelCap(); level != 20 || trainer != "second" || !slices.Contains(s.heard, "difficulty.cap_rises") {
		t.Errorf("the cap is %d, until %s; heard %v", level, trainer, s.heard)
	}
	if c := s.state.Party[0]; c.Level != 50 || c.Exp != s.rules.ExpAt("bear", 50) || c.HP <= 0 {
		t.Errorf("it came back as %+v", c)
	}
	s.state.Difficulty = Normal
	if _, trainer := s.LevelCap(); trainer != "" {
		t.Error("there is a cap on Normal")
	}
}

func TestAnExhibitionLeavesNoMark(t *testing.T) {
	s := playOn(t, Hard)
	s.state.ChallengeMode.On = true
	s.script("gift cub 30; give tonic")
	before, _ := json.Marshal(s.state.Party)
	var results []bool
	for _, trainer := range []string{"tam", "brute"} {
		s.exhibition(opponent{team: s.teamOf(trainer)}, s.state.Party, func(won bool) { results = append(results, won) })
		s.proceed()
		if e := s.Prompt().Encounter; len(e.Items()) > 0 || e.View().Sides[0].Party[0].Level != 30 {
			t.Error("it has the bag, or a cap")
		}
		s.settle()
	}
	after, _ := json.Marshal(s.state.Party)
	if string(before) != string(after) || !slices.Equal(results, []bool{true, false}) || s.state.Money != 400 {
		t.Errorf("after %v the party is %s", results, after)
	}
}

func TestATrainersTacticsAreChecked(t *testing.T) {
	for field, want := range map[string]string{
		"items = ['ring']": "does not heal", "items = ['']": "ITEM [COUNT]", "items = ['tonic 10']": "1 to 9", "items = ['pie']": "no item",
		"openers.cub = 'hop'": "no move", "nicknames.owl = 'Al'": "no species", "nicknames.cub = \"A\\nl\"": "not a name",
	} {
		_, err := compile(t, "\n[trainers.odd]\nlook = 'kid'\nteam = ['cub 2']\n"+field+mapOf("a", "S"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", field, err)
		}
	}
}

func inChallengeMode(t *testing.T) *session {
	s := playOn(t, Normal)
	s.state.ChallengeMode.On = true
	return s
}

func TestTheChallengeModeAllowsOneCatchInAnArea(t *testing.T) {
	s := inChallengeMode(t)
	s.script("gift bear 50; give ring 5; wild cub 2")
	s.wantHolds("party=2")
	if err := s.untilBattle("wild cub 2").Use("ring", 0); !errors.Is(err, errHadCatch) {
		t.Errorf("a second ring: %v", err)
	}
	s.settle()
	s.script("warp b.start; wild cub 2")
	s.wantHolds("party=3 item:ring=3")
}

func TestTheFallenRestForGood(t *testing.T) {
	s := inChallengeMode(t)
	s.script("gift cub 1 @charm; gift bear 100; give root")
	e := s.untilBattle("fight brute; say won")
	must(t, e.Choose(battle.UseMove(0)))
	must(t, e.Choose(battle.SwitchTo(1)))
	if err := e.Use("root", 0); !errors.Is(err, errNoRevival) {
		t.Errorf("reviving: %v", err)
	}
	s.heard = nil
	s.settle()
	s.wantHeard("battle trainer.brute.lost world.prize challenge.rests talk.a.won autosave")
	s.wantHolds("party=1 item:charm")

	s.GiveUpChallengeMode()
	s.script("heal; boxes")
	grave := Slot{BoxCount - 1, 0}
	for _, err := range []error{s.Move(grave, Slot{InParty, 1}), s.Move(grave, Slot{InParty, 0}), s.Move(Slot{InParty, 0}, grave)} {
		if !errors.Is(err, errResting) {
			t.Errorf("taking it out: %v", err)
		}
	}
	if c := s.state.Box(grave.Box)[0]; c.HP > 0 || !s.state.Clone().Rests(c) {
		t.Errorf("it is %+v", c)
	}
	s.Answer(0)

	// A trade hands it back in good health.
	back := s.state.take(grave)
	s.rules.Heal(&back)
	s.state.Add(back)
	if s.untilBattle("fight tam") != nil || len(s.state.Party) != 1 {
		t.Errorf("it may fight: %+v", s.state.Party)
	}
}

func TestThereIsAWayOnWhenAllFall(t *testing.T) {
	s := inChallengeMode(t)
	s.script("gift cub 2; gift bear 3; spar brute; boxes")
	must(t, s.Move(Slot{InParty, 1}, Slot{0, 0}))
	s.Answer(0)
	s.wantHolds("has:cub") // nobody falls in a friendly bout
	s.heard = nil
	s.script("fight brute")
	s.wantHeard("battle world.blackout challenge.rests challenge.steps_up challenge.recovered autosave")
	s.wantHolds("party=1 has:bear")
	s.script("fight brute")
	if party := s.state.Party; len(party) != 1 || party[0].Level != 9 || !s.canFight() || len(s.state.Creatures()) != 3 {
		t.Errorf("after %v the party is %+v", s.heard, party)
	}
}

func TestACapHoldsOnlyWhileItsConditionDoes(t *testing.T) {
	s := play(t, testBosses+mapOf("a", "S.")+`
[trainers.early]
look = "kid"
team = ["cub 5"]
caps_levels = true
caps_if = "!late"
`)
	s.state.Difficulty = Hard
	if level, trainer := s.LevelCap(); level != 5 || trainer != "early" {
		t.Errorf("the cap is %d, set by %q", level, trainer)
	}
	s.script("set late")
	if level, trainer := s.LevelCap(); level != 8 || trainer != "first" {
		t.Errorf("once the condition has failed, the cap is %d, set by %q", level, trainer)
	}
}
