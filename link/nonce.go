package link

import (
	"encoding/hex"
	"errors"
)

// Nonce is 128 random bits, written in hexadecimal.
type Nonce [16]byte

// MarshalText implements encoding.TextMarshaler.
func (n Nonce) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, n[:]), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (n *Nonce) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(n)) {
		return errors.New("a nonce is 32 hexadecimal digits")
	}
	_, err := hex.Decode(n[:], text)
	return err
}

func (n Nonce) String() string { return hex.EncodeToString(n[:]) }
