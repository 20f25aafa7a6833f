package playtab_test

import (
	"os"
	"path/filepath"
	"testing"

	"linklings/battle"
	"linklings/mods"
	"linklings/saves"
	"linklings/scenes/internal/drive"
)

const examples = "../../../mods/examples"

func edit(t *testing.T, store *saves.Store, shelf saves.Shelf, change func(*saves.Save)) {
	slot, err := store.OpenSlot(shelf, 1)
	must(t, err)
	defer slot.Close()
	change(&slot.Save)
	must(t, slot.Write())
}

func TestAModsCreatureWaitsForItsMod(t *testing.T) {
	store := newStore(t)
	adventure(t, store, dawn(), "Wren", 2)
	edit(t, store, dawn(), func(s *saves.Save) {
		s.Mods = []saves.ModVersion{{ID: "quoit", Version: "1.0.0"}}
		s.State.Party[0].Species, s.State.Party[0].Moves = "quoit", []battle.KnownMove{{ID: "quoit_splash"}}
		s.State.Place.Map = "quoit_glade"
	})
	p := start(t, store)
	p.Press("1. Wren")
	p.See("quoit 1.0.0 is not loaded.")
	shots(p, "changes")
	p.Press("Cancel")
	if save := slots(t, store, dawn())[0].Save; len(save.State.Party) != 2 {
		t.Fatalf("cancelling changed the save to %+v", save)
	}
	p.Press("1. Wren")
	p.Press("Play")
	if party := playing(p).Party; len(party) != 1 {
		t.Fatalf("the party is %+v", party)
	}
	p.Close()

	edit(t, store, dawn(), func(s *saves.Save) { // as saving there would leave it
		s.Mods, s.Aside.Creatures, s.State.Party = nil, s.State.Party[:1], s.State.Party[1:]
	})
	archive, err := mods.Open(mods.Split(filepath.Join(examples, "quoit")))
	must(t, err)
	err = mods.Library{Dir: store.Dir()}.Install(archive)
	must(t, err)
	p = start(t, store)
	p.Press("1. Wren")
	p.See("Back with their mod: Quoit.")
	p.Press("Play")
	if party := playing(p).Party; len(party) != 2 || party[1].Species != "quoit" {
		t.Errorf("the party is %+v", party)
	}
}

func TestASaveWithNoCreatureLeftIsNotPlayed(t *testing.T) {
	store := newStore(t)
	adventure(t, store, dawn(), "Wren", 1)
	edit(t, store, dawn(), func(s *saves.Save) { s.State.Party[0].Species = "quoit" })
	p := start(t, store)
	p.Press("1. Wren")
	p.See("Every creature in this save needs a mod")
	edit(t, store, dawn(), func(*saves.Save) {}) // the slot was let go
}

func install(t *testing.T, store *saves.Store, source string) (saves.Shelf, drive.Option) {
	cart, err := mods.BuildCart(source)
	must(t, err)
	must(t, mods.Library{Dir: store.Dir()}.InstallCart(cart))
	return saves.Shelf{Edition: cart.Base, Cart: cart.ID}, drive.Options(func(o *saves.Options) { o.Edition, o.Cart = cart.Base, cart.ID })
}

func TestASealBreaksOnOneSlotAfterAsking(t *testing.T) {
	store := newStore(t)
	shelf, chosen := install(t, store, filepath.Join(examples, "pond-cup"))
	adventure(t, store, shelf, "Wren", 3)
	adventure(t, store, shelf, "Moss", 1)
	edit(t, store, shelf, func(s *saves.Save) { s.State.Party[0].Species = "quoit" })
	p := start(t, store, chosen)
	p.Until("the cart's pictures are loaded", func() bool { return !p.Screen().Busy })
	for _, label := range []string{"More for slot 1", "Break the seal", "Cancel"} {
		p.Press(label)
	}
	if slots(t, store, shelf)[0].Save.SealBroken {
		t.Fatal("one press broke the seal")
	}
	for _, label := range []string{"More for slot 1", "Break the seal", "Break the seal"} {
		p.Press(label)
	}
	p.See("Seal broken")
	shots(p, "cart")
	if got := slots(t, store, shelf); !got[0].Save.SealBroken || got[1].Save.SealBroken {
		t.Errorf("the slots are %+v", got)
	}
	p.Press("Teams")
	p.Press("From a rental")
	p.Press("Pond Life")
	p.See("Quoit")
}

func TestACartOffersItsOptionsWithItsFirstGame(t *testing.T) {
	store, source := newStore(t), t.TempDir()
	must(t, os.CopyFS(filepath.Join(source, "quoit"), os.DirFS(filepath.Join(examples, "quoit"))))
	must(t, os.WriteFile(filepath.Join(source, "cart.toml"), []byte(`id = "brisk"
title = "Brisk"
version = "1.0.0"
author = "Test"
base = "dawn"
shell = "#ff0000"
options = {text_speed = 4, animations = false}
mods = [{path = "quoit"}]
`), 0o600))
	_, chosen := install(t, store, source)
	p := start(t, store, chosen)
	p.Fill("New game", "Wren")
	p.Press("Look 1")
	p.Press(p.T("difficulty.begin"))
	p.Press("Use them")
	if o := p.App.Options; o.TextSpeed != 4 || o.Animations || playing(p).Name != "Wren" {
		t.Errorf("the options are %+v", o)
	}
}
