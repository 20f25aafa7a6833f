package wire

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// maxEntries bounds a list or map that states no bound of its own.
const maxEntries = 4096

// bounds is a field's wire tag.
type bounds struct {
	min, max int64
	each     int64 // max of each entry of a list or map
}

func unbounded() bounds {
	return bounds{min: math.MinInt64, max: math.MaxInt64, each: math.MaxInt64}
}

func (b bounds) entry() bounds {
	entry := unbounded()
	entry.max = b.each
	return entry
}

func (b bounds) entries() int {
	if b.max == math.MaxInt64 {
		return maxEntries
	}
	return int(b.max)
}

type field struct {
	index []int
	bounds
}

type schema struct {
	fields   map[string]field
	required []string
}

// schemas remembers what each struct's tags say; it never changes a result.
var schemas sync.Map

func schemaOf(t reflect.Type) *schema {
	if known, ok := schemas.Load(t); ok {
		return known.(*schema)
	}
	s := &schema{fields: map[string]field{}}
	s.add(t, nil)
	schemas.Store(t, s)
	return s
}

func (s *schema) add(t reflect.Type, path []int) {
	for f := range t.Fields() {
		index := append(slices.Clip(path), f.Index...)
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if f.Anonymous && name == "" && f.Type.Kind() == reflect.Struct {
			s.add(f.Type, index)
			continue
		}
		if !f.IsExported() || name == "-" {
			continue
		}
		if name == "" {
			name = f.Name
		}
		if outer, taken := s.fields[name]; taken && len(outer.index) < len(index) {
			continue
		}
		s.fields[name] = field{index, s.readTag(name, f.Tag.Get("wire"))}
	}
}

func (s *schema) readTag(name, tag string) bounds {
	b := unbounded()
	limits := map[string]*int64{"min": &b.min, "max": &b.max, "each": &b.each}
	for option := range strings.FieldsFuncSeq(tag, func(r rune) bool { return r == ',' }) {
		if option == "required" {
			s.required = append(s.required, name)
			continue
		}
		key, number, _ := strings.Cut(option, "=")
		limit, err := strconv.ParseInt(number, 10, 64)
		if err != nil || limits[key] == nil {
			panic("wire: bad tag on " + name + ": " + tag)
		}
		*limits[key] = limit
	}
	return b
}
