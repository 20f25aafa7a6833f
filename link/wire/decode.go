package wire

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"reflect"
	"slices"
	"strconv"

	"linklings/battle/boundedjson"
)

var (
	errWrongType = errors.New("wrong type")
	errBounds    = errors.New("out of bounds")
)

// Syntax is how closely a value's JSON type must match its field's.
type Syntax int

const (
	// Strict takes each value only in the form that Encode gives it.
	Strict Syntax = iota
	// Lenient also reads what the relay's classic clients write: [] and {} stand
	// for each other, "50" is a number, and a fraction is rounded down to an integer.
	Lenient
)

// Decode rebuilds the JSON value in data as a T, holding it to T's wire tags
// and then to its Check method, if it has one.
//
// A null field is absent. Unknown fields are left out; a known one of the wrong
// type or size fails with ErrMalformed.
func Decode[T any](data []byte) (T, error) { return DecodeAs[T](Strict, data) }

// DecodeAs is Decode in a chosen syntax.
func DecodeAs[T any](s Syntax, data []byte) (T, error) {
	var out, none T
	value, err := validate(data)
	if err != nil {
		return none, err
	}
	if err := s.decodeChecked(value, reflect.ValueOf(&out)); err != nil {
		return none, err
	}
	return out, nil
}

func (s Syntax) decodeChecked(value []byte, pointer reflect.Value) error {
	if len(value) > tooShortToCount {
		if err := boundedjson.Check(value, pointer.Type(), maxDecoded); err != nil {
			return fmt.Errorf("%w: %w", ErrMalformed, err)
		}
	}
	err := s.decode(value, pointer.Elem(), unbounded())
	if checker, ok := reflect.TypeAssert[interface{ Check() error }](pointer); ok && err == nil {
		err = checker.Check()
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	return nil
}

func (s Syntax) decode(value []byte, into reflect.Value, b bounds) error {
	switch into.Addr().Interface().(type) {
	case json.Unmarshaler, encoding.TextUnmarshaler, *[]byte:
		return decodeOwnForm(value, into, b)
	}
	switch kind := into.Kind(); {
	case kind == reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return s.decode(value, into.Elem(), b)
	case kind == reflect.Struct:
		return s.decodeStruct(value, into)
	case kind == reflect.Slice, kind == reflect.Array:
		return s.decodeList(value, into, b)
	case kind == reflect.Map:
		return s.decodeMap(value, into, b)
	case kind == reflect.String && value[0] == '"':
		into.SetString(string(boundedjson.Unquote(value)))
		return within(int64(into.Len()), b)
	case kind == reflect.Bool && (value[0] == 't' || value[0] == 'f'):
		into.SetBool(value[0] == 't')
		return nil
	case into.CanInt(), into.CanUint():
		return s.decodeInteger(value, into, b)
	case into.CanFloat():
		number, err := s.decodeNumber(value)
		into.SetFloat(number)
		return err
	}
	return errWrongType
}

// decodeOwnForm calls a type's own reader, without checking the JSON again.
func decodeOwnForm(value []byte, into reflect.Value, b bounds) error {
	if int64(len(value)) > b.max {
		return errBounds
	}
	switch target := into.Addr().Interface().(type) {
	case json.Unmarshaler:
		return target.UnmarshalJSON(value)
	case encoding.TextUnmarshaler:
		if value[0] != '"' {
			return errWrongType
		}
		return target.UnmarshalText(boundedjson.Unquote(value))
	default:
		return json.Unmarshal(value, target)
	}
}

func within(n int64, b bounds) error {
	if n < b.min || n > b.max {
		return errBounds
	}
	return nil
}

func (s Syntax) decodeNumber(value []byte) (float64, error) {
	text := string(value)
	if value[0] == '"' && s == Lenient {
		text = string(boundedjson.Unquote(value))
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, errWrongType
	}
	return number, nil
}

func (s Syntax) decodeInteger(value []byte, into reflect.Value, b bounds) error {
	n, err := strconv.ParseInt(string(value), 10, 64)
	if err != nil && s == Strict {
		return errWrongType
	}
	if err != nil {
		number, err := s.decodeNumber(value)
		if err != nil {
			return err
		}
		if math.Abs(number) >= math.MaxInt64 {
			return errBounds
		}
		n = int64(math.Floor(number))
	}
	switch {
	case into.CanInt() && !into.OverflowInt(n):
		into.SetInt(n)
	case into.CanUint() && n >= 0 && !into.OverflowUint(uint64(n)):
		into.SetUint(uint64(n))
	default:
		return errBounds
	}
	return within(n, b)
}

func (s Syntax) decodeStruct(value []byte, into reflect.Value) error {
	if !s.opens(value, '{') {
		return errWrongType
	}
	declared := schemaOf(into.Type())
	var present uint64 // a bit for each required field
	for key, member := range members(value) {
		f, known := declared.fields[string(key)]
		if !known {
			continue
		}
		if err := s.decode(member, into.FieldByIndex(f.index), f.bounds); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		if i := slices.Index(declared.required, string(key)); i >= 0 {
			present |= 1 << i
		}
	}
	if first := bits.TrailingZeros64(^present); first < len(declared.required) {
		return fmt.Errorf("%s: missing", declared.required[first])
	}
	return nil
}

func (s Syntax) decodeList(value []byte, into reflect.Value, b bounds) error {
	if !s.opens(value, '[') {
		return errWrongType
	}
	into.SetZero()
	limit := b.entries()
	if into.Kind() == reflect.Array {
		limit = into.Len()
	}
	if into.Kind() == reflect.Slice {
		into.Grow(min(countElements(value), limit))
	}
	count := 0
	for element := range elements(value) {
		if count == limit {
			return errBounds
		}
		if into.Kind() == reflect.Slice {
			into.SetLen(count + 1)
		}
		if err := s.decode(element, into.Index(count), b.entry()); err != nil {
			return fmt.Errorf("entry %d: %w", count+1, err)
		}
		count++
	}
	return within(int64(count), b)
}

func countElements(list []byte) (count int) {
	for range elements(list) {
		count++
	}
	return count
}

func (s Syntax) decodeMap(value []byte, into reflect.Value, b bounds) error {
	if !s.opens(value, '{') {
		return errWrongType
	}
	into.Set(reflect.MakeMap(into.Type()))
	for key, member := range members(value) {
		if into.Len() == b.entries() || len(key) > maxTypeName {
			return errBounds
		}
		entry := reflect.New(into.Type().Elem()).Elem()
		if err := s.decode(member, entry, b.entry()); err != nil {
			return fmt.Errorf("%q: %w", key, err)
		}
		into.SetMapIndex(reflect.ValueOf(string(key)).Convert(into.Type().Key()), entry)
	}
	return nil
}

// opens reports whether a value is the object or the list that a bracket begins.
func (s Syntax) opens(value []byte, bracket byte) bool {
	return value[0] == bracket || s == Lenient && isEmpty(value)
}
