package relay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"linklings/battle"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// The tests in this package run the whole relay over pipes, on a fake clock.

func testRules(t testing.TB, engine int) *battle.Rules {
	t.Helper()
	doc, err := os.ReadFile(fmt.Sprintf("../../battle/testdata/engine%d.json", engine))
	must(t, err)
	rules, err := compile(doc)
	must(t, err)
	return rules
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %+v, want %+v", what, got, want)
	}
}

// rig is a relay and the means to reach it.
type rig struct {
	*Relay
	t      *testing.T
	config Config
	rules  *battle.Rules
	logged *logBuffer
	// address is where the next peer comes from.
	address string
	// panics is how many the test provokes.
	panics int
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func withRelay(t *testing.T, limits Limits, test func(r *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(newRig(t, t.TempDir(), limits)) })
}

func newRig(t *testing.T, dir string, limits Limits) *rig {
	r := &rig{t: t, rules: testRules(t, 1), logged: &logBuffer{}, address: "192.0.2.1"}
	r.config = Config{Dir: dir, Rules: []*battle.Rules{r.rules}, Limits: limits, Log: slog.New(slog.NewTextHandler(r.logged, nil))}
	r.open()
	t.Cleanup(func() {
		must(t, r.Close())
		if log := r.logged.String(); strings.Count(log, "panic in a") != r.panics {
			t.Errorf("the relay did not panic %d times:\n%s", r.panics, log)
		}
	})
	return r
}

func (r *rig) open() {
	var err error
	r.Relay, err = Open(r.config)
	must(r.t, err)
}

// crash carries on from a copy of the files as they are now, as after kill -9.
func (r *rig) crash(downFor time.Duration) {
	settle()
	next := r.t.TempDir()
	for _, name := range []string{"relay.db", "relay.db-wal"} {
		data, err := os.ReadFile(filepath.Join(r.config.Dir, name))
		must(r.t, err)
		must(r.t, os.WriteFile(filepath.Join(next, name), data, 0o600))
	}
	must(r.t, r.Close())
	time.Sleep(downFor)
	r.config.Dir = next
	r.open()
}

// settle lets all that is under way arrive.
func settle() {
	time.Sleep(50 * time.Millisecond)
	synctest.Wait()
}

type addressedPipe struct {
	net.Conn
	remote net.Addr
}

func (p addressedPipe) RemoteAddr() net.Addr { return p.remote }

func (r *rig) pipe() net.Conn {
	near, far := net.Pipe()
	r.accept(addressedPipe{far, &net.TCPAddr{IP: net.ParseIP(r.address), Port: 1}})
	return near
}

// peer is a client that reads everything, answers pings, and does nothing else
// unless it is told to.
type peer struct {
	r       *rig
	t       *testing.T
	conn    net.Conn
	welcome protocol.Welcome
	id      string

	mu       sync.Mutex
	unread   [][]byte
	all      []byte // every byte received, on any connection
	sent     int
	hungUp   bool
	deaf     bool // to pings
	arrivals chan struct{}
}

func (r *rig) dial() *peer {
	p := &peer{r: r, t: r.t, arrivals: make(chan struct{}, 1)}
	p.connect()
	return p
}

func (p *peer) connect() {
	conn := p.r.pipe()
	p.mu.Lock()
	p.conn, p.unread, p.hungUp = conn, nil, false
	p.mu.Unlock()
	go func() {
		for lines := wire.NewReader(conn); p.receive(conn, lines); {
		}
	}()
}

func (p *peer) receive(conn net.Conn, lines *wire.Reader) bool {
	line, err := lines.Next()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.conn != conn {
		return false
	}
	p.all, p.hungUp = append(append(p.all, line...), '\n'), err != nil
	if typeOf(line) == "ping" && !p.deaf {
		go conn.Write(append(bytes.Replace(line, []byte("ping"), []byte("pong"), 1), '\n')) //nolint:errcheck // it may have been closed
	} else if err == nil {
		p.unread = append(p.unread, line)
	}
	select {
	case p.arrivals <- struct{}{}:
	default:
	}
	return err == nil
}

func typeOf(line []byte) string {
	name, _ := wire.TypeOf(line)
	return name
}

