package relay

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
	"unique"

	"golang.org/x/time/rate"

	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/socket"
	"linklings/online/relay/internal/store"
)

const (
	// heartbeat is how often a client should show that it is there, and how long
	// the relay waits before it asks.
	heartbeat    = 20 * time.Second
	silenceLimit = 60 * time.Second
	unboundLimit = 30 * time.Second
	// lineUnit is how many bytes that end no line count as a line.
	lineUnit = 4 << 10
	// sniffLimit is how long one who finds the relay full has to ask for a page instead.
	sniffLimit  = time.Second
	acceptRetry = 100 * time.Millisecond
)

// connection is one socket. Its requests are run one at a time.
type connection struct {
	relay   *Relay
	socket  *socket.Socket
	address string
	place   string    // what the gate counts it under
	number  int64     // in the order that they were accepted
	opened  time.Time // an uptime

	session  atomic.Pointer[session] // nil until it is bound
	heard    atomic.Int64            // when a line last came, in nanoseconds after opened
	watchdog *time.Timer

	lines    *rate.Limiter
	limiters map[string]*rate.Limiter // by request
	drops    wire.Drops
	upload   *upload
}

// serve takes players' connections from a listener. If secure is nil they are
// lines in clear; otherwise they may be TLS, HTTPS or HTTP.
func (r *Relay) serve(listener net.Listener, secure *tls.Config) {
	r.acceptFrom(listener, func(conn net.Conn) { r.accept(conn, secure) })
}

// acceptFrom goes on until the relay is closed. take must not wait for the peer.
func (r *Relay) acceptFrom(listener net.Listener, take func(net.Conn)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopping() {
		_ = listener.Close()
		return
	}
	r.listeners = append(r.listeners, listener)
	r.serving.Go(func() {
		for !r.stopping() {
			switch conn, err := listener.Accept(); {
			case err == nil:
				take(conn)
			case errors.Is(err, net.ErrClosed):
				return
			default: // most likely out of file descriptors, which passes
				r.log.Warn("cannot accept a connection", "error", err)
				time.Sleep(acceptRetry)
			}
		}
	})
}

