package refereed

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/roomlog"
	"linklings/online/relay/internal/venue"
)

// maxBattleMessage is well above any honest one. It keeps a cheat from padding
// the log, which is kept whole.
const maxBattleMessage = 512

// referee decides a battle by following it, and plays its bots.
type referee struct {
	messages
	refereeState `json:"referee"`

	dialect  *Dialect
	follower *link.Follower
	botsAt   time.Time // when the bots next speak
}

type refereeState struct {
	clock
	// Key is the secret that bots' nonces and choices are drawn from.
	Key string `json:"key"`
	// Again marks the replay of a battle in which both players overruled the referee.
	Again bool `json:"again,omitempty"`
}

func (d *Dialect) newReferee(t *venue.Table) *referee {
	r := &referee{messages: newMessages(t), dialect: d}
	r.Key, r.Again = rand.Text(), t.Last.How == link.Overruled
	if err := r.start(); err != nil {
		panic(err) // both teams passed the same check when they were brought
	}
	return r
}

func (d *Dialect) readReferee(t *venue.Table, doc []byte) (*referee, error) {
	r := &referee{messages: messages{t: t}, dialect: d}
	if err := json.Unmarshal(doc, r); err != nil {
		return nil, err
	}
	return r, venue.Require(r.Spent.Plausible(), "a battle's clock")
}

func (r *referee) RelayRun() bool                 { return true }
func (r *referee) Void()                          { r.t.Void() }
func (r *referee) Deadlines() []protocol.Deadline { return nil }
func (r *referee) RetellDeadlines()               { r.PresenceChanged() }

func (r *referee) Announce() {
	r.messages.Announce()
	r.brief(r.t.Players()...)
	r.brief(r.t.Audience()...)
}

func (r *referee) Show(watchers ...*venue.Member) {
	r.messages.Show(watchers...)
	r.brief(watchers...)
}

func (r *referee) catchUp(m *venue.Member, resumed venue.Resumption) {
	r.messages.catchUp(m, resumed)
	if !m.Seated() {
		r.brief(m)
	}
}

func (r *referee) Recall(log [][]byte) error {
	if err := r.start(); err != nil {
		return err
	}
	return r.recall(log, r.hearAgain)
}

func (r *referee) start() (err error) {
	t, v := r.t, r.t.Venue
	setup := link.Setup{Token: t.Match.Token, Rules: v.Rules, Profile: v.Profile, Seed: t.Match.Seed}
	for side, m := range t.Players() {
		setup.Names[side] = m.Name
		if setup.Teams[side], err = protocol.UnpackParty(m.Team); err != nil {
			return err
		}
	}
	if r.follower, err = link.NewReferee(setup); err != nil {
		return err
	}
	r.at, r.limit = v.Now(), venue.Seconds(v.Settings.TimeLimit)
	r.openStep()
	r.look()
	return nil
}

func (r *referee) openStep() {
	allowed := venue.Seconds(r.t.Venue.Settings.Clock) + r.follower.AnimationTime()
	r.step = [2]time.Duration{allowed, allowed}
}

// look notes who is awaited and who is away, once the clock has been run.
func (r *referee) look() {
	botOwes := false
	for side, m := range r.t.Players() {
		owes := r.follower.Owes(side) != link.Nothing
		r.owing[side], r.away[side] = owes && !m.Bot, !m.Online()
		botOwes = botOwes || owes && m.Bot
	}
	if botOwes && r.botsAt.IsZero() {
		r.botsAt = r.t.Venue.Now().Add(r.botDelay())
	}
}

