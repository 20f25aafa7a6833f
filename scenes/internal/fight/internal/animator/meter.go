package animator

import (
	"image"
	"slices"

	"linklings/game"
)

// The field is judged in zones, since a flash need not fill it, and from a sample of its pixels.
const (
	sampleGap     = 8 // pixels
	columns, rows = 40, 17
	zoneColumns   = 10
	zoneRows      = 9
	zonesAcross   = columns / zoneColumns
	zones         = zonesAcross * 2

	bodySize = 44 // a square that covers about as much as a creature
)

// A meter keeps count of the swings that animations have made, so that they can
// be calmed before a Guard has to hold the whole field still.
type meter struct {
	origin   image.Point
	backdrop *image.RGBA
	ground   [rows][columns]float64 // the backdrop's brightness
	zones    [zones]zone
}

// light is the luminance that a frame's marks add to each zone.
type light [zones]float64

type zone struct {
	swings
	calm [second]float64 // its level on each recent frame that was calm, or 0
}

func (m *meter) allows(l *light, now int) bool {
	for i, level := range l {
		// One swing is kept back, for going quiet.
		if z := &m.zones[i]; z.direction(level, swingSize) != 0 && z.recent(now) >= maxSwings-1 {
			return false
		}
	}
	return true
}

// quiet reports whether a light is less than a swing from none and from every calm frame of the last second.
func (m *meter) quiet(l *light) bool {
	const most = 0.9 * swingSize // since samples only estimate it
	for i, level := range l {
		calm := m.zones[i].calm[:]
		if max(0, level, slices.Max(calm))-min(0, level, slices.Min(calm)) > most {
			return false
		}
	}
	return true
}

func (m *meter) record(l *light, now int, calm bool) {
	for i, level := range l {
		z := &m.zones[i]
		z.calm[now%second] = 0
		if calm {
			z.calm[now%second] = level
		}
		z.record(level, swingSize, now)
	}
}

func (m *meter) use(area image.Rectangle, backdrop *image.RGBA) {
	m.origin = area.Min
	if backdrop == m.backdrop {
		return
	}
	m.backdrop = backdrop
	for row := range rows {
		for column := range columns {
			at := sample(column, row)
			pixel := backdrop.RGBAAt(at.X, at.Y)
			m.ground[row][column] = brightness(pixel.R, pixel.G, pixel.B)
		}
	}
}

// sample staggers the points, so that no thin line lies along a row of them.
func sample(column, row int) image.Point {
	return image.Pt(column*sampleGap+row*5%sampleGap, row*sampleGap+column*3%sampleGap)
}

func brightness(r, g, b uint8) float64 {
	return (0.2126*float64(r) + 0.7152*float64(g) + 0.0722*float64(b)) / 255
}

// measure paints the marks on the samples.
func (m *meter) measure(c *canvas, strength float64) (l light) {
	if c.used == 0 || strength == 0 {
		return l
	}
	painted := m.ground
	for layer := range layers {
		for i := range c.marks[:c.used] {
			if c.marks[i].layer == layer {
				m.paint(&painted, &c.marks[i], strength)
			}
		}
	}
	for row := range rows {
		share := 1 / float64(zoneColumns*min(zoneRows, rows-row/zoneRows*zoneRows))
		for column, now := range &painted[row] {
			was := m.ground[row][column]
			l[row/zoneRows*zonesAcross+column/zoneColumns] += (now*now - was*was) * share // a screen's gamma is about 2
		}
	}
	return l
}

func (m *meter) paint(painted *[rows][columns]float64, mark *mark, strength float64) {
	to, opacity := mark.to.Sub(m.origin), float64(mark.opacity)/255*strength
	for row := max(0, to.Min.Y/sampleGap); row < rows && row*sampleGap < to.Max.Y; row++ {
		for column := max(0, to.Min.X/sampleGap); column < columns && column*sampleGap < to.Max.X; column++ {
			if at := sample(column, row); at.In(to) {
				bright, cover := mark.at(at.Sub(to.Min))
				painted[row][column] += (bright - painted[row][column]*cover) * opacity
			}
		}
	}
}

// at gives a pixel's brightness, multiplied by how solid it is, and the latter.
func (m *mark) at(p image.Point) (bright, cover float64) {
	if m.picture == nil {
		return colourBrightness(m.colour), 1
	}
	if m.flip {
		p.X = m.to.Dx() - 1 - p.X
	}
	p = p.Div(m.to.Dx() / m.from.Dx()).Add(m.from.Min)
	pixel, tint := m.picture.RGBAAt(p.X, p.Y), float64(uint8(m.colour))/255
	cover = float64(pixel.A) / 255
	return brightness(pixel.R, pixel.G, pixel.B)*(1-tint) + colourBrightness(m.colour)*tint*cover, cover
}

func colourBrightness(c game.Colour) float64 {
	return brightness(uint8(c>>24), uint8(c>>16), uint8(c>>8))
}
