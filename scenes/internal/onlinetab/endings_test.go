package onlinetab_test

import (
	"testing"

	"linklings/online/bracket"
	"linklings/online/client"
	"linklings/online/protocol"
)

// intoBattle enters a player in a new tournament of two, whose other entrant never chooses.
func intoBattle(t *testing.T, p player, relay, byWayOf protocol.Invite) (organiser stranger, id string) {
	dawn := edition("dawn")
	organiser = connect(t, relay, "Olive", dawn)
	code := organiser.organise(protocol.Settings{Format: bracket.RoundRobin, NoShow: 3600, Clock: 600})
	p.enter(byWayOf, code)
	p.Press("Enter")
	id = organiser.await(func(s client.State) bool { return len(s.Tour.Players) == 1 }).Tour.Players[0].ID
	rival := connect(t, relay, "Bea", dawn).join(code)
	organiser.do(protocol.TourStart{})
	rival.await(client.State.Called)
	rival.do(protocol.RoomReady{})
	p.Press("Ready!")
	p.Until("a choice", func() bool { return p.mayChoose() })
	return organiser, id
}

func TestAPlayerPutOutMidBattleIsShownThatLoss(t *testing.T) {
	for name, away := range map[string]bool{"online": false, "away": true} {
		t.Run(name, func(t *testing.T) {
			invite, p := startRelay(t), launch(t, "Wren")
			line := lay(t, invite)
			organiser, id := intoBattle(t, p, invite, line.invite)
			line.deaf.Store(away)
			organiser.do(protocol.TourKick{ID: id})
			if away {
				line.cut()
				line.deaf.Store(false)
			}
			p.See("Bea wins! The loser was put out")
			p.Shot("online-kicked")
		})
	}
}

func TestABattleThatIsCalledOffSaysSo(t *testing.T) {
	invite, p := startRelay(t), launch(t, "Wren")
	organiser, _ := intoBattle(t, p, invite, invite)
	organiser.do(protocol.TourClose{})
	p.See("There is no result. The battle was called off")
}

func TestGuestsOfAHostWhoStopsAreToldAndCanGoOnLater(t *testing.T) {
	host, p := launch(t, "Host"), launch(t, "Wren")
	host.hostNearby()
	host.do("Invite")
	host.Press("OK")
	invite := must(protocol.ParseInvite(host.Clipboard))
	intoBattle(t, p, invite, invite)
	p.Fight() // a choice that must still be good afterwards
	host.do("Stop hosting")
	host.Press("Stop hosting")
	p.See("The host has stopped hosting. The battle")
	p.Shot("online-suspended")
	p.Press("Continue")
	p.See("If they host again, choose their relay on the ONLINE tab")
	p.Shot("online-hosting-ended")

	host.hostNearby()
	host.See("Olive")
	p.Press(invite.Address())
	p.Until("the battle again", p.InBattle)
}

func TestGuestsOfAHostWhoQuitsAreToldAndWait(t *testing.T) {
	host, p := launch(t, "Host"), launch(t, "Wren")
	host.hostNearby()
	host.do("Invite")
	p.enter(must(protocol.ParseInvite(host.Clipboard)), "")
	p.See("Nothing is on yet")
	host.Close()
	p.See("The relay was shut down")
	p.See("You rejoin if it starts again")
	if p.Sees("The connection dropped") {
		p.Fatalf("the headline gives the wrong cause")
	}
	p.look("relay-stopped")
}
