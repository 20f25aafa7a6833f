package world

import (
	"fmt"
	"strings"
	"testing"
)

const questGoals = `
[goals]
main = {order = 9, done = "badge:fern", route = ["a.start"]}
find = {quest = "bell", order = 1, if = "asked", done = "item:tonic", route = ["a.start"]}
bring = {quest = "bell", order = 2, done = "returned"}
rich = {quest = "rich", order = 3, done = "money>=500"}
`

func TestSideQuestsAreFollowedBesideTheStory(t *testing.T) {
	s := play(t, questGoals+mapOf("a", "S."))
	expect := func(news, list string) {
		t.Helper()
		s.Tick(Input{})
		var told, listed []string
		for change, quests := s.QuestNews(); quests != nil; change, quests = s.QuestNews() {
			for _, q := range quests {
				told = append(told, q.ID+[...]string{QuestAdded: " added", QuestAdvanced: " advanced", QuestFinished: " finished"}[change])
			}
		}
		for _, q := range s.Quests() {
			listed = append(listed, fmt.Sprint(q.ID, q.Done, q.Current))
		}
		if next, _ := s.Goal(); strings.Join(told, ", ") != news || strings.Join(listed, " ") != list || next != "main" {
			t.Fatalf("told %q, listed %q, and next is %q", told, listed, next)
		}
	}
	state := s.State()
	expect("rich added", "rich[]rich")
	expect("", "rich[]rich")
	state.Flags["asked"], state.Money = 1, 500
	expect("rich finished, bell added", "bell[]find rich[rich]")
	state.Flags["asked"], state.Money, state.Bag["tonic"] = 0, 0, 1
	expect("bell advanced", "bell[find]bring rich[rich]")

	// Neither going back on a condition nor loading the save undoes or repeats anything.
	delete(state.Bag, "tonic")
	var err error
	s.Adventure, err = s.Play(state.Clone(), Setup{})
	must(t, err)
	expect("", "bell[find]bring rich[rich]")
	s.State().Flags["returned"] = 1
	expect("bell finished", "bell[find bring] rich[rich]")
}

func TestAQuestsLastGoalFinishesItOnceItIsListed(t *testing.T) {
	s := play(t, questGoals+mapOf("a", "S."))
	s.State().Flags["returned"] = 1
	if quests := s.Quests(); len(quests) != 1 {
		t.Fatalf("before it was asked for: %v", quests)
	}
	s.State().Flags["asked"] = 1
	if bell := s.Quests()[0]; !bell.Finished() || len(bell.Done) != 2 {
		t.Errorf("got %v", bell)
	}
}

func TestWrongQuestsAreRefused(t *testing.T) {
	for goal, want := range map[string]string{
		`{quest = "x"}`: "needs done",
		`{quest = "x", story = true, done = "y"}`:           "not of both",
		`{quest = "bell", order = 5, if = "x", done = "y"}`: "by order that is find",
		`{quest = "x", done = "y", route = ["a.nobody"]}`:   "nobody",
	} {
		_, err := compile(t, questGoals+"wrong = "+goal+mapOf("a", "S."))
		if err == nil || !strings.Contains(err.Error(), "goals.wrong") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", goal, err)
		}
	}
}
