package classic

import (
	"encoding/json"
	"fmt"
	"time"

	"linklings/link"
	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/roomlog"
	"linklings/online/relay/internal/venue"
)

const (
	// reportGrace is how long a lone report waits for the other.
	reportGrace = 30 * time.Second
	stallLimit  = 5 * time.Minute
	// shotAllowance is added to the shot clock for the client's animations.
	shotAllowance = 8 * time.Second
)

// referee decides a battle by what the players report, since it cannot follow
// one. It also carries a sitting of trades, in which there is nothing to decide.
type referee struct {
	roomlog.Log
	// Overflowed is set once the log has lost its beginning.
	Overflowed bool `json:"overflowed,omitempty"`
	evidence   `json:"umpire"`

	t       *venue.Table
	trimmed int // entries that are in the store but no longer in the log
	stalled time.Time
	// shot is when the side that is behind loses, in a tournament. It waits while
	// they are away, for SeatHold in all.
	shot     time.Time
	awaySeen time.Time
	waited   [2]time.Duration
}

// evidence is what a battle is decided by.
type evidence struct {
	// Grace is when a lone report stands, and Reporter the side that made it.
	Grace    time.Time `json:"grace,omitzero"`
	Reporter int       `json:"first,omitempty"`
	// Said is what each side has sent up to message number Counted, which may be
	// more than the log still holds.
	Said    [2]said `json:"said"`
	Counted int     `json:"counted,omitempty"`
}

type said struct {
	Anything bool `json:"anything,omitempty"`
	Actions  int  `json:"actions,omitempty"`
	// Last is set by a bye or a forfeit.
	Last bool `json:"last,omitempty"`
}

// NewRunner implements venue.Dialect.
func (*Dialect) NewRunner(t *venue.Table) venue.Runner {
	if tournament := t.Venue.Tournament; tournament != nil {
		t.Match.Token = token(tournament, t.Pairing)
	} else {
		t.Match.Token = fmt.Sprintf("%s-m%d", t.Code, t.Played)
		for _, m := range t.Audience() {
			if m.Online() {
				m.LastResult = venue.Notice{}
			}
		}
	}
	r := &referee{t: t, Log: roomlog.Log{FirstSeq: t.Seq + 1}}
	r.restartStall()
	return r
}

// ReadRunner implements venue.Dialect.
func (*Dialect) ReadRunner(t *venue.Table, doc []byte) (venue.Runner, error) {
	r := &referee{t: t}
	if err := json.Unmarshal(doc, r); err != nil {
		return nil, err
	}
	if latest := t.Venue.Now().Add(reportGrace); r.Grace.After(latest) {
		r.Grace = latest
	}
	r.restartStall()
	counts := venue.AreCounts(r.FirstSeq, r.Counted, r.Said[0].Actions, r.Said[1].Actions)
	return r, venue.Require(counts && (r.Reporter == 0 || r.Reporter == 1), "a match's reports")
}

func (r *referee) RelayRun() bool { return false }

func (r *referee) restartStall() {
	if v := r.t.Venue; v.Intent != protocol.Trade {
		r.stalled = v.Now().Add(stallLimit)
	}
}

// done reports whether a side's client has left the battle.
func (r *referee) done(side int) bool { return r.Said[side].Last || r.t.Match.Reports[side] != "" }

// seenStart reports whether a returning client shows that it got the start.
func (r *referee) seenStart(side, ack int) bool {
	return ack >= r.FirstSeq || side >= 0 && (r.Said[side].Anything || r.done(side))
}

func (r *referee) allows(kind string) bool {
	switch kind {
	case "hello", "party", "action", "hash", "replace", "bye", "forfeit":
		return true
	case "records", "pick", "confirm":
		return r.t.Venue.Intent == protocol.Trade
	}
	return false
}

func (r *referee) take(side int, line []byte) {
	kind, err := wire.TypeOf(line)
	if err != nil || !r.allows(kind) || len(line) > maxMessage {
		return
	}
	// A client keeps what it has not read, and would take a bye as the end of its
	// next battle. Where a battle must be stopped, the relay sends its own.
	if kind == "bye" && r.t.Venue.Intent != protocol.Trade {
		r.Said[side].Anything, r.Said[side].Last = true, true
		r.t.Venue.Changed()
		return
	}
	r.pass(side, line)
	r.count(roomlog.Entry{Seq: r.t.Seq, Side: side}, kind)
	r.restartStall()
	switch kind {
	case "forfeit":
		r.Concede(side, link.Forfeit)
	case "action":
		r.setShot()
	}
}

