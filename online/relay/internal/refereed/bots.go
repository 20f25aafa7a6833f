package refereed

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"linklings/online/relay/internal/referee"
	"linklings/online/relay/internal/venue"
)

const (
	// unwatchedPace is the step time of bots that nobody is watching, at best.
	unwatchedPace = 50 * time.Millisecond
	// unwatchedSteps is how many steps all such battles together may take in one
	// BotPace, so that a bracket full of bots cannot take the processor.
	unwatchedSteps = 500
)

// botDelay lets a bot answer a person at once, and slows two bots down to a
// pace that can be watched.
func (r *battleRunner) botDelay() time.Duration {
	t := r.t
	if !t.Player(0).Bot || !t.Player(1).Bot {
		return 0
	}
	if watchable(t) {
		return r.dialect.config.BotPace
	}
	return max(min(r.dialect.config.BotPace, unwatchedPace), r.dialect.botSteps.Reserve().Delay())
}

// watchable reports whether two bots should play slowly: when they are watched
// and keep no player waiting. In a marathon speed would win, so watching is not needed.
func watchable(at *venue.Table) bool {
	watched := slices.ContainsFunc(at.Audience(), (*venue.Member).Online)
	if at.Venue.Tournament == nil {
		return watched
	}
	t := at.Venue.Tournament.Dialect().(*tournament)
	return (watched || t.IsMarathon() && !t.Bracket.Closed) && len(t.waiting()) == 0
}

// unasked reports whether the open step waits for a bot that is not yet thinking.
func (r *battleRunner) unasked(side int) bool {
	return r.t.Player(side).Bot && r.referee.Waits(side) && !r.thinking[side]
}

func (r *battleRunner) planBots() {
	if r.botsAt.IsZero() && (r.unasked(0) || r.unasked(1)) {
		r.botsAt = r.t.Venue.Now().Add(r.botDelay())
	}
}

// askBots has each bot think outside the venue's lock. Its answer is an event of its own.
func (r *battleRunner) askBots() {
	r.botsAt = time.Time{}
	for side, m := range r.t.Players() {
		if !r.unasked(side) {
			continue
		}
		r.thinking[side] = true
		question, ai := r.referee.Ask(side), m.Strength.AI(rand.IntN(1<<30))
		var answer referee.Answer
		err := errors.New("a bot's thinking caused a panic")
		r.t.Venue.StartJob(venue.Job{
			Work: func() { answer, err = question.Think(ai) }, Then: func() { r.hearBot(side, answer, err) },
			CanWait: r.t.Player(1 - side).Bot,
		})
	}
}

func (r *battleRunner) hearBot(side int, answer referee.Answer, err error) {
	if r.t.Match == nil || r.t.Match.Runner != r {
		return
	}
	r.t.Play(func() {
		r.thinking[side] = false
		if err == nil {
			err = r.referee.Answer(answer, r.t.Venue.Now())
		}
		if err != nil {
			panic(err) // a bug, for which the battle is called off
		}
		r.followUp()
	})
}
