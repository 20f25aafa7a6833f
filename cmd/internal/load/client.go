//go:build linux

package main

import (
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// These are as in the game's own client.
const (
	heartbeat                = 20 * time.Second
	firstRetry, longestRetry = 250 * time.Millisecond, 8 * time.Second
)

// client is one connection. It does no more than it must, so that the generator
// keeps up on one core.
type client struct {
	crowd *crowd
	name  string
	from  *net.TCPAddr
	// inbox gets what a battle waits for. It is nil for a client in none.
	inbox    chan arrival
	back     atomic.Bool  // it has resumed
	heard    atomic.Int64 // when a line last came, in Unix nanoseconds
	pinged   atomic.Int64 // when the ping that is unanswered was sent, or 0
	fetching atomic.Bool  // a replay has been asked for, and has not come

	mu          sync.Mutex
	conn        net.Conn
	id, session string
	match       string
	resumed     bool   // until the first room_state after a resume
	step        int    // the one that is open, or -1
	answer      []byte // to that step, once sent
}

type arrival struct {
	message wire.Message
	at      time.Time
}

// step is all that the generator reads of a battle_step.
type step struct {
	Step    int             `json:"step"`
	Options []battle.Choice `json:"options"`
}

func (step) Type() string { return protocol.BattleStep{}.Type() }

// addressOf gives the nth client's. Clients come from many loopback addresses, as
// the default caps require, and those who arrive together from different ones.
func addressOf(n int) *net.TCPAddr {
	const addresses = 2000
	return &net.TCPAddr{IP: net.IPv4(127, 1, byte(n%addresses/250), byte(1+n%250))}
}

// connect opens the nth client, and returns once the server has answered it.
func (c *crowd) connect(n int, hello protocol.Hello, playing bool) (*client, error) {
	cl := &client{crowd: c, name: hello.Name, from: addressOf(n)}
	if playing {
		cl.inbox = make(chan arrival, 16)
	}
	hello.EngineVersion, hello.Features = battle.EngineVersion, []string{protocol.FeatureViews}
	lines, err := cl.dial(hello)
	if err == nil {
		c.running.Go(func() { cl.listen(lines) })
	}
	return cl, err
}

func (cl *client) dial(first wire.Message) (*wire.Reader, error) {
	dialer := &net.Dialer{LocalAddr: cl.from, Timeout: patience}
	conn, err := tls.DialWithDialer(dialer, "tcp", cl.crowd.address, &tls.Config{InsecureSkipVerify: true}) // it is our own child
	if err != nil {
		return nil, err
	}
	_, _ = conn.Write(encode(first)) // a failure shows in the read
	lines := wire.NewReader(conn)
	line, err := lines.Next()
	welcome, unwelcome := wire.Decode[protocol.Welcome](line)
	if err != nil || unwelcome != nil && cl.crowd.isRelay {
		return nil, errors.Join(fmt.Errorf("greeted with %q", line), err, conn.Close())
	}
	cl.mu.Lock()
	defer cl.mu.Unlock()
	cl.conn, cl.resumed = conn, welcome.Resumed
	cl.heard.Store(time.Now().UnixNano())
	cl.pinged.Store(0)
	cl.id, cl.session = welcome.You.ID, welcome.Session
	return lines, nil
}

func (cl *client) listen(lines *wire.Reader) {
	for lines != nil {
		for line, err := lines.Next(); err == nil; line, err = lines.Next() {
			cl.receive(line, time.Now())
		}
		cl.hangUp()
		if cl.crowd.ctx.Err() == nil && !cl.crowd.restarting.Load() {
			cl.crowd.fail(fmt.Errorf("%s was dropped", cl.name))
		}
		lines = cl.resume()
	}
}

func (cl *client) resume() *wire.Reader {
	for wait := firstRetry; cl.crowd.sleep(wait/2 + rand.N(wait)); wait = min(2*wait, longestRetry) {
		cl.mu.Lock()
		request := protocol.Resume{Session: cl.session, Match: cl.match, Ack: cl.step, Features: []string{protocol.FeatureViews}}
		cl.mu.Unlock()
		if lines, err := cl.dial(request); err == nil {
			cl.back.Store(true)
			return lines
		}
	}
	return nil
}

// beat pings as the game does: in a battle whenever the relay has been quiet,
// and otherwise at each heartbeat.
func (cl *client) beat(due bool) {
	c, now := cl.crowd, time.Now()
	if pinged := cl.pinged.Load(); pinged != 0 {
		if now.Sub(time.Unix(0, pinged)) > heartbeat && !c.restarting.Load() {
			cl.pinged.Store(0)
			c.fail(fmt.Errorf("%s never got its pong", cl.name))
		}
		return
	}
	if cl.inbox != nil {
		due = now.Sub(time.Unix(0, cl.heard.Load())) >= heartbeat/4
	}
	if due {
		cl.pinged.Store(now.UnixNano())
		cl.send(protocol.Ping{T: now.UnixMilli()})
	}
}

// fetch asks for a replay as the game does, with a ping behind it.
func (cl *client) fetch(code string) {
	if cl.fetching.Swap(true) {
		cl.crowd.fail(fmt.Errorf("%s never got its last replay", cl.name))
	}
	cl.mu.Lock()
	defer cl.mu.Unlock()
	cl.write(append(encode(protocol.ReplayFetch{Code: code}), encode(protocol.Ping{T: time.Now().UnixMilli()})...))
}

func (cl *client) hangUp() {
	cl.mu.Lock()
	defer cl.mu.Unlock()
	_ = cl.conn.(*tls.Conn).NetConn().Close()
}

func (cl *client) receive(line []byte, at time.Time) {
	name, _, _ := bytes.Cut(bytes.TrimPrefix(line, []byte(`{"type":"`)), []byte(`"`))
	cl.heard.Store(at.UnixNano())
	switch string(name) {
	case "pong":
		cl.pinged.Store(0)
	case "replay_part":
		cl.fetching.Store(false)
	case "join_error":
		cl.crowd.fail(fmt.Errorf("%s was refused: %s", cl.name, line))
	case "battle_step", "room_msg", "room_state", "match_start", "room_result":
		if cl.inbox != nil {
			cl.deliver(line, at)
		} else if string(name) == "battle_step" {
			cl.crowd.watched.Add(1)
		}
	}
}

func (cl *client) deliver(line []byte, at time.Time) {
	message, err := cl.crowd.messages.Decode(line)
	if err != nil {
		cl.crowd.fail(err)
		return
	}
	if cl.isNews(message) {
		select {
		case cl.inbox <- arrival{message, at}:
		case <-cl.crowd.ctx.Done():
		}
	}
}

// isNews keeps the client's place, and reports whether the battle should hear of a message.
func (cl *client) isNews(message wire.Message) bool {
	cl.mu.Lock()
	defer cl.mu.Unlock()
	switch m := message.(type) {
	case protocol.MatchStart:
		if m.Match != cl.match {
			cl.match, cl.step, cl.answer = m.Match, -1, nil
		}
		return false
	case protocol.RoomState:
		created := cl.match == "" && m.Stage == protocol.Waiting && len(m.Players) == 1
		endedUnheard := cl.resumed && m.Match == "" && m.Last.How == link.Played
		cl.resumed = false
		return created || endedUnheard
	case step:
		if m.Step > cl.step {
			cl.step, cl.answer = m.Step, nil
			return true
		}
		if cl.answer != nil { // the relay has restarted without it
			cl.write(cl.answer)
		}
		return false
	}
	return true
}

func encode(m wire.Message) []byte {
	line, _ := wire.Encode(m) // all are small
	return append(line, '\n')
}

// write needs the lock. What fails is sent again after the resume.
func (cl *client) write(line []byte) {
	_, _ = cl.conn.Write(line)
}

func (cl *client) send(m wire.Message) {
	cl.mu.Lock()
	defer cl.mu.Unlock()
	cl.write(encode(m))
}

// say sends a line of a battle, and gives the time at which it did.
func (cl *client) say(m wire.Message) time.Time {
	cl.mu.Lock()
	defer cl.mu.Unlock()
	cl.answer = encode(m)
	sent := time.Now()
	cl.write(cl.answer)
	return sent
}

func (cl *client) token() string {
	cl.mu.Lock()
	defer cl.mu.Unlock()
	return cl.match
}