func (r *referee) count(e roomlog.Entry, kind string) {
	if e.Seq <= r.Counted {
		return
	}
	r.Counted = e.Seq
	s := &r.Said[e.Side]
	s.Anything, s.Last = true, s.Last || kind == "bye" || kind == "forfeit"
	if kind == "action" {
		s.Actions++
	}
}

func (r *referee) Recall(log [][]byte) error {
	defer r.trim()
	return r.Log.Recall(r.t, log, func(e roomlog.Entry) error {
		if e.Side == venue.Nobody {
			return roomlog.ErrDamaged
		}
		kind, err := wire.TypeOf(e.Msg)
		r.count(e, kind)
		return err
	})
}

// behind gives the side that has yet to answer an action, or nobody.
func (r *referee) behind() int {
	switch host, guest := r.Said[0].Actions, r.Said[1].Actions; {
	case host < guest:
		return 0
	case guest < host:
		return 1
	}
	return venue.Nobody
}

func (r *referee) setShot() {
	v := r.t.Venue
	switch {
	case v.Tournament == nil || r.behind() == venue.Nobody:
		r.shot, r.awaySeen = time.Time{}, time.Time{}
	case r.shot.IsZero():
		r.shot = v.Now().Add(venue.Seconds(v.Tournament.ShotClock) + shotAllowance)
		r.PresenceChanged()
	}
}

func (r *referee) PresenceChanged() {
	v, late := r.t.Venue, r.behind()
	if r.shot.IsZero() {
		return
	}
	if !r.awaySeen.IsZero() {
		away := min(v.Now().Sub(r.awaySeen), venue.SeatHold-r.waited[late])
		r.shot, r.awaySeen = r.shot.Add(away), time.Time{}
		r.waited[late] += away
	}
	if m := r.t.Player(late); m.Online() {
		deadline := protocol.Deadline{Kind: protocol.DeadlineShot, At: v.Stamp(r.shot)}
		v.Send(protocol.TourDeadline{Deadline: deadline, Match: r.t.Match.Token}, m)
	} else {
		r.awaySeen = v.Now()
	}
}

func (r *referee) shotDue() time.Time {
	switch {
	case r.done(0) || r.done(1):
		return time.Time{}
	case !r.awaySeen.IsZero():
		return r.shot.Add(venue.SeatHold - r.waited[r.behind()])
	}
	return r.shot
}

func (r *referee) Hold(until time.Time) {
	r.setShot()
	if r.awaySeen.IsZero() {
		venue.Postpone(&r.shot, until)
	}
	venue.Postpone(&r.Grace, until)
	venue.Postpone(&r.stalled, until)
}

func (r *referee) Deadlines() []protocol.Deadline {
	if r.Grace.IsZero() {
		return nil
	}
	return []protocol.Deadline{{Kind: protocol.DeadlineResult, At: r.t.Venue.Stamp(r.Grace)}}
}

func (r *referee) RetellDeadlines() {
	r.PresenceChanged() // which tells the shot clock
	r.tellGrace()
}

func (r *referee) Due() time.Time {
	return venue.Earliest(r.Grace, venue.Earliest(r.stalled, r.shotDue()))
}

func (r *referee) Tick() {
	switch v := r.t.Venue; {
	case v.Reached(r.Grace):
		r.decide(r.claimed(r.Reporter), link.Reported)
	case r.behind() != venue.Nobody:
		r.decide(1-r.behind(), link.Timeout)
	default:
		r.decide(r.onlyOneOnline(), link.Timeout)
	}
}

func (r *referee) onlyOneOnline() int {
	for side := range 2 {
		if r.t.Player(side).Online() && !r.t.Player(1-side).Online() {
			return side
		}
	}
	return venue.Nobody
}

// claimed gives the winner according to a side's report.
func (r *referee) claimed(side int) int {
	switch r.t.Match.Reports[side] {
	case protocol.Win:
		return side
	case protocol.Lose:
		return 1 - side
	}
	return venue.Nobody
}

