package boundedjson

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"
)

// The functions in this file are only for JSON that json.Valid has passed.

// Measure gives the length and depth of the value that data starts with.
func Measure(data []byte) (length, deepest int) {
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

// Next splits off the first value of the inside of an object or list. The
// value is nil at the closing bracket.
func Next(data []byte) (value, rest []byte) {
	for isGap(data[0]) {
		data = data[1:]
	}
	if data[0] == '}' || data[0] == ']' {
		return nil, nil
	}
	length, _ := Measure(data)
	return data[:length], data[length:]
}

// Unquote gives a string's text, which may share quoted's memory. It leaves out
// broken UTF-8, which classic clients make by cutting text at a byte count.
func Unquote(quoted []byte) []byte {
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
