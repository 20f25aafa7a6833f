package world

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
)

const testRewards = `
[rewards]
cap = {kind = "hat", order = 1, if = "link:total>=1", hides = 7}
cup = {kind = "trophy", order = 2, if = "link:battles>=3"}
hood = {kind = "hat", order = 3, if = "link:partners>=5"}
cloak = {kind = "cape", order = 4}
ace = {kind = "title", order = 5}
`

// inLodge starts below the guest, with a party of one.
func inLodge(t *testing.T, friends ...Friend) *session {
	s := play(t, testRewards+mapOf("a", "G. S.", `things.guest = {at = "G", look = "club_guest", if = "link:guests", talk = "guest"}`)+mapOf("b", "S."))
	s.script("gift cub 5")
	s.heard = nil
	for _, friend := range friends {
		s.state.Club.Meet(friend)
	}
	return s
}

func (s *session) wantGuest(name string) {
	s.t.Helper()
	if guest := s.state.Club.guest(); guest == nil || guest.Name != name {
		s.t.Fatalf("the guest is %+v, want %s", guest, name)
	}
}

func TestLinksCountOnceAndLeaveFlagsAlone(t *testing.T) {
	s := inLodge(t)
	var book Links
	book.Merge(Links{Battles: []string{"1", "2", "1"}, Trades: []string{"3"}})
	book.Meet(Friend{Name: "Sam"}) // before their card has come
	book.Meet(Friend{ID: "s", Name: "Sam", Look: "kid"})
	book.Meet(Friend{ID: "s", Name: "Samuel", Look: "kid"})
	book.Meet(Friend{Name: "samuel"})
	book.Meet(Friend{ID: "other", Name: "Samuel"})
	for range 2 {
		s.state.Club.Merge(book)
	}
	s.script("set battles 7; set total")
	s.wantHolds("link:battles=2 link:trades=1 link:total=3 link:partners=2 link:guests=2 battles=7 total=1")
	if s.state.Flag("link:total") != 3 || s.state.Flag("battles") != 7 || s.state.Club.Friends[1].Look != "kid" {
		t.Errorf("the club has %+v", s.state.Club)
	}
	for _, wrong := range []string{"if link:battle; end", "if reward:none; end", "award none", "set link:battles 9"} {
		if s.CheckScript(wrong) == nil {
			t.Errorf("%q passes", wrong)
		}
	}
}

func TestWhatAFriendSendsIsBounded(t *testing.T) {
	long := strings.Repeat("x", 5000)
	mate := Teammate{Species: "cub", Nickname: "\u202e" + long, Level: 1e6, DVs: battle.DVs{Atk: -4, Def: 99}, Moves: []string{long, "none", "ram", "ram", "tap", "rap"}, Item: "none"}
	hostile := Friend{Name: "\n{player}" + long, Look: "../none", Worn: slices.Repeat([]string{"cup", "none"}, 99), Team: slices.Repeat([]Teammate{mate}, 99)}
	s := inLodge(t)
	for i := range maxGuests + 3 {
		hostile.ID = fmt.Sprint(i)
		s.state.Club.Meet(hostile)
	}
	s.wantHolds(fmt.Sprintf("link:guests=%d link:partners=%d", maxGuests, maxGuests+3))
	if stored, _ := json.Marshal(s.state.Club); len(stored) > 20_000 {
		t.Errorf("it takes %d bytes", len(stored))
	}
	guest := s.Guests()[0]
	if guest.Name != "{player}xxxxxxxx" || guest.Outfit.Look != "kid" || guest.Outfit.Wear() != nil || len(guest.Team) != battle.MaxParty {
		t.Errorf("the guest is %+v", guest)
	}
	must(t, s.rules.CheckTeam(guest.Team, battle.Rule{}))
}

func TestThePatronHandsOutWhatIsDue(t *testing.T) {
	s := inLodge(t)
	s.script("rewards")
	s.wantHeard("club.patron.next")
	s.state.Club.Merge(Links{Battles: []string{"1", "2", "3"}, Friends: []Friend{{Name: "Sam"}}})
	s.script("rewards")
	s.wantHeard("club.patron.stamp club.got.hat club.put_on.hat club.patron.stamp club.got.trophy club.patron.nearer")
	s.script("rewards; award cap")
	s.wantHeard("club.patron.nearer")
	s.wantHolds("reward:cap reward:cup !reward:hood !reward:cloak")
	if s.Wear("hood", true) == nil || s.Wear("cup", true) == nil {
		t.Error("something was put on that cannot be")
	}
	s.script("award cloak; award hood; award ace; rewards")
	if got := s.Outfit(); !slices.Equal(got.Wear(), []string{"wear.cloak", "wear.hood"}) || got.Title != "ace" || s.heard[len(s.heard)-1] != "club.patron.all" {
		t.Errorf("wearing %v as %q after %v", got.Wear(), got.Title, s.heard)
	}
}

