package loader

import (
	"image"
	"maps"
	"slices"

	"linklings/mods"
	"linklings/mods/document"
)

// A record is the outcome of its writes. It never changes: a patch makes another.
type record struct {
	fields document.Table
	writes []*write
}

// A fold is layers laid over one another.
type fold struct {
	records   map[string]map[string]*record // by kind, then id
	text      map[string]wording            // by language
	pictures  map[string]*image.RGBA        // over the baked ones; nil for one removed
	music     map[string]Music
	ledger    ledger
	roles     map[medium]role     // of what mods have added
	namesakes map[medium]namesake // by their plain names
	// meanings has, by mod, the namesakes that the scripts from its Lua mean.
	meanings map[string]map[medium]string
	memory   mods.Memory // of the mods so far, and of the copies that their patches make
}

// branch returns a fold that more layers can go on without touching f.
func (f *fold) branch() *fold {
	b := &fold{
		records: map[string]map[string]*record{}, text: map[string]wording{},
		pictures: map[string]*image.RGBA{}, music: map[string]Music{}, ledger: ledger{},
		roles: map[medium]role{}, namesakes: map[medium]namesake{}, meanings: map[string]map[medium]string{},
	}
	for kind := range kinds() {
		b.records[kind] = map[string]*record{}
		maps.Copy(b.records[kind], f.records[kind])
	}
	for language, entries := range f.text {
		b.text[language] = maps.Clone(entries)
	}
	maps.Copy(b.music, f.music)
	return b
}

// take counts memory that is about to be used.
func (f *fold) take(memory mods.Memory) error {
	f.memory += memory
	return f.memory.Check()
}

func (f *fold) add(l *layer) error {
	if err := f.take(l.memory); err != nil {
		return err
	}
	l = f.keepApart(l)
	for _, w := range l.writes {
		if err := f.apply(w); err != nil {
			return err
		}
	}
	for language, entries := range l.text {
		if f.text[language] == nil {
			f.text[language] = make(wording, len(entries))
		}
		overlay(f, l.owner, kindText+"."+language, f.text[language], entries)
	}
	for name := range l.pictures {
		f.dropStandIns(name)
	}
	overlay(f, l.owner, kindPictures, f.pictures, l.pictures)
	overlay(f, l.owner, kindMusic, f.music, l.music)
	return f.patchMedia(l.writes)
}

func overlay[V any](f *fold, owner, kind string, under, over map[string]V) {
	for name, value := range over {
		under[name] = value
		if owner != "" {
			f.ledger.replace(owner, kind+"."+name)
		}
	}
}

func (f *fold) apply(w *write) error {
	byID, isRecord := f.records[w.kind]
	switch {
	case !isRecord && w.verb == remove:
		return f.removeMedia(w)
	case !isRecord: // a patch, which waits for the layer's own pictures and music
		return nil
	}
	old := byID[w.id]
	isNew := w.verb == register || w.verb == override && w.fromTiled() && old == nil
	switch {
	case w.verb == register && old != nil && w.fromTiled():
		return w.faultf(nil, "already exists; rename the file, or to take its place give the map the property replaces, set to %s", w.id)
	case w.verb == register && old != nil && old.writes[0].owner != "" && old.writes[0].owner != w.owner:
		return w.faultf(nil, "already exists in the mod %s; to change it write [patch.%s] or [override.%[2]s]", old.writes[0].owner, w.name())
	case w.verb == register && old != nil:
		return w.faultf(nil, "already exists; to change it write [patch.%s] or [override.%[2]s]", w.name())
	case !isNew && old == nil:
		return w.faultf(nil, "there is no such record%s", document.Suggest(w.id, maps.Keys(byID)))
	case isNew && len(byID) == maxRecords:
		return w.overLimit("there may be %d %s at most", maxRecords, w.kind)
	case isNew:
		byID[w.id] = &record{w.fields, []*write{w}}
		f.ledger.replaceAll(w.owner, w.name(), w.fields)
		return nil
	case w.verb == remove:
		delete(byID, w.id)
		f.ledger.replaceAll(w.owner, w.name(), old.fields)
		return nil
	}
	if err := w.checkAlone(old.writes); err != nil {
		return err
	}
	fields := w.fields
	if w.verb == override {
		f.ledger.replaceAll(w.owner, w.name(), old.fields)
		f.ledger.replaceAll(w.owner, w.name(), w.fields)
	} else {
		var err error
		if fields, err = f.merge(w, nil, old.fields, w.fields); err != nil {
			return err
		}
	}
	byID[w.id] = &record{fields, append(slices.Clip(old.writes), w)}
	return nil
}

// checkAlone refuses two writes of a mod whose outcome would hang on the names
// of their files.
func (w *write) checkAlone(earlier []*write) error {
	changes := 1
	for _, other := range earlier {
		if w.owner == "" || other.owner != w.owner || other.verb != w.verb {
			continue
		}
		changes++
		if changes > maxChanges {
			return w.overLimit("a mod may change one record in %d files at most", maxChanges)
		}
		if field, clash := overlap(other.fields, w.fields); clash || w.verb == override {
			return w.faultf(field, "is also changed in %s", other.file.Name)
		}
	}
	return nil
}

func overlap(a, b document.Table) (document.Path, bool) {
	for _, key := range slices.Sorted(maps.Keys(a)) {
		if b[key] == nil {
			continue
		}
		innerA, okA := a[key].(document.Table)
		innerB, okB := b[key].(document.Table)
		if !okA || !okB || isMarker(innerA) || isMarker(innerB) {
			return document.Path{key}, true
		}
		if rest, clash := overlap(innerA, innerB); clash {
			return document.Path{key}.Join(rest...), true
		}
	}
	return nil, false
}

// isMarker tells {delete = true}, {append = [...]} and {prepend = [...]} from
// a table that is to be merged.
func isMarker(change document.Table) bool {
	return change["delete"] == true || change["append"] != nil || change["prepend"] != nil
}

// merge returns old with a patch's changes, which were found at path.
func (f *fold) merge(w *write, path document.Path, old, changes document.Table) (document.Table, error) {
	merged := document.Table{}
	maps.Copy(merged, old)
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		here := path.Join(key)
		change, isTable := changes[key].(document.Table)
		var err error
		switch {
		case !isTable:
			merged[key] = changes[key]
			f.ledger.replaceAll(w.owner, w.name().Join(here...), changes[key])
		case !isMarker(change):
			inner, _ := old[key].(document.Table)
			merged[key], err = f.merge(w, here, inner, change)
		case change["delete"] == true:
			delete(merged, key)
			f.ledger.replaceAll(w.owner, w.name().Join(here...), old[key])
		default:
			merged[key], err = extend(w, here, old[key], change)
			f.ledger.join(w.owner, w.name().Join(here...).String())
		}
		if err != nil {
			return nil, err
		}
	}
	return merged, nil
}

func extend(w *write, path document.Path, old any, marker document.Table) ([]any, error) {
	var ends struct{ Prepend, Append []any }
	if bad := document.Decode(marker, &ends); bad != nil {
		return nil, w.faultf(path.Join(bad.Path...), "%s", bad.Reason)
	}
	list, isList := document.List(old)
	if !isList && old != nil {
		return nil, w.faultf(path, "is not a list, so nothing can be added to it")
	}
	return slices.Concat(ends.Prepend, list, ends.Append), nil
}
