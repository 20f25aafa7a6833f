//go:build !js

package typeset

import (
	"io"
	"log"
	"maps"
	"slices"
	"sync"

	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
)

// System is the fonts installed on this computer. Nothing is read until a
// character is asked for, and then only by [System.NextSearch].
type System struct {
	cacheDir string
	index    *fontscan.FontMap // belongs to the search that is running

	mu        sync.Mutex
	loaded    []*Font
	wanted    map[rune]bool
	missing   map[rune]bool
	searching bool
}

// NewSystem gives the system's fonts. The list of them is kept in cacheDir.
func NewSystem(cacheDir string) *System {
	return &System{cacheDir: cacheDir, wanted: map[rune]bool{}, missing: map[rune]bool{}}
}

// fontFor answers from the fonts in memory, and else notes what to search for.
func (s *System) fontFor(r rune) (*Font, Coverage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if f := firstWith(s.loaded, r); f != nil {
		return f, Drawn
	}
	if s.missing[r] {
		return nil, Missing
	}
	s.wanted[r] = true
	return nil, Waiting
}

// NextSearch returns the slow work that finds fonts for the characters that are
// waiting, which the caller must run. It is nil if none waits or a search is running.
func (s *System) NextSearch() func() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.searching || len(s.wanted) == 0 {
		return nil
	}
	s.searching = true
	wanted := slices.Sorted(maps.Keys(s.wanted))
	return func() {
		for _, r := range wanted {
			if _, coverage := s.fontFor(r); coverage == Waiting {
				s.settle(r, s.search(r))
			}
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.searching = false
		clear(s.wanted) // what is still on screen is asked for again
	}
}

func (s *System) settle(r rune, found *Font) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if found == nil {
		remember(s.missing, r, true)
	} else {
		s.loaded = append(s.loaded, found)
	}
}

// search gives a font with an outline for a character, or nil.
func (s *System) search(r rune) *Font {
	defer func() { _ = recover() }() // a damaged font on the system must not end the game
	if s.index == nil {
		s.index = fontscan.NewFontMap(log.New(io.Discard, "", 0))
		s.index.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}})
		err := s.index.UseSystemFonts(s.cacheDir)
		if err != nil { // as on a system with no fonts
			return nil
		}
	}
	s.index.SetScript(language.LookupScript(r))
	face := s.index.ResolveFace(r)
	if face == nil {
		return nil
	}
	found := &Font{face.Font}
	glyph, _ := face.NominalGlyph(r)
	if outline, _ := face.GlyphDataOutline(glyph); !found.has(r) || len(outline.Segments) == 0 {
		return nil
	}
	return found
}
