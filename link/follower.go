package link

import (
	"errors"
	"fmt"
	"slices"

	"linklings/battle"
	"linklings/link/wire"
)

// MaxSteps ends a battle, which then goes to the larger share of HP.
const MaxSteps = 1000

var (
	// ErrOutOfTurn is a well-formed message that its sender does not owe.
	ErrOutOfTurn = errors.New("message out of turn")
	// ErrStale is a message whose moment has passed, such as one sent again
	// after a reconnection. It is no sign of bad faith.
	ErrStale = errors.New("message repeated or late")
)

// Debt is the message that a match is waiting for from one side.
type Debt int

// A side says each of these once in a step, in this order.
const (
	Nothing Debt = iota
	OwesCommit
	OwesReveal
	OwesHash
)

// seat is what one side has said in the open step, and about the last one.
type seat struct {
	digest   string
	revealed *Secret
	hashed   int // the last step that it has sent a hash for
	hash     battle.Hash
}

// Follower works out a battle from what the two sides say. It has no clock and
// no I/O, and is not safe for concurrent use.
type Follower struct {
	battle battle.Battle
	replay battle.Replay
	// lastTold counts the events that led to the open step.
	lastTold int
	seats    [2]seat
	offers   DrawOffers
	outcome  *Outcome
}

// NewFollower checks both teams and starts their battle.
func NewFollower(setup Setup) (*Follower, error) {
	setup.Teams = [2][]battle.Creature{slices.Clone(setup.Teams[Host]), slices.Clone(setup.Teams[Guest])} // for the replay to keep
	b, replay, err := setup.Open()
	if err != nil {
		return nil, fmt.Errorf("start the battle: %w", err)
	}
	return &Follower{battle: b, replay: replay, lastTold: len(replay.Opening)}, nil
}

// Step gives the number of the open step, from 1.
func (f *Follower) Step() int { return f.played() + 1 }

func (f *Follower) played() int { return len(f.replay.Steps) }

func (f *Follower) ownHash() battle.Hash { return f.replay.Steps[f.played()-1].Hash }

// Battle gives a copy of the battle as it stands.
func (f *Follower) Battle() battle.Battle { return f.battle }

// Outcome gives the end of the match, or nil while it goes on.
func (f *Follower) Outcome() *Outcome { return f.outcome }

// Replay gives the match so far. The caller stamps it with the time.
func (f *Follower) Replay() battle.Replay {
	replay := f.replay
	replay.Steps = slices.Clip(replay.Steps)
	return replay
}

// Owes says what side must send next. It is Nothing while side waits for the other.
func (f *Follower) Owes(side int) Debt {
	switch s := f.seats[side]; {
	case f.outcome != nil:
		return Nothing
	case s.hashed < f.played():
		return OwesHash
	case f.decided() != nil:
		return Nothing
	case s.digest == "":
		return OwesCommit
	case s.revealed == nil && f.seats[other(side)].digest != "":
		return OwesReveal
	}
	return Nothing
}

// Speak gives the line that pays side's debt, or nil if it has none. The same
// secret must serve a step's commit and its reveal; a hash needs none.
func (f *Follower) Speak(side int, secret Secret) []byte {
	switch f.Owes(side) {
	case OwesCommit:
		return encode(commit{f.Step(), secret.digest(f.replay.Match, side, f.Step())})
	case OwesReveal:
		reveal := action{f.Step(), secret.Choice, secret.Nonce}
		if f.battle.Replacing() {
			return encode(replace(reveal))
		}
		return encode(reveal)
	case OwesHash:
		return encode(hash{f.played(), f.ownHash()})
	}
	return nil
}

// Feed takes one line that side sent, and gives the events of the step if that
// completed one. An error means that the line changed nothing and is to be
// dropped. A cheat that can be proved is no error: it ends the match.
func (f *Follower) Feed(side int, line []byte) ([]battle.Event, error) {
	message, err := battleMessages().Decode(line)
	if err != nil {
		return nil, err
	}
	if f.outcome != nil {
		return nil, ErrStale
	}
	switch m := message.(type) {
	case commit:
		return nil, f.commit(side, m)
	case action:
		return f.reveal(side, m)
	case replace:
		return f.reveal(side, action(m))
	case hash:
		return nil, f.hash(side, m)
	case drawMessage:
		return nil, f.takeDrawWord(side, m)
	case forfeit:
		how := Forfeit
		if m.Timeout {
			how = Timeout
		}
		f.Concede(side, how)
	case bye:
		f.Concede(side, Left)
	default:
		return nil, fmt.Errorf("%s: %w", message.Type(), ErrOutOfTurn)
	}
	return nil, nil
}

