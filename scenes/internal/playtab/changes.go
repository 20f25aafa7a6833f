package playtab

import (
	"linklings/game"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
)

// changes fits a save to content, and words all that differs from its last sitting.
func changes(words game.Content, content *loader.Content, save *saves.Save) []string {
	var news []string
	for _, change := range save.ModChanges(app.ModVersions(content)) {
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
	return append(news, app.Fit(save, content, words)...)
}
