package roomlog

import (
	"encoding/binary"
	"errors"
)

// blockSize is about three steps of a battle.
const blockSize = 2 << 10

// An entry is packed, here and in the store, as seven varints, of which three
// are unused, and its message.
const headFields = 7

func (e Entry) head(to []byte) []byte {
	for _, n := range [headFields]int64{
		int64(e.Seq), int64(e.ClientSeq), int64(e.Side),
		0, 0, 0, int64(len(e.Msg)),
	} {
		to = binary.AppendVarint(to, n)
	}
	return to
}

// ErrDamaged reports a stored entry that cannot be right.
var ErrDamaged = errors.New("an entry is damaged")

func unpack(packed []byte) (e Entry, rest []byte, err error) {
	var n [headFields]int64
	for i := range n {
		var size int
		n[i], size = binary.Varint(packed)
		if size <= 0 {
			return e, nil, ErrDamaged
		}
		packed = packed[size:]
	}
	length := n[6]
	if length < 0 || length > int64(len(packed)) {
		return e, nil, ErrDamaged
	}
	return Entry{int(n[0]), int(n[1]), int(n[2]), packed[:length:length]}, packed[length:], nil
}

// entries is a list packed into blocks of bytes. Live logs are a large part of a
// relay's memory, and this way the garbage collector need not look into them.
// What add has packed always unpacks.
type entries struct {
	blocks [][]byte
	count  int
	size   int // of the messages, in bytes
}

// add gives the packed entry, which never changes.
func (l *entries) add(e Entry) []byte {
	head := e.head(make([]byte, 0, headFields*binary.MaxVarintLen64))
	length, last := len(head)+len(e.Msg), len(l.blocks)-1
	if last < 0 || cap(l.blocks[last])-len(l.blocks[last]) < length {
		l.blocks, last = append(l.blocks, make([]byte, 0, max(blockSize, length))), last+1
	}
	block := append(append(l.blocks[last], head...), e.Msg...)
	l.blocks[last], l.count, l.size = block, l.count+1, l.size+len(e.Msg)
	return block[len(block)-length:]
}

func (l *entries) all(yield func(Entry) bool) {
	for _, block := range l.blocks {
		for len(block) > 0 {
			var e Entry
			e, block, _ = unpack(block)
			if !yield(e) {
				return
			}
		}
	}
}

// first needs a list that is not empty, as does dropFirst.
func (l *entries) first() Entry {
	e, _, _ := unpack(l.blocks[0])
	return e
}

func (l *entries) dropFirst() {
	var e Entry
	e, l.blocks[0], _ = unpack(l.blocks[0])
	if len(l.blocks[0]) == 0 {
		l.blocks[0], l.blocks = nil, l.blocks[1:]
	}
	l.count, l.size = l.count-1, l.size-len(e.Msg)
}
