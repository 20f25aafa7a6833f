package loader

import (
	"maps"
	"regexp"
	"slices"
	"strconv"

	"linklings/mods/document"
)

// A verb is what a write does. A layer's writes apply in this order, whatever
// files they are in.
type verb int

const (
	remove verb = iota
	register
	override
	patch
)

// The kinds of content that are not records.
const (
	kindPictures = "pictures"
	kindMusic    = "music"
	kindText     = "text"
)

// A write is one layer's change to one record.
type write struct {
	verb     verb
	kind, id string // a single record has no id
	fields   document.Table

	owner string
	file  *document.File
	at    document.Path
}

// name is how messages spell the record.
func (w *write) name() document.Path {
	if w.id == "" {
		return document.Path{w.kind}
	}
	return document.Path{w.kind, w.id}
}

// fromTiled tells a map that was drawn from a record that was typed.
func (w *write) fromTiled() bool { return w.file.Place != nil }

// faultf reports a mistake in a field of the write.
func (w *write) faultf(field document.Path, format string, args ...any) error {
	return w.file.Faultf(w.at.Join(field...), "%s: "+format, append([]any{w.name().Join(field...)}, args...)...)
}

func readWrites(owner string, files []*document.File) ([]*write, error) {
	var writes []*write
	for _, file := range files {
		reader := writeReader{owner: owner, file: file}
		if err := reader.section(register, nil, file.Root); err != nil {
			return nil, err
		}
		writes = append(writes, reader.writes...)
	}
	slices.SortStableFunc(writes, func(a, b *write) int { return int(a.verb - b.verb) })
	return writes, nil
}

type writeReader struct {
	owner  string
	file   *document.File
	writes []*write
}

// section reads a file's top level, or its [override], [patch] or [remove].
func (r *writeReader) section(does verb, at document.Path, table document.Table) error {
	verbs := map[string]verb{"override": override, "patch": patch, "remove": remove}
	fileKinds := map[string]string{
		kindPictures: "a PNG or an .art picture of its name in art/",
		kindMusic:    "a .score or an .ogg file of its name in music/",
		kindText:     "its key in a file under text/en/",
	}
	known := slices.Collect(maps.Keys(kinds()))
	switch does {
	case patch:
		known = append(known, kindPictures, kindMusic)
	case register:
		known = slices.AppendSeq(known, maps.Keys(verbs))
	case remove:
		known = append(slices.DeleteFunc(known, func(kind string) bool { return !kinds()[kind] }), kindPictures, kindMusic, kindText)
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		here := at.Join(key)
		inner, isTable := table[key].(document.Table)
		nested, isVerb := verbs[key]
		var err error
		switch {
		case does == patch && isTable && (key == kindPictures || key == kindMusic):
			err = r.records(does, key, here, inner)
		case does != remove && fileKinds[key] != "":
			err = r.file.Faultf(here, "%s: to add or replace this, put %s", here, fileKinds[key])
		case !slices.Contains(known, key):
			err = r.file.Faultf(here, "%s: unknown key%s", here, document.Suggest(key, slices.Values(known)))
		case does == remove:
			err = r.removals(key, here, table[key])
		case !isTable:
			err = r.file.Faultf(here, "%s: expected a table, such as [%s.my_id]", here, here)
		case isVerb:
			err = r.section(nested, here, inner)
		case kinds()[key]:
			err = r.records(does, key, here, inner)
		default:
			r.writes = append(r.writes, &write{does, key, "", inner, r.owner, r.file, here})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var recordID = regexp.MustCompile(`^[a-z0-9_.-]{1,40}$`)

func (r *writeReader) records(does verb, kind string, at document.Path, byID document.Table) error {
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		here := at.Join(id)
		fields, isTable := byID[id].(document.Table)
		if !isTable {
			return r.file.Faultf(here, "%s: expected a record, under a heading such as [%s.my_id]", here, at)
		}
		if does == register && !recordID.MatchString(id) {
			return r.file.Faultf(here, "%s: an id is up to 40 small letters, digits, _ and -", here)
		}
		r.writes = append(r.writes, &write{does, kind, id, fields, r.owner, r.file, here})
	}
	return nil
}

func (r *writeReader) removals(kind string, at document.Path, value any) error {
	notIDs := func() error { return r.file.Faultf(at, `%s: expected a list of ids, such as ["a", "b"]`, at) }
	list, isList := document.List(value)
	if !isList {
		return notIDs()
	}
	for i, item := range list {
		id, _ := item.(string)
		if id == "" {
			return notIDs()
		}
		r.writes = append(r.writes, &write{remove, kind, id, nil, r.owner, r.file, at.Join(strconv.Itoa(i + 1))})
	}
	return nil
}
