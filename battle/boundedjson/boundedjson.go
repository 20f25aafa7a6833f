// Package boundedjson counts the memory that JSON would take as a Go value
// before any of it is decoded. A limit on bytes is not enough: the three bytes
// of "{}," become a whole record of several hundred.
package boundedjson

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"sync"
)

// What the runtime adds to the size of a map's keys and values.
const (
	mapHeader     = 48
	leastMapSlots = 8
	slotsPerEntry = 2
)

// LimitError reports JSON that would take too much memory.
type LimitError struct {
	Limit int    // bytes
	Field string // the outermost one in which the limit was passed, if any
}

func (e *LimitError) Error() string {
	text := fmt.Sprintf("it would take more than the limit of %d MiB of memory", e.Limit>>20)
	if e.Field != "" {
		text += fmt.Sprintf(", with all that %q holds", e.Field)
	}
	return text
}

// Unmarshal is json.Unmarshal, but fails with a *LimitError, and decodes
// nothing, if the value would take more than limit bytes.
func Unmarshal(data []byte, into any, limit int) error {
	if json.Valid(data) {
		if err := Check(data, reflect.TypeOf(into), limit); err != nil {
			return err
		}
	}
	return json.Unmarshal(data, into)
}

// Check gives a *LimitError if valid JSON would take more than limit bytes as a t.
func Check(valid []byte, t reflect.Type, limit int) error {
	c := counter{left: limit}
	c.value(bytes.TrimSpace(valid), t)
	if c.left < 0 {
		return &LimitError{limit, c.field}
	}
	return nil
}

type counter struct {
	left  int // bytes
	field string
}

// value counts what a t would point to. Its own size has been counted by
// whatever holds it. An entry of the wrong type counts like any other, because
// encoding/json makes room for it and goes on.
func (c *counter) value(value []byte, t reflect.Type) {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		c.left -= int(t.Elem().Size())
		c.value(value, t.Elem())
	case kind == reflect.Interface:
		c.value(value, typeForAny(value))
	case kind == reflect.String, kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		c.left -= len(value)
	case (kind == reflect.Slice || kind == reflect.Array) && value[0] == '[':
		c.list(value, t)
	case kind == reflect.Map && value[0] == '{':
		c.entries(value, t)
	case kind == reflect.Struct && value[0] == '{':
		c.fields(value, t)
	}
}

func typeForAny(value []byte) reflect.Type {
	switch value[0] {
	case '{':
		return reflect.TypeFor[*map[string]any]()
	case '[':
		return reflect.TypeFor[*[]any]()
	}
	return reflect.TypeFor[*string]()
}

func (c *counter) list(list []byte, t reflect.Type) {
	for item, rest := Next(list[1:]); item != nil && c.left >= 0; item, rest = Next(rest) {
		if t.Kind() == reflect.Slice {
			c.left -= int(t.Elem().Size())
		}
		c.value(item, t.Elem())
	}
}

func (c *counter) entries(object []byte, t reflect.Type) {
	slot := int(t.Key().Size() + t.Elem().Size())
	c.left -= mapHeader + leastMapSlots*slot
	for key, rest := Next(object[1:]); key != nil && c.left >= 0; key, rest = Next(rest) {
		var member []byte
		member, rest = Next(rest)
		c.left -= len(key) + slotsPerEntry*slot
		c.value(member, t.Elem())
	}
}

func (c *counter) fields(object []byte, t reflect.Type) {
	fields := fieldsOf(t)
	for quoted, rest := Next(object[1:]); quoted != nil; quoted, rest = Next(rest) {
		var member []byte
		member, rest = Next(rest)
		key := Unquote(quoted)
		for _, f := range fields {
			if !bytes.EqualFold(key, f.name) { // as encoding/json matches them
				continue
			}
			c.value(member, f.of)
			if c.left < 0 {
				c.field = string(f.name)
				return
			}
		}
	}
}

type field struct {
	name []byte
	of   reflect.Type
}

// fieldCache remembers each struct's fields, which are slow to list and never change.
var fieldCache sync.Map

// fieldsOf lists the fields of a struct that can point to more memory.
func fieldsOf(t reflect.Type) []field {
	if known, ok := fieldCache.Load(t); ok {
		return known.([]field)
	}
	var fields []field
	for f := range t.Fields() {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		inner := f.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		switch {
		case f.Anonymous && name == "" && inner.Kind() == reflect.Struct:
			fields = append(fields, fieldsOf(inner)...)
		case f.IsExported() && name != "-" && f.Type.Kind() > reflect.Complex128:
			fields = append(fields, field{[]byte(cmp.Or(name, f.Name)), f.Type})
		}
	}
	fieldCache.Store(t, fields)
	return fields
}
