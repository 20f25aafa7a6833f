// Package carts keeps the files that organisers leave with a relay for their joiners.
//
// It never looks inside one. So it cannot know a cart's hash, and files each under
// the person who brought it: nobody can stand in for, or displace, another's.
// They are plain files, and not rows, so that no battle's step queues behind one.
package carts

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"linklings/online/protocol"
)

// Grace is how long a file that no venue offers is kept: for its upload to
// resume, for its venue to be made, or for the next one.
const Grace = 10 * time.Minute

// leastWeight is what the smallest file counts as, which bounds their number.
const leastWeight = 256 << 10

// unfinished ends the name of a file until all of it has come and been checked.
const unfinished = ".part"

// Config is what a store is opened with.
type Config struct {
	Dir string
	// Total and Each are in bytes.
	Total, Each int64
	Now         func() time.Time
	// Offered gives the names of the files that open venues offer.
	Offered func() map[string]bool
}

// A Store is safe for concurrent use.
type Store struct {
	Config

	mu    sync.Mutex
	files map[string]*file // by name
}

// A file's name says all that is needed to take it up after a restart.
type file struct {
	person, sum string
	size        int
	// address is that of its uploader, which is never stored.
	address string
	needed  time.Time
	whole   bool
	// busy is set while a part is being written, by whoever may then use stored and digest.
	busy   bool
	stored int
	digest hash.Hash // of what is stored; nil until a part comes
}

func (f *file) name() string { return fmt.Sprintf("%s-%s-%d", f.person, f.sum, f.size) }

func (f *file) weight() int64 { return int64(max(f.size, leastWeight)) }

// describe gives the file that a person means.
func describe(person, sum string, size int) *file {
	key := sha256.Sum256([]byte(person))
	return &file{person: hex.EncodeToString(key[:12]), sum: sum, size: size}
}

func (s *Store) path(f *file) string {
	if f.whole {
		return filepath.Join(s.Dir, f.name())
	}
	return filepath.Join(s.Dir, f.name()+unfinished)
}

// Open takes up the files in a folder, and deletes those of its own that are damaged.
func Open(config Config) (*Store, error) {
	s := &Store{Config: config, files: map[string]*file{}}
	entries, err := os.ReadDir(s.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		f, ours := parseName(entry.Name())
		if !ours {
			continue
		}
		info, err := entry.Info()
		if err != nil {
			return nil, err
		}
		f.stored, f.needed = int(info.Size()), s.Now()
		if s.files[f.name()] != nil || f.stored > f.size || f.whole && f.stored < f.size {
			_ = os.Remove(s.path(f)) // or else at the next start
			continue
		}
		s.files[f.name()] = f
	}
	return s, nil
}

func parseName(text string) (f *file, ok bool) {
	name, partial := strings.CutSuffix(text, unfinished)
	fields := strings.Split(name, "-")
	if len(fields) != 3 {
		return nil, false
	}
	size, _ := strconv.Atoi(fields[2]) // what is no number will not be spelt the same
	f = &file{person: fields[0], sum: fields[1], size: size, whole: !partial}
	return f, isSum(f.sum) && f.name() == name
}

func isSum(text string) bool {
	return len(text) == 2*sha256.Size && strings.Trim(text, "0123456789abcdef") == ""
}

// Claim gives the name of a file that a person has uploaded whole, for a new venue to offer.
func (s *Store) Claim(person string, cart protocol.LeftCart) (name string, err error) {
	name = describe(person, cart.SHA256, cart.Size).name()
	s.mu.Lock()
	defer s.mu.Unlock()
	f := s.files[name]
	if f == nil || !f.whole {
		return "", refusal(protocol.NoCart)
	}
	f.needed = s.Now()
	return name, nil
}

// Has reports whether a whole file of some size goes by a name.
func (s *Store) Has(name string, size int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	f := s.files[name]
	return f != nil && f.whole && f.size == size
}

// Read gives the part at an offset of a file that Claim has named.
func (s *Store) Read(name string, offset int) ([]byte, error) {
	opened, err := os.Open(filepath.Join(s.Dir, name))
	if errors.Is(err, fs.ErrNotExist) { // the operator has deleted it
		return nil, refusal(protocol.NoCart)
	}
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	part := make([]byte, protocol.PartSize)
	n, err := opened.ReadAt(part, int64(offset))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return part[:n], nil
}

// Tidy deletes the files that nothing has needed for the length of Grace.
func (s *Store) Tidy() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var failure error
	now, offered := s.Now(), s.Offered()
	for name, f := range s.files {
		switch {
		case offered[name] || f.busy:
			f.needed = now
		case now.Sub(f.needed) >= Grace:
			failure = cmp.Or(failure, s.drop(f))
		}
	}
	return failure
}

// drop goes on counting a file that cannot be deleted.
func (s *Store) drop(f *file) error {
	err := os.Remove(s.path(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	delete(s.files, f.name())
	return nil
}

func refusal(reason protocol.Reason) error { return protocol.Refusal{Reason: reason} }
