//go:build !js

package loader

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"linklings/mods/document"
)

func (a *audit) text() {
	english := a.before.fold.text[English]
	for _, file := range a.mod.textFiles {
		language := languageOf(file)
		// The file has been read once already, so this walk cannot fail.
		_ = eachEntry(file, nil, file.Root, func(at document.Path, text string) error {
			key := at.String()
			fault := func(reason string) error { return &unplaced{file, at, key + ": " + reason} }
			original, replaces := english[key]
			replaces = replaces && a.fold.namesakes[medium{kindText, key}].name == ""
			if language != English {
				original, replaces = a.fold.text[English][key]
			}
			reason := ""
			switch {
			case language != English && (text == "" || !replaces):
			case replaces:
				reason = placeholderFault(key, text, original, language == English, a.fold.text[English])
			default:
				reason = ownPlaceholderFault(key, text)
			}
			switch {
			case reason != "":
				a.addWrong(fault(reason))
			case language != English:
			case replaces && text == original:
				a.addIdle(fault("is the same as the entry that it replaces"))
			case strings.TrimSpace(text) == "" && !isFlavour(key):
				a.addWrong(fault("is empty"))
			case !replaces && !a.readsText(key):
				a.addIdle(hinted{fault("nothing reads this key"), a.nearest(medium{kindText, key})})
			}
			return nil
		})
	}
}

func (a *audit) readsText(key string) bool {
	// A script that Lua makes may have a short key, which its caller completes.
	short := key[strings.LastIndex(key, ".")+1:]
	return a.isWanted(medium{kindText, key}) || strings.HasPrefix(key, "talk.") && a.lua.Names(short) ||
		strings.HasPrefix(key, "person.") && a.lua.Names("as "+short) ||
		strings.HasPrefix(key, "trainer.") && a.lua.Names(strings.Split(key, ".")[1])
}

// plainPlaceholder is {name} or {prefix:name}, and no part of a plural but its words.
var plainPlaceholder = regexp.MustCompile(`\{(?:([\w.]+):)?(\w+)\}`)

// placeholderFault compares an entry with the English one that it stands for.
func placeholderFault(key, text, original string, isEnglish bool, english wording) string {
	given, used := arguments(original), arguments(text)
	if given != nil && strings.Count(text, "{") != strings.Count(text, "}") && !strings.Contains(text, "plural") {
		return "its braces do not pair up"
	}
	for _, name := range used {
		switch {
		case slices.Contains(given, name), name == "player" && isGivenPlayer(key):
		case isEnglish:
			return unknownArgument(name, given)
		default: // which is reported with a translation's unknown keys
			return ""
		}
	}
	own := plainPlaceholder.FindAllStringSubmatch(text, -1)
	for _, theirs := range plainPlaceholder.FindAllStringSubmatch(original, -1) {
		whole, prefix, name := theirs[0], theirs[1], theirs[2]
		if !slices.Contains(given, name) || name == "player" {
			continue
		}
		// Those entries had no arguments in 1.0.0, and read well without.
		if !slices.Contains(used, name) && !strings.HasPrefix(key, "online.differs.") {
			return "it leaves out " + whole
		}
		for _, mine := range own {
			if mine[2] == name && mine[1] != prefix && !strings.Contains(original, mine[0]) && !hasSection(english, mine[1]) {
				return fmt.Sprintf("%s would show an id, where the game's entry has %s", mine[0], whole)
			}
		}
	}
	return ""
}

// isGivenPlayer tells an entry that may use {player}, whether or not the game's does.
func isGivenPlayer(key string) bool { return isSpeech(key) || strings.HasPrefix(key, "goal.") }

func isSpeech(key string) bool {
	return strings.HasPrefix(key, "talk.") || strings.HasPrefix(key, "trainer.")
}

func hasSection(entries wording, section string) bool {
	for key := range entries {
		if strings.HasPrefix(key, section+".") {
			return true
		}
	}
	return false
}

// recordSections begin the keys of records' names and descriptions.
func recordSections() []string {
	return []string{"species", "move", "type", "item", "condition", "map", "ruleset", "rental", "about", "crest", "goal", "quest"}
}

// ownPlaceholderFault is for an entry that the mod adds. Only speech and goals are given anything.
func ownPlaceholderFault(key, text string) string {
	given := []string{"player"}
	section, _, _ := strings.Cut(key, ".")
	if slices.Contains(recordSections(), section) && !isGivenPlayer(key) {
		given = nil
	}
	for _, name := range arguments(text) {
		if !slices.Contains(given, name) {
			return unknownArgument(name, given)
		}
	}
	if strings.Count(text, "{") > strings.Count(text, "}") {
		return "its braces do not pair up"
	}
	return ""
}

func unknownArgument(name string, given []string) string {
	return fmt.Sprintf("the game gives it no {%.40s}%s", name, document.Suggest(name, slices.Values(given)))
}
