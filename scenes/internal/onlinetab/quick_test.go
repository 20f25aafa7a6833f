package onlinetab_test

import (
	"testing"
	"time"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/online/relay"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
)

// Press waits for Play itself, since a part of a label would also find Play now.
func (p player) Press(label string) {
	if label == "Play" {
		p.Until("Play is on offer", func() bool { return p.has(label) })
	}
	p.Player.Press(label)
}

func (s stranger) queue() stranger {
	s.t.Helper()
	s.do(protocol.QueueJoin{Profile: s.Profile})
	return s
}

// concede forfeits a battle that is not the one given, once there is one.
func (s stranger) concede(after *client.Match) *client.Match {
	match := s.await(func(s client.State) bool { return s.Match != after }).Match
	s.do(protocol.Forfeit{Match: match.Start.Match})
	return match
}

func TestPlayNowIsOnePressFromOfflineAndLeadsToARematchOrANewOpponent(t *testing.T) {
	invite, ann := startRelay(t), launch(t, "Ann")
	ann.look("quick-start")
	ann.Press("Play now")
	ann.See("Opponents meet on a relay")
	ann.look("quick-no-relay")
	ann.Clipboard = invite.String()
	ann.Press("Paste invite")
	ann.See("Looking for an opponent")
	ann.look("quick-search")
	ann.Tap(game.Back)
	ann.See("Players online")
	ann.look("quick-lobby")
	ann.do("Disconnect")
	ann.See("Relays you have used")

	bob := connect(t, invite, "Bob", edition("dawn")).queue()
	ann.Tap(game.Confirm)
	ann.See("Bob's team")
	first := bob.concede(nil)
	finish(ann)
	bob.do(protocol.RoomReady{})
	ann.See("Bob wants a rematch!")
	ann.See("Ann won (forfeit)")
	ann.look("quick-room")
	ann.Press("Rematch!")
	ann.See("Bob's team")
	bob.concede(first)
	finish(ann)
	bob.do(protocol.RoomLeave{})
	ann.See("Your opponent has left.")
	ann.Press("New opponent")
	ann.See("Looking for an opponent")
}

func TestTheChosenQueueAndTheSearchOutlastARestart(t *testing.T) {
	invite, dir := startRelay(t), t.TempDir()
	ann := launch(t, "Ann", drive.Dir(dir))
	ann.enter(invite, "")
	ann.See("Players online")
	ann.Click("Quick match")
	ann.Click("Teams")
	ann.Click("Game")
	ann.See("No species twice")
	ann.look("quick-settings")
	ann.Click("OK")
	ann.Click("Play now")
	ann.See("Looking for an opponent")
	ann.Close()

	ann = launch(t, "Ann", drive.Dir(dir))
	ann.See("Looking for an opponent")
	ann.See("Own teams · Dusk")
	ann.Press("Stop looking")
	ann.See("Players online")
	ann.See("Own teams · Dusk")
}

func TestOnAPhoneTheBotIsTakenAndLeftForAPerson(t *testing.T) {
	invite := startRelayWith(t, relay.Config{Dir: t.TempDir(), BotOfferAfter: time.Nanosecond})
	p := player{drive.Start(t, launcher.InBrowser, drive.Phone(390, 844), quick("Wren"), drive.Flags(app.Flags{Browser: true, Relay: invite.String()}))}
	p.See("Players online")
	p.Press("Play now")
	p.See("Looking for an opponent")
	p.See("Play the Skilled bot")
	p.OnPhones("online-quick-offer")
	p.Press("Play the Skilled bot")
	p.See("Skilled bot's team")
	p.Until("a choice", p.mayChoose)
	connect(t, invite, "Bea", edition("dawn")).queue()
	p.See("Someone is waiting")
	p.Press("MENU")
	p.OnPhones("online-quick-rival")
	p.Press("Leave the bot, and play them")
	p.See("Bea's team")
}
