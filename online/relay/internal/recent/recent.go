// Package recent remembers the last few things that expired, so that the relay
// can say "expired" where it would otherwise say "unknown".
package recent

const size = 4096

// Set holds the latest keys added. Its zero value is ready.
type Set struct {
	keys map[string]bool
	ring []string
}

// Add remembers key, and forgets the oldest if the set is full.
func (s *Set) Add(key string) {
	if s.keys == nil {
		s.keys = map[string]bool{}
	}
	s.keys[key] = true
	s.ring = append(s.ring, key)
	if len(s.ring) > size {
		delete(s.keys, s.ring[0])
		s.ring = s.ring[1:]
	}
}

// Has reports whether key is remembered.
func (s *Set) Has(key string) bool { return s.keys[key] }
