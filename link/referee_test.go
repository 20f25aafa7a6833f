package link

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"linklings/battle"
	"linklings/link/internal/linktest"
)

func TestARefereeRetellsWhatAFollowerSaw(t *testing.T) {
	for engine := 1; engine <= 2; engine++ {
		rules := rulesOf(t, engine)
		for seed := 1; seed <= 20; seed++ {
			setup, luck := setupOf(rules, seed, 3), rand.New(rand.NewPCG(uint64(seed), 0))
			referee := refereeOf(t, setup)
			follower, err := NewFollower(setup)
			linktest.Must(t, err)
			for follower.Outcome() == nil {
				secrets, b := firstChoices(follower), follower.Battle()
				for side := range secrets {
					options := b.Options(side)
					secrets[side].Choice = options[luck.IntN(min(len(options), battle.MaxMoves+1))]
				}
				for range 3 {
					pay(t, follower, secrets)
					pay(t, referee, secrets)
				}
				if referee.AnimationTime() != follower.AnimationTime() {
					t.Fatalf("engine %d, seed %d: step %d has two clocks", engine, seed, follower.Step())
				}
			}
			seen, _ := json.Marshal(follower.Replay())
			if retold, _ := json.Marshal(referee.Replay()); string(retold) != string(seen) {
				t.Fatalf("engine %d, seed %d: retold as\n%s\nbut seen as\n%s", engine, seed, retold, seen)
			}
		}
	}
}
