package link

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"linklings/battle"
)

// Secret is a side's choice for one step, with the nonce that hides it until
// both have committed and then stirs the battle's luck.
type Secret struct {
	Choice battle.Choice `json:"choice"`
	Nonce  Nonce         `json:"nonce"`
}

// NewNonce draws a nonce that nobody can foresee.
func NewNonce() Nonce {
	var n Nonce
	_, _ = rand.Read(n[:]) // documented never to fail
	return n
}

// digest covers match, side and step too, so a commit cannot be echoed back or
// used again.
func (s Secret) digest(token string, side, step int) string {
	return digestOf(fmt.Appendf(make([]byte, 0, 128), "%s\n%d\n%d\n%s\n%s", token, side, step, s.Choice, s.Nonce))
}

func digestOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Keeper stores a player's secrets for one match, so that a game which is
// relaunched can still open the commits that it has made.
type Keeper interface {
	// Keep returns once record, a line of JSON, is on disk.
	Keep(record []byte) error
	// Kept gives the records so far, in order.
	Kept() ([][]byte, error)
	// Forget deletes them.
	Forget() error
}

// keptSecret is a Keeper's record.
type keptSecret struct {
	Token string `json:"token"`
	Side  int    `json:"side"`
	Step  int    `json:"step"`
	Secret
}

// recall gives the secrets kept for one seat by step, passing over any other record.
func recall(keeper Keeper, token string, side int) (map[int]Secret, error) {
	secrets := map[int]Secret{}
	if keeper == nil {
		return secrets, nil
	}
	kept, err := keeper.Kept()
	for _, record := range kept {
		var s keptSecret
		if json.Unmarshal(record, &s) == nil && s.Token == token && s.Side == side && s.Step > 0 {
			secrets[s.Step] = s.Secret
		}
	}
	return secrets, err
}
