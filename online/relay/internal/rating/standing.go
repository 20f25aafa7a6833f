package rating

import "time"

const (
	day = 24 * time.Hour
	// idlePeriod is how long without a game counts as a rating period. Each game is one too.
	idlePeriod = day

	// A rating is provisional above this deviation, or against fewer opponents.
	settledDeviation = 110
	settledOpponents = 3
	// seasonDeviation is the least that a season starts with, so that a place is played for afresh.
	seasonDeviation = 130
)

// The bounds on a rating, which no run of results can take it past.
const (
	LeastValue, MostValue           = 100, 4000
	LeastVolatility, MostVolatility = 0.01, 0.1
)

// Standing is a player's place in one season of one ladder.
type Standing struct {
	Rating
	// Played is the time of their last rated game, which Rating is as of.
	Played time.Time
	// Opponents counts the different names that they have been rated against, in any season.
	Opponents int
}

// At gives the rating at a later time, when it is in more doubt.
func (s Standing) At(now time.Time) Rating {
	return s.idle(max(0, float64(now.Sub(s.Played))/float64(idlePeriod)))
}

// SettledUntil is when the rating turns provisional for want of play. It is zero
// for one that is provisional already.
func (s Standing) SettledUntil() time.Time {
	if s.Deviation >= settledDeviation || s.Opponents < settledOpponents {
		return time.Time{}
	}
	return s.Played.Add(time.Duration(s.periodsUntil(settledDeviation) * float64(idlePeriod)))
}

// Provisional reports a rating that is too doubtful for the ladder.
func (s Standing) Provisional(now time.Time) bool { return !now.Before(s.SettledUntil()) }

// NextSeason gives what a later season starts from.
func (s Standing) NextSeason() Standing {
	s.Deviation = max(s.Deviation, seasonDeviation)
	return s
}

// Rivalry counts the rated games that two names have had on a ladder.
type Rivalry struct {
	// Day and Month are for the last RivalryDay and RivalryMonth.
	Day, Month int
	Met        bool // at any time
}

// The spans that a Rivalry is counted over.
const RivalryDay, RivalryMonth = day, 30 * day

// Spent reports that a further game between the two is not rated, so that they
// cannot farm each other. It takes no account of who won, which would bias the ratings.
func (r Rivalry) Spent() bool { return r.Day >= 3 || r.Month >= 10 }

// Play gives the standings that follow a rated game, in which the first player scored score.
func Play(before [2]Standing, score Score, rivalry Rivalry, now time.Time) (after [2]Standing) {
	for side, own := range [2]Score{score, Win - score} {
		r := before[side].At(now).After(Game{before[1-side].At(now), own})
		r.Value = min(max(r.Value, LeastValue), MostValue)
		r.Deviation = min(r.Deviation, Initial().Deviation)
		r.Volatility = min(max(r.Volatility, LeastVolatility), MostVolatility)
		after[side] = Standing{Rating: r, Played: now, Opponents: before[side].Opponents}
		if !rivalry.Met {
			after[side].Opponents++
		}
	}
	return after
}
