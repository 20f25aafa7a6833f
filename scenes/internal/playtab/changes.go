package playtab

import (
	"slices"
	"strconv"
	"strings"

	"linklings/game"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
)

func modVersions(content *loader.Content) []saves.ModVersion {
	var versions []saves.ModVersion
	for _, mod := range content.Loaded {
		versions = append(versions, saves.ModVersion{ID: mod.ID, Version: mod.Version})
	}
	return versions
}

// changes fits a save to content, and words all that differs from its last sitting.
func changes(words game.Content, content *loader.Content, save *saves.Save) []string {
	var news []string
	for _, change := range save.ModChanges(modVersions(content)) {
		key := "play.changes.updated"
		if change.Was == "" {
			key = "play.changes.added"
		} else if change.Now == "" {
			key = "play.changes.gone"
		}
		if len(save.State.Party) > 0 || change.Was != "" { // a game not yet begun has nothing to fear from a new mod
			news = append(news, words.Text(key, "id", change.ID, "was", change.Was, "now", change.Now))
		}
	}
	if content.Cart != nil && save.CartHash != "" && save.CartHash != content.Cart.Hash {
		news = append(news, words.Text("play.changes.cart", "version", content.Cart.Version))
	}
	for _, fault := range content.Failed() {
		news = append(news, words.Explain(fault))
	}
	away, back := save.Fit(app.Known(content))
	if !away.Empty() {
		news = append(news, words.Text("play.changes.away", "things", listMoved(words.Text, away)))
	}
	if !back.Empty() {
		news = append(news, words.Text("play.changes.back", "things", listMoved(words.Text, back)))
	}
	return news
}

func listMoved(text func(key string, args ...string) string, moved saves.Moved) string {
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
