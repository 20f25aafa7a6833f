package refereed

import (
	"errors"

	"linklings/online/protocol"
	"linklings/online/relay/internal/roomlog"
	"linklings/online/relay/internal/venue"
)

// messages is the room_msg traffic of a sitting. Both counts start from 1 in each.
type messages struct {
	roomlog.Log

	t *venue.Table
}

func newMessages(t *venue.Table) messages {
	t.Seq = 0
	for _, m := range t.Players() {
		m.Seq = 0
	}
	return messages{roomlog.Log{FirstSeq: 1}, t}
}

// Say takes only the player's next message in the live match.
func (*Dialect) Say(t *venue.Table, m *venue.Member, request protocol.RoomMsg) {
	if t.Match == nil || request.Match != t.Match.Token || request.Seq != m.Seq+1 {
		return
	}
	// A discarded message is counted too, or a resume would send it again.
	m.Seq = request.Seq
	if sitting, isSitting := t.Match.Runner.(*decider); isSitting && roomlog.Replayable(request.Msg) {
		t.Play(func() { sitting.take(t.Side(m), request.Msg) })
	}
}

// pass stores and forwards a message from a side, or from nobody.
func (ms *messages) pass(side int, message []byte) {
	t := ms.t
	line := ms.Append(t, side, message).Line(t.Match.Token)
	for to, m := range t.Players() {
		if to != side {
			t.Venue.SendLine(line, m)
		}
	}
	t.Venue.SendLine(line, t.Audience()...)
}

func (ms *messages) sendReplay(request roomlog.Request, to ...*venue.Member) {
	request.WithSides = true
	parts := ms.Replay(ms.t, to[0], request)
	for i, part := range parts {
		part.Match, part.More = ms.t.Match.Token, i < len(parts)-1
		ms.t.Venue.Send(part, to...)
	}
}

func (ms *messages) Announce() {
	for _, m := range ms.t.Players() {
		sendStart(ms.t, m)
	}
	sendStart(ms.t, ms.t.Audience()...)
}

func (ms *messages) CanShow() bool { return true }

func (ms *messages) Show(watchers ...*venue.Member) {
	sendStart(ms.t, watchers...)
	ms.sendReplay(roomlog.Request{}, watchers...)
}

func (ms *messages) catchUp(m *venue.Member, resumed venue.Resumption) {
	sendStart(ms.t, m)
	if resumed.Match == ms.t.Match.Token {
		ms.sendReplay(roomlog.Request{Ack: resumed.Ack}, m)
	} else {
		ms.sendReplay(roomlog.Request{WithOwn: true}, m)
	}
}

// recall follows a stored log, which must be whole.
func (ms *messages) recall(log [][]byte, hear func(roomlog.Entry) error) error {
	return ms.Recall(ms.t, log, func(e roomlog.Entry) error {
		if ms.Len() == 0 && e.Seq != ms.FirstSeq {
			return errors.New("its first entries are missing")
		}
		return hear(e)
	})
}
