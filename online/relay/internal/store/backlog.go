package store

import (
	"sync"
	"sync/atomic"
)

const (
	// maxBacklog, in bytes, is about a second of a full relay's work.
	maxBacklog = 8 << 20
	// jobOverhead stands for a job's own memory, so that small ones count too.
	jobOverhead = maxBacklog / (queueLength / 2)
)

// backlog weighs the jobs that are queued or held.
type backlog struct {
	size atomic.Int64

	mu   sync.Mutex
	room chan struct{} // while someone waits; closed when there is room again
}

func (j Job) weight() int64 {
	size := jobOverhead + j.Size
	for _, w := range j.Writes {
		size += w.size
	}
	return int64(size)
}

func (b *backlog) remove(weight int64) {
	size := b.size.Add(-weight)
	if size >= maxBacklog || size+weight < maxBacklog {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.room != nil {
		close(b.room)
		b.room = nil
	}
}

// full gives a channel to wait on, or nil if there is room.
func (b *backlog) full() <-chan struct{} {
	if b.size.Load() < maxBacklog {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.size.Load() < maxBacklog {
		return nil
	}
	if b.room == nil {
		b.room = make(chan struct{})
	}
	return b.room
}

// AwaitRoom holds a request back while too much is waiting for the disk. It
// reports false if cancel is closed first.
func (s *Store) AwaitRoom(cancel <-chan struct{}) bool {
	for room := s.backlog.full(); room != nil; room = s.backlog.full() {
		select {
		case <-room:
		case <-cancel:
			return false
		}
	}
	return true
}

// Backlog is how many bytes are waiting for the disk.
func (s *Store) Backlog() int64 { return s.backlog.size.Load() }
