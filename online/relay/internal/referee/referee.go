// Package referee runs one battle for two seats and their spectators. It holds
// the only copy of the battle, and tells each audience what it may know. It is a
// state machine with no goroutine, timer or I/O of its own, and is not safe for
// concurrent use.
package referee

import (
	"errors"
	"slices"
	"sync"
	"time"
	"unique"

	"linklings/battle"
	"linklings/link"
	"linklings/online/protocol"
)

// Config is all that a battle starts from.
type Config struct {
	// Setup has the teams as they were brought. Its seed goes into no message.
	Setup  link.Setup
	Sheets battle.Sheets
	// TimeLimit is 0 for none.
	StepTime, TimeLimit time.Duration
	// Bots are not on the clock.
	Bots [2]bool
}

// Table is where a referee's effects go.
type Table interface {
	// Store adds an entry to the battle's log. It must be stored before any later line is sent.
	Store(entry []byte)
	// Hears reports whether anyone is there to be sent an audience's lines.
	Hears(to battle.Audience) bool
	// Send is only lent the line.
	Send(to battle.Audience, line []byte)
	// Stamp gives a time as clients are told it, and 0 for the zero time.
	Stamp(t time.Time) protocol.Time
}

// ErrNotAnOption refuses a choice that the rules do not offer.
var ErrNotAnOption = errors.New("that is not among the step's options")

// Referee is a battle in progress.
type Referee struct {
	// config has the teams in their picked order from step 1.
	config Config
	table  Table

	battle  battle.Battle
	ordered bool
	seats   [2]seat
	log     [][2]link.Secret // of the steps played
	sum     uint32           // of the entries stored
	told    int              // the number of events so far
	outcome *link.Outcome

	clock  link.Clock
	played time.Duration
	held   bool
}

// seat is one side's answer to the open step.
type seat struct {
	chosen bool
	// untold is set while nobody knows that a person has chosen. Their time for the
	// step runs on as if they had not, and everyone is told when it is gone.
	untold bool
	order  []int
	secret link.Secret
}

// New checks both teams and opens step 0, in which each side picks an order. A
// team of one has none to pick, so two such begin at step 1. It says nothing.
func New(config Config, table Table, now time.Time) (*Referee, error) {
	b, replay, err := config.Setup.Open()
	if err != nil {
		return nil, err
	}
	config.Setup.Teams = replay.Teams
	r := &Referee{config: config, table: table, battle: b, sum: firstSum(&b)}
	r.clock = link.Clock{At: now, Sides: [2]link.SideClock{{Reserve: link.Reserve}, {Reserve: link.Reserve}}}
	for side, team := range config.Setup.Teams {
		for slot := range team {
			r.seats[side].order = append(r.seats[side].order, slot)
		}
		r.seats[side].chosen = len(team) == 1
	}
	r.dealTime(timePerOrder)
	if r.seats[0].chosen && r.seats[1].chosen {
		r.advance(nil)
	}
	return r, nil
}

// shareIDs has a team's ids point at text that other teams use too. Their own
// copies were a quarter of the objects that a full relay's collector marks.
func shareIDs(team []battle.Creature) {
	share := func(id string) string { return unique.Make(id).Value() }
	moves := make([]battle.KnownMove, 0, len(team)*battle.MaxMoves)
	for i := range team {
		c, first := &team[i], len(moves)
		for _, move := range c.Moves {
			moves = append(moves, battle.KnownMove{ID: share(move.ID), PP: move.PP})
		}
		c.Species, c.Item, c.Moves = share(c.Species), share(c.Item), slices.Clip(moves[first:])
	}
}

// Step gives the number of the open step.
func (r *Referee) Step() int {
	if !r.ordered {
		return 0
	}
	return len(r.log) + 1
}

// Outcome is nil until the battle is over. After that, only Replay may be called.
func (r *Referee) Outcome() *link.Outcome { return r.outcome }

