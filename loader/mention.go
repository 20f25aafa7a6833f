package loader

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"linklings/assets"
	"linklings/assets/art"
	"linklings/mods/document"
)

// A role is the sort of thing that a picture, a piece of music or a text is.
type role string

const (
	asCreature  role = "creature"
	asScenery   role = "scenery" // a tile, or an object on a map
	asTrainer   role = "trainer"
	asBackdrop  role = "backdrop"
	asIcon      role = "icon"
	asParticle  role = "particle"
	asInterface role = "interface"
	asExhibit   role = "exhibit" // framed by a script
	asPart      role = "part"    // of a figure or a scene
	asTune      role = "tune"
	asEffect    role = "effect"
	asSpeech    role = "speech"
)

// views lists the endings that make the names of all that goes with one name.
func (r role) views() []string {
	switch r {
	case asCreature:
		return art.CreatureViews()
	case asScenery:
		return art.TileViews()
	}
	return []string{""}
}

// A medium is a picture, a piece of music or a text.
type medium struct{ kind, name string }

// A mention is a record's use of a medium.
type mention struct {
	medium
	role role
	// byID is set if the name comes from the id of a new record, and nobody wrote it out.
	byID bool
}

// editionRole tells what one of the game's own pictures is.
func editionRole(picture string) role {
	switch first, _, _ := strings.Cut(picture, "."); first {
	case "item", "bag", "held":
		return asIcon
	case "fx", "emit":
		return asParticle
	case "region", "chart", "song", "fame":
		return asInterface
	}
	return map[string]role{
		"creatures": asCreature, "world": asScenery, "trainers": asTrainer, "backdrops": asBackdrop, "items": asIcon, "ui": asInterface,
	}[assets.Folder(picture)]
}

// A renamer goes through the mentions of a write, and gives each the name that rename returns.
type renamer struct {
	*write
	rename func(mention) string
}

// renamed leaves the write itself alone, as other boots share it.
func (r renamer) renamed() *write {
	changed := *r.write
	changed.fields, _ = r.value(nil, r.fields).(document.Table)
	if r.verb != register {
		return &changed
	}
	switch r.kind {
	case "species":
		r.rename(mention{medium{kindPictures, r.id}, asCreature, true})
	case "types":
		r.rename(mention{medium{kindPictures, "fx." + r.id}, asParticle, true})
	case "tiles":
		if r.fields["picture"] != nil {
			break
		}
		if name := r.rename(mention{medium{kindPictures, r.id}, asScenery, true}); name != r.id {
			changed.fields["picture"] = name
		}
	}
	return &changed
}

// value returns a copy. Its path has the keys that lead to it, and no positions in lists.
func (r renamer) value(path document.Path, value any) any {
	if list, isList := document.List(value); isList {
		copied := make([]any, len(list))
		for i, item := range list {
			copied[i] = r.value(path, item)
		}
		return copied
	}
	switch value := value.(type) {
	case string:
		return r.text(path, value)
	case document.Table:
		copied := maps.Clone(value)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if key == "append" || key == "prepend" {
				copied[key] = r.value(path, value[key])
			} else {
				copied[key] = r.value(path.Join(key), value[key])
			}
		}
		if r.kind == "maps" && len(path) == 2 && path[0] == "things" && value["talk"] == nil {
			r.usualSpeech(path[1], copied)
		}
		return copied
	}
	return value
}

// usualSpeech covers a thing with no script, which says the text of its own name.
func (r renamer) usualSpeech(id string, thing document.Table) {
	speaks := thing["look"] != nil || thing["picture"] != nil && thing["to"] == nil && thing["step"] == nil
	if !speaks || thing["item"] != nil || thing["trainer"] != nil {
		return
	}
	if key := r.speech(id); key != id {
		thing["talk"] = "say " + key
	}
}

func (r renamer) text(path document.Path, text string) string {
	field := path.String()
	if len(path) == 3 && path[0] == "things" {
		field = "things." + path[2]
	}
	as := func(kind string, role role) string { return r.rename(mention{medium: medium{kind, text}, role: role}) }
	switch r.kind + "." + field {
	case "tiles.picture", "tiles.small", "tiles.cover", "tilesets.vessel", "maps.things.picture", "abilities.ride", "abilities.hook", "abilities.line":
		return as(kindPictures, asScenery)
	case "maps.backdrop", "tilesets.backdrop", "trainers.boss.backdrop", "towers.backdrop":
		return as(kindPictures, asBackdrop)
	case "trainers.boss.emblem":
		return as(kindPictures, asScenery)
	case "items.icon":
		return as(kindPictures, asIcon)
	case "animations.particles.picture":
		return as(kindPictures, asParticle)
	case "pictures.over":
		return as(kindPictures, asPart)
	case "maps.music", "trainers.music", "towers.music", "species.music":
		return as(kindMusic, asTune)
	case "animations.sounds.name":
		return as(kindMusic, asEffect)
	case "start.script", "tiles.script", "scripts.run", "maps.enter", "maps.things.talk", "maps.things.step":
		return r.script(text)
	}
	return text
}

var scriptCommand = regexp.MustCompile(`#.*|[^\s;#][^;#\n]*`)

func (r renamer) script(text string) string {
	return scriptCommand.ReplaceAllStringFunc(text, r.command)
}

func (r renamer) command(command string) string {
	words := strings.Fields(command)
	for i := 1; i < len(words); i++ {
		switch words[0] {
		case "picture":
			words[i] = r.rename(mention{medium: medium{kindPictures, words[i]}, role: asExhibit})
		case "emit":
			if i == 3 {
				words[i] = r.rename(mention{medium: medium{kindPictures, words[i]}, role: asParticle})
			}
		case "music":
			words[i] = r.rename(mention{medium: medium{kindMusic, words[i]}, role: asTune})
		case "sound":
			words[i] = r.rename(mention{medium: medium{kindMusic, words[i]}, role: asEffect})
		case "credits":
			words[i] = r.creditsWord(i, words[i])
		case "say", "tell", "ask", "choose", "caption":
			words[i] = r.speech(words[i])
		}
	}
	if slices.Equal(words, strings.Fields(command)) {
		return command
	}
	return strings.Join(words, " ")
}

// creditsWord covers the arguments of "credits TEXT MUSIC BACKDROP", counted from 1.
func (r renamer) creditsWord(i int, word string) string {
	switch i {
	case 1:
		return r.speech(word)
	case 2:
		return r.rename(mention{medium: medium{kindMusic, word}, role: asTune})
	}
	return r.rename(mention{medium: medium{kindPictures, word}, role: asBackdrop})
}

// speech covers a short key, which is made whole with the id of the record.
func (r renamer) speech(word string) string {
	if strings.Contains(word, ".") {
		return word
	}
	key := "talk." + r.id + "." + word
	if name := r.rename(mention{medium{kindText, key}, asSpeech, r.verb == register}); name != key {
		return name
	}
	return word
}
