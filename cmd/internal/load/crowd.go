//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"linklings/link/wire"
	"linklings/loader"
	"linklings/online/protocol"
)

const (
	// patience is how long anything may take before it counts as lost.
	patience = 100 * time.Second
	// arriving is how many clients are being set up at one time.
	arriving = 64
	// usualBattle is about how many steps a battle lasts.
	usualBattle = 50
)

// crowd is all the clients of one run.
type crowd struct {
	address  string
	isRelay  bool
	rated    bool
	content  *loader.Content
	messages wire.Set

	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	steps, watched, games atomic.Int64
	lengths               atomic.Int64 // of those games, in steps
	restarting            atomic.Bool

	mu       sync.Mutex
	clients  []*client
	duels    []*duel
	halves   map[string]*duel // by match, until the second player hears of it
	delays   []time.Duration
	failures []error
}

func (b *bench) newCrowd(s *server) *crowd {
	c := &crowd{address: s.address, isRelay: s.isRelay, rated: s.isRelay && b.Rated, content: b.content, messages: wire.NewSet(
		step{}, protocol.RoomMsg{}, protocol.RoomState{}, protocol.MatchStart{}, protocol.RoomResult{},
	)}
	c.halves = map[string]*duel{}
	c.ctx, c.stop = context.WithCancel(context.Background())
	if c.isRelay { // the forwarder has the six lines of each step, and no pings
		c.running.Go(c.beat)
	}
	return c
}

func (c *crowd) sleep(d time.Duration) bool {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return true
	case <-c.ctx.Done():
		return false
	}
}

func (c *crowd) fail(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() == nil {
		c.failures = append(c.failures, err)
	}
}

func (c *crowd) record(delay time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.delays = append(c.delays, delay)
}

func (c *crowd) enrol(cl *client) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.clients = append(c.clients, cl)
}

// beat gives each client its turn once a second, spread evenly.
func (c *crowd) beat() {
	const turns = 100
	began := time.Now()
	for tick := 0; c.sleep(time.Until(began.Add(time.Duration(tick) * time.Second / turns))); tick++ {
		c.mu.Lock()
		clients := c.clients
		c.mu.Unlock()
		for i := tick % turns; i < len(clients); i += turns {
			clients[i].beat((tick/turns+i/turns)%int(heartbeat/time.Second) == 0)
		}
	}
}

// gather sets up count of something, several at a time.
func (c *crowd) gather(count int, setUp func(n int) error) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range arriving {
		workers.Go(func() {
			for n := int(next.Add(1)) - 1; n < count; n = int(next.Add(1)) - 1 {
				if err := setUp(n); err != nil {
					c.fail(err)
					return
				}
			}
		})
	}
	workers.Wait()
}

// fill connects clients who are all in battles. Each battle is first hurried on
// to a point of its own, so that they end as often as on a relay that has long been full.
func (c *crowd) fill(connections int, every time.Duration) {
	count, arrive := connections/2, func(n int) (*duel, error) { return c.newDuel(n, 8) }
	if c.rated {
		accounts := c.claimNames(connections)
		count, arrive = connections, func(n int) (*duel, error) { return c.queue(n, accounts[n]) }
	}
	c.gather(count, func(n int) error {
		d, err := arrive(n)
		if d == nil || err != nil {
			return err
		}
		for headStart := rand.IntN(usualBattle); c.isRelay && headStart > 0; headStart-- {
			if err := d.relayStep(); err != nil {
				return err
			}
		}
		c.start(d, every)
		return nil
	})
}

func (c *crowd) start(d *duel, every time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.duels = append(c.duels, d)
	c.running.Go(func() { d.play(every) })
}

// disperse ends the run, and gives what went wrong in it.
func (c *crowd) disperse(s *server) error {
	c.mu.Lock()
	c.stop()
	c.mu.Unlock()
	s.kill()
	c.running.Wait()
	if len(c.failures) == 0 {
		return nil
	}
	return fmt.Errorf("%d things were lost or refused, first:\n%w", len(c.failures), errors.Join(c.failures[:min(len(c.failures), 3)]...))
}
