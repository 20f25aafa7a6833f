package fight

import (
	"image"
	"testing"

	"linklings/assets"
	"linklings/game"
)

// shows tells whether every opaque pixel of a part of a picture is on the stage.
func shows(stage *image.RGBA, name string, part image.Rectangle, at image.Point, zoom int) bool {
	picture, _ := assets.Picture(name)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			if c := picture.RGBAAt(x, y); c.A == 0xff && stage.RGBAAt(at.X+x*zoom, at.Y+y*zoom) != c {
				return false
			}
		}
	}
	return true
}

func showsFigure(stage *image.RGBA, name string, at image.Point) bool {
	return shows(stage, name, game.Rect(0, 0, spriteSize, spriteSize-1), at, 1)
}

func TestTrainersStandUntilTheirCreaturesEnter(t *testing.T) {
	for trainer, figure := range map[string]string{"bout": "girl.front", "heave2": "porter.front.heave"} {
		p := encounter(t, "fight "+trainer)
		p.See("calls you to a bout!")
		stage := p.StageShot("fight-trainer-" + trainer)
		if !showsFigure(stage, figure, farSpot) || !showsFigure(stage, "wren.behind", nearSpot) {
			t.Errorf("the battle does not open on %s and the player", figure)
		}
		p.Until("both have entered", func() bool { return p.Offers("FIGHT") })
		ring := game.Rect(0, 0, 20, 12) // which no creature would hide
		if shows(p.Stage(), "wren.behind", ring, nearSpot, 1) {
			t.Error("the player stays on the field")
		}
	}
}

func TestATrainerWithOnlyAWalkerIsShownByIt(t *testing.T) {
	p, _ := adventureIn(t, "fight tam", "[patch.trainers.tam]\nlook = 'mum'")
	p.See("calls you to a bout!")
	if !shows(p.StageShot("fight-trainer-walker"), "mum.sheet", game.Rect(0, 0, 16, 24), farSpot.Add(image.Pt(16, 14)), 2) {
		t.Error("the walker is not shown")
	}
}
