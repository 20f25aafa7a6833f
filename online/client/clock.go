package client

import (
	"time"

	"linklings/link"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// Ends is when the game's time limit falls, or 0 if it has none.
func (g *Game) Ends() protocol.Time {
	g.client.mu.Lock()
	defer g.client.mu.Unlock()
	return g.ends
}

func (g *Game) setClock(m protocol.RoomClock, s State) {
	clock := link.Clock{At: s.local(max(m.At, m.HeldUntil))} // nothing is spent before At
	for side, c := range m.Sides {
		clock.Sides[side] = link.SideClock{
			Step: time.Duration(c.StepMS) * time.Millisecond, Reserve: time.Duration(c.ReserveMS) * time.Millisecond,
			Away: c.Away, Running: m.HeldUntil == 0 && !m.Sides[1-side].Away && g.committed[side] < m.Step,
		}
	}
	g.clock, g.step, g.ends = &clock, m.Step, m.Ends
}

// noteCommit stops the clock of a side that has chosen, which the relay does without saying.
func (g *Game) noteCommit(side int, line []byte) {
	if kind, _ := wire.TypeOf(line); kind != "commit" {
		return
	}
	commit, _ := wire.Decode[struct { // link refuses one that cannot be read
		Step int `json:"step"`
	}](line)
	g.committed[side] = max(g.committed[side], commit.Step)
	if g.clock != nil && commit.Step == g.step {
		clock := *g.clock
		clock.Sides[side].Running = false
		g.clock = &clock
	}
}