func (r *referee) take(side int, line []byte) {
	if len(line) <= maxBattleMessage {
		r.run(r.t.Venue.Now())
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
	r.pass(side, line, r.Spent)
	if r.follower.Step() != step && r.t.Venue.Reached(r.ends()) {
		r.follower.CallTime()
	}
	if r.follower.Outcome() != nil {
		r.conclude("")
		return
	}
	r.look()
	if r.follower.Step() != step {
		r.openStep()
		r.t.Tell(r.reading())
	}
}

func (r *referee) hearAgain(e roomlog.Entry) error {
	if e.Side == venue.Nobody {
		return roomlog.ErrDamaged
	}
	if e.Clock.Played > r.Spent.Played {
		r.Spent = e.Clock
	}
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
	v := r.t.Venue
	reading := protocol.RoomClock{
		Match: r.t.Match.Token, Step: r.follower.Step(),
		At: v.Stamp(r.at), Ends: v.Stamp(r.ends()), HeldUntil: v.Stamp(r.heldUntil),
	}
	for side := range reading.Sides {
		reading.Sides[side] = protocol.SideClock{
			StepMS: int(r.step[side].Milliseconds()), ReserveMS: int(r.reserve(side).Milliseconds()), Away: r.away[side],
		}
	}
	return reading
}

func (r *referee) brief(members ...*venue.Member) {
	r.run(r.t.Venue.Now())
	r.t.Venue.Send(r.reading(), members...)
}

func (r *referee) PresenceChanged() {
	r.run(r.t.Venue.Now())
	if r.look(); !r.away[0] && !r.away[1] {
		r.heldUntil = time.Time{}
	}
	r.t.Tell(r.reading())
}

func (r *referee) Hold(until time.Time) {
	r.at, r.heldUntil = r.t.Venue.Now(), until
	r.look()
}

func (r *referee) Reported(int) {}

// timeCalled is when the time limit ends the battle, or zero. A step that a side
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

func (r *referee) Due() time.Time {
	return venue.Earliest(venue.Earliest(r.botsAt, r.timeCalled()), venue.Earliest(r.runsOut(0), r.runsOut(1)))
}

func (r *referee) Tick() {
	v := r.t.Venue
	out := [2]bool{v.Reached(r.runsOut(0)), v.Reached(r.runsOut(1))}
	limit := v.Reached(r.timeCalled())
	r.run(v.Now())
	switch {
	case out[0] && out[1], limit:
		r.follower.CallTime()
		r.conclude("")
	case out[0]:
		r.Concede(0, r.lapse(0))
	case out[1]:
		r.Concede(1, r.lapse(1))
	default:
		r.playBots()
	}
}

func (r *referee) lapse(side int) link.Ending {
	if r.away[side] {
		return link.Disconnect
	}
	return link.Timeout
}

func (r *referee) Concede(side int, ending link.Ending) {
	r.follower.Concede(side, ending)
	r.conclude(ending)
}

func (r *referee) CallOff() { r.keep(venue.Result{Winner: venue.Nobody, Ending: link.CalledOff}) }

// conclude gives the follower's outcome as the result. conceded is why the relay
// cut the battle short, if it did.
func (r *referee) conclude(conceded link.Ending) {
	outcome := r.follower.Outcome()
	result := venue.Result{Winner: venue.Nobody, Ending: outcome.How, Part: outcome.Part}
	if side, won := outcome.Result.Winner(); won {
		result.Winner = side
	}
	switch outcome.How {
	case link.Left: // which is also what a bye gives
		result.Ending = cmp.Or(conceded, link.Forfeit)
	case link.Illegal, link.FalseReveal:
		result.Ending, result.Disputed = link.Illegal, true
	case link.Desync, link.Overruled:
		if result.Ending, result.Disputed = link.Desync, true; outcome.How == link.Overruled && !r.Again {
			result.Ending = link.Overruled
		}
	}
	r.keep(result)
}

func (r *referee) keep(result venue.Result) {
	r.follower.LendReplay(func(replay battle.Replay) {
		replay.Played, replay.How = r.t.Venue.Wall(r.t.Match.Started).Unix(), cmp.Or(replay.How, string(link.CalledOff))
		result.Replay = venue.Compress(&replay)
	})
	r.t.Finish(result)
}
