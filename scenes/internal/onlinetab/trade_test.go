package onlinetab_test

import (
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/drive"
)

// withSave makes a data folder with a save in its first slots.
func withSave(t *testing.T, trainers map[string]string) string {
	dir, dawn := t.TempDir(), edition("dawn")
	store := must(saves.Open(dir))
	for name, species := range trainers {
		c := must(dawn.Rules.NewCreature(species, 5, battle.DVs{}))
		c.ID, c.Trainer = name+"-1", name
		shelf := saves.Shelf{Edition: "dawn"}
		must(store.NewSlot(shelf, must(store.FreeSlot(shelf)), world.State{Name: name, Party: []battle.Creature{c}})).Close()
	}
	return dir
}

func (p player) parties() map[string]string {
	parties := map[string]string{}
	for _, slot := range must(p.App.Store.Slots(saves.Shelf{Edition: "dawn"})) {
		parties[slot.Save.State.Name] = slot.Save.State.Party[0].Species
	}
	return parties
}

// offer takes Ann, with a kindlet, and Bob, with a sploop, to where each has only to confirm.
func offer(t *testing.T, annsInvite, bobsInvite protocol.Invite) (ann, bob player) {
	ann = launch(t, "Ann", drive.Dir(withSave(t, map[string]string{"Annie": "kindlet"})))
	bob = launch(t, "Bob", drive.Dir(withSave(t, map[string]string{"Bobby": "sploop"})))
	drive.Together(ann.Player, bob.Player)
	ann.enter(annsInvite, "")
	ann.do("Trade")
	ann.Press("Create")
	bob.enter(bobsInvite, "")
	bob.Press("Ann")
	bob.Press("Play")
	ann.See("Choose the save")
	ann.look("trade-room")
	ann.do("Choose save")
	ann.look("saves")
	ann.Press("Annie")
	bob.do("Choose save")
	bob.Press("Bobby")
	ann.See("Choose a creature to offer")
	bob.See("Choose a creature to offer")
	ann.Press("Kindlet")
	bob.Press("Sploop")
	ann.Until("both offers", func() bool { return ann.has("Trade") && bob.has("Trade") })
	return ann, bob
}

// arrived stays on screen, while what comes before may pass as the other player is waited for.
const arrived = "Take good care"

func TestTradeCompletedWhileAwayIsSettledOnReturn(t *testing.T) {
	invite := startRelay(t)
	line := lay(t, invite)
	ann, bob := offer(t, line.invite, invite)
	line.deaf.Store(true)
	ann.Press("Trade")
	bob.Press("Trade")
	bob.See(arrived)
	if got := ann.parties()["Annie"]; got != "kindlet" {
		t.Fatalf("with no ruling heard, the save holds %s", got)
	}
	line.cut() // first, so that the relay hears no goodbye, as in a crash
	ann.Close()
	line.deaf.Store(false)

	ann = launch(t, "Ann", drive.Dir(ann.App.Store.Dir()))
	ann.See("Your pending trade went through")
	if ann.parties()["Annie"] != "sploop" || bob.parties()["Bobby"] != "kindlet" {
		t.Errorf("the saves hold %v and %v", ann.parties(), bob.parties())
	}
	if club := ann.club(); club.Count("trades") != 1 || len(club.Friends) != 1 || club.Friends[0].Team[0].Species != "kindlet" {
		t.Errorf("the club has %+v", club)
	}
	ann.Until("the lobby", func() bool { return ann.has("Tournament") })
}

func TestOnlineTrade(t *testing.T) {
	invite := startRelay(t)
	ann, bob := offer(t, invite, invite)
	ann.Press("Trade")
	bob.Press("Trade")
	ann.See(arrived)
	bob.See(arrived)
	if ann.parties()["Annie"] != "sploop" || bob.parties()["Bobby"] != "kindlet" {
		t.Errorf("the saves hold %v and %v", ann.parties(), bob.parties())
	}
	for _, p := range []player{ann, bob} {
		p.Until("the lobby", func() bool {
			if p.Sees("ONLINE") && p.Offers("Tournament") {
				return true
			}
			p.Tap(game.Back)
			if p.Tick(3); p.Offers("Leave") && p.Offers("Cancel") {
				p.Press("Leave")
			}
			return false
		})
	}
}

func TestTradeBetweenOwnSaves(t *testing.T) {
	p := launch(t, "Ann", drive.Dir(withSave(t, map[string]string{"Annie": "kindlet", "Nan": "sploop"})))
	for _, label := range []string{"Own trade", "Annie", "Nan", "Kindlet", "Sploop", "Trade"} {
		p.Press(label)
	}
	if got := p.parties(); got["Annie"] != "sploop" || got["Nan"] != "kindlet" {
		t.Errorf("the saves hold %v", got)
	}
	if club := p.club(); club.Count("total")+club.Count("partners") != 0 {
		t.Errorf("the club has %+v", club)
	}
}
