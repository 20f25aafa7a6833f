package hall

import (
	"encoding/json"
	"time"

	"linklings/link/wire"
	"linklings/online/protocol"
)

const (
	// reportGrace is how long a lone report waits for the other.
	reportGrace = 30 * time.Second
	stallLimit  = 5 * time.Minute
	// shotAllowance is added to the shot clock for the client's animations.
	shotAllowance = 8 * time.Second
	// maxClassicMessage leaves room for the envelope in one line.
	maxClassicMessage = wire.MaxMessage - 1024
)

// umpire judges a classic or version 1 game. It cannot follow the battle, so it
// goes by what the players report.
type umpire struct {
	// Grace is when a lone report stands, and First the side that made it.
	Grace time.Time `json:"grace,omitzero"`
	First int       `json:"first,omitempty"`
	// Said is what each side has sent up to message number Counted, which may be
	// more than the log still holds.
	Said    [2]said `json:"said"`
	Counted int     `json:"counted,omitempty"`

	t       *table
	stalled time.Time
	// shot is when the side that is behind loses, in a tournament. It waits while
	// they are away, for SeatHold in all.
	shot     time.Time
	awaySeen time.Time
	waited   [2]time.Duration
}

type said struct {
	Anything bool `json:"anything,omitempty"`
	Actions  int  `json:"actions,omitempty"`
	// Last is set by a bye or a forfeit.
	Last bool `json:"last,omitempty"`
}

func (u *umpire) start(t *table) {
	u.t = t
	u.restartStall()
}

func (u *umpire) restartStall() {
	if h := u.t.h; h.Intent != protocol.Trade && (h.Dialect == Classic || h.Tour != nil) {
		u.stalled = h.now.Add(stallLimit)
	}
}

// done reports whether a side's client has left the battle.
func (u *umpire) done(side int) bool { return u.Said[side].Last || u.t.Game.Reports[side] != "" }

// seenStart reports whether a returning client shows that it got the start.
func (u *umpire) seenStart(side, ack int) bool {
	return ack >= u.t.Game.FirstSeq || side >= 0 && (u.Said[side].Anything || u.done(side))
}

func (u *umpire) allows(kind string) bool {
	switch kind {
	case "hello", "party", "action", "hash", "replace", "bye", "forfeit":
		return true
	case "records", "pick", "confirm":
		return u.t.h.Intent == protocol.Trade || u.t.h.Dialect == V1
	}
	return u.t.h.Dialect == V1
}

func (u *umpire) take(side int, line []byte) {
	kind, err := wire.TypeOf(line)
	if err != nil || !u.allows(kind) || len(line) > maxClassicMessage {
		return
	}
	t := u.t
	if t.player(side).windingUp(kind) {
		return
	}
	t.pass(side, line)
	u.count(entry{Seq: t.Seq, Side: side}, kind)
	u.restartStall()
	switch {
	case t.h.Dialect == V1:
	case kind == "forfeit":
		u.concede(side, protocol.HowForfeit)
	case kind == "action":
		u.setShot()
	}
}

func (u *umpire) count(e entry, kind string) {
	if e.Seq <= u.Counted {
		return
	}
	u.Counted = e.Seq
	s := &u.Said[e.Side]
	s.Anything, s.Last = true, s.Last || kind == "bye" || kind == "forfeit"
	if kind == "action" {
		s.Actions++
	}
}

func (u *umpire) recall(e entry) error {
	kind, err := wire.TypeOf(e.Msg)
	u.count(e, kind)
	return err
}

// behind gives the side that has yet to answer an action, or nobody.
func (u *umpire) behind() int {
	switch host, guest := u.Said[0].Actions, u.Said[1].Actions; {
	case host < guest:
		return 0
	case guest < host:
		return 1
	}
	return nobody
}

func (u *umpire) setShot() {
	h := u.t.h
	switch {
	case h.Tour == nil || u.behind() == nobody:
		u.shot, u.awaySeen = time.Time{}, time.Time{}
	case u.shot.IsZero():
		u.shot = h.now.Add(seconds(h.Tour.ShotClock) + shotAllowance)
		u.presenceChanged()
	}
}

func (u *umpire) presenceChanged() {
	h, late := u.t.h, u.behind()
	if u.shot.IsZero() {
		return
	}
	if !u.awaySeen.IsZero() {
		away := min(h.now.Sub(u.awaySeen), SeatHold-u.waited[late])
		u.shot, u.awaySeen = u.shot.Add(away), time.Time{}
		u.waited[late] += away
	}
	if m := u.t.player(late); m.online() {
		deadline := protocol.Deadline{Kind: protocol.DeadlineShot, At: h.stamp(u.shot)}
		h.send(protocol.TourDeadline{Deadline: deadline, Match: u.t.Game.Token}, m)
	} else {
		u.awaySeen = h.now
	}
}

