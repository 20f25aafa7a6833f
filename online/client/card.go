package client

import (
	"linklings/link"
	"linklings/online/protocol"
)

// cards are those of a match's two players.
type cards struct {
	own    *link.Card // nil until the player is introduced
	theirs link.Card
}

// Introduce sends the other player a card, now and whenever either comes back.
func (g *Match) Introduce(card link.Card) {
	g.client.change(func() {
		g.cards.own = &card
		if l := g.client.line; l != nil && l.welcomed {
			g.sendCard(l)
		}
	})
}

func (g *Match) sendCard(l *line) {
	if g.cards.own != nil && !g.over {
		_ = l.send(protocol.RoomCard{Match: g.Start.Match, Card: *g.cards.own}) // it always encodes
	}
}

// takeCard keeps the first id that comes, or one battle could pass for many partners.
func (g *Match) takeCard(card link.Card) {
	program := g.cards.theirs.Program || card.Program
	if g.cards.theirs.ID == "" {
		g.cards.theirs = card
	}
	g.cards.theirs.Program = program
}

// Peer gives the other player's name, safe to draw, and their card. That is
// empty until it comes, and an older game or relay never brings it.
func (g *Match) Peer() (name string, card link.Card) {
	g.client.mu.Lock()
	defer g.client.mu.Unlock()
	side, _ := g.Side()
	card = g.cards.theirs
	card.Program = card.Program || g.Room.Players[1-side].Bot
	return g.Names()[1-side], card
}

// Begun reports that the battle's first creatures have entered.
func (g *Match) Begun() bool {
	g.client.mu.Lock()
	defer g.client.mu.Unlock()
	return g.battle.step > 0
}
