package transport

import (
	"net/netip"
	"slices"
	"sync"
)

// maxCallers bounds the connections, of both kinds together, that a host has not admitted.
const maxCallers = 16

// places holds those connections, oldest first. A newcomer always gets one, so
// nobody can keep a guest out by sitting in them.
type places struct {
	mu      sync.Mutex
	callers []*Conn
}

// take gives conn a place, and drops another caller if there is none free.
func (p *places) take(conn *Conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.callers = slices.DeleteFunc(p.callers, func(c *Conn) bool { return c.admitted.Load() })
	if len(p.callers) == maxCallers {
		i := p.firstToGo()
		p.callers[i].Close()
		p.callers[i].stream.Close()
		p.callers = slices.Delete(p.callers, i, i+1)
	}
	p.callers = append(p.callers, conn)
}

// firstToGo picks from the address that holds the most places: the oldest
// caller that has not sent a line, or else the oldest.
func (p *places) firstToGo() int {
	held := map[netip.Addr]int{}
	for _, c := range p.callers {
		held[c.Remote.Addr()]++
	}
	first := 0
	for i, c := range p.callers {
		best := p.callers[first]
		more := held[c.Remote.Addr()] - held[best.Remote.Addr()]
		if more > 0 || more == 0 && best.spoke.Load() && !c.spoke.Load() {
			first = i
		}
	}
	return first
}

func (p *places) leave(conn *Conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.callers = slices.DeleteFunc(p.callers, func(c *Conn) bool { return c == conn })
}