func (r *referee) Reported(side int) {
	t := r.t
	switch {
	case t.Venue.Intent == protocol.Trade:
	case t.Match.Reports[1-side] == "":
		r.Reporter, r.Grace = side, t.Venue.Now().Add(reportGrace)
		r.tellGrace()
	case r.claimed(0) == r.claimed(1):
		r.decide(r.claimed(0), link.Agreed)
	case r.onlyOneOnline() != venue.Nobody:
		r.decide(r.onlyOneOnline(), link.Disputed)
	default:
		r.decide(r.claimed(r.Reporter), link.Disputed)
	}
}

func (r *referee) tellGrace() {
	for _, deadline := range r.Deadlines() {
		r.t.Tell(protocol.RoomDeadline(deadline))
	}
}

func (r *referee) Concede(side int, ending link.Ending) {
	switch ending {
	case link.Forfeit:
		r.Said[side].Last = true
	case link.Kicked: // which protocol v2 has no word for
		ending = link.Forfeit
	}
	r.decide(1-side, ending)
}

func (r *referee) CallOff() {
	if r.t.Venue.Intent == protocol.Trade {
		r.t.Clear()
		return
	}
	r.decide(venue.Nobody, link.CalledOff)
}

func (r *referee) Void() {
	if r.t.Venue.Room != nil {
		r.CallOff() // a result alone would not stop their battles
	} else {
		r.t.Void()
	}
}

// transcript is all that the relay saw of a battle, which is kept in place of a replay.
type transcript struct {
	Start protocol.MatchStartSpectate `json:"start"`
	Whole bool                        `json:"whole"`
	Log   []protocol.RoomMsg          `json:"log"`
}

func (r *referee) decide(winner int, ending link.Ending) {
	if r.t.Venue.Room != nil {
		r.stopBattles(winner, ending)
	}
	seen := transcript{r.spectatorStart(), !r.Overflowed, []protocol.RoomMsg{}}
	for e := range r.All {
		seen.Log = append(seen.Log, e.Message(true))
	}
	r.t.Finish(venue.Result{Winner: winner, Ending: ending, Disputed: ending == link.Disputed, Replay: venue.Compress(&seen)})
}

// playedOut reports whether the battle came to its own end, which its spectators have seen.
func (r *referee) playedOut(winner int, ending link.Ending) bool {
	switch ending {
	case link.Agreed, link.Disputed:
		return winner != venue.Nobody || !r.desynced()
	case link.Reported:
		return winner != venue.Nobody // a player who gives up halfway may report a draw
	}
	return false
}

// desynced reports whether the players' hashes of a turn differed, on which both stop and report a draw.
func (r *referee) desynced() bool {
	type hash struct {
		Type  string `json:"type"`
		Turn  int    `json:"turn"`
		Value string `json:"value"`
	}
	values := map[int]string{}
	for e := range r.All {
		said, err := wire.DecodeAs[hash](wire.Lenient, e.Msg)
		if err != nil || said.Type != "hash" {
			continue
		}
		if other, seen := values[said.Turn]; seen && other != said.Value {
			return true
		}
		values[said.Turn] = said.Value
	}
	return false
}

// stopBattles ends the battles that are still running: outside a tournament, a
// client does not do so for a result. It sends nothing to a battle that is over,
// since that would end the next one.
func (r *referee) stopBattles(winner int, ending link.Ending) {
	t, v := r.t, r.t.Venue
	var forfeited [2]bool
	for e := range r.All {
		kind, _ := wire.TypeOf(e.Msg)
		forfeited[e.Side] = forfeited[e.Side] || kind == "forfeit"
	}
	t.Seq++
	tell := func(m *venue.Member, from int, kind string) {
		e := roomlog.Entry{Seq: t.Seq, Side: from, Msg: []byte(`{"type":"` + kind + `"}`)}
		line := v.Encode(e.Message(!m.Seated()))
		v.SendLine(line, m)
		m.LastResult = venue.Notice{At: v.Now(), Lines: [][]byte{line}}
	}
	for side, m := range t.Players() {
		switch {
		case r.done(side) || forfeited[1-side] && m.Online():
		case side == winner:
			tell(m, 1-side, "forfeit")
		default:
			tell(m, 1-side, "bye")
		}
	}
	seenToEnd := forfeited[0] || forfeited[1] || r.playedOut(winner, ending)
	for _, m := range t.Audience() {
		if !seenToEnd || !m.Online() {
			tell(m, 1-max(winner, 0), "bye")
		}
	}
}
