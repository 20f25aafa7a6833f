package onlinetab_test

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"linklings/game"
	"linklings/link"
	"linklings/online/bot"
	"linklings/online/bracket"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/drive"
)

// playOut plays each match that the player is called to, until there is a champion.
func (p player) playOut() (battles int) {
	for {
		p.Until("a call or a champion", func() bool {
			p.PressIfOffered("Hurry bots")
			return p.Offers("Ready!") || p.Sees("CHAMPION")
		})
		if p.Sees("CHAMPION") {
			return battles
		}
		p.Press("Ready!")
		finish(p)
		battles++
	}
}

func TestNewcomerHostsAndPlaysATournament(t *testing.T) {
	p := launch(t, "")
	p.See("Your name")
	p.look("start")
	p.Fill("Your name", "Wrén")
	p.hostNearby()
	p.See("Nothing is on yet")
	p.look("lobby-empty")
	p.do("Tournament")
	p.Press("Team size") // one creature each keeps the battles short
	p.look("form")
	p.Press("Create")
	p.do("Add bots")
	p.look("bots")
	p.Press("Fill up to 4")
	p.See("4 have entered")
	p.look("entrants")
	p.do("Start")
	p.See("is called")
	p.look("called")
	if p.playOut() == 0 {
		t.Fatal("the player had no battle")
	}
	p.look("champion")
	p.Until("a replay is kept", func() bool { return len(must(p.App.Store.Replays())) > 0 })
	p.do("Export CSV")
	p.See(".csv")
	table := must(os.ReadFile(must(filepath.Glob(filepath.Join(p.App.Store.ExportDir(), "*.csv")))[0]))
	if strings.Count(string(table), "\n") != 5 || !strings.HasPrefix(string(table), "\ufeffrank,") || !strings.Contains(string(table), ",Wrén,") {
		t.Errorf("the standings are\n%s", table)
	}
	p.Press("OK")
	p.do("Copy page link")
	p.Until("the link is copied", func() bool { return strings.Contains(p.Clipboard, "/t/") })
	shown := must(http.Get(p.Clipboard))
	defer shown.Body.Close()
	if page := must(io.ReadAll(shown.Body)); !strings.Contains(string(page), "CHAMPION") {
		t.Errorf("%s shows\n%s", p.Clipboard, page)
	}
}

func TestFiveEntrantsWithAByeASpectatorACutAndAForfeit(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	organiser := connect(t, invite, "Olive", dawn)
	code := organiser.organise(protocol.Settings{})
	line := lay(t, invite)
	wren, sam := launch(t, "Wren"), launch(t, "Sam")
	drive.Together(wren.Player, sam.Player)
	wren.enter(line.invite, code)
	wren.See("Friday club night")
	wren.look("join")
	wren.Press("Enter")
	wren.See("Waiting for Olive to start")
	sam.enter(invite, organiser.Client.State().Codes.Watch)
	if sam.See("This invite is for watching"); sam.Offers("Enter") {
		t.Fatal("a watch-only invite can enter")
	}
	sam.Press("Watch")
	sam.See("Waiting for Olive")

	// Wren, the best seed, has a bye and then meets whoever of Dot and Eve is left.
	ids := []string{organiser.await(func(s client.State) bool { return len(s.Tour.Players) == 1 }).Tour.Players[0].ID}
	var others []stranger
	for _, name := range []string{"Bea", "Cyril", "Dot", "Evelyn"} {
		others = append(others, connect(t, invite, name, dawn).join(code))
		ids = append(ids, others[len(others)-1].Client.State().You.ID)
	}
	for _, s := range others[:3] {
		s.play()
	}
	organiser.do(protocol.TourStart{Seeds: ids})
	wren.See("You have a bye")
	wren.look("bye")
	quitter := others[3]
	quitter.await(client.State.Called)
	quitter.do(protocol.RoomReady{})
	token := quitter.await(func(s client.State) bool { return s.Match != nil }).Match.Start.Match
	sam.See("On now")
	sam.look("watching")
	quitter.do(protocol.Forfeit{Match: token})

	wren.See("Your match with Dot is called")
	wren.Press("Ready!")
	wren.Until("a choice", func() bool { return wren.mayChoose() })
	sam.Press("Wren v Dot")
	sam.look("match")
	sam.Press("Watch")
	sam.Until("the spectator's arena", sam.InBattle)
	if made := line.cut(); made != 3 { // the game's own, and one each to claim the name and to get a ticket
		t.Errorf("%d connections were made before the cut", made)
	}
	finish(wren, sam)
	wren.playOut()

	tour := organiser.await(func(s client.State) bool { return s.Tour.Stage == protocol.Finished })
	champion, _ := tour.Entrant(tour.Tour.ChampionID)
	sam.See(champion.Name + " is the champion!")
	wren.See(champion.Name)
	matches := tour.Tour.Bracket.Matches
	if matches[1].How != link.Forfeit || matches[4].How != link.Played || line.cut() != 4 {
		t.Errorf("after %d connections the bracket is %+v", line.cut(), matches)
	}
	sam.do("Bracket")
	sam.Press("Wren v Dot")
	sam.Press("Game 1")
	sam.look("replay-code")
	sam.Press("Copy a link to its page")
	sam.Until("the replay's link is copied", func() bool { return strings.HasPrefix(sam.Clipboard, invite.Site()+"/r/") })
	page := must(http.Get(sam.Clipboard))
	defer page.Body.Close()
	if text := string(must(io.ReadAll(page.Body))); !strings.Contains(text, "Dot") {
		t.Errorf("%s gives %s", sam.Clipboard, page.Status)
	}
	sam.Press("Watch the replay")
	sam.Until("the replay", sam.InBattle)
}