func (p *peer) raw(format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	p.sent += len(line) + 1
	_, _ = p.conn.Write([]byte(line + "\n")) // a test that cares asks whether it was hung up on
}

func (p *peer) send(messages ...wire.Message) {
	for _, m := range messages {
		p.raw("%s", encode(m))
	}
}

// drop cuts the connection.
func (p *peer) drop() {
	_ = p.conn.Close()
	settle()
}

func (p *peer) closed() bool {
	settle()
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.hungUp
}

// take gives the lines that have come, and forgets them.
func (p *peer) take() [][]byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	lines := p.unread
	p.unread = nil
	return lines
}

func (p *peer) history() string {
	settle()
	p.mu.Lock()
	defer p.mu.Unlock()
	return string(p.all)
}

// heard gives the types of all unread messages but the lobby's, and forgets them.
func (p *peer) heard() string {
	settle()
	var types []string
	for _, line := range p.take() {
		if name := typeOf(line); name != "lobby_delta" && name != "lobby_list" {
			types = append(types, name)
		}
	}
	return strings.Join(types, " ")
}

// line waits for a message of a type, and passes over what comes before it.
func (p *peer) line(name string) []byte {
	p.t.Helper()
	for limit := time.After(10 * time.Second); ; {
		p.mu.Lock()
		i := slices.IndexFunc(p.unread, func(line []byte) bool { return typeOf(line) == name })
		unread := p.unread
		p.unread = p.unread[i+1:]
		p.mu.Unlock()
		if i >= 0 {
			return unread[i]
		}
		select {
		case <-p.arrivals:
		case <-limit:
			p.t.Fatalf("%s got no %s, only:\n%s\nlog:\n%s", p.welcome.You.Name, name, bytes.Join(unread, []byte("\n")), p.r.logged)
		}
	}
}

func expect[T wire.Message](p *peer) T {
	p.t.Helper()
	var example T
	m, err := wire.Decode[T](p.line(example.Type()))
	must(p.t, err)
	return m
}

// latest gives the last message of a type that has come.
func latest[T wire.Message](p *peer) T {
	p.t.Helper()
	settle()
	for m := expect[T](p); ; m = expect[T](p) {
		p.mu.Lock()
		more := slices.ContainsFunc(p.unread, func(line []byte) bool { return typeOf(line) == m.Type() })
		p.mu.Unlock()
		if !more {
			return m
		}
	}
}

// particulars are those of a refusal that was wanted, and so is no error.
type particulars protocol.Refusal

// refused sends a request and gives the refusal that it must get.
func (p *peer) refused(request wire.Message, want protocol.Reason) particulars {
	p.t.Helper()
	p.send(request)
	refused := expect[protocol.Refusal](p)
	equal(p.t, "the refusal of "+request.Type(), refused.Reason, want)
	return particulars(refused)
}

func (r *rig) greet(hello protocol.Hello) *peer {
	r.t.Helper()
	p := r.dial()
	p.send(hello)
	p.welcome = expect[protocol.Welcome](p)
	p.id = p.welcome.You.ID
	return p
}

func (r *rig) classic(name string) *peer {
	r.t.Helper()
	return r.greet(protocol.Hello{Name: name, EngineVersion: "1.0.0"})
}

func refereedHello(name string) protocol.Hello {
	return protocol.Hello{Name: name, EngineVersion: battle.EngineVersion, Features: []string{protocol.FeatureRefereed}}
}

func (p *peer) resume(request protocol.Resume) protocol.Welcome {
	p.t.Helper()
	p.connect()
	request.Session = p.welcome.Session
	p.send(request)
	welcome := expect[protocol.Welcome](p)
	if !welcome.Resumed || welcome.You.ID != p.id || welcome.Session != request.Session {
		p.t.Fatalf("resumed as %+v", welcome)
	}
	return welcome
}

func classicProfile() battle.Profile {
	return battle.Profile{
		Engine: 1, Edition: "first", EngineVersion: "1.0.0", APIVersion: 2, Fingerprint: "f00d",
		Ruleset: "plain", Kind: battle.KindVanilla, Rule: battle.Rule{PartySize: 1},
	}
}

func classicParty(level int) protocol.Party {
	return json.RawMessage(fmt.Sprintf(`[{"species":"sprig","level":%d,"dvs":[]}]`, level))
}
