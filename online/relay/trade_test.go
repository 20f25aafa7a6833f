package relay

import (
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/link/ruling"
	"linklings/online/protocol"
)

// sitting is a refereed trade room, spoken to as docs/protocol.md says.
type sitting struct {
	traders [2]*player
	token   string
	seq     [2]int
	// attended is sent with each confirmation.
	attended bool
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
	s.say(side, `{"type":"confirm","round":%d,"ok":true,"attended":%t,"digest":"%x"}`, round, s.attended, sha256.Sum256([]byte(s.trade(round)+"\n"+string(pair))))
}

func (p *player) ask(trade string) string {
	p.heard()
	p.send(protocol.TradeQuery{Trade: trade}, protocol.Ping{})
	p.r.settle()
	if lines := p.take(); len(lines) == 2 {
		switch m, _ := protocol.FromRelay().Decode(lines[0]); m := m.(type) {
		case protocol.Refusal:
			return string(m.Reason)
		case protocol.TradeOutcome:
			equal(p.r.t, "the ruling is signed", ruling.Ruling(m).Valid() && m.Trade == trade, true)
			return fmt.Sprint("done ", m.Done)
		}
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
		equal(r.t, "the verdict", strings.HasPrefix(string(verdict.Side)+string(verdict.Msg), `{"type":"verdict","round":1,"done":true,"signature":`), true)

		r.crash()
		ann.resume(protocol.Resume{})
		bob.resume(protocol.Resume{})
		s.offer(2)
		s.confirm(0, 2)
		s.confirm(1, 2)
		s.offer(3)
		s.confirm(0, 3)
		bob.send(protocol.RoomLeave{})
		told := ruling.Ruling(expect[protocol.TradeOutcome](ann.peer))
		equal(r.t, "Ann is told that it is off", told.Trade == s.trade(3) && !told.Done && told.Valid(), true)
		equal(r.t, "who signed", told.Decider, ann.welcome.Decider)

		r.crash()
		later := r.player("Ann")
		for round, want := range []string{"done true", "done true", "done false", "trade_unknown"} {
			equal(r.t, "a later question", later.ask(s.trade(round+1)), want)
		}
	})
}

// done plays a round to its end.
func (s *sitting) done(round int) {
	s.offer(round)
	s.confirm(0, round)
	s.confirm(1, round)
	s.traders[0].r.settle()
}

func (p *player) ruling(trade string) ruling.Ruling {
	p.heard()
	p.send(protocol.TradeQuery{Trade: trade})
	return ruling.Ruling(expect[protocol.TradeOutcome](p.peer))
}

// whileStopped runs a statement on the relay's database.
func (r *rig) whileStopped(statement string) {
	r.stop()
	db, err := sql.Open("sqlite", filepath.Join(r.dir, "relay.db"))
	must(r.t, err)
	_, err = db.Exec(statement)
	must(r.t, err)
	must(r.t, db.Close())
	r.start()
}

func TestADamagedRulingIsUnknownUntilItIsHandedBack(t *testing.T) {
	onFakeClock(t, Limits{Rates: unlimited().Rates}, func(r *rig) {
		s := r.sitting()
		s.done(1)
		s.done(2)
		s.traders[0].send(protocol.RoomLeave{})
		for _, round := range []int{1, 3} { // done, and called off
			held := r.player("Ann").ruling(s.trade(round))
			for _, damage := range []string{
				"done = NOT done", "done = CASE done WHEN 1 THEN 'junk' ELSE 1 END", "decider = NULL", "decider = x'ff00'", "decider = 7",
				"signature = NULL", "signature = substr(signature, 2)", "signature = 1.5", "id = hex(randomblob(8))",
			} {
				r.whileStopped(fmt.Sprintf("UPDATE trades SET %s WHERE id = '%s'", damage, held.Trade))
				ann := r.player("Ann")
				equal(r.t, damage, ann.ask(held.Trade), "trade_unknown")
				equal(r.t, "the next row", ann.ask(s.trade(2)), "done true")
				ann.send(protocol.TradeRemind{Rulings: []ruling.Ruling{held}})
				equal(r.t, "once reminded", ann.ask(held.Trade), fmt.Sprint("done ", held.Done))
			}
		}
	})
}

func TestARelayIsRemindedOnlyOfItsOwnRulings(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		eve := r.player("Eve")
		key, err := loadSigningKey(r.t.TempDir())
		must(r.t, err)
		foreign := ruling.Sign(key, "x/1", true)
		forged := foreign
		forged.Decider = eve.welcome.Decider
		for _, bad := range []ruling.Ruling{foreign, forged} {
			eve.refused(protocol.TradeRemind{Rulings: []ruling.Ruling{bad}}, protocol.BadRequest)
			equal(r.t, "the trade", eve.ask("x/1"), "trade_unknown")
		}
	})
}

// The backup is from the start of round 1, and the players say all of two rounds again.
func TestARestoredSittingNeverCallsOffARoundThatWasPlayedSince(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		s := r.sitting()
		r.crash()
		for _, p := range s.traders {
			p.resume(protocol.Resume{Match: s.token})
		}
		s.done(1)
		s.say(0, `{"type":"party","round":2,"mons":%s}`, s.traders[0].party())
		s.say(0, `{"type":"pick","round":2,"index":1}`)
		s.confirm(0, 2)
		s.traders[0].send(protocol.RoomLeave{})
		equal(r.t, "round 1", s.traders[0].ask(s.trade(1)), "done true")
		equal(r.t, "round 2", s.traders[0].ask(s.trade(2)), "trade_unknown")
	})
}

// The relay cannot tell a restart from a backup taken before Ann left and was told that the round was off.
func TestAnAttendedConfirmationWaitsForItsPlayerAfterARestart(t *testing.T) {
	for _, annStayed := range []bool{true, false} {
		onFakeClock(t, Limits{}, func(r *rig) {
			s := r.sitting()
			ann, bob := s.traders[0], s.traders[1]
			s.attended = true
			s.offer(1)
			s.confirm(0, 1)
			r.crash()
			bob.resume(protocol.Resume{Match: s.token})
			s.confirm(1, 1)
			equal(r.t, "while Ann is away", bob.ask(s.trade(1)), "open")
			want := "done true"
			if annStayed {
				ann.resume(protocol.Resume{Match: s.token})
			} else {
				want = "trade_unknown"
				ann.resume(protocol.Resume{})
				ann.send(protocol.RoomLeave{})
			}
			equal(r.t, "once she is back", bob.ask(s.trade(1)), want)
		})
	}
}

func TestTheSigningKeyOutlastsTheDatabaseAndTheCertificate(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		name := r.player("Ann").welcome.Decider
		r.stop()
		files, _ := filepath.Glob(filepath.Join(r.dir, "relay.[dp]*"))
		for _, file := range files {
			must(r.t, os.Remove(file))
		}
		r.start()
		equal(r.t, "it has a key", ruling.Signs(name), true)
		equal(r.t, "the key", r.player("Ann").welcome.Decider, name)
	})
}

func TestADamagedSigningKeyIsNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "relay.key")
	must(t, os.WriteFile(path, []byte("junk"), 0o600))
	_, err := Open(Config{Dir: filepath.Dir(path)})
	after, _ := os.ReadFile(path)
	if err == nil || !strings.Contains(err.Error(), "relay.key") || string(after) != "junk" {
		t.Errorf("got %v, and the file holds %q", err, after)
	}
}