func TestOrganiserRunsASwissWithCheckIn(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	p := launch(t, "Olive")
	p.enter(invite, "")
	p.do("Tournament")
	for _, label := range []string{"Format", "Format", "Format", "I play too", "Team size", "Check-in", "Create"} {
		p.Press(label)
	}
	p.do("Invite")
	p.look("invite")
	code := must(protocol.ParseInvite(p.Clipboard)).Code
	p.Press("OK")
	ann, pest := connect(t, invite, "Ann", dawn).join(code), connect(t, invite, "Pest", dawn).join(code)
	p.Press("Pest")
	p.look("person")
	p.Press("Ban")
	p.Press("Ban")
	p.Until("the ban", func() bool { return !pest.Client.State().Inside() })
	p.do("Add bots")
	p.Press("Fill up to 8")
	p.See("8 have entered")
	p.Press("Cinder")
	p.Press("Set seed")
	p.Tap(game.Left, game.Left, game.Left)
	p.look("seed")
	p.Press("OK")
	p.do("Start")
	p.See("Waiting for everyone to check in")
	p.look("check-in")
	ann.do(protocol.TourCheckIn{})
	p.do("Organise")
	p.Press("Pause after this round")
	p.look("organise")
	p.Press("OK")
	ann.play()
	p.See("Paused by the organiser")
	p.Press("Match 1: Cinder v")
	p.Press("Correct the result")
	p.look("correct")
	p.Press("A draw")
	p.Press("A draw")
	p.See("No winner (corrected)")
	p.Press("OK")
	p.look("round")
	p.do("Standings")
	p.look("standings")
	p.do("Organise")
	p.Press("Pause after this round")
	p.Press("OK")
	p.See("CHAMPION")
}

func TestLargeBracketScrollsAndJumpsToMyMatch(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	organiser := connect(t, invite, "Olive", dawn)
	code := organiser.organise(protocol.Settings{Format: bracket.Double, BestOf: 3})
	p := launch(t, "Wren")
	p.enter(invite, code)
	p.Press("Enter")
	p.See("Waiting for Olive")
	party := protocol.PackParty(bot.Team(dawn.Rules, dawn.Rentals, organiser.Client.State().Tour.Rule, 0))
	for i := range 20 {
		organiser.do(protocol.AddBot{Name: bot.Name([]string{"Longest WWWWW", "Bot"}, i), Party: party})
	}
	var seeds []string
	for _, e := range organiser.Client.State().Tour.Players[1:] {
		seeds = append(seeds, e.ID)
	}
	organiser.do(protocol.TourStart{Seeds: seeds})
	p.See("is called")
	p.do("My match")
	p.Tick(3)
	focused := func() (c game.ShownControl) {
		for _, c = range p.Screen().Controls {
			if c.Focused {
				break
			}
		}
		return c
	}
	if c := focused(); !strings.Contains(c.Label, "Wren") || c.Seen != c.Rect {
		p.Fatalf("the focus is on %+v", c)
	}
	p.look("double")
	for range 6 {
		p.Tap(game.Right)
		p.Tick(1)
	}
	p.See("if needed")
	p.look("finals")
}

func TestOrganiserChangesTeamLocksRecodesAndHandsOver(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	olive, ann := launch(t, "Olive"), launch(t, "Ann")
	drive.Together(olive.Player, ann.Player)
	olive.enter(invite, "")
	olive.do("Tournament")
	olive.Press("Time limit")
	olive.Press("Create")
	olive.See("Invite players")
	olive.do("Team")
	olive.Press(olive.T("rental." + dawn.Rentals[1].ID))
	olive.See("Your team is changed")
	olive.do("Invite")
	old := must(protocol.ParseInvite(olive.Clipboard)).Code
	olive.Press("OK")
	olive.do("Organise")
	olive.Press("Replace the code")
	olive.Press("Replace the code")
	olive.See("Invite to play")
	code := must(protocol.ParseInvite(olive.Clipboard)).Code
	olive.Press("OK")
	ann.enter(invite, old)
	ann.See("Nothing has that code")
	ann.Press("OK")
	ann.do("Join code")
	ann.Type(strings.ToLower(code))
	ann.Press("Enter")
	ann.See("Waiting for Olive")

	olive.do("Organise")
	olive.Press("Lock entry")
	ann.See("Entry is locked")
	olive.Press("OK")
	if err := connect(t, invite, "Late", dawn).Join(t.Context(), code); !client.RefusedFor(err, protocol.Locked) {
		t.Errorf("a locked tournament answered %v", err)
	}
	olive.Press("Ann")
	olive.Press("Make organiser")
	olive.Press("Make organiser")
	ann.See("You are now the tournament's organiser")
	olive.See("Waiting for Ann to start")
	ann.do("Start")
	ann.Press("Ready!")
	ann.See("They forfeit if they are late")
	olive.Press("Ready!")
	olive.Until("a choice", func() bool { return !slices.Contains([]bool{olive.mayChoose(), ann.mayChoose()}, false) })

	olive.See("Ends in")
	say := func(words string) {
		olive.Tap(game.Menu)
		olive.Press("Say")
		olive.Press(words)
		olive.Until("the bubble", func() bool { return olive.InBattle() && olive.Sees(words) })
	}
	say("Wow!")
	ann.See("Wow!")
	ann.look("battle")
	ann.Tap(game.Menu)
	ann.Press("Mute")
	ann.Press("Back to the battle")
	say("Oops!")
	olive.Close()
	ann.See("Away") // which the relay says after the emote
	if ann.Sees("Oops!") {
		ann.Fatalf("a muted emote was shown")
	}
}
