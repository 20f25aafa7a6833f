package refereed

import (
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// runner is a battle's referee or a sitting's decider.
type runner interface {
	venue.Runner
	// catchUp tells a member who has resumed what they missed of the match.
	catchUp(m *venue.Member, resumed venue.Resumption)
}

// NewRunner implements venue.Dialect. Trades are bound to the token, so it must
// never come again. A battle's goes into its replay, which must not give away
// the room's code.
func (d *Dialect) NewRunner(t *venue.Table) venue.Runner {
	if t.Venue.Intent == protocol.Trade {
		t.Match.Token = t.Code + "-" + t.Match.Code
		return d.newDecider(t)
	}
	t.Match.Token = t.Match.Code
	return d.newBattle(t)
}

// ReadRunner implements venue.Dialect.
func (d *Dialect) ReadRunner(t *venue.Table, doc []byte) (venue.Runner, error) {
	if t.Venue.Intent == protocol.Trade {
		return d.readDecider(t, doc)
	}
	return d.readBattle(t, doc)
}

// CatchUp implements venue.Dialect.
func (*Dialect) CatchUp(t *venue.Table, m *venue.Member, resumed venue.Resumption) {
	t.Greet(m)
	if t.Match != nil {
		t.Match.Runner.(runner).catchUp(m, resumed)
	}
}

// sendStart starts a match for one player, or for watchers.
func sendStart(t *venue.Table, to ...*venue.Member) {
	if len(to) == 0 {
		return
	}
	start := t.Start()
	side := t.Side(to[0])
	if side < 0 {
		t.Venue.Send(protocol.MatchStartSpectate(start), to...)
		return
	}
	start.Role, start.PeerName = protocol.RoleOf(side), t.Player(1-side).Name
	start.DrawsFrom = drawsFrom(t)
	t.Venue.Send(start, to...)
}
