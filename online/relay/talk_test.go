package relay

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"linklings/link/wire"
	"linklings/online/protocol"
)

// guest is a player whose game has a device key.
func (r *rig) guest(name, device string) *player {
	r.t.Helper()
	return &player{peer: r.greet(deviceHello(name, device)), team: r.rules.RandomTeam(int(name[0]), 2, 50), step: -1}
}

func deviceHello(name, device string) protocol.Hello {
	hello := refereedHello(name)
	hello.Device = device
	return hello
}

// gather has some guests watch a room of the first's.
func (r *rig) gather(names ...string) (all []*player) {
	for i, name := range names {
		p := r.guest(name, name+"'s device")
		if i == 0 {
			p.send(protocol.RoomCreate{Profile: r.profile()})
		} else {
			p.send(r.watching(all[0]))
		}
		all = append(all, p)
		followAll(all...)
	}
	return all
}

func (r *rig) watching(host *player) protocol.RoomJoin {
	return protocol.RoomJoin{Code: host.room.Code, As: protocol.Spectator, Profile: r.profile()}
}

func (r *rig) withLobbyChat() {
	r.lobbyChat = true
	r.crash()
}

func (p *peer) says(text string) { p.send(protocol.ChatSay{Text: text}) }

// chat gives the texts that have come, and forgets all that has.
func (p *peer) chat() string {
	p.r.settle()
	var texts []string
	for _, data := range p.take() {
		if typeOf(data) == (protocol.ChatLine{}).Type() {
			line, err := wire.Decode[protocol.ChatLine](data)
			must(p.t, err)
			texts = append(texts, line.Text+line.Phrase)
		}
	}
	return strings.Join(texts, "|")
}

// backlog gives the texts that following the chat brings.
func (p *peer) backlog(wants protocol.ChatFollow) string {
	p.t.Helper()
	p.send(wants)
	var texts []string
	for _, line := range expect[protocol.ChatLog](p).Lines {
		texts = append(texts, line.Text+line.Phrase)
	}
	return strings.Join(texts, "|")
}

func (r *rig) dashboard(method, path string) string {
	r.t.Helper()
	r.settle()
	path, form, _ := strings.Cut(path, "?")
	request, page := httptest.NewRequest(method, path, strings.NewReader(form)), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.SetBasicAuth("operator", dashboardPassword)
	r.inside().Relay.dashboard(Dashboard{Password: dashboardPassword}).ServeHTTP(page, request)
	return fmt.Sprint(page.Code, " ", page.Body)
}

func has(t *testing.T, page string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(page, text) {
			t.Fatalf("no %q in:\n%s", text, page)
		}
	}
}

func (r *rig) fillTalk() {
	all := r.gather("Tia", "Uma")
	all[1].says("hello")
	all[0].send(protocol.Ignore{ID: all[1].id}, protocol.Impose{ID: all[1].id, Penalty: protocol.Mute, Minutes: 60})
}

func TestChatStaysInItsVenueAndTextStaysText(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		all, outsider, classic := r.gather("Ann", "Bob"), r.player("Cyd"), r.classic("Old")
		ann, bob := all[0], all[1]
		ann.says("<b>\"hi\"</b> {name}\n\u202e& 你好")
		ann.send(protocol.ChatSay{Phrase: "good_luck"})
		const want = `<b>"hi"</b> {name} & 你好|good_luck`
		equal(r.t, "what Bob heard", bob.chat(), want)
		equal(r.t, "what Ann heard", ann.chat(), want)
		for _, bad := range []protocol.ChatSay{{}, {Phrase: "rude"}, {Text: strings.Repeat("é", protocol.MaxChat+1)}, {Text: "\u200b"}} {
			bob.refused(bad, protocol.BadRequest)
		}
		bob.refused(protocol.ChatSay{Text: "hear ye", Announce: true}, protocol.NotCreator)
		outsider.refused(protocol.ChatSay{Text: "anyone?"}, protocol.ChatClosed)
		classic.send(protocol.ChatSay{Text: "hi"}, protocol.PeopleQuery{}, protocol.ChatFollow{Lobby: true})
		equal(r.t, "what those outside heard", outsider.heard()+classic.heard(), "")
	})
}

func TestChatIsLimitedForAPersonOnAnyConnection(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann := r.gather("Ann")[0]
		for range 5 {
			ann.says("a")
		}
		ann.refused(protocol.ChatSay{Text: "b"}, protocol.RateLimited)
		ann.comeBack()
		ann.refused(protocol.ChatSay{Text: "c"}, protocol.RateLimited)
		time.Sleep(2 * time.Second)
		ann.says("d")
		equal(r.t, "the chat", ann.backlog(protocol.ChatFollow{}), "a|a|a|a|a|d")
	})
}

