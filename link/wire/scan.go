package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"

	"linklings/battle/boundedjson"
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
	if _, depth := boundedjson.Measure(value); depth > MaxDepth {
		return nil, fmt.Errorf("%w: nested over %d deep", ErrMalformed, MaxDepth)
	}
	return value, nil
}

func elements(list []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for value, rest := boundedjson.Next(list[1:]); value != nil && yield(value); {
			value, rest = boundedjson.Next(rest)
		}
	}
}

// members gives an object's keys and values, leaving out those that are null.
func members(object []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		for quoted, rest := boundedjson.Next(object[1:]); quoted != nil; quoted, rest = boundedjson.Next(rest) {
			var value []byte
			value, rest = boundedjson.Next(rest)
			key := quoted[1 : len(quoted)-1]
			if bytes.IndexByte(key, '\\') >= 0 {
				key = boundedjson.Unquote(quoted)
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
	first, _ := boundedjson.Next(value[1:])
	return first == nil
}
