package relay

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"linklings/online/protocol"
)

func (r *rig) classicTournament(names ...string) (peers []*peer, code string) {
	r.t.Helper()
	for i, name := range names {
		p := r.classic(name)
		if peers = append(peers, p); i == 0 {
			p.send(protocol.TourCreate{Profile: classicProfile(), ShotClock: 3, Party: classicParty(10)})
		} else {
			p.send(protocol.TourJoin{Code: code, Profile: classicProfile(), Party: classicParty(10 + i)})
		}
		code = expect[protocol.TourState](p).Code
	}
	return peers, code
}

// drawn writes a bracket with names for ids, a round to a line.
func drawn(s protocol.TourState) string {
	names := map[string]string{"": "-"}
	for _, p := range s.Players {
		names[p.ID] = p.Name
	}
	var out strings.Builder
	for _, round := range s.Rounds {
		for _, m := range round.Matches {
			fmt.Fprintf(&out, "[%s %s %s %s %s %s]", strings.TrimPrefix(m.Match, s.Code), names[m.A], names[m.B], m.State, names[m.Winner], m.How)
		}
		out.WriteString("\n")
	}
	return out.String()
}

func TestAClassicTournamentOfFive(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		peers, code := r.classicTournament("Ann", "Bob", "Cyd", "Dee", "Eve")
		ann, bob, cyd, dee, eve := peers[0], peers[1], peers[2], peers[3], peers[4]
		bob.refused(protocol.TourStart{}, protocol.NotCreator)
		ann.send(protocol.TourStart{})
		equal(r.t, "the first round", drawn(latest[protocol.TourState](eve)), "[-r1-m1 Ann Bob live - ][-r1-m2 Cyd Dee pending - ][-r1-m3 Eve - bye Eve ]\n")
		sam := r.classic("Sam")
		sam.refused(protocol.TourJoin{Code: code, Profile: classicProfile(), Party: classicParty(5)}, protocol.TourStarted)
		sam.send(protocol.TourJoin{Code: code, As: protocol.Spectator, Profile: classicProfile(), Party: []byte("[]")})
		equal(r.t, "what a late spectator gets", sam.heard(), "tour_state tour_match_spectate room_state match_start_spectate room_replay")

		for _, p := range []*peer{ann, bob} {
			p.send(protocol.RoomReport{Match: code + "-r1-m1", Result: protocol.Draw})
		}
		equal(r.t, "a draw", sam.verdict(), "agreed")
		equal(r.t, "the next call", expect[protocol.TourMatch](dee).Match, code+"-r1-m2")
		cyd.send(protocol.RoomReport{Match: code + "-r1-m2", Result: protocol.Win})
		dee.send(protocol.RoomReport{Match: code + "-r1-m2", Result: protocol.Lose})
		equal(r.t, "a win", sam.verdict(), "Cyd agreed")
		equal(r.t, "the next call", expect[protocol.TourMatchSpectate](sam).Match, code+"-r2-m1")
		ann.send(protocol.TourLeave{})
		equal(r.t, "a departure", sam.verdict(), "Cyd forfeit")
		equal(r.t, "the new organiser", expect[protocol.TourState](sam).Organiser, bob.id)
		equal(r.t, "the next call", expect[protocol.TourMatchSpectate](sam).Match, code+"-r3-m1")
		bob.send(protocol.TourKick{ID: eve.id})
		equal(r.t, "why Eve is out", expect[protocol.TourClosed](eve).Reason, protocol.Kicked)

		final := expect[protocol.TourState](sam)
		for final.Stage != protocol.Finished {
			final = expect[protocol.TourState](sam)
		}
		equal(r.t, "the bracket", drawn(final), "[-r1-m1 Ann Bob done Ann agreed][-r1-m2 Cyd Dee done Cyd agreed][-r1-m3 Eve - bye Eve ]\n"+
			"[-r2-m1 Ann Cyd done Cyd forfeit][-r2-m2 Eve - bye Eve ]\n[-r3-m1 Cyd Eve done Cyd forfeit]\n")
		equal(r.t, "the end", expect[protocol.TourOver](sam), protocol.TourOver{Code: code, Champion: "Cyd", ChampionID: cyd.id})
		equal(r.t, "rooms closed", strings.Contains(sam.history(), "room_closed"), false)
	})
}

func TestTheShotClockWaitsForAPlayerWhoIsAway(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		peers, _ := r.classicTournament("Ann", "Bob")
		ann, bob := peers[0], peers[1]
		ann.send(protocol.TourStart{}, inner(1, "action"))
		first := expect[protocol.TourDeadline](bob)
		time.Sleep(5 * time.Second)
		bob.drop()
		time.Sleep(time.Minute)
		bob.resume(protocol.Resume{})
		equal(r.t, "the seconds added", (expect[protocol.TourDeadline](bob).At-first.At)/1000, 60)
		time.Sleep(5 * time.Second)
		equal(r.t, "a result too early", strings.Contains(ann.history(), "room_result"), false)
		time.Sleep(time.Second)
		equal(r.t, "what Ann gets", strings.HasSuffix(ann.heard(), "room_result tour_state tour_over"), true)
		equal(r.t, "the result", bob.verdict(), "Ann timeout")
	})
}

