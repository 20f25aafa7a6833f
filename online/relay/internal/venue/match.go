package venue

import (
	"bytes"
	"encoding/json"
	"math"
	"time"

	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// Nobody is the winner of a draw, and the sender of the relay's own messages.
const Nobody = -1

// Match is one battle, or one sitting of trades.
type Match struct {
	Token string `json:"token"`
	// Code is what the record and the replay are kept under.
	Code    string    `json:"code"`
	Seed    int       `json:"seed"`
	Started time.Time `json:"started"`
	Reports [2]string `json:"reports"`
	// Log is the id in the store of what Store is given.
	Log int64 `json:"log"`

	Runner Runner `json:"-"`
	doc    []byte // as it was stored, until the dialect has read its runner
}

// matchFields is a Match without its methods.
type matchFields Match

// MarshalJSON gives the match's fields and its runner's as one object.
func (m *Match) MarshalJSON() ([]byte, error) {
	own, err := json.Marshal((*matchFields)(m))
	if err != nil {
		return nil, err
	}
	runner, err := json.Marshal(m.Runner)
	if err != nil || string(runner) == "{}" {
		return own, err
	}
	own[len(own)-1] = ','
	return append(own, runner[1:]...), nil
}

// UnmarshalJSON leaves the runner's fields for the dialect to read.
func (m *Match) UnmarshalJSON(doc []byte) error {
	m.doc = bytes.Clone(doc)
	return json.Unmarshal(doc, (*matchFields)(m))
}

// Result is who won a match, and why it ended.
type Result struct {
	Winner   int // a side, or Nobody
	Ending   link.Ending
	Disputed bool
	Replay   []byte // from Compress
	// Species are those of each team, in a battle that the relay ran.
	Species [2][]string
	// Void keeps the battle out of a tournament's bracket.
	Void bool
}

// CanStart gives the sides that could start now.
func (t *Table) CanStart() (ready [2]bool) {
	for side, m := range t.Players() {
		ready[side] = t.Ready[side] && (m.Online() || t.Venue.traits.StartsWhileAway || t.Match != nil)
	}
	return ready
}

// StartIfReady starts a match if both sides can.
func (t *Table) StartIfReady() {
	if t.CanStart() == [2]bool{true, true} {
		t.Begin()
		t.Announce()
	}
}

// Begin deals a match, and tells nobody yet.
func (t *Table) Begin() {
	v := t.Venue
	t.Played++
	t.Ready, t.NoShow = [2]bool{true, true}, time.Time{}
	t.Match = &Match{Code: RandomCode(protocol.ReplayCodeLength), Seed: 1 + int(randomBelow(1<<30)), Started: v.now}
	t.openLog()
	v.shared.Matches.Add(1)
	t.Match.Runner = v.dialect.NewRunner(t)
	t.changed()
}

// Announce tells the table that its match has begun.
func (t *Table) Announce() {
	t.publish()
	t.Match.Runner.Announce()
}

// Start gives what every start message says: a spectator's, with no teams.
func (t *Table) Start() protocol.MatchStart {
	profile := t.Venue.Profile
	return protocol.MatchStart{
		Role: protocol.Spectator, Match: t.Match.Token, Code: t.Code, Seed: t.shownSeed(),
		Ruleset: profile.Ruleset, Rule: profile.Rule, HostName: t.Player(0).Name, GuestName: t.Player(1).Name,
	}
}

// shownSeed is 0 for a battle that the relay runs, whose luck nobody may foresee.
func (t *Table) shownSeed() int {
	if t.Match.Runner.RelayRun() {
		return 0
	}
	return t.Match.Seed
}

func (t *Table) openLog() {
	t.Match.Log = 1 + randomBelow(math.MaxInt64)
	t.Venue.Write(store.OpenLog(t.Match.Log, t.Venue.Code))
}

// Store adds an entry to the match's log, which its runner recalls after a restart.
func (t *Table) Store(entry []byte) { t.Venue.Write(store.Append(t.Match.Log, entry)) }

// RestartLog forgets all that Store was given.
func (t *Table) RestartLog() {
	t.Venue.Write(store.CloseLog(t.Match.Log))
	t.openLog()
	t.Venue.dirty = true
}

// Concede ends a member's match, if they are playing one, as their loss.
func (t *Table) Concede(m *Member, ending link.Ending) {
	if side := t.Side(m); t.Match != nil && side >= 0 {
		t.guard(func() { t.Match.Runner.Concede(side, ending) })
	}
}

func (t *Table) callOff() {
	if t.Match != nil {
		t.guard(t.Match.Runner.CallOff)
	}
}

// Clear takes the match off the table, with no result.
func (t *Table) Clear() {
	t.Venue.Write(store.CloseLog(t.Match.Log))
	t.Venue.shared.Matches.Add(-1)
	t.Match, t.Ready = nil, [2]bool{}
	for side, m := range t.Players() {
		t.Ready[side], m.Digest = m.Bot, ""
	}
	t.changed()
}

// Finish stores a result and announces it.
func (t *Table) Finish(result Result) {
	v, match := t.Venue, t.Match
	if v.out.Urgent && v.out.Endings == nil && result.Ending == link.Played && match.Runner.RelayRun() {
		v.out.LastStep = len(v.out.deliveries)
	}
	told := protocol.RoomResult{How: result.Ending, Match: match.Token, Code: t.Code}
	if result.Winner != Nobody {
		told.Winner, told.WinnerID = t.Player(result.Winner).Name, t.Seats[result.Winner]
	}
	if match.Runner.RelayRun() && result.Replay != nil {
		told.Replay = match.Code
	}
	if v.Intent != protocol.Trade {
		t.keepRecord(result)
		t.keepGame(result)
	}
	line := v.Encode(told)
	v.SendLine(line, t.Players()...)
	v.SendLine(line, t.Audience()...)
	v.dialect.ResultSent(t, line)
	t.Last, v.active = told, v.now
	t.Clear()
	switch {
	case v.Tournament == nil:
	case result.Void:
		v.Tournament.dialect.PlayAgain(t)
	default:
		v.Tournament.battleOver(t)
	}
}

// Void ends the match with no result. A tournament plays it again.
func (t *Table) Void() { t.Finish(Result{Winner: Nobody, Ending: link.CalledOff, Void: true}) }
