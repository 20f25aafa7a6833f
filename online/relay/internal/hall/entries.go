package hall

import "encoding/binary"

// blockSize is about three steps of a battle.
const blockSize = 2 << 10

// entries is a list packed into blocks of bytes. Live logs are a large part of a
// relay's memory, and this way the garbage collector need not look into them.
type entries struct {
	blocks [][]byte
	count  int
	size   int // of the messages, in bytes
}

func (l *entries) add(e entry) {
	head := make([]byte, 0, 4*binary.MaxVarintLen64)
	for _, n := range [...]int{e.Seq, e.ClientSeq, e.Side, len(e.Msg)} {
		head = binary.AppendVarint(head, int64(n))
	}
	length, last := len(head)+len(e.Msg), len(l.blocks)-1
	if last < 0 || cap(l.blocks[last])-len(l.blocks[last]) < length {
		l.blocks, last = append(l.blocks, make([]byte, 0, max(blockSize, length))), last+1
	}
	l.blocks[last] = append(append(l.blocks[last], head...), e.Msg...)
	l.count, l.size = l.count+1, l.size+len(e.Msg)
}

func unpack(block []byte) (e entry, rest []byte) {
	var n [4]int
	for i := range n {
		value, size := binary.Varint(block)
		n[i], block = int(value), block[size:]
	}
	length := n[3]
	return entry{n[0], n[1], n[2], block[:length:length]}, block[length:]
}

func (l *entries) all(yield func(entry) bool) {
	for _, block := range l.blocks {
		for len(block) > 0 {
			var e entry
			if e, block = unpack(block); !yield(e) {
				return
			}
		}
	}
}

// first needs a list that is not empty, as does dropFirst.
func (l *entries) first() entry {
	e, _ := unpack(l.blocks[0])
	return e
}

func (l *entries) dropFirst() {
	var e entry
	if e, l.blocks[0] = unpack(l.blocks[0]); len(l.blocks[0]) == 0 {
		l.blocks[0], l.blocks = nil, l.blocks[1:]
	}
	l.count, l.size = l.count-1, l.size-len(e.Msg)
}
