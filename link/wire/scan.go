package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"unicode/utf8"
)

// The walkers in this file only ever see JSON that validate has passed. They
// let a message be read once, straight into its struct, with its bytes intact.

// validate gives the one JSON value in data, without surrounding space.
func validate(data []byte) ([]byte, error) {
	if len(data) > MaxMessage {
		return nil, ErrTooLong
	}
	if !json.Valid(data) {
		return nil, fmt.Errorf("%w: not JSON", ErrMalformed)
	}
	value := bytes.TrimSpace(data)
	if bytes.Count(value, []byte("{"))+bytes.Count(value, []byte("[")) <= MaxDepth {
		return value, nil // which is quicker to see than its depth
	}
	if _, depth := measure(value); depth > MaxDepth {
		return nil, fmt.Errorf("%w: nested over %d deep", ErrMalformed, MaxDepth)
	}
	return value, nil
}

// measure gives the length and depth of the value that data starts with.
func measure(data []byte) (length, deepest int) {
	if data[0] != '"' && data[0] != '{' && data[0] != '[' {
		for length < len(data) && !isGap(data[length]) && data[length] != ']' && data[length] != '}' {
			length++
		}
		return length, 0
	}
	depth := 0
	for i := 0; ; i++ {
		switch data[i] {
		case '"':
			for i++; data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
		case '{', '[':
			depth++
			deepest = max(deepest, depth)
		case '}', ']':
			depth--
		}
		if depth == 0 {
			return i + 1, deepest
		}
	}
}

// isGap reports whether a byte outside any string lies between values.
func isGap(c byte) bool { return c <= ' ' || c == ',' || c == ':' }

// next splits off the first value of the inside of an object or list. The
// value is nil at the closing bracket.
func next(data []byte) (value, rest []byte) {
	for isGap(data[0]) {
		data = data[1:]
	}
	if data[0] == '}' || data[0] == ']' {
		return nil, nil
	}
	length, _ := measure(data)
	return data[:length], data[length:]
}

func elements(list []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for value, rest := next(list[1:]); value != nil && yield(value); {
			value, rest = next(rest)
		}
	}
}

// members gives an object's keys and values, leaving out those that are null.
func members(object []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		for quoted, rest := next(object[1:]); quoted != nil; quoted, rest = next(rest) {
			var value []byte
			value, rest = next(rest)
			key := quoted[1 : len(quoted)-1]
			if bytes.IndexByte(key, '\\') >= 0 {
				key = unquote(quoted)
			}
			if value[0] != 'n' && !yield(key, value) {
				return
			}
		}
	}
}

func isEmpty(value []byte) bool {
	if value[0] != '{' && value[0] != '[' {
		return false
	}
	first, _ := next(value[1:])
	return first == nil
}

// unquote leaves out broken UTF-8, which classic clients make by cutting text
// at a byte count. The text may share quoted's memory.
func unquote(quoted []byte) []byte {
	if !utf8.Valid(quoted) {
		quoted = bytes.ToValidUTF8(quoted, nil)
	}
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	var text string
	_ = json.Unmarshal(quoted, &text) // valid already
	return []byte(text)
}
