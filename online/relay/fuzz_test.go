package relay

import (
	"bytes"
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"linklings/online/protocol"
)

// FuzzRequests sends a client's lines in each state, and then runs the relay
// down. A line that starts with a digit is a script instead: each
// three bytes of it are a wait, one of the people present, and a well-formed
// request, a drop, a resume or a crash.
func FuzzRequests(f *testing.F) {
	// Waiting for a disk would be four fifths of each run.
	if _, err := os.Stat("/dev/shm"); err == nil {
		f.Setenv("TMPDIR", "/dev/shm")
	}
	// No two runs cover quite the same code, so shrinking an input never ends by itself.
	_ = flag.Set("test.fuzzminimizetime", "1x")
	ways := situations()
	states := slices.Sorted(maps.Keys(ways))
	for state := range states {
		f.Add(uint8(state), []byte("0\x01\x11"+"0\x00\x1a"+"7\x02\x2d"+"0\x02\x2e"+"0\x00\x2f"+"0\x01\x26\n"+[]string{
			`{"type":"room_msg","seq":1,"match":"$match","msg":{"type":"hash","step":1,"parts":[]}}`,
			`{"type":"tour_kick","id":"$other","ban":true}`,
			`{"type":"room_join","code":"$code","as":"spectator","profile":{"engine":1,"rule":[]}}`,
		}[state%3]))
	}
	waits := []time.Duration{0, 0, 0, 0, 0, time.Second, 5 * time.Second, 40 * time.Second, 130 * time.Second, 11 * time.Minute}
	f.Fuzz(func(t *testing.T, state uint8, input []byte) {
		onFakeClock(t, unlimited(), func(r *rig) {
			s := ways[states[int(state)%len(states)]](r)
			wellFormed := requests(r, s)
			names := strings.NewReplacer("$match", s.match, "$code", s.code, "$other", s.other)
			for line := range bytes.Lines(input[:min(len(input), 600)]) {
				if line[0] < '0' || line[0] > '9' {
					s.raw("%s", names.Replace(string(line)))
					continue
				}
				for ; len(line) >= 3; line = line[3:] {
					time.Sleep(waits[int(line[0]-'0')%len(waits)])
					r.peers[int(line[1])%len(r.peers)].obey(int(line[2]), wellFormed)
				}
			}
			for _, p := range r.peers {
				readable(p)
				p.drop()
			}
			runDown(r)
		})
	})
}

func (p *peer) obey(order int, requests [][]byte) {
	switch order %= len(requests) + 3; order - len(requests) {
	case 0:
		p.drop()
	case 1:
		old := p.conn
		p.connect()
		p.send(protocol.Resume{Session: p.welcome.Session, Features: p.welcome.Features})
		p.r.settle()
		_ = old.Close()
	case 2:
		p.r.crash()
	default:
		p.raw("%s", requests[order])
	}
}
