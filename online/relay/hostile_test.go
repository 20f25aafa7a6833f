package relay

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"linklings/battle"
	"linklings/link/ruling"
	"linklings/link/wire"
	"linklings/link/wire/wiretest"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

// routeNames gives every type of request, and the limits that are on none.
func routeNames() []string {
	var r Relay
	_ = r.declareRoutes()
	return slices.Sorted(maps.Keys(r.routes))
}

// unlimited lets a test send as fast as it likes.
func unlimited() Limits {
	limits := Limits{Rates: map[string]Rate{}}
	for _, name := range routeNames() {
		limits.Rates[name] = Rate{1 << 30, time.Nanosecond}
	}
	return limits
}

// requests gives a well-formed line of every type, those that end a state last.
func requests(r *rig, s situation) (lines [][]byte) {
	profile, party := classicProfile(), classicParty(10)
	if len(s.welcome.Features) > 0 {
		profile, party = r.profile(), protocol.PackParty(r.rules.RandomTeam(1, 1, 50))
	}
	settings := protocol.Settings{Clock: 9, TimeLimit: 99, Sheets: battle.SheetsClosed, Format: bracket.Swiss, BestOf: 3, NoShow: 9, CheckIn: 9}
	rulings := []ruling.Ruling{{Trade: "x/1", Done: true, Decider: "00", Signature: []byte("x")}}
	for _, m := range []wire.Message{
		protocol.Ping{T: 1}, protocol.Pong{T: 1}, protocol.RoomAck{}, protocol.LobbyHide{}, protocol.Unadvertise{},
		protocol.LobbyQuery{Page: 1, Intent: "battle", Edition: "x", Kind: "cart", Open: true}, protocol.CodeQuery{Code: s.code}, protocol.ScheduledQuery{},
		protocol.QueueJoin{Profile: profile, Party: party}, protocol.QueueLeave{}, protocol.QueueBot{Name: "x"},
		protocol.Advertise{Intent: "trade", Profile: profile, Note: "x"}, protocol.Resume{Session: "x", Ack: 1, Match: s.match},
		protocol.DatasetPart{Fingerprint: "f", Offset: 0, Data: []byte("{}"), More: true}, protocol.ReplayFetch{Code: "x"},
		uploadOf([]byte("x"), 0), protocol.CartQuery{Code: s.code}, protocol.CartFetch{Code: s.code, Offset: 1},
		protocol.LadderQuery{Ladder: testLadder(), Season: 1, Page: 1}, protocol.CareerQuery{Name: "x"}, protocol.RatingQuery{Replay: "x"},
		protocol.EventsQuery{Page: 1}, protocol.EventQuery{Code: s.code}, protocol.Recover{Code: "x"}, protocol.Rename{Name: "Xenia"},
		protocol.TradeAsk{Trades: []string{"x/1"}}, protocol.TradeTell{Rulings: rulings}, protocol.TradeRemind{Rulings: rulings},
		protocol.TradeQuery{Trade: s.match + "/1"}, protocol.RoomEmote{Emote: "wow"}, protocol.RoomCard{Match: s.match},
		protocol.ChatFollow{Lobby: true}, protocol.ChatSay{Text: "x", Announce: true}, protocol.PeopleQuery{Prefix: "x", Page: 1},
		protocol.Challenge{ID: s.other}, protocol.ChallengeDecline{Code: s.code}, protocol.Complaint{ID: s.other, About: "spam"},
		protocol.Ignore{ID: s.other, Block: true}, protocol.IgnoreQuery{Drop: 1},
		protocol.Impose{ID: s.other, Penalty: protocol.Mute, Minutes: 1}, protocol.SanctionQuery{Lift: 1},
		protocol.BattleOrder{Match: s.match, Order: []int{1, 0}}, protocol.BattleChoice{Match: s.match, Step: 2, Choice: battle.UseMove(0)},
		protocol.RoomMsg{Seq: 1, Match: s.match, Msg: []byte(`{"type":"party","round":1}`)},
		protocol.RoomMsg{Seq: 2, Match: s.match, Msg: []byte(`{"type":"action","step":1,"choice":"move 0"}`)},
		protocol.BattleDraw{Match: s.match, Say: "offer"},
		protocol.RoomReport{Match: s.match, Result: "win"}, protocol.RoomReady{Party: party, PartyDigest: "x"},
		protocol.TourTeam{Party: party}, protocol.TourWatch{Match: 1}, protocol.TourCheckIn{}, protocol.TourRest{Resting: true}, protocol.AddBot{Name: "x", Party: party, Strength: protocol.Novice},
		protocol.TourLock{Locked: true}, protocol.TourPause{Paused: true}, protocol.TourCorrect{Match: 1, Winner: s.other}, protocol.TourRecode{},
		protocol.TourStart{Seeds: []string{s.other, s.other}},
		protocol.RoomJoin{Code: s.code, As: "spectator", Profile: profile}, protocol.TourJoin{Code: s.code, As: "player", Profile: profile, Party: party},
		protocol.RoomCreate{Intent: "battle", Profile: profile, Playing: new(true), Public: new(true), MaxSpectators: new(1), Note: "x", Settings: settings, For: s.other},
		protocol.TourCreate{Profile: profile, Rule: profile.Rule, MaxSpectators: new(1), Party: party, ShotClock: 3, Settings: settings},
		protocol.Forfeit{Match: s.match}, protocol.RoomKick{ID: s.other}, protocol.TourKick{ID: s.other, Ban: true}, protocol.TourHandOver{ID: s.other},
		protocol.TourEdit{Rule: battle.Rule{BannedMoves: "x"}, Ruleset: profile.Ruleset, Settings: settings, Note: "x"}, protocol.TourExtend{Match: 1, Seconds: 60},
		protocol.TourAward{Match: 1, Winner: s.other}, protocol.TourReadmit{ID: s.other}, protocol.TourAppoint{ID: s.other},
		protocol.RoomClose{}, protocol.TourClose{}, protocol.RoomLeave{}, protocol.TourStepOut{}, protocol.TourLeave{},
		protocol.Hello{Name: "x", Ticket: "x", EngineVersion: "1.0.0", Features: []string{"x"}},
	} {
		lines = append(lines, wire.MustEncode(m))
	}
	return lines
}

