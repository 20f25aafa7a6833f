package lan

import (
	"encoding/json"

	"linklings/battle"
	"linklings/link"
	"linklings/link/ruling"
	"linklings/link/wire"
)

const (
	maxNameBytes  = 80
	maxShownBytes = 64
	maxMods       = 256
	maxRentals    = 256
)

// Mod is a running mod, as a peer is told of it.
type Mod struct {
	ID      string `json:"id" wire:"required,max=64"`
	Version string `json:"version" wire:"max=64"`
	// AffectsLink is true if it may change data that link play reads.
	AffectsLink bool `json:"affectsLink"`
}

// hello opens a link. The guest sends it on connecting, the host on accepting.
type hello struct {
	Name          string         `json:"name" wire:"max=256"`
	Partner       string         `json:"partner,omitempty" wire:"max=64"`
	Card          link.Card      `json:"card,omitzero"`
	Edition       string         `json:"edition" wire:"max=64"`
	EngineVersion string         `json:"engineVersion" wire:"max=64"`
	Generation    int            `json:"generation"`
	Fingerprint   string         `json:"fingerprint" wire:"max=64"`
	Ruleset       string         `json:"ruleset" wire:"max=64"`
	Mods          []Mod          `json:"mods,omitempty" wire:"max=256"`
	Cart          battle.CartPin `json:"cart,omitzero"`
	// Arenas are the fingerprints of the games on which it can fight with rentals.
	Arenas []string `json:"arenas,omitempty" wire:"max=16,each=64"`
	// Borrowed is the fingerprint of the host's game, if the guest has loaded that too.
	Borrowed string `json:"borrowed,omitempty" wire:"max=64"`
	// Rentals digests each rental team of its games, which no fingerprint covers.
	Rentals []string `json:"rentals,omitempty" wire:"max=256,each=64"`
	// Nonce makes the link's battles and trades unlike any other's.
	Nonce link.Nonce `json:"nonce"`
	// Key is the public key that signs its journal's outcomes, in hexadecimal.
	Key string `json:"key,omitempty" wire:"max=64"`
	// Rejoin asks for the seat that the host holds for this connection's key.
	Rejoin bool `json:"rejoin,omitempty"`
}

// The reasons that a host turns a guest away.
const (
	declined = "declined"
	noGame   = "no_game" // declined, with no game that both can fight on
	busy     = "busy"
	gone     = "gone" // the battle to rejoin is over
)

// leave ends a link, or refuses one.
type leave struct {
	Reason string `json:"reason,omitempty" wire:"max=64"`
}

// ask lists the trades on which the sender has no ruling.
type ask struct {
	Trades []string `json:"trades,omitempty" wire:"max=256,each=128"`
}

// rulings answers an ask. A trade that is left out is unknown to the sender.
type rulings struct {
	Rulings []ruling.Ruling `json:"rulings,omitempty" wire:"max=256"`
}

// Terms are what the host deals. No option of the guest's reaches a battle.
type Terms struct {
	// Trade proposes a sitting of trades, and the rest is then unused.
	Trade bool `json:"trade,omitempty"`
	// Fingerprint names the content to fight on, among Peer.Contents.
	Fingerprint string      `json:"fingerprint,omitempty" wire:"max=64"`
	Ruleset     string      `json:"ruleset,omitempty" wire:"max=64"`
	Rule        battle.Rule `json:"rule,omitzero"`
	// Rentals has both sides fight with one of the game's Rentals.
	Rentals bool `json:"rentals,omitempty"`
	// Seconds is the time for each step; 0 turns the clock off.
	Seconds int `json:"seconds,omitempty" wire:"min=0,max=3600"`
}

// propose offers terms, with the host's team sealed.
type propose struct {
	Round int    `json:"round" wire:"required,min=1"`
	Terms Terms  `json:"terms" wire:"required"`
	Seal  string `json:"seal" wire:"required,max=64"`
}

// accept takes the terms, with the guest's team sealed.
type accept struct {
	Round int    `json:"round" wire:"required,min=1"`
	Seal  string `json:"seal" wire:"required,max=64"`
}

// withdraw takes back or turns down a proposal.
type withdraw struct {
	Round int `json:"round" wire:"required,min=1"`
}

// rematch asks the host to propose the last battle again.
type rematch struct {
	Round int `json:"round" wire:"required,min=1"`
}

// team opens a seal, once both are in.
type team struct {
	Round int `json:"round" wire:"required,min=1"`
	// Party is kept as sent, since the seal covers its bytes.
	Party json.RawMessage `json:"party" wire:"required"`
	Nonce link.Nonce      `json:"nonce" wire:"required"`
}

type sealedParty struct {
	Creatures []battle.Creature `json:"mons" wire:"max=32"`
}

func (p sealedParty) Check() error { return link.CheckBounds(p.Creatures) }

func (hello) Type() string       { return "hello" }
func (leave) Type() string       { return "leave" }
func (ask) Type() string         { return "ask" }
func (rulings) Type() string     { return "rulings" }
func (propose) Type() string     { return "propose" }
func (accept) Type() string      { return "accept" }
func (withdraw) Type() string    { return "withdraw" }
func (rematch) Type() string     { return "rematch" }
func (team) Type() string        { return "team" }
func (sealedParty) Type() string { return "party" }

func sessionMessages() wire.Set {
	return wire.NewSet(hello{}, leave{}, ask{}, rulings{}, propose{}, accept{}, withdraw{}, rematch{}, team{},
		filesOffer{}, filesNext{}, filesPiece{}, filesTaken{}, filesEnd{})
}

// encode is for messages whose size is bounded far below the wire's limit.
func encode(m wire.Message) []byte {
	line, err := wire.Encode(m)
	if err != nil {
		panic(err)
	}
	return line
}
