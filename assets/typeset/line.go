package typeset

import (
	"image"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// A line is text laid out.
type line struct {
	clusters  []cluster // in reading order
	glyphs    []Glyph
	outlines  []outline // not yet among the glyphs
	advance   int
	fromRight bool
	waiting   bool // some cluster is blank until its font is found
}

// A cluster is what a reader takes for one character.
type cluster struct {
	first, last int // its runes are [first, last)
	end         int // in bytes
	advance     int // in fine pixels
	mayBreak    bool
	level       level
	script      language.Script
	// It is drawn from a font, or else from pictures side by side.
	font     *Font
	pictures []*image.RGBA
}

func (s *Setter) layOut(text string) *line {
	runes := []rune(text)
	l := &line{clusters: splitClusters(text, runes)}
	for i, r := range runes {
		if isUnseen(r) && !unicode.IsSpace(r) && !unicode.Is(unicode.Join_Control, r) {
			runes[i] = wordJoiner // so that no code can turn the text around
		}
	}
	l.fromRight = readsFromRight(runes, s.fromRight)
	levels := levelsOf(runes, l.fromRight)
	for i := range l.clusters {
		c := &l.clusters[i]
		c.level, c.script = levels[c.first], language.LookupScript(runes[c.first])
		if i > 0 && !c.script.Strong() {
			c.script = l.clusters[i-1].script
		}
		if s.chooseFont(c, runes[c.first:c.last]) == Waiting {
			l.waiting = true
		}
	}
	pen := 0 // in fine pixels
	runs := leftToRight(splitRuns(l.clusters))
	for i, run := range runs {
		if run[0].font == nil {
			pen = l.addPictures(pen, &run[0])
			continue
		}
		pen = l.addShaped(pen, run, s.shaper.shape(runes, run))
		if i+1 == len(runs) || runs[i+1][0].font == nil {
			pen = ((pen+Detail-1)/Detail + letterGap) * Detail // back on the pixel font's grid
		}
	}
	l.advance = pen / Detail
	return l
}

// wordJoiner has no shape, no direction and no effect on its neighbours.
const wordJoiner = '\u2060'

func splitClusters(text string, runes []rune) []cluster {
	offsets := make([]int, 0, len(runes)+1)
	for offset := range text {
		offsets = append(offsets, offset)
	}
	offsets = append(offsets, len(text))

	var segments segmenter.Segmenter
	segments.Init(runes)
	breaks := make([]bool, len(runes)+1)
	for lines := segments.LineIterator(); lines.Next(); {
		breaks[lines.Line().Offset+len(lines.Line().Text)] = true
	}
	clusters := make([]cluster, 0, len(runes))
	for graphemes := segments.GraphemeIterator(); graphemes.Next(); {
		g := graphemes.Grapheme()
		last := g.Offset + len(g.Text)
		clusters = append(clusters, cluster{first: g.Offset, last: last, end: offsets[last], mayBreak: breaks[last]})
	}
	return clusters
}

// chooseFont gives a cluster its font or its pictures.
func (s *Setter) chooseFont(c *cluster, runes []rune) Coverage {
	if c.level.reversed() {
		runes = append([]rune{mirrored(runes[0])}, runes[1:]...)
	}
	inPixels := func(r rune) bool { return s.pixels.letter(r).picture != nil || isUnseen(r) }
	lacking := slices.IndexFunc(runes, func(r rune) bool { return !inPixels(r) })
	if lacking < 0 {
		c.pictures = s.pictures(runes)
		return Drawn
	}
	if len(runes) > 1 {
		if composed := s.pixels.compose(norm.NFC.String(string(runes))); composed != nil {
			c.pictures = []*image.RGBA{composed}
			return Drawn
		}
	}
	font, coverage := s.fontFor(runes[lacking])
	switch {
	case coverage == Waiting:
		c.pictures = []*image.RGBA{image.NewRGBA(image.Rect(0, 0, likelyWidth(runes[0]), 0))}
	case coverage == Drawn && (lacking == 0 || font.has(runes[0])):
		c.font = font
	case lacking > 0: // the letter without its mark
		c.pictures = s.pictures(runes)
	default:
		c.pictures = s.pictures([]rune{unicode.ReplacementChar})
	}
	return coverage
}

func (s *Setter) pictures(runes []rune) (pictures []*image.RGBA) {
	for _, r := range runes {
		if picture := s.pixels.letter(r).picture; picture != nil {
			pictures = append(pictures, picture)
		}
	}
	return pictures
}

// likelyWidth lets text that is wrapped before its font is found still fit.
func likelyWidth(r rune) int {
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return emSize
	}
	return emSize * 2 / 3
}

// splitRuns groups the clusters that are shaped together. One drawn from pictures stands alone.
func splitRuns(clusters []cluster) (runs [][]cluster) {
	start := 0
	for i := 1; i <= len(clusters); i++ {
		first := clusters[start]
		if i == len(clusters) || first.font == nil ||
			clusters[i].font != first.font || clusters[i].level != first.level || clusters[i].script != first.script {
			runs, start = append(runs, clusters[start:i]), i
		}
	}
	return runs
}

func (l *line) addPictures(pen int, c *cluster) int {
	for _, picture := range c.pictures {
		l.glyphs = append(l.glyphs, pixelGlyph(picture, (pen+c.advance)/Detail))
		c.advance += (picture.Rect.Max.X + letterGap) * Detail
	}
	return pen + c.advance
}

func (l *line) addShaped(pen int, run []cluster, glyphs []shapedGlyph) int {
	for _, g := range glyphs {
		l.outlines = append(l.outlines, outline{run[0].font, g.id, g.offset.Add(image.Pt(pen, 0))})
		pen += g.advance
		i, _ := slices.BinarySearchFunc(run, g.firstRune, func(c cluster, r int) int { return c.last - 1 - r })
		run[min(i, len(run)-1)].advance += g.advance
	}
	return pen
}
