package client

import (
	"time"

	"linklings/link"
	"linklings/online/protocol"
)

// Ends is when the battle's time limit falls, or 0 if it has none.
func (g *Match) Ends() protocol.Time {
	g.client.mu.Lock()
	defer g.client.mu.Unlock()
	return g.battle.ends
}

func (g *Match) setClock(m protocol.Clock) {
	clock := link.Clock{At: g.client.state.local(m.At)}
	for side, c := range m.Sides {
		clock.Sides[side] = link.SideClock{
			Step: time.Duration(c.StepMS) * time.Millisecond, Reserve: time.Duration(c.ReserveMS) * time.Millisecond,
			Running: c.Running && !m.Held, Away: c.Away,
		}
	}
	g.battle.clock, g.battle.ends = clock, m.Ends
	if g.battle.answer != nil {
		g.stopOwnClock()
	}
}

// stopOwnClock follows the player's choice, as the relay does without saying.
func (g *Match) stopOwnClock() {
	side, _ := g.Side()
	g.battle.clock = g.battle.clock.Advanced(time.Now())
	g.battle.clock.Sides[side].Running = false
}
