package venue

import (
	"crypto/rand"
	"math/big"

	"linklings/online/protocol"
)

func randomBelow(n int64) int64 {
	value, _ := rand.Int(rand.Reader, big.NewInt(n)) // the system's source never fails
	return value.Int64()
}

// RandomCode draws a code of some length.
func RandomCode(length int) string {
	code := make([]byte, length)
	for i := range code {
		code[i] = protocol.CodeAlphabet[randomBelow(int64(len(protocol.CodeAlphabet)))]
	}
	return string(code)
}

// NewID draws a person's public id.
func NewID() string { return RandomCode(12) }

// IsCode reports whether a code is spelt as the relay spells them.
func IsCode(code string) bool {
	clean, ok := protocol.CleanCode(code)
	return ok && clean == code
}
