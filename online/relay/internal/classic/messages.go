package classic

import (
	"slices"
	"time"

	"linklings/link"
	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/roomlog"
	"linklings/online/relay/internal/venue"
)

const (
	// A log keeps this many messages, and this many bytes of them.
	logLength = 512
	logSize   = 256 << 10
	// maxMessage leaves room for the envelope in one line.
	maxMessage = wire.MaxMessage - 1024
	// readingTime lets a client act on a message before another wipes it unread.
	readingTime = venue.LongestParting
)

// refereeOf gives nil while the table has no match.
func refereeOf(t *venue.Table) *referee {
	if t.Match == nil {
		return nil
	}
	return t.Match.Runner.(*referee)
}

// Say takes any number above the player's last, which runs on from match to match.
// After a resume only the next will do, since newer messages may overtake the
// ones that the client is sending again.
func (*Dialect) Say(t *venue.Table, m *venue.Member, request protocol.RoomMsg) {
	if request.Seq <= m.Seq || m.JustResumed && request.Seq > m.Seq+1 {
		return
	}
	// A discarded message is counted too, or a resume would send it again.
	m.Seq, m.JustResumed = request.Seq, false
	if r := refereeOf(t); r != nil && roomlog.Replayable(request.Msg) {
		t.Play(func() { r.take(t.Side(m), request.Msg) })
	}
}

// pass stores and forwards a player's message.
func (r *referee) pass(side int, line []byte) {
	t, v := r.t, r.t.Venue
	e := r.Append(t, side, line)
	r.trim()
	if r.trimmed > logLength/8 {
		r.StoreAfresh(t)
		r.trimmed = 0
	}
	// What a player whose battle is over left unread would be taken for part of the rematch.
	if !r.done(1 - side) {
		v.Send(e.Message(false), t.Player(1-side))
	}
	// A client takes any message that has a side for a spectator's.
	v.Send(e.Message(true), t.Audience()...)
}

func (r *referee) trim() {
	for r.Len() > logLength || r.Size() > logSize {
		r.DropFirst()
		r.Overflowed = true
		r.trimmed++
	}
}

func (r *referee) spectatorStart() protocol.MatchStartSpectate {
	start := r.t.Start()
	start.HostParty, start.GuestParty = r.t.Player(0).Team, r.t.Player(1).Team
	return protocol.MatchStartSpectate(start)
}

func (r *referee) playerStart(side int) protocol.MatchStart {
	start, other := r.t.Start(), r.t.Player(1-side)
	start.Role, start.PeerName, start.TheirParty = protocol.RoleOf(side), other.Name, other.Team
	return start
}

func (r *referee) Announce() {
	for side, m := range r.t.Players() {
		r.t.Venue.Send(r.playerStart(side), m)
	}
	r.t.Venue.Send(r.spectatorStart(), r.t.Audience()...)
}

func (r *referee) CanShow() bool { return !r.Overflowed }

func (r *referee) Show(watchers ...*venue.Member) {
	r.t.Venue.Send(r.spectatorStart(), watchers...)
	replay(r.t, 0, watchers...)
}

// replay sends the messages above ack to watchers, or to one player. A client
// waits for one even when there is nothing in it.
func replay(t *venue.Table, ack int, to ...*venue.Member) {
	log, side := &roomlog.Log{}, t.Side(to[0])
	if r := refereeOf(t); r != nil && (side < 0 || !r.done(side)) {
		log = &r.Log
	}
	for _, part := range log.Replay(t, to[0], roomlog.Request{Ack: ack, WithSides: side < 0}) {
		t.Venue.Send(part, to...)
	}
}

// CatchUp implements venue.Dialect.
func (*Dialect) CatchUp(t *venue.Table, m *venue.Member, resumed venue.Resumption) {
	v, r, side := t.Venue, refereeOf(t), t.Side(m)
	if r != nil && side < 0 && r.hasDropped(resumed.Ack+1) {
		putOutLateWatcher(t, m)
		return
	}
	t.Greet(m)
	if v.Room != nil {
		retellResult(v, m, resumed)
	}
	switch {
	case r == nil || r.seenStart(side, resumed.Ack):
	case side < 0:
		v.Send(r.spectatorStart(), m)
	default:
		v.Send(r.playerStart(side), m)
	}
	replay(t, resumed.Ack, m)
}

// hasDropped reports whether the log has lost the message with a number.
func (r *referee) hasDropped(seq int) bool {
	return r.Overflowed && (r.Len() == 0 || seq < r.First().Seq)
}

func putOutLateWatcher(t *venue.Table, m *venue.Member) {
	v := t.Venue
	farewell := v.Encode(protocol.RoomClosed{Reason: protocol.Backlog, Code: t.Code})
	if v.Room != nil {
		v.Expel(m, link.Disconnect, farewell)
		return
	}
	t.Release(m)
	v.SendLine(farewell, m)
}

// ResultSent keeps the line for whoever may have missed it, after any that stopped their battle.
func (*Dialect) ResultSent(t *venue.Table, line []byte) {
	now := t.Venue.Now()
	for _, m := range slices.Concat(t.Players(), t.Audience()) {
		if !m.LastResult.At.Equal(now) {
			m.LastResult = venue.Notice{At: now}
		}
		m.LastResult.Lines = append(m.LastResult.Lines, line)
	}
}

func retellResult(v *venue.Venue, m *venue.Member, resumed venue.Resumption) {
	for _, line := range m.LastResult.MissedBy(resumed.Heard) {
		v.SendLine(line, m)
	}
}

// DepartureDelay lets a trader read the last confirm before learning that the
// partner has gone, which would make them cancel alone.
func (*Dialect) DepartureDelay(t *venue.Table) time.Duration {
	if t.Venue.Intent == protocol.Trade && t.Match != nil {
		return readingTime
	}
	return 0
}

// ClosingDelay lets the others read what stopped a battle. A room_closed would
// wipe it, and the winner would see a draw. Players who agreed have read all.
func (*Dialect) ClosingDelay(t *venue.Table) (delay time.Duration) {
	if t.Last.How == link.Agreed {
		return 0
	}
	now := t.Venue.Now()
	for _, m := range t.Venue.Members {
		if ended := m.LastResult.At; m.ID != t.Venue.Owner && !ended.IsZero() {
			delay = max(delay, readingTime-now.Sub(ended))
		}
	}
	return delay
}
