package fight

import (
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/mods"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
)

// withTricks starts a link battle with the example mod's mechanics.
func withTricks(t *testing.T, teams [2][]battle.RentalMember) (*drive.Player, *refereed) {
	dir := t.TempDir()
	if err := (mods.Library{Dir: dir}).Install(must(mods.Open(mods.Split("../../../mods/examples/new-tricks")))); err != nil {
		t.Fatal(err)
	}
	content := must(loader.Normal(dir, "dusk", loader.Choices{}))
	r := &refereed{rules: content.Rules, sheets: battle.SheetsPreview}
	for side, members := range teams {
		r.setup.Teams[side] = must(r.rules.Rent(battle.Rental{Members: members}))
	}
	r.setup.Seed = 1
	r.begin()
	p := onEdition(t, "dusk", func(_ *game.Frame, a *app.App) game.Scene { return Link(a, r, LinkOptions{}) }, drive.Dir(dir), drive.Window(1280, 720))
	return p, r
}

func TestAModsMechanicsAreDescribedNarratedAndShown(t *testing.T) {
	p, r := withTricks(t, [2][]battle.RentalMember{
		{{Species: "ringmorel", Moves: []string{"sow_nettles", "sour_sip"}}, {Species: "carillug", Moves: []string{"dawdle"}}},
		{{Species: "thundrel", Moves: []string{"tag_out"}}, {Species: "skeinmunk", Moves: []string{"whet"}}},
	})
	p.Press("FIGHT")
	p.Focus("Sow Nettles")
	p.See("When used: the foe's side")
	p.Shot("tricks-move")
	p.Press("Sow Nettles")
	r.step(r.choice)
	p.See("looks for a way out")
	r.step(battle.Pass)
	p.See("side comes under Nettles!")
	r.step(battle.SwitchTo(1))
	r.step(battle.UseMove(0))
	p.See("The field comes under Slow Hour!")
	p.Focus("FIGHT")
	p.See("Slow Hour 4")
	p.Shot("tricks-field")
}

func TestAfterTagOutTheFocusIsOnOneThatCanComeIn(t *testing.T) {
	for _, bench := range []string{"skeinmunk", "thundrel"} {
		p, r := withTricks(t, [2][]battle.RentalMember{
			{{Species: "thundrel", Moves: []string{"tag_out"}}, {Species: bench, Moves: []string{"tag_out"}}},
			{{Species: "carillug", Moves: []string{"dawdle"}}},
		})
		for turn, looks := range []bool{false, false, true, true} {
			next := 1 - turn%2
			p.Press("FIGHT")
			p.Press("Tag Out")
			r.step(r.choice)
			p.See("Who goes in")
			if looks { // at the other team, and back
				p.Tap(game.Right)
				p.Tap(game.Right)
			}
			p.Tap(game.Confirm)
			p.Tap(game.Confirm)
			if r.choice != battle.SwitchTo(next) {
				p.Fatalf("two presses chose %v, not slot %d", r.choice, next)
			}
			r.step(r.choice)
		}
	}
}