func TestAnAnnouncementOutlastsChatterAndReachesThoseWithChatOff(t *testing.T) {
	onFakeClock(t, unlimited(), func(r *rig) {
		all := r.tournament(protocol.Settings{}, "Org", "Bob", "Cyd")
		all[1].backlog(protocol.ChatFollow{NoChat: true})
		all[0].send(protocol.ChatSay{Text: "at eight", Announce: true})
		for range protocol.ChatKept + 5 {
			all[2].says("x")
		}
		equal(r.t, "what Bob heard", all[1].chat(), "at eight")
		r.crash()
		all[2].comeBack()
		equal(r.t, "the chat", all[2].backlog(protocol.ChatFollow{}), "at eight"+strings.Repeat("|x", protocol.ChatKept-1))

		all[0].comeBack()
		all[0].send(protocol.TourClose{})
		time.Sleep(2 * time.Minute)
		var left int
		r.query("SELECT count(*) FROM chat_lines", &left)
		equal(r.t, "lines kept after the end", left, 0)
	})
}

func TestOnlyTheOpponentReachesAPlayerInABattle(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		r.withLobbyChat()
		org, ann, bob, stranger := r.player("Org"), r.player("Ann"), r.player("Bob"), r.player("Dee")
		org.send(protocol.TourCreate{Profile: r.profile(), Playing: new(false), Settings: protocol.Settings{BestOf: 1}})
		followAll(org)
		for _, p := range []*player{ann, bob} {
			p.send(protocol.ChatFollow{Lobby: true}, protocol.TourJoin{Code: org.codes.Entry, Profile: r.profile(), Party: p.party()})
		}
		org.send(protocol.TourStart{})
		playUntil(ann.atStep(1), ann, bob, org)

		org.says("use fire")
		org.send(protocol.ChatSay{Text: "really, fire", Announce: true})
		stranger.says("fire!")
		stranger.send(protocol.RoomCreate{Profile: r.profile()})
		stranger.refused(protocol.Challenge{ID: ann.id}, protocol.Busy)
		org.send(protocol.RoomEmote{Emote: "wow"})
		bob.says("have fun")
		equal(r.t, "what Ann heard", ann.chat(), "have fun")
		equal(r.t, "what the organiser heard", org.chat(), "use fire|really, fire|have fun")
		equal(r.t, "what Ann can ask for", ann.backlog(protocol.ChatFollow{Lobby: true}), "have fun")
		equal(r.t, "any advice reached Ann", ann.hasHad("fire!") || ann.hasHad("use fire") || ann.hasHad("really") || ann.hasHad("wow"), false)

		bob.send(protocol.Forfeit{Match: bob.match})
		equal(r.t, "what Ann has afterwards", ann.backlog(protocol.ChatFollow{}), "use fire|really, fire|have fun")
	})
}

func TestAnIdlePlayerIsSentNothingOfTalk(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		r.withLobbyChat()
		idle, reader := r.player("Idle"), r.player("Reader")
		idle.backlog(protocol.ChatFollow{})
		reader.backlog(protocol.ChatFollow{Lobby: true})
		before := idle.history()
		for i := range protocol.PeoplePageSize + 2 {
			r.player(fmt.Sprintf("p%02d", i)).says("hi")
		}
		r.classic("pOld")
		r.player("pGone").drop()
		equal(r.t, "what the idle player was sent", idle.history(), before)
		equal(r.t, "lines read", strings.Count(reader.chat(), "hi"), protocol.PeoplePageSize+2)

		reader.send(protocol.PeopleQuery{Prefix: "P", Page: 99})
		page := expect[protocol.PeoplePage](reader.peer)
		equal(r.t, "the last page", fmt.Sprint(page.Page, page.Total, len(page.People), " ", page.People[1].Name), "1 32 2 p31")
	})
}

func TestAChallengeKeepsASeat(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob, cyd := r.player("Ann"), r.player("Bob"), r.player("Cyd")
		ann.refused(protocol.Challenge{ID: bob.id}, protocol.WrongStage)
		ann.send(protocol.RoomCreate{Profile: r.profile(), Public: new(false)}, protocol.Challenge{ID: bob.id})
		offer := expect[protocol.Challenged](bob.peer)
		join := protocol.RoomJoin{Code: offer.Entry.Code, Profile: r.profile()}
		cyd.refused(join, protocol.Full)
		cyd.send(protocol.ChallengeDecline{Code: join.Code})
		bob.send(protocol.ChallengeDecline{Code: join.Code})
		equal(r.t, "who declined", expect[protocol.ChallengeDeclined](ann.peer).By.Name, "Bob")

		bob.backlog(protocol.ChatFollow{NoChallenges: true})
		ann.refused(protocol.Challenge{ID: bob.id}, protocol.Unwilling)
		ann.send(protocol.Challenge{ID: cyd.id})
		expect[protocol.Challenged](cyd.peer)
		r.crash()
		cyd.comeBack()
		cyd.send(join)
		equal(r.t, "players", len(expect[protocol.RoomState](cyd.peer).Players), 2)
	})
}

