package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/BurntSushi/toml"

	"linklings/link/wire"
	"linklings/online/protocol"
)

const welcome = `{"type":"lobby_welcome","session":"s","you":{"id":"a","name":"Ann"},"heartbeatMs":20000,"features":["refereed"]}`

// A mockRelay is the far end of a client's in-memory connections.
type mockRelay struct {
	*Client
	conn atomic.Pointer[net.Conn]
	// dials holds the time of each connection, and heard counts lines.
	dials atomic.Pointer[[]time.Time]
	heard atomic.Int64
	down  atomic.Bool // it takes no connection, and answers nothing
}

func (m *mockRelay) dialled() []time.Time { return *m.dials.Load() }

func startMock(t *testing.T, greeting string) *mockRelay {
	m := &mockRelay{Client: newClient(Config{Name: "Ann"})}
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

func (m *mockRelay) serve(conn net.Conn, greeting string) {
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
		case kind == "ping":
			fmt.Fprintln(conn, strings.Replace(string(line), "ping", "pong", 1))
		}
	}
}

func (m *mockRelay) say(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(*m.conn.Load(), line)
	}
	synctest.Wait()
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

func hostileLines() []string {
	return []string{
		`nonsense`, `[]`, `{}`, `{"type":7}`, `{"type":"from_the_future","x":[1]}`, "\xff\xfe",
		`{"type":"room_state"}`, `{"type":"room_state","code":"RRRRRR","players":[{},{},{}]}`,
		`{"type":"lobby_welcome","session":"other","you":{"id":"b"},"features":["refereed"]}`,
		`{"type":"room_msg","seq":-1,"match":"m","msg":{}}`, `{"type":"room_msg","seq":1,"match":"stale","msg":{"type":"forfeit"}}`,
		`{"type":"room_replay","match":"m","yourSeq":2000000000}`, `{"type":"room_replay","match":"m","yourSeq":-5}`,
		`{"type":"room_clock","match":"m","at":9e18,"sides":[{"stepMs":-1}]}`,
		`{"type":"room_result","match":"stale","winnerId":"b"}`, `{"type":"room_closed","reason":"kicked","code":"OTHER2"}`,
		`{"type":"tour_closed","reason":"kicked","code":"OTHER2"}`, `{"type":"room_emote","emote":"buy gold","from":"b"}`,
		`{"type":"tour_state","code":"TTTTTT","draw":{"version":1,"rounds":1,"matches":[{"id":1,"round":1,"fromA":{"match":9}}]}}`,
		`{"type":"join_error","reason":"full"}`, `{"type":"pong","t":99999}`, `{"type":"replay_part","data":"AAAA"}`,
		`{"type":"trade_outcome","trade":"x","done":true}`, `{"type":"lobby_delta","removed":["nobody"]}`,
		`{"type":"x","deep":` + strings.Repeat("[", 500) + strings.Repeat("]", 500) + `}`,
	}
}

func TestHostileMessagesChangeNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := startMock(t, welcome)
		m.say(inMatch()...)
		before := m.State()
		for _, line := range hostileLines() {
			m.say(line)
			s := m.State()
			if s.Status != Online || s.You != before.You || s.Room != before.Room || s.Tour != before.Tour || s.Game.Over() || len(m.Notices()) > 0 {
				t.Fatalf("%.100s left %+v", line, s)
			}
		}
		if len(m.dialled()) != 1 || len(before.Game.log) != 0 {
			t.Fatalf("%d connections, and the log holds %v", len(m.dialled()), before.Game.log)
		}
	})
}

func TestFloodsAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := startMock(t, welcome)
		m.say(inMatch()...)
		for seq := range 200 {
			m.say(`{"type":"room_emote","emote":"wow"}`)
			if seq < 45 {
				m.say(fmt.Sprintf(`{"type":"room_msg","seq":%d,"match":"m","msg":{"pad":"%s"}}`, seq+1, strings.Repeat("x", 200<<10)))
			}
		}
		if n := len(m.Notices()); n > 32 || !m.State().Game.Over() {
			t.Fatalf("%d notices; game over: %v", n, m.State().Game.Over())
		}
		m.say(strings.Repeat("x", wire.MaxMessage+1))
		if m.State().Status != Reconnecting {
			t.Fatal("an endless line was not hung up on")
		}
	})
}

func TestClientStopsForGood(t *testing.T) {
	for greeting, want := range map[string]string{
		`{"type":"lobby_welcome","session":"s","you":{"id":"a"}}`:      "online.fault.outdated", // it would mean playing without commits
		`{"type":"upgrade_required","protocol":2,"engineVersion":"9"}`: "online.fault.outdated",
		`{"type":"goodbye","reason":"banned"}`:                         "online.refused.banned",
		`{"type":"join_error","reason":"<b>new</b>"}`:                  "online.refused.other",
		`HTTP/1.1 400 Bad Request`:                                     "online.fault.unanswered",
	} {
		synctest.Test(t, func(t *testing.T) {
			m := startMock(t, greeting)
			pass(time.Hour)
			worded, _ := m.State().Err.(interface{ Message() (string, []string) })
			if key, _ := worded.Message(); m.State().Status != Stopped || key != want || len(m.dialled()) != 1 {
				t.Errorf("%s: %s after %d connections, want %s", greeting, key, len(m.dialled()), want)
			}
		})
	}
}

