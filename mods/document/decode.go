package document

import (
	"encoding"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/BurntSushi/toml"
)

// Misfit is a value that does not fit its schema.
type Misfit struct {
	Path   Path
	Reason string
}

// describe words the misfit, for a value that was found under prefix.
func (m *Misfit) describe(prefix Path) string {
	return prefix.Join(m.Path...).String() + ": " + m.Reason
}

func misfit(format string, args ...any) *Misfit {
	return &Misfit{Reason: fmt.Sprintf(format, args...)}
}

func (m *Misfit) under(step string) *Misfit {
	m.Path = Path{step}.Join(m.Path...)
	return m
}

// Decode shares a table among the structs that into point to, by their fields'
// toml tags. Each key must belong to at least one. The TOML library decodes only
// whole files, whereas a record is merged from several.
func Decode(table Table, into ...any) (first *Misfit) {
	// Sorting every record's keys would slow each start, so only misfits are put in order.
	var firstKey string
	for key, value := range table {
		if first != nil && key > firstKey {
			continue
		}
		if bad := decodeField(key, value, into); bad != nil {
			first, firstKey = bad, key
		}
	}
	return first
}

func decodeField(key string, value any, into []any) *Misfit {
	known := false
	for _, target := range into {
		record := reflect.ValueOf(target).Elem()
		index, has := schemaOf(record.Type())[key]
		if !has {
			continue
		}
		known = true
		if bad := decode(value, record.FieldByIndex(index)); bad != nil {
			return bad.under(key)
		}
	}
	if !known {
		return unknownKey(key, into)
	}
	return nil
}

func unknownKey(key string, into []any) *Misfit {
	known := schema{}
	for _, target := range into {
		maps.Copy(known, schemaOf(reflect.TypeOf(target).Elem()))
	}
	return misfit("unknown key%s", Suggest(key, maps.Keys(known))).under(key)
}

// List returns the items of a value that is a list.
func List(value any) ([]any, bool) {
	tables, ok := value.([]Table)
	if !ok {
		list, ok := value.([]any)
		return list, ok
	}
	list := make([]any, len(tables))
	for i, table := range tables {
		list[i] = table
	}
	return list, true
}

func decode(value any, into reflect.Value) *Misfit {
	switch custom := into.Addr().Interface().(type) {
	case toml.Unmarshaler:
		return refused(custom.UnmarshalTOML(value))
	case encoding.TextUnmarshaler:
		switch value.(type) {
		case string, int64, bool:
			return refused(custom.UnmarshalText(fmt.Append(nil, value)))
		}
		return expected("text in quotes", value)
	}
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return decode(value, into.Elem())
	case reflect.Struct, reflect.Map:
		return decodeTable(value, into)
	case reflect.Slice, reflect.Array:
		return decodeList(value, into)
	case reflect.String:
		text, ok := value.(string)
		if !ok {
			return expected("text in quotes", value)
		}
		into.SetString(text)
	case reflect.Bool:
		truth, ok := value.(bool)
		if !ok {
			return expected("true or false", value)
		}
		into.SetBool(truth)
	case reflect.Interface:
		into.Set(reflect.ValueOf(value))
	default:
		return decodeNumber(value, into)
	}
	return nil
}

func decodeTable(value any, into reflect.Value) *Misfit {
	table, ok := value.(Table)
	if !ok {
		return expected("a table", value)
	}
	if into.Kind() == reflect.Struct {
		return Decode(table, into.Addr().Interface())
	}
	into.Set(reflect.MakeMapWithSize(into.Type(), len(table)))
	for _, name := range slices.Sorted(maps.Keys(table)) {
		key, item := reflect.New(into.Type().Key()).Elem(), reflect.New(into.Type().Elem()).Elem()
		if bad := decode(name, key); bad != nil {
			return bad.under(name)
		}
		if bad := decode(table[name], item); bad != nil {
			return bad.under(name)
		}
		into.SetMapIndex(key, item)
	}
	return nil
}

func decodeList(value any, into reflect.Value) *Misfit {
	list, ok := List(value)
	if !ok {
		return expected("a list in [brackets]", value)
	}
	if into.Kind() == reflect.Slice {
		into.Set(reflect.MakeSlice(into.Type(), len(list), len(list)))
	} else if into.Len() != len(list) {
		return misfit("expected %d items, found %d", into.Len(), len(list))
	}
	for i, item := range list {
		if bad := decode(item, into.Index(i)); bad != nil {
			return bad.under(strconv.Itoa(i + 1))
		}
	}
	return nil
}

func decodeNumber(value any, into reflect.Value) *Misfit {
	n, ok := value.(int64)
	switch {
	case !ok:
		return expected("a whole number", value)
	case into.CanInt() && !into.OverflowInt(n):
		into.SetInt(n)
	case into.CanUint() && n >= 0 && !into.OverflowUint(uint64(n)):
		into.SetUint(uint64(n))
	default:
		return misfit("%d is out of range", n)
	}
	return nil
}

func refused(err error) *Misfit {
	if err == nil {
		return nil
	}
	return misfit("%v", err)
}

func expected(what string, found any) *Misfit {
	switch found.(type) {
	case Table:
		return misfit("expected %s, found a table", what)
	case []any, []Table:
		return misfit("expected %s, found a list", what)
	case string:
		return misfit("expected %s, found %.40q", what, found)
	}
	return misfit("expected %s, found %v", what, found)
}
