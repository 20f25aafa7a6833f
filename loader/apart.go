package loader

import (
	"image"
	"maps"
	"slices"
	"strings"
)

// All pictures share one set of names, as do all pieces and all texts, and a mod
// replaces one by using its name. But what a mod brings for a use of its own is
// kept apart, as ROLE~NAME, if the name is that of something of another sort.
const apartMark = "~"

// A namesake is a medium that has been kept apart.
type namesake struct {
	name  string // that it is kept under
	owner string
}

// plainName gives a medium's name as its mod wrote it.
func plainName(name string) string { return name[strings.LastIndex(name, apartMark)+1:] }

// keepApart returns the layer with the names that it is folded under.
func (f *fold) keepApart(l *layer) *layer {
	if l.owner == "" || len(l.pictures)+len(l.music)+len(l.text)+len(f.namesakes) == 0 {
		return l
	}
	names := f.inheritedNames(l)
	for _, m := range f.mentions(l) {
		if names[m.medium] != "" || !l.brings(m.medium) {
			continue
		}
		if !f.has(m.medium) {
			f.roles[m.medium] = m.role
		} else if f.isAccident(l, m) {
			for _, view := range m.role.views() {
				member := medium{m.kind, m.name + view}
				names[member] = string(m.role) + apartMark + member.name
				f.namesakes[member] = namesake{names[member], l.owner}
			}
		}
	}
	if len(names) == 0 {
		return l
	}
	f.meanings[l.owner] = names
	return l.renamed(names)
}

// inheritedNames finds the namesakes of earlier mods that a layer means by their plain names.
func (f *fold) inheritedNames(l *layer) map[medium]string {
	names := map[medium]string{}
	for plain, kept := range f.namesakes {
		if slices.Contains(l.needs, kept.owner) || !f.has(plain) || plain.kind == kindPictures && sameSize(l.pictures[plain.name], f.pictures[kept.name]) {
			names[plain] = kept.name
		}
	}
	return names
}

// mentions lists a layer's, with those that come from ids first.
func (f *fold) mentions(l *layer) []mention {
	var byID, written []mention
	for _, w := range l.writes {
		isNew := f.records[w.kind][w.id] == nil // and not removed to be written afresh
		renamer{w, func(m mention) string {
			m.byID = m.byID && isNew
			if m.byID {
				byID = append(byID, m)
			} else {
				written = append(written, m)
			}
			return m.name
		}}.renamed()
	}
	for _, name := range slices.Sorted(maps.Keys(l.pictures)) {
		picture := medium{kindPictures, name}
		if species := f.records["species"][name]; species != nil && slices.Contains(l.needs, species.writes[0].owner) {
			byID = append(byID, mention{picture, asCreature, true})
		}
		// The parts of what only replaces the game's pictures may well replace the game's too.
		isOwn := func(whole string) bool {
			return !f.has(medium{kindPictures, whole}) || slices.ContainsFunc(byID, func(m mention) bool { return strings.HasPrefix(whole, m.name) })
		}
		if slices.ContainsFunc(l.wholes[name], isOwn) {
			written = append(written, mention{medium: picture, role: asPart})
		}
	}
	return slices.Concat(byID, written, f.luaMentions(l))
}

// luaMentions lists those that the scripts from a layer's Lua may make, of names that are taken.
func (f *fold) luaMentions(l *layer) (all []mention) {
	if l.luaNames == nil {
		return nil
	}
	note := func(m mention, words string) {
		if f.has(m.medium) && l.luaNames(words) {
			all = append(all, m)
		}
	}
	for name := range l.pictures {
		note(mention{medium: medium{kindPictures, name}, role: asExhibit}, "picture "+name)
	}
	for name := range l.music {
		note(mention{medium: medium{kindMusic, name}, role: asTune}, "music "+name)
		note(mention{medium: medium{kindMusic, name}, role: asEffect}, "sound "+name)
	}
	isNew := map[string]bool{}
	for _, w := range l.writes {
		isNew[w.id] = isNew[w.id] || w.verb == register && f.records[w.kind][w.id] == nil
	}
	for key := range l.text[English] {
		if parts := strings.Split(key, "."); len(parts) == 3 && parts[0] == "talk" && isNew[parts[1]] {
			note(mention{medium{kindText, key}, asSpeech, true}, parts[2])
		}
	}
	return all
}

// isAccident tells whether what a layer brings only shares its name with what is there.
func (f *fold) isAccident(l *layer, m mention) bool {
	switch {
	case m.byID:
		return m.role != asCreature || f.role(m.medium) != asCreature
	case m.kind == kindText, f.role(m.medium) == m.role, f.role(m.medium) == "":
		return false
	case m.kind == kindPictures:
		old, _ := f.picture(m.name)
		return !sameSize(old, l.pictures[m.name])
	}
	return true
}

func sameSize(a, b *image.RGBA) bool { return a != nil && b != nil && a.Rect.Size() == b.Rect.Size() }

// role is empty for what a mod has brought without using it.
func (f *fold) role(m medium) role {
	switch known := f.roles[m]; {
	case known != "":
		return known
	case m.kind == kindPictures:
		return editionRole(m.name)
	case f.ledger[kindMusic+"."+m.name] != nil:
		return ""
	case strings.Count(f.music[m.name].Path, "/") > 1: // in effects/ or cries/
		return asEffect
	}
	return asTune
}

func (f *fold) has(m medium) (found bool) {
	switch m.kind {
	case kindPictures:
		_, found = f.picture(m.name)
	case kindMusic:
		_, found = f.music[m.name]
	case kindText:
		_, found = f.text[English][m.name]
	}
	return found
}

func (l *layer) brings(m medium) (found bool) {
	switch m.kind {
	case kindPictures:
		_, found = l.pictures[m.name]
	case kindMusic:
		_, found = l.music[m.name]
	case kindText:
		_, found = l.text[English][m.name]
	}
	return found
}

func (l *layer) renamed(names map[medium]string) *layer {
	copied := *l
	copied.pictures, copied.music = renameKeys(names, kindPictures, l.pictures), renameKeys(names, kindMusic, l.music)
	copied.text, copied.writes = map[string]wording{}, nil
	for language, entries := range l.text {
		copied.text[language] = renameKeys(names, kindText, entries)
	}
	for _, w := range l.writes {
		w = renamer{w, func(m mention) string { return nameIn(names, m.medium) }}.renamed()
		w.id = nameIn(names, medium{w.kind, w.id}) // of a medium that is patched or removed
		copied.writes = append(copied.writes, w)
	}
	return &copied
}

func nameIn(names map[medium]string, m medium) string {
	if name, apart := names[m]; apart {
		return name
	}
	return m.name
}

func renameKeys[V any](names map[medium]string, kind string, all map[string]V) map[string]V {
	renamed := make(map[string]V, len(all))
	for name, value := range all {
		renamed[nameIn(names, medium{kind, name})] = value
	}
	return renamed
}
