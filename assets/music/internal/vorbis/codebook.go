package vorbis

import (
	"math"
	"math/bits"
)

// A few bytes can declare a huge book. These bound all of a stream's books
// together, far above what encoders write.
const (
	entriesPerByte = 32      // of the setup header
	maxEntries     = 1 << 18 // whatever the header's size
	maxValues      = 1 << 22 // entries times dimensions
)

// A codebook is a Huffman code whose entries may stand for vectors.
type codebook struct {
	dimensions, entries int
	tree                []node
	// values, if it has any, are what expand makes the vectors of.
	values              []float32
	lattice, cumulative bool
	vectors             []float32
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
	if !s.require(book.dimensions > 0 && entries > 0) {
		return book
	}
	s.entries, s.values = s.entries+entries, s.values+int64(entries)*int64(book.dimensions)
	s.tooLarge = s.entries > min(entriesPerByte*len(r.data), maxEntries) || s.values > maxValues
	if !s.require(!s.tooLarge) {
		return book
	}
	book.entries = entries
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
		book.lattice = lookup == 1
		book.readValues(r)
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

func (b *codebook) readValues(r *bitReader) {
	least, delta, valueBits := readFloat(r), readFloat(r), r.read(4)+1
	b.cumulative = r.flag()
	count := b.entries * b.dimensions
	if b.lattice {
		count = int(math.Pow(float64(b.entries), 1/float64(b.dimensions)) + 1e-9)
	}
	for len(b.values) < count && !r.ended() {
		b.values = append(b.values, least+delta*float32(r.read(valueBits)))
	}
}

func (b *codebook) expand() {
	if b.values == nil {
		return
	}
	b.vectors = make([]float32, 0, b.entries*b.dimensions)
	for entry := range b.entries {
		last, digits := float32(0), entry
		for d := range b.dimensions {
			index := entry*b.dimensions + d
			if b.lattice {
				index, digits = digits%len(b.values), digits/len(b.values)
			}
			b.vectors = append(b.vectors, b.values[index]+last)
			if b.cumulative {
				last += b.values[index]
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
