package sandbox

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"
)

const radiansPerDegree = float64(math.Pi) / 180

func openMath(s *State) {
	library := s.Library(map[string]Builtin{
		"abs": unary(0, math.Abs), "ceil": unary(0, math.Ceil), "floor": unary(0, math.Floor), "sqrt": unary(0, math.Sqrt),
		"sin": unary(callSteps, math.Sin), "cos": unary(callSteps, math.Cos), "tan": unary(callSteps, math.Tan),
		"asin": unary(callSteps, arcSine), "acos": unary(callSteps, arcCosine), "atan": unary(callSteps, math.Atan),
		"sinh": unary(callSteps, math.Sinh), "cosh": unary(callSteps, math.Cosh), "tanh": unary(callSteps, math.Tanh),
		"exp": unary(preciseSteps, exponential), "log": unary(preciseSteps, logarithm), "log10": unary(preciseSteps, logarithm10),
		"deg":   unary(0, func(x float64) float64 { return x / radiansPerDegree }),
		"rad":   unary(0, func(x float64) float64 { return x * radiansPerDegree }),
		"atan2": binary(func(_ *meter, y, x float64) float64 { return math.Atan2(y, x) }),
		"fmod":  binary(remainder), "mod": binary(remainder), "pow": binary(power),
		"max":   extreme(func(x, best float64) bool { return x > best }),
		"min":   extreme(func(x, best float64) bool { return x < best }),
		"frexp": mathFrexp, "modf": mathModf, "random": mathRandom, "randomseed": mathRandomseed,
		"ldexp": func(s *State) int { return s.Return(lua.LNumber(math.Ldexp(s.numberArg(1), s.intArg(2)))) },
	})
	library.SetField(s, "huge", lua.LNumber(math.Inf(1)))
	library.SetField(s, "pi", lua.LNumber(math.Pi))
	s.Globals.SetField(s, "math", library.Value())
}

func unary(steps int, function func(float64) float64) Builtin {
	return func(s *State) int {
		s.Charge(steps)
		return s.Return(lua.LNumber(function(s.numberArg(1))))
	}
}

func binary(function func(m *meter, x, y float64) float64) Builtin {
	return func(s *State) int { return s.Return(lua.LNumber(function(&s.meter, s.numberArg(1), s.numberArg(2)))) }
}

// Go's own arc sine and arc cosine lose digits near 1.
func arcSine(x float64) float64   { return math.Atan2(x, math.Sqrt((1-x)*(1+x))) }
func arcCosine(x float64) float64 { return math.Atan2(math.Sqrt((1-x)*(1+x)), x) }

// remainder takes a turn for each bit by which x is the greater.
func remainder(m *meter, x, y float64) float64 {
	_, high := math.Frexp(x)
	_, low := math.Frexp(y)
	m.Charge(max(high-low, 0))
	return math.Mod(x, y)
}

func extreme(beats func(x, best float64) bool) Builtin {
	return func(s *State) int {
		best := s.numberArg(1)
		for n := 2; n <= s.Args(); n++ {
			if x := s.numberArg(n); beats(x, best) {
				best = x
			}
		}
		return s.Return(lua.LNumber(best))
	}
}

func mathFrexp(s *State) int {
	fraction, exponent := math.Frexp(s.numberArg(1))
	return s.Return(lua.LNumber(fraction), lua.LNumber(exponent))
}

func mathModf(s *State) int {
	x := s.numberArg(1)
	whole, fraction := math.Modf(x)
	if math.IsInf(x, 0) {
		fraction = math.Copysign(0, x)
	}
	return s.Return(lua.LNumber(whole), lua.LNumber(fraction))
}

func mathRandom(s *State) int {
	low, high := 1.0, 0.0
	switch s.Args() {
	case 0:
		return s.Return(lua.LNumber(s.random.Float64()))
	case 1:
		high = math.Trunc(s.numberArg(1))
	case 2:
		low, high = math.Trunc(s.numberArg(1)), math.Trunc(s.numberArg(2))
	default:
		s.Raise("wrong number of arguments")
	}
	if low > high {
		s.raiseArgument(s.Args(), "interval is empty")
	}
	return s.Return(lua.LNumber(math.Floor(s.random.Float64()*(high-low+1)) + low))
}

func mathRandomseed(s *State) int {
	s.random = rand.New(rand.NewPCG(math.Float64bits(math.Trunc(s.numberArg(1))), 0))
	return 0
}
