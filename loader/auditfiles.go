//go:build !js

package loader

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"linklings/assets/typeset"
	"linklings/mods"
	"linklings/mods/document"
)

// strayFiles finds those that look like content, and that nothing reads. Notes,
// screenshots and the files that a paint program works from are only carried.
func (a *audit) strayFiles() {
	for _, name := range a.names {
		if reason := a.strayReason(name); reason != "" {
			a.addIdle(&document.Fault{File: name, Reason: reason})
		}
	}
}

func (a *audit) strayReason(name string) string {
	reads := map[string][]string{
		"data": {".toml"}, "text": {".toml"}, "art": {".art", ".png"}, "fonts": {".ttf", ".otf"},
		"maps": {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".png", ".tiled-project", ".tiled-session", ".world", ".xml"},
	}
	carried := []string{".txt", ".md", ".pdf", ".html", ".ase", ".aseprite", ".xcf", ".psd", ".kra", ".pxo", ".piskel", ".pyxel", ".pdn", ".ora", ".gpl", ".pal"}
	readElsewhere := []string{".ttf", ".otf", ".ttc", ".woff", ".woff2", ".lua"}
	folder, _, _ := strings.Cut(name, "/")
	extension, picture := strings.ToLower(path.Ext(name)), medium{kindPictures, stem(name)}
	isMap := extension == ".tmx" || extension == ".tmj"
	switch {
	case slices.Contains(readElsewhere, extension):
	case isMap && strings.HasPrefix(name, "maps/") && slices.Contains(a.names, "maps/rules.txt"): // which lists Tiled's Automapping rules
	case isMap && path.Dir(name) != "maps":
		return "nothing reads a map here; move it into maps/"
	case slices.Contains([]string{".wav", ".mp3", ".flac", ".mid", ".midi", ".opus", ".m4a"}, extension):
		return "nothing plays this; music is a .score or an .ogg file in music/"
	case extension == ".png" && folder != "art" && folder != "maps" && !a.mod.brings(picture) && (a.demand.wanted[picture] || isForPictures(folder)):
		return "nothing reads a picture here; move it into art/"
	case isNote(name) || slices.Contains(carried, extension) && folder != "data" && folder != "text":
	case reads[folder] != nil && !slices.Contains(reads[folder], extension):
		return fmt.Sprintf("nothing reads this: %s/ is for %s files", folder, strings.Join(reads[folder][:min(2, len(reads[folder]))], " and "))
	case slices.Contains([]string{".tml", ".tom", ".tomll", ".yaml", ".yml", ".ini", ".po"}, extension):
		return "nothing reads this: records and text are .toml files in data/ and text/"
	case extension == ".toml" && name != "cart.toml":
		if file, err := document.Read(a.files, name); err == nil && len(file.Root) == 0 {
			return "there is nothing in it"
		}
	}
	return ""
}

func isNote(name string) bool {
	start, _, _ := strings.Cut(strings.ToUpper(path.Base(name)), ".")
	return strings.EqualFold(path.Ext(name), ".md") ||
		slices.ContainsFunc([]string{"README", "LICEN", "COPYING", "CREDITS", "NOTES", "AUTHORS", "OFL", "CHANGE", "TODO"}, func(note string) bool { return strings.HasPrefix(start, note) })
}

func isForPictures(folder string) bool {
	return slices.Contains([]string{"arts", "atr", "sprites", "gfx", "graphics", "pictures"}, strings.ToLower(folder))
}

// manifest goes through mod.toml, and what it says of the mod's languages and scripts.
func (a *audit) manifest() error {
	source, err := document.Read(a.files, "mod.toml")
	if err != nil {
		return err
	}
	m := &a.entry().Manifest
	remark := func(reason string, field ...string) {
		a.addIdle(source.Faultf(field, "%s: %s", document.Path(field), reason))
	}
	for _, problem := range a.lua.Remarks(m, source) {
		a.addIdle(problem)
	}
	shown := map[string]string{"name": m.Name, "description": m.Description, "author": m.Author, "category": m.Category}
	for _, name := range slices.Sorted(maps.Keys(m.Options)) {
		option := m.Options[name]
		shown["options."+name+".label"] = option.Label
		if len(option.Choices) > 0 && (option.Min != 0 || option.Max != 0) {
			remark("min and max are not read beside choices", "options", name)
		} else if len(option.Values()) == 1 {
			remark("has only one value to choose", "options", name)
		}
	}
	for field, others := range map[string][]mods.Requirement{"conflicts": m.Conflicts, "optional_dependencies": m.Optional} {
		if slices.ContainsFunc(others, func(other mods.Requirement) bool { return other.ID == m.ID }) {
			remark("names the mod itself", field)
		}
	}
	setter := a.setter(English)
	for _, field := range slices.Sorted(maps.Keys(shown)) {
		undrawn := slices.DeleteFunc([]rune(shown[field]), func(r rune) bool { return setter.Covers(r) == typeset.Drawn })
		if len(undrawn) > 0 {
			remark(fmt.Sprintf("nothing that the mod brings can draw %.12q; put a .ttf or .otf font that has them in fonts/", string(undrawn)), splitField(field)...)
		}
	}
	if m.Language && len(a.mod.text) == 0 && len(a.mod.pictures)+len(a.mod.fonts.usable) == 0 {
		remark("there is nothing under text/", "language")
	}
	if len(a.mod.writes)+len(a.mod.textFiles)+len(a.mod.pictures)+len(a.mod.music)+len(a.mod.fonts.usable)+len(m.Dependencies) == 0 && m.Script == "" {
		a.addIdle(&document.Fault{File: source.Name, Reason: "the mod holds nothing that the game reads"})
	}
	a.languages(m.Language)
	return nil
}

// languages finds text that no player can choose. A mod that is no translation may have some for another's language.
func (a *audit) languages(isTranslation bool) {
	for _, code := range slices.Sorted(maps.Keys(a.mod.text)) {
		tag, err := language.Parse(code)
		base, _ := tag.Base()
		switch {
		case code == English || a.fold.text[code]["language.name"] != "":
		case err != nil || base.String() == English || tag.String() != code:
			a.addIdle(&document.Fault{File: "text/" + code, Reason: "no language has this code, and nothing here gives language.name; English is text/en"})
		case isTranslation:
			a.addIdle(&document.Fault{File: "text/" + code, Reason: "nobody can choose this language until it has the entry language.name"})
		}
	}
}
