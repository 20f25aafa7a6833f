// Package ruling is a decider's signed word on a trade. It imports nothing of
// ours, since links, relays and the trade journal all handle rulings.
package ruling

import (
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"slices"
)

// MaxBatch is the most trades or rulings in one message.
const MaxBatch = 256

// Ruling says that a trade is done, or else called off. A decider that has no
// record of a trade gives none.
type Ruling struct {
	Trade string `json:"trade" wire:"required,max=128"`
	Done  bool   `json:"done"`
	// Decider is the Name of the key that signed. Release 1.0.0 stored neither
	// this nor a Signature, and its relays sent neither.
	Decider   string `json:"decider,omitempty" wire:"max=64"`
	Signature []byte `json:"signature,omitempty" wire:"max=128"`
}

// Awaited is a trade that a player has confirmed and has no ruling on.
type Awaited struct {
	Trade, Decider string
	// Pending is true while the creature is held back for it.
	Pending bool
}

// Name gives the name of the decider who signs with key: its public half in hexadecimal.
func Name(key ed25519.PrivateKey) string {
	return hex.EncodeToString(key.Public().(ed25519.PublicKey))
}

// Signs reports whether a decider is named by a key. A relay of release 1.0.0
// has none, and is named by its pin or its address.
func Signs(decider string) bool { return publicKey(decider) != nil }

func publicKey(decider string) ed25519.PublicKey {
	key, err := hex.DecodeString(decider)
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil
	}
	return key
}

// Sign makes a ruling.
func Sign(key ed25519.PrivateKey, trade string, done bool) Ruling {
	r := Ruling{Trade: trade, Done: done, Decider: Name(key)}
	r.Signature = ed25519.Sign(key, r.signedText())
	return r
}

// Valid reports whether the ruling is signed by the decider that it names.
func (r Ruling) Valid() bool {
	key := publicKey(r.Decider)
	return key != nil && ed25519.Verify(key, r.signedText(), r.Signature)
}

func (r Ruling) signedText() []byte {
	return fmt.Appendf(nil, "linklings trade\n%s\n%t", r.Trade, r.Done)
}

// Trades gives the ids of the first MaxBatch trades.
func Trades(awaited []Awaited) []string {
	var trades []string
	for _, a := range awaited[:min(len(awaited), MaxBatch)] {
		trades = append(trades, a.Trade)
	}
	return trades
}

// HoldsBack reports whether a trade is among the awaited, and pending.
func HoldsBack(awaited []Awaited, trade string) bool {
	return slices.ContainsFunc(awaited, func(a Awaited) bool { return a.Trade == trade && a.Pending })
}

// Journal is a player's record of trades, as the settling of old ones needs it.
// Its methods are safe for concurrent use.
type Journal interface {
	// Awaited lists the trades of every save that have no ruling, latest first.
	Awaited() ([]Awaited, error)
	// Rulings gives the signed rulings that the journal can give on some trades.
	Rulings(trades []string) ([]Ruling, error)
	// Accept stores, and gives back, those of some rulings that are awaited and
	// signed by the decider of their trade. It does not matter who brought them.
	Accept(rulings []Ruling) ([]Ruling, error)
}
