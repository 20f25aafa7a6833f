package battle

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// DatasetError names the record and field that make a dataset invalid.
type DatasetError struct {
	// Kind is "types", "species", "moves", "items", "conditions", "rulesets" or "edition".
	Kind    string
	ID      string
	Field   string
	Problem string
	// OverLimit is set if the fault is that a list has too many entries.
	OverLimit bool
	// Word is set if the fault is a word that is not among Known, so that the nearest can be suggested.
	Word  string
	Known []string
}

func (e *DatasetError) Error() string {
	record := e.Kind
	if e.ID != "" {
		record += fmt.Sprintf(".%.60s", e.ID)
	}
	return fmt.Sprintf("%s: %s: %s", record, e.Field, e.Problem)
}

const maxIDLength = 40

// validator keeps the first fault found, so that checks read as a plain list.
type validator struct {
	kind, id string
	fault    *DatasetError
}

// at names the record that the checks after it are about.
func (v *validator) at(kind, id string) { v.kind, v.id = kind, id }

func (v *validator) require(ok bool, field, problem string, args ...any) {
	if !ok && v.fault == nil {
		v.fault = &DatasetError{Kind: v.kind, ID: v.id, Field: field, Problem: fmt.Sprintf(problem, args...)}
	}
}

func (v *validator) within(field string, n, low, high int) int {
	v.require(n >= low && n <= high, field, "%d is not from %d to %d", n, low, high)
	return n
}

func (v *validator) count(field string, n, low, high int) {
	if v.fault != nil || n >= low && n <= high {
		return
	}
	v.require(false, field, "has %d entries, and needs %d to %d", n, low, high)
	v.fault.OverLimit = n > high
}

func (v *validator) name(field, id string) {
	ok := isID(id)
	v.require(ok, field, "%.60q is not 1 to %d lower-case letters, digits, _ and -", id, maxIDLength)
}

// register adds a record's id to its index.
func register[T any](v *validator, kind, id string, index map[string]T, position T) {
	v.at(kind, id)
	v.name("id", id)
	_, taken := index[id]
	v.require(!taken, "id", "is used twice")
	index[id] = position
}

// refer resolves the id of another record.
func refer[T any](v *validator, field, kind, id string, index map[string]T) T {
	found, ok := index[id]
	if !ok && v.fault == nil {
		v.require(false, field, "there is no %s %.60q", kind, id)
		v.fault.Word, v.fault.Known = id, slices.Sorted(maps.Keys(index))
	}
	return found
}

// oneOf resolves a word from a fixed vocabulary.
func oneOf[T any](v *validator, field, word string, words map[string]T) T {
	found, ok := words[word]
	if !ok && v.fault == nil {
		known := slices.DeleteFunc(slices.Sorted(maps.Keys(words)), func(w string) bool { return w == "" })
		v.require(false, field, "%.60q is not one of: %s", word, strings.Join(known, ", "))
		v.fault.Word, v.fault.Known = word, known
	}
	return found
}

func isID(id string) bool {
	return id != "" && len(id) <= maxIDLength && strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789_-") == ""
}
