package onlinetab_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/online/relay"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
)

func (s stranger) hears(words string) {
	s.await(func(s client.State) bool {
		return slices.ContainsFunc(s.Chat(), func(l protocol.ChatLine) bool { return l.Text+l.Phrase == words })
	})
}

func TestAChallengeLeadsToABattleWithChat(t *testing.T) {
	invite := startRelay(t)
	ann, bob := launch(t, "Ann"), launch(t, "Bob")
	drive.Together(ann.Player, bob.Player)
	bob.enter(invite, "")
	bob.See("Nothing is on")
	ann.enter(invite, "")
	ann.do("Players")
	ann.See("Online: 2")
	ann.look("who")
	ann.Press("Bob")
	ann.Press("Profile")
	ann.See("since ")
	ann.Tap(game.Back)
	ann.See("Online: 2")
	ann.Press("Bob")
	ann.Press("Challenge")
	ann.See("Challenge Bob")
	ann.Press("Create")
	bob.See("Ann challenges you!")
	bob.look("challenged")
	bob.Tick(30)
	bob.Press("Decline")
	ann.See("Bob declined your challenge.")

	ann.do("Challenge")
	ann.Press("Bob")
	ann.Press("Challenge")
	bob.See("Ann challenges you!")
	bob.Tick(30)
	bob.Press("Accept")
	bob.See("Choose your team")
	bob.do("Ready!")
	ann.do("Ready!")
	ann.Until("a choice", func() bool { return bob.mayChoose() && ann.mayChoose() || ann.mayChoose() && bob.mayChoose() })
	ann.Press("MENU")
	ann.Press("Chat")
	ann.Press("Phrases")
	ann.Press("One more?")
	bob.See("Ann: One more?")
	ann.See("you hear only your opponent")
	ann.look("chat-battle")
	ann.Until("the clock is drawn over the chat", func() bool {
		texts := ann.Screen().Texts
		return slices.ContainsFunc(texts[slices.Index(texts, "Phrases")+1:], regexp.MustCompile(`\d:\d\d`).MatchString)
	})
}

func TestAnOrganiserAnnouncesAndKeepsOrder(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	p, pest := launch(t, "Wren"), connect(t, invite, "Pest", dawn)
	p.enter(invite, "")
	p.do("Tournament")
	p.Press("Create")
	p.See("Nothing has been said yet.")
	pest.do(protocol.LobbyQuery{})
	pest.join(pest.await(func(s client.State) bool { return len(s.Lobby.Entries) > 0 }).Lobby.Entries[0].Code)
	pest.do(protocol.ChatSay{Text: "<b>{name}</b> " + strings.Repeat("on and on ", 12)})
	p.See("Pest: <b>{name}</b>")

	p.Click("Chat")
	p.Press("Announce")
	p.Type("We start at eight. Bring a team!")
	pest.hears("We start at eight. Bring a team!")
	p.See("We start at eight")
	p.look("chat")
	p.Press("Pest")
	p.look("person")
	p.Press("Report")
	p.Press("Spam")
	p.See("Your report is with")
	p.Press("Pest")
	p.Press("Mute for everyone")
	p.Press("Mute for everyone")
	p.See("muted for 10 min")
	if err := pest.Client.Do(t.Context(), protocol.ChatSay{Text: "more"}); !client.RefusedFor(err, protocol.Muted) {
		t.Fatalf("a muted player was answered with %v", err)
	}
	p.Press("Pest")
	p.Press("Mute")
	p.Press("Mute")
	p.Until("the lines go", func() bool { return !p.has("Pest") })
	p.Press("Settings")
	p.See("Unmute · Pest")
	p.look("talk-settings")
	p.Press("Lift · Pest")
	p.Press("Unmute · Pest")
	p.Until("both are undone", func() bool { return !p.has("Lift · Pest") && !p.has("Unmute · Pest") })
	p.Tap(game.Back)
	p.Press("Close")
	pest.do(protocol.ChatSay{Phrase: "thanks"})
	p.See("Pest: Thanks!")
	p.See("Wren announces: We start")
	p.look("chat-strip")
}

func TestTheLobbysChatByTouchAndTurningItOff(t *testing.T) {
	r := must(relay.Open(relay.Config{Dir: t.TempDir(), LobbyChat: true}))
	t.Cleanup(func() { r.Close() })
	invite := must(r.Listen(relay.Addresses{TLS: "127.0.0.1:0"}))
	other := connect(t, invite, "Other", edition("dawn"))
	other.do(protocol.ChatFollow{Lobby: true})
	other.do(protocol.ChatSay{Text: "Anyone about?"})
	p := player{drive.Start(t, launcher.InBrowser, drive.Phone(390, 844), quick("Wren"), drive.Flags(app.Flags{Browser: true, Relay: invite.String()}))}
	p.do("Chat")
	p.See("Anyone about?")
	p.Press("Phrases")
	p.Press("Yes.")
	other.hears("yes")
	p.Press("Settings")
	p.Press("Show chat")
	p.Press("OK")
	p.Until("the lines go", func() bool { return !p.Sees("Anyone about?") })
	p.Until("the choice is stored", func() bool { return must(p.App.Store.Online()).NoChat })
}

func TestACallReachesAPlayerWhoIsInTheChat(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	organiser, p := connect(t, invite, "Org", dawn), launch(t, "Wren")
	code := organiser.organise(protocol.Settings{CheckIn: 600})
	connect(t, invite, "Other", dawn).join(code)
	p.enter(invite, code)
	p.Press("Enter")
	p.Press("Chat")
	organiser.do(protocol.TourStart{})
	p.Until("the call is over the chat", func() bool { return p.has(p.T("online.tour.not_yet")) })
}
