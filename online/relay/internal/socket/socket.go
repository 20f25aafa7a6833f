// Package socket is the relay's end of one connection: the lines that come in,
// and a bounded queue of outgoing ones that never makes a sender wait.
package socket

import (
	"bytes"
	"crypto/tls"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// WriteTimeout drops a reader that takes nothing for this long.
	WriteTimeout = 30 * time.Second
	// lastWords is how long a closing socket may take to send what is queued.
	lastWords = 2 * time.Second
	// WriteSize is about the most that is written at once.
	WriteSize = 32 << 10
)

// Totals counts what all sockets have done.
type Totals struct {
	LinesSent, BytesSent, SlowReaders atomic.Int64
}

// Pool holds what sockets share.
type Pool struct {
	Totals
	maxQueued int
	buffers   sync.Pool
	pacer     pacer
	workers   workers
}

// NewPool makes sockets that are dropped once maxQueued bytes wait on them.
func NewPool(maxQueued int) *Pool {
	return &Pool{maxQueued: maxQueued, buffers: sync.Pool{New: func() any { return new([]byte) }}}
}

// Close lets the spare workers go.
func (p *Pool) Close() { p.workers.dismiss() }

// Socket is safe for concurrent use.
type Socket struct {
	pool *Pool
	conn net.Conn
	in   opened
	raw  pollingConn // under any TLS, whose Close may wait on the peer
	done chan struct{}

	mu       sync.Mutex
	queue    [][]byte
	queued   int     // bytes
	copied   *[]byte // the pool's, while a line in the queue is in it
	writing  bool
	enrolled bool // waiting its turn in the pacer
	closing  bool
}

// Wrap takes over conn, and speaks TLS on it unless secure is nil.
func (p *Pool) Wrap(conn net.Conn, secure *tls.Config) *Socket {
	s := &Socket{pool: p, raw: pollingConn{Conn: conn}, done: make(chan struct{})}
	s.conn = &s.raw
	if secure != nil {
		s.conn, s.raw.unchecked = tls.Server(&s.raw, secure), true
	}
	s.in.rest = s.conn
	return s
}

// Send queues a line, which has no newline and must not change afterwards.
func (s *Socket) Send(line []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.enqueue(line) {
		s.wake()
	}
}

// SendCopy is Send for a line that is only lent. It seldom allocates.
func (s *Socket) SendCopy(line []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.copied == nil {
		s.copied = s.pool.buffers.Get().(*[]byte)
		*s.copied = append((*s.copied)[:0], line...)
		line = *s.copied
	} else {
		line = bytes.Clone(line)
	}
	if s.enqueue(line) {
		s.wake()
	}
}

// SendSoon queues a line for one of a crowd. It goes out shortly, or with the
// next Send, and always in order.
func (s *Socket) SendSoon(line []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.enqueue(line) && !s.writing && !s.enrolled {
		s.enrolled = true
		s.pool.pacer.add(s)
	}
}

func (s *Socket) enqueue(line []byte) bool {
	if s.closing {
		return false
	}
	s.queued += len(line)
	if s.queued > s.pool.maxQueued {
		s.pool.SlowReaders.Add(1)
		s.closing, s.queue = true, nil
		_ = s.raw.Close()
		s.wake()
		return false
	}
	s.queue = append(s.queue, line)
	return true
}

// Close sends what is queued, briefly, and hangs up.
func (s *Socket) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closing {
		return
	}
	s.closing = true
	_ = s.raw.SetDeadline(time.Now().Add(lastWords))
	s.wake()
}

// Done is closed once the socket has hung up.
func (s *Socket) Done() <-chan struct{} { return s.done }

func (s *Socket) wake() {
	if !s.writing {
		s.writing = true
		s.pool.workers.run(draining{s})
	}
}

// draining is the job of writing a socket's queue.
type draining struct{ *Socket }

func (s draining) work() {
	buffer := s.pool.buffers.Get().(*[]byte)
	defer s.pool.buffers.Put(buffer)
	for s.fill(buffer) {
		if _, err := s.conn.Write(*buffer); err != nil {
			s.mu.Lock()
			s.closing, s.queue = true, nil
			s.mu.Unlock()
			_ = s.raw.Close()
		}
	}
}

// fill moves the next lines into buffer. When there are none it ends the
// worker's turn, and the connection if that is closing.
func (s *Socket) fill(buffer *[]byte) bool {
	s.mu.Lock()
	*buffer = (*buffer)[:0]
	lines := 0
	for ; lines < len(s.queue) && len(*buffer) < WriteSize; lines++ {
		*buffer = append(append(*buffer, s.queue[lines]...), '\n')
	}
	clear(s.queue[:lines])
	if lines == len(s.queue) && cap(s.queue) <= 8 {
		s.queue = s.queue[:0]
	} else {
		s.queue = s.queue[lines:]
	}
	if s.copied != nil && len(s.queue) == 0 {
		s.pool.buffers.Put(s.copied)
		s.copied = nil
	}
	s.queued -= len(*buffer) - lines
	closing := s.closing
	s.writing = lines > 0 || closing
	if lines > 0 && !closing {
		_ = s.raw.SetWriteDeadline(time.Now().Add(WriteTimeout))
	}
	s.mu.Unlock()

	s.pool.LinesSent.Add(int64(lines))
	s.pool.BytesSent.Add(int64(len(*buffer)))
	if lines == 0 && closing {
		_ = s.raw.Close()
		close(s.done)
	}
	return lines > 0
}
