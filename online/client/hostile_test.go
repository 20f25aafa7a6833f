package client

import (
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"linklings/link"
	"linklings/link/wire"
	"linklings/online/internal/relaytest"
	"linklings/online/protocol"
)

func hostileLines() []string {
	return []string{
		`nonsense`, `[]`, `{}`, `{"type":7}`, `{"type":"from_the_future","x":[1]}`, "\xff\xfe",
		`{"type":"room_state"}`, `{"type":"room_state","code":"RRRRRR","players":[{},{},{}]}`,
		`{"type":"lobby_welcome","session":"other","you":{"id":"b"},"features":["views"]}`,
		`{"type":"room_msg","seq":-1,"match":"m","msg":{}}`, `{"type":"room_msg","seq":1,"match":"stale","msg":{"type":"forfeit"}}`,
		`{"type":"room_replay","match":"m","yourSeq":2000000000}`, `{"type":"room_replay","match":"m","yourSeq":-5}`,
		`{"type":"room_clock","match":"m","at":9e18,"sides":[{"stepMs":-1}]}`,
		`{"type":"battle_step","match":"m","from":7,"step":8}`, `{"type":"battle_step","match":"stale","step":1}`,
		`{"type":"room_result","match":"stale","winnerId":"b"}`, `{"type":"room_closed","reason":"kicked","code":"OTHER2"}`,
		`{"type":"tour_closed","reason":"kicked","code":"OTHER2"}`, `{"type":"room_emote","emote":"buy gold","from":"b"}`,
		`{"type":"tour_state","code":"TTTTTT","draw":{"version":1,"rounds":1,"matches":[{"id":1,"round":1,"fromA":{"match":9}}]}}`,
		`{"type":"join_error","reason":"full"}`, `{"type":"pong","t":99999}`, `{"type":"replay_part","data":"AAAA"}`,
		`{"type":"trade_outcome","trade":"x","done":true}`, `{"type":"lobby_delta","removed":["nobody"]}`,
		`{"type":"x","deep":` + strings.Repeat("[", 500) + strings.Repeat("]", 500) + `}`,
	}
}

func TestHostileMessagesChangeNothing(t *testing.T) {
	t.Parallel()
	m := listenMock(t)
	m.say(inMatch()...)
	before := m.State()
	for _, line := range hostileLines() {
		m.say(line)
		s := m.State()
		if s.Status != Online || s.You != before.You || s.Room != before.Room || s.Tour != before.Tour || s.Match.Over() || len(m.Notices()) > 0 {
			t.Fatalf("%.100s left %+v", line, s)
		}
	}
	if len(m.dialled()) != 1 || len(before.Match.log)+len(before.Match.battle.reports) != 0 {
		t.Fatalf("%d connections, and the log holds %v", len(m.dialled()), before.Match.log)
	}
}

func TestFloodsAreBounded(t *testing.T) {
	t.Parallel()
	m := listenMock(t)
	m.say(inMatch()...)
	for seq := range 200 {
		m.say(`{"type":"room_emote","emote":"wow"}`)
		if seq < 130 {
			m.say(fmt.Sprintf(`{"type":"battle_step","match":"m","step":%d,"more":true,"events":[{"line":"%s"}]}`, seq+1, strings.Repeat("x", 200<<10)))
		}
	}
	if n := len(m.Notices()); n > 32 || !m.State().Match.Over() {
		t.Fatalf("%d notices; game over: %v", n, m.State().Match.Over())
	}
	m.down.Store(true)
	fmt.Fprint(*m.conn.Load(), strings.Repeat("x", 2*wire.MaxMessage))
	if s := (&player{Client: m.Client, t: t}).await("a hang-up", func(s State) bool { return s.Status == Reconnecting }); errors.Is(s.Err, Unanswered) {
		t.Fatal("an endless line was waited out")
	}
}

func TestResultMissedWhileAwayComesFromTheBracket(t *testing.T) {
	t.Parallel()
	m := listenMock(t)
	m.say(inMatch()...)
	m.say(`{"type":"tour_delta","code":"TTTTTT","matches":[{"id":1,"round":1,"a":"a","b":"b","state":"done","winner":"b","games":[{"winner":"b","how":"disconnect"}]}]}`,
		`{"type":"room_closed","reason":"closed","code":"RRRRRR"}`)
	if result := m.Notices()[0].(protocol.RoomResult); result.Winner != "Bo" || result.How != link.Disconnect {
		t.Fatalf("result %+v", result)
	}
}

// FuzzRelay feeds a client whatever a relay might say, and then reads the
// state as a scene would.
func FuzzRelay(f *testing.F) {
	// No two runs cover quite the same code, so shrinking an input never ends by itself.
	_ = flag.Set("test.fuzzminimizetime", "20x")
	for _, line := range append(hostileLines(), strings.Join(inMatch(), "\n")) {
		f.Add(line)
	}
	rules := relaytest.Rules(f, 2)
	f.Fuzz(func(t *testing.T, lines string) {
		synctest.Test(t, func(t *testing.T) {
			m := startMock(t, welcome)
			m.say(append(inMatch(), lines)...)
			s := m.State()
			if s.Called(); s.Match != nil {
				s.Match.Open(t.Context()).Send([]byte(`{}`))
				s.Match.Room.Profile.Fingerprint = rules.Fingerprint()
				source, err := s.Match.Source(rules)
				must(t, err)
				source.Poll()
				if len(s.Match.Room.Players) != 2 {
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