// readable checks that a peer's client could read all that it was sent.
func readable(p *peer) {
	p.t.Helper()
	for line := range bytes.Lines([]byte(p.history())) {
		if _, err := protocol.FromRelay().Decode(line); err != nil && p.id != "" && typeOf(line) != "pong" {
			p.t.Fatalf("%v in %s", err, line)
		}
	}
}

// runDown checks that whatever a relay on the fake clock holds comes to an end.
func runDown(r *rig) {
	r.t.Helper()
	time.Sleep(25 * time.Hour)
	equal(r.t, "what is left a day later", r.census(), Census{})
	logsNoError(r)
}

func logsNoError(r *rig) {
	r.t.Helper()
	if strings.Contains(r.log(), "level=ERROR") {
		r.t.Fatal(r.log())
	}
}

func TestEveryRequestSpoiltInEveryState(t *testing.T) {
	t.Parallel()
	for name, enter := range situations() {
		t.Run(name, func(t *testing.T) {
			withRelay(t, unlimited(), func(r *rig) {
				others, hidden := r.player("Cyd"), r.player("Dee")
				others.send(protocol.RoomCreate{Profile: r.profile(), Public: new(false)}, protocol.AddBot{Party: others.party()}, protocol.RoomReady{Party: others.party()})
				hidden.team[0].Nickname = "Secret"
				hidden.send(protocol.RoomCreate{Profile: r.profile(), Public: new(false)}, protocol.RoomReady{Party: hidden.party()})
				followAll(others, hidden)

				s := enter(r)
				covered := map[string]bool{allLines: true, wrongCodes: true, pageVisits: true, cartParts: true, allCartParts: true}
				for _, line := range []string{"", "[]", "null", `{"type":7}`, "{", "\xff\x00", strings.Repeat("[", 9999), `{"type":"lines"}`} {
					s.raw("%s", line)
				}
				for _, line := range requests(r, s) {
					covered[typeOf(line)] = true
					for _, variant := range append(wiretest.Spoil(line), bytes.ReplaceAll(line, []byte(`"x"`), []byte("\"<\xff'\"")), line) {
						s.raw("%s", variant)
					}
				}
				equal(r.t, "request types tried", len(covered), len(routeNames()))
				s.heard()
				s.send(protocol.Ping{T: 42})
				equal(r.t, "the last pong", latest[protocol.Pong](s.peer).T, 42)
				readable(s.peer)
				for _, secret := range []string{"Secret", hidden.room.Code, others.room.Code, hidden.welcome.Session} {
					equal(r.t, secret+" was given away", s.hasHad(secret), false)
				}
				equal(r.t, "what a bystander heard", hidden.heard(), "")

				r.crash()
				others.comeBack()
				playUntil(others.atStep(2), others)
				logsNoError(r)
				r.kill()
				now := time.Now()
				synctest.Test(r.t, func(t *testing.T) {
					time.Sleep(time.Until(now))
					runDown(newRig(t, r.dir, Limits{}).forDays().inBubble())
				})
			})
		})
	}
}

func TestRelayOnlyTypesAreNeverPassedOn(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob, _ := r.classicRoom(protocol.Battle)
		seq := 0
		for name := range protocol.FromRelay() {
			seq++
			ann.raw(`{"type":%q,"how":"agreed","reason":"kicked"}`, name)
			ann.send(inner(seq, name))
		}
		equal(r.t, "what Bob got", bob.heard(), "")
	})
}
