package client

import (
	"cmp"
	"context"

	"linklings/battle"
	"linklings/link"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// maxName is the longest name that is drawn, in bytes.
const maxName = 128

// A Source feeds a battle to one scene or bot, from its start. Only Next blocks.
type Source struct {
	game   *Match
	rules  *battle.Rules
	read   int // reports
	status link.Status
}

// Source starts reading the battle, which takes the arena's rules.
func (g *Match) Source(rules *battle.Rules) (*Source, error) {
	if rules.Fingerprint() != g.Room.Profile.Fingerprint {
		return nil, Refused{protocol.Refusal{Reason: protocol.ProfileMismatch, Field: "fingerprint"}}
	}
	s := &Source{game: g, rules: rules, status: link.Status{Changeable: true}}
	if g.Start.DrawsFrom > 0 {
		s.status.Draws = link.Draws{Say: s.sayDraw, From: g.Start.DrawsFrom}
	}
	return s, nil
}

// Shown reports whether the relay has sent the battle's first view.
func (g *Match) Shown() bool {
	g.client.mu.Lock()
	defer g.client.mu.Unlock()
	return len(g.battle.reports) > 0
}

// Side gives the player's side, or false for a spectator.
func (s *Source) Side() (side int, playing bool) { return s.game.Side() }

// Names gives the host's and the guest's names, safe to draw.
func (s *Source) Names() [2]string { return s.game.Names() }

// Names gives the host's and the guest's names, safe to draw.
func (g *Match) Names() [2]string {
	return [2]string{wire.Printable(g.Start.HostName, maxName), wire.Printable(g.Start.GuestName, maxName)}
}

// Rules are those that it reads the battle by.
func (s *Source) Rules() *battle.Rules { return s.rules }

// Poll gives the status, with the events that are new since the last call. A
// report that does not fit the rules ends the battle for this source.
func (s *Source) Poll() link.Status {
	g, status := s.game, &s.status
	status.Events = nil
	if status.Outcome != nil {
		return *status
	}
	g.client.mu.Lock()
	b, outcome, over := g.battle, g.outcome, g.over
	g.client.mu.Unlock()
	if s.readReports(b) != nil {
		outcome, over = nil, true
	}
	status.Chosen, status.Clock, status.Draws.Offers = b.answer != nil, b.clock, b.offers
	answer, _ := b.answer.(protocol.BattleChoice)
	status.Choice = answer.Choice
	if over {
		status.Options, status.Order, status.Clock = nil, nil, link.Clock{}
		status.Outcome = cmp.Or(outcome, &link.Outcome{How: link.Broken})
	}
	return *status
}

func (s *Source) readReports(b relayed) error {
	audience, status := battle.Spectators, &s.status
	side, playing := s.Side()
	if playing {
		audience = battle.Audience(side)
	}
	for _, report := range b.reports[s.read:] { // the list only grows, so it is safe to read unlocked
		view, err := s.rules.Read(audience, status.View, report)
		if err != nil {
			return err
		}
		s.read++
		status.Events, status.View, status.Options = append(status.Events, report.Events...), view, report.Options
		status.Step, status.Ordering, status.Order = b.step, b.step == 0, nil
		if playing && status.Ordering {
			status.Order = s.order
		}
	}
	return nil
}

// Next is Poll, once there is a report that has not been read or the battle is over.
func (s *Source) Next(ctx context.Context) (link.Status, error) {
	g := s.game
	_, err := g.client.Await(ctx, func(State) bool {
		g.client.mu.Lock()
		defer g.client.mu.Unlock()
		return g.over || len(g.battle.reports) > s.read
	})
	return s.Poll(), err
}

func (s *Source) order(slots []int) {
	s.game.give(0, protocol.BattleOrder{Match: s.game.Start.Match, Order: slots})
}

// Choose sends the player's choice for a step, in place of any earlier one.
func (s *Source) Choose(step int, choice battle.Choice) {
	s.game.give(step, protocol.BattleChoice{Match: s.game.Start.Match, Step: step, Choice: choice, Nonce: link.NewNonce()})
}

// sayDraw is not kept for a resume, by when the battle may look quite different.
func (s *Source) sayDraw(word link.DrawWord) {
	s.game.client.change(func() {
		if l := s.game.openLine(); l != nil {
			_ = l.send(protocol.BattleDraw{Match: s.game.Start.Match, Say: word}) // it always encodes
		}
	})
}

// Forfeit concedes the battle, as soon as there is a connection.
func (s *Source) Forfeit() {
	s.game.client.change(func() {
		s.game.battle.conceded = true
		s.game.flushAnswer()
	})
}
