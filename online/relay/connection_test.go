package relay

import (
	"crypto/tls"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"linklings/link"
	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

func TestASocketThatNeverBindsIsSwept(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		p := r.dial()
		time.Sleep(29 * time.Second)
		p.raw(`{"t":0.10000000000000001,"type":"ping"}`)
		equal(r.t, "the pong", string(p.line("pong")), `{"type":"pong","t":0.10000000000000001}`)
		equal(r.t, "closed at 29 s", p.closed(), false)
		time.Sleep(time.Second)
		equal(r.t, "closed at 30 s", p.closed(), true)
	})
}

func TestASilentClientIsPingedThenDroppedThenForgotten(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann := r.classic("Ann")
		equal(r.t, "the heartbeat", ann.welcome.HeartbeatMS, 20000)
		ann.mu.Lock()
		ann.deaf = true
		ann.mu.Unlock()
		time.Sleep(19 * time.Second)
		equal(r.t, "at 19 s", ann.heard(), "")
		time.Sleep(time.Second)
		equal(r.t, "at 20 s", ann.heard(), "ping")
		time.Sleep(39 * time.Second)
		equal(r.t, "closed at 59 s", ann.closed(), false)
		time.Sleep(time.Second)
		equal(r.t, "closed at 60 s", ann.closed(), true)

		time.Sleep(119 * time.Second)
		ann.resume(protocol.Resume{})
		ann.drop()
		time.Sleep(2 * time.Minute)
		ann.connect()
		ann.refused(protocol.Resume{Session: ann.welcome.Session, Features: ann.welcome.Features}, protocol.ResumeExpired)
		ann.refused(protocol.Resume{Session: "guess"}, protocol.ResumeUnknown)
		ann.send(protocol.Hello{Name: "Ann"})
		equal(r.t, "resumed after a new hello", expect[protocol.Welcome](ann).Resumed, false)
	})
}

func TestAnIdlePlayerCostsUnderTenBytesASecond(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		const beats = 30
		inside := r.backend.(*bubble)
		certificate, err := inside.ownCertificate()
		must(r.t, err)
		pipe, traffic := inside.pipe(&tls.Config{Certificates: []tls.Certificate{certificate}})
		ann, busy := &peer{r: r, t: r.t}, r.player("Busy")
		ann.use(tls.Client(pipe, &tls.Config{InsecureSkipVerify: true}))
		ann.send(refereedHello("Ann"), protocol.LobbyQuery{}, protocol.LobbyHide{})
		latest[protocol.LobbyList](ann)
		before := traffic.Load()
		for range beats {
			busy.send(protocol.RoomCreate{Profile: r.profile()})
			time.Sleep(heartbeat)
			busy.send(protocol.RoomClose{})
			ann.send(protocol.Ping{T: time.Now().UnixMilli()})
		}
		equal(r.t, "pongs", strings.Count(ann.heard(), "pong"), beats)
		perSecond := float64(traffic.Load()-before) / (beats * heartbeat.Seconds())
		r.t.Logf("%.1f bytes a second, both ways, of TLS records", perSecond)
		equal(r.t, "under ten", perSecond < 10, true)
	})
}

func TestOtherVersionsAreToldToUpgrade(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		newer := refereedHello("Ann")
		newer.EngineVersion = "9.0.0"
		for want, hello := range map[string]protocol.Hello{"protocol 2, not 3": {Protocol: 3}, "this game has 9.0.0": newer} {
			p := r.dial()
			p.send(hello)
			if got := expect[protocol.UpgradeRequired](p); got.Protocol != 2 || !strings.Contains(got.Text, want) {
				r.t.Fatalf("got %+v", got)
			}
			p.awaitHangUp()
		}
	})
}

func TestASessionHasOneConnection(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		first, second := r.player("Ann"), r.dial()
		second.send(protocol.Resume{Session: first.welcome.Session, Features: first.welcome.Features})
		equal(r.t, "why the first is dropped", expect[protocol.Goodbye](first.peer).Reason, protocol.Replaced)
		first.awaitHangUp()
		second.send(protocol.LobbyQuery{})
		equal(r.t, "people online", expect[protocol.LobbyList](second).Online, 1)
	})
}

func TestTheReplacedConnectionStartsNoSeatHold(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		first, second := r.player("Ann"), r.dial()
		second.send(protocol.Resume{Session: first.welcome.Session, Features: first.welcome.Features})
		time.Sleep(10 * time.Minute)
		second.send(protocol.LobbyQuery{})
		equal(r.t, "people online", expect[protocol.LobbyList](second).Online, 1)
	})
}

