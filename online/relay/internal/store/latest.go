package store

import (
	"slices"
	"sync"
)

const (
	// mostLatest is several seconds of a full relay's results.
	mostLatest = 256
	// largestLatest is many times a usual replay, in bytes.
	largestLatest = 64 << 10
)

// finished is a match as it was stored.
type finished struct {
	code        string
	doc, replay []byte
	keep        int // how many matches the database keeps
}

// latest holds the matches that were stored last. Both players fetch a replay
// as soon as they hear its result, and reading it back costs as much as making it.
type latest struct {
	mu      sync.Mutex
	matches []*finished // oldest first
}

// note takes the matches of jobs that have been committed.
func (l *latest) note(committed []Job) {
	for _, j := range committed {
		for i := range j.Writes {
			if m := j.Writes[i].match; m != nil {
				l.add(*m)
			}
		}
	}
}

func (l *latest) add(m finished) {
	if len(m.replay) > largestLatest {
		m.replay = nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.matches = append(l.matches, &m)
	for len(l.matches) > max(0, min(mostLatest, m.keep)) {
		l.matches[0], l.matches = nil, l.matches[1:]
	}
}

// find gives nil for a match whose replay is not held.
func (l *latest) find(code string) *finished {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, m := range slices.Backward(l.matches) {
		if m.code == code && len(m.replay) > 0 {
			return m
		}
	}
	return nil
}
