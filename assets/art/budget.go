package art

import (
	"errors"
	"fmt"
	"image"
	"slices"
)

// The limits of one library, whose sources may come from a stranger.
const (
	maxWords   = 400_000 // in all its sources
	maxPixels  = 4 << 20 // in all that it draws, parts of other pictures too
	maxDepth   = 64      // of pictures within pictures
	maxSamples = 200_000 // along the curves of one figure
	maxName    = 100     // bytes, in a key or a legend
	maxWork    = 90e9    // in steps, each about a nanosecond
)

// The steps that things take.
const (
	stepsPerPixel  = 20  // that is blended
	stepsPerCell   = 700 // of a canvas
	stepsToInflate = 800 // for each point inside a part
	stepsPerTest   = 3   // of a point against a box or a knot
)

// These are far more than they take, because measuring has to do them too, and must be quick.
const (
	stepsPerSample = 5_000
	stepsPerLetter = 20_000 // of a text or a row of tiles
	stepsPerTile   = 200_000
)

// leastPixels stands for what a picture takes besides its pixels.
const leastPixels = 32

// ErrLimit is wrapped by the errors of sources that pass a limit.
var ErrLimit = errors.New("over a limit")

type limitError struct{ error }

func (limitError) Is(target error) bool { return target == ErrLimit }

func (l line) exceed(format string, args ...any) {
	panic(sourceError{limitError{fmt.Errorf("%s: %s", l.where, fmt.Sprintf(format, args...))}})
}

// A budget adds up what pictures would take, and stops at the line that passes a limit.
type budget struct {
	pixels, depth int
	work          float64
}

// Measure goes through the named pictures without drawing them, and gives their
// sizes. It finds the mistakes in their lines, and refuses them if together they
// would take too long or too much memory.
func (lib *Library) Measure(names []string) (sizes []image.Point, err error) {
	defer catch(&err)
	counting := &Library{ramps: lib.ramps, blocks: lib.blocks, columns: lib.columns, images: map[string]*image.RGBA{}, budget: new(budget)}
	for _, name := range names {
		sizes = append(sizes, counting.image(line{}, name).Rect.Size())
	}
	return sizes, nil
}

// counting tells that the library only measures, so its pictures have no pixels.
func (lib *Library) counting() bool { return lib.budget != nil }

func (lib *Library) spend(l line, steps float64) {
	if !lib.counting() {
		return
	}
	lib.budget.work += steps
	if lib.budget.work > maxWork {
		l.exceed("the pictures would take more than the limit of about two minutes to draw; give some as PNG files")
	}
}

func (lib *Library) newImage(l line, size image.Point) *image.RGBA {
	if !lib.counting() {
		return image.NewRGBA(image.Rectangle{Max: size})
	}
	lib.budget.pixels += max(size.X*size.Y, leastPixels)
	if lib.budget.pixels > maxPixels {
		l.exceed("the pictures, with those that they use, may have %d million pixels at most", maxPixels>>20)
	}
	return &image.RGBA{Rect: image.Rectangle{Max: size}}
}

// nest notes that one more picture is being drawn within others, until leave is called.
func (lib *Library) nest(l line) (leave func()) {
	if !lib.counting() {
		return func() {}
	}
	lib.budget.depth++
	if lib.budget.depth > maxDepth {
		l.exceed("pictures may lie %d deep within one another at most", maxDepth)
	}
	return func() { lib.budget.depth-- }
}

// work estimates the steps in painting a part, from the boxes around its shapes.
func (p *part) work(size image.Point) float64 {
	const points = oversample * oversample
	padded := float64((size.X + 2*padding) * (size.Y + 2*padding))
	var inside, tests float64
	for _, s := range p.fill {
		inside += min(s.area, padded)
	}
	for _, s := range slices.Concat(p.fill, p.cuts) {
		tests += points * (padded + min(s.area, padded)*float64(s.knots))
	}
	for _, s := range p.joins {
		tests += points * min(s.area, padded) * float64(s.knots)
	}
	for _, m := range p.marks {
		tests += min(m.area, padded) * float64(m.knots)
	}
	tests += float64(len(p.joins)+len(p.marks)) * padded
	inflated := min(inside, padded)
	if p.is("clumps") {
		inflated, tests = inflated+inside, 2*tests
	}
	return inflated*points*stepsToInflate + tests*stepsPerTest + padded*stepsPerCell
}

// work estimates the steps in painting one cell with the tile.
func (t *Tile) work() float64 {
	largest := 0
	for _, variant := range t.variants {
		if variant != nil {
			largest = max(largest, variant.Rect.Dx()*variant.Rect.Dy())
		}
	}
	return stepsPerTile + float64(largest)*stepsPerPixel
}

// sampler gives what counts the samples along the curves of a figure, before they are made.
func (lib *Library) sampler() func(l line, samples int) {
	total := 0
	return func(l line, samples int) {
		total += samples
		if total > maxSamples {
			l.exceed("the curves of a figure may be %d pixels long in all at most", maxSamples/2)
		}
		lib.spend(l, float64(samples)*stepsPerSample)
	}
}
