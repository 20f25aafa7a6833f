package client

import (
	"context"

	"linklings/battle"
	"linklings/link"
	"linklings/online/protocol"
)

// maxLog bounds what a relay can make a client hold, in bytes. The longest
// honest battle is under 2 MiB.
const maxLog = 8 << 20

// Game is one battle, or one sitting of trades, that the player is in or is
// watching. It gathers the whole log, so it can be opened at any time.
type Game struct {
	Start protocol.MatchStart
	// Room is as it stood at the start.
	Room protocol.RoomState

	// The rest are guarded by the client's lock.
	client   *Client
	log      []link.Arrival
	size     int
	received int         // the room's count, as of the last line taken
	clock    *link.Clock // replaced, never written to
	// step is the one that the clock is for, and committed the last that each side has chosen in.
	step      int
	committed [2]int
	ends      protocol.Time
	over      bool
	// sent holds the player's lines; sent[i] goes up with the number base+i+1.
	// base counts those of an earlier run of the game, and is -1 until known.
	sent          [][]byte
	base, flushed int
	// report goes ahead of the last line, and again if that must.
	report string
	// table and earlier place the game in a bracket: its match, and the games before it.
	table, earlier int
}

// Side is the player's side, or false for a spectator.
func (g *Game) Side() (side int, playing bool) { return g.Start.Role.Side() }

// Over reports that nothing more will arrive.
func (g *Game) Over() bool {
	g.client.mu.Lock()
	defer g.client.mu.Unlock()
	return g.over
}

// Setup gives what link needs to play or watch a battle with the arena's rules.
func (g *Game) Setup(rules *battle.Rules) (link.Setup, error) {
	setup := link.Setup{
		Token: g.Start.Match, Rules: rules, Profile: g.Room.Profile, Seed: g.Start.Seed,
		Names: [2]string{g.Start.HostName, g.Start.GuestName},
	}
	setup.Profile.Ruleset, setup.Profile.Rule = g.Start.Ruleset, g.Start.Rule
	if rules.Fingerprint() != setup.Profile.Fingerprint {
		return setup, Refused{protocol.Refusal{Reason: protocol.ProfileMismatch, Field: "fingerprint"}}
	}
	for side, party := range []protocol.Party{g.Start.HostParty, g.Start.GuestParty} {
		var err error
		if setup.Teams[side], err = protocol.UnpackParty(party); err != nil {
			return setup, Garbled
		}
	}
	return setup, nil
}

// Open gives a channel that delivers the game from its start, until ctx ends.
func (g *Game) Open(ctx context.Context) link.Channel {
	ch := channel{g, make(chan link.Arrival)}
	go ch.pump(ctx)
	return ch
}

type channel struct {
	game  *Game
	inbox chan link.Arrival
}

func (ch channel) Inbox() <-chan link.Arrival { return ch.inbox }

func (ch channel) Send(line []byte) {
	g := ch.game
	side, _ := g.Side()
	g.client.change(func() {
		g.sent = append(g.sent, line)
		g.flush()
		g.noteCommit(side, line)
	})
}

func (ch channel) Report(result string) {
	ch.game.client.change(func() { ch.game.report = result })
}

func (ch channel) pump(ctx context.Context) {
	defer close(ch.inbox)
	g := ch.game
	var shown *link.Clock
	for next := 0; ; {
		g.client.mu.Lock()
		// The log only grows, so this part of it is safe to read unlocked.
		fresh, clock, over, changed := g.log[next:len(g.log):len(g.log)], g.clock, g.over, g.client.changed
		g.client.mu.Unlock()
		if next += len(fresh); clock != shown {
			shown, fresh = clock, append(fresh, link.Arrival{Clock: clock})
		}
		for _, arrival := range fresh {
			select {
			case ch.inbox <- arrival:
			case <-ctx.Done():
				return
			}
		}
		if over {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

// flush sends what the relay lacks, once a resume has said what that is.
func (g *Game) flush() {
	l := g.client.line
	if l == nil || !l.synced || g.over {
		return
	}
	if g.report != "" && g.flushed < len(g.sent) {
		_ = l.send(protocol.RoomReport{Match: g.Start.Match, Result: g.report}) // it always encodes
	}
	for g.base = max(g.base, 0); g.flushed < len(g.sent); g.flushed++ {
		if err := l.send(protocol.RoomMsg{Seq: g.base + g.flushed + 1, Match: g.Start.Match, Msg: g.sent[g.flushed]}); err != nil {
			g.client.log.Error("a line could not be sent", "error", err)
		}
	}
}

func (g *Game) take(m protocol.RoomMsg) {
	if m.Seq <= g.received || g.over {
		return
	}
	const overhead = 64
	if g.size += len(m.Msg) + overhead; g.size > maxLog {
		g.over = true
		return
	}
	side, ok := m.Side.Side()
	if own, _ := g.Side(); !ok {
		side = 1 - own // the relay's verdict on a trade
	}
	g.received, g.log = m.Seq, append(g.log, link.Arrival{Side: side, Line: m.Msg})
	g.noteCommit(side, m.Msg)
}

func (g *Game) catchUp(m protocol.RoomReplay) {
	for _, missed := range m.Msgs {
		g.take(missed)
	}
	if m.YourSeq == nil {
		return
	}
	taken := max(*m.YourSeq, 0)
	if g.base < 0 || taken < g.base {
		g.base = taken
	}
	g.flushed = min(taken-g.base, len(g.sent))
}
