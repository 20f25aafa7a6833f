//go:build !js

package typeset

import (
	"image"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

type glyphID = font.GID

// A shaper chooses, places and draws the glyphs of outline fonts.
type shaper struct {
	language language.Language
	harfbuzz shaping.HarfbuzzShaper
	faces    map[*Font]*font.Face // a face has caches, so goroutines cannot share it
	drawn    map[outline]*image.RGBA
}

func newShaper(l language.Language) shaper {
	return shaper{language: l, faces: map[*Font]*font.Face{}, drawn: map[outline]*image.RGBA{}}
}

func (s *shaper) face(f *Font) *font.Face {
	if s.faces[f] == nil {
		s.faces[f] = font.NewFace(f.tables)
	}
	return s.faces[f]
}

// shape gives the glyphs of a run from left to right.
func (s *shaper) shape(runes []rune, run []cluster) (glyphs []shapedGlyph) {
	defer func() {
		if recover() != nil { // a damaged font draws nothing
			s.harfbuzz = shaping.HarfbuzzShaper{}
		}
	}()
	input := shaping.Input{
		Text: runes, RunStart: run[0].first, RunEnd: run[len(run)-1].last, Direction: di.DirectionLTR,
		Face: s.face(run[0].font), Size: fixed.I(emSize * Detail), Script: run[0].script, Language: s.language,
	}
	if run[0].level.reversed() {
		input.Direction = di.DirectionRTL
	}
	for _, g := range s.harfbuzz.Shape(input).Glyphs {
		// Each advance is rounded, not their sum, so that joined letters never part.
		glyphs = append(glyphs, shapedGlyph{g.GlyphID, g.TextIndex(), image.Pt(g.XOffset.Round(), -g.YOffset.Round()), max(g.Advance.Round(), 0)})
	}
	return glyphs
}
