package referee

import (
	"time"

	"linklings/battle"
	"linklings/link"
)

// Question is all that a bot is given to answer a step: what a person in its
// seat would be sent. It shares nothing with the referee.
type Question struct {
	side, step int
	rules      *battle.Rules
	report     battle.Report
}

// Answer is a bot's order or choice.
type Answer struct {
	side, step int
	order      []int
	choice     battle.Choice
}

// Waits reports whether the open step waits for a side.
func (r *Referee) Waits(side int) bool { return !r.seats[side].chosen }

// Ask gives the open step's question for a side.
func (r *Referee) Ask(side int) Question {
	return Question{side, r.Step(), r.config.Setup.Rules, r.whole(new(battle.ReportRoom), battle.Audience(side), nil)}
}

// Think may be slow, so it is done outside any lock.
func (q Question) Think(ai battle.AI) (Answer, error) {
	answer := Answer{side: q.side, step: q.step}
	view, err := q.rules.Read(battle.Audience(q.side), battle.View{}, q.report)
	switch {
	case err != nil:
	case q.step == 0:
		answer.order = ai.Order(q.rules, view)
	default:
		answer.choice = ai.ChooseFrom(q.rules, view, q.report.Options)
	}
	return answer, err
}

// Answer takes a bot's answer as it would a person's.
func (r *Referee) Answer(a Answer, now time.Time) error {
	if a.step == 0 {
		return r.Order(a.side, a.order, now)
	}
	return r.Choose(a.side, a.step, link.Secret{Choice: a.choice, Nonce: link.NewNonce()}, now)
}