func TestCaps(t *testing.T) {
	limits := Limits{Connections: 4, ConnectionsPerAddress: 3, Rooms: 1, LineSize: 1000, Rates: map[string]Rate{"code_query": {2, time.Hour}}}
	withRelay(t, limits, func(r *rig) {
		ann, bob, cyd := r.player("Ann"), r.player("Bob"), r.player("Cyd")
		equal(r.t, "one too many at an address", expect[protocol.Goodbye](r.dial()).Reason, protocol.RelayFull)
		r.address = "127.0.0.2"
		r.player("Dee")
		equal(r.t, "one too many in all", expect[protocol.Goodbye](r.dial()).Reason, protocol.RelayFull)

		ann.send(protocol.RoomCreate{Profile: r.profile()})
		r.settle()
		bob.refused(protocol.RoomCreate{Profile: r.profile()}, protocol.RelayFull)
		for _, want := range []protocol.Reason{protocol.NotFound, protocol.NotFound, protocol.RateLimited} {
			bob.refused(protocol.CodeQuery{Code: "222222"}, want)
		}

		cyd.raw(`{"type":"ping","pad":"%s"}`, strings.Repeat("x", 1000))
		cyd.awaitHangUp()
		r.awaitConnections(3)
		eve := r.player("Eve")
		_, _ = eve.conn.Write(make([]byte, 2*wire.MaxMessage)) // a line with no end, which the relay cuts short
		eve.awaitHangUp()
	})
}

// awaitConnections asks again and again, since a place is given up only after
// its socket has closed.
func (r *rig) awaitConnections(want int) {
	r.t.Helper()
	for deadline := time.Now().Add(patience); r.census().Connections != want; {
		equal(r.t, "still in time", time.Now().Before(deadline), true)
	}
}

func TestAddressesAreCountedByHousehold(t *testing.T) {
	for remote, want := range map[string]string{
		"192.0.2.7:5": "192.0.2.7", "[::ffff:192.0.2.7]:5": "192.0.2.7", "[2001:db8::1:2]:5": "2001:db8::/64", "[fe80::1%eth0]:5": "fe80::/64",
	} {
		equal(t, remote, addressOf(remote), want)
	}
}

func TestAFloodIsSlowedToTheLineRate(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		p, began := r.classic("Ann"), time.Now()
		for range 1024 + 2000 {
			p.raw("junk")
		}
		equal(r.t, "seconds taken", time.Since(began).Round(time.Second), 10*time.Second)
		equal(r.t, "lines logged", strings.Count(r.log(), "\n") < 20, true)
	})
}

func TestSixtyFourPlayersBehindOneRouterHoldATournament(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		var names []string
		for i := range 64 {
			names = append(names, fmt.Sprint("Pupil ", i))
			r.account(names[i])
		}
		players := r.tournament(protocol.Settings{}, names...)
		start(players...)
		playUntil(players[0].atStep(2), players...)
		equal(r.t, "matches in play", r.census().Matches, 32)
	})
}

func TestASlowReaderIsDroppedAndDelaysNobody(t *testing.T) {
	withRelay(t, Limits{Backlog: 64 << 10}, func(r *rig) {
		ann, bob, start := r.classicRoom(protocol.Battle)
		slow := r.connect(false) // which is never read
		_, err := fmt.Fprintf(slow, "%s\n%s\n", wire.MustEncode(protocol.Hello{Name: "Slow"}), wire.MustEncode(protocol.RoomJoin{Code: start.Code, As: protocol.Spectator, Profile: classicProfile()}))
		must(r.t, err)
		equal(r.t, "spectators", len(expect[protocol.RoomState](bob).Spectators), 1)
		// Bob gets each message while the system's buffers fill, and then the relay's.
		for seq := 1; metric(r.page(http.MethodGet, "/metrics", ""), "slow_readers_total") == 0; {
			equal(r.t, "less than 64 MB has been sent", seq < 2000, true)
			for range 32 {
				ann.raw(`{"type":"room_msg","seq":%d,"msg":{"type":"hash","pad":"%s"}}`, seq, strings.Repeat("x", 30<<10))
				equal(r.t, "what Bob gets", expect[protocol.RoomMsg](bob).ClientSeq, seq)
				seq++
			}
		}
		r.awaitConnections(2)
	})
}

// No request is known to make the real program panic, so this one is given a
// route that does.
func TestAPanicCostsOneConnectionOrOneRoom(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		inside := r.backend.(*bubble)
		inside.panics = 2
		inside.routes["boom"] = route{policy: policy{who: anyone, rate: Rate{1, time.Second}}, run: func(*connection, []byte) error { panic("in a handler") }}
		ann, bob := r.duel(protocol.Settings{})
		cyd, dee, _ := r.classicRoom(protocol.Battle)

		cyd.raw(`{"type":"boom"}`)
		equal(r.t, "the sender is dropped", cyd.closed(), true)
		cyd.resume(protocol.Resume{})
		_ = inside.venues.Act(dee.id, venue.InVenue, func(venue.Caller) error { panic("in a room") })
		equal(r.t, "why the room closed", expect[protocol.RoomClosed](cyd).Reason, protocol.Closed)
		playUntil(ann.finished(1), ann, bob)
		equal(r.t, "rooms", r.census().Rooms, 1)
	})
}

func TestClosingTellsTheClientsAndKeepsEverything(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		playUntil(ann.atStep(2), ann, bob)
		if _, err := Open(Config{Dir: r.dir}); err == nil || !strings.Contains(err.Error(), "already running") {
			r.t.Fatalf("a second relay on the folder gave %v", err)
		}
		r.stop()
		equal(r.t, "the goodbye", expect[protocol.Goodbye](ann.peer).Reason, protocol.Stopping)
		r.start()
		ann.comeBack()
		bob.comeBack()
		playUntil(ann.finished(1), ann, bob)
		equal(r.t, "how", ann.results[0].How, link.Played)
	})
}
