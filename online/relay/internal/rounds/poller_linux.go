package rounds

import (
	"os"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// roundGap is the least time between rounds. A quiet relay never waits for it.
const roundGap = 3 * time.Millisecond

// sharedPoller lasts as long as the process, like Go's own.
var sharedPoller = sync.OnceValues(func() (*poller, error) {
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("epoll_create1", err)
	}
	p := &poller{fd: fd, conns: map[int32]*conn{}}
	go p.run()
	return p, nil
})

// poller tells connections when they can go on.
type poller struct {
	fd int

	mu    sync.Mutex
	conns map[int32]*conn // by descriptor
}

func (p *poller) add(c *conn) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.conns[int32(c.fd)] = c
	event := unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLOUT | unix.EPOLLRDHUP | unix.EPOLLET, Fd: int32(c.fd)}
	return os.NewSyscallError("epoll_ctl", unix.EpollCtl(p.fd, unix.EPOLL_CTL_ADD, c.fd, &event))
}

func (p *poller) remove(c *conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.conns, int32(c.fd))
	_ = unix.EpollCtl(p.fd, unix.EPOLL_CTL_DEL, c.fd, nil) // it fails only if add did
}

func (p *poller) run() {
	events := make([]unix.EpollEvent, 4096)
	for {
		count, err := unix.EpollWait(p.fd, events, -1)
		if err != nil { // a signal
			continue
		}
		began := time.Now()
		p.tell(events[:count])
		runtime.Gosched() // or those who were told would wait for this thread
		// Not time.Sleep, whose timer is up to 10 ms late while garbage is collected.
		if left := roundGap - time.Since(began); left > 0 {
			nap := unix.NsecToTimespec(int64(left))
			_ = unix.Nanosleep(&nap, nil) // a signal only brings the next round forward
		}
	}
}

func (p *poller) tell(events []unix.EpollEvent) {
	const ended = unix.EPOLLRDHUP | unix.EPOLLHUP | unix.EPOLLERR
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, event := range events {
		c := p.conns[event.Fd]
		if c == nil {
			continue
		}
		if event.Events&ended != 0 {
			c.ended.Store(true)
		}
		if event.Events&(unix.EPOLLIN|ended) != 0 {
			c.in.wake()
		}
		if event.Events&(unix.EPOLLOUT|ended) != 0 {
			c.out.wake()
		}
	}
}
