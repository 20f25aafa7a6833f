// Package wiretest spoils messages, for tests of whatever reads them.
package wiretest

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// replacements are each JSON type, and the extremes of each.
func replacements() []string {
	return []string{
		`null`, `true`, `[]`, `[1]`, `{"a":1}`, `0`, `-1`, `7`, `1.5`, `2147483648`, `-9223372036854775808`, `1e308`,
		`""`, `"9"`, `"{peer}\u0000\u001b[2J\n\u202e%s"`, `"` + strings.Repeat("W", 20) + `"`, `"` + strings.Repeat("é", 200) + `"`,
	}
}

// Spoil gives a JSON value with each field and nested field in turn replaced by
// each wrong type and extreme value. Of a list, the first entry is spoiled.
func Spoil(value []byte) [][]byte {
	var spoiled [][]byte
	inside := func(part []byte, whole func(part []byte) any) {
		for _, bad := range slices.Concat(Spoil(part), bytes.Split([]byte(strings.Join(replacements(), "\n")), []byte("\n"))) {
			line, err := json.Marshal(whole(bad))
			if err != nil {
				panic(err)
			}
			spoiled = append(spoiled, line)
		}
	}
	var object map[string]json.RawMessage
	var list []json.RawMessage
	if json.Unmarshal(value, &object) == nil {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			inside(object[key], func(part []byte) any {
				changed := maps.Clone(object)
				changed[key] = part
				return changed
			})
		}
	} else if json.Unmarshal(value, &list) == nil && len(list) > 0 {
		inside(list[0], func(part []byte) any { return append([]json.RawMessage{part}, list[1:]...) })
	}
	return spoiled
}
