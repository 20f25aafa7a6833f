package relay

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// bubble is the backend that runs the relay in the test, over pipes, since a real
// socket would stall the fake clock.
type bubble struct {
	*Relay
	r *rig
	// panics is how many the test provokes.
	panics int
	// wallShift is how the system's clock has been set.
	wallShift atomic.Int64
	// pausedUntil holds the relay's beat up, which is how it sees being paused.
	pausedUntil atomic.Pointer[time.Time]

	mu     sync.Mutex
	logged bytes.Buffer
}

func onFakeClock(t *testing.T, limits Limits, test func(r *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(newRig(t, relayDir(t), limits).inBubble()) })
}

func (r *rig) inBubble() *rig {
	b := &bubble{r: r}
	r.backend = b
	b.start()
	r.t.Cleanup(func() {
		if b.stop(); strings.Count(b.log(), "panic in a") != b.panics {
			r.t.Errorf("the relay did not panic %d times:\n%s", b.panics, b.log())
		}
	})
	return r
}

func (b *bubble) start() {
	var err error
	b.Relay, err = Open(Config{
		Dir: b.r.dir, Editions: []Edition{{b.r.rules, b.r.profile(), b.r.rules.Dealer(nil)}}, Limits: b.r.limits, Log: slog.New(slog.NewTextHandler(b, nil)),
		LobbyChat: b.r.lobbyChat,
		machine:   machine{b.wall, cmp.Or(b.r.beatEvery, beatEvery)},
	})
	must(b.r.t, err)
}

func (b *bubble) wall() time.Time {
	if until := b.pausedUntil.Load(); until != nil {
		time.Sleep(time.Until(*until))
	}
	return time.Now().Add(time.Duration(b.wallShift.Load()))
}

// forDays has the relay beat seldom, for a test that sleeps through days.
func (r *rig) forDays() *rig {
	r.beatEvery = time.Minute
	return r
}

func (b *bubble) stop() { must(b.r.t, b.Close()) }

// kill carries on from a copy of the files as they are now.
func (b *bubble) kill() {
	synctest.Wait() // the two files must be of one moment
	next := b.r.t.TempDir()
	for _, name := range []string{"relay.db", "relay.db-wal"} {
		data, err := os.ReadFile(filepath.Join(b.r.dir, name))
		must(b.r.t, err)
		must(b.r.t, os.WriteFile(filepath.Join(next, name), data, 0o600))
	}
	b.stop()
	b.r.dir = next
}

// outage is a crash that lasts.
func (r *rig) outage(length time.Duration) {
	r.settle()
	r.kill()
	time.Sleep(length)
	r.start()
}

type addressedPipe struct {
	net.Conn
	remote  net.Addr
	traffic *atomic.Int64
}

func (p addressedPipe) RemoteAddr() net.Addr { return p.remote }

func (p addressedPipe) Read(data []byte) (int, error) {
	n, err := p.Conn.Read(data)
	p.traffic.Add(int64(n))
	return n, err
}

func (p addressedPipe) Write(data []byte) (int, error) {
	p.traffic.Add(int64(len(data)))
	return p.Conn.Write(data)
}

func (b *bubble) connect(bool) net.Conn {
	conn, _ := b.pipe(nil)
	return conn
}

// pipe connects, and counts the bytes that pass either way.
func (b *bubble) pipe(secure *tls.Config) (net.Conn, *atomic.Int64) {
	near, far := net.Pipe()
	traffic := new(atomic.Int64)
	b.accept(addressedPipe{far, &net.TCPAddr{IP: net.ParseIP(b.r.address), Port: 1}, traffic}, secure)
	return near, traffic
}

func (b *bubble) cut(p *peer)     { _ = p.conn.Close() }
func (b *bubble) giveFloor(*peer) { synctest.Wait() }
func (b *bubble) census() Census  { return b.Census() }

func (b *bubble) settle() {
	time.Sleep(50 * time.Millisecond)
	synctest.Wait()
}

func (b *bubble) serveHTTP(request *http.Request) *http.Response {
	response := httptest.NewRecorder()
	request.TLS = &tls.ConnectionState{}
	b.withMetrics(b.api()).ServeHTTP(response, request)
	return response.Result()
}

func (b *bubble) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.logged.Write(p)
}

func (b *bubble) log() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.logged.String()
}
