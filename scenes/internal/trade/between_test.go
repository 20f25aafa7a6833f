package trade

import (
	"fmt"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
)

func TestMain(m *testing.M) { drive.Main(m) }

func seatOf(t *testing.T, a *app.App, name, edition string, species ...string) Seat {
	content, err := loader.Edition(edition)
	if err != nil {
		t.Fatal(err)
	}
	state := world.State{Name: name}
	for i, id := range species {
		c, _ := content.Rules.NewCreature(id, 5, battle.DVs{})
		c.ID, c.Trainer = fmt.Sprint(name, i), name
		state.Add(c)
	}
	slot, err := a.Store.NewSlot(saves.Shelf{Edition: edition}, 1, state)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(slot.Close)
	return Seat{content, slot}
}

func TestTradeBetweenOwnSaves(t *testing.T) {
	var seats [2]Seat
	p := drive.Start(t, func(a *app.App) game.Scene {
		seats[0] = seatOf(t, a, "Ann", "dawn", "zipwit", "zipwit", "zipwit", "zipwit", "zipwit", "zipwit", "kindlet")
		seats[1] = seatOf(t, a, "Bo", "dusk", "orbitot", "sploop")
		seats[1].Content.Rules.Teach(&seats[1].Slot.Save.State.Party[0], "dust_devil", 0)
		return Between(a, seats, nil)
	}, drive.Pad(), drive.Window(640, 480))
	p.Press("Ann: Kindlet")
	p.Press("Bo: Orbitot")
	p.Shot("trade-between")
	p.Press("Trade")
	p.See("The other game has no matching move Dust Devil.")
	p.Press("OK")
	p.Press("Ann: Kindlet")
	p.Press("Bo: Sploop")
	p.Press("Trade")
	p.See("Farewell, Kindlet!")

	var stored [2]world.State
	for side, seat := range seats {
		slots, err := p.App.Store.Slots(seat.Slot.Save.Shelf)
		if err != nil {
			t.Fatal(err)
		}
		stored[side] = slots[0].Save.State
	}
	if boxed, sent := stored[0].Boxes[0], stored[1].Party; len(boxed) != 1 || boxed[0].ID != "Bo1" || len(sent) != 2 || sent[1].ID != "Ann6" {
		t.Fatalf("Ann's box %+v, Bo's party %+v", boxed, sent)
	}
}
