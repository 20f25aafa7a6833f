// Package library is what the player has to play online with: the installed
// arenas, their teams and their replays.
package library

import (
	"math/rand/v2"
	"slices"

	"linklings/game"
	"linklings/loader"
	"linklings/mods"
	"linklings/online/protocol"
	"linklings/scenes/internal/arena"
	"linklings/scenes/internal/onlinetab/internal/connection"
)

// A Library holds the arenas, and the teams that the player last chose.
type Library struct {
	// Installed has no Arenas until they have been loaded.
	arena.Installed
	// Current is set by Load. Unset it when a cart may have been installed elsewhere.
	Current bool

	conn *connection.Connection
	// edited is set while the teams that were last chosen may differ from those on disk.
	edited bool
	// askedIn is the code of the last venue whose missing cart was offered unasked.
	askedIn string
	// botStrength is the one last chosen.
	botStrength protocol.Strength
	rental      int // picks the team of a player who has chosen none, so that newcomers differ
}

// New makes a library with nothing loaded.
func New(conn *connection.Connection) *Library {
	return &Library{conn: conn, edited: true, rental: rand.IntN(1 << 10)}
}

// Load reads the arenas off the frame.
func (l *Library) Load() {
	dir := l.conn.App.Store.Dir()
	l.Current = true
	l.conn.Tasks.Go(func() func(*game.Frame) {
		all, err := arena.Survey(dir)
		return func(f *game.Frame) {
			l.Installed = all
			if err != nil {
				f.Toast(f.Explain(err))
			}
		}
	})
}

// ArenaFor gives the arena of something in the lobby, or else says why it cannot be joined.
func (l *Library) ArenaFor(e protocol.Entry) (*loader.Content, error) {
	content, differs := l.Find(e.Profile)
	switch inBrowser := l.conn.App.InBrowser(); {
	case inBrowser && e.Intent == protocol.Trade:
		return nil, &mods.Refusal{Key: "online.desktop.trade"}
	case inBrowser && arena.NeedsCart(differs) && !e.Cart.Made(): // a browser takes none from a file
		return nil, &mods.Refusal{Key: "online.desktop.cart"}
	}
	return content, differs
}

// PickArena asks which arena something is for.
func (l *Library) PickArena(f *game.Frame, then func(*game.Frame, *loader.Content)) {
	all := l.Arenas
	f.Push(game.Pick(f.T("online.form.arena"), l.Titles(f), func(f *game.Frame, i int) { then(f, all[i]) }))
}

// Titles names each arena, and tells a spare cart from the one that it is kept beside.
func (l *Library) Titles(f *game.Frame) []string {
	var titles []string
	for _, content := range l.Arenas {
		title := ArenaTitle(f, content)
		if content.Cart != nil && slices.Contains(titles, title) {
			title = f.T("online.left_cart.spare", "title", title, "version", content.Cart.Version)
		}
		titles = append(titles, title)
	}
	return titles
}

// PushIn shows a scene in an arena's own art and words.
func (l *Library) PushIn(f *game.Frame, content *loader.Content, scene game.Scene) {
	f.PushSkinned(scene, game.NewSkin(l.conn.App.Localise(content)))
}

// ArenaTitle names an edition or a cart.
func ArenaTitle(f *game.Frame, content *loader.Content) string {
	if content.Cart != nil {
		return content.Cart.Title
	}
	return f.T("online.edition", "id", content.Edition)
}
