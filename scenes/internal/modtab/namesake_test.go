package modtab_test

import (
	"image"
	"path/filepath"
	"testing"

	"linklings/game"
	"linklings/game/world"
	scaffolds "linklings/mods/examples"
	"linklings/saves"
	"linklings/scenes/internal/drive"
)

// The game's party marker is called pip too.
func TestACreatureCalledPipLooksInBattleAsItWouldByAnyName(t *testing.T) {
	var shots []*image.RGBA
	for _, name := range []string{"pip", "pop"} {
		dir := t.TempDir()
		must(t, scaffolds.Scaffold(filepath.Join(dir, "mods", name)))
		install(t, dir, "yard", `dependencies = ["`+name+`"]`, "data/yard.toml", `
			trainers.bo = {look = "boy", team = ["`+name+` 30", "zipwit 30"]}
			maps.yard = {tileset = "outdoors", rows = ".s. ...", things.bo = {at = "s", trainer = "bo", talk = "fight bo"}}`,
			"text/en/yard.toml", "map.yard = 'Yard'\ntrainer.bo.name = 'Bo'\nspecies."+name+" = 'Duck'")
		p := playFrom(t, dir, world.Place{Map: "yard", X: 1, Y: 1, Facing: world.Up}, drive.Options(func(o *saves.Options) { o.Animations = false }))
		p.Tap(game.Confirm)
		p.Until("the battle asks for a choice", func() bool {
			if !p.Offers("FIGHT") {
				p.Tick(10)
			}
			return p.Offers("FIGHT")
		})
		shots = append(shots, p.StageShot("mods-"+name))
	}
	field := image.Rect(0, 0, game.StageWidth, 80) // with the foe, and the markers of its team
	for y := range field.Dy() {
		for x := range field.Dx() {
			if at := shots[0].Rect.Min.Add(image.Pt(x, y)); shots[0].At(at.X, at.Y) != shots[1].At(at.X, at.Y) {
				t.Fatalf("the battles differ at %d,%d", x, y)
			}
		}
	}
}
