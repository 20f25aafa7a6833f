package review

import (
	"linklings/battle"
	"linklings/game"
)

// A fact is something in a turn that helps to explain it, such as luck or a knock-out.
type fact struct {
	key string
	who battle.Portrait
}

// factsOf gives the last few facts of each turn.
func factsOf(replay *battle.Replay) (turns [][]fact) {
	const most = 3
	var tableau battle.Tableau
	for _, e := range replay.Opening {
		tableau.Apply(e)
	}
	for _, step := range replay.Steps {
		for _, e := range step.Events {
			tableau.Apply(e)
			if e.Kind == battle.EventTurn {
				turns = append(turns, nil)
			}
			if key := factKey(e); key != "" {
				facts := append(turns[len(turns)-1], fact{key, tableau.Sides[e.Side].Party[e.Slot]})
				turns[len(turns)-1] = facts[max(0, len(facts)-most):]
			}
		}
	}
	return turns
}

func factKey(e battle.Event) string {
	switch {
	case e.Kind == battle.EventHit && e.Critical:
		return "review.fact.critical"
	case e.Kind == battle.EventMiss:
		return "review.fact.miss"
	case e.Kind == battle.EventStop:
		return "review.fact.stop"
	case e.Kind == battle.EventFaint:
		return "review.fact.faint"
	case e.Kind == battle.EventStatus && e.Status != battle.Healthy:
		return "review.fact." + string(e.Status)
	}
	return ""
}

func wordFacts(f *game.Frame, facts []fact) (text string) {
	for _, fact := range facts {
		text = f.Join(text, f.T(fact.key, "name", nameOf(f, fact.who)), " ")
	}
	return text
}

func nameOf(f *game.Frame, who battle.Portrait) string {
	return f.T(battle.DisplayName(who.Nickname, who.Species))
}

func wordPlay(f *game.Frame, play battle.Play) string {
	if _, ok := play.Choice.Switch(); ok {
		return f.T("review.play.switch", "name", nameOf(f, play.Who))
	}
	if play.Move == "" {
		return f.T("review.play.stay")
	}
	return f.T("review.play.move", "id", play.Move)
}

func (s *scene) wordChoice(f *game.Frame, side int, advice battle.Advice) string {
	return f.T("review.chose", "name", s.replay.Names[side], "play", wordPlay(f, advice.Played))
}

func wordVerdict(f *game.Frame, advice battle.Advice) (string, game.Colour) {
	switch {
	case advice.Forced:
		return f.T("review.forced"), game.Ink2
	case advice.Preferred.Choice == advice.Played.Choice:
		return f.T("review.agrees"), game.Moss1
	}
	return f.T("review.prefers", "play", wordPlay(f, advice.Preferred)), game.Plum1
}
