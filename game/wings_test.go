package game

import (
	"image"
	"testing"
)

func TestAWideWindowHasASideWingAndATallOneAStrip(t *testing.T) {
	for _, c := range []struct {
		window      image.Point
		stage       int // its scale
		side, strip bool
	}{
		{image.Pt(640, 480), 2, false, true},
		{image.Pt(1024, 768), 3, false, true},
		{image.Pt(854, 480), 2, false, true},
		{image.Pt(1280, 650), 3, true, true},
		{image.Pt(1280, 720), 3, true, true},
		{image.Pt(1920, 1080), 4, true, true},
		{image.Pt(3840, 2160), 9, true, true},
		{image.Pt(1280, 880), 4, false, true},
		{image.Pt(1280, 870), 4, false, false},
	} {
		v := fit(WingedStage, c.window, true)
		if v.place.Dx() != c.stage*StageWidth || v.wings.Side.Empty() == c.side || v.wings.Strip.Empty() == c.strip {
			t.Errorf("in %v the stage is at %v, with %+v", c.window, v.place, v.wings)
		}
	}
}

func TestWingsStayInTheWindowAndOffTheStage(t *testing.T) {
	for width := minWindowWidth; width < 4000; width += 53 {
		for height := minWindowHeight; height < 2400; height += 41 {
			for _, whole := range []bool{true, false} {
				window := image.Rect(0, 0, width, height)
				v := fit(WingedStage, window.Max, whole)
				if !v.reach().In(window) {
					t.Fatalf("in %v it takes %v", window, v.reach())
				}
				for _, wing := range []image.Rectangle{v.wings.Side, v.wings.Strip} {
					if !wing.Empty() && v.wingPlane.rectToWindow(wing.Inset(1)).Overlaps(v.place) {
						t.Fatalf("in %v the stage at %v covers the wing %v", window, v.place, wing)
					}
				}
			}
		}
	}
}
