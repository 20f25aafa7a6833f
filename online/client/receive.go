package client

import (
	"context"
	"slices"
	"time"

	"linklings/battle"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// receive takes in one message, under the lock. One that makes no sense where
// the client stands is passed over.
func (c *Client) receive(l *line, m wire.Message) {
	switch m := m.(type) {
	case protocol.Welcome:
		if !l.welcomed {
			c.welcome(l, m)
		}
	case protocol.UpgradeRequired:
		l.hangUp(outdated{battle.EngineVersion, protocol.CleanASCII(m.EngineVersion, protocol.MaxName)})
	case protocol.Goodbye:
		l.hangUp(Refused{protocol.Refusal{Reason: m.Reason}})
	case protocol.Ping:
		_ = l.send(protocol.Pong(m))
	default:
		if l.welcomed {
			c.answer(l, m)
			c.receiveRoom(l, m)
			c.receiveTour(l, m)
			c.receiveTalk(m)
		}
	}
}

func (c *Client) answer(l *line, m wire.Message) {
	const mostAnswers = 64
	switch m := m.(type) {
	case protocol.LobbyList:
		c.showLobby(m)
	case protocol.LobbyDelta:
		c.showLobby(c.state.Lobby.Apply(m))
	case protocol.QueueState:
		l.described.search, c.state.Search = true, m
		if m.Waiting() { // which nobody in a room is
			c.leaveRoom()
		}
	case protocol.Pong:
		for len(l.calls) > 0 && l.calls[0].id <= m.T {
			if k := l.calls[0]; k.request == "" {
				c.state.Delay = time.Since(k.sent)
			}
			l.finish()
		}
	case protocol.Refusal:
		switch {
		case m.Request == protocol.RoomMsg{}.Type():
			l.hangUp(Refused{m}) // resuming sends it again
		case len(l.calls) == 0:
		case m.Request == protocol.Ping{}.Type():
			l.finish()
		case m.Request == l.calls[0].request:
			l.calls[0].err = Refused{m}
		}
	case protocol.Renamed:
		c.goBy(m.Name)
	case protocol.CodeInfo, protocol.Scheduled, protocol.PeoplePage, protocol.ReplayPart, protocol.TradeOutcome,
		protocol.CartStored, protocol.CartOffer, protocol.CartPart,
		protocol.Account, protocol.LadderPage, protocol.Career, protocol.RatingChange, protocol.PastEvents, protocol.PastEvent:
		if len(l.calls) > 0 && len(l.calls[0].answers) < mostAnswers {
			l.calls[0].answers = append(l.calls[0].answers, m)
		}
	}
}

// showLobby shows a seat that is kept for someone else as taken.
func (c *Client) showLobby(list protocol.LobbyList) {
	for i, e := range list.Entries {
		list.Entries[i].Open = e.Open && (e.For == "" || e.For == c.state.You.ID)
	}
	c.state.Lobby = list
}

func (c *Client) receiveRoom(l *line, m wire.Message) {
	s := &c.state
	if m, ok := m.(protocol.RoomState); ok {
		l.described.room = true
		c.enterRoom(m)
		c.noticePartner(l)
	}
	if s.Room == nil {
		return
	}
	switch m := m.(type) {
	case protocol.MatchStart:
		c.startMatch(l, m)
	case protocol.MatchStartSpectate:
		m.Role = protocol.Spectator
		c.startMatch(l, protocol.MatchStart(m))
	case protocol.RoomMsg:
		if g := c.liveMatch(m.Match); g != nil {
			g.take(m)
		}
	case protocol.RoomReplay:
		if g := c.liveMatch(m.Match); g != nil {
			g.catchUp(m)
		}
	case protocol.BattleStep:
		if g := c.liveMatch(m.Match); g != nil {
			g.takeStep(l, m)
		}
	case protocol.RoomClock:
		if g := c.liveMatch(m.Match); g != nil && m.Step == g.battle.step {
			g.setClock(m.Clock)
		}
	case protocol.DrawOffers:
		if g := c.liveMatch(m.Match); g != nil {
			g.battle.offers = m.Sides
		}
	case protocol.RoomCard:
		if g := c.liveMatch(m.Match); g != nil {
			g.takeCard(m.Card)
		}
	case protocol.RoomResult:
		c.takeResult(m)
	case protocol.TradeAsk:
		c.queueTrade(func(ctx context.Context) error { return c.tellPartner(ctx, m) })
	case protocol.TradeTell:
		c.queueTrade(func(context.Context) error { return c.accept(m.Rulings) })
	case protocol.RoomEmote:
		if slices.Contains(protocol.Emotes(), m.Emote) {
			c.notify(m)
		}
	case protocol.RoomClosed:
		if m.Code == s.Room.Code {
			if s.Tour == nil {
				c.notify(m)
			}
			c.leaveRoom()
		}
	}
}

func (c *Client) enterRoom(m protocol.RoomState) {
	s := &c.state
	c.takeResult(m.Last)
	if g := s.Match; g != nil && g.Start.Match != m.Match {
		c.endMatch()
	}
	if m.Intent != protocol.Tournament && s.Tour != nil && s.Tour.Stage == protocol.Finished {
		c.leaveTour() // joining something else leaves a finished tournament
	}
	s.Room = &m
}

func (c *Client) leaveRoom() {
	c.endMatch()
	c.state.Room, c.state.Table = nil, 0
}

func (c *Client) leaveTour() {
	c.leaveRoom()
	c.state.Tour, c.state.Codes, c.arriving = nil, protocol.TourCodes{}, nil
}

func (c *Client) receiveTour(l *line, m wire.Message) {
	s := &c.state
	switch m := m.(type) {
	case protocol.TourReadmitted, protocol.TourSummons, protocol.TourPlaceLost:
		c.notify(m)
	case protocol.TourCodes:
		s.Codes = m
	case protocol.TourState:
		l.described.tour = true
		c.showTour(m)
	case protocol.TourDelta:
		if c.arriving == nil {
			return
		}
		next, err := c.arriving.Apply(m)
		if err != nil {
			l.hangUp(Garbled) // resuming brings the whole state
			return
		}
		c.showTour(next)
	case protocol.TourMatch:
		c.moveTo(m)
	case protocol.TourMatchSpectate:
		c.moveTo(protocol.TourMatch(m))
	case protocol.TourClosed:
		if s.Tour != nil && m.Code == s.Tour.Code {
			c.notify(m)
			c.leaveTour()
		}
	}
}

func (c *Client) showTour(t protocol.TourState) {
	s := &c.state
	if c.arriving = &t; !t.More {
		if t.Stage == protocol.Finished && t.Bracket != nil && (s.Tour == nil || s.Tour.Stage != t.Stage) {
			c.wantOwnGames(&t)
		}
		s.Tour = &t
	}
	if t.Organiser != s.You.ID && s.Codes.Code != t.Code {
		s.Codes = protocol.TourCodes{}
	}
}

func (c *Client) moveTo(m protocol.TourMatch) {
	if c.state.Room != nil && c.state.Room.Code != m.Code {
		c.leaveRoom()
	}
	c.state.Table = m.ID
}
