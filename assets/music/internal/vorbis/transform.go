package vorbis

import (
	"math"
	"math/bits"
	"math/cmplx"
)

// A transform is the inverse MDCT of one block size, done as a Fourier
// transform between two twiddles.
type transform struct {
	before, roots, after, work []complex128
	slope                      []float32 // the rising half of the window
}

func newTransform(n int) transform {
	t := transform{work: make([]complex128, n)}
	shift := 0.5 + float64(n)/4
	turn := func(turns float64) complex128 { return cmplx.Rect(1, 2*math.Pi*turns/float64(n)) }
	for i := range n {
		t.after = append(t.after, turn((float64(i)+shift)/2))
	}
	for k := range n / 2 {
		t.before, t.roots = append(t.before, turn(shift*float64(k))), append(t.roots, turn(float64(k)))
		sin := math.Sin((float64(k) + 0.5) / float64(n) * math.Pi)
		t.slope = append(t.slope, float32(math.Sin(math.Pi/2*sin*sin)))
	}
	return t
}

// invert turns the spectrum in the first half of block into the whole block's samples.
func (t *transform) invert(block []float32) {
	n := len(block)
	clear(t.work)
	for k, value := range block[:n/2] {
		t.work[bits.Reverse16(uint16(k))>>(17-width(n))] = t.before[k] * complex(float64(value), 0)
	}
	for half := 1; half < n; half *= 2 {
		for start := 0; start < n; start += 2 * half {
			for i := range half {
				even, odd := t.work[start+i], t.work[start+half+i]*t.roots[i*(n/2/half)]
				t.work[start+i], t.work[start+half+i] = even+odd, even-odd
			}
		}
	}
	for i := range block {
		block[i] = float32(real(t.work[i] * t.after[i]))
	}
}

// fade applies a slope about the middle of half a block, rising or falling.
func fade(half, slope []float32, rising bool) {
	start := (len(half) - len(slope)) / 2
	for i := range start + len(slope) {
		gain, at := float32(0), i
		if i >= start {
			gain = slope[i-start]
		}
		if !rising {
			at = len(half) - 1 - i
		}
		half[at] *= gain
	}
}
