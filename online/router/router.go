// Package router has a home router forward one TCP port, by NAT-PMP or UPnP,
// for as long as a relay runs.
package router

import (
	"context"
	"log/slog"
	"net/netip"
	"sync/atomic"
	"time"

	"linklings/link/adapter"
	"linklings/online/reach"
)

// The router is asked again soon after a change, and less often while all stays
// the same. Each time renews the lease, and so mends a router that has restarted.
const (
	shortestWait = 4 * time.Second
	longestWait  = time.Minute
)

// A Forwarding keeps a port open. Any goroutine may use it.
type Forwarding struct {
	status  atomic.Pointer[reach.Status]
	changed chan struct{}
	stop    context.CancelFunc
	stopped chan struct{}
}

// Forward starts to open the port of a relay that listens at an address, which
// may be unspecified. It returns at once. For loopback it sends nothing.
func Forward(listening netip.AddrPort, log *slog.Logger) *Forwarding {
	m := &mapper{listening: listening, log: log}
	m.adapters, m.finders = adapter.List, []finder{findNATPMP, findUPnP}
	return start(m)
}

func start(m *mapper) *Forwarding {
	ctx, stop := context.WithCancel(context.Background())
	f := &Forwarding{changed: make(chan struct{}, 1), stop: stop, stopped: make(chan struct{})}
	f.status.Store(&reach.Status{State: reach.Asking})
	go f.keep(ctx, m)
	return f
}

func (f *Forwarding) keep(ctx context.Context, m *mapper) {
	defer close(f.stopped)
	defer m.release()
	wait := shortestWait
	for {
		status := m.refresh(ctx)
		if ctx.Err() != nil {
			return
		}
		wait = min(2*wait, longestWait)
		if status != f.Status() {
			wait = shortestWait
			f.publish(status)
			m.log.Info("asked the router to forward a port", "result", status.State)
		}
		if m.held != nil && m.held.lease > 0 {
			wait = min(wait, m.held.lease/2)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}

func (f *Forwarding) publish(status reach.Status) {
	f.status.Store(&status)
	select {
	case f.changed <- struct{}{}:
	default:
	}
}

// Status gives the latest result. It does not wait.
func (f *Forwarding) Status() reach.Status { return *f.status.Load() }

// Changed signals that there is a new Status.
func (f *Forwarding) Changed() <-chan struct{} { return f.changed }

// Close closes the port. It takes a few seconds if the router has gone silent.
func (f *Forwarding) Close() {
	f.stop()
	<-f.stopped
}
