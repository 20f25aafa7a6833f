package rating

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestGlickmansWorkedExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(Game{Rating{Value: 1400, Deviation: 30}, Win}, Game{Rating{Value: 1550, Deviation: 100}, Loss}, Game{Rating{Value: 1700, Deviation: 300}, Loss})
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Fatalf("got %+v, want 1464.06, 151.52 and 0.05999", got)
	}
}

// club plays games by the relay's rules.
type club struct {
	now       time.Time
	standings []Standing
	rated     map[[2]int][]time.Time
}

func newClub(size int) *club {
	return &club{time.Unix(1e9, 0), slices.Repeat([]Standing{{Rating: Initial()}}, size), map[[2]int][]time.Time{}}
}

func (c *club) play(a, b int, score Score) {
	pair := [2]int{min(a, b), max(a, b)}
	rivalry := Rivalry{Met: len(c.rated[pair]) > 0}
	for _, at := range c.rated[pair] {
		if c.now.Sub(at) < RivalryDay {
			rivalry.Day++
		}
		if c.now.Sub(at) < RivalryMonth {
			rivalry.Month++
		}
	}
	if !rivalry.Spent() {
		after := Play([2]Standing{c.standings[a], c.standings[b]}, score, rivalry, c.now)
		c.standings[a], c.standings[b], c.rated[pair] = after[0], after[1], append(c.rated[pair], c.now)
	}
}

func (c *club) order(by func(player int) float64) []int {
	players := make([]int, len(c.standings))
	for i := range players {
		players[i] = i
	}
	slices.SortFunc(players, func(a, b int) int { return cmp.Compare(by(a), by(b)) })
	return players
}

// Each round pairs players of about the same rating, as the queue does.
func TestTwoHundredPlayersAreRankedRightly(t *testing.T) {
	const players = 200
	luck, c := rand.New(rand.NewPCG(1, 0)), newClub(players)
	strength, blurred := make([]float64, players), make([]float64, players)
	for i := range strength {
		strength[i] = 1500 + 250*luck.NormFloat64()
	}
	least := map[int]float64{20: 0.88, 50: 0.94, 100: 0.96}
	for round := 1; round <= 100; round++ {
		c.now = c.now.Add(5 * time.Hour)
		for i, s := range c.standings {
			blurred[i] = s.Value + 100*luck.NormFloat64()
		}
		for pair := range slices.Chunk(c.order(func(i int) float64 { return blurred[i] }), 2) {
			score := Loss
			if luck.Float64() < 1/(1+math.Pow(10, (strength[pair[1]]-strength[pair[0]])/400)) {
				score = Win
			}
			c.play(pair[0], pair[1], score)
		}
		if least[round] == 0 {
			continue
		}
		truth := c.order(func(i int) float64 { return strength[i] })
		var squares, settled float64
		for rank, player := range c.order(func(i int) float64 { return c.standings[i].Value }) {
			squares += math.Pow(float64(rank-slices.Index(truth, player)), 2)
			if !c.standings[player].Provisional(c.now) {
				settled++
			}
		}
		correlation := 1 - 6*squares/(players*(players*players-1))
		t.Logf("after %d games each: Spearman's correlation %.3f, %.0f on the ladder", round, correlation, settled)
		if correlation < least[round] || settled < 0.9*players {
			t.Errorf("want at least %.2f, and nine in ten", least[round])
		}
	}
}

func TestTwoNamesCannotFarmEachOther(t *testing.T) {
	for name, score := range map[string]func(game int) Score{
		"always winning":          func(int) Score { return Win },
		"taking turns, then wins": func(game int) Score { return Score(max(game%2, min(game/5000, 1))) },
	} {
		c := newClub(2)
		for game := range 365 * 24 {
			c.now = c.now.Add(time.Hour)
			c.play(0, 1, score(game))
			if !c.standings[0].Provisional(c.now) {
				t.Fatalf("%s: on the ladder after %d games", name, game)
			}
		}
	}

	c := newClub(2)
	c.standings[0] = Standing{Rating{1600, 60, 0.06}, c.now, 20}
	for range 30*24 - 1 {
		c.now = c.now.Add(time.Hour)
		c.play(0, 1, Win)
	}
	if gain := c.standings[0].Value - 1600; gain > 50 {
		t.Fatalf("a month of wins over a second name gave %.0f points", gain)
	}
}

func TestARatingTurnsProvisional(t *testing.T) {
	now := time.Unix(1e9, 0)
	s := Standing{Rating{1700, 60, 0.06}, now, 5}
	if s.Provisional(now.Add(78*day)) || !s.Provisional(now.Add(79*day)) || math.Abs(s.At(s.SettledUntil()).Deviation-settledDeviation) > 0.01 {
		t.Errorf("it is settled for %v, want 78 days", s.SettledUntil().Sub(now))
	}
	if next := s.NextSeason(); !next.Provisional(now) || next.Value != s.Value {
		t.Errorf("the next season starts from %+v", next)
	}
	if s.At(now.Add(-day)) != s.Rating {
		t.Error("a clock that was set back changed it")
	}
}

func TestNoResultTakesARatingOutOfBounds(t *testing.T) {
	now := time.Unix(1e9, 0)
	var extremes []Standing
	for _, value := range []float64{LeastValue, MostValue} {
		for _, deviation := range []float64{1, 350} {
			extremes = append(extremes, Standing{Rating{value, deviation, LeastVolatility}, now, 0}, Standing{Rating{value, deviation, MostVolatility}, now, 0})
		}
	}
	for _, a := range extremes {
		for _, b := range extremes {
			for _, score := range []Score{Loss, Draw, Win} {
				s := Play([2]Standing{a, b}, score, Rivalry{}, now)[0]
				sound := s.Value >= LeastValue && s.Value <= MostValue && s.Deviation >= 1 && s.Deviation <= 350 && s.Volatility >= LeastVolatility && s.Volatility <= MostVolatility
				if !sound {
					t.Fatalf("%+v scoring %v against %+v gave %+v", a, score, b, s)
				}
			}
		}
	}
}
