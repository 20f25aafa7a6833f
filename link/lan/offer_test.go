package lan

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"io"
	"math/rand/v2"
	"testing"

	"linklings/link"
	"linklings/link/internal/linktest"
	"linklings/link/wire"
	"linklings/link/wire/wiretest"
)

func offerOf(data []byte) (*Offer, []*io.SectionReader) {
	offer := &Offer{Recipe{"dusk", "cup", []string{"a"}}, []json.RawMessage{json.RawMessage(`{"id":"a"}`)}}
	return offer, []*io.SectionReader{io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))}
}

func TestAnOfferCrossesInSecretAndTheLinkGoesOnToBattleOnIt(t *testing.T) {
	modded, data := gameOf(t, 2), make([]byte, 2*pieceBytes+7)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it never fails
	for _, kind := range []string{"TCP", "ENet"} {
		t.Run(kind, func(t *testing.T) {
			var seen capture
			hosts, guests, via := bot(player("Ann", modded)), bot(player("Bo", gameOf(t, 1))), seen.overTCP(t)
			hosts.Mods = []Mod{{"a", "1.0.0", true}}
			if kind == "ENet" {
				hosts, guests, via = withENet(t, hosts), withENet(t, guests), seen.overUDP(t)
			}
			host, guest := pair(t, hosts, guests, via)
			if peer := host.status().Peer; !peer.LacksGame || len(peer.Contents) > 0 {
				t.Fatalf("%+v", peer)
			}
			host.Offer(offerOf(data))
			offer := guest.reach(Offering).Offer
			got, err := io.ReadAll(guest.Fetch(t.Context(), offer, 0, int64(len(data))))
			if err != nil || !bytes.Equal(got, data) {
				t.Fatalf("%d bytes came: %v", len(got), err)
			}
			guest.Borrow(offer, modded)
			if peer := host.reach(Linked).Peer; peer.LacksGame || !peer.Borrowed {
				t.Fatalf("%+v", peer)
			}
			fight := agree(host, guest, termsOn(modded), teamsOf(modded, 1))
			finish(t, fight[0].Match, fight[1].Match)
			seen.wantNone(t, "files_", base64.StdEncoding.EncodeToString(data[:30]))
		})
	}
}

func TestEitherPlayerCanEndAnOffer(t *testing.T) {
	game, data := gameOf(t, 1), make([]byte, 2*pieceBytes)
	host, guest := pair(t, player("Ann", game), player("Bo", game), direct)
	host.Offer(offerOf(data))
	guest.EndOffer(guest.reach(Offering).Offer)
	host.hear("link.offer.declined")
	guest.reach(Linked)

	takeBack := func() {
		host.EndOffer(host.reach(Offering).Offer)
		guest.reach(Linked)
	}
	for _, end := range []func(){takeBack, host.Close} {
		host.Offer(offerOf(data))
		file := guest.Fetch(t.Context(), guest.reach(Offering).Offer, 0, int64(len(data)))
		_, err := file.Read(make([]byte, 1))
		linktest.Must(t, err)
		end()
		if _, err := io.ReadAll(file); keyOf(err) != "link.offer.ended" {
			t.Fatalf("the rest of the file: %v", err)
		}
	}
}

// linkedPuppet is a puppet that has met its peer and done no more. heard reports that it took a message.
func linkedPuppet(t *testing.T, game Content, side int) (s *Session, heard func(wire.Message) bool) {
	s, hear := puppet(t, game, side)
	for _, line := range script(t, game, side)[:3] {
		hear(line)
	}
	s.withdraw(s.now.Round)
	if s.now.Stage != Linked {
		t.Fatalf("the puppet is at stage %d", s.now.Stage)
	}
	return s, func(m wire.Message) bool { return s.hear(s.conn, encode(m)) == nil }
}

func TestAGuestTakesOnlyThePieceThatItAskedFor(t *testing.T) {
	s, heard := linkedPuppet(t, gameOf(t, 1), link.Guest)
	offer, _ := offerOf(nil)
	piece := filesPiece{Number: 1, Data: []byte("abc")}
	if heard(piece) || !heard(filesOffer{1, *offer}) || heard(piece) || heard(filesNext{Number: 1}) {
		t.Fatal("bytes were taken before they were asked for, or asked of a guest")
	}
	asked := &awaitedPiece{length: 3, reply: make(chan []byte, 1)}
	s.askPiece(s.now.Offer, asked)
	for _, other := range []filesPiece{
		{Number: 2, Data: piece.Data}, {Number: 1, File: 1, Data: piece.Data}, {Number: 1, From: 3, Data: piece.Data},
		{Number: 1, Data: []byte("ab")}, {Number: 1, Data: []byte("abcd")},
	} {
		if heard(other) {
			t.Errorf("took %+v", other)
		}
	}
	if !heard(piece) || string(<-asked.reply) != "abc" || heard(piece) {
		t.Error("the piece was not taken exactly once")
	}
	s.askPiece(s.now.Offer, asked)
	s.expire(s.deadline.Add(1))
	if _, open := <-asked.reply; open || s.now.Stage != Closed {
		t.Error("a host that sends nothing is waited for")
	}
}

func TestAHostSendsOnePieceAtATimeAndOnlyOfWhatItOffers(t *testing.T) {
	game := gameOf(t, 1)
	s, heard := linkedPuppet(t, game, link.Host)
	first, taken := filesNext{Number: 1}, filesTaken{Number: 1, Fingerprint: game.Profile.Fingerprint}
	offer, files := offerOf(make([]byte, 2*pieceBytes))
	if heard(first) || heard(taken) || heard(filesOffer{1, *offer}) {
		t.Fatal("a guest was heard before any offer")
	}
	s.offer(offer, files)
	if heard(filesNext{Number: 1, File: 1}) || heard(filesNext{Number: 1, From: 2 * pieceBytes}) || !heard(first) || heard(first) {
		t.Fatal("a piece was sent from outside the offer, or with the last unread")
	}
	next := filesNext{1, 0, pieceBytes, s.offering.receipt}
	if !heard(filesEnd{1}) || heard(next) {
		t.Fatal("a piece was sent after the offer's end")
	}
	s.propose(termsOn(game), Stake{Party: teamsOf(game, 1)[0]})
	if !heard(taken) || !s.now.Peer.Borrowed || s.now.Stage != Proposed || heard(taken) {
		t.Error("an answer that crossed the next proposal does not count exactly once")
	}
}

func TestSpoiledOfferMessages(t *testing.T) {
	game := gameOf(t, 1)
	offer, files := offerOf([]byte("abc"))
	for side, honest := range [][]wire.Message{
		link.Host:  {filesNext{Number: 1}, filesTaken{1, "print", []string{"team"}}, filesEnd{1}},
		link.Guest: {filesOffer{2, *offer}, filesPiece{Number: 1, Data: []byte("abc")}, filesEnd{1}},
	} {
		s, heard := linkedPuppet(t, game, side)
		for _, message := range honest {
			for _, bad := range wiretest.Spoil(encode(message)) {
				s.offering, s.now.Stage, s.theirs.Borrowed = offering{}, Linked, ""
				s.offer(offer, files)
				heard(filesOffer{1, *offer})
				s.askPiece(s.now.Offer, &awaitedPiece{length: 3, reply: make(chan []byte, 1)})
				_ = s.hear(s.conn, bad) // dropping is an answer
				if s.now.Stage != Offering && s.now.Stage != Linked {
					t.Fatalf("%s led to stage %d", bad, s.now.Stage)
				}
			}
		}
	}
}
