// Package rating is Glicko-2, and the relay's rules for which games it is given.
package rating

import "math"

const (
	// scale converts between ratings as they are shown and as they are worked with.
	scale = 173.7178
	// tau limits how fast volatility changes.
	tau       = 0.5
	tolerance = 1e-6
)

// Rating is an estimate of a player's strength.
type Rating struct {
	Value float64
	// Deviation is the doubt in Value, and Volatility how erratic the results have been.
	Deviation, Volatility float64
}

// Initial is the rating of someone who has not played.
func Initial() Rating { return Rating{Value: 1500, Deviation: 350, Volatility: 0.06} }

// Score is what a game gave one of its players.
type Score float64

// The scores.
const (
	Loss Score = 0
	Draw Score = 0.5
	Win  Score = 1
)

// Game is a score against an opponent, whose rating is that from before it.
type Game struct {
	Opponent Rating
	Score    Score
}

// After gives the rating that follows a rating period of one or more games.
func (r Rating) After(games ...Game) Rating {
	var information, surprise float64
	for _, game := range games {
		doubt := game.Opponent.Deviation / scale
		weight := 1 / math.Sqrt(1+3*doubt*doubt/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Value-game.Opponent.Value)/scale))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (float64(game.Score) - expected)
	}
	phi := r.Deviation / scale
	volatility := nextVolatility(r.Volatility, phi, 1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(phi*phi+volatility*volatility)+information)
	return Rating{Value: r.Value + scale*phi*phi*surprise, Deviation: scale * phi, Volatility: volatility}
}

// nextVolatility finds the root of Glickman's equation by the Illinois method.
func nextVolatility(sigma, phi, variance, improvement float64) float64 {
	was, spread := math.Log(sigma*sigma), phi*phi+variance
	excess := improvement*improvement - spread
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(excess-e)/(2*(spread+e)*(spread+e)) - (x-was)/(tau*tau)
	}
	a, b := was, was-tau
	if excess > 0 {
		b = math.Log(excess)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

// idle gives the rating after some periods with no game.
func (r Rating) idle(periods float64) Rating {
	drift := scale * r.Volatility
	r.Deviation = min(math.Sqrt(r.Deviation*r.Deviation+periods*drift*drift), Initial().Deviation)
	return r
}

// periodsUntil is how many idle periods take the deviation up to a value.
func (r Rating) periodsUntil(deviation float64) float64 {
	drift := scale * r.Volatility
	return (deviation*deviation - r.Deviation*r.Deviation) / (drift * drift)
}
