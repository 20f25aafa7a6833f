package battle

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

// Hash digests the whole state. It is the same on every platform.
func (b *Battle) Hash() Hash {
	host, guest := &b.sides[0], &b.sides[1]
	return Hash{
		Actives:  digest(&host.fighter, &host.inPlay, &guest.fighter, &guest.inPlay, &b.dice),
		Volatile: digest(&host.volatile, &host.camp, &guest.volatile, &guest.camp, &b.field),
		Bench:    digest(&host.party, &guest.party),
	}
}

func digest(parts ...any) string {
	sum := sha256.New()
	for _, part := range parts {
		if err := binary.Write(sum, binary.BigEndian, part); err != nil {
			panic(err) // the state holds only sized numbers
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}
