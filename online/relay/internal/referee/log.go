package referee

import (
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"time"

	"linklings/battle"
	"linklings/link"
)

// An entry is what is stored of one step, in about 50 bytes:
//
//   - as unsigned varints: the step, the time played and each side's reserve, in milliseconds;
//   - for step 0, the host's order and then the guest's, a byte to a creature;
//   - for any other, each side's choice in a byte and its nonce in sixteen;
//   - a CRC that carries on from the last entry's, and at first from the battle's
//     hash, so that a damaged team or seed shows too.
const (
	usualEntry = 56
	secretSize = 1 + len(link.Nonce{})
)

var errDamaged = errors.New("an entry is damaged or missing")

// store keeps the step that has just been played.
func (r *Referee) store() {
	step := r.Step() - 1
	entry := binary.AppendUvarint(make([]byte, 0, usualEntry), uint64(step))
	for _, d := range [...]time.Duration{r.played, r.clock.Sides[0].Reserve, r.clock.Sides[1].Reserve} {
		entry = binary.AppendUvarint(entry, uint64(max(d, 0).Milliseconds()))
	}
	for side := range r.seats {
		if step > 0 {
			secret := r.log[step-1][side]
			entry = append(append(entry, byte(secret.Choice)), secret.Nonce[:]...)
			continue
		}
		for _, slot := range r.seats[side].order {
			entry = append(entry, byte(slot))
		}
	}
	r.sum = crc32.Update(r.sum, crc32.IEEETable, entry)
	r.table.Store(binary.BigEndian.AppendUint32(entry, r.sum))
}

func firstSum(b *battle.Battle) uint32 {
	hash := b.Hash()
	return crc32.ChecksumIEEE([]byte(hash.Actives + hash.Volatile + hash.Bench))
}

// Recall plays stored entries again, after New, and says nothing. A choice that
// was waiting for the other's was not stored, and its player sends it again.
func (r *Referee) Recall(entries [][]byte) error {
	stepOf := func(entry []byte) uint64 {
		step, _ := binary.Uvarint(entry)
		return step
	}
	slices.SortStableFunc(entries, func(a, b []byte) int { return cmp.Compare(stepOf(a), stepOf(b)) })
	room := borrowRoom(stepRoom)
	defer rooms.Put(room)
	for _, entry := range entries {
		choices, err := r.recallHead(entry)
		if err == nil {
			err = r.recallChoices(choices)
		}
		if err != nil {
			return err
		}
		r.advance(*room)
		if r.battle.Result() != battle.Undecided {
			return errors.New("it goes on to the battle's end, which has no result")
		}
	}
	return nil
}

// recallHead checks an entry, sets the clocks by it, and gives the rest.
func (r *Referee) recallHead(entry []byte) (rest []byte, err error) {
	if len(entry) < crc32.Size {
		return nil, errDamaged
	}
	rest, sum := entry[:len(entry)-crc32.Size], binary.BigEndian.Uint32(entry[len(entry)-crc32.Size:])
	r.sum = crc32.Update(r.sum, crc32.IEEETable, rest)
	if r.sum != sum {
		return nil, errDamaged
	}
	var head [4]time.Duration
	for i := range head {
		n, size := binary.Uvarint(rest)
		if size <= 0 {
			return nil, errDamaged
		}
		head[i], rest = time.Duration(n)*time.Millisecond, rest[size:]
	}
	r.played, r.clock.Sides[0].Reserve, r.clock.Sides[1].Reserve = head[1], head[2], head[3]
	return rest, nil
}

func (r *Referee) recallChoices(packed []byte) error {
	for side := range r.seats {
		s, size := &r.seats[side], secretSize
		if r.Step() == 0 {
			size = len(s.order)
		}
		if len(packed) < size {
			return errDamaged
		}
		own := packed[:size]
		packed = packed[size:]
		if r.Step() > 0 {
			s.secret = link.Secret{Choice: battle.Choice(own[0]), Nonce: link.Nonce(own[1:])}
			if !r.battle.Legal(side, s.secret.Choice) {
				return errDamaged
			}
			continue
		}
		for i, slot := range own {
			s.order[i] = int(slot)
		}
		if !r.isOrder(side, s.order) {
			return errDamaged
		}
	}
	return nil
}