func TestAClassicEntrantWhoStaysAwayLoses(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		peers, _ := r.classicTournament("Ann", "Bob")
		peers[0].send(protocol.TourStart{})
		peers[1].drop()
		time.Sleep(2 * time.Minute)
		equal(r.t, "the bracket", drawn(latest[protocol.TourState](peers[0])), "[-r1-m1 Ann Bob done Ann disconnect]\n")
	})
}

func TestResumingIntoTheNextMatchIgnoresTheOldRoomsAck(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		peers, _ := r.classicTournament("Ann", "Bob", "Cyd")
		ann, bob, cyd := peers[0], peers[1], peers[2]
		ann.send(protocol.TourStart{}, inner(1, "hash"), inner(2, "hash"))
		cyd.drop()
		bob.send(protocol.Forfeit{})
		time.Sleep(5 * time.Second)
		ann.send(inner(1, "hash"))
		r.settle()
		cyd.resume(protocol.Resume{Ack: 2})
		equal(r.t, "what Cyd gets", cyd.heard(), "tour_state room_result tour_match room_state match_start room_replay")
		equal(r.t, "the replay has Ann's message", strings.Contains(cyd.history(), `"from":0,"yourSeq":0,"msgs":[{"seq":1,`), true)

		r.crash()
		ann.resume(protocol.Resume{})
		equal(r.t, "what one who was there gets", ann.heard(), "tour_state tour_match room_state room_replay")
	})
}

func TestAVersion1Tournament(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		host, ann, twin, cyd := r.dial(), r.dial(), r.dial(), r.dial()
		const rule = `"turnLimit":9,"requiredPartySize":2,"maxLevel":30`
		got := func(p *peer, want string, args ...any) {
			r.t.Helper()
			want = fmt.Sprintf(want, args...)
			equal(r.t, "the line", string(p.line(typeOf([]byte(want)))), want)
		}
		host.raw(`{"type":"host_tournament","name":"Org",%s,"partySize":1}`, rule)
		got(host, `{"type":"tournament_host_error","reason":"party_ineligible",%s}`, rule)
		host.raw(`{"type":"host_tournament","name":"Org","participating":false,%s}`, rule)
		code := strings.Split(string(host.line("tournament_hosted")), `"`)[7]
		join := func(p *peer, name string, top int) {
			p.raw(`{"type":"join_tournament","code":%q,"name":%q,"partySize":2,"partyMinLevel":5,"partyMaxLevel":%d}`, code, name, top)
			r.settle()
		}
		join(ann, "Annabellina", 31)
		got(ann, `{"type":"tournament_join_error","reason":"party_ineligible",%s}`, rule)
		join(ann, "Annabellina", 30)
		join(twin, "Annabellina", 30)
		join(cyd, "Cyd", 30)
		got(cyd, `{"type":"tournament_roster",%s,"players":["Annabellin","Annabelli2","Cyd"],"spectators":["Org"],"creator":"Org"}`, rule)

		host.raw(`{"type":"start_tournament"}`)
		equal(r.t, "what the bye gets", cyd.heard(), "bracket_update tournament_bye match_start_spectate")
		got(twin, `{"type":"match_start","turnLimit":9,"round":1,"role":"guest","opponent":"Annabellin"}`)
		ann.raw(`{"type":"tournament_over","champion":"Me"}`)
		ann.raw(`{"seed":7, "type":"party"}`)
		got(twin, `{"seed":7, "type":"party"}`)
		got(cyd, `{"type":"spectate","side":"host","msg":{"seed":7,"type":"party"}}`)
		late := r.dial()
		join(late, "Late", 30)
		got(late, `{"type":"tournament_join_error","reason":"already_started",%s}`, rule)

		ann.raw(`{"type":"tournament_result","result":"win"}`)
		twin.raw(`{"type":"tournament_result","result":"lose"}`)
		cyd.line("match_start")
		cyd.drop()
		got(twin, `{"type":"tournament_over","champion":"Annabellin"}`)
		for _, never := range []string{"peer_gone", `"Me"`, "room_", "tour_"} {
			equal(r.t, never+" was sent", strings.Contains(twin.history(), never), false)
		}
	})
}

func TestAVersion1RoomIsNeverPingedButItsCodeExpires(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		host := func() (*peer, string) {
			p := r.dial()
			p.raw(`{"type":"host"}`)
			return p, strings.Split(string(p.line("hosted")), `"`)[7]
		}
		join := func(code string) *peer {
			p := r.dial()
			p.raw(`{"type":"join","code":%q}`, code)
			return p
		}
		ann, paired := host()
		_, lonely := host()
		bob := join(paired)
		time.Sleep(9 * time.Minute)
		bob.raw(`{"type":"a_mods_own"}`)
		time.Sleep(time.Hour)
		bob.raw(`{"type":"hello"}`)
		equal(r.t, "all that Ann got", ann.heard(), "paired a_mods_own hello")
		for code, want := range map[string]protocol.Reason{paired: protocol.Full, lonely: protocol.Expired, "nope": protocol.NotFound} {
			equal(r.t, "the refusal", expect[protocol.Refusal](join(code)).Reason, want)
		}
	})
}

func TestAVersion1MatchHasNoShotClock(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann := situations()["v1 tournament"](r)
		ann.line("match_start")
		ann.raw(`{"type":"action"}`)
		time.Sleep(3 * time.Minute)
		equal(r.t, "what Ann gets", ann.heard(), "")
		equal(r.t, "a ping was sent", strings.Contains(ann.history(), "ping"), false)
	})
}
