package onlinetab_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"linklings/game"
	"linklings/online/bracket"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/drive"
)

// The players of these tests live where the clocks are not UTC's.
func init() { time.Local = time.FixedZone("", (5*60+30)*60) }

func TestAnOrganiserSetsAStartTimeInTheirOwnZone(t *testing.T) {
	invite := startRelay(t)
	p := launch(t, "Olive")
	p.enter(invite, "")
	p.do("Tournament")
	for _, label := range []string{"Format", "Format", "Format", "Rounds", "Top cut", "Top cut", "Start at a set time", "Day", "Day", "Minute"} {
		p.Press(label)
	}
	p.See("UTC+05:30")
	p.look("form-start")
	p.Press("Create")
	p.See("1 entered")
	looker := connect(t, invite, "Ann", edition("dawn"))
	looker.do(protocol.LobbyQuery{})
	settings := looker.await(func(s client.State) bool { return len(s.Lobby.Entries) == 1 }).Lobby.Entries[0].Settings
	starts := settings.Starts.Wall()
	if wait := time.Until(starts); starts.UTC().Minute() != 35 || wait < 47*time.Hour || wait > 50*time.Hour || settings.Rounds != 1 || settings.Cut != 4 {
		t.Fatalf("it starts at %v with %+v", starts, settings)
	}
	p.See(starts.Format("Starts Mon 2 Jan at 15:04"))
	p.look("awaiting-start")
	p.do("Add to calendar")
	p.See(".ics")
	file := must(os.ReadFile(must(filepath.Glob(filepath.Join(p.App.Store.ExportDir(), "*.ics")))[0]))
	if !strings.Contains(string(file), starts.UTC().Format("DTSTART:20060102T150405Z")) {
		t.Errorf("the calendar is\n%s", file)
	}
}

func TestAReminderOutlastsTheGameAndLeadsToItsTournament(t *testing.T) {
	invite := startRelay(t)
	starts := time.Now().Add(30 * time.Minute)
	connect(t, invite, "Olive", edition("dawn")).organise(protocol.Settings{Format: bracket.Marathon, Starts: protocol.Time(starts.UnixMilli())})
	dir := t.TempDir()
	p := launch(t, "Wren", drive.Dir(dir))
	p.enter(invite, "")
	p.See(starts.Format("at 15:04"))
	p.look("lobby-start")
	p.Press("Olive")
	p.Press("Remind me")
	p.look("remind")
	var kept []saves.Reminder
	p.Until("the reminder is stored", func() bool {
		kept = must(p.App.Store.Online()).Reminders
		return len(kept) == 1
	})
	if notice := starts.Sub(kept[0].At).Round(time.Second); notice != 10*time.Minute {
		t.Fatalf("it gives %v of notice", notice)
	}
	p.Close()

	must(must(saves.Open(dir)).UpdateOnline(func(o *saves.Online) { o.Reminders[0].At = time.Now() }))
	later := launch(t, "Wren", drive.Dir(dir))
	later.See("Friday club night starts")
	later.look("reminder")
	later.Press("Go there")
	later.Press("Enter")
	later.See("1 entered")
	later.look("countdown")
}

func TestAnArenaPairsAgainAndLetsAPlayerRest(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	organiser := connect(t, invite, "Olive", dawn)
	code := organiser.organise(protocol.Settings{Format: bracket.Marathon, Duration: 7200, NoShow: 3600})
	p := launch(t, "Wren")
	p.enter(invite, code)
	p.Press("Enter")
	p.See("Waiting for Olive")
	connect(t, invite, "Ann", dawn).join(code).play()
	organiser.do(protocol.TourStart{})
	p.Press("Ready!")
	finish(p)
	p.See("Your match with Ann is called")
	p.See("Place ")
	p.look("arena-called")
	p.do("Take a break")
	p.See("You are on a break")
	p.do("Matches")
	p.See("played out")
	p.look("arena-break")
	p.do("Play on")
	p.See("Your match with Ann is called")
}

