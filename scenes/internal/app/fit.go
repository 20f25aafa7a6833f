//go:build !js

package app

import (
	"slices"
	"strconv"
	"strings"

	"linklings/game"
	"linklings/loader"
	"linklings/saves"
)

// ModVersions lists the mods in use, as a save records them.
func ModVersions(content *loader.Content) []saves.ModVersion {
	var versions []saves.ModVersion
	for _, mod := range content.Loaded {
		versions = append(versions, saves.ModVersion{ID: mod.ID, Version: mod.Version})
	}
	return versions
}

// Fit fits a save to content, and words what that set aside and brought back.
func Fit(save *saves.Save, content *loader.Content, words game.Content) (news []string) {
	away, back := save.Fit(Known(content))
	if !away.Empty() {
		news = append(news, words.Text("play.changes.away", "things", ListMoved(words.Text, away)))
	}
	if !back.Empty() {
		news = append(news, words.Text("play.changes.back", "things", ListMoved(words.Text, back)))
	}
	return news
}

// ListMoved names what was set aside or brought back.
func ListMoved(text func(key string, args ...string) string, moved saves.Moved) string {
	var names []string
	add := func(key string, ids []string) {
		for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
			name := text(key, "id", id)
			if n := len(ids) - len(slices.DeleteFunc(slices.Clone(ids), func(other string) bool { return other == id })); n > 1 {
				name += " ×" + strconv.Itoa(n)
			}
			names = append(names, name)
		}
	}
	add("teams.species", moved.Species)
	add("teams.move", moved.Moves)
	add("teams.item", moved.Items)
	return strings.Join(names, ", ")
}
