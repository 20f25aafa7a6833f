package document

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A schema gives the index of the struct field that each key fills.
type schema map[string][]int

// schemas remembers each type's schema, which is slow to work out and never changes.
var schemas sync.Map

func schemaOf(record reflect.Type) schema {
	if known, ok := schemas.Load(record); ok {
		return known.(schema)
	}
	keys := schema{}
	for field := range record.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		switch {
		case key == "" && field.Anonymous && field.Type.Kind() == reflect.Struct:
			for inner, index := range schemaOf(field.Type) {
				keys[inner] = slices.Concat(field.Index, index)
			}
		case key != "-" && field.IsExported():
			keys[cmp.Or(key, strings.ToLower(field.Name))] = field.Index
		}
	}
	schemas.Store(record, keys)
	return keys
}