func TestATopCutIsShownAsABracketBesideItsRounds(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	organiser := connect(t, invite, "Olive", dawn)
	code := organiser.organise(protocol.Settings{Format: bracket.Swiss, Rounds: 2, Cut: 4})
	p := launch(t, "Sam")
	p.enter(invite, code)
	p.Press("Watch")
	p.See("Waiting for Olive")
	for _, name := range []string{"Ann", "Bea", "Cyril", "Dot", "Evelyn"} {
		connect(t, invite, name, dawn).join(code).play()
	}
	organiser.do(protocol.TourStart{})
	p.See("CHAMPION")
	p.do("Bracket")
	p.See("Semi-finals")
	p.Tap(game.Down, game.Left)
	p.look("cut")
	p.do("Standings")
	p.look("cut-standings")
	p.do("Matches")
	p.See("bye")
	p.look("cut-rounds")
}

func TestAnEntrantIsRemindedOnAnyScreen(t *testing.T) {
	invite := startRelay(t)
	organiser, p := connect(t, invite, "Olive", edition("dawn")), launch(t, "Wren")
	p.enter(invite, organiser.organise(protocol.Settings{Starts: protocol.Time(time.Now().Add(time.Hour).UnixMilli())}))
	p.Press("Enter")
	p.See("Entrants: 1")
	p.Tap(game.NextTab)
	nearer := organiser.Client.State().Tour.Terms()
	nearer.Settings.Starts = protocol.Time(time.Now().Add(9 * time.Minute).UnixMilli())
	organiser.do(nearer)
	p.See("Friday club night starts")
}

func TestAnOrganiserLeavesAnEventStandingAndComesBackToIt(t *testing.T) {
	invite := startRelay(t)
	p := launch(t, "Olive")
	p.enter(invite, "")
	p.do("Tournament")
	for _, label := range []string{"Start at a set time", "Day", "Create"} {
		p.Press(label)
	}
	p.See("1 entered")
	p.do("Leave")
	p.See("It stays yours")
	p.look("leave-scheduled")
	p.Press("Leave")
	p.See("Yours")
	p.See("0 entered")
	p.look("lobby-scheduled")
	p.Press("Play now")
	p.Press("Stop looking")
	p.See("Yours")
	p.Press("Olive")
	p.look("own-scheduled")
	p.Press("Organise")
	p.See("Entrants: 0")
	p.do("Organise")
	p.See("Edit settings")
}

// steppedOut has Wren enter Olive's tournament with Bea, and go back to the lobby until it starts.
func steppedOut(t *testing.T) (organiser stranger, p player) {
	t.Helper()
	invite, dawn := startRelay(t), edition("dawn")
	organiser, p = connect(t, invite, "Olive", dawn), launch(t, "Wren")
	code := organiser.organise(protocol.Settings{NoShow: 600, Starts: protocol.Time(time.Now().Add(72 * time.Hour).UnixMilli())})
	connect(t, invite, "Bea", dawn).join(code)
	p.enter(invite, code)
	p.Press("Enter")
	p.See("Entrants: 2")
	p.do("Play elsewhere")
	p.See("Entered")
	p.look("lobby-entered")
	p.Until("a reminder is stored", func() bool { return len(must(p.App.Store.Online()).Reminders) == 1 })
	return organiser, p
}

func TestAnEntrantWhoIsElsewhereIsToldThatThePlaceIsLost(t *testing.T) {
	organiser, p := steppedOut(t)
	organiser.do(protocol.TourClose{})
	p.See("You no longer have a place in Friday club night. The tournament was closed.")
	p.look("place-lost")
	p.Until("the reminder is gone", func() bool { return len(must(p.App.Store.Online()).Reminders) == 0 })
}

func TestAPlaceThatWasLostWhileTheGameWasOffIsToldOnConnecting(t *testing.T) {
	organiser, p := steppedOut(t)
	invite := must(protocol.ParseInvite(must(p.App.Store.Online()).Reminders[0].Invite))
	p.Close()
	organiser.do(protocol.TourClose{})
	p = launch(t, "Wren", drive.Dir(p.App.Store.Dir()))
	if !p.Sees("Connecting") && p.Offers("Paste invite") {
		p.enter(invite, "")
	}
	p.See("You no longer have a place in Friday club night. It was played or closed")
}

func TestAnEntrantPlaysElsewhereAndIsCalledBack(t *testing.T) {
	organiser, p := steppedOut(t)
	p.Press("Play now")
	p.See("Looking for an opponent")

	organiser.do(protocol.TourStart{})
	p.See("Friday club night is starting.")
	p.Press("Go there")
	p.See("Go to your place")
	p.look("held-place")
	p.Press("Go to your place")
	p.See("Your match with Bea is called")
}
