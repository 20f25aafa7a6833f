package onlinetab_test

import (
	"testing"
	"time"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/online/bot"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/saves"
)

func TestAnOrganiserBansASpeciesAfterEntryAndSavesAPreset(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	olive := connect(t, invite, "Olive", dawn)
	code := olive.organise(protocol.Settings{})
	robo := connect(t, invite, "Robo", dawn).join(code)
	robo.play()
	p := launch(t, "Wren")
	p.enter(invite, code)
	p.Press("Enter")
	wren := olive.await(func(s client.State) bool { return len(s.Tour.Players) == 2 }).Tour.Players[1]
	p.See("Waiting for Olive")
	olive.do(protocol.TourAppoint{ID: wren.ID})
	p.See("You are now a co-organiser")

	species := bot.Team(dawn.Rules, dawn.Rentals, battle.Rule{}, robo.Seed)[0].Species
	name := dawn.Catalogue(loader.English).Text("teams.species", "id", species)
	p.do("Organise")
	p.look("organise")
	p.Press("Edit settings")
	p.look("edit")
	p.Press("One-hit clause")
	p.Press("Banned species")
	p.Fill("Search", name)
	p.Press(name)
	p.See("Banned species: 1")
	p.Fill("Search", "")
	p.look("bans")
	p.Tap(game.Back)
	p.Press("Banned moves")
	p.look("bans-moves")
	p.Tap(game.Back)
	p.Press("Preset")
	p.Fill("Save these rules as", "House rules")
	p.look("presets")
	p.Press("Strict")
	p.Press("Preset")
	p.Press("House rules")
	p.look("edit-rule")
	p.Press("Save")
	p.See("have changed")

	want := battle.Rule{PartySize: 1, ForceLevel: 50, OneHitClause: true, BannedSpecies: battle.Ban(species)}
	olive.await(func(s client.State) bool { return s.Tour.Rule == want && !s.Tour.Players[0].NeedsTeam })
	p.Until("the preset is stored", func() bool {
		presets := must(p.App.Store.Online()).Presets
		return len(presets) == 1 && presets[0] == saves.Preset{Name: "House rules", Rule: want, Ruleset: dawn.Profile().Ruleset}
	})
	p.Press("OK")
	p.do("Rules")
	p.See("Banned: " + name)
	p.Tap(game.Back)

	terms := olive.Client.State().Tour.Terms()
	terms.Rule.PartySize = 6
	olive.do(terms)
	p.Until("a team is asked for", func() bool { return p.Sees("needs a team") })
	p.look("needs-team")
	p.do("Team")
	p.look("adapted-rentals")
	p.Press(dawn.Catalogue(loader.English).Text("teams.rental", "id", dawn.Rentals[robo.Seed%len(dawn.Rentals)].ID))
	p.Until("the team is taken", func() bool { return !p.Sees("needs a team") })
}

func TestAnOrganiserSeesToOtherMatchesFromTheirOwnBattle(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	olive := connect(t, invite, "Olive", dawn)
	code := olive.organise(protocol.Settings{Clock: 600, NoShow: 600})
	p := launch(t, "Wren")
	p.enter(invite, code)
	p.Press("Enter")
	ids := []string{olive.await(func(s client.State) bool { return len(s.Tour.Players) == 1 }).Tour.Players[0].ID}
	var rival stranger
	for _, name := range []string{"Bea", "Cyril", "Dot"} {
		rival = connect(t, invite, name, dawn).join(code)
		ids = append(ids, rival.Client.State().You.ID)
	}
	rival.play()
	olive.do(protocol.TourAppoint{ID: ids[0]})
	olive.do(protocol.TourStart{Seeds: ids})
	olive.do(protocol.TourKick{ID: ids[2]})
	p.Press("Ready!")
	p.Until("a choice", p.mayChoose)

	p.Tap(game.Menu)
	p.Press("Organise")
	p.Press("Undo a kick")
	p.Press("Cyril")
	p.look("readmit")
	p.Press("Let back in")
	other := func(s client.State) protocol.Table { return s.Tour.Tables[len(s.Tour.Tables)-1] }
	before := other(olive.await(func(s client.State) bool { return len(s.Tour.Tables) == 2 })).NoShow
	p.look("organise-in-battle")
	p.Press("Matches")
	p.look("organise-matches")
	p.Press("Bea v Cyril")
	p.look("organise-match")
	p.Press("Give more time")
	p.Press("5 min more")
	olive.await(func(s client.State) bool { return other(s).NoShow > before+290_000 })
	p.Press("Award the match")
	p.Press("Cyril wins")
	p.See("Award the match to Cyril?")
	p.Press("Cyril wins")
	p.See("awarded")
	olive.await(func(s client.State) bool {
		m := s.Tour.Bracket.Matches[1]
		return m.How == link.Awarded && m.Winner == ids[2] && s.Tour.Tables[0].Stage == protocol.Battling
	})
}

