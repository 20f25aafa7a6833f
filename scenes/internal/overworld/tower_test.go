package overworld_test

import (
	"image"
	"path/filepath"
	"slices"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/pilot"
)

// inSpire walks a champion in from Stone Isle, with some streaks behind them.
func inSpire(t *testing.T, streaks world.Streaks, options ...drive.Option) (*hands, *pilot.Pilot) {
	t.Helper()
	h, p := newGame(t, "dusk", options...)
	hurried(&h.App.Options)
	state := world.State{
		Name: "Wren", Flags: map[string]int{"champion": 1, "thirteen": 1}, Towers: world.Towers{"spire": streaks},
		Party: []battle.Creature{h.App.Content.Dealer().Team(1)[0]}, Place: world.Place{Map: "stone_isle", Facing: world.Up},
	}
	for _, spot := range h.Adventure().Developer().Spots("stone_isle") {
		if spot.Thing == "tower_step" {
			state.Place.X, state.Place.Y = spot.Cell.X, spot.Cell.Y
		}
	}
	must(t, h.scene.Resume(state, 1))
	must(t, p.Settle())
	return h, p
}

func storedStreak(t *testing.T, h *hands) *world.Streak {
	t.Helper()
	save, err := h.App.Store.ReadSave(filepath.Join(h.App.Store.Dir(), "slots", "dusk", "1.save"))
	must(t, err)
	return save.State.Towers["spire"].Current
}

func hearOut(h *hands, label string) {
	h.Until(label+" is offered", func() bool {
		if prompt := h.Adventure().Prompt(); prompt != nil && prompt.Kind == world.Say {
			h.Tap(game.Confirm)
		}
		return h.Offers(label)
	})
}

func TestAStreakIsStoredAsLostUntilItsBattleEnds(t *testing.T) {
	h, p := inSpire(t, world.Streaks{Current: &world.Streak{Seed: 5, Wins: 1, Team: []string{"kindlet"}}}, drive.Pad())
	// A team that loses in six turns, whoever it meets.
	doomed := battle.Creature{Species: "rollick", Level: 5, HP: 1, Moves: []battle.KnownMove{{ID: "fall_apart"}}}
	h.Adventure().State().Party = slices.Repeat([]battle.Creature{doomed}, battle.MaxParty)
	approach(t, h, p, "vale_spire.clerk")
	hearOut(h, "BATTLE")
	h.Press("3 Rollick")
	h.Shot("spire-member")
	h.Press("BATTLE")
	h.Focus("FIGHT")
	if stored := storedStreak(t, h); !stored.InBattle || stored.Lead != 2 || h.Offers("BAG") {
		h.Fatalf("in battle the save holds %+v", stored)
	}
	h.Until("the battle is over", func() bool { h.Fight(); return h.Sees("The streak ends there") })
	h.Focus("DEALT TEAM")
	if stored := storedStreak(t, h); stored != nil {
		h.Fatalf("after a loss the save holds %+v", stored)
	}
	h.Player.Tick(30)
	h.Shot("spire-lost")
	h.Press("DEALT TEAM")
	h.See("Battle 1")
	h.Press("RETIRE")
	h.See("End this streak?")
}

func TestTheKeeperWaitsAtTheSeventhAndTheDeskPaysOnce(t *testing.T) {
	team := []string{"pyrondo", "maelodon", "grovaram", "ourodrake", "gone_with_its_mod", "glacimuff"}
	h, p := inSpire(t, world.Streaks{
		Current: &world.Streak{Seed: 5, Wins: 6, Team: team, Ticks: 900_000},
		Ended:   []world.Streak{{Wins: 2, Team: team, Ticks: 700_000}, {Wins: 1, Dealt: true, Team: team}},
	})
	for range 2 {
		approach(t, h, p, "vale_spire.clerk")
		hearOut(h, "BATTLE")
		h.See("Keeper Septima")
		h.Shot("spire-keeper")
		h.Click("PAUSE")
		h.Until("the tower has closed", func() bool { return h.Adventure().Prompt().Kind != world.Climbing })
		must(t, p.Settle())
	}
	if state := h.Adventure().State(); state.Bag["honey_drop"] != 2 || state.Towers["spire"].Current.Wins != 6 {
		h.Fatalf("after two pauses the bag holds %v", state.Bag)
	}
	approach(t, h, p, "vale_spire.board")
	h.See("6 wins")
	h.See("4h 10m")
	h.Shot("spire-board")
	h.ClickAt(image.Pt(400, 300))
	h.Until("the board has closed", h.Adventure().Free)
}
