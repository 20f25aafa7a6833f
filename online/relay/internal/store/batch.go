package store

import (
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"slices"
	"strconv"
)

// Entries are most of what a relay writes, so those of one commit share a row.
//
// An entry is its log's id in 8 bytes and its length in 4, big-endian, then
// itself, and then the CRC-32 of all that. The row's other column lists the log of
// each entry, which shows whose entries a damaged row has lost. Release 1.0.0
// wrote no CRC, and listed each log once.

const (
	// batchSize fits a page. It bounds what one live entry can keep of the dead.
	batchSize = 3500
	entryHead = 8 + 4
	// hasCRC is set in the length of an entry that has one.
	hasCRC = 1 << 31
)

// batch is a row in the making.
type batch struct {
	logs    []int64
	entries []byte
}

func (b *batch) reset() { b.logs, b.entries = b.logs[:0], b.entries[:0] }

func (b *batch) fits(doc []byte) bool {
	return len(b.entries)+entryHead+len(doc)+crc32.Size <= batchSize
}

func (b *batch) add(log int64, doc []byte) {
	start := len(b.entries)
	b.logs = append(b.logs, log)
	b.entries = binary.BigEndian.AppendUint64(b.entries, uint64(log))
	b.entries = append(binary.BigEndian.AppendUint32(b.entries, hasCRC|uint32(len(doc))), doc...)
	b.entries = binary.BigEndian.AppendUint32(b.entries, crc32.ChecksumIEEE(b.entries[start:]))
}

// gather adds the writes of some jobs, and reports whether they are all entries and all fit.
func (b *batch) gather(group []Job) bool {
	for _, j := range group {
		for i := range j.Writes {
			change := &j.Writes[i]
			if !change.isEntry() || !b.fits(change.entry) {
				return false
			}
			b.add(change.log, change.entry)
		}
	}
	return true
}

func (b *batch) list() string {
	list := append(make([]byte, 0, 512), '[')
	for _, log := range b.logs {
		list = append(strconv.AppendInt(list, log, 10), ',')
	}
	list[len(list)-1] = ']'
	return string(list)
}

// storedEntry is an entry that has been read back.
type storedEntry struct {
	log     int64
	doc     []byte
	checked bool // by its CRC
}

// readEntries gives the sound entries of a row, and reports whether that is all.
func readEntries(rest []byte) (sound []storedEntry, whole bool) {
	whole = len(rest) > 0
	for len(rest) >= entryHead {
		length := binary.BigEndian.Uint32(rest[8:])
		e := storedEntry{log: int64(binary.BigEndian.Uint64(rest)), checked: length&hasCRC != 0}
		end := entryHead + int64(length&^hasCRC)
		next := end
		if e.checked {
			next += crc32.Size
		}
		if next > int64(len(rest)) {
			break
		}
		e.doc = rest[entryHead:end]
		if e.checked && binary.BigEndian.Uint32(rest[end:]) != crc32.ChecksumIEEE(rest[:end]) {
			whole = false
		} else {
			sound = append(sound, e)
		}
		rest = rest[next:]
	}
	return sound, whole && len(rest) == 0
}

// inspectBatch gives the writes that put a damaged row right: the row is set
// aside, its sound entries take its place, and the logs that have lost an entry
// are set aside too.
func inspectBatch(id int64, list, entries []byte) []Write {
	sound, whole := readEntries(entries)
	var listed []int64
	if json.Unmarshal(list, &listed) != nil {
		whole, listed = false, nil
	}
	missing := map[int64]int{}
	for _, log := range listed {
		missing[log]++
	}
	unchecked := slices.ContainsFunc(sound, func(e storedEntry) bool { return !e.checked })
	// With each log listed only once, any of them may have had more.
	allSuspect := unchecked && !whole
	for _, e := range sound {
		_, isListed := missing[e.log]
		whole = whole && isListed
		missing[e.log]--
	}
	var writes []Write
	for log, count := range missing {
		if count > 0 || allSuspect && slices.Contains(listed, log) {
			writes = append(writes, damage{table: "logs", where: "id = ?", args: []any{log}, reason: "it has lost an entry", quiet: true}.write())
		}
	}
	if whole && len(writes) == 0 {
		return nil
	}
	writes = append(writes, damage{table: "batches", where: "id = ?", args: []any{id}, reason: "its entries are damaged, or are not those that it lists"}.write())
	var rest batch
	for _, e := range sound {
		rest.add(e.log, e.doc)
	}
	if len(sound) > 0 {
		writes = append(writes, write("INSERT INTO batches VALUES (?, ?, ?)", id, rest.list(), rest.entries))
	}
	return writes
}
