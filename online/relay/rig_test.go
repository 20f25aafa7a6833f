package relay

import (
	"database/sql"
	"encoding/json"
	"flag"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"linklings/battle"
	"linklings/online/internal/relaytest"
	"linklings/online/relay/internal/venue"
)

// A test runs withRelay, against the real program over loopback sockets, unless
// it is about a timer: then it runs onFakeClock. One rig serves both.

// patience is generous, for a loaded machine. No test waits it out.
const patience = time.Minute

func TestMain(m *testing.M) {
	// Most of a test's time goes in waiting for another process. A fuzzer's does not.
	if flag.Parse(); flag.Lookup("test.fuzz").Value.String() == "" {
		_ = flag.Set("test.parallel", "6")
	}
	os.Exit(m.Run())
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

// backend is where a rig's relay runs.
type backend interface {
	start()
	// kill gives the relay no chance to do more, and stop lets it finish.
	kill()
	stop()
	connect(secure bool) net.Conn
	// cut closes a peer's connection, and returns once the relay has noticed.
	cut(p *peer)
	// giveFloor makes what a peer says next come after all that others have said.
	giveFloor(p *peer)
	// settle lets all that is under way arrive.
	settle()
	serveHTTP(request *http.Request) *http.Response
	census() Census
	log() string
}

// rig is a relay and the means to reach it.
type rig struct {
	backend
	t      *testing.T
	dir    string // the relay's own, in a data folder
	limits Limits
	rules  *battle.Rules
	// lobbyChat is for a relay on the fake clock, from its next start.
	lobbyChat bool
	// address is where the next peer comes from.
	address string
	peers   []*peer
	// beatEvery is for a relay on the fake clock, or 0.
	beatEvery time.Duration
	// arrivals is signalled when any peer gets a line or is hung up on.
	arrivals chan struct{}
}

func newRig(t *testing.T, dir string, limits Limits) *rig {
	return &rig{t: t, dir: dir, limits: limits, rules: relaytest.Rules(t, 1), address: "127.0.0.1", arrivals: make(chan struct{}, 1)}
}

func relayDir(t *testing.T) string { return filepath.Join(t.TempDir(), "relay") }

// crash is kill -9 and a new start.
func (r *rig) crash() {
	r.settle()
	r.kill()
	r.start()
}

// await waits for something that a line's arrival makes true.
func (r *rig) await(done func() bool) bool {
	for timeout := time.After(patience); !done(); {
		select {
		case <-r.arrivals:
		case <-timeout:
			return false
		}
	}
	return true
}

// query reads one row from the relay's database.
func (r *rig) query(statement string, into ...any) {
	r.t.Helper()
	r.settle()
	db, err := sql.Open("sqlite", filepath.Join(r.dir, "relay.db")+"?_pragma=busy_timeout(60000)")
	must(r.t, err)
	defer db.Close()
	must(r.t, db.QueryRow(statement).Scan(into...))
}

func (r *rig) lastRecord() (record venue.Record) {
	r.t.Helper()
	var doc []byte
	r.query("SELECT doc FROM matches ORDER BY id DESC", &doc)
	must(r.t, json.Unmarshal(doc, &record))
	return record
}
