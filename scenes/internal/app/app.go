// Package app holds what every scene shares: the data folder, the options, the
// launcher's content, and the work that goes on whatever is on screen.
package app

import (
	"image"
	"log/slog"
	"runtime"
	"slices"

	"linklings/assets"
	"linklings/game"
	"linklings/loader"
	"linklings/saves"
)

// Flags are what the command line asks of the game.
type Flags struct {
	Edition, Cart string // played at once, if either is given
	Slot          int    // from 1; 0 to choose
	Relay         string // an invite to follow
	LANBind       string // the one address for LAN play and a hosted relay
	CrashReport   string // the path of one that the last run left
	Browser       bool   // see [App.InBrowser]
	Watch         bool   // the invite's room or tournament
	Replay        string // the code of one to show, from the invite's relay

	// RelaySearchPort is where relays on this network are found. With 0 none are.
	RelaySearchPort uint16
}

// InBrowser reports that there is no adventure, mod, trade or hosting. In the
// browser's build it is a constant, which leaves their code out.
func (a *App) InBrowser() bool { return runtime.GOOS == "js" || a.Browser }

// An App is one running game. Only the frame's goroutine may use it.
type App struct {
	Flags
	Store *saves.Store
	Log   *slog.Logger
	// Options are changed through [App.SetOptions] alone.
	Options saves.Options
	// Content is what the launcher is drawn with: its last edition, with the
	// player's mods. An adventure or an arena loads its own.
	Content *loader.Content
	// Tab is the launcher's open tab. Any scene may change it.
	Tab Tab
	// Scripted is the last content with scripts to be localised. The player is told
	// when one of them stops.
	Scripted *loader.Content
	// Adventure is nil unless one is open.
	Adventure *Adventure
	// Installs counts the mods and carts installed since the game started, which
	// can happen on any screen.
	Installs int
	// Watcher notices edits to linked mods, and EditsRead is the last of them that the
	// launcher has tried to load. Package reload sees to both.
	Watcher   Watcher
	EditsRead int
	// ReachedLobby is set once the ONLINE tab has shown the lobby, a room or a
	// tournament. A browser then fetches the rest of its pictures.
	ReachedLobby bool
	// Signal, if set, draws the relay connection's state on a link battle's
	// field, whose corners are taken.
	Signal func(f *game.Frame, topRight image.Point)

	skin         *game.Skin
	writer       optionWriter
	notice       error // about the options, told on the first tick
	everyTick    []func(*game.Frame)
	quitChecks   []func(*game.Frame) string
	askingToQuit bool
	closers      []func()
}

// A Watcher is a mods.Watcher, which a browser does without.
type Watcher interface {
	Watch(folder string) error
	WatchLinks(dataDir string)
	LastEdit(folders []string) int
}

// A Tab is one of the launcher's.
type Tab int

// The launcher's tabs.
const (
	PlayTab Tab = iota
	OnlineTab
	LinkTab
	ModsTab
	OptionsTab
)

// New reads the options and loads the launcher's content.
func New(store *saves.Store, log *slog.Logger, flags Flags) (*App, error) {
	a := &App{Flags: flags, Store: store, Log: log}
	a.Options, a.notice = store.Options()
	a.writer.stored = a.Options
	if flags.Relay != "" || a.InBrowser() {
		a.Tab = OnlineTab
	}
	var err error
	if a.Content, err = a.loadContent(); err != nil {
		return nil, err
	}
	a.skin = game.NewSkin(a.Localise(a.Content))
	return a, nil
}

func (a *App) loadContent() (*loader.Content, error) {
	edition := a.Options.Edition
	if !slices.Contains(assets.Editions(), edition) {
		edition = assets.Editions()[0]
	}
	return loader.Normal(a.Store.Dir(), edition, loader.Choices{Settings: a.Options.Mods})
}
