package vorbis

import (
	"math"
	"slices"
)

// A floor describes the coarse curve of a spectrum, as points joined by lines.
type floor struct {
	partitions []int // the class of each
	classes    []floorClass
	multiplier int
	xs         []int
	byX        []int // indices of xs, in rising order
}

type floorClass struct {
	dimensions, subclassBits int
	master                   *codebook
	books                    []*codebook // nil for a value of 0
}

func (s *setup) readFloor(r *bitReader) floor {
	s.require(r.read(16) == 1) // no encoder has written the other type since 2002
	f := floor{partitions: make([]int, r.read(5))}
	classes := 0
	for i := range f.partitions {
		f.partitions[i] = r.read(4)
		classes = max(classes, f.partitions[i]+1)
	}
	for range classes {
		class := floorClass{dimensions: r.read(3) + 1, subclassBits: r.read(2)}
		if class.subclassBits > 0 {
			class.master = pick(s, s.books, r.read(8))
		}
		class.books = make([]*codebook, 1<<class.subclassBits)
		for i := range class.books {
			if book := r.read(8); book > 0 {
				class.books[i] = pick(s, s.books, book-1)
			}
		}
		f.classes = append(f.classes, class)
	}
	f.multiplier = r.read(2) + 1
	xBits := r.read(4)
	f.xs, f.byX = []int{0, 1 << xBits}, []int{0, 1}
	for _, class := range f.partitions {
		for range f.classes[class].dimensions {
			x := r.read(xBits)
			s.require(!slices.Contains(f.xs, x))
			f.xs, f.byX = append(f.xs, x), append(f.byX, len(f.xs))
		}
	}
	slices.SortFunc(f.byX, func(a, b int) int { return f.xs[a] - f.xs[b] })
	return f
}

func (f *floor) height() int { return [...]int{256, 128, 86, 64}[f.multiplier-1] }

// read appends a channel's coded heights to ys, or nothing if it is silent.
func (f *floor) read(r *bitReader, ys []int) []int {
	if !r.flag() {
		return ys
	}
	ys = append(ys, r.read(width(f.height()-1)), r.read(width(f.height()-1)))
	for _, c := range f.partitions {
		class, choices := &f.classes[c], 0
		if class.master != nil {
			choices = class.master.entry(r)
		}
		for range class.dimensions {
			y := 0
			if book := class.books[choices&(len(class.books)-1)]; book != nil {
				y = book.entry(r)
			}
			ys, choices = append(ys, y), choices>>class.subclassBits
		}
	}
	if r.ended() {
		return ys[:0]
	}
	return ys
}

// shape multiplies a spectrum by the curve that ys codes.
func (f *floor) shape(spectrum []float32, ys []int) {
	onLine := func(x0, y0, x1, y1, x int) int { return y0 + (y1-y0)*(x-x0)/(x1-x0) }
	var used [256]bool
	used[0], used[1] = true, true
	for i := 2; i < len(ys); i++ {
		low, high := 0, 1
		for j, x := range f.xs[:i] {
			if x < f.xs[i] && x > f.xs[low] {
				low = j
			} else if x > f.xs[i] && x < f.xs[high] {
				high = j
			}
		}
		coded, guess := ys[i], onLine(f.xs[low], ys[low], f.xs[high], ys[high], f.xs[i])
		if coded != 0 {
			used[low], used[high], used[i] = true, true, true
		}
		switch above := f.height() - guess; {
		case coded >= 2*min(above, guess) && coded != 0 && above > guess:
			ys[i] = coded
		case coded >= 2*min(above, guess) && coded != 0:
			ys[i] = f.height() - coded - 1
		case coded%2 == 1:
			ys[i] = guess - (coded+1)/2
		default:
			ys[i] = guess + coded/2
		}
	}
	x, x0, y0 := 0, 0, ys[0]*f.multiplier
	for _, i := range f.byX[1:] {
		if !used[i] {
			continue
		}
		x1, y1 := f.xs[i], ys[i]*f.multiplier
		for ; x < min(x1, len(spectrum)); x++ {
			spectrum[x] *= amplitudes[uint8(onLine(x0, y0, x1, y1, x))]
		}
		x0, y0 = x1, y1
	}
	for ; x < len(spectrum); x++ {
		spectrum[x] *= amplitudes[uint8(y0)]
	}
}

// amplitudes rise evenly in decibels to 1.
var amplitudes = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(math.Pow(1.0649863e-07, float64(255-i)/255))
	}
	return table
}()
