package relay

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"linklings/battle"
	"linklings/online/internal/relaytest"
)

// process is the backend that runs linklings-relay.
type process struct {
	*relaytest.Process
	r       *rig
	pastLog string // of earlier runs
	speaker *peer  // who spoke last, if the relay may not have dealt with it
}

func withRelay(t *testing.T, limits Limits, test func(r *rig)) {
	t.Helper()
	if relaytest.Race() && !worthRacing(t.Name()) {
		t.Skip("not one of those that run under the race detector")
	}
	t.Parallel()
	r := newRig(t, relayDir(t), limits)
	// The program finds the tests' rules stored, like an earlier release's edition.
	earlier, err := Open(Config{Dir: r.dir, Rules: []*battle.Rules{r.rules}})
	must(t, err)
	must(t, earlier.Close())
	test(r.inProcess())
}

// worthRacing picks the tests that between them have the most going on at once.
// Under the race detector the program takes seconds to start.
func worthRacing(test string) bool {
	return regexp.MustCompile(`^TestCaps|Latecomers|Bystander|Closing|ClaimedName|CartsDataset|Kick|OneConnection|EveryState/entrant`).MatchString(test)
}

func (r *rig) inProcess() *rig {
	r.backend = &process{r: r}
	r.start()
	return r
}

func flagsFor(limits Limits) []string {
	l := limits.withDefaults()
	// The rig's own pings must not count. A later flag replaces these.
	flags := []string{"--rate=ping=1000000/1ns", "--rate=lines=1000000/1ns"}
	for name, most := range map[string]int{
		"connections": l.Connections, "connections-per-address": l.ConnectionsPerAddress, "rooms": l.Rooms, "spectators": l.Spectators, "bots": l.Bots,
		"accounts-per-address": l.AccountsPerAddress, "history": l.History, "datasets": l.Datasets, "line": l.LineSize, "backlog": l.Backlog,
		"cart-store": l.CartStore, "cart-size": l.CartSize,
	} {
		flags = append(flags, fmt.Sprintf("--max-%s=%d", name, most))
	}
	for name, rate := range l.Rates {
		flags = append(flags, fmt.Sprintf("--rate=%s=%d/%v", name, rate.Burst, rate.Every))
	}
	return flags
}

const dashboardPassword = "open sesame"

func (b *process) start() {
	if b.Process != nil {
		b.pastLog = b.log()
	}
	b.Process = relaytest.Start(b.r.t, filepath.Dir(b.r.dir), []string{"DASHBOARD_PASSWORD=" + dashboardPassword}, flagsFor(b.r.limits)...)
}

func (b *process) kill()       { b.Kill() }
func (b *process) log() string { return b.pastLog + b.Log() }

func (b *process) stop() {
	if runtime.GOOS == "windows" {
		b.r.t.Skip("Windows has no SIGTERM")
	}
	must(b.r.t, b.Process.Process.Signal(syscall.SIGTERM))
	must(b.r.t, b.Wait())
}

func (b *process) dialer() *net.Dialer {
	return &net.Dialer{Timeout: patience, LocalAddr: &net.TCPAddr{IP: net.ParseIP(b.r.address)}}
}

func (b *process) connect(secure bool) net.Conn {
	conn, err := b.dialer().Dial("tcp", b.Address(map[bool]string{true: "tls", false: "plain"}[secure]))
	if errors.Is(err, syscall.EADDRNOTAVAIL) {
		b.r.t.Skipf("this machine has no loopback address %s", b.r.address)
	}
	must(b.r.t, err)
	b.r.t.Cleanup(func() { _ = conn.Close() })
	if secure {
		return tls.Client(conn, b.Pinned())
	}
	return conn
}

// cut closes one direction, since the relay closes the other when it is done.
func (b *process) cut(p *peer) {
	b.giveFloor(p)
	_ = p.conn.(interface{ CloseWrite() error }).CloseWrite() // the relay may have hung up first
	p.awaitHangUp()
}

func (b *process) giveFloor(p *peer) {
	if b.speaker != nil && b.speaker != p {
		b.roundTrip(b.speaker)
	}
	b.speaker = p
}

// settle relies on the order of answers: a pong comes behind all that earlier
// requests, anyone's, had to say to that peer.
func (b *process) settle() {
	b.giveFloor(nil)
	b.roundTrip(b.r.peers...)
}

func (b *process) roundTrip(peers ...*peer) {
	for _, p := range peers {
		p.sendMarker()
	}
	for _, p := range peers {
		if !b.r.await(p.markerIsBack) {
			b.r.t.Fatalf("%s got no pong; log:\n%s", p.welcome.You.Name, b.log())
		}
	}
}

func (b *process) serveHTTP(request *http.Request) *http.Response {
	b.giveFloor(nil)
	request.URL.Scheme, request.URL.Host = "https", b.Address("tls")
	if request.URL.Path == "/metrics" {
		request.URL.Host = b.Address("metrics")
	}
	if _, _, operator := request.BasicAuth(); operator {
		request.URL.Scheme, request.URL.Host = "http", b.Address("dashboard")
	}
	web := http.Client{Timeout: patience, Transport: &http.Transport{DialContext: b.dialer().DialContext, TLSClientConfig: b.Pinned(), DisableKeepAlives: true}}
	response, err := web.Do(request)
	must(b.r.t, err)
	return response
}

// page fetches from the relay's port or, with a password, from the dashboard. What
// follows a question mark is sent as a form.
func (r *rig) page(method, path, password string) string {
	r.t.Helper()
	path, form, _ := strings.Cut(path, "?")
	request, err := http.NewRequestWithContext(r.t.Context(), method, path, strings.NewReader(form))
	must(r.t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if password != "" {
		request.SetBasicAuth("operator", password)
	}
	response := r.serveHTTP(request)
	defer response.Body.Close()
	var text strings.Builder
	_, err = io.Copy(&text, response.Body)
	must(r.t, err)
	equal(r.t, "the status of "+path, response.StatusCode, http.StatusOK)
	return text.String()
}

func metric(page, name string) int {
	value, _ := strconv.Atoi(regexp.MustCompile(`\nlinklings_relay_` + name + ` (\d+)`).FindStringSubmatch(page)[1])
	return value
}

func (b *process) census() Census {
	page := b.r.page(http.MethodGet, "/metrics", "")
	return Census{metric(page, "connections"), metric(page, "rooms"), metric(page, "tournaments"), metric(page, "matches")}
}
