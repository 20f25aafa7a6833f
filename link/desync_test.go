package link

import (
	"encoding/binary"
	"flag"
	"math/rand/v2"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"linklings/battle"
	"linklings/link/internal/linktest"
)

var desyncBattles = flag.Int("battles", 60, "how many battles TestNoDesync plays")

// lag carries one side's lines in order, each after a delay of its own.
func lag(from tap, side int, to chan<- Arrival, most time.Duration, luck *rand.Rand, done <-chan struct{}) {
	for {
		select {
		case line := <-from.sent:
			time.Sleep(time.Duration(luck.Int64N(int64(most))))
			to <- Arrival{Side: side, Line: line}
		case <-done:
			return
		}
	}
}

// playAtSpeed is a player whose game looks at the match only so often, and who
// chooses at random. It gives every event that it was shown.
func playAtSpeed(m *Match, frame time.Duration, luck *rand.Rand) (seen []battle.Event) {
	for answered := 0; ; {
		<-m.actor.Changed
		time.Sleep(frame)
		status := m.Poll()
		seen = append(seen, status.Events...)
		if status.Outcome != nil {
			return seen
		}
		if len(status.Options) > 0 && status.Step > answered {
			answered = status.Step
			// Moves come first; favouring them keeps battles to a usual length.
			m.Choose(status.Step, status.Options[min(luck.IntN(len(status.Options)), luck.IntN(len(status.Options)))])
		}
	}
}

func seededNonces(seed uint64) func() Nonce {
	luck := rand.NewPCG(seed, 0)
	return func() (n Nonce) {
		binary.BigEndian.PutUint64(n[:], luck.Uint64())
		return n
	}
}

func TestNoDesync(t *testing.T) {
	// Each side compiles its own rules, as two installs do.
	installs := [2][2]*battle.Rules{{rulesOf(t, 1), rulesOf(t, 2)}, {rulesOf(t, 1), rulesOf(t, 2)}}
	steps := 0
	for seed := range *desyncBattles {
		synctest.Test(t, func(t *testing.T) {
			luck := rand.New(rand.NewPCG(uint64(seed), 0))
			setup := setupOf(installs[Host][seed%2], seed, 1+min(luck.IntN(6), luck.IntN(6)))
			rulesets := setup.Rules.Dataset().Rulesets
			setup.Profile.Ruleset = rulesets[luck.IntN(len(rulesets))].ID
			var matches [2]*Match
			var seen [2]chan []battle.Event
			var wires [2]tap
			for side := range wires {
				wires[side], seen[side] = tap{make(chan Arrival, 8), make(chan []byte, 8)}, make(chan []battle.Event)
			}
			done := make(chan struct{})
			for side := range matches {
				setup.Rules = installs[side][seed%2]
				matches[side] = play(t, MatchConfig{
					Setup: setup, Side: side, Channel: wires[side], StepTime: DefaultStepTime, nonces: seededNonces(luck.Uint64()),
				})
				most, frame := time.Duration(1+luck.IntN(900))*time.Millisecond, time.Duration(1+luck.IntN(900))*time.Millisecond
				own := rand.New(rand.NewPCG(luck.Uint64(), 0))
				go lag(wires[side], side, wires[other(side)].in, most, rand.New(rand.NewPCG(luck.Uint64(), 0)), done)
				go func() { seen[side] <- playAtSpeed(matches[side], frame, own) }()
			}
			same := reflect.DeepEqual(<-seen[Host], <-seen[Guest])
			<-matches[Host].Done()
			<-matches[Guest].Done()
			close(done)
			host, guest, replay := matches[Host].Poll().Outcome, matches[Guest].Poll().Outcome, matches[Host].Replay()
			if !same || *host != *guest || host.How != Played && host.How != Limit {
				t.Fatalf("seed %d: host %+v, guest %+v", seed, host, guest)
			}
			if steps += host.Step; seed < 100 {
				linktest.Must(t, replay.Verify(setup.Rules))
			}
		})
	}
	t.Logf("%d battles, %d steps, no split", *desyncBattles, steps)
}
