package hall

import (
	"math"
	"strconv"

	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

const (
	// A classic log keeps this much; a refereed one is kept whole.
	classicLogLength = 512
	classicLogSize   = 256 << 10
)

// gameLog is the messages of a game.
type gameLog struct {
	// Log is its id in the store.
	Log      int64 `json:"log"`
	FirstSeq int   `json:"firstSeq"`
	// Overflowed is set once a classic log has lost its beginning.
	Overflowed bool `json:"overflowed,omitempty"`

	entries entries
	trimmed int // entries that are in the store but no longer here
}

// entry is one message that was passed on.
type entry struct {
	Seq, ClientSeq int
	Side           int // or nobody
	// Clock is a refereed game's, as it then stood.
	Clock spent
	Msg   []byte
}

// message gives an entry as it is sent. A classic client takes any message that
// has a side for a spectator's.
func (e entry) message(withSide bool) protocol.RoomMsg {
	m := protocol.RoomMsg{Seq: e.Seq, ClientSeq: e.ClientSeq, Msg: e.Msg}
	if withSide && e.Side != nobody {
		m.Side = protocol.RoleOf(e.Side)
	}
	return m
}

// line gives an entry as a refereed room sends it. These are most of what a relay
// writes, and need no encoder: the message has been read as JSON, from one line.
func (e entry) line(token string) []byte {
	line := append(make([]byte, 0, envelopeSize+len(e.Msg)), `{"type":"room_msg","seq":`...)
	line = strconv.AppendInt(line, int64(e.Seq), 10)
	if e.Side != nobody {
		line = strconv.AppendInt(append(line, `,"clientSeq":`...), int64(e.ClientSeq), 10)
		line = append(append(append(line, `,"side":"`...), protocol.RoleOf(e.Side)...), '"')
	}
	line = append(append(line, `,"match":"`...), token...)
	return append(append(append(line, `","msg":`...), e.Msg...), '}')
}

// pass numbers, stores and forwards a message from a side, or from nobody.
func (t *table) pass(side int, line []byte) {
	h, g := t.h, t.Game
	t.Seq++
	e := entry{Seq: t.Seq, Side: side, Msg: line}
	if side != nobody {
		e.ClientSeq = t.player(side).Seq
	}
	if g.Referee != nil {
		e.Clock = g.Referee.Spent
	}
	h.write(store.Append(g.Log, g.add(e, h.Dialect != Refereed)))
	if g.trimmed > classicLogLength/8 {
		t.compact()
	}

	var forPlayer, forWatchers []byte
	if h.Dialect == Refereed {
		forPlayer = e.line(g.Token)
		forWatchers = forPlayer
	} else if forPlayer = h.encode(e.message(false)); len(t.Watchers) > 0 {
		forWatchers = h.encode(e.message(true))
	}
	for to, m := range t.players() {
		if to != side && t.listening(to) {
			h.sendLine(forPlayer, m)
		}
	}
	h.sendLine(forWatchers, t.audience()...)
}

// listening is false for a classic player whose battle is over: what it left
// unread would be taken for part of the rematch.
func (t *table) listening(side int) bool {
	return t.h.Dialect != Classic || !t.Game.Umpire.done(side)
}

// add gives the entry's form in the store.
func (g *gameLog) add(e entry, bounded bool) []byte {
	doc := g.entries.add(e)
	for bounded && (g.entries.count > classicLogLength || g.entries.size > classicLogSize) {
		g.entries.dropFirst()
		g.Overflowed = true
		g.trimmed++
	}
	return doc
}

// compact stores the log afresh, so that what was trimmed leaves the disk too.
func (t *table) compact() {
	g := t.Game
	t.h.write(store.CloseLog(g.Log))
	g.Log, g.trimmed, t.h.dirty = 1+randomBelow(math.MaxInt64), 0, true
	t.h.write(store.OpenLog(g.Log, t.h.Code))
	for e := range g.entries.all {
		t.h.write(store.Append(g.Log, append(e.head(nil), e.Msg...)))
	}
}
