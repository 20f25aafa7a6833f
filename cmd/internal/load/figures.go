//go:build linux

package main

import (
	"os"
	"slices"
	"time"
)

// mark is the running totals at one time.
type mark struct {
	cpu, ownCPU  time.Duration
	at           time.Time
	steps, games int64
	delays       int
}

func (c *crowd) mark(s *server) mark {
	c.mu.Lock()
	defer c.mu.Unlock()
	return mark{cpuOf(s.process.Process.Pid), cpuOf(os.Getpid()), time.Now(), c.steps.Load(), c.games.Load(), len(c.delays)}
}

// figures is what was measured over a stretch of time.
type figures struct {
	steps, games  int64
	perStep       time.Duration // of the server's CPU, for each step of a battle
	busy          float64       // share of its core
	generatorBusy float64
	median, p99   time.Duration // see relayStep and lockstep
	resident      float64       // bytes, at the end
}

func (c *crowd) since(from mark, s *server) figures {
	to := c.mark(s)
	c.mu.Lock()
	delays := slices.Clone(c.delays[from.delays:to.delays])
	c.mu.Unlock()
	f := figures{steps: to.steps - from.steps, games: to.games - from.games, resident: s.memory("VmRSS")}
	if slices.Sort(delays); f.steps > 0 && len(delays) > 0 {
		f.median, f.p99 = delays[len(delays)/2], delays[len(delays)*99/100]
		f.perStep = (to.cpu - from.cpu) / time.Duration(f.steps)
		elapsed := to.at.Sub(from.at).Seconds()
		f.busy, f.generatorBusy = (to.cpu-from.cpu).Seconds()/elapsed, (to.ownCPU-from.ownCPU).Seconds()/elapsed
	}
	return f
}

func (c *crowd) measure(s *server, window time.Duration) figures {
	from := c.mark(s)
	time.Sleep(window)
	return c.since(from, s)
}
