package devmenu_test

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/saves"
	"linklings/scenes/internal/drive"
)

func TestKeysWarpGiveAndSetFlags(t *testing.T) {
	w := newWorkshop(t)
	w.play()
	w.Tap(game.PreviousTab)
	w.Press("Show coordinates")
	w.Shot("develop-menu")

	w.Press("Give a creature")
	w.Shot("develop-species")
	w.Fill("Search", "fire kindlet")
	w.Tap(game.Confirm)
	w.Press("+10")
	w.Shot("develop-level")
	w.Press("Give")
	w.Shot("develop-consent")
	w.Press("Cancel")
	if w.state().TestSave || len(w.state().Party) > 0 {
		t.Fatal("the save was changed without consent")
	}
	w.Press("[kindlet]")
	w.Press("Give")
	w.Press("Make it a test save")
	w.See("Kindlet has joined the party.")
	w.Tap(game.Back)

	w.Press("Give an item")
	w.Press("[tonic]")
	w.Fill("Type…", "100")
	w.See("from 1 to 99")
	w.Type("42")
	w.Press("Give")
	w.Shot("develop-items")
	w.Tap(game.Back)

	w.Press("Money")
	w.Press("+1000")
	w.Press("Set")

	w.Press("Flags")
	w.Fill("Another flag…", "a_test")
	w.Press("Set")
	w.Shot("develop-flags")
	w.Fill("Search", "badge:sheaf")
	w.Tap(game.Confirm, game.Confirm, game.Back)

	w.Press("Warp")
	w.Shot("develop-maps")
	w.Press("[hearthwick]")
	w.Shot("develop-spots")
	w.Press("Coordinates…")
	w.Fill("Type…", "12")
	w.Press("Go")
	w.untilFree()
	w.See("hearthwick")
	w.Tick(300)
	w.Shot("develop-coordinates")

	s := w.state()
	if s.Party[0].Level != 15 || s.Bag["tonic"] != 42 || s.Money != 1000 || s.Flags["a_test"] != 1 || len(s.Badges) != 1 || s.Place.Map != "hearthwick" {
		t.Errorf("the state is %+v", s)
	}
	w.saveAndQuit()
	w.See("A test save")
}

func TestPadAndMouseStartAnyBattle(t *testing.T) {
	w := newWorkshop(t, "kindlet")
	w.play(drive.Pad())
	w.Tap(game.PreviousTab)
	w.Press("Wild battle")
	w.Fill("Search", "zip")
	w.Tap(game.Confirm)
	w.Focus("Level")
	w.Tap(game.Right, game.Right)
	w.Press("Start")
	w.Press("Make it a test save")
	w.Until("the battle is on", w.InBattle)
	if foe := w.scene.Adventure().Prompt().Encounter.View().Sides[1].Party[0]; foe.Species != "zipwit" || foe.Level != 7 {
		t.Errorf("the foe is %+v", foe)
	}
	w.untilFree()

	w.Tick(2)
	w.ClickAt(w.Screen().Surface.Max.Sub(image.Pt(40, 30)))
	w.Click("Trainer battle")
	w.Shot("develop-trainers")
	w.Click(w.Screen().Controls[1].Label)
	w.Until("the battle is on", w.InBattle)
	if w.scene.Adventure().Prompt().Encounter.Trainer == "" {
		t.Error("the foe is no trainer")
	}
}

func TestThereIsNoMenuWithoutALinkedMod(t *testing.T) {
	w := newWorkshop(t, "kindlet")
	must(t, os.Remove(filepath.Join(w.dir, "mods", "yard.link")))
	must(t, os.Rename(w.mod, filepath.Join(w.dir, "mods", "yard")))
	w.play()
	w.Tap(game.PreviousTab)
	if w.Sees("Developer") {
		w.Fatalf("a copied mod has the menu")
	}
}

func TestATestSavesCreaturesPassForEarnedNowhere(t *testing.T) {
	w := newWorkshop(t, "kindlet")
	w.play()
	w.Tap(game.PreviousTab)
	w.Press("Heal all")
	w.Press("Make it a test save")
	w.Tap(game.Back)
	w.saveAndQuit()

	slot, err := w.App.Store.OpenSlot(saves.Shelf{Edition: "dawn"}, 1)
	must(t, err)
	defer slot.Close()
	rules, party := w.App.Content.Rules, slot.Save.State.Party
	if rules.CheckTeam(party, battle.Rule{}) != nil || rules.CheckTeam(party, battle.Rule{NoBuilt: true}) == nil {
		t.Error("the team does not count as built")
	}
	other := party[0]
	other.ID, other.Built = "other", false
	_, _, err = link.Exchange([2]link.TradeConfig{
		{Rules: rules, Journal: slot.Journal(), Party: party}, {Rules: rules, Journal: slot.Journal(), Party: []battle.Creature{other}},
	})
	if err == nil || w.App.Localise(w.App.Content).Explain(err) != w.T("link.bar.test_save") {
		t.Errorf("a trade gives %v", err)
	}
}
