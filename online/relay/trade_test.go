package relay

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"testing"

	"linklings/battle"
	"linklings/online/protocol"
)

// sitting is a refereed trade room, spoken to as docs/protocol.md says.
type sitting struct {
	traders [2]*player
	token   string
	seq     [2]int
}

func (r *rig) sitting() *sitting {
	ann, bob := r.player("Ann"), r.player("Bob")
	ann.send(protocol.RoomCreate{Intent: protocol.Trade, Profile: r.profile()}, protocol.RoomReady{})
	bob.send(protocol.RoomJoin{Code: expect[protocol.RoomState](ann.peer).Code, Profile: r.profile()}, protocol.RoomReady{})
	return &sitting{traders: [2]*player{ann, bob}, token: expect[protocol.MatchStart](ann.peer).Match}
}

func (s *sitting) say(side int, format string, args ...any) {
	s.seq[side]++
	s.traders[side].send(protocol.RoomMsg{Seq: s.seq[side], Match: s.token, Msg: fmt.Appendf(nil, format, args...)})
}

func (s *sitting) trade(round int) string { return fmt.Sprint(s.token, "/", round) }

func (s *sitting) offer(round int) {
	for side, p := range s.traders {
		s.say(side, `{"type":"party","round":%d,"mons":%s}`, round, p.party())
		s.say(side, `{"type":"pick","round":%d,"index":1}`, round)
	}
}

func (s *sitting) confirm(side, round int) {
	pair, _ := json.Marshal([2]battle.Creature{s.traders[0].team[0], s.traders[1].team[0]})
	s.say(side, `{"type":"confirm","round":%d,"ok":true,"digest":"%x"}`, round, sha256.Sum256([]byte(s.trade(round)+"\n"+string(pair))))
}

func (p *player) ask(trade string) string {
	p.heard()
	p.send(protocol.TradeQuery{Trade: trade}, protocol.Ping{})
	p.r.settle()
	if lines := p.take(); len(lines) == 2 {
		m, _ := protocol.FromRelay().Decode(lines[0])
		return fmt.Sprint("done ", m.(protocol.TradeOutcome).Done)
	}
	return "open"
}

func TestTheRelayDecidesTradesAndRemembers(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		s := r.sitting()
		ann, bob := s.traders[0], s.traders[1]
		s.offer(1)
		s.confirm(0, 1)
		s.say(1, `{"type":"verdict","round":1,"done":true}`)
		equal(r.t, "after one confirmation", ann.ask(s.trade(1)), "open")
		bob.ask(s.trade(2)) // which must not spoil a round to come

		r.crash()
		bob.resume(protocol.Resume{Match: s.token})
		s.seq[1] = *expect[protocol.RoomReplay](bob.peer).YourSeq
		s.confirm(1, 1)
		verdict := expect[protocol.RoomMsg](bob.peer)
		equal(r.t, "the verdict", string(verdict.Side)+string(verdict.Msg), `{"type":"verdict","round":1,"done":true}`)

		r.crash()
		ann.resume(protocol.Resume{})
		bob.resume(protocol.Resume{})
		s.offer(2)
		s.confirm(0, 2)
		s.confirm(1, 2)
		s.offer(3)
		s.confirm(0, 3)
		bob.send(protocol.RoomLeave{})
		equal(r.t, "what Ann is told", expect[protocol.TradeOutcome](ann.peer), protocol.TradeOutcome{Trade: s.trade(3)})

		r.crash()
		later := r.player("Ann")
		for round, want := range []string{"done true", "done true", "done false"} {
			equal(r.t, "a later question", later.ask(s.trade(round+1)), want)
		}
	})
}
