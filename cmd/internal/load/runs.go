//go:build linux

package main

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"linklings/online/protocol"
)

// outcome is one server's figures with every connection in a battle.
type outcome struct {
	window, whole figures
	perConnection float64 // bytes resident above the empty server's, after the window
	peak          float64
	back          time.Duration // after a restart
}

// load fills a server, and measures it over the window and then up to hold.
func (b *bench) load(s *server, connections int, hold time.Duration) (o outcome, c *crowd) {
	c, empty := b.newCrowd(s), s.memory("VmRSS")
	c.fill(connections, b.Step)
	runtime.GC()
	time.Sleep(b.Step)
	progress("%d connections are up; measuring for %v", len(c.clients), max(hold, b.Window))
	from := c.mark(s)
	o.window = c.measure(s, b.Window)
	time.Sleep(hold - b.Window)
	o.whole, o.peak = c.since(from, s), s.memory("VmHWM")
	o.perConnection = (o.window.resident - empty) / float64(connections)
	return o, c
}

// restart kills the relay, and gives the time until every client has resumed
// and every battle has gone on.
func (b *bench) restart(s *server, c *crowd) (time.Duration, error) {
	c.restarting.Store(true)
	time.Sleep(time.Second) // for rematches under way to begin
	killed := time.Now()
	s.kill()
	before := make([]int64, len(c.duels))
	for i, d := range c.duels {
		before[i] = d.steps.Load()
	}
	if err := b.startRelay(s); err != nil {
		return 0, err
	}
	progress("the relay is listening again after %v", time.Since(killed).Round(time.Millisecond))
	waitFor := func(done func() bool) bool {
		for !done() && time.Since(killed) < patience {
			time.Sleep(50 * time.Millisecond)
		}
		return done()
	}
	for _, cl := range c.clients {
		if !waitFor(cl.back.Load) {
			return 0, fmt.Errorf("%s did not come back", cl.name)
		}
	}
	for i, d := range c.duels {
		if !waitFor(func() bool { return d.steps.Load() > before[i] || d.over.Load() }) {
			return 0, fmt.Errorf("battle %d did not go on", i)
		}
	}
	return time.Since(killed), nil
}

func (b *bench) hold() error {
	relay, err := b.newRelay()
	if err != nil {
		return err
	}
	small, c := b.load(relay, b.Connections/10, 0)
	lost := c.disperse(relay)

	forwarder, err := b.newForwarder(relay)
	if err != nil {
		return err
	}
	bare, c := b.load(forwarder, b.Connections, 0)
	lost = errors.Join(lost, c.disperse(forwarder))

	if relay, err = b.newRelay(); err != nil {
		return err
	}
	large, c := b.load(relay, b.Connections, b.Hold)
	large.back, err = b.restart(relay, c)
	peakAfter := relay.memory("VmHWM")
	lost = errors.Join(lost, err, c.disperse(relay))

	fmt.Printf("\n%d connections, %d in battles of a step every %v, for %v: %d steps, %d results, %d failures\n",
		len(c.clients), 2*len(c.duels), b.Step, b.Hold, large.whole.steps, large.whole.games, len(c.failures))
	heading("relay", "forwarder")
	row("peak memory, MiB", large.peak/(1<<20), bare.peak/(1<<20), "under 1024")
	row("CPU per step, µs", micros(large.whole.perStep), micros(bare.whole.perStep), "ratio at most 1.25")
	row("share of its core, %", 100*large.whole.busy, 100*bare.whole.busy, "")
	row("the generator's share, %", 100*large.whole.generatorBusy, 100*bare.whole.generatorBusy, "")
	row("median delay, ms", millis(large.whole.median), millis(bare.whole.median), "")
	row("99th-percentile delay, ms", millis(large.whole.p99), millis(bare.whole.p99), "at most 8 more")
	fmt.Printf("\nThe relay's first %v at each size\n", b.Window)
	heading(fmt.Sprint(b.Connections), fmt.Sprint(b.Connections/10))
	row("memory per connection, KiB", large.perConnection/1024, small.perConnection/1024, "ratio at most 1.25")
	row("CPU per step, µs", micros(large.window.perStep), micros(small.window.perStep), "ratio at most 1.25")
	fmt.Printf("\nAfter kill -9, all had resumed and every battle had gone on in %.1f s (target: 30), in %.0f MiB\n", large.back.Seconds(), peakAfter/(1<<20))
	return lost
}

// watch measures one brisk battle alone, and then before a crowd.
func (b *bench) watch() error {
	const every = 250 * time.Millisecond
	relay, err := b.newRelay()
	if err != nil {
		return err
	}
	c := b.newCrowd(relay)
	if err := c.addDuel(0, b.Spectators, every); err != nil {
		return errors.Join(err, c.disperse(relay))
	}
	runtime.GC()
	alone := c.measure(relay, b.Window)
	c.gather(b.Spectators, func(n int) error {
		cl, err := c.connect(2+n, fmt.Sprint("Fan ", n), false)
		if err == nil {
			cl.send(protocol.RoomJoin{Code: c.duels[0].code, As: protocol.Spectator, Profile: b.content.Profile()})
			c.enrol(cl)
		}
		return err
	})
	time.Sleep(3 * time.Second)
	seen, steps := c.watched.Load(), c.duels[0].steps.Load()
	watched := c.measure(relay, b.Window)
	seen, steps = c.watched.Load()-seen, c.duels[0].steps.Load()-steps
	each := float64(seen) / float64(b.Spectators)
	// A step may be on its way at either end of the window.
	if each < float64(steps-2) {
		c.fail(errors.New("the spectators missed steps"))
	}
	fmt.Printf("\nOne battle of a step every %v; in %d steps, each spectator got %.1f\n", every, steps, each)
	heading(fmt.Sprint(b.Spectators, " watch"), "none")
	row("players' median delay, ms", millis(watched.median), millis(alone.median), "ratio at most 2")
	row("99th-percentile delay, ms", millis(watched.p99), millis(alone.p99), "ratio at most 2")
	return c.disperse(relay)
}

func micros(d time.Duration) float64 { return d.Seconds() * 1e6 }
func millis(d time.Duration) float64 { return d.Seconds() * 1e3 }

func heading(measured, baseline string) {
	fmt.Printf("  %-28s %10s %10s %7s  %s\n", "", measured, baseline, "ratio", "target")
}

func row(name string, measured, baseline float64, target string) {
	fmt.Printf("  %-28s %10.2f %10.2f %7.2f  %s\n", name, measured, baseline, measured/baseline, target)
}