func (u *umpire) shotDue() time.Time {
	switch {
	case u.done(0) || u.done(1):
		return time.Time{}
	case !u.awaySeen.IsZero():
		return u.shot.Add(SeatHold - u.waited[u.behind()])
	}
	return u.shot
}

func (u *umpire) hold(until time.Time) {
	u.setShot()
	if u.awaySeen.IsZero() {
		postpone(&u.shot, until)
	}
	postpone(&u.Grace, until)
	postpone(&u.stalled, until)
}

func (u *umpire) brief(...*member) {}

func (u *umpire) due() time.Time { return earliest(u.Grace, earliest(u.stalled, u.shotDue())) }

func (u *umpire) tick() {
	switch h := u.t.h; {
	case h.reached(u.Grace):
		u.decide(u.claimed(u.First), protocol.HowReported)
	case u.behind() != nobody:
		u.decide(1-u.behind(), protocol.HowTimeout)
	default:
		u.decide(u.onlyOneOnline(), protocol.HowTimeout)
	}
}

func (u *umpire) onlyOneOnline() int {
	for side := range 2 {
		if u.t.player(side).online() && !u.t.player(1-side).online() {
			return side
		}
	}
	return nobody
}

// claimed gives the winner according to a side's report.
func (u *umpire) claimed(side int) int {
	switch u.t.Game.Reports[side] {
	case protocol.Win:
		return side
	case protocol.Lose:
		return 1 - side
	}
	return nobody
}

func (u *umpire) reported(side int) {
	t := u.t
	switch {
	case t.h.Intent == protocol.Trade:
	case t.Game.Reports[1-side] == "":
		u.First, u.Grace = side, t.h.now.Add(reportGrace)
		u.tellGrace()
	case u.claimed(0) == u.claimed(1):
		u.decide(u.claimed(0), protocol.HowAgreed)
	case u.onlyOneOnline() != nobody:
		u.decide(u.onlyOneOnline(), protocol.HowDisputed)
	default:
		u.decide(u.claimed(u.First), protocol.HowDisputed)
	}
}

func (u *umpire) tellGrace() {
	u.t.tell(protocol.RoomDeadline{Kind: protocol.DeadlineResult, At: u.t.h.stamp(u.Grace)})
}

func (u *umpire) concede(side int, how string) {
	switch how {
	case protocol.HowForfeit:
		u.Said[side].Last = true
	case protocol.HowKicked: // which protocol v2 has no word for
		how = protocol.HowForfeit
	}
	u.decide(1-side, how)
}

func (u *umpire) callOff() {
	if u.t.h.Intent == protocol.Trade {
		u.t.clear()
		return
	}
	u.decide(nobody, protocol.HowClosed)
}

// classicReplay is all that the relay saw of a game.
type classicReplay struct {
	Start protocol.MatchStartSpectate `json:"start"`
	Whole bool                        `json:"whole"`
	Log   []protocol.RoomMsg          `json:"log"`
}

func (u *umpire) decide(winner int, how string) {
	t := u.t
	if t.h.Dialect == Classic && t.h.Room != nil {
		u.stopBattles(winner)
	} else if t.h.Dialect == V1 && t.h.Tour != nil {
		u.stopV1Battles(winner)
	}
	log := []protocol.RoomMsg{}
	for e := range t.Game.entries.all {
		log = append(log, e.message(true))
	}
	replay := compress(t.h.world, &classicReplay{t.spectate(), !t.Game.Overflowed, log})
	t.finish(verdict{winner: winner, how: how, disputed: how == protocol.HowDisputed, replay: replay})
}

// stopBattles ends the battles that are still running: outside a tournament,
// a classic client does not do so for a result.
func (u *umpire) stopBattles(winner int) {
	t := u.t
	var lastWord [2]bool // whether each side's own has been passed on
	for e := range t.Game.entries.all {
		kind, _ := wire.TypeOf(e.Msg)
		lastWord[e.Side] = lastWord[e.Side] || kind == "bye" || kind == "forfeit"
	}
	t.Seq++
	tell := func(m *member, side int, withSide bool, word string) {
		line := t.h.encode(entry{Seq: t.Seq, Side: side, Msg: json.RawMessage(`{"type":"` + word + `"}`)}.message(withSide))
		t.h.sendLine(line, m)
		m.Ending = notice{t.h.now, [][]byte{line}}
	}
	for side, m := range t.players() {
		switch {
		case u.done(side) || lastWord[1-side] && m.online():
		case side == winner:
			tell(m, 1-side, false, "forfeit")
		default:
			tell(m, 1-side, false, "bye")
		}
	}
	for _, m := range t.audience() {
		if !lastWord[0] && !lastWord[1] || !m.online() {
			tell(m, 1-max(winner, 0), true, "bye")
		}
	}
}
