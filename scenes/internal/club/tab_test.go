package club

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
)

// tabAlone is the LINK tab with no launcher round it.
type tabAlone struct{ tab *Tab }

func (tabAlone) Surface() game.Surface { return game.Desk }

func (s tabAlone) Run(f *game.Frame) {
	f.Box("panel.card", f.Bounds())
	s.tab.Run(f, f.Bounds().Inset(7))
}

func launch(t *testing.T, name string, discovery uint16, options ...drive.Option) member {
	named := drive.Options(func(o *saves.Options) { o.OnlineName = name })
	return member{Player: drive.Start(t, func(a *app.App) game.Scene {
		tab := NewTab(a)
		tab.ports = ports{discovery: discovery}
		return tabAlone{tab}
	}, append(options, named)...)}
}

// dirWithSave gives a data folder whose one save is Cyd's, with a kindlet that change may alter.
func dirWithSave(t *testing.T, change func(*battle.Creature)) string {
	store, err := saves.Open(t.TempDir())
	must(t, err)
	creature, err := edition(t, "dawn").Rules.NewCreature("kindlet", 12, battle.DVs{Atk: 9, Def: 9, Spe: 9, Spc: 9})
	must(t, err)
	state := world.State{Name: "Cyd", Trainer: 300}
	creature.ID, creature.Trainer, creature.TrainerID = "Cyd0", state.Name, state.Trainer
	change(&creature)
	state.Add(creature)
	slot, err := store.NewSlot(saves.Shelf{Edition: "dawn"}, 1, state)
	must(t, err)
	must(t, slot.Write())
	slot.Close()
	return store.Dir()
}

func savesIn(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".save") {
			return err
		}
		content, err := os.ReadFile(path)
		files[path] = string(content)
		return err
	}))
	if len(files) == 0 {
		t.Fatal("there is no save")
	}
	return files
}

func TestTwoLaunchersWithNoSaveBattleAndACrashLeadsBackToRejoin(t *testing.T) {
	port := freePort(t)
	ann, bo := launch(t, "Ann", port), launch(t, "Bob", port, drive.Pad(), drive.Window(640, 480))
	drive.Together(ann.Player, bo.Player)
	for _, m := range []member{ann, bo} {
		m.Press("Edition")
		m.See("Dusk")
		m.Press("Host or join a link")
	}
	ann.Press("Host a link")
	bo.See("Dusk · 127.0.0.1")
	bo.Press("Ann")
	ann.See("Check that both screens show these creatures")
	ann.Press("Accept")
	bo.See("To trade, choose a save")
	bo.Shot("link-guest")
	ann.Press("Battle")
	ann.Press("Challenge")
	dusk := edition(t, "dusk")
	rental := dusk.Catalogue(loader.English).Text("rental." + dusk.Rentals[0].ID)
	ann.Press(rental)
	bo.Press("Accept")
	bo.Press(rental)
	bo.See("FIGHT")

	// A copy of the folder, taken now, is what a crash would leave.
	crashed := t.TempDir()
	must(t, os.CopyFS(filepath.Join(crashed, "matches"), os.DirFS(filepath.Join(bo.App.Store.Dir(), "matches"))))
	again := launch(t, "Bob", port, drive.Dir(crashed))
	again.See("You were in a battle with Ann. Go in")
	again.Shot("link-unfinished")
	again.Press("Host or join a link")
	again.See("Rejoin")

	bo.Press("MENU")
	bo.Press("Forfeit")
	bo.Press("Forfeit")
	fightOut(ann, bo)
	ann.See("You won")
	if replays, err := ann.App.Store.Replays(); len(replays) != 1 {
		t.Errorf("%d replays: %v", len(replays), err)
	}
}

func TestALauncherBattlesAnAdventureWithASaveThatStaysAsItWas(t *testing.T) {
	port, dir := freePort(t), dirWithSave(t, func(*battle.Creature) {})
	before := savesIn(t, dir)
	ann, cyd := arrive(t, "Ann", edition(t, "dawn"), port, []string{"sploop"}), launch(t, "Cydney", port, drive.Dir(dir))
	drive.Together(ann.Player, cyd.Player)
	ann.Press("Host a link")
	cyd.Press("Host or join a link")
	cyd.Press("Ann")
	ann.Press("Accept")
	ann.See("Cydney has brought no save")
	ann.Shot("link-no-trade")
	ann.Press("Battle")
	ann.Press("Teams")
	ann.Press("Challenge")
	ann.Press("My party")
	cyd.Press("Accept")
	cyd.Press("Cyd")
	cyd.Press("Done")
	fightOut(ann, cyd)
	cyd.See("the last battle")
	cyd.Close()
	if !maps.Equal(savesIn(t, dir), before) {
		t.Error("the save changed")
	}
}

func TestALauncherTradesFromTheSaveThatItBrings(t *testing.T) {
	port, dawn := freePort(t), edition(t, "dawn")
	ann, cyd := arrive(t, "Ann", dawn, port, []string{"sploop"}), launch(t, "Cydney", port, drive.Dir(dirWithSave(t, func(*battle.Creature) {})))
	cyd.Content = dawn
	drive.Together(ann.Player, cyd.Player)
	cyd.Press("Save to trade from")
	cyd.See("1. Cyd")
	cyd.Press("Host or join a link")
	cyd.Press("Host a link")
	ann.Press("Cyd")
	cyd.Press("Accept")
	cyd.Press("Trade")
	ann.Press("Accept")
	tradeOnce(cyd, ann, [2]string{"kindlet", "sploop"})
	cyd.watchJourney()
	cyd.Press("← Back")
	cyd.See("Linked with")
	cyd.Press("← Back")
	cyd.Press("Leave")
	cyd.See("Hosts nearby")
	cyd.Press("← Back")
	var slot *saves.Slot
	cyd.Until("the save to be let go", func() bool {
		slot, _ = cyd.App.Store.OpenSlot(saves.Shelf{Edition: "dawn"}, 1)
		return slot != nil
	})
	defer slot.Close()
	if got := slot.Save.State.Party[0].ID; got != "Ann0" {
		t.Errorf("the save has %s", got)
	}
}

func TestASaveThatNeedsAMissingModIsNotBrought(t *testing.T) {
	dir := dirWithSave(t, func(c *battle.Creature) { c.Species = "modded" })
	before := savesIn(t, dir)
	cyd := launch(t, "Cydney", freePort(t), drive.Dir(dir))
	cyd.Press("Save to trade from")
	cyd.Press("Host or join a link")
	cyd.See("Your mods have changed")
	if !maps.Equal(savesIn(t, dir), before) {
		t.Error("the save changed")
	}
}

func TestAPlayerWhoHasChosenNoNameIsAskedForOne(t *testing.T) {
	p := launch(t, "Trainer#174", freePort(t))
	p.Press(p.T("club.tab.enter"))
	p.See(p.T("online.account.ask_name"))
	p.Type("Wren")
	p.Until("the club opens", func() bool { return p.Sees("Wren") && !p.Sees(p.T("club.tab.enter")) })
	if name := p.App.ChosenName(); name != "Wren" {
		t.Errorf("the name that is kept is %q", name)
	}
}
