package link

import "linklings/battle"

// MaxCardID is the longest id on a Card, in bytes.
const MaxCardID = 64

// A Card is what a player says of themselves to whoever they play, for show.
// Nothing in it reaches a battle or a trade.
type Card struct {
	// ID is the same whenever one adventure links. It is empty for a player who has none.
	ID   string   `json:"id,omitempty" wire:"max=64"`
	Look string   `json:"look,omitempty" wire:"max=64"`
	Worn []string `json:"worn,omitempty" wire:"max=8,each=64"`
	// Program says that no person is playing.
	Program bool `json:"program,omitempty"`
}

// Token names the match, and no other.
func (m *Match) Token() string { return m.config.Setup.Token }

// Team is what a side brought. On a LAN both are open.
func (m *Match) Team(side int) []battle.Creature { return m.config.Setup.Teams[side] }

// TradeID names a round of the sitting, as the journal does.
func (t *Trade) TradeID(round int) string { return tradeID(t.config.Token, round) }
