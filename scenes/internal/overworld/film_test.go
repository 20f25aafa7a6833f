package overworld_test

import (
	"bytes"
	"cmp"
	"flag"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"os"
	"slices"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
)

var filmFile = flag.String("film", "", "write the README's animated picture to this file")

// A film is a GIF of the stage at twice its size. Each frame holds only what has changed.
type film struct {
	gif.GIF
	last *image.RGBA
}

const ticksAFrame = 4

// shoot films some ticks of play, with a button held if one is named.
func (m *film) shoot(s *stroller, ticks int, button string) {
	for range ticks / ticksAFrame {
		if button == "" {
			s.Tick(ticksAFrame)
		} else {
			s.Run(ticksAFrame, button)
		}
		m.add(s.Stage())
	}
}

func (m *film) add(stage *image.RGBA) {
	const zoom, hundredths = 2, 7
	changed := func(x, y int) bool { return m.last == nil || m.last.RGBAAt(x, y) != stage.RGBAAt(x, y) }
	counts := map[color.RGBA]int{}
	for y := range game.StageHeight {
		for x := range game.StageWidth {
			if changed(x, y) {
				counts[stage.RGBAAt(x, y)]++
			}
		}
	}
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	palette := color.Palette{color.Transparent}
	for _, c := range commonest[:min(len(commonest), 255)] {
		palette = append(palette, c)
	}
	frame := image.NewPaletted(image.Rectangle{Max: stage.Rect.Max.Mul(zoom)}, palette)
	for y := range frame.Rect.Dy() {
		for x := range frame.Rect.Dx() {
			if changed(x/zoom, y/zoom) {
				frame.Set(x, y, stage.RGBAAt(x/zoom, y/zoom))
			}
		}
	}
	m.Image, m.Delay, m.last = append(m.Image, frame), append(m.Delay, hundredths), stage
}

// standBy puts a champion of both regions some cells from a thing, at noon.
func (s *stroller) standBy(t *testing.T, mapID, thing string, by image.Point, facing world.Direction, flags map[string]int) {
	t.Helper()
	spots := s.scene.Adventure().Developer().Spots(mapID)
	cell := spots[slices.IndexFunc(spots, func(spot world.Spot) bool { return spot.Thing == thing })].Cell.Add(by)
	must(t, s.scene.Resume(world.State{
		Name: "Wren", Place: world.Place{Map: mapID, X: cell.X, Y: cell.Y, Facing: facing}, Maps: s.scene.Adventure().State().Maps,
		Party: s.party, Flags: flags, Bag: map[string]int{"grapple_hoop": 1}, Quiet: 1000,
	}, 1))
	s.Tick(200)
}

func TestFilm(t *testing.T) {
	if *filmFile == "" {
		t.Skip("make pictures runs it")
	}
	s, m := newStroller(t), new(film)
	s.Tick(1)
	for _, species := range []string{"vitrodon", "coxswing", "solstag"} {
		c, err := s.App.Content.Rules.NewCreature(species, 62, battle.DVs{})
		must(t, err)
		s.party = append(s.party, c)
	}
	s.standBy(t, "herringbone", "tour", image.Pt(-6, 1), world.Right, map[string]int{"been:herringbone": 1})
	m.shoot(s, 90, "ArrowRight")
	s.standBy(t, "gannet_stack", "tour", image.Pt(7, 2), world.Down, map[string]int{"gannet_rehearsed": 1})
	s.Run(16, "ArrowDown")
	m.shoot(s, 24, "")
	m.shoot(s, 24, "ArrowRight")
	m.shoot(s, 72, "")

	s.standBy(t, "herringbone_hall", "jib", image.Pt(0, 1), world.Up, nil)
	s.Until("the battle begins", func() bool {
		if p := s.scene.Adventure().Prompt(); p == nil || p.Kind != world.Battle {
			s.Tap(game.Confirm)
		}
		return s.Screen().Top != s.scene
	})
	m.shoot(s, 130, "")
	for range 2 {
		s.Press(s.T("fight.fight"))
		s.Tick(2)
		s.Tap(game.Confirm)
		s.Until("the turn is shown", func() bool { return !s.Screen().Busy })
		m.shoot(s, 104, "")
		s.Until("it is over", func() bool { s.Run(1, "Enter"); s.Tick(3); return s.Offers(s.T("fight.fight")) })
	}
	var file bytes.Buffer
	must(t, gif.EncodeAll(&file, &m.GIF))
	must(t, os.WriteFile(*filmFile, file.Bytes(), 0o600))
}
