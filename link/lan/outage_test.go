package lan

import (
	"bytes"
	"crypto/ed25519"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/link/internal/linktest"
	"linklings/link/lan/internal/transport"
)

// ENet keeps its own time, so this outage is a real one.
func TestENetLinkSurvivesTheLongestOutage(t *testing.T) {
	t.Parallel()
	var down atomic.Bool
	game := gameOf(t, 1)
	host, guest := pair(t, withENet(t, player("Ann", game)), withENet(t, player("Bo", game)), udpProxy(t, func(_ []byte, send func()) {
		if !down.Load() {
			send()
		}
	}))
	down.Store(true)
	host.Propose(termsOn(game), Stake{Party: teamsOf(game, 1)[0]})
	time.Sleep(transport.LongestOutage)
	down.Store(false)
	guest.Withdraw(guest.reach(Proposed).Round)
	host.hear("link.terms.withdrawn")
}

func TestSeatIsHeldForOneKeyAlone(t *testing.T) {
	game, keeper := gameOf(t, 1), &linktest.Keeper{}
	guests := player("Bo", game)
	guests.Keeper = keeper
	host, guest := pair(t, player("Ann", game), guests, direct)
	fight := agree(host, guest, termsOn(game), teamsOf(game, 6))
	for want, change := range map[string]func(*seat){
		"link.gone":       func(s *seat) { s.LinkKey = newLinkKey() },
		"link.other_host": func(s *seat) { s.HostKey = newLinkKey().Public().(ed25519.PublicKey) },
	} {
		kept := keptSeat(keeper)
		change(kept)
		guests.Keeper = &linktest.Keeper{}
		linktest.Must(t, kept.keep(guests.Keeper))
		if err := started(t)(Rejoin(guests)).reach(Closed).Err; keyOf(err) != want {
			t.Errorf("%v, want %s", err, want)
		}
	}
	step(t, fight[link.Host].Match, fight[link.Guest].Match)
}

func TestBattleStartsThroughACutAtEitherTeam(t *testing.T) {
	game := gameOf(t, 1)
	for _, guestsTeam := range []bool{false, true} {
		cable := newCable(t)
		cable.tamper = func(line []byte, fromGuest bool) [][]byte {
			if fromGuest == guestsTeam && bytes.Contains(line, []byte(`"mons"`)) && cable.cuts.CompareAndSwap(0, 1) {
				cable.cut()
				return nil
			}
			return [][]byte{line}
		}
		host, guest := pair(t, bot(player("Ann", game)), bot(player("Bo", game)), cable.via)
		fight := agree(host, guest, termsOn(game), teamsOf(game, 1))
		finish(t, fight[0].Match, fight[1].Match)
	}
}

// puppetAfter has heard the first lines of an honest peer's script.
func puppetAfter(t *testing.T, game Content, side, lines int) (*Session, func([]byte)) {
	s, hear := puppet(t, game, side)
	for _, line := range script(t, game, side)[:lines] {
		hear(line)
	}
	return s, hear
}

func told(s *Session, key string) bool {
	for _, news := range append(s.now.Notices, s.now.Err) {
		if keyOf(news) == key {
			return true
		}
	}
	return false
}

func TestBackingOutAfterSeeingTheTeamIsAForfeit(t *testing.T) {
	game := gameOf(t, 1)
	for name, backOut := range map[string]func(s *Session, hear func([]byte)){
		"leaves":    func(_ *Session, hear func([]byte)) { hear(encode(leave{})) },
		"withdraws": func(_ *Session, hear func([]byte)) { hear(encode(withdraw{1})) },
		"says no more": func(s *Session, _ func([]byte)) {
			s.expire(time.Now().Add(replyLimit + time.Second))
		},
		"hangs up": func(s *Session, _ func([]byte)) {
			s.lost(transport.Event{Conn: s.conn})
			s.expire(time.Now().Add(link.MaxAbsence + time.Second))
		},
		"shows another team": func(_ *Session, hear func([]byte)) { hear(encode(team{1, []byte("{}"), link.Nonce{}})) },
		"shows an illegal team": func(s *Session, hear func([]byte)) {
			shown := team{1, encode(sealedParty{[]battle.Creature{{Species: "chimera"}}}), link.Nonce{}}
			s.deal.theirSeal = s.sealOf(link.Guest, shown)
			hear(encode(shown))
		},
	} {
		s, hear := puppetAfter(t, game, link.Host, 4)
		backOut(s, hear)
		if s.now.BackedOut == nil || !told(s, "link.terms.backed_out") {
			t.Errorf("a guest that %s: %+v", name, s.now)
		}
	}
	s, hear := puppetAfter(t, game, link.Host, 3)
	hear(encode(withdraw{1}))
	if s.now.BackedOut != nil {
		t.Error("declining before any team is shown is a forfeit")
	}
}

func TestPlayerWhoStaysIsToldOfTheWin(t *testing.T) {
	game := gameOf(t, 1)
	for side := range 2 {
		synctest.Test(t, func(t *testing.T) {
			s, _ := puppetAfter(t, game, side, 5)
			s.activity.drop(0)
			<-s.activity.finished()
			s.endActivity()
			if got := s.now.Match.Outcome(); got.Result != battle.WinFor(side) || got.How != link.Disconnect || !told(s, "link.absent") {
				t.Errorf("side %d: %+v, %v", side, got, s.now)
			}
		})
	}
}

func TestHostThatTurnsItsGuestAwayInMidBattleLoses(t *testing.T) {
	for _, reason := range []string{declined, busy, gone} {
		s, hear := puppetAfter(t, gameOf(t, 1), link.Guest, 5)
		s.activity.drop(0)
		hear(encode(leave{reason}))
		if got := s.now.Match.Outcome(); got.Result != battle.WinFor(link.Guest) {
			t.Errorf("%s: %+v", reason, got)
		}
	}
}
