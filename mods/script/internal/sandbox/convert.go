package sandbox

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const spaces = " \t\n\v\f\r"

// TypeName is what type() says of a value.
func TypeName(value lua.LValue) string {
	if value.Type() == lua.LTUserData {
		return "table"
	}
	return value.Type().String()
}

// Describe is what tostring() says of a value that has no metamethod.
func Describe(value lua.LValue) string {
	switch value := value.(type) {
	case lua.LNumber:
		return formatNumber(float64(value))
	case *lua.LUserData:
		return fmt.Sprintf("table: %p", value)
	}
	return value.String()
}

func formatNumber(n float64) string {
	var text string
	switch {
	case math.IsNaN(n):
		text = "nan"
	case math.IsInf(n, 0):
		text = "inf"
	case n != 0 && math.Abs(n) < 1e14 && n == math.Trunc(n):
		return strconv.FormatInt(int64(n), 10)
	default:
		return strconv.FormatFloat(n, 'g', 14, 64)
	}
	if math.Signbit(n) {
		return "-" + text
	}
	return text
}

// parseNumber reads what C's strtod does.
func parseNumber(text string) (float64, bool) {
	text = strings.ToLower(text)
	if strings.Contains(text, "x") && !strings.Contains(text, "p") {
		text += "p0"
	}
	switch text {
	case "+nan":
		return math.NaN(), true
	case "-nan":
		return math.Copysign(math.NaN(), -1), true
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.Contains(text, "_")
}

func (s *State) toNumber(value lua.LValue) (float64, bool) {
	switch value := value.(type) {
	case lua.LNumber:
		return float64(value), true
	case lua.LString:
		s.Charge(numberTextSteps + len(value))
		n, ok := parseNumber(strings.Trim(string(value), spaces))
		if size := math.Abs(n); ok && (size > 1e300 || size < 1e-300 && len(value) > 4 || len(value) > 19) {
			s.Charge(100 * numberTextSteps) // these may be read digit by digit
		}
		return n, ok
	}
	return 0, false
}

func (s *State) toText(value lua.LValue) (string, bool) {
	switch value := value.(type) {
	case lua.LString:
		return string(value), true
	case lua.LNumber:
		s.Charge(numberTextSteps)
		return formatNumber(float64(value)), true
	}
	return "", false
}

// ToString is tostring().
func (s *State) ToString(value lua.LValue) lua.LValue {
	if method := s.metamethod(value, "__tostring"); method != lua.LNil {
		return s.Call(method, value)
	}
	if value.Type() == lua.LTString {
		return value
	}
	s.Charge(numberTextSteps)
	return s.NewString(Describe(value))
}
