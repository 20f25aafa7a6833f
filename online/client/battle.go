package client

import (
	"linklings/battle"
	"linklings/link"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// eventSize is about what an event takes in memory, in bytes.
const eventSize = 320

// relayed is what a Match holds of a battle.
type relayed struct {
	// reports are all that the relay has sent, unread: that takes the rules.
	reports []battle.Report
	step    int // the open one
	// answer is the player's BattleOrder or BattleChoice for it, which is sent again after a resume.
	answer   wire.Message
	unsent   bool
	conceded bool
	offers   link.DrawOffers
	clock    link.Clock
	ends     protocol.Time
}

func (g *Match) takeStep(l *line, m protocol.BattleStep) {
	b := &g.battle
	if m.From != b.step || m.Step < m.From {
		if m.From == 0 { // the relay has lost steps, as when it is restored from a backup
			g.client.restart(g).takeStep(l, m)
		}
		return
	}
	if !g.admits(l.lastSize + eventSize*len(m.Events)) {
		return
	}
	l.catchUp = append(l.catchUp, m.Events...)
	if m.More {
		return
	}
	m.Events, l.catchUp = l.catchUp, nil
	if m.Step > b.step {
		b.answer = nil
	}
	b.reports, b.step, b.unsent = append(b.reports, m.Report), m.Step, b.answer != nil
	switch {
	case b.answer != nil:
	case m.Chosen != nil:
		b.answer = protocol.BattleChoice{Match: m.Match, Step: m.Step, Choice: *m.Chosen, Nonce: link.NewNonce()}
	case m.Order != nil:
		b.answer = protocol.BattleOrder{Match: m.Match, Order: m.Order}
	}
	g.setClock(m.Clock)
	g.flushAnswer()
}

// restart puts a game that holds nothing in the place of one.
func (c *Client) restart(g *Match) *Match {
	g.over, g.outcome = true, &link.Outcome{How: link.Unseen}
	c.state.Match = &Match{Start: g.Start, Room: g.Room, Resumed: true, client: c, cards: g.cards, table: g.table, earlier: g.earlier}
	return c.state.Match
}

func (g *Match) flushAnswer() {
	l := g.openLine()
	if l == nil {
		return
	}
	if g.battle.conceded {
		_ = l.send(protocol.Forfeit{Match: g.Start.Match}) // it always encodes
	} else if g.battle.unsent {
		_ = l.send(g.battle.answer)
		g.battle.unsent = false
	}
}

// give sends the player's answer to a step, unless that step is over.
func (g *Match) give(step int, answer wire.Message) {
	g.client.change(func() {
		if _, playing := g.Side(); playing && step == g.battle.step {
			g.battle.answer, g.battle.unsent = answer, true
			g.stopOwnClock()
			g.flushAnswer()
		}
	})
}
