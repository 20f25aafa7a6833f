package link

import (
	"errors"
	"sync"

	"linklings/battle"
	"linklings/link/wire"
)

// Wire bounds. They are looser than the rules, which refuse by name.
const (
	maxWireID    = 64  // bytes
	maxWireText  = 256 // bytes
	maxWireMoves = 8
	maxNameBytes = 128
)

// commit binds a side to its choice for a step without showing it.
type commit struct {
	Step   int    `json:"step" wire:"required,min=1"`
	Digest string `json:"digest" wire:"required,max=64"`
}

// action reveals the choice behind a commit.
type action struct {
	Step   int           `json:"step" wire:"required,min=1"`
	Choice battle.Choice `json:"choice" wire:"required,max=64"`
	Nonce  Nonce         `json:"nonce" wire:"required,max=64"`
}

// replace is an action in a step that only sends in replacements.
type replace action

// hash states a side's view of the battle after a step.
type hash struct {
	Step  int         `json:"step" wire:"required,min=1"`
	Parts battle.Hash `json:"parts" wire:"required"`
}

func (h hash) Check() error {
	if max(len(h.Parts.Actives), len(h.Parts.Volatile), len(h.Parts.Bench)) > maxWireID {
		return errors.New("parts: too long")
	}
	return nil
}

// forfeit concedes a battle.
type forfeit struct {
	// Timeout says that the sender's clock ran out.
	Timeout bool `json:"timeout,omitempty"`
}

// bye leaves a battle or a sitting of trades.
type bye struct{}

// startClock puts both sides of a LAN battle that had no clock on one.
type startClock struct{}

// timeLeft tells a LAN peer that is back what the sender's clock gives it.
type timeLeft struct {
	Step    int `json:"stepMs" wire:"min=0,max=100000000"`
	Reserve int `json:"reserveMs" wire:"min=0,max=100000000"`
}

// records digests the sender's data by id, for a trade between unlike games.
type records struct {
	Engine  int               `json:"engine" wire:"required"`
	Species map[string]string `json:"species" wire:"each=64"`
	Moves   map[string]string `json:"moves" wire:"each=64"`
	Items   map[string]string `json:"heldItems" wire:"each=64"`
}

// party lists the creatures that the sender can trade in a round.
type party struct {
	Round     int               `json:"round" wire:"required,min=1"`
	Creatures []battle.Creature `json:"mons" wire:"max=32"`
}

func (p party) Check() error { return CheckBounds(p.Creatures) }

// pick offers one of the sender's party, counted from 1.
type pick struct {
	Round int `json:"round" wire:"required,min=1"`
	Index int `json:"index" wire:"required,min=1,max=32"`
}

// confirm agrees to the pair of offers that Digest covers, or calls the round off.
type confirm struct {
	Round  int    `json:"round" wire:"required,min=1"`
	OK     bool   `json:"ok" wire:"required"`
	Digest string `json:"digest,omitempty" wire:"max=64"`
	// Attended asks a relay that has restarted since to count this only once the
	// sender is back in the sitting. It may have lost the record of their leaving.
	Attended bool `json:"attended,omitempty"`
}

// rulingMessage is the decider's word on a round, said only once it is stored.
type rulingMessage struct {
	Round int  `json:"round" wire:"required,min=1"`
	Done  bool `json:"done" wire:"required"`
	// Signature makes it a ruling. A round that nobody could confirm needs none.
	Signature []byte `json:"signature,omitempty" wire:"max=128"`
}

func (commit) Type() string        { return "commit" }
func (action) Type() string        { return "action" }
func (replace) Type() string       { return "replace" }
func (hash) Type() string          { return "hash" }
func (forfeit) Type() string       { return "forfeit" }
func (bye) Type() string           { return "bye" }
func (timeLeft) Type() string      { return "clock" }
func (startClock) Type() string    { return "start_clock" }
func (records) Type() string       { return "records" }
func (party) Type() string         { return "party" }
func (pick) Type() string          { return "pick" }
func (confirm) Type() string       { return "confirm" }
func (rulingMessage) Type() string { return "verdict" }

// battleMessages is shared by all followers, and only read.
var battleMessages = sync.OnceValue(func() wire.Set {
	return wire.NewSet(commit{}, action{}, replace{}, hash{}, forfeit{}, bye{}, drawMessage{})
})

var clockMessages = sync.OnceValue(func() wire.Set { return wire.NewSet(startClock{}, timeLeft{}) })

func tradeMessages() wire.Set {
	return wire.NewSet(records{}, party{}, pick{}, confirm{}, rulingMessage{}, bye{})
}

// IsMessage reports whether a type of message belongs to a battle or a trade.
func IsMessage(name string) bool {
	return battleMessages()[name] != nil || tradeMessages()[name] != nil || clockMessages()[name] != nil
}

// Bye gives the line that leaves a battle or a sitting of trades.
func Bye() []byte { return encode(bye{}) }

// encode is for messages whose size is bounded far below the wire's limit.
func encode(m wire.Message) []byte {
	line, err := wire.Encode(m)
	if err != nil {
		panic(err)
	}
	return line
}