func TestMutesBlocksBansAndReportsOutlastAKill(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		all := r.gather("Ann", "Bob", "Cyd", "Dee", "Eve")
		ann, bob, cyd, dee, eve := all[0], all[1], all[2], all[3], all[4]
		dee.says("<script>rude</script>")
		ann.send(protocol.Ignore{ID: bob.id}, protocol.Ignore{ID: cyd.id, Block: true}, protocol.Complaint{ID: dee.id, About: "abuse"},
			protocol.Impose{ID: dee.id, Penalty: protocol.Mute, Minutes: 60}, protocol.Impose{ID: eve.id, Penalty: protocol.Ban, Minutes: 60})
		equal(r.t, "what Dee is told", expect[protocol.Sanction](dee.peer).Minutes, 60)
		expect[protocol.RoomClosed](eve.peer)
		r.crash()
		for _, p := range all[:4] {
			p.comeBack()
		}

		dee.refused(protocol.ChatSay{Text: "again"}, protocol.Muted)
		bob.says("bob")
		cyd.says("cyd")
		ann.says("ann")
		equal(r.t, "what Ann hears", ann.backlog(protocol.ChatFollow{}), "<script>rude</script>|ann")
		equal(r.t, "what the muted hears", bob.chat(), "bob|cyd|ann")
		equal(r.t, "what the blocked hears", cyd.chat(), "bob|cyd")
		equal(r.t, "Ann was sent what she muted", ann.hasHad(`"bob"`) || ann.hasHad(`"cyd"`), false)
		r.guest("Other", "Eve's device").refused(r.watching(ann), protocol.Banned)
		r.guest("Another", "Cyd's device").refused(r.watching(ann), protocol.Unwilling)
		has(r.t, r.page(http.MethodGet, "/moderation", dashboardPassword), "&lt;script&gt;rude", "abuse", "for 1 h", "Eve")

		ann.send(protocol.IgnoreQuery{})
		ann.send(protocol.IgnoreQuery{Drop: expect[protocol.IgnoreList](ann.peer).People[0].Number})
		equal(r.t, "what Ann hears of Bob again", ann.backlog(protocol.ChatFollow{}), "<script>rude</script>|bob|ann")
	})
}

func TestAnOrganisersSanctionsAreForOnePlaceAndATime(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		all, stranger := r.gather("Ann", "Bob", "Cyd"), r.player("Dee")
		ann, bob, cyd := all[0], all[1], all[2]
		bob.refused(protocol.Impose{ID: ann.id, Penalty: protocol.Mute, Minutes: 1}, protocol.NotCreator)
		ann.refused(protocol.Impose{ID: bob.id, Penalty: protocol.Mute}, protocol.BadRequest)
		ann.refused(protocol.Impose{ID: stranger.id, Penalty: protocol.Ban, Minutes: 1}, protocol.Absent)
		ann.send(protocol.Impose{ID: bob.id, Penalty: protocol.Mute, Minutes: 60}, protocol.Impose{ID: cyd.id, Penalty: protocol.Ban, Minutes: 1})
		list := latest[protocol.SanctionList](ann.peer)
		equal(r.t, "minutes left", cyd.refused(r.watching(ann), protocol.Banned).Minutes, 1)
		time.Sleep(time.Minute)
		cyd.send(r.watching(ann))
		expect[protocol.RoomState](cyd.peer)

		bob.send(protocol.RoomLeave{}, protocol.RoomCreate{Profile: r.profile()}, protocol.SanctionQuery{Lift: list.Sanctions[0].Number})
		bob.says("mine")
		equal(r.t, "Bob's own room", bob.chat(), "mine")
		bob.send(protocol.RoomLeave{}, r.watching(ann))
		bob.refused(protocol.ChatSay{Text: "back"}, protocol.Muted)
		ann.send(protocol.SanctionQuery{Lift: list.Sanctions[0].Number})
		bob.says("sorry")
		equal(r.t, "the chat after the lifting", ann.chat(), "sorry")
	})
}

