package lan

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"net"
	"net/netip"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/link/internal/linktest"
	"linklings/link/lan/internal/transport"
	"linklings/link/ruling"
	"linklings/link/wire"
	"linklings/link/wire/wiretest"
)

// puppet is a session with no goroutine or socket, which the test feeds by hand.
func puppet(t testing.TB, game Content, side int) (s *Session, hear func(line []byte)) {
	s, _, err := newSession(player("Ann", game), side, newLinkKey())
	linktest.Must(t, err)
	s.ours.Nonce, s.now.Stage = link.Nonce{}, []Stage{Waiting, Connecting}[side]
	conn := transport.NewConn(transport.TCP, netip.AddrPort{})
	s.connected(conn)
	team := teamsOf(game, 1)[0]
	return s, func(line []byte) {
		_ = s.hear(conn, line) // dropping is an answer
		if side == link.Host && s.now.Stage == Knocking {
			s.answerKnock(s.now.Peer, true)
		}
		if s.deal.round == 0 {
			s.propose(termsOn(game), Stake{Party: team})
		}
		s.accept(s.now.Round, Stake{Party: team})
	}
}

// script is an honest peer's whole part, up to the start of a battle with a puppet on side.
func script(t testing.TB, game Content, side int) [][]byte {
	peer, _, err := newSession(player("Bo", game), 1-side, newLinkKey())
	linktest.Must(t, err)
	peer.ours.Mods, peer.ours.Arenas, peer.ours.Partner, peer.deal.round = []Mod{{"a", "1", true}}, []string{"b"}, "pup", 1
	seal, terms := peer.seal(Stake{Party: teamsOf(game, 1)[1]}), termsOn(game)
	terms.Rule, terms.Seconds = battle.Rule{PartySize: 1, MinLevel: 1, MaxLevel: 99, ForceLevel: 5}, 45
	return [][]byte{
		encode(peer.ours), encode(ask{[]string{"old/1"}}), encode(rulings{[]ruling.Ruling{ruling.Sign(linktest.Key('B'), "old/1", true)}}),
		encode([]wire.Message{accept{1, seal}, propose{1, terms, seal}}[side]), encode(peer.deal.team),
		encode(rematch{1}), encode(withdraw{1}), encode(leave{busy}),
	}
}

func endure(t *testing.T, game Content, side int, lines [][]byte) (played bool) {
	s, hear := puppet(t, game, side)
	for _, line := range lines {
		if s.now.Stage != Closed {
			hear(line)
		}
	}
	s.activity.quit()
	if s.now.Match != nil && s.now.Match.Poll().Outcome.How == link.Bug {
		t.Fatalf("a bug after %s", lines)
	}
	return s.now.Match != nil
}

func TestSpoiledSessionMessages(t *testing.T) {
	game := gameOf(t, 2)
	for side := range 2 {
		honest := script(t, game, side)
		if !endure(t, game, side, honest) {
			t.Fatalf("side %d: the honest script starts no battle", side)
		}
		for i, line := range honest {
			for _, bad := range wiretest.Spoil(line) {
				_, dropped := sessionMessages().Decode(bad)
				if played := endure(t, game, side, slices.Insert(slices.Clone(honest), i, bad)); dropped != nil && !played {
					t.Errorf("dropping %s was fatal", bad)
				}
			}
		}
	}
}

func FuzzSession(f *testing.F) {
	game := gameOf(f, 2)
	for side := range 2 {
		f.Add(bytes.Join(script(f, game, side), []byte("\n")), side == link.Guest)
	}
	f.Fuzz(func(t *testing.T, stream []byte, asGuest bool) {
		endure(t, game, map[bool]int{true: link.Guest}[asGuest], bytes.SplitN(stream, []byte("\n"), 32))
	})
}

func TestJunkIsDroppedAndCounted(t *testing.T) {
	game, cable := gameOf(t, 1), newCable(t)
	cable.tamper = func(line []byte, _ bool) [][]byte {
		return [][]byte{[]byte("\xff junk"), []byte(`{"type":"propose","round":{}}`), []byte(`{"type":"commit"}`), line}
	}
	host, guest := pair(t, bot(player("Ann", game)), bot(player("Bo", game)), cable.via)
	fight := agree(host, guest, termsOn(game), teamsOf(game, 1))
	finish(t, fight[0].Match, fight[1].Match)
	if host.drops.Count() < 10 {
		t.Errorf("%d drops", host.drops.Count())
	}
}

func TestUnknownMessageIsKeptForMods(t *testing.T) {
	game := gameOf(t, 1)
	s, hear := puppet(t, game, link.Host)
	hear(script(t, game, link.Host)[0])
	for range 100 {
		hear([]byte(`{"type":"wave","hand":"left","deep":{}}`))
		s.publish()
	}
	if got := s.Poll().Unknown; len(got) != maxNews || len(got[0].Fields) != 1 || got[0].Fields["hand"] != "left" {
		t.Fatalf("%+v", got)
	}
}

func TestOversizedMessageEndsTheLink(t *testing.T) {
	game := gameOf(t, 1)
	for _, kind := range []string{"TCP", "ENet"} {
		t.Run(kind, func(t *testing.T) {
			hosts, guests, via := player("Ann", game), player("Bo", game), direct
			if kind == "ENet" {
				hosts, guests, via = withENet(t, hosts), withENet(t, guests), lossy(t, 0, 0)
			}
			host, guest := pair(t, hosts, guests, via)
			guest.actor.Do(func() { guest.conn.Send(bytes.Repeat([]byte("a"), wire.MaxMessage+1)) })
			host.hear("link.too_long")
			host.reach(Waiting)
		})
	}
}

