package client

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"linklings/battle"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// errAgain ends a connection that is to be made again at once.
var errAgain = errors.New("connecting again")

const (
	firstRetry, longestRetry = 250 * time.Millisecond, 8 * time.Second
	defaultHeartbeat         = 20 * time.Second
)

func (c *Client) run(ctx context.Context) {
	wait := firstRetry
	// Someone with a seat to return to waits for a relay that is down; a
	// newcomer is told at once that the address is wrong.
	persistent := c.memory.Session != ""
	for {
		began := time.Now()
		err := c.connect(ctx)
		wasOnline := c.State().Status == Online
		persistent = persistent || wasOnline
		if ctx.Err() != nil {
			err = Offline
		}
		if ctx.Err() != nil || final(err) || !persistent && !errors.Is(err, errAgain) {
			c.change(func() {
				c.state.Status, c.state.Err = Stopped, err
				c.leaveTour()
			})
			return
		}
		c.log.Info("relay connection lost", "error", err)
		// Every moment away costs a player in a game their reserve.
		if g := c.State().Match; wasOnline && (time.Since(began) > time.Second || g != nil && !g.Over()) {
			wait = firstRetry
		}
		c.change(func() {
			if wasOnline {
				c.state.Status = Reconnecting
			}
			switch {
			case errors.Is(err, errAgain):
				c.state.Err = nil
			case errors.Is(err, Unreachable) && RefusedFor(c.state.Err, protocol.Stopping): // which is why
			default:
				c.state.Err = err
			}
		})
		c.remember()
		// The jitter spreads out the crowd that a restarted relay faces.
		select {
		case <-ctx.Done():
		case <-time.After(wait/2 + rand.N(wait)):
		}
		wait = min(2*wait, longestRetry)
	}
}

// final reports whether trying again would be useless or unsafe.
func final(err error) bool {
	return errors.Is(err, KeyChanged) || errors.Is(err, Outdated) ||
		RefusedFor(err, protocol.Kicked) || RefusedFor(err, protocol.Banned) || RefusedFor(err, protocol.Replaced) ||
		RefusedFor(err, protocol.HostingEnded)
}

// connect serves one socket until it fails, and returns why.
func (c *Client) connect(ctx context.Context) error {
	dialling, cancel := context.WithTimeout(ctx, patience)
	conn, err := c.dial(dialling)
	cancel()
	if err != nil {
		return err
	}
	ctx, hangUp := context.WithCancelCause(ctx)
	l := &line{out: make(chan []byte, 1024), hangUp: hangUp, heartbeat: defaultHeartbeat}
	var workers sync.WaitGroup
	workers.Go(func() { l.write(ctx, conn) })
	workers.Go(func() { c.beat(ctx, l) })
	workers.Go(func() { <-ctx.Done(); conn.Close() })
	c.change(func() { c.line = l })
	c.greet(ctx, l)

	reader, known := wire.NewReader(conn), protocol.FromRelay()
	var drops wire.Drops
	for ctx.Err() == nil {
		data, err := reader.Next()
		if err != nil {
			hangUp(Offline)
			break
		}
		m, err := known.Decode(data)
		if err != nil {
			drops.Note(c.log, err)
			continue
		}
		if refusal, ok := m.(protocol.Refusal); ok && !l.welcomed {
			c.turnedAway(ctx, l, refusal)
			continue
		}
		c.change(func() {
			l.heard, l.lastSize = time.Now(), len(data)
			c.receive(l, m)
		})
		c.remember()
	}
	workers.Wait()
	c.change(func() {
		c.line = nil
		for _, k := range l.calls {
			k.err = Offline
			close(k.done)
		}
	})
	if cause := context.Cause(ctx); l.welcomed || !errors.Is(cause, Offline) {
		return cause
	}
	return NotARelay
}

