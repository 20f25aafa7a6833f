package onlinetab_test

import (
	"crypto/tls"
	"fmt"
	"net"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"linklings/link/wire"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

// lyingRelay welcomes one client, answers its pings, and says whatever it is
// given. say returns once the client has taken the line in.
func lyingRelay(t *testing.T) (invite protocol.Invite, say func(line string)) {
	lender := httptest.NewTLSServer(nil) // only for its certificate
	lender.Close()
	listener := must(tls.Listen("tcp", "127.0.0.1:0", &tls.Config{Certificates: lender.TLS.Certificates}))
	t.Cleanup(func() { listener.Close() })
	current, taken := make(chan net.Conn, 1), make(chan bool, 1)
	go func() {
		conn, err := listener.Accept()
		listener.Close() // so the game's claim of its name fails at once
		if err != nil {
			return
		}
		defer conn.Close()
		fmt.Fprintln(conn, `{"type":"lobby_welcome","session":"s","you":{"id":"a","name":"Ann"},"features":["views"]}`)
		current <- conn
		for reader := wire.NewReader(conn); ; {
			line, err := reader.Next()
			if err != nil {
				return
			}
			if kind, _ := wire.TypeOf(line); kind == "ping" {
				fmt.Fprintln(conn, strings.Replace(string(line), "ping", "pong", 1))
			} else if kind == "pong" {
				taken <- true
			}
		}
	}()
	return protocol.Invite{Host: "127.0.0.1", Port: listener.Addr().(*net.TCPAddr).Port}, func(line string) {
		conn := <-current
		fmt.Fprintln(conn, line+"\n"+`{"type":"ping","t":1}`)
		<-taken
		current <- conn
	}
}

// twisted gives a message once for each of its numbers and strings set to something absurd.
func twisted(m wire.Message) []string {
	line := string(must(wire.Encode(m)))
	var lines []string
	for _, at := range regexp.MustCompile(`:(\d+|"[^"]*")`).FindAllStringIndex(line, -1)[1:] {
		values := []string{"-1", "0", "7", "2000000000"}
		if line[at[0]+1] == '"' {
			values = []string{`""`, `"{x}\u0000\n"`, `"final"`}
		}
		for _, value := range values {
			lines = append(lines, line[:at[0]+1]+value+line[at[1]:])
		}
	}
	return append(lines, line)
}

func TestHostileStatesAreDrawnWithoutHarm(t *testing.T) {
	invite, say := lyingRelay(t)
	p := launch(t, "Ann")
	p.enter(invite, "")
	p.See("Nothing is on yet")
	ann, bob := protocol.Person{ID: "a", Name: "Ann"}, protocol.Person{ID: "b", Name: "Bob"}
	profile := edition("dawn").Profile()
	profile.Rule.PartySize = 2
	settings := protocol.Settings{}.WithDefaults()
	sweep := func(m wire.Message, shows string) {
		for _, line := range twisted(m) {
			say(line)
			p.Tick(2)
		}
		p.See(shows)
	}
	venue := protocol.Venue{Code: "ABCDEF", Players: 1, Settings: settings}
	sweep(protocol.LobbyList{
		Entries:     []protocol.Entry{{Person: bob, Intent: protocol.Tournament, Profile: profile, Venue: venue}},
		LobbyCounts: protocol.LobbyCounts{Total: 30, Page: 1},
	}, "2/2")
	seats := []protocol.Seat{{Person: ann, Online: true}, {Person: bob, HeldUntil: 5}}
	sweep(protocol.RoomState{Code: "ABCDEF", Intent: protocol.Battle, Profile: profile, Players: seats, Settings: settings}, "Away")
	for format, shows := range map[bracket.Format]string{bracket.Double: "Grand final", bracket.RoundRobin: "live"} {
		b := must(bracket.New(format, 1, []string{"a", "b"}))
		b.NextRound()
		sweep(protocol.TourState{
			TourHeader: protocol.TourHeader{Code: "TTTTTT", Stage: protocol.Running, Organiser: "a"},
			Profile:    profile, Rule: profile.Rule, Players: []protocol.Entrant{{Person: ann}, {Person: bob}}, Bracket: b,
		}, shows)
	}
}
