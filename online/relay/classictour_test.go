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
	onFakeClock(t, Limits{}, func(r *rig) {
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
		equal(r.t, "a draw", sam.result(), "agreed")
		equal(r.t, "the next call", expect[protocol.TourMatch](dee).Match, code+"-r1-m2")
		cyd.send(protocol.RoomReport{Match: code + "-r1-m2", Result: protocol.Win})
		dee.send(protocol.RoomReport{Match: code + "-r1-m2", Result: protocol.Lose})
		equal(r.t, "a win", sam.result(), "Cyd agreed")
		equal(r.t, "the next call", expect[protocol.TourMatchSpectate](sam).Match, code+"-r2-m1")
		ann.send(protocol.TourLeave{})
		equal(r.t, "a departure", sam.result(), "Cyd forfeit")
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

		sam.refused(protocol.RoomCreate{Profile: classicProfile()}, protocol.AlreadyInRoom)
		sam.send(protocol.TourLeave{}, protocol.RoomCreate{Profile: classicProfile()})
		equal(r.t, "where Sam is after leaving", expect[protocol.RoomState](sam).Intent, protocol.Battle)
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
		equal(r.t, "the result", bob.result(), "Ann timeout")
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