func TestAHatHidesTheHairOfAnyFrame(t *testing.T) {
	s := inLodge(t)
	s.script("award cap")
	for column, hidden := range []int{7, 8, 8} {
		frame := image.Rect(0, 0, 16, 24).Add(image.Pt(16*column, 48))
		got := s.Outfit().Dress(nil, Sprite{Frame: frame})
		if len(got) != 2 || got[0].Frame.Dy() != 24-hidden || got[0].Frame.Max != frame.Max || got[1].Frame != frame || got[1].Picture != "wear.cap.sheet" {
			t.Errorf("column %d is drawn as %+v", column, got)
		}
	}
}

func TestGuestsTakeTurns(t *testing.T) {
	s := inLodge(t, Friend{Name: "Ann"}, Friend{Name: "Bo"}, Friend{Name: "Cy"})
	for _, name := range []string{"Cy", "Bo", "Ann", "Cy"} {
		s.wantGuest(name)
		s.script("warp b.start; warp a.start")
	}
	s.script("warp b.start")
	s.AskFor(s.Guests()[2])
	s.script("warp a.start")
	s.wantGuest("Ann")
	before := s.state.Clone().Club.Links

	s.answers = []int{2, 0}
	s.press("ua")
	s.wantHeard("club.guest.hello club.guest.really_leave club.guest.farewell")
	s.state.Club.Merge(before)
	s.wantHolds("link:guests=2 link:partners=3")
	s.wantGuest("Cy")
	s.state.Club.Meet(Friend{Name: "Ann"})
	s.wantGuest("Ann")
}

func TestAGuestIsFoughtOnEvenTermsForNothing(t *testing.T) {
	bear := Teammate{Species: "bear", Level: 100}
	s := inLodge(t, Friend{Name: "Ann", Team: []Teammate{bear, bear, {Species: "unknown"}}})
	s.state.Party[0].HP, s.state.Party[0].StatExp.Atk = 1, battle.MaxStatExp
	before := s.state.Clone()
	for answer, foes := range []int{1, 2} {
		s.talkToGuest()
		s.proceed()
		s.Answer(0)
		s.Answer(answer)
		e := s.Prompt().Encounter
		mine, theirs := e.View().Sides[0].Party, e.View().Sides[1].Party
		if len(theirs) != foes || theirs[0].Level != evenLevel || mine[0].Level != evenLevel || mine[0].HP != mine[0].MaxHP {
			t.Fatalf("%+v against %+v", mine, theirs)
		}
		s.settle()
		s.wantHeard("battle club.guest.won")
	}
	if got := s.state; fmt.Sprint(got.Party, got.Money, got.Place.Map) != fmt.Sprint(before.Party, before.Money, "a") {
		t.Errorf("it left %+v", got)
	}
}

func TestAGuestsTeamIsFilledFromThisGame(t *testing.T) {
	seen := SeenTeam(battle.SideView{Partial: true, Party: []battle.Sheet{
		{Portrait: battle.Portrait{Species: "cub", Level: 4, Shiny: true}, Moves: []battle.MoveSheet{{ID: "ram"}}},
		{Portrait: battle.Portrait{Unseen: true}},
	}})
	whole := Teammate{Species: "cub", Level: 4, Moves: []string{"rap", "unknown"}, Item: "charm"}
	s := inLodge(t, Friend{Name: "Far", Team: []Teammate{{Species: "unknown"}}}, Friend{Name: "Near", Team: append(seen, whole)})
	near, far := s.Guests()[0], s.Guests()[1]
	var got []string
	for _, c := range near.Team {
		for _, move := range c.Moves {
			got = append(got, move.ID)
		}
		got = append(got, fmt.Sprintf("@%s shiny=%t", c.Item, s.rules.Shiny(c)))
	}
	if want := "ram jab pat rap @ shiny=true rap jab @charm shiny=false"; strings.Join(got, " ") != want {
		t.Errorf("the team is %q, want %q", got, want)
	}
	if near.Lent || !far.Lent || len(far.Team) == 0 {
		t.Errorf("lent: %t and %t, %d creatures", near.Lent, far.Lent, len(far.Team))
	}
}

func TestATradedCreatureGrowsFasterAndIsToldSo(t *testing.T) {
	gain := func(trainer int) (event battle.Event) {
		s := play(t, mapOf("a", "S."))
		s.script("gift bear 60")
		s.state.Party[0].TrainerID += trainer
		s.challenge("tam", false)
		s.proceed()
		e := s.Prompt().Encounter
		for !e.Over() {
			must(t, e.Choose(e.Options()[0]))
		}
		events := e.Events()
		return events[slices.IndexFunc(events, func(e battle.Event) bool { return e.Kind == battle.EventExp })]
	}
	own, traded := gain(0), gain(1)
	if own.Line != "battle.grow.exp" || traded.Line != "battle.grow.traded" || traded.Amount != own.Amount*3/2 {
		t.Errorf("its own gains %+v, and a traded one %+v", own, traded)
	}
}
