package teams_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/teams"
)

func TestMain(m *testing.M) { drive.Main(m) }

// A door opens a scene, and is where that scene returns to.
type door func() game.Scene

func (door) Surface() game.Surface { return game.Desk }

func (d door) Run(f *game.Frame) {
	if f.Button(game.Rect(0, 0, 60, 20), "Open", true) {
		f.Push(d())
	}
}

func start(t *testing.T, edition string, scene func(*app.App) game.Scene) *drive.Player {
	return drive.Start(t, func(a *app.App) game.Scene { return door(func() game.Scene { return scene(a) }) },
		drive.Pad(), drive.Window(640, 480), drive.Options(func(o *saves.Options) { o.Edition = edition }))
}

func builder(t *testing.T, edition string) *drive.Player {
	p := start(t, edition, func(a *app.App) game.Scene { return teams.New(a, a.Content) })
	p.Press("Open")
	return p
}

func picker(t *testing.T, rule battle.Rule) (*drive.Player, *teams.Team) {
	var picked teams.Team
	return start(t, "dusk", func(a *app.App) game.Scene {
		return teams.Pick(a, a.Content, rule, func(_ *game.Frame, team teams.Team) { picked = team })
	}), &picked
}

// shots looks at the screen in the largest window, the smallest, and a phone.
func shots(p *drive.Player, name string) {
	p.Resize(1920, 1080)
	p.Shot("teams-" + name + "-large")
	p.Resize(640, 480)
	p.Shot("teams-" + name + "-small")
	p.OnPhones("teams-" + name)
}

func firstRental(p *drive.Player) string { return p.T("rental." + p.App.Content.Rentals[0].ID) }