// Order takes a side's order, in place of any earlier one. One that comes too late is dropped.
func (r *Referee) Order(side int, order []int, now time.Time) error {
	if r.ordered {
		return nil
	}
	if !r.isOrder(side, order) {
		return battle.ErrIllegalOrder
	}
	copy(r.seats[side].order, order)
	r.take(side, now)
	return nil
}

func (r *Referee) isOrder(side int, order []int) bool {
	return battle.IsOrder(order, len(r.config.Setup.Teams[side]))
}

// Choose takes a side's choice, in place of any earlier one. One for another step is dropped.
func (r *Referee) Choose(side, step int, secret link.Secret, now time.Time) error {
	if !r.ordered || step != r.Step() {
		return nil
	}
	if !r.battle.Legal(side, secret.Choice) {
		return ErrNotAnOption
	}
	r.seats[side].secret = secret
	r.take(side, now)
	return nil
}

// take plays the step if both have answered. Until then nothing is stored or sent.
func (r *Referee) take(side int, now time.Time) {
	r.run(now)
	if s := &r.seats[side]; !s.chosen {
		s.chosen, s.untold = true, !r.config.Bots[side]
	}
	if r.seats[1-side].chosen {
		r.play(now)
		return
	}
	r.setRunning()
}

// rooms hold a step's events for as long as it takes to tell them.
var rooms = sync.Pool{New: func() any { return new([]battle.Event) }}

func borrowRoom(events int) *[]battle.Event {
	room := rooms.Get().(*[]battle.Event)
	*room = slices.Grow((*room)[:0], events)
	return room
}

// stepRoom is enough for the events of nearly any step.
const stepRoom = 32

func (r *Referee) play(now time.Time) {
	room := borrowRoom(stepRoom)
	defer rooms.Put(room)
	before := r.battle
	since := &before
	if !r.ordered {
		since = nil
	}
	events := r.advance(*room)
	switch {
	case r.battle.Result() != battle.Undecided:
		r.end(r.battle.Result(), link.Played)
	case len(r.log) >= link.MaxSteps || reached(r.limitFalls(), now):
		r.end(r.battle.ResultByHP(), link.Limit)
	default:
		r.store() // the last step is stored with the result
	}
	r.tellStep(since, events)
}

// advance plays both answers and opens the next step.
func (r *Referee) advance(room []battle.Event) []battle.Event {
	events, err := r.playAnswers(room)
	if err != nil {
		panic(err) // the teams and both answers have been checked
	}
	r.told += len(events)
	for side := range r.seats {
		s := &r.seats[side]
		s.chosen, s.untold = r.battle.Legal(side, battle.Pass), false
		if s.chosen {
			s.secret = link.Secret{Choice: battle.Pass, Nonce: link.NewNonce()}
		}
	}
	r.dealTime(link.AnimationTime(len(events)))
	return events
}

func (r *Referee) playAnswers(room []battle.Event) (events []battle.Event, err error) {
	if r.ordered {
		secrets := [2]link.Secret{r.seats[0].secret, r.seats[1].secret}
		r.log = append(r.log, secrets)
		return link.Advance(&r.battle, secrets, room)
	}
	teams := &r.config.Setup.Teams
	for side := range teams {
		if teams[side], err = battle.Reorder(teams[side], r.seats[side].order); err != nil {
			return nil, err
		}
		shareIDs(teams[side])
	}
	var replay battle.Replay
	r.battle, replay, err = r.config.Setup.Open()
	r.ordered = true
	return replay.Opening, err
}

// Concede ends the battle as a loss for side.
func (r *Referee) Concede(side int, how link.Ending) { r.end(battle.WinFor(1-side), how) }

// AgreeDraw ends the battle as both players wish.
func (r *Referee) AgreeDraw() { r.end(battle.Draw, link.DrawAgreed) }

// CallOff ends the battle with no result.
func (r *Referee) CallOff() { r.end(battle.Undecided, link.CalledOff) }

func (r *Referee) end(result battle.Result, how link.Ending) {
	r.outcome = &link.Outcome{Result: result, How: how, Step: r.Step()}
}
