package client

import (
	"linklings/link"
	"linklings/online/protocol"
)

// maxHeld bounds what a relay can make a client hold of one game, in bytes. The
// longest honest battle takes under half of it.
const maxHeld = 24 << 20

// Match is one battle, or one sitting of trades, that the player is in or is
// watching. It gathers all that has happened, so it can be opened at any time.
type Match struct {
	Start protocol.MatchStart
	// Room is as it stood at the start.
	Room protocol.RoomState
	// Resumed is set if it was already under way when the client connected.
	Resumed bool

	// The rest are guarded by the client's lock.
	client *Client
	size   int
	over   bool
	// outcome is set as the game ends, if anything is known of how.
	outcome *link.Outcome
	// replay is the code that its result gave.
	replay string
	battle relayed
	cards  cards
	sitting
	// table and earlier place the game in a bracket: its match, and the games before it.
	table, earlier int
}

// Side is the player's side, or false for a spectator.
func (g *Match) Side() (side int, playing bool) { return g.Start.Role.Side() }

// Over reports that nothing more will arrive.
func (g *Match) Over() bool {
	g.client.mu.Lock()
	defer g.client.mu.Unlock()
	return g.over
}

// admits counts what a message adds to the game, and ends one that grows too large.
func (g *Match) admits(bytes int) bool {
	g.size += bytes
	if g.size > maxHeld {
		g.over = true
	}
	return !g.over
}

// ack says how much of the game the client holds, for a resume.
func (g *Match) ack() int {
	if g.Room.Intent == protocol.Trade {
		return g.received
	}
	return g.battle.step
}

// openLine gives nil until a resume has said what the relay lacks, and once the game is over.
func (g *Match) openLine() *line {
	if l := g.client.line; l != nil && l.synced && !g.over {
		return l
	}
	return nil
}
