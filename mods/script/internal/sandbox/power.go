package sandbox

import "math"

// Go's powers and logarithms can be some bits out, so that 10^-5 is not 1e-5 and
// log10(1000) rounds down to 2. These work to twice the precision and round once.

const preciseSteps = 40

// A wide is a number held as the sum of two.
type wide struct{ high, low float64 }

var (
	ln2         = wide{0.6931471805599453, 2.3190468138462996e-17}
	inverseLn10 = wide{0.4342944819032518, 1.098319650216765e-17}
)

func exactSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

func (a wide) plus(b wide) wide {
	sum := exactSum(a.high, b.high)
	return exactSum(sum.high, sum.low+a.low+b.low)
}

func (a wide) times(b wide) wide {
	product := float64(a.high * b.high)
	return exactSum(product, math.FMA(a.high, b.high, -product)+a.high*b.low+a.low*b.high)
}

func (a wide) over(b float64) wide {
	quotient := a.high / b
	return exactSum(quotient, (math.FMA(-quotient, b, a.high)+a.low)/b)
}

// wideExp gives e^x as a number near 1 and a power of two.
func wideExp(x wide) (_ wide, twos int) {
	const halvings, terms = 5, 9
	whole := math.Round(x.high / ln2.high)
	small := x.plus(ln2.times(wide{high: -whole})).over(1 << halvings)
	sum := wide{high: 1}
	for n := float64(terms); n > 0; n-- {
		sum = sum.times(small).over(n).plus(wide{high: 1})
	}
	for range halvings {
		sum = sum.times(sum)
	}
	return sum, int(whole)
}

// wideLog improves Go's logarithm by one step of Newton's method.
func wideLog(x float64) wide {
	fraction, twos := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, twos = 2*fraction, twos-1
	}
	guess := math.Log(fraction)
	inverse, shift := wideExp(wide{high: -guess})
	correction := inverse.times(wide{high: math.Ldexp(fraction, shift)}).plus(wide{high: -1})
	return correction.plus(wide{high: guess}).plus(ln2.times(wide{high: float64(twos)}))
}

func roundedExp(x wide) float64 {
	if math.Abs(x.high) > 800 {
		return math.Exp(x.high)
	}
	near, twos := wideExp(x)
	return math.Ldexp(near.high, twos)
}

// ordinary tells whether a number is finite and not zero.
func ordinary(x float64) bool { return x != 0 && math.Abs(x) <= math.MaxFloat64 }

func exponential(x float64) float64 {
	if !ordinary(x) {
		return math.Exp(x)
	}
	return roundedExp(wide{high: x})
}

func logarithm(x float64) float64 {
	if x < 0 || !ordinary(x) {
		return math.Log(x)
	}
	return wideLog(x).high
}

func logarithm10(x float64) float64 {
	if x < 0 || !ordinary(x) {
		return math.Log(x)
	}
	return wideLog(x).times(inverseLn10).high
}

func power(m *meter, x, y float64) float64 {
	if y == 2 {
		return x * x
	}
	m.Charge(callSteps)
	rough := math.Pow(x, y)
	whole := y == math.Trunc(y)
	exact := whole && (math.Abs(x) == 2 || x == math.Trunc(x) && y > 0 && math.Abs(rough) < 1<<53)
	if exact || y == 0.5 || math.Abs(x) == 1 || !ordinary(x) || !ordinary(y) || !ordinary(rough) {
		return rough
	}
	m.Charge(2 * preciseSteps)
	return math.Copysign(roundedExp(wideLog(math.Abs(x)).times(wide{high: y})), rough)
}