func TestAMuteStopsEmotesToo(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.duel(protocol.Settings{})
		ann.refused(protocol.Impose{ID: bob.id, Penalty: protocol.Ban, Minutes: 5}, protocol.WrongStage)
		ann.send(protocol.Ignore{ID: bob.id})
		bob.send(protocol.RoomEmote{Emote: "oops"})
		expect[protocol.RoomEmote](bob.peer)
		equal(r.t, "what Ann got", ann.heard(), "ignore_list")
	})
}

func TestTheOperatorsBanFallsOnThePersonAndNotTheirRouter(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		r.withLobbyChat()
		account := r.account("Vera")
		pest, sister, vera, old := r.guest("Pest", "one"), r.guest("Sister", "two"), r.playerOf(account), r.classic("Old")
		pest.says("spam")
		sister.send(protocol.Complaint{ID: pest.id, About: "spam"})
		has(r.t, r.dashboard(http.MethodPost, "/mute?minutes=10&target="+pest.id), "303")
		r.guest("Renamed", "one").refused(protocol.ChatSay{Text: "more"}, protocol.Muted)
		has(r.t, r.dashboard(http.MethodPost, "/ban?minutes=-1&incident=1"), "400")
		for _, form := range []string{"minutes=60&incident=1", "target=" + vera.id, "minutes=60&target=" + old.id} {
			has(r.t, r.dashboard(http.MethodPost, "/ban?"+form), "303")
		}
		equal(r.t, "who is out", [3]bool{pest.closed(), vera.closed(), sister.closed()}, [3]bool{true, true, false})

		r.outage(30 * time.Minute)
		equal(r.t, "minutes left", r.dial().refused(deviceHello("Disguise", "one"), protocol.Banned).Minutes, 30)
		equal(r.t, "what a classic client is told of them", r.dial().refused(protocol.Hello{Name: "old"}, protocol.Banned).Minutes, 0)
		r.guest("Pest", "three")
		r.classic("Neighbour")
		r.outage(30 * time.Minute)
		r.guest("Pest", "one")

		r.dial().refused(protocol.Hello{Ticket: r.ticket(account, "{}")}, protocol.Banned)
		has(r.t, r.dashboard(http.MethodGet, "/moderation"), "it is lifted", "Sister", "<blockquote dir=\"auto\">spam")
		r.dashboard(http.MethodPost, fmt.Sprint("/lift?target=", r.inside().talk.Sanctions.All()[0].Number))
		r.playerOf(account)
	})
}

func TestNobodyMutesOrBansTheOrganiser(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		all := r.tournament(protocol.Settings{}, "Org", "Bob", "Cyd")
		org, bob, cyd := all[0], all[1], all[2]
		org.says("welcome")
		org.send(protocol.TourAppoint{ID: bob.id}, protocol.TourAppoint{ID: cyd.id})
		for _, whom := range []*player{org, cyd} {
			bob.refused(protocol.Impose{ID: whom.id, Penalty: protocol.Mute, Minutes: 5}, protocol.NotCreator)
		}
		org.send(protocol.TourLeave{})
		bob.refused(protocol.Impose{ID: org.id, Penalty: protocol.Ban, Minutes: 5}, protocol.NotCreator)
		org.enterTour(org.codes.Entry, protocol.Spectator)
		equal(r.t, "the organiser", org.tour.Organiser, org.id)
	})
}

func TestATournamentsBansFallOnThePersonAndAreUndoneWithTheKick(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		org := r.tournament(protocol.Settings{}, "Org")[0]
		entry := protocol.TourJoin{Code: org.codes.Entry, Profile: r.profile(), Party: org.party()}
		for name, ban := range map[string]func(id string) wire.Message{
			"Bob": func(id string) wire.Message { return protocol.TourKick{ID: id, Ban: true} },
			"Cyd": func(id string) wire.Message { return protocol.Impose{ID: id, Penalty: protocol.Ban, Minutes: 60} },
		} {
			pest := r.guest(name, name+"'s device")
			pest.send(entry)
			org.send(ban(pest.id))
			r.guest("Disguise", name+"'s device").refused(entry, protocol.Banned)
			org.send(protocol.TourReadmit{ID: pest.id})
			pest.enterTour(entry.Code, protocol.Player)
		}
		followAll(org)
		equal(r.t, "the entrants", len(org.tour.Players), 3)
	})
}

func TestALatecomerIsSparedTheLinesOfSomeoneWhoWasBanned(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		all := r.gather("Ann", "Pest")
		all[0].says("welcome")
		all[1].says("rude")
		all[0].send(protocol.Impose{ID: all[1].id, Penalty: protocol.Ban, Minutes: 60})
		late := r.player("Late")
		late.send(r.watching(all[0]))
		equal(r.t, "the chat", late.backlog(protocol.ChatFollow{}), "welcome")
	})
}
