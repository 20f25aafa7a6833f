package relay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"

	"linklings/battle"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// peer is a client that reads everything, answers pings, and does nothing else
// unless it is told to.
type peer struct {
	r       *rig
	t       *testing.T
	conn    net.Conn
	welcome protocol.Welcome
	id      string
	secure  bool // it uses TLS, as the game does, and not the plain port

	mu     sync.Mutex
	unread [][]byte
	all    []byte // every byte received, on any connection
	hungUp bool
	deaf   bool // to pings
	marked bool // its marker is on its way
}

func (r *rig) dial() *peer { return r.dialWith(false) }

func (r *rig) dialWith(secure bool) *peer {
	p := &peer{r: r, t: r.t, secure: secure}
	r.peers = append(r.peers, p)
	p.connect()
	return p
}

func (p *peer) connect() {
	p.r.giveFloor(nil)
	p.use(p.r.connect(p.secure))
}

func (p *peer) use(conn net.Conn) {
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
	switch {
	case p.conn != conn:
		return false
	case err != nil:
		p.hungUp = true
	case bytes.HasSuffix(line, []byte(marker)):
		p.marked = false
	case typeOf(line) == "ping" && !p.deaf:
		p.all = append(append(p.all, line...), '\n')
		go conn.Write(append(bytes.Replace(line, []byte("ping"), []byte("pong"), 1), '\n')) //nolint:errcheck // it may have been closed
	default:
		p.all, p.unread = append(append(p.all, line...), '\n'), append(p.unread, line)
	}
	select {
	case p.r.arrivals <- struct{}{}:
	default:
	}
	return err == nil
}

// marker ends a ping that is the rig's own, and its pong. Tests see neither.
const marker = `"t":"marker"}`

func (p *peer) sendMarker() {
	p.mu.Lock()
	p.marked = true
	p.mu.Unlock()
	_, _ = p.conn.Write([]byte(`{"type":"ping",` + marker + "\n")) // a hang-up will do as an answer
}

func (p *peer) markerIsBack() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return !p.marked || p.hungUp
}

func typeOf(line []byte) string {
	name, _ := wire.TypeOf(line)
	return name
}

func (p *peer) raw(format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	p.r.giveFloor(p)
	_, _ = p.conn.Write([]byte(line + "\n")) // a test that cares asks whether it was hung up on
}

func (p *peer) send(messages ...wire.Message) {
	for _, m := range messages {
		p.raw("%s", wire.MustEncode(m))
	}
}

// drop cuts the connection.
func (p *peer) drop() {
	p.r.cut(p)
	p.r.settle()
}

func (p *peer) closed() bool {
	p.r.settle()
	return p.isHungUp()
}

func (p *peer) awaitHangUp() {
	p.t.Helper()
	equal(p.t, "hung up on", p.r.await(p.isHungUp), true)
}

func (p *peer) isHungUp() bool {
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
	p.r.settle()
	p.mu.Lock()
	defer p.mu.Unlock()
	return string(p.all)
}

func (p *peer) hasHad(text string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return bytes.Contains(p.all, []byte(text))
}

// heard gives the types of all unread messages but the lobby's, and forgets them.
func (p *peer) heard() string {
	p.r.settle()
	var types []string
	for _, line := range p.take() {
		if name := typeOf(line); name != "lobby_delta" && name != "lobby_list" {
			types = append(types, name)
		}
	}
	return strings.Join(types, " ")
}

// line waits for a message of a type, and passes over what comes before it.
func (p *peer) line(name string) (found []byte) {
	p.t.Helper()
	if !p.r.await(func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		if i := slices.IndexFunc(p.unread, func(line []byte) bool { return typeOf(line) == name }); i >= 0 {
			found, p.unread = p.unread[i], p.unread[i+1:]
		}
		return found != nil
	}) {
		p.t.Fatalf("%s got no %s, only:\n%s\nlog:\n%s", p.welcome.You.Name, name, bytes.Join(p.take(), []byte("\n")), p.r.log())
	}
	return found
}

func (p *peer) hasUnread() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.unread) > 0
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
	p.r.settle()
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
	p := r.dialWith(len(hello.Features) > 0)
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
	return protocol.Hello{Name: name, EngineVersion: battle.EngineVersion, Features: []string{protocol.FeatureViews}}
}

func (p *peer) resume(request protocol.Resume) protocol.Welcome {
	p.t.Helper()
	p.connect()
	if request.Session = p.welcome.Session; len(p.welcome.Features) > 0 {
		request.Features = []string{protocol.FeatureViews}
	}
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
