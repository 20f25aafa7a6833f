package refereed

import (
	"bytes"
	"encoding/json"
	"io"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/referee"
	"linklings/online/relay/internal/venue"
)

// battleRunner seats a referee at a table. The referee's log is all that is stored of it.
type battleRunner struct {
	// Lockstep is set in a battle that release 1.0.0 stored, which starts again.
	Lockstep json.RawMessage `json:"referee,omitempty"`

	dialect *Dialect
	t       *venue.Table
	referee *referee.Referee
	offers  link.DrawOffers
	// botsAt is when the bots are next asked, and thinking says which have been.
	botsAt   time.Time
	thinking [2]bool
}

func (d *Dialect) newBattle(t *venue.Table) *battleRunner {
	r := &battleRunner{dialect: d, t: t}
	if err := r.start(); err != nil {
		panic(err) // both teams passed the same check when they were brought
	}
	r.planBots()
	return r
}

func (d *Dialect) readBattle(t *venue.Table, doc []byte) (*battleRunner, error) {
	r := &battleRunner{dialect: d, t: t}
	return r, json.Unmarshal(doc, r)
}

func (r *battleRunner) start() (err error) {
	t, v := r.t, r.t.Venue
	config := referee.Config{
		Setup:  link.Setup{Token: t.Match.Token, Rules: v.Rules, Profile: v.Profile, Seed: t.Match.Seed},
		Sheets: v.Settings.Sheets, StepTime: venue.Seconds(v.Settings.Clock), TimeLimit: venue.Seconds(v.Settings.TimeLimit),
	}
	for side, m := range t.Players() {
		config.Setup.Names[side], config.Bots[side] = m.Name, m.Bot
		if config.Setup.Teams[side], err = protocol.UnpackParty(m.Team); err != nil {
			return err
		}
	}
	r.referee, err = referee.New(config, refereeTable{t}, v.Now())
	return err
}

// Order answers battle_order.
func Order(c venue.Caller, m protocol.BattleOrder) error {
	return answer(c, m.Match, func(r *referee.Referee, side int) error { return r.Order(side, m.Order, c.Venue().Now()) })
}

// Choose answers battle_choice.
func Choose(c venue.Caller, m protocol.BattleChoice) error {
	return answer(c, m.Match, func(r *referee.Referee, side int) error {
		return r.Choose(side, m.Step, link.Secret{Choice: m.Choice, Nonce: m.Nonce}, c.Venue().Now())
	})
}

// battleOf gives the battle that the caller is playing, or nil if match is not its token.
func battleOf(c venue.Caller, match string) *battleRunner {
	m, t := c.Member(), c.Member().Table
	if !m.Seated() || t.Match == nil || t.Match.Token != match {
		return nil
	}
	r, _ := t.Match.Runner.(*battleRunner)
	return r
}

// answer drops what is not for a battle that the caller is playing.
func answer(c venue.Caller, match string, give func(r *referee.Referee, side int) error) (err error) {
	if r := battleOf(c, match); r != nil {
		r.t.Play(func() {
			err = give(r.referee, r.t.Side(c.Member()))
			r.followUp()
		})
	}
	if err != nil {
		return protocol.Refusal{Reason: protocol.BadRequest, Detail: err.Error()}
	}
	return nil
}

// followUp stores the result if there is one now, and otherwise sees to the bots.
func (r *battleRunner) followUp() {
	outcome := r.referee.Outcome()
	if outcome == nil {
		r.planBots()
		return
	}
	result := venue.Result{Winner: venue.Nobody, Ending: outcome.How}
	if side, won := outcome.Result.Winner(); won {
		result.Winner = side
	}
	r.referee.Replay(func(replay *battle.Replay) {
		for side, team := range replay.Teams {
			for _, creature := range team {
				result.Species[side] = append(result.Species[side], creature.Species)
			}
		}
		replay.Played = r.t.Venue.Wall(r.t.Match.Started).Unix()
		result.Replay = venue.CompressJSON(func(to io.Writer) error { return referee.WriteReplay(to, replay) })
	})
	r.t.Finish(result)
}

// tell starts the battle for one player, or for watchers, and brings them on from a step.
func (r *battleRunner) tell(from int, members ...*venue.Member) {
	if len(members) == 0 {
		return
	}
	sendStart(r.t, members...)
	to := battle.Spectators
	if side := r.t.Side(members[0]); side >= 0 {
		to = battle.Audience(side)
	}
	for _, line := range r.referee.CatchUp(to, from, r.t.Venue.Now()) {
		r.t.Venue.SendLine(line, members...)
	}
	if to != battle.Spectators {
		r.tellOffers(members...)
	}
}

func (r *battleRunner) catchUp(m *venue.Member, resumed venue.Resumption) {
	if resumed.Match != r.t.Match.Token {
		resumed.Ack = 0
	}
	r.tell(resumed.Ack, m)
}

func (r *battleRunner) away() [2]bool {
	return [2]bool{!r.t.Player(0).Online(), !r.t.Player(1).Online()}
}

// The rest is venue.Runner.

func (r *battleRunner) Show(watchers ...*venue.Member) { r.tell(0, watchers...) }
func (r *battleRunner) CanShow() bool                  { return true }
func (r *battleRunner) RelayRun() bool                 { return true }
func (r *battleRunner) Reported(int)                   {}
func (r *battleRunner) Void()                          { r.t.Void() }
func (r *battleRunner) Deadlines() []protocol.Deadline { return nil }
func (r *battleRunner) RetellDeadlines()               { r.PresenceChanged() }
func (r *battleRunner) PresenceChanged()               { r.referee.SetAway(r.away(), r.t.Venue.Now()) }
func (r *battleRunner) Due() time.Time                 { return venue.Earliest(r.botsAt, r.referee.Due()) }

func (r *battleRunner) Announce() {
	for _, m := range r.t.Players() {
		r.tell(0, m)
	}
	r.tell(0, r.t.Audience()...)
}

func (r *battleRunner) Tick() {
	r.referee.Tick(r.t.Venue.Now())
	if r.referee.Outcome() == nil && r.t.Venue.Reached(r.botsAt) {
		r.askBots()
	}
	r.followUp()
}

func (r *battleRunner) Concede(side int, ending link.Ending) {
	r.referee.Concede(side, ending)
	r.followUp()
}

func (r *battleRunner) CallOff() {
	r.referee.CallOff()
	r.followUp()
}

func (r *battleRunner) Recall(log [][]byte) error {
	if err := r.start(); err != nil || r.Lockstep != nil {
		return err
	}
	return r.referee.Recall(log)
}

func (r *battleRunner) Hold(until time.Time) {
	if r.Lockstep != nil {
		r.t.Clear()
		r.t.Begin()
		r.t.Match.Runner.Hold(until)
		return
	}
	r.referee.Hold(r.away(), until)
	r.planBots()
}

// refereeTable implements referee.Table.
type refereeTable struct{ *venue.Table }

func (t refereeTable) Stamp(at time.Time) protocol.Time { return t.Venue.Stamp(at) }

func (t refereeTable) Hears(to battle.Audience) bool {
	if to == battle.Spectators {
		return len(t.Watchers) > 0
	}
	m := t.Player(int(to))
	return m.Online() && !m.Bot
}

func (t refereeTable) Send(to battle.Audience, line []byte) {
	if to == battle.Spectators {
		t.Venue.SendLine(bytes.Clone(line), t.Audience()...)
	} else {
		t.Venue.SendCopy(line, t.Player(int(to)))
	}
}