func stored(t *testing.T, p *drive.Player) []saves.Team {
	t.Helper()
	all, err := p.App.Store.Teams(teams.Shelf(p.App.Content))
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestOnePressRentsATeam(t *testing.T) {
	p, picked := picker(t, battle.Rule{})
	p.Press("Open")
	shots(p, "pick")
	p.Press("? " + firstRental(p))
	shots(p, "sheet")
	p.Tap(game.Back)
	p.Press(firstRental(p))
	if picked.Name != firstRental(p) || len(picked.Creatures) != battle.MaxParty || !p.Offers("Open") {
		t.Errorf("picked %+v", picked)
	}
}

func TestARentalFitsAnyRule(t *testing.T) {
	for _, rule := range []battle.Rule{{PartySize: 3, MaxLevel: 5, NoBuilt: true}, {PartySize: 1, MinLevel: 80, UniqueSpecies: true}} {
		p, picked := picker(t, rule)
		p.Press("Open")
		p.Press(firstRental(p))
		p.Press("Done")
		if err := p.App.Content.Rules.CheckTeam(picked.Creatures, rule); err != nil {
			t.Errorf("%+v: %v", rule, err)
		}
	}
}

func TestATeamIsPickedInOrderFromPartyAndBoxes(t *testing.T) {
	p, picked := picker(t, battle.Rule{PartySize: 2, MaxLevel: 50, NoBuilt: true})
	rules, shelf := p.App.Content.Rules, teams.Shelf(p.App.Content)
	state := world.State{Name: "Wren"}
	for i, level := range []int{60, 20, 20, 20, 20, 20, 20, 30} {
		c := rules.RandomTeam(i, 1, level)[0]
		c.ID, c.Built = string(rune('a'+i)), false
		state.Add(c)
	}
	slot, err := p.App.Store.NewSlot(shelf, 1, state)
	if err != nil {
		t.Fatal(err)
	}
	defer slot.Close() // as when the player is off in the adventure
	built := saves.Team{Name: "Home made", Creatures: rules.RandomTeam(1, 2, 50)}
	built.Creatures[0].Built = true
	if err := p.App.Store.WriteTeam(shelf, &built); err != nil {
		t.Fatal(err)
	}

	p.Press("Open")
	if p.Focus("Home made"); p.Offers("Home made") {
		t.Error("a built team is offered against the rule")
	}
	shots(p, "refused")
	p.Press("Wren")
	p.Press("Clear")
	if p.Offers("Done") || p.Offers("1. ") {
		t.Error("an empty team, or a creature over the level, is offered")
	}
	p.Press("8. ")
	p.Press("2. ")
	shots(p, "choose")
	p.Press("Done")
	if got := picked.Creatures; len(got) != 2 || got[0].ID != "h" || got[1].ID != "b" {
		t.Errorf("picked %+v", got)
	}
}

func TestATeamIsBuiltByPad(t *testing.T) {
	p := builder(t, "dusk")
	shots(p, "empty")
	p.Press("New team")
	p.Press("Add a creature")
	shots(p, "species")
	p.See("SpD")
	p.Fill("Search", "fire kin")
	if p.Offers("Sploop") {
		t.Error("the search found too much")
	}
	p.Press("Kindlet")
	p.Press("Held item")
	shots(p, "items")
	p.Focus("Snack Pouch")
	p.See("Its holder regains 1/16")
	p.Press("Snack Pouch")
	p.See("Its holder regains 1/16")
	p.Press("Move 1")
	shots(p, "moves")
	if p.Offers("Breaker") {
		t.Error("a move that it cannot learn is offered")
	}
	p.Focus("Singe")
	p.See("Special · A lick of flame. Burns 1 time in 10.")
	p.Press("Crosswind")
	p.See("Physical · Never misses")
	shots(p, "member-move")
	p.Focus("Attack")
	before := strings.Join(p.Screen().Texts, " ")
	p.Tap(game.Left, game.Left)
	if after := strings.Join(p.Screen().Texts, " "); after == before {
		t.Error("the stats do not follow the DVs")
	}
	shots(p, "member")
	p.Tap(game.Back)
	p.Press("Copy text")
	if want := "=== Team 1 ===\n\nKindlet @ Snack Pouch\nLevel: 50\nIVs: 26 Atk\n- Crosswind\n"; !strings.HasPrefix(p.Clipboard, want) {
		t.Errorf("copied %q", p.Clipboard)
	}

	p.Press("1. Kindlet")
	p.Press("Level")
	p.Close()
	team := stored(t, p)[0].Creatures
	if err := p.App.Content.Rules.CheckTeam(team, battle.Rule{}); err != nil || team[0].Level != 51 || !team[0].Built {
		t.Errorf("closing the game left %+v, %v", team, err)
	}
}

func TestARentalIsCopiedChangedAndDeleted(t *testing.T) {
	p := builder(t, "dusk")
	p.Press("From a rental")
	shots(p, "rentals")
	p.Press(firstRental(p))
	shots(p, "editor")
	p.Press("1. ")
	p.Press("Take out")
	p.Press("Take out")
	p.Press("Duplicate")
	p.Fill("Rename", "B")
	p.Tap(game.Back)
	shots(p, "library")
	if all := stored(t, p); len(all) != 2 || len(all[0].Creatures) != battle.MaxParty-1 {
		t.Fatalf("stored %+v", all)
	}
	p.Press("B")
	p.Press("Delete")
	p.Press("Delete")
	if all := stored(t, p); len(all) != 1 || all[0].Name != firstRental(p) || p.Offers("Rename") {
		t.Errorf("stored %+v", all)
	}
}

func TestTeamsArePastedAndDropped(t *testing.T) {
	p := builder(t, "dawn")
	p.Clipboard = "kindlet\r\n\r\n- Breaker"
	p.Press("Paste text")
	p.See("Line 3: Kindlet")
	p.Press("OK")
	p.Clipboard = "Pip (kindlet)\r\nAbility: None\r\n- singe"
	p.Press("Paste text")
	p.See("left out: 2.")
	p.Press("OK")
	p.Focus("Team 1")

	wide := []byte{0xff, 0xfe} // as Notepad's "Unicode"
	for _, letter := range []byte("=== Wet ===\nSploop\n- Nudge") {
		wide = append(wide, letter, 0)
	}
	p.Drop(fstest.MapFS{"wet.txt": {Data: wide}})
	p.Focus("Wet")
	if all := stored(t, p); len(all) != 2 || all[0].Creatures[0].Nickname != "Pip" || all[1].Name != "Wet" {
		t.Errorf("stored %+v", all)
	}
}

func TestWhatAPasteCouldNotHaveStaysUpUntilItIsRead(t *testing.T) {
	p := builder(t, "dusk")
	p.Clipboard = "[10:31] Ann: Lanterloop (F)\nAbility: Blaze\nShiny: Yes\nEVs: 252 SpA / 4 SpD / 252 Spe\n- Prism [Fire]"
	p.Press("Paste text")
	p.See("Line 3: Lanterloop is not shiny")
	p.Tick(1000)
	p.See("untrained in HP, Atk, Def.")
	shots(p, "report")
	p.Press("OK")
	p.Press("Team 1")
	p.Press("1. Lanterloop")
	p.Focus("Move 1")
	p.See("Fire")
	shots(p, "prism")
}

func TestARunOfConfirmChangesNoTeam(t *testing.T) {
	p := builder(t, "dusk")
	p.Clipboard = "Pyrondo\n- Kiln Breath"
	p.Press("Paste text")
	p.Focus("Team 1")
	for range 30 {
		p.Button("Enter")
	}
	p.Close()
	if c := stored(t, p)[0].Creatures[0]; c.Species != "pyrondo" {
		t.Errorf("it became %+v", c)
	}
}

func TestATeamOfAbsentThingsCanStillBeMended(t *testing.T) {
	p := start(t, "dusk", func(a *app.App) game.Scene { return teams.New(a, a.Content) })
	team := saves.Team{Name: "Old", Creatures: []battle.Creature{{Species: "gone", Level: 9, Item: "gone", Moves: []battle.KnownMove{{ID: "gone"}}}}}
	if err := p.App.Store.WriteTeam(teams.Shelf(p.App.Content), &team); err != nil {
		t.Fatal(err)
	}
	for _, label := range []string{"Open", "Old", "1. gone", "Species", "Frondle", "Held item", "None"} {
		p.Press(label)
	}
	p.Tap(game.Back)
	if err := p.App.Content.Rules.CheckTeam(stored(t, p)[0].Creatures, battle.Rule{}); err != nil {
		t.Error(err)
	}
}

func TestRandomPressesBuildOnlyTeamsThatLoad(t *testing.T) {
	p, random := builder(t, "dusk"), rand.New(rand.NewPCG(1, 2))
	actions := []game.Action{game.Up, game.Down, game.Down, game.Down, game.Left, game.Right, game.Confirm, game.Confirm, game.Confirm}
	for range 1500 {
		action := actions[random.IntN(len(actions))]
		// The file browser would lead out of the test's folder.
		browsing := slices.ContainsFunc(p.Screen().Controls, func(c game.ShownControl) bool { return c.Focused && c.Label == "Open a file" })
		if random.IntN(25) == 0 {
			action = game.Back
		}
		if !browsing || action != game.Confirm {
			p.Tap(action)
		}
	}
	if p.Close(); len(stored(t, p)) == 0 {
		t.Error("nothing was built")
	}
}
