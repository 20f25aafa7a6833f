package carts

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"linklings/online/protocol"
)

// An Uploader is a person, by the most lasting thing that is known of them, at an address.
type Uploader struct{ Person, Address string }

// Put takes a part of an upload, and gives how many bytes of its file are stored.
// The room for all of the file is set aside at its first mention.
func (s *Store) Put(by Uploader, part protocol.CartUpload) (stored int, err error) {
	switch {
	case !isSum(part.SHA256) || part.Size < 1 || len(part.Data) > protocol.PartSize:
		return 0, refusal(protocol.BadRequest)
	case int64(part.Size) > min(s.Each, s.Total):
		return 0, refusal(protocol.CartTooLarge)
	}
	f, err := s.borrow(by, part)
	if err != nil {
		return 0, err
	}
	before := f.stored
	if !f.whole {
		err = s.write(f, part)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	f.busy = false
	if err != nil {
		_ = s.drop(f) // or else when it is tidied
		f.digest = nil
		if errors.Is(err, syscall.ENOSPC) {
			err = refusal(protocol.CartStoreFull)
		}
		return 0, err
	}
	f.whole = f.stored == f.size
	if f.whole || f.stored > before {
		f.needed = s.Now()
	}
	return f.stored, nil
}

// borrow finds or admits a part's file, and marks it busy.
func (s *Store) borrow(by Uploader, part protocol.CartUpload) (*file, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	wanted := describe(by.Person, part.SHA256, part.Size)
	f := s.files[wanted.name()]
	if f == nil {
		f = wanted
		f.address, f.needed = by.Address, s.Now()
		if err := s.makeRoom(f); err != nil {
			return nil, err
		}
		s.files[f.name()] = f
	}
	if f.busy {
		return nil, refusal(protocol.RateLimited)
	}
	f.busy = true
	return f, nil
}

// makeRoom deletes, if that helps, files of the same person that no venue offers, oldest first.
func (s *Store) makeRoom(f *file) error {
	refused := s.checkRoom(f, nil)
	if refused == nil {
		return nil
	}
	var idle []*file
	offered := s.Offered()
	for name, other := range s.files {
		if other.person == f.person && !other.busy && !offered[name] {
			idle = append(idle, other)
		}
	}
	slices.SortFunc(idle, func(a, b *file) int { return a.needed.Compare(b.needed) })
	if err := s.checkRoom(f, idle); err != nil {
		return err
	}
	for ; refused != nil; idle = idle[1:] {
		if err := s.drop(idle[0]); err != nil {
			return err
		}
		refused = s.checkRoom(f, nil)
	}
	return nil
}

// checkRoom says why a file would not fit, even without some others.
func (s *Store) checkRoom(f *file, without []*file) error {
	all, person, address := f.weight(), f.weight(), f.weight()
	count := func(other *file, weight int64) {
		all += weight
		if other.person == f.person {
			person += weight
		}
		if other.address == f.address {
			address += weight
		}
	}
	for _, other := range s.files {
		count(other, other.weight())
	}
	for _, other := range without {
		count(other, -other.weight())
	}
	personShare := 2 * s.Each
	switch {
	case all > s.Total:
		return refusal(protocol.CartStoreFull)
	case person > personShare || address > max(s.Total/4, personShare):
		return refusal(protocol.CartShareUsed)
	}
	return nil
}

// write adds a part to a busy file if it is the next, and finishes a file that is all there.
func (s *Store) write(f *file, part protocol.CartUpload) error {
	if part.Offset == f.stored && len(part.Data) > 0 {
		if len(part.Data) > f.size-f.stored {
			return refusal(protocol.BadCart)
		}
		if err := s.extend(f, part.Data); err != nil {
			return err
		}
	}
	if f.stored < f.size {
		return nil
	}
	if f.digest == nil { // the relay was killed between the last part and this check
		if err := s.extend(f, nil); err != nil {
			return err
		}
	}
	if hex.EncodeToString(f.digest.Sum(nil)) != f.sum {
		return refusal(protocol.BadCart)
	}
	f.digest = nil
	return os.Rename(s.path(f), filepath.Join(s.Dir, f.name()))
}

// extend hashes and syncs part by part, so that no long spell of either holds up the database.
func (s *Store) extend(f *file, data []byte) error {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return err
	}
	opened, err := os.OpenFile(s.path(f), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if f.digest == nil {
		f.digest = sha256.New()
		_, err = io.CopyN(f.digest, opened, int64(f.stored))
	}
	if err == nil {
		_, err = opened.WriteAt(data, int64(f.stored))
	}
	if err := cmp.Or(err, opened.Sync(), opened.Close()); err != nil {
		return err
	}
	f.digest.Write(data)
	f.stored += len(data)
	return nil
}