func TestAKickedPlayerIsLedBackToTheirMatch(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	olive := connect(t, invite, "Olive", dawn)
	code := olive.organise(protocol.Settings{NoShow: 600})
	p := launch(t, "Wren")
	p.enter(invite, code)
	p.Press("Enter")
	wren := olive.await(func(s client.State) bool { return len(s.Tour.Players) == 1 }).Tour.Players[0]
	connect(t, invite, "Bea", dawn).join(code)
	olive.do(protocol.TourStart{})
	olive.do(protocol.TourKick{ID: wren.ID, Ban: true})
	olive.do(protocol.TourReadmit{ID: wren.ID})
	p.Press("Go back in")
	p.See("Your match with Bea is called")
}

func TestACoOrganiserKeepsOrderAndHasNothingToLockOnceItIsOver(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	olive, p := connect(t, invite, "Olive", dawn), launch(t, "Wren")
	code := olive.organise(protocol.Settings{NoShow: 600})
	bea := connect(t, invite, "Bea", dawn).join(code).Client.State().You
	connect(t, invite, "Cyril", dawn).join(code)
	p.enter(invite, code)
	p.Press("Watch")
	p.See("Entrants: 2")
	olive.do(protocol.TourAppoint{ID: olive.await(func(s client.State) bool { return len(s.Tour.Spectators) == 2 }).Tour.Spectators[1].ID})
	p.See("You are now a co-organiser")
	p.Press("Bea")
	p.Press(p.T("talk.person.more"))
	p.See("Mute for everyone")
	p.Tap(game.Back)
	p.Press("Olive")
	p.See("Block")
	if p.has("Mute for everyone") {
		t.Error("a co-organiser is offered to mute the organiser")
	}
	p.Tap(game.Back)

	olive.do(protocol.TourStart{})
	p.See("Final")
	p.do("Organise")
	pause := p.T("online.organise.pause")
	p.See(pause)
	olive.do(protocol.TourKick{ID: bea.ID})
	p.Until("the dialog closes", func() bool { return !p.Sees(pause) })
	p.See("CHAMPION")
	p.look("champion-small")
	p.do("Organise")
	p.See("Undo a kick")
	p.look("organise-finished")
	if p.Sees(pause) || p.Sees(p.T("online.organise.lock")) {
		t.Error("a finished tournament can be locked or paused")
	}
}

func TestAnEarlyStartIsConfirmedAndACallReachesAnOrganiserInTheirDialogs(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	olive, p := connect(t, invite, "Olive", dawn), launch(t, "Wren")
	code := olive.organise(protocol.Settings{NoShow: 600, Starts: protocol.Time(time.Now().Add(time.Hour).UnixMilli())})
	connect(t, invite, "Bea", dawn).join(code)
	p.enter(invite, code)
	p.Press("Enter")
	p.See("Entrants: 2")
	olive.do(protocol.TourAppoint{ID: olive.await(func(s client.State) bool { return len(s.Tour.Players) == 2 }).Tour.Players[1].ID})
	p.See("You are now a co-organiser")
	p.look("co-organiser")
	p.do("Start")
	p.See("Start now, without")
	p.Press("Cancel")
	p.do("Organise")
	p.See("Edit settings")
	olive.do(protocol.TourStart{})
	p.Until("the call is over the dialog", func() bool { return p.has(p.T("online.tour.not_yet")) })
}
