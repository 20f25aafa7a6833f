package onlinetab_test

import (
	"testing"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
)

func TestPlayersOfEveryScriptMeetInATournament(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	code := connect(t, invite, "Александра", dawn).organise(protocol.Settings{})
	for _, name := range []string{"Łukasz", "Νίκος", "محمد", "山田太郎", "Ann", "ANN"} {
		connect(t, invite, name, dawn).join(code)
	}
	p := launch(t, "さくら")
	p.enter(invite, code)
	p.Press("Enter")
	for _, text := range []string{"Waiting for Александра", "さくら", "Łukasz", "Νίκος", "محمد", "山田太郎", "ANN 2"} {
		p.See(text)
	}
	p.look("scripts")
}

func TestAnInviteAsksForANameAndClaimsIt(t *testing.T) {
	invite, dir := startRelay(t), t.TempDir()
	olive := connect(t, invite, "Olive", edition("dawn"))
	if err := olive.Client.Register(t.Context()); err != nil {
		t.Fatal(err)
	}
	invite.Code = olive.organise(protocol.Settings{})
	p := launch(t, "Trainer#174", drive.Dir(dir), drive.Flags(app.Flags{Relay: invite.String()}))
	p.See("What is your name?")
	p.look("ask-name")
	p.Type("0live")
	p.See("Someone has the name 0live")
	p.look("name-taken")
	p.Press("Choose another name")
	p.Type("Wren")
	p.Press("Enter")
	entered := func(name string) func() bool {
		return func() bool {
			players := olive.Client.State().Tour.Players
			return len(players) == 1 && players[0].Name == name && players[0].Verified
		}
	}
	p.Until("she has entered under her own name", entered("Wren"))

	p.do("Name and settings")
	p.Fill("Your name", "Robin")
	p.Until("she is renamed where she is", entered("Robin"))
}

func TestARecoveryCodeCarriesANameToAnotherDevice(t *testing.T) {
	invite, home := startRelay(t), launch(t, "Wren")
	home.enter(invite, "")
	home.do("Name and settings")
	home.Press("Recovery code")
	home.look("recovery-code")
	home.Press("Copy")
	home.Until("the code is copied", func() bool { return len(home.Clipboard) == 30 })
	home.Press("OK")
	home.Press("OK")

	away := launch(t, "Wren")
	away.enter(invite, "")
	for _, code := range []string{"AAAAA-AAAAA-AAAAA-AAAAA-AAAAAA", home.Clipboard} {
		away.Press("It is mine: I have its recovery code")
		away.Clipboard = code
		away.Press("Paste")
		away.Until("it is pasted", func() bool { return away.Screen().Typed == code })
		away.Tap(game.Menu)
		if code != home.Clipboard {
			away.See("No name on this relay has that recovery code")
			away.Press("OK")
		}
	}
	away.See("Wren ✓")

	away.do("Disconnect")
	away.Fill("Your name", "Robin")
	away.Press(invite.Address())
	away.See("Robin ✓")
	home.See("Robin ✓")
}

func TestTheLastTeamAndFormOutlastARestart(t *testing.T) {
	invite, dir, dusk := startRelay(t), t.TempDir(), edition("dusk")
	store, shelf := must(saves.Open(dir)), saves.Shelf{Edition: "dusk"}
	team := &saves.Team{Name: "Night shift", Creatures: dusk.Rules.RandomTeam(1, 2, 50)}
	write := func() {
		if err := store.WriteTeam(shelf, team); err != nil {
			t.Fatal(err)
		}
	}
	write()
	p := launch(t, "Wren", drive.Dir(dir))
	p.enter(invite, "")
	p.do("Tournament")
	p.Press("Game")
	p.Press("Format")
	p.Press("Team")
	p.Press("Night shift")
	p.do("Create")
	p.do("Leave")
	p.Press("Leave")
	p.See("Nothing is on yet")
	p.Close()

	team.Creatures = dusk.Rules.RandomTeam(2, 3, 50)
	write()
	p = launch(t, "Wren", drive.Dir(dir))
	p.enter(invite, "")
	p.do("Tournament")
	p.See("Double elimination · Dusk")
	p.See("Night shift")
	p.Until("the edited team is the remembered one", func() bool { return len(must(store.Online()).Lineups[0].Creatures) == 3 })
}
