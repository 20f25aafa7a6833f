package hall

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/online/protocol"
)

// maxBattleMessage is well above any honest one. It keeps a cheat from padding
// the log, which is kept whole.
const maxBattleMessage = 512

// referee judges one of our battles by following it, and plays its bots.
type referee struct {
	clock
	// Key is the secret that bots' nonces and choices are drawn from.
	Key string `json:"key"`
	// Again marks the replay of a game in which both players overruled the referee.
	Again bool `json:"again,omitempty"`

	t        *table
	follower *link.Follower
	botsAt   time.Time // when the bots next speak
}

func newReferee(again bool) *referee { return &referee{Key: rand.Text(), Again: again} }

func (r *referee) start(t *table) (err error) {
	h := t.h
	setup := link.Setup{Token: t.Game.Token, Rules: h.rules, Profile: h.Profile, Seed: t.Game.Seed}
	for side, m := range t.players() {
		setup.Names[side] = m.Name
		if setup.Teams[side], err = protocol.UnpackParty(m.team); err != nil {
			return err
		}
	}
	if r.follower, err = link.NewReferee(setup); err != nil {
		return err
	}
	r.t, r.at, r.limit = t, h.now, seconds(h.Settings.TimeLimit)
	r.openStep()
	r.look()
	return nil
}

func (r *referee) openStep() {
	allowed := seconds(r.t.h.Settings.Clock) + r.follower.AnimationTime()
	r.step = [2]time.Duration{allowed, allowed}
}

// look notes who is awaited and who is away, once the clock has been run.
func (r *referee) look() {
	botOwes := false
	for side, m := range r.t.players() {
		owes := r.follower.Owes(side) != link.Nothing
		r.owing[side], r.away[side] = owes && !m.Bot, !m.online()
		botOwes = botOwes || owes && m.Bot
	}
	if botOwes && r.botsAt.IsZero() {
		r.botsAt = r.t.h.now.Add(r.botDelay())
	}
}

func (r *referee) take(side int, line []byte) {
	if len(line) <= maxBattleMessage {
		r.run(r.t.h.now)
		r.feed(side, line)
	}
}

func (r *referee) feed(side int, line []byte) {
	step := r.follower.Step()
	_, err := r.follower.Feed(side, line)
	if errors.Is(err, link.ErrBug) {
		panic(err)
	}
	if err != nil {
		return
	}
	r.t.pass(side, line)
	if r.follower.Step() != step && r.t.h.reached(r.ends()) {
		r.follower.CallTime()
	}
	if r.follower.Outcome() != nil {
		r.conclude("")
		return
	}
	r.look()
	if r.follower.Step() != step {
		r.openStep()
		r.t.tell(r.reading())
	}
}

func (r *referee) recall(e entry) error {
	step := r.follower.Step()
	_, err := r.follower.Feed(e.Side, e.Msg)
	if r.follower.Step() != step {
		r.openStep()
	}
	if outcome := r.follower.Outcome(); outcome != nil {
		return fmt.Errorf("it now ends at step %d: %s", outcome.Step, outcome.How)
	}
	return err
}

func (r *referee) reading() protocol.RoomClock {
	h := r.t.h
	reading := protocol.RoomClock{
		Match: r.t.Game.Token, Step: r.follower.Step(),
		At: h.stamp(r.at), Ends: h.stamp(r.ends()), HeldUntil: h.stamp(r.heldUntil),
	}
	for side := range reading.Sides {
		reading.Sides[side] = protocol.SideClock{
			StepMS: int(r.step[side].Milliseconds()), ReserveMS: int(r.reserve(side).Milliseconds()), Away: r.away[side],
		}
	}
	return reading
}

func (r *referee) brief(members ...*member) {
	r.run(r.t.h.now)
	r.t.h.send(r.reading(), members...)
}

func (r *referee) presenceChanged() {
	r.run(r.t.h.now)
	if r.look(); !r.away[0] && !r.away[1] {
		r.heldUntil = time.Time{}
	}
	r.t.tell(r.reading())
}

func (r *referee) hold(until time.Time) {
	r.at, r.heldUntil = r.t.h.now, until
	r.look()
}

func (r *referee) reported(int) {}

// timeCalled is when the time limit ends the game, or zero. A step that a side
// has committed to is played first. Otherwise whoever led could win by waiting,
// even after seeing the other's choice.
func (r *referee) timeCalled() time.Time {
	for side := range 2 {
		if debt := r.follower.Owes(side); debt == link.Nothing || debt == link.OwesReveal {
			return time.Time{}
		}
	}
	return r.ends()
}

func (r *referee) due() time.Time {
	return earliest(earliest(r.botsAt, r.timeCalled()), earliest(r.runsOut(0), r.runsOut(1)))
}

func (r *referee) tick() {
	h := r.t.h
	out := [2]bool{h.reached(r.runsOut(0)), h.reached(r.runsOut(1))}
	limit := h.reached(r.timeCalled())
	r.run(h.now)
	switch {
	case out[0] && out[1], limit:
		r.follower.CallTime()
		r.conclude("")
	case out[0]:
		r.concede(0, r.lapse(0))
	case out[1]:
		r.concede(1, r.lapse(1))
	default:
		r.playBots()
	}
}

func (r *referee) lapse(side int) string {
	if r.away[side] {
		return protocol.HowDisconnect
	}
	return protocol.HowTimeout
}

func (r *referee) concede(side int, how string) {
	way := link.Forfeit
	switch how {
	case protocol.HowTimeout, protocol.HowDisconnect, protocol.HowKicked:
		way = link.How(how)
	case protocol.HowClosed:
		way = link.Left
	}
	r.follower.Concede(side, way)
	r.conclude(how)
}

func (r *referee) callOff() { r.finish(verdict{winner: nobody, how: protocol.HowClosed}) }

// conclude gives the follower's outcome as the result. conceded is the relay's
// word for it, if the relay cut the game short.
func (r *referee) conclude(conceded string) {
	outcome := r.follower.Outcome()
	v := verdict{winner: nobody, how: conceded, part: outcome.Part}
	if side, won := outcome.Result.Winner(); won {
		v.winner = side
	}
	switch outcome.How {
	case link.Played:
		v.how = protocol.HowRefereed
	case link.Limit:
		v.how = protocol.HowTimeLimit
	case link.Illegal, link.FalseReveal:
		v.how, v.disputed = protocol.HowIllegal, true
	case link.Desync, link.Overruled:
		if v.how, v.disputed = protocol.HowDesync, true; outcome.How == link.Overruled && !r.Again {
			v.how = protocol.HowReplayed
		}
	default:
		if conceded == "" {
			v.how = protocol.HowForfeit
		}
	}
	r.finish(v)
}

func (r *referee) finish(v verdict) {
	r.follower.LendReplay(func(replay battle.Replay) {
		replay.Played, replay.How = r.t.h.world.Clock.Wall(r.t.Game.Started).Unix(), cmp.Or(replay.How, string(link.CalledOff))
		v.replay = compress(r.t.h.world, &replay)
	})
	r.t.finish(v)
}