func (c *Client) greet(ctx context.Context, l *line) {
	c.mu.Lock()
	memory := c.memory
	resume := protocol.Resume{Session: memory.Session, Features: []string{protocol.FeatureViews}}
	if g := c.state.Match; g != nil && !g.over {
		resume.Match, resume.Ack = g.Start.Match, g.ack()
	}
	c.mu.Unlock()
	var greeting wire.Message = resume
	if l.resuming = resume.Session != ""; !l.resuming {
		name, ticket := c.introduce(ctx)
		greeting = protocol.Hello{Name: name, Ticket: ticket, Device: c.deviceKey(), EngineVersion: battle.EngineVersion, Features: resume.Features}
	}
	if err := l.send(greeting); err != nil {
		l.hangUp(err)
	}
}

func (c *Client) turnedAway(ctx context.Context, l *line, r protocol.Refusal) {
	if !l.resuming || r.Reason != protocol.ResumeUnknown && r.Reason != protocol.ResumeExpired {
		l.hangUp(Refused{r})
		return
	}
	c.change(func() { c.memory.Session = "" })
	c.greet(ctx, l)
}

func (c *Client) welcome(l *line, m protocol.Welcome) {
	if !slices.Contains(m.Features, protocol.FeatureViews) {
		l.hangUp(olderRelay{})
		return
	}
	l.welcomed = true
	if m.HeartbeatMS > 0 {
		l.heartbeat = max(time.Second, time.Duration(m.HeartbeatMS)*time.Millisecond)
	}
	c.memory.Session = m.Session
	s := &c.state
	s.You, s.Accounts, s.ahead = m.You, !c.way.exposed, time.Until(time.UnixMilli(int64(m.ServerTime)))
	s.Relay = protocol.Invite{Host: c.config.Invite.Host, Port: c.config.Invite.Port, Pin: c.memory.Pin, HTTPS: c.way.https || c.memory.Vouched}
	s.signingKey = m.Decider
	s.Queues = m.Queues
	if m.You.Verified {
		c.goBy(m.You.Name)
	}
	l.ask(nil).then = func() { c.synced(l) }
}

// synced runs once the relay has said where the client is.
func (c *Client) synced(l *line) {
	l.synced = true
	s := &c.state
	switch {
	case s.Tour != nil && !l.described.tour:
		c.notify(protocol.TourClosed{Reason: protocol.ResumeExpired, Code: s.Tour.Code})
		c.leaveTour()
	case s.Room != nil && !l.described.room:
		if s.Tour == nil {
			c.notify(protocol.RoomClosed{Reason: protocol.ResumeExpired, Code: s.Room.Code})
		}
		c.leaveRoom()
	}
	if !l.described.search {
		s.Search = protocol.QueueState{}
	}
	s.Status, s.Err = Online, nil
	for _, m := range []wire.Message{c.standing.lobby, c.standing.advert, c.standing.chat} {
		if m != nil {
			_ = l.send(m) // it encoded when it was first sent
		}
	}
	if s.Match != nil {
		s.Match.flushLines()
		s.Match.flushAnswer()
	}
	c.queueTrade(c.remindRelay)
	c.queueTrade(c.askRelay)
}

// beat pings, and hangs up on a relay that has gone quiet.
func (c *Client) beat(ctx context.Context, l *line) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	// The first beat comes soon, as the ping behind a greeting overstates the delay.
	opened := time.Now()
	for last := (time.Time{}); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		c.mu.Lock()
		due := time.Since(last) >= l.heartbeat
		// In a battle each step shows that the line is alive. A dead one costs a
		// player their reserve, so a silence is soon checked.
		if _, seated := c.state.Seat(); seated && c.state.Room.Stage == protocol.Battling && !last.IsZero() {
			due = time.Since(l.heard) >= l.heartbeat/4
		}
		switch {
		case !l.welcomed && time.Since(opened) > patience, len(l.calls) > 0 && time.Since(l.calls[0].sent) > patience:
			l.hangUp(Unanswered)
		case l.synced && len(l.calls) == 0 && due:
			l.ask(nil)
			last = time.Now()
		}
		c.mu.Unlock()
	}
}