// expect says whether side may now pay debt for step, given the step at which
// that debt is due and whether it has been paid.
func (f *Follower) expect(side int, debt Debt, step, due int, paid bool) error {
	switch {
	case step < due || step == due && paid:
		return ErrStale
	case step > due || f.Owes(side) != debt:
		return fmt.Errorf("step %d: %w", step, ErrOutOfTurn)
	}
	return nil
}

func (f *Follower) commit(side int, m commit) error {
	s := &f.seats[side]
	if err := f.expect(side, OwesCommit, m.Step, f.Step(), s.digest != ""); err != nil {
		return err
	}
	if m.Digest == "" {
		return fmt.Errorf("%w: commit has no digest", wire.ErrMalformed)
	}
	s.digest = m.Digest
	return nil
}

func (f *Follower) reveal(side int, m action) ([]battle.Event, error) {
	s := &f.seats[side]
	if err := f.expect(side, OwesReveal, m.Step, f.Step(), s.revealed != nil); err != nil {
		return nil, err
	}
	secret := Secret{m.Choice, m.Nonce}
	switch {
	case secret.digest(f.replay.Match, side, m.Step) != s.digest:
		f.Concede(side, FalseReveal)
	case !f.battle.Legal(side, m.Choice):
		f.Concede(side, Illegal)
	default:
		s.revealed = &secret
		if f.seats[other(side)].revealed != nil {
			return f.play()
		}
	}
	return nil, nil
}

func (f *Follower) play() ([]battle.Event, error) {
	secrets := [2]Secret{*f.seats[Host].revealed, *f.seats[Guest].revealed}
	events, err := Advance(&f.battle, secrets, nil)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBug, err)
	}
	f.replay.Steps, f.lastTold = append(f.replay.Steps, ReplayStep(&f.battle, secrets, events)), len(events)
	for side := range f.seats {
		f.seats[side].digest, f.seats[side].revealed = "", nil
	}
	return events, nil
}

func (f *Follower) hash(side int, m hash) error {
	s := &f.seats[side]
	if err := f.expect(side, OwesHash, m.Step, f.played(), s.hashed == f.played()); err != nil {
		return err
	}
	s.hashed, s.hash = m.Step, m.Parts
	if f.seats[other(side)].hashed == m.Step {
		f.compareHashes()
	}
	return nil
}

// compareHashes holds both sides to the follower's own hash: the same log
// always gives the same state, so a side that alone differs is wrong, and loses.
// After the last step, that changes no result.
func (f *Follower) compareHashes() {
	own, host, guest := f.ownHash(), f.seats[Host].hash, f.seats[Guest].hash
	if decided := f.decided(); decided != nil && (host == own || guest == own) {
		f.end(*decided)
		return
	}
	if host == own && guest == own {
		return
	}
	outcome := Outcome{How: Desync, Step: f.played(), Part: host.Diff(guest)}
	switch {
	case host == own:
		outcome.Result = battle.WinFor(Host)
	case guest == own:
		outcome.Result = battle.WinFor(Guest)
	}
	f.replay.Split = [2]battle.Hash{host, guest}
	f.end(outcome)
}

// decided gives the outcome that the battle itself has reached, if it has.
func (f *Follower) decided() *Outcome {
	switch {
	case f.battle.Result() != battle.Undecided:
		return &Outcome{Result: f.battle.Result(), How: Played, Step: f.played()}
	case f.played() >= MaxSteps:
		return &Outcome{Result: f.battle.ResultByHP(), How: Limit, Step: f.played()}
	}
	return nil
}

// Concede ends the match as a loss for side, unless the last step has been
// played: holding back the last hash then changes nothing.
func (f *Follower) Concede(side int, how Ending) {
	f.cutShort(battle.WinFor(other(side)), how)
}

// CallTime ends the match in favour of the larger share of HP.
func (f *Follower) CallTime() { f.cutShort(f.battle.ResultByHP(), Limit) }

func (f *Follower) cutShort(result battle.Result, how Ending) {
	if f.outcome != nil {
		return
	}
	if outcome := f.decided(); outcome != nil {
		f.end(*outcome)
		return
	}
	f.end(Outcome{Result: result, How: how, Step: f.Step()})
}

func (f *Follower) end(outcome Outcome) {
	f.outcome = &outcome
	f.replay.Result, f.replay.How = outcome.Result, string(outcome.How)
}