// accept treats a connection as a player's until it turns out to speak HTTP.
func (r *Relay) accept(conn net.Conn, secure *tls.Config) {
	c := &connection{
		relay: r, socket: r.sockets.Wrap(conn, secure), address: addressOf(conn.RemoteAddr().String()),
		number: r.accepted.Add(1), opened: r.clock.Now(),
		lines: r.routes[allLines].rate.limiter(), limiters: map[string]*rate.Limiter{},
	}
	c.place = c.address
	if r.proxies.sent(conn.RemoteAddr()) {
		c.place = everyone
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopping() {
		_ = conn.Close()
		return
	}
	if !r.gate.enter(c.place) {
		c.turnAway()
		return
	}
	r.connections[c] = true
	c.watchdog = time.AfterFunc(time.Hour, c.watch)
	c.watchdog.Reset(heartbeat) // only now, since watch reads the field
	r.serving.Go(c.run)
}

func (c *connection) run() {
	if web := c.socket.Sniff(); web != nil {
		c.watchdog.Stop()
		c.leave()
		c.relay.site.take(web, web.TLS)
		return
	}
	c.relay.serving.Add(1)
	c.socket.Read(socket.Reader{Take: c.take, Unit: lineUnit, Pace: func() bool { return c.await(c.lines) }, End: c.finish})
}

// turnAway says why, unless so many are being turned away that it would cost.
// Pages have places of their own, so a full relay still serves them.
func (c *connection) turnAway() {
	r := c.relay
	if !r.refusing.enter(c.place) {
		r.metrics.refused(protocol.RelayFull)
		c.socket.Close()
		return
	}
	refuse := sync.OnceFunc(func() {
		r.metrics.refused(protocol.RelayFull)
		c.hangUp(protocol.RelayFull)
	})
	r.serving.Go(func() {
		defer r.refusing.leave(c.place)
		silence := time.AfterFunc(sniffLimit, refuse)
		web := c.socket.Sniff()
		silence.Stop()
		if web != nil {
			r.site.take(web, web.TLS)
			return
		}
		refuse()
		<-c.socket.Done()
	})
}

// take runs a request, and reports whether to read on.
func (c *connection) take(line []byte) bool {
	r := c.relay
	defer func() {
		if cause := recover(); cause != nil {
			r.venues.Shared.Panics.Add(1)
			r.log.Error("panic in a connection", "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
		}
	}()
	if len(line) > r.limits.LineSize {
		return false
	}
	c.heard.Store(int64(r.clock.Since(c.opened)))
	if !c.await(c.lines) {
		return false
	}
	if c.upload != nil && r.clock.Since(c.upload.heard) > uploadPatience {
		c.dropUpload()
	}
	if !r.stopping() {
		c.dispatch(line)
	}
	return true
}

func (c *connection) finish() {
	r := c.relay
	defer r.serving.Done()
	c.watchdog.Stop()
	c.dropUpload()
	if s := c.session.Load(); s != nil {
		r.detach(s, c)
	}
	// Answers that are still waiting on the store go out first.
	if r.store.Failure() == nil {
		r.store.Commit(nil, c.socket.Close)
	} else {
		c.socket.Close()
	}
	<-c.socket.Done()
	c.leave()
}

func (c *connection) leave() {
	r := c.relay
	r.gate.leave(c.place)
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.connections, c)
}

func (c *connection) lastHeard() time.Time { return c.opened.Add(time.Duration(c.heard.Load())) }

// watch pings a quiet client, and drops one that is silent or never bound.
func (c *connection) watch() {
	select {
	case <-c.socket.Done():
		return
	default:
	}
	s, quiet := c.session.Load(), c.relay.clock.Since(c.lastHeard())
	if s == nil {
		c.watchUnbound()
		return
	}
	patience := heartbeat + s.dialect.PingSlack()
	switch {
	case quiet >= silenceLimit:
		c.socket.Close()
	case quiet >= patience:
		c.socket.Send(c.encode(protocol.Ping{T: int64(s.dialect.Stamp(c.relay.clock.WallNow()))}))
		c.watchAgain(min(heartbeat, silenceLimit-quiet))
	default:
		c.watchAgain(patience - quiet)
	}
}

func (c *connection) watchUnbound() {
	if left := unboundLimit - c.relay.clock.Since(c.opened); left > 0 {
		c.watchAgain(min(heartbeat, left))
	} else {
		c.socket.Close()
	}
}

func (c *connection) watchAgain(after time.Duration) {
	clock := c.relay.clock
	c.watchdog.Reset(clock.Until(clock.Now().Add(after)))
}

func (c *connection) limiter(name string) *rate.Limiter {
	if c.limiters[name] == nil {
		c.limiters[unique.Make(name).Value()] = c.relay.routes[name].rate.limiter() // under a key that connections share
	}
	return c.limiters[name]
}

// await slows the reading of a connection to a rate. It reports whether the
// connection is still open.
func (c *connection) await(limiter *rate.Limiter) bool {
	if limiter.Allow() {
		return true
	}
	select {
	case <-time.After(limiter.Reserve().Delay()):
		return true
	case <-c.socket.Done():
		return false
	}
}

// reply answers behind all that earlier requests have yet to say. While the
// disk fails those are stuck, and it goes ahead of them.
func (c *connection) reply(m wire.Message) {
	line := c.encode(m)
	c.inTurn(len(line), func() { c.socket.Send(line) })
}

// replyAtLength is reply for a long message to one of our own clients. It leaves no garbage.
func (c *connection) replyAtLength(m wire.Message) {
	draft, err := wire.Draft(m)
	if err != nil {
		panic(err) // its parts are all bounded
	}
	c.inTurn(len(draft.Bytes), func() {
		c.socket.SendCopy(draft.Bytes)
		draft.Release()
	})
}

func (c *connection) inTurn(size int, send func()) {
	switch {
	case c.relay.stopping():
	case c.relay.store.Failure() != nil:
		send()
	default:
		c.relay.store.Queue(store.Job{Size: size, Then: send})
	}
}

func (c *connection) hangUp(reason protocol.Reason) {
	c.socket.Send(c.encode(protocol.Goodbye{Reason: reason}))
	c.socket.Close()
}

// encode gives a message in the connection's dialect, if it has one yet.
func (c *connection) encode(m wire.Message) []byte {
	if s := c.session.Load(); s != nil {
		return s.dialect.Encode(m)
	}
	return wire.MustEncode(m)
}
