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

func TestAModsMechanicsAreDescribedNarratedAndShown(t *testing.T) {
	dir := t.TempDir()
	if err := (mods.Library{Dir: dir}).Install(must(mods.Open(mods.Split("../../../mods/examples/new-tricks")))); err != nil {
		t.Fatal(err)
	}
	content := must(loader.Normal(dir, "dusk", loader.Choices{}))
	r := &refereed{rules: content.Rules, sheets: battle.SheetsPreview}
	for side, members := range [][]battle.RentalMember{
		{{Species: "ringmorel", Moves: []string{"sow_nettles", "sour_sip"}}, {Species: "carillug", Moves: []string{"dawdle"}}},
		{{Species: "thundrel", Moves: []string{"tag_out"}}, {Species: "skeinmunk", Moves: []string{"whet"}}},
	} {
		r.setup.Teams[side] = must(r.rules.Rent(battle.Rental{Members: members}))
	}
	r.setup.Seed = 1
	r.begin()
	p := onEdition(t, "dusk", func(_ *game.Frame, a *app.App) game.Scene { return Link(a, r, LinkOptions{}) }, drive.Dir(dir), drive.Window(1280, 720))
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
