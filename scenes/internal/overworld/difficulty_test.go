package overworld_test

import (
	"os"
	"testing"

	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
)

func TestTheDifficultyIsChangedFromTheMenu(t *testing.T) {
	h, _, _ := inYard(t, "dawn")
	state := h.Adventure().State()
	state.ChallengeMode.On = true
	h.menu("difficulty.title")
	h.Focus("Opponents")
	h.Tap(game.Right)
	h.See("until you beat Warden Maud")
	h.Shot("difficulty-change")
	h.Press("DONE")
	h.See("Level cap")
	h.Shot("difficulty-menu")
	if state.Difficulty != world.Hard {
		h.Fatalf("the difficulty is %q", state.Difficulty)
	}
	h.Press("Difficulty")
	h.Press("GIVE UP CHALLENGE")
	h.See("cannot be taken up again")
	h.Press("GIVE UP")
	if state.ChallengeMode.On || h.Offers("GIVE UP CHALLENGE") {
		h.Fatalf("the challenge mode is still on")
	}
}

func TestAFallenCreatureIsShownRestingAndStaysInItsBox(t *testing.T) {
	h, p, _ := inYard(t, "dawn")
	state := h.Adventure().State()
	fallen := state.Party[0]
	fallen.ID, fallen.HP = "fallen", 0
	state.Boxes = append(state.Boxes[:0], append(state.Party[:0:0], fallen))
	state.ChallengeMode.Fallen = map[string]bool{fallen.ID: true}
	approach(t, h, p, "yard.boxes")
	h.Focus("box 1")
	h.See("Resting")
	h.Shot("boxes-resting")
	h.Press("box 1")
	h.Press(h.T("world.boxes.withdraw"))
	h.See("It has earned its rest")
}

func TestAFallenCreatureLeavesItsItemInTheBag(t *testing.T) {
	h, p, _ := inYard(t, "dusk")
	state := h.Adventure().State()
	state.ChallengeMode.On, state.Bag = true, map[string]int{}
	state.Party[0].Item, state.Party[0].HP = "big_bangle", 1
	approach(t, h, p, "yard.brute")
	must(t, p.Settle())
	if len(state.ChallengeMode.Fallen) != 1 || state.Bag["big_bangle"] != 1 {
		h.Fatalf("fallen %v, with %v in the bag", state.ChallengeMode.Fallen, state.Bag)
	}
}

func TestQuittingInMidBattleDoesNotUndoAFall(t *testing.T) {
	h, p, _ := inYard(t, "dusk")
	state := h.Adventure().State()
	state.ChallengeMode.On, state.Bag = true, map[string]int{}
	state.Party[0].Item, state.Party[0].HP = "big_bangle", 1
	doomed := state.Party[0].ID
	h.menu("world.menu.save")
	h.Until("the game is saved", func() bool { return h.Sees(h.T("world.saved")) })
	approach(t, h, p, "yard.brute")
	h.Until("the creature has fainted", func() bool {
		if prompt := h.Adventure().Prompt(); prompt != nil && prompt.Kind == world.Say {
			h.Tap(game.Confirm)
		}
		h.Fight()
		return h.Sees("out of the fight")
	})

	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(h.App.Store.Dir())))
	again := drive.Start(t, launcher.New, drive.Dir(dir))
	again.Press("Wren")
	h, p = takeOver(again)
	must(t, p.Settle())
	state = h.Adventure().State()
	if !state.ChallengeMode.Fallen[doomed] || state.HasFallenInParty() || len(state.Party) == 0 || state.Bag["big_bangle"] != 1 {
		h.Fatalf("fallen %v, with %v in the party and %v in the bag", state.ChallengeMode.Fallen, state.Party, state.Bag)
	}
}