func TestIdleClientOnlyBeats(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := startMock(t, welcome)
		pass(time.Second)
		m.heard.Store(0)
		pass(10 * time.Minute)
		if m.heard.Load() != 30 || len(m.dialled()) != 1 {
			t.Fatalf("in ten minutes it sent %d lines", m.heard.Load())
		}
	})
}

func TestSilentRelayIsRetriedWithBackOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := startMock(t, welcome)
		m.down.Store(true)
		if err := m.Do(t.Context(), protocol.LobbyQuery{}); !errors.Is(err, Offline) {
			t.Fatalf("an unanswered request gave %v", err)
		}
		pass(2 * time.Minute)
		gaps := map[time.Duration]bool{}
		for i := 8; i < len(m.dialled()); i++ {
			gap := m.dialled()[i].Sub(m.dialled()[i-1])
			if gaps[gap] = true; gap < longestRetry/2 || gap > 2*longestRetry {
				t.Errorf("waited %v", gap)
			}
		}
		m.down.Store(false)
		if pass(time.Minute); len(gaps) < 3 || m.State().Status != Online {
			t.Fatalf("gaps %v, then %+v", gaps, m.State())
		}
	})
}

func TestFlakyLinkIsRetriedAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := startMock(t, welcome)
		for range 10 {
			pass(2 * time.Second)
			(*m.conn.Load()).Close()
			if pass(2 * firstRetry); m.State().Status != Online {
				t.Fatalf("still away after connection %d", len(m.dialled()))
			}
		}
	})
}

func TestResultMissedWhileAwayComesFromTheBracket(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := startMock(t, welcome)
		m.say(inMatch()...)
		m.say(`{"type":"tour_delta","code":"TTTTTT","matches":[{"id":1,"round":1,"a":"a","b":"b","state":"done","winner":"b","games":[{"winner":"b","how":"disconnect"}]}]}`,
			`{"type":"room_closed","reason":"closed","code":"RRRRRR"}`)
		if result, _ := m.State().Game.Result(); result.Winner != "Bo" || result.How != protocol.HowDisconnect {
			t.Fatalf("result %+v", result)
		}
	})
}

func TestClockStopsForWhoeverHasChosen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := startMock(t, welcome)
		m.say(append(inMatch(), `{"type":"room_clock","match":"m","step":1,"sides":[{"stepMs":9000},{"stepMs":9000}]}`,
			`{"type":"room_msg","seq":1,"side":"guest","match":"m","msg":{"type":"commit","step":1}}`)...)
		channel := m.State().Game.Open(t.Context())
		<-channel.Inbox()
		if sides := (<-channel.Inbox()).Clock.Sides; !sides[0].Running || sides[1].Running {
			t.Fatalf("after their commit: %+v", sides)
		}
		channel.Send([]byte(`{"type":"commit","step":1}`))
		if sides := (<-channel.Inbox()).Clock.Sides; sides[0].Running {
			t.Fatalf("after ours: %+v", sides)
		}
	})
}

func TestAbsenceCostsNothingWhileARestartedRelayHoldsTheClocks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		now := time.Now()
		m := startMock(t, strings.Replace(welcome, "{", fmt.Sprintf(`{"serverTime":%d,`, now.UnixMilli()), 1))
		m.say(append(inMatch(), fmt.Sprintf(`{"type":"room_clock","match":"m","step":1,"at":%d,"heldUntil":%d,"sides":[{},{"reserveMs":90000,"away":true}]}`,
			now.UnixMilli(), now.Add(time.Minute).UnixMilli()))...)
		clock := (<-m.State().Game.Open(t.Context()).Inbox()).Clock
		for after, want := range map[time.Duration]time.Duration{50 * time.Second: 90 * time.Second, 70 * time.Second: 80 * time.Second} {
			if got := clock.Left(1, now.Add(after)).Reserve; got != want {
				t.Errorf("after %v the reserve is %v, not %v", after, got, want)
			}
		}
	})
}

func TestEveryRefusalHasItsSentence(t *testing.T) {
	var text struct {
		Online struct{ Refused, Differs, Fault map[string]string }
	}
	if _, err := toml.DecodeFile("../../assets/editions/common/text/en/online.toml", &text); err != nil {
		t.Fatal(err)
	}
	for _, reason := range wordedReasons() {
		if text.Online.Refused[string(reason)] == "" {
			t.Errorf("no words for %s", reason)
		}
	}
	for _, field := range profileFields() {
		if text.Online.Differs[field] == "" {
			t.Errorf("no words for a difference in %s", field)
		}
	}
	for _, fault := range []Fault{Unreachable, NotARelay, KeyChanged, Outdated, Offline, Unanswered, Garbled} {
		if text.Online.Fault[string(fault)] == "" {
			t.Errorf("no words for %s", fault)
		}
	}
}

// FuzzRelay feeds a client whatever a relay might say, and then reads the
// state as a scene would.
func FuzzRelay(f *testing.F) {
	for _, line := range append(hostileLines(), strings.Join(inMatch(), "\n")) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, lines string) {
		synctest.Test(t, func(t *testing.T) {
			m := startMock(t, welcome)
			m.say(append(inMatch(), lines)...)
			s := m.State()
			if s.Called(); s.Game != nil {
				s.Game.Open(t.Context()).Send([]byte(`{}`))
				if len(s.Game.Room.Players) != 2 {
					t.Fatal("a game does not have two players")
				}
			}
			if s.Tour != nil && s.Tour.Bracket != nil {
				s.Tour.Bracket.Champion()
				if len(s.Tour.Bracket.Standings()) > 256 {
					t.Fatal("a bracket is too large")
				}
			}
		})
	})
}
