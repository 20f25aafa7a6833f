package client

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"linklings/link/wire"
	"linklings/online/protocol"
)

const welcome = `{"type":"lobby_welcome","session":"s","you":{"id":"a","name":"Ann"},"heartbeatMs":20000,"features":["views"]}`

// A mockRelay is the far end of a client's connections. It says what the real
// relay never would.
type mockRelay struct {
	*Client
	conn atomic.Pointer[net.Conn]
	// dials holds the time of each connection, and heard counts lines.
	dials atomic.Pointer[[]time.Time]
	heard atomic.Int64
	down  atomic.Bool // it takes no connection, and answers nothing
	// settle returns when the client has dealt with all that was said.
	settle func()
	pongs  chan struct{}
}

func (m *mockRelay) dialled() []time.Time { return *m.dials.Load() }

// startMock is for the fake clock, and so uses pipes.
func startMock(t *testing.T, greeting string) *mockRelay {
	m := &mockRelay{Client: newClient(Config{Name: "Ann"}), settle: synctest.Wait}
	m.dials.Store(new([]time.Time))
	m.dial = func(context.Context) (net.Conn, error) {
		if m.dials.Store(new(append(m.dialled(), time.Now()))); m.down.Load() {
			return nil, Unreachable
		}
		near, far := net.Pipe()
		m.conn.Store(&far)
		go m.serve(far, greeting)
		return near, nil
	}
	m.start()
	t.Cleanup(m.Close)
	synctest.Wait()
	return m
}

// listenMock has a client connect as it does in the game, over TLS on loopback.
func listenMock(t *testing.T) *mockRelay {
	own := issue(t, nil)
	listener, err := tls.Listen("tcp", "127.0.0.1:0", &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{own.Raw}, PrivateKey: own.key}}})
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	m := &mockRelay{pongs: make(chan struct{}, 1)}
	m.dials.Store(new([]time.Time))
	m.settle = func() {
		fmt.Fprintln(*m.conn.Load(), `{"type":"ping","t":1}`)
		select {
		case <-m.pongs:
		case <-time.After(time.Minute):
			t.Fatalf("no pong from a client in %+v", m.State())
		}
	}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			m.dials.Store(new(append(m.dialled(), time.Now())))
			m.conn.Store(&conn)
			go m.serve(conn, welcome)
		}
	}()
	m.Client = join(t, protocol.Invite{Host: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port}, "Ann").Client
	return m
}

func (m *mockRelay) serve(conn net.Conn, greeting string) {
	defer conn.Close()
	for reader := wire.NewReader(conn); ; {
		line, err := reader.Next()
		if err != nil {
			return
		}
		m.heard.Add(1)
		switch kind, _ := wire.TypeOf(line); {
		case m.down.Load():
		case kind == "lobby_hello" || kind == "resume":
			fmt.Fprintln(conn, greeting)
		case kind == "pong" && m.pongs != nil:
			m.pongs <- struct{}{}
		case kind == "ping":
			fmt.Fprintln(conn, strings.Replace(string(line), "ping", "pong", 1))
		}
	}
}

func (m *mockRelay) say(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(*m.conn.Load(), line)
	}
	m.settle()
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func inMatch() []string {
	return []string{
		`{"type":"tour_state","code":"TTTTTT","stage":"running","players":[{"id":"a","name":"Ann"},{"id":"b","name":"Bo"}],"draw":{"version":1,"format":"single","bestOf":1,"rounds":1,"entrants":[{"id":"a"},{"id":"b"}],"matches":[{"id":1,"round":1,"stage":1,"a":"a","b":"b","state":"live"}]}}`,
		`{"type":"tour_match","code":"RRRRRR","id":1}`,
		`{"type":"room_state","code":"RRRRRR","stage":"battling","intent":"tournament","match":"m","players":[{"id":"a"},{"id":"b"}]}`,
		`{"type":"match_start","role":"host","match":"m"}`,
	}
}
