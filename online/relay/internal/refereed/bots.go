package refereed

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"time"

	"linklings/battle"
	"linklings/link"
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
func (r *referee) botDelay() time.Duration {
	t := r.t
	if !t.Player(0).Bot || !t.Player(1).Bot {
		return 0
	}
	for _, m := range t.Audience() {
		if m.Online() {
			return r.dialect.config.BotPace
		}
	}
	return max(min(r.dialect.config.BotPace, unwatchedPace), r.dialect.botSteps.Reserve().Delay())
}

// playBots says all that the bots owe, up to the next step's commit.
func (r *referee) playBots() {
	match, step := r.t.Match, r.follower.Step()
	for spoke := true; spoke; {
		spoke = false
		for side, m := range r.t.Players() {
			debt := r.follower.Owes(side)
			if !m.Bot || debt == link.Nothing || debt == link.OwesCommit && r.follower.Step() != step {
				continue
			}
			m.Seq++
			r.feed(side, r.follower.Speak(side, r.botSecret(side, debt)))
			if spoke = r.follower.Owes(side) != debt; r.t.Match != match {
				return
			}
		}
	}
	r.botsAt = time.Time{}
	r.look()
}

// botSecret is the same each time that it is asked for in a step, even after a
// restart, so a bot can always open its commit.
func (r *referee) botSecret(side int, debt link.Debt) (secret link.Secret) {
	if debt == link.OwesHash {
		return secret
	}
	drawn := sha256.Sum256(fmt.Appendf(nil, "%s %d %d", r.Key, side, r.follower.Step()))
	copy(secret.Nonce[:], drawn[:])
	state, seed := r.follower.Battle(), binary.BigEndian.Uint32(drawn[len(secret.Nonce):])>>1
	secret.Choice = battle.NewAI(battle.Skilled, int(seed)).Choose(&state, side)
	return secret
}
