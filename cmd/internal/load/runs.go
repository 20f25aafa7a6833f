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
	figures
	perConnection float64 // bytes resident above the empty server's
	peak          float64
}

// load fills a server, and measures it for a time.
func (b *bench) load(s *server, connections int, window time.Duration) (o outcome, c *crowd) {
	c, empty := b.newCrowd(s), s.memory("VmRSS")
	c.fill(connections, b.Step)
	runtime.GC()
	time.Sleep(b.Step)
	progress("%d connections are up; measuring for %v", len(c.clients), window)
	o.figures = c.measure(s, window)
	o.peak, o.perConnection = s.memory("VmHWM"), (o.resident-empty)/float64(connections)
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

// full measures a full relay, its restart, and the forwarder.
func (b *bench) full() error {
	relay, err := b.newRelay()
	if err != nil {
		return err
	}
	ours, c := b.load(relay, b.Connections, b.Hold)
	back, err := b.restart(relay, c)
	peakAfter := relay.memory("VmHWM")
	lost := errors.Join(err, c.disperse(relay))
	fmt.Printf("%d connections, %d in battles of a step every %v, for %v: %d steps, %d results, %d failures\n",
		len(c.clients), 2*len(c.duels), b.Step, b.Hold, ours.steps, ours.games, len(c.failures))
	fmt.Printf("A battle ended every %.1f steps, and those that ended were %.1f steps long\n",
		float64(ours.steps)/float64(ours.games), float64(c.lengths.Load())/float64(c.games.Load()))
	stored, rated, err := relay.games()
	lost = errors.Join(lost, err)
	fmt.Printf("In all, the relay stored %d games and rated %d\n", stored, rated)
	fmt.Printf("After kill -9, all had resumed and every battle had gone on in %.1f s (target: 30), in %.0f MiB\n", back.Seconds(), peakAfter/(1<<20))

	forwarder, err := b.newForwarder(relay)
	if err != nil {
		return errors.Join(lost, err)
	}
	bare, c := b.load(forwarder, b.Connections, b.Window)
	heading("relay", "forwarder")
	row("peak memory, MiB", ours.peak/(1<<20), bare.peak/(1<<20), "under 1024")
	row("CPU per step, µs", micros(ours.perStep), micros(bare.perStep), "ratio at most 1.25")
	row("share of its core, %", 100*ours.busy, 100*bare.busy, "")
	row("the generator's share, %", 100*ours.generatorBusy, 100*bare.generatorBusy, "")
	row("median delay, ms", millis(ours.median), millis(bare.median), "")
	row("99th-percentile delay, ms", millis(ours.p99), millis(bare.p99), "at most 8 more")
	return errors.Join(lost, c.disperse(forwarder))
}

// growth compares a full relay with one that is a tenth full.
func (b *bench) growth() (lost error) {
	var sized []outcome
	for _, connections := range []int{b.Connections, b.Connections / 10} {
		relay, err := b.newRelay()
		if err != nil {
			return err
		}
		o, c := b.load(relay, connections, b.Window)
		sized, lost = append(sized, o), errors.Join(lost, c.disperse(relay))
	}
	heading(fmt.Sprint(b.Connections), fmt.Sprint(b.Connections/10))
	row("memory per connection, KiB", sized[0].perConnection/1024, sized[1].perConnection/1024, "ratio at most 1.25")
	row("CPU per step, µs", micros(sized[0].perStep), micros(sized[1].perStep), "ratio at most 1.25")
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
	d, err := c.newDuel(0, b.Spectators)
	if err != nil {
		return errors.Join(err, c.disperse(relay))
	}
	c.start(d, every)
	runtime.GC()
	alone := c.measure(relay, b.Window)
	c.gather(b.Spectators, func(n int) error {
		cl, err := c.connect(2+n, protocol.Hello{Name: fmt.Sprint("Fan ", n)}, false)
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
