package fight

import (
	"image"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/saves"
)

const bossOfAMod = `[patch.trainers.tam]
look = 'mum'
boss = { colour = '#30a080', lines = 'boss.tor' }`

func TestABossHasAnEntranceThatTwoPressesEnd(t *testing.T) {
	p := encounter(t, "fight maud")
	p.Tick(70)
	p.Shot("fight-entrance")
	if !p.Sees("Warden Maud") || !p.Sees("The miller of Sheaf Hall") || p.Sees("calls you to a bout!") {
		p.Fatalf("the battle does not open on Maud's card")
	}

	p = encounter(t, "fight maud")
	p.Tap(game.Confirm, game.Confirm)
	p.Tick(20)
	if p.Sees("The miller of Sheaf Hall") {
		p.Fatalf("the card outstays two presses")
	}
	p.See("calls you to a bout!")
	corner := game.Rect(280, 0, 40, 50)
	if !shows(p.StageShot("fight-boss-backdrop"), "backdrop.maud", corner, image.Point{}, 1) {
		t.Error("Maud is not fought in her own place")
	}
}

func TestACalmEntranceHoldsStill(t *testing.T) {
	calm := func(o *saves.Options) { o.ReducedFlashing = true }
	p, _ := adventureWith(t, calm, "fight tam", bossOfAMod)
	p.Tick(24)
	first := p.StageShot("fight-entrance-walker")
	p.Tick(60)
	if !slices.Equal(first.Pix, p.Stage().Pix) || !p.Sees("Heat and hitting") {
		p.Fatalf("the card moves, or has gone")
	}
}

func TestABossSpeaksInMidBattleAndTheLogKeepsIt(t *testing.T) {
	p, _ := adventureIn(t, "fight maud", "[patch.trainers.maud]\nteam = ['hengeist 60 nip']")
	p.See("would help!")
	p.Tick(12)
	if !showsFigure(p.StageShot("fight-cue"), "maud.portrait", image.Pt(250, 72)) {
		t.Error("Maud is not seen to speak")
	}
	s := battleOf(p)
	p.Until("she remarks on a knockout", func() bool { p.Fight(); return s.show.beat.Line == "boss.maud.knockout" })
	if !slices.ContainsFunc(s.show.transcript.entries, func(e entry) bool { return e.Line == "boss.maud.opening" }) {
		t.Error("her first line is not in the log")
	}
}

func TestEachCueIsSaidOnceAtItsMoment(t *testing.T) {
	c := &cues{unsaid: map[world.Cue]string{}}
	for _, cue := range world.Cues() {
		c.unsaid[cue] = string(cue)
	}
	whole := battle.Portrait{Species: "zipwit", HP: 20, MaxHP: 20}
	team := []battle.Portrait{whole, whole, whole}
	const mine, theirs = playerSide, opponentSide
	enter := func(side, slot int) battle.Event {
		return battle.Event{Kind: battle.EventEnter, Side: side, Slot: slot, Who: &whole}
	}
	faint := func(side, slot int) battle.Event {
		return battle.Event{Kind: battle.EventFaint, Side: side, Slot: slot}
	}
	hit := func(slot, hp int) battle.Event {
		return battle.Event{Kind: battle.EventHit, Side: theirs, Slot: slot, HP: hp}
	}
	move, note := battle.Event{Kind: battle.EventMove}, battle.Event{Kind: battle.EventNote}
	tonic := battle.Event{Kind: battle.EventItem, Side: theirs, Line: "battle.bag.theirs"}
	for _, turn := range []struct {
		events []battle.Event
		want   string
	}{
		{[]battle.Event{{Kind: battle.EventTeam, Party: team}, {Kind: battle.EventTeam, Side: theirs, Party: team}, enter(theirs, 0), enter(mine, 0)}, "team team enter enter OPENING"},
		{[]battle.Event{hit(0, 3), {Kind: battle.EventItem, Side: theirs, Line: "battle.item.heal"}, {Kind: battle.EventItem, Line: "battle.bag.used"}}, "hit item item"},
		{[]battle.Event{{Kind: battle.EventLeave, Side: theirs, Line: "battle.driven"}, enter(theirs, 1)}, "leave enter"},
		{[]battle.Event{{Kind: battle.EventLeave, Side: theirs, Slot: 1, Line: "battle.leave"}, enter(theirs, 0)}, "SWITCH leave enter"},
		{[]battle.Event{tonic, faint(mine, 0), enter(mine, 1), tonic, faint(mine, 1), enter(mine, 2)}, "ITEM item faint KNOCKOUT enter item faint enter"},
		{[]battle.Event{faint(theirs, 0), enter(theirs, 1), faint(theirs, 1), enter(theirs, 2)}, "faint enter faint enter LAST"},
		{[]battle.Event{hit(2, 11), move, hit(2, 10), note, move, hit(2, 4)}, "hit move hit note TROUBLE move hit"},
		{[]battle.Event{faint(theirs, 2), {Kind: battle.EventEnd, Result: battle.Side0Wins}}, "faint end LOST"},
	} {
		var told []string
		for _, e := range c.weave(turn.events) {
			if e.Kind == eventCue {
				told = append(told, strings.ToUpper(e.Line))
			} else {
				told = append(told, string(e.Kind))
			}
		}
		if got := strings.Join(told, " "); got != turn.want {
			t.Errorf("told %q, want %q", got, turn.want)
		}
	}
}

func TestAnOpponentStepsInToUseAnItem(t *testing.T) {
	p, _ := adventureIn(t, "fight tam", "[patch.trainers.tam]\nteam = ['frondle 9 tease']\nitems = ['pepper_puff', 'tonic 9']\nsmart = true")
	s := battleOf(p)
	p.Until("the opponent uses an item", func() bool {
		if s.show.idle() {
			p.Fight()
		}
		return isFromBag(&s.show.beat.Event) && s.show.beat.age > 14
	})
	legs := game.Rect(20, 40, 38, 20)
	if !shows(p.StageShot("fight-their-item"), "boy.front", legs, asideSpot, 1) {
		t.Error("the opponent is not on the field")
	}
}
