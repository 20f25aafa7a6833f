package venue_test

import (
	"bytes"
	"testing"
	"time"

	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// room has Ann and Bob seated and Sam watching.
func (r *rig) room() {
	r.found(venue.NewRoom(r.shared, r, r.visitor("Ann"), protocol.RoomCreate{Profile: r.profile, MaxSpectators: new(1)}))
	r.must(r.join("Bob", protocol.Player))
	r.must(r.join("Sam", protocol.Spectator))
}

func TestARoomGoesFromWaitingToBattlingAndBack(t *testing.T) {
	inEachDialect(t, func(r *rig) {
		r.room()
		equal(r, "the stage at first", r.listing.Stage, protocol.Waiting)
		r.ready("Ann")
		equal(r, "the stage with one ready", r.listing.Stage, protocol.Ready)
		r.ready("Bob")
		equal(r, "the stage with both", r.listing.Stage, protocol.Battling)
		first := last[protocol.MatchStart](r, "Bob")
		equal(r, "Bob's role", first.Role, protocol.Guest)
		equal(r, "what Sam watches", last[protocol.MatchStartSpectate](r, "Sam").Match, first.Match)

		r.forfeit("Ann")
		result := last[protocol.RoomResult](r, "Sam")
		equal(r, "the winner", result.WinnerID, "Bob")
		equal(r, "the ending", result.How, link.Forfeit)
		equal(r, "matches in play", r.shared.Matches.Load(), 0)
		r.ready("Ann", "Bob")
		equal(r, "the rematch has the same token", last[protocol.MatchStart](r, "Bob").Match == first.Match, false)
	})
}

func TestARefusalChangesNothingInARoom(t *testing.T) {
	inEachDialect(t, func(r *rig) {
		r.room()
		r.ready("Ann", "Bob")
		before := string(r.stored().Doc)
		r.refused(r.join("Cyd", protocol.Player), protocol.Full)
		r.refused(r.join("Cyd", protocol.Spectator), protocol.SpectatorsFull)
		r.refused(ask(r, "Bob", venue.RoomOwner, venue.Caller.Kick, protocol.RoomKick{ID: "Ann"}), protocol.NotCreator)
		r.refused(ask(r, "Ann", venue.RoomOwner, venue.Caller.Kick, protocol.RoomKick{ID: "Cyd"}), protocol.NotFound)
		r.refused(ask(r, "Bob", venue.Seated, venue.Caller.Ready, protocol.RoomReady{}), protocol.WrongStage)
		equal(r, "a spectator's forfeit", ask(r, "Sam", venue.Seated, venue.Caller.Forfeit, protocol.Forfeit{}), venue.ErrGone)
		equal(r, "the document", string(r.stored().Doc), before)
	})
}

func TestARoomPassesToAPlayerFirstAndClosesWithItsLastMember(t *testing.T) {
	inEachDialect(t, func(r *rig) {
		r.room()
		for _, c := range []struct{ leaver, heir string }{{"Ann", "Bob"}, {"Bob", "Sam"}} {
			r.must(ask(r, c.leaver, venue.AtTable, venue.Caller.LeaveRoom, protocol.RoomLeave{}))
			equal(r, "the owner", last[protocol.RoomState](r, "Sam").Owner, c.heir)
		}
		r.do(func() { r.v.Evict("Sam", link.Disconnect) })
		equal(r, "why it closed", r.closed, protocol.Closed)
		equal(r, "people inside", len(r.inside), 0)
	})
}

func TestARoomIdlesOutAtItsDialectsTime(t *testing.T) {
	inEachDialect(t, func(r *rig) {
		r.room()
		r.wait(r.dialect.Traits().RoomIdle - time.Second)
		equal(r, "why it closed early", r.closed, "")
		r.wait(time.Second)
		equal(r, "what Sam is told", last[protocol.RoomClosed](r, "Sam").Reason, protocol.Idle)
	})
}

func TestARestoredRoomGoesOnWithItsBattle(t *testing.T) {
	inEachDialect(t, func(r *rig) {
		r.room()
		r.ready("Ann", "Bob")
		token := last[protocol.MatchStart](r, "Bob").Match
		r.must(r.restore(r.stored()))
		r.resume("Bob")
		equal(r, "the match", last[protocol.MatchStart](r, "Bob").Match, token)
		equal(r, "Ann online", last[protocol.RoomState](r, "Bob").Players[0].Online, false)
		r.resume("Ann")
		r.forfeit("Ann")
		equal(r, "the winner", last[protocol.RoomResult](r, "Bob").WinnerID, "Bob")
	})
}

func TestADamagedRoomIsNotRestored(t *testing.T) {
	inEachDialect(t, func(r *rig) {
		r.room()
		r.ready("Ann", "Bob")
		for sound, damaged := range map[string]string{
			`"owner":"Ann"`: `"owner":"Cyd"`, `"seats":["Ann","Bob"]`: `"seats":["Ann","Ann"]`, `"intent":"battle"`: `"intent":"tournament"`,
			`"dialect":"`: `"dialect":"x`, `"ready":[true,true]`: `"ready":[true,false]`, `"room":{}`: `"room":null`,
		} {
			stored := r.stored()
			stored.Doc = bytes.Replace(stored.Doc, []byte(sound), []byte(damaged), 1)
			equal(r, "restored with "+damaged, r.restore(stored) == nil, false)
		}
	})
}

func TestAPanicClosesTheVenueAndSaysNothingElse(t *testing.T) {
	inEachDialect(t, func(r *rig) {
		r.room()
		err := r.step(func() error {
			r.v.Send(protocol.RoomEmote{Emote: "oops"}, r.v.Members...)
			panic("halfway")
		})
		equal(r, "the error", err, venue.ErrGone)
		equal(r, "what the event said", last[protocol.RoomEmote](r, "Bob").Emote, "")
		equal(r, "what Bob is told", last[protocol.RoomClosed](r, "Bob").Reason, protocol.Closed)
	})
}