func TestTeamChangedAfterSealingIsRefused(t *testing.T) {
	game, cable := gameOf(t, 1), newCable(t)
	cable.tamper = func(line []byte, fromGuest bool) [][]byte {
		if fromGuest {
			line = bytes.Replace(line, []byte(`"level":50`), []byte(`"level":99`), 1)
		}
		return [][]byte{line}
	}
	host, guest := pair(t, player("Ann", game), player("Bo", game), cable.via)
	host.Propose(termsOn(game), Stake{Party: teamsOf(game, 1)[0]})
	guest.Accept(guest.reach(Proposed).Round, Stake{Party: teamsOf(game, 1)[1]})
	host.hear("link.terms.false_team")
}

func TestIllegalTeamIsRefusedByName(t *testing.T) {
	game := gameOf(t, 1)
	host, guest := pair(t, player("Ann", game), player("Bo", game), direct)
	host.Propose(termsOn(game), Stake{Party: teamsOf(game, 1)[0]})
	guest.reach(Proposed)
	guest.actor.Do(func() {
		guest.send(accept{1, guest.seal(Stake{Party: []battle.Creature{{Species: "chimera"}}})})
		guest.send(guest.deal.team)
	})
	host.hear("link.terms.illegal_team")
	fault, _ := errors.AsType[*battle.TeamError](errors.Join(host.notices...))
	if _, args := fault.Message(); !slices.Contains(args, "chimera") || host.reach(Linked).Match != nil {
		t.Fatal(fault)
	}
}

func TestIllegalTeamBuysTheHostNoLookAtTheGuests(t *testing.T) {
	game, cable := gameOf(t, 1), newCable(t)
	var shown atomic.Bool
	cable.tamper = func(line []byte, fromGuest bool) [][]byte {
		if fromGuest && bytes.Contains(line, []byte(`"mons"`)) {
			shown.Store(true)
		}
		return [][]byte{line}
	}
	host, guest := pair(t, player("Ann", game), player("Bo", game), cable.via)
	host.actor.Do(func() {
		host.openRound(1, termsOn(game), game)
		host.send(propose{1, termsOn(game), host.seal(Stake{Party: []battle.Creature{{Species: "chimera"}}})})
	})
	guest.Accept(guest.reach(Proposed).Round, Stake{Party: teamsOf(game, 1)[1]})
	guest.hear("link.terms.illegal_team")
	guest.Close()
	if host.hear("link.left"); shown.Load() {
		t.Error("the guest showed its team")
	}
}

func TestLeavingLosesWhateverReasonIsGiven(t *testing.T) {
	game := gameOf(t, 1)
	for side := range 2 {
		for _, reason := range []string{"", declined, noGame, busy, gone} {
			s, hear := puppet(t, game, side)
			for _, line := range script(t, game, side)[:5] {
				hear(line)
			}
			hear(encode(leave{reason}))
			if got := s.now.Match.Poll().Outcome; got.Result != battle.WinFor(side) || got.How != link.Left {
				t.Errorf("side %d, reason %q: %+v", side, reason, got)
			}
		}
	}
}

func TestOnlyTheDeciderCanSettleATrade(t *testing.T) {
	game := gameOf(t, 1)
	key, _ := (&linktest.Journal{Seed: 'B'}).Key()
	forger, _ := (&linktest.Journal{Seed: 'E'}).Key()
	decider := hex.EncodeToString(key.Public().(ed25519.PublicKey))
	for _, signer := range []ed25519.PrivateKey{forger, key} {
		s, hear := puppet(t, game, link.Guest)
		linktest.Must(t, s.config.Journal.Promise("old/1", decider, battle.Creature{ID: "given"}, battle.Creature{}))
		hear(script(t, game, link.Guest)[0])
		r := ruling.Sign(signer, "old/1", false)
		r.Decider = decider
		hear(encode(rulings{[]ruling.Ruling{r}}))
		if pending := s.config.Journal.Locked("given"); pending != signer.Equal(forger) {
			t.Errorf("pending: %t", pending)
		}
	}
}

func TestClassicClientIsToldItCannotLink(t *testing.T) {
	host := started(t)(Listen(player("Ann", gameOf(t, 1)), 0, 0))
	socket, err := net.Dial("tcp4", host.Addresses()[0].String())
	linktest.Must(t, err)
	defer socket.Close()
	_, err = socket.Write([]byte(`{"type":"hello","protocol":2,"name":"Old","apiVersion":2,"mods":[]}` + "\n"))
	linktest.Must(t, err)
	if line, _ := wire.NewReader(socket).Next(); !bytes.Contains(line, []byte(`"protocol":101`)) {
		t.Fatalf("%s", line)
	}
	host.hear("link.differs.older")
}

func TestFloodIsPaced(t *testing.T) {
	game := gameOf(t, 1)
	synctest.Test(t, func(t *testing.T) {
		s, _, err := newSession(player("Ann", game), link.Host, newLinkKey())
		linktest.Must(t, err)
		defer s.start(Waiting).Close()
		conn, line := transport.NewConn(transport.TCP, netip.AddrPort{}), make([]byte, wire.MaxMessage/4)
		for frameEnds := time.After(time.Second / framesPerSecond); ; {
			select {
			case s.network.Events <- transport.Event{Conn: conn, Line: line}:
				continue
			case <-frameEnds:
			}
			break
		}
		if taken := int(s.drops.Count()) * len(line); taken > wire.MaxPerFrame || taken < wire.MaxMessage {
			t.Errorf("%d bytes in a frame", taken)
		}
	})
}
