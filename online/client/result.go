package client

import (
	"slices"

	"linklings/battle"
	"linklings/link"
	"linklings/online/protocol"
)

func (c *Client) liveMatch(token string) *Match {
	if g := c.state.Match; g != nil && !g.over && g.Start.Match == token {
		return g
	}
	return nil
}

func (c *Client) startMatch(l *line, m protocol.MatchStart) {
	s := &c.state
	if g := c.liveMatch(m.Match); g != nil {
		g.battle.offers = link.DrawOffers{} // a resume tells again of any that a restart has not lost
		return
	}
	if len(s.Room.Players) != 2 {
		return
	}
	c.endMatch()
	g := &Match{Start: m, Room: *s.Room, Resumed: !l.synced, client: c, sitting: sitting{base: -1}, table: s.Table}
	if s.Tour != nil && s.Tour.Bracket != nil {
		match, _ := s.Tour.Bracket.Match(s.Table)
		g.earlier = len(match.Games)
	}
	s.Match = g
}

func (c *Client) takeResult(m protocol.RoomResult) {
	g := c.liveMatch(m.Match)
	if g == nil {
		return
	}
	outcome := link.Outcome{Result: battle.Draw, How: m.How}
	for side, seat := range g.Room.Players {
		if m.WinnerID != "" && seat.ID == m.WinnerID {
			outcome.Result = battle.WinFor(side)
		}
	}
	switch {
	case m.WinnerID == "" && m.How == link.CalledOff:
		outcome.Result = battle.Undecided
	case m.How == link.CalledOff:
		outcome.How = link.Left
	case !slices.Contains([]link.Ending{link.Limit, link.DrawAgreed, link.Forfeit, link.Timeout, link.Disconnect, link.Illegal, link.Desync, link.Kicked}, m.How):
		outcome.How = link.Played // the bracket's own endings, and a later relay's, have no words in a battle
	}
	g.outcome, g.replay = &outcome, m.Replay
	if _, playing := g.Side(); playing {
		c.want(m.Replay)
	}
	g.end()
	c.notify(m)
}

// endMatch gives up on a match whose result was not heard. If it ended while the
// client was away, the bracket may still tell how.
func (c *Client) endMatch() {
	s := &c.state
	g := s.Match
	if g == nil || g.over {
		return
	}
	if s.Tour != nil && s.Tour.Bracket != nil {
		if match, _ := s.Tour.Bracket.Match(g.table); len(match.Games) > g.earlier {
			played := match.Games[g.earlier]
			winner, _ := s.Entrant(played.Winner)
			c.takeResult(protocol.RoomResult{
				Match: g.Start.Match, Code: g.Room.Code, How: played.How, Winner: winner.Name, WinnerID: played.Winner, Replay: played.Replay,
			})
		}
	}
	if !g.over && g.Room.Intent != protocol.Trade {
		outcome := link.Outcome{How: link.Unseen}
		if RefusedFor(s.Err, protocol.HostingEnded) {
			outcome.How = link.Suspended
		}
		g.outcome = &outcome
	}
	g.end()
}

func (g *Match) end() {
	if !g.over && g.Room.Intent == protocol.Trade && g.client.state.Status == Online {
		g.client.queueTrade(g.client.askRelay)
	}
	g.over = true
}
