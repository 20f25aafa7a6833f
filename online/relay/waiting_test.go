package relay

import (
	"testing"
	"time"

	"linklings/online/bracket"
	"linklings/online/protocol"
)

func TestAPlayerOnAByeNeitherWatchesBotsNorWaitsForThem(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, sam := r.tournament(protocol.Settings{BestOf: 3}, "Ann")[0], r.player("Sam")
		bot := protocol.AddBot{Party: ann.party()}
		sam.send(protocol.TourJoin{Code: ann.codes.Entry, As: protocol.Spectator, Profile: r.profile()})
		ann.send(bot, bot)
		started := time.Now()
		start(ann)
		followAll(sam)
		equal(r.t, "the room that Ann is sent to watch", ann.room.Code, "")
		equal(r.t, "the spectator is watching", sam.room.Stage, protocol.Battling)
		playUntil(ann.atStep(0), ann, sam)
		equal(r.t, "the bots' match", ann.tour.Bracket.Matches[1].State, bracket.Done)
		if waited := time.Since(started); waited > 6*time.Second {
			r.t.Fatalf("Ann waited %v, which is three steps at a watchable pace", waited)
		}
	})
}

func TestTheLobbyCountsWhatItLists(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		players, sam := r.tournament(protocol.Settings{}, "Ann", "Bob"), r.player("Sam")
		look := func() protocol.LobbyList {
			sam.send(protocol.LobbyQuery{})
			return latest[protocol.LobbyList](sam.peer)
		}
		equal(r.t, "the count while it is on", look().Rooms, 1)
		start(players...)
		forfeitNext(players[1], players[0])
		players[1].drop()
		players[0].send(protocol.TourLeave{}, protocol.RoomCreate{Profile: r.profile(), Public: new(false)})
		if list := look(); list.Rooms != 0 || len(list.Entries) != 0 {
			r.t.Fatalf("with a finished tournament and a private room, the lobby is %+v", list)
		}
	})
}
