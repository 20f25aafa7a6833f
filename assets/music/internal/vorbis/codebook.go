package vorbis

import (
	"math"
	"math/bits"
)

// maxBookSize bounds entries times dimensions. Real encoders stay far below it.
const maxBookSize = 1 << 17

// A codebook is a Huffman code whose entries may stand for vectors.
type codebook struct {
	dimensions int
	tree       []node
	vectors    []float32
}

// A node's children are indices of nodes, ^entry for a leaf, or 0 for none yet.
type node struct {
	children [2]int32
	// tooShallow is the greatest depth below it at which no place is left.
	tooShallow int8
}

func width(n int) int { return bits.Len(uint(n)) }

func (s *setup) readCodebook(r *bitReader) codebook {
	s.require(r.read(24) == 0x564342)
	book := codebook{dimensions: r.read(16), tree: make([]node, 1)}
	entries := r.read(24)
	if !s.require(book.dimensions > 0 && entries > 0 && entries <= maxBookSize/book.dimensions) {
		return book
	}
	if ordered := r.flag(); ordered {
		for entry, length := 0, r.read(5)+1; entry < entries && s.require(length <= 32); length++ {
			for end := min(entry+r.read(width(entries-entry)), entries); entry < end && s.require(book.place(0, length, entry)); {
				entry++
			}
		}
	} else {
		sparse := r.flag()
		for entry := 0; entry < entries && s.require(!r.ended()); entry++ {
			if !sparse || r.flag() {
				s.require(book.place(0, r.read(5)+1, entry))
			}
		}
	}
	if lookup := r.read(4); lookup != 0 && s.require(lookup <= 2) {
		book.readVectors(r, entries, lookup == 1)
	}
	return book
}

// place gives an entry the lowest free code of a length, below a node.
func (b *codebook) place(at int32, length, entry int) bool {
	if length <= int(b.tree[at].tooShallow) {
		return false
	}
	for side := range 2 {
		child := b.tree[at].children[side]
		if child == 0 && length == 1 {
			b.tree[at].children[side] = ^int32(entry)
			return true
		}
		if child == 0 {
			child, b.tree = int32(len(b.tree)), append(b.tree, node{})
			b.tree[at].children[side] = child
		}
		if child > 0 && b.place(child, length-1, entry) {
			return true
		}
	}
	b.tree[at].tooShallow = int8(length)
	return false
}

func readFloat(r *bitReader) float32 {
	mantissa, exponent := float64(r.read(21)), r.read(10)
	if r.flag() {
		mantissa = -mantissa
	}
	return float32(math.Ldexp(mantissa, exponent-788))
}

func (b *codebook) readVectors(r *bitReader, entries int, lattice bool) {
	least, delta, valueBits, cumulative := readFloat(r), readFloat(r), r.read(4)+1, r.flag()
	count := entries * b.dimensions
	if lattice {
		count = int(math.Pow(float64(entries), 1/float64(b.dimensions)) + 1e-9)
	}
	values := make([]float32, count)
	for i := range values {
		values[i] = least + delta*float32(r.read(valueBits))
	}
	for entry := range entries {
		last, digits := float32(0), entry
		for d := range b.dimensions {
			index := entry*b.dimensions + d
			if lattice {
				index, digits = digits%count, digits/count
			}
			b.vectors = append(b.vectors, values[index]+last)
			if cumulative {
				last += values[index]
			}
		}
	}
}

// entry decodes one code, or returns -1 at the packet's end or on a code that is not in the book.
func (b *codebook) entry(r *bitReader) int {
	at := int32(0)
	for {
		if at = b.tree[at].children[r.read(1)]; at == 0 || r.ended() {
			return -1
		}
		if at < 0 {
			return int(^at)
		}
	}
}
