package battle

import (
	"crypto/sha256"
	"encoding/binary"
)

// modulus is that of the Park-Miller generator.
const modulus = 1<<31 - 1

// chance is a Park-Miller generator that counts its draws.
type chance struct {
	state uint32 // 1 to modulus-1
	draws uint32
}

func seededChance(seed int) chance {
	state := int64(seed) % modulus
	if state <= 0 {
		state += modulus - 1
	}
	return chance{state: uint32(max(state, 1))}
}

// scrambledChance gives unrelated streams for neighbouring seeds and salts.
func scrambledChance(seed, salt int) chance {
	x := (uint64(seed)<<20 ^ uint64(salt)) + 1
	for range 2 {
		x *= 0x9e3779b97f4a7c15
		x ^= x >> 32
	}
	return chance{state: uint32(x%(modulus-1)) + 1}
}

// below draws a number from 0 to n-1.
func (c *chance) below(n int) int {
	c.state = uint32(uint64(c.state) * 16807 % modulus)
	c.draws++
	return int(c.state % uint32(n))
}

// Reseed mixes both sides' nonces into the random state, so that neither can
// foresee the next step's rolls. The state becomes 1 + SHA-256(state as four
// big-endian bytes, host nonce, guest nonce) mod (2^31 - 2).
func (b *Battle) Reseed(hostNonce, guestNonce []byte) {
	input := binary.BigEndian.AppendUint32(make([]byte, 0, sha256.BlockSize), b.dice.state)
	var rest uint64
	for _, digit := range sha256.Sum256(append(append(input, hostNonce...), guestNonce...)) {
		rest = (rest<<8 | uint64(digit)) % (modulus - 1)
	}
	b.dice.state = uint32(rest) + 1
}

// purpose tags a draw with what it decides.
type purpose uint8

const (
	forHit purpose = iota
	forCrit
	forSecondary
	forParalysis
	forConfusion
	forThaw
	forAttract
	forProtect
	forItem
	forTable
	forDamage
	forSpeedTie
	forDuration
	forHits
	forAmount
	forPick
	forCatch
	forEscape
	purposeCount
)

// luck forces every draw of a purpose to one answer: an offset into the range
// drawn from, which is capped at the range's end or, for a pick, wraps round.
type luck [purposeCount]int

// draw is the one source of chance in a battle. It returns 0 to n-1.
func (b *Battle) draw(why purpose, n int) int {
	drawn := b.dice.below(n)
	switch {
	case b.luck == nil:
		return drawn
	case why == forPick:
		return b.luck[why] % n
	}
	return min(b.luck[why], n-1)
}

// roll decides something that happens threshold times in 256.
func (b *Battle) roll(why purpose, threshold int) bool { return b.draw(why, 256) < threshold }

// between draws from low to high, inclusive.
func (b *Battle) between(why purpose, low, high int) int {
	if high <= low {
		return low
	}
	return low + b.draw(why, high-low+1)
}

// hitCount draws a number of hits. The common range of 2 to 5 is weighted 3:3:1:1.
func (b *Battle) hitCount(low, high int) int {
	if low == 2 && high == 5 {
		return int([...]uint8{2, 2, 2, 3, 3, 3, 4, 5}[b.draw(forHits, 8)])
	}
	return b.between(forHits, low, high)
}

// pick draws one of n candidates.
func (b *Battle) pick(n int) int { return b.between(forPick, 0, n-1) }
