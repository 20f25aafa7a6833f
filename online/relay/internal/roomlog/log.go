// Package roomlog keeps the numbered room_msg messages that a match passes from
// each player to the others, so that whoever resumes or joins can be sent what
// they missed.
package roomlog

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// Log is the messages of one match. Its tagged field is stored with the match.
type Log struct {
	FirstSeq int `json:"firstSeq"`

	entries entries
}

// Entry is one message that was passed on.
type Entry struct {
	Seq, ClientSeq int
	Side           int // or venue.Nobody
	Msg            []byte
}

// Message gives an entry as it is sent.
func (e Entry) Message(withSide bool) protocol.RoomMsg {
	m := protocol.RoomMsg{Seq: e.Seq, ClientSeq: e.ClientSeq, Msg: e.Msg}
	if withSide && e.Side != venue.Nobody {
		m.Side = protocol.RoleOf(e.Side)
	}
	return m
}

// Line gives an entry with its side and its match. It needs no encoder:
// the message has been read as JSON, from one line.
func (e Entry) Line(token string) []byte {
	line := append(make([]byte, 0, envelopeSize+len(e.Msg)), `{"type":"room_msg","seq":`...)
	line = strconv.AppendInt(line, int64(e.Seq), 10)
	if e.Side != venue.Nobody {
		line = strconv.AppendInt(append(line, `,"clientSeq":`...), int64(e.ClientSeq), 10)
		line = append(append(append(line, `,"side":"`...), protocol.RoleOf(e.Side)...), '"')
	}
	line = append(append(line, `,"match":"`...), token...)
	return append(append(append(line, `","msg":`...), e.Msg...), '}')
}

// Append numbers and stores a message from a side, or from nobody.
func (l *Log) Append(t *venue.Table, side int, line []byte) Entry {
	t.Seq++
	e := Entry{Seq: t.Seq, Side: side, Msg: line}
	if side != venue.Nobody {
		e.ClientSeq = t.Player(side).Seq
	}
	t.Store(l.entries.add(e))
	return e
}

// All gives the entries, oldest first.
func (l *Log) All(yield func(Entry) bool) { l.entries.all(yield) }

// Len counts the entries.
func (l *Log) Len() int { return l.entries.count }

// Size is of all the messages, in bytes.
func (l *Log) Size() int { return l.entries.size }

// First gives the oldest entry of a log that has one.
func (l *Log) First() Entry { return l.entries.first() }

// DropFirst forgets the oldest entry. It stays in the store until StoreAfresh.
func (l *Log) DropFirst() { l.entries.dropFirst() }

// StoreAfresh replaces the stored log with the entries that are left.
func (l *Log) StoreAfresh(t *venue.Table) {
	t.RestartLog()
	for e := range l.All {
		t.Store(append(e.head(nil), e.Msg...))
	}
}

// Recall takes back a stored log, and has hear follow each entry in order. The
// log may be newer than the table's document, or older.
func (l *Log) Recall(t *venue.Table, stored [][]byte, hear func(Entry) error) error {
	entries, err := inOrder(stored)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if err := hear(e); err != nil {
			return err
		}
		l.entries.add(e)
		t.Seq = max(t.Seq, e.Seq)
		if e.Side != venue.Nobody {
			t.Player(e.Side).Seq = max(t.Player(e.Side).Seq, e.ClientSeq)
		}
	}
	return nil
}

// inOrder unpacks a log, and makes sure that there is no gap in it.
func inOrder(log [][]byte) ([]Entry, error) {
	entries := make([]Entry, len(log))
	for i, doc := range log {
		e, _, err := unpack(doc)
		if err != nil || e.Side < venue.Nobody || e.Side > 1 {
			return nil, ErrDamaged
		}
		entries[i] = e
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Seq, b.Seq) })
	for i, e := range entries {
		if e.Seq != entries[0].Seq+i {
			return nil, errors.New("an entry is missing")
		}
	}
	return entries, nil
}
