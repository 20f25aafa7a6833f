package overworld_test

import (
	"image"
	"slices"
	"testing"

	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/drive"
)

// showsPicture tells whether every solid pixel of a picture's top rows is on the stage at a spot.
func showsPicture(h *hands, name string, at image.Point, rows int) bool {
	picture, _ := h.App.Content.Picture(name)
	stage, corner := h.Stage(), picture.Rect.Min
	for y := range rows {
		for x := range picture.Rect.Dx() {
			if c := picture.RGBAAt(corner.X+x, corner.Y+y); c.A == 255 && stage.RGBAAt(at.X+x, at.Y+y) != c {
				return false
			}
		}
	}
	return true
}

func TestTheOpening(t *testing.T) {
	h, p := newGame(t, "dawn", drive.Options(hurried))
	must(t, h.scene.Resume(world.State{Name: "Io", Look: "teal"}, 1))
	g := h.Adventure()
	var tunes []string
	h.Until("Mum speaks", func() bool {
		tunes = slices.Compact(append(tunes, g.Stage().Music))
		return g.Prompt() != nil
	})
	song := []string{"song.hearthwick", "song.clover_way", "song.barleycross", "prologue.hush", "indoors"}
	if !slices.Equal(tunes[max(0, len(tunes)-len(song)):], song) {
		t.Errorf("the night's music was %v, want %v", tunes, song)
	}
	for _, face := range []string{"mum.portrait", "mum.portrait.sad", "mum.portrait.glad"} {
		h.Player.Tick(1)
		if !showsPicture(h, face, image.Pt(12, 72), 60) {
			h.Fatalf("%s is not over %s", face, g.Prompt().Key)
		}
		h.Answer(0)
	}
	must(t, p.Settle())
	if !slices.ContainsFunc(g.Stage().Sprites, func(s world.Sprite) bool { return s.Picture == "teal.sheet" }) {
		t.Error("the player is not drawn as they chose")
	}

	// Walking straight up from the study's door once led to a starter, unbriefed.
	approach(t, h, p, "hearthwick.study")
	h.Hold(game.Up, func() bool { return g.Prompt() != nil })
	h.See("Finally!")
	must(t, p.Settle())
	approach(t, h, p, "study.kindlet")
	for g.Prompt() == nil || g.Prompt().Key != "talk.study.mine" {
		h.Until("something is asked", func() bool { return g.Prompt() != nil })
		if key := g.Prompt().Key; key != "talk.study.mine" {
			h.Answer(map[string]int{"world.nickname": 1}[key])
		}
	}
	h.Shot("opening-pim")
	feet := map[string]image.Point{}
	for _, s := range g.Stage().Sprites {
		feet[s.Picture] = s.Foot
	}
	if gap := feet["pim.sheet"].Sub(feet["starter.sploop"]); gap.X*gap.X+gap.Y*gap.Y != world.CellSize*world.CellSize {
		t.Errorf("Pim claims Sploop from %v away", gap)
	}
}
