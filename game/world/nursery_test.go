package world

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
)

// atNursery has a party of a male cub, a female bear and a spare.
func atNursery(t *testing.T) *session {
	t.Helper()
	s := play(t, mapOf("a", "S."))
	s.script("gift cub 12 ram tap; gift bear 20 jab; gift bear 20")
	s.state.Party[0].DVs.Atk, s.state.Party[1].DVs.Atk, s.state.Party[2].DVs.Atk = battle.MaxDV, 0, battle.MaxDV
	s.heard = nil
	return s
}

func (s *session) visitNursery(answers ...int) {
	s.t.Helper()
	s.heard, s.answers = nil, answers
	s.script("nursery")
}

func (s *session) leavePair() { s.visitNursery(0, 0, 0, 0) }

func (s *session) stroll(steps int) { s.press(strings.Repeat("rl", steps/2)) }

func ids(s *State) (all []string) {
	for _, c := range s.Creatures() {
		all = append(all, c.ID)
	}
	slices.Sort(all)
	return all
}

func TestAPairHasAnEggThatHatchesWithLegalMoves(t *testing.T) {
	s := atNursery(t)
	s.state.Party[1].Built = true
	s.leavePair()
	s.stroll(fondSteps - 2)
	s.visitNursery(Cancel)
	s.wantHeard("nursery.fond nursery.offer nursery.goodbye")
	s.stroll(2)
	s.visitNursery(Cancel)
	s.wantHeard("nursery.found nursery.got nursery.offer nursery.goodbye")
	s.stroll(hatchSteps - 2)
	if len(s.state.Party) != 1 || len(s.state.Creatures()) != 3 {
		t.Fatalf("before it hatches the party is %+v", s.state.Party)
	}
	s.stroll(2)
	s.wantHeard("hatch world.nickname")
	young := s.state.Party[1]
	if young.Species != "cub" || young.Level != hatchLevel || young.Trainer != "Wren" || !young.Built || len(s.state.Nursery.Eggs) != 0 {
		t.Errorf("hatched %+v, and has %+v", young, s.state.Nursery.Eggs)
	}
	must(t, s.rules.CheckTeam(s.state.Party, battle.Rule{})) // its father's ram comes at level 11
}

func TestOnlyAFemaleAndAMaleHaveEggs(t *testing.T) {
	s := atNursery(t)
	s.visitNursery(0, 0, 0, 1)
	s.stroll(politeSteps)
	s.visitNursery(Cancel)
	s.wantHeard("nursery.no_eggs nursery.offer nursery.goodbye")
}

func TestEggsBeyondWhatCanBeCarriedWait(t *testing.T) {
	s := atNursery(t)
	s.leavePair()
	for range MaxEggs + 1 {
		s.state.Nursery.Steps = fondSteps
		s.visitNursery(Cancel)
	}
	s.wantHeard("nursery.hands_full nursery.offer nursery.goodbye")
	if n := s.state.Nursery; len(n.Eggs) != MaxEggs || n.Steps != fondSteps {
		t.Errorf("has %d eggs, after %d steps", len(n.Eggs), n.Steps)
	}
}

func TestTheNurseryRefuses(t *testing.T) {
	for want, prepare := range map[string]func(*session){
		"nursery.last_one":  func(s *session) { s.state.Party[1].HP, s.state.Party[2].HP = 0, 0 },
		string(errInTrade):  func(s *session) { s.setup.InTrade = func(string) bool { return true } },
		"nursery.challenge": func(s *session) { s.state.ChallengeMode.On = true },
	} {
		s := atNursery(t)
		prepare(s)
		s.visitNursery(0, 0)
		if !slices.Contains(s.heard, want) || len(s.state.Party) != 3 || len(s.state.Nursery.Left) != 0 {
			t.Errorf("heard %q, want %s, and has %d in the party", s.heard, want, len(s.state.Party))
		}
	}
}

func TestFullBoxesTurnNobodyAwayFromTheNursery(t *testing.T) {
	s := atNursery(t)
	s.leavePair()
	s.state.Nursery.Steps = fondSteps
	s.visitNursery(Cancel)
	for len(s.state.Creatures()) < nurseryPlaces+battle.MaxParty+BoxCount*BoxSize {
		s.state.Add(s.state.Party[0])
	}
	want := append(ids(s.state), s.state.Nursery.Eggs[0].Young.ID)
	slices.Sort(want)
	s.state.Nursery.Eggs[0].Steps = hatchSteps
	s.visitNursery(0, 0, 0)
	s.stroll(2)
	if !slices.Equal(ids(s.state), want) || len(s.state.Nursery.All()) != 0 || len(s.state.Boxes[BoxCount]) != 3 {
		t.Errorf("has %d creatures, want %d, and in the nursery %+v", len(ids(s.state)), len(want), s.state.Nursery)
	}
}

func TestAnEggWaitsForItsMod(t *testing.T) {
	s := atNursery(t)
	egg := s.lay(s.state.Party[1], s.state.Party[0])
	egg.Young.Species, egg.Steps = "griffin", hatchSteps
	s.state.Nursery.Eggs = []Egg{egg}
	copied := s.state.Clone()
	s.stroll(2)
	if !reflect.DeepEqual(s.state.Nursery, copied.Nursery) || len(s.state.Party) != 3 {
		t.Errorf("the nursery is %+v", s.state.Nursery)
	}
}
