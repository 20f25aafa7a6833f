// Package modtab is the launcher's MODS tab. It also installs whatever is
// dropped on the window, and tells the player when a mod's script stops.
package modtab

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"linklings/assets"
	"linklings/game"
	"linklings/loader"
	"linklings/loader/kit"
	"linklings/mods"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/browse"
)

// Tab is the MODS tab.
type Tab struct {
	app     *app.App
	library mods.Library
	edition string // whose switches are shown

	// What was last read from disk, and whether to read it again.
	content        *loader.Content
	carts          []*mods.Cart
	coverages      coverages
	problem        error
	stale, loading bool
	editsRead      int // of linked mods, as the launcher counts them

	settings   *mods.Settings // nil if they cannot be read
	lastRun    int            // the tick
	changes    game.Tasks     // to the library
	lastChange chan struct{}  // closed when the latest is made
	watched    *loader.Content
	told       int // of the watched content's stops
}

// New makes the tab.
func New(a *app.App) *Tab {
	t := &Tab{app: a, library: mods.Library{Dir: a.Store.Dir()}}
	a.EveryTick(t.takeDrops)
	a.EveryTick(t.changes.Finish)
	a.EveryTick(t.announceStops)
	a.OnClose(t.changes.Wait)
	return t
}

// Run shows the tab in the launcher's card.
func (t *Tab) Run(f *game.Frame, card image.Rectangle) {
	if t.edition == "" || f.Ticks() > t.lastRun+1 { // just opened
		t.edition, t.stale = t.app.Content.Edition, true
		t.settings, _ = mods.ReadSettings(t.app.Options.Mods) // the content warns of it
	}
	t.lastRun = f.Ticks()
	if f.Pressed(game.Reload) {
		t.stale = true
		f.Toast(f.T("mods.reloaded"))
	}
	if (t.stale || t.editsRead != t.app.EditsRead) && !t.loading {
		t.refresh(f)
	}
	f.Column("mods", card, func(c *game.Column) {
		t.header(f, c)
		if t.content != nil && t.settings != nil {
			t.list(f, c)
		}
	})
}

// refresh boots the edition as the player would get it, which is how the tab
// knows what fails and who wins.
func (t *Tab) refresh(f *game.Frame) {
	library, edition, choices := t.library, t.edition, loader.Choices{Settings: t.app.Options.Mods}
	onlyEdited := !t.stale // so the launcher has seen to its own content, and may be keeping the last good one
	t.stale, t.loading, t.editsRead = false, true, t.app.EditsRead
	f.Tasks().Go(func() func(*game.Frame) {
		content, err := loader.Normal(library.Dir, edition, choices)
		carts, unlisted := library.Carts()
		return func(f *game.Frame) {
			t.loading, t.carts, t.problem = false, carts, cmp.Or(err, unlisted)
			if err != nil {
				return
			}
			t.content = content
			f.Tasks().Go(func() func(*game.Frame) { // apart, so that the list does not wait for it
				counted := countCoverages(library, content)
				return func(*game.Frame) {
					if t.content == content {
						t.coverages = counted
					}
				}
			})
			if !onlyEdited && edition == t.app.Content.Edition {
				t.app.Content = content
				f.Skin().Set(t.app.Localise(content))
			}
		}
	})
}

// change edits the stored settings, and reports whether that was allowed.
func (t *Tab) change(f *game.Frame, edit func(*mods.Settings) error) bool {
	var refusal error
	t.app.SetOptions(func(o *saves.Options) {
		if t.settings, refusal = mods.ReadSettings(o.Mods); refusal != nil {
			return
		}
		if refusal = edit(t.settings); refusal == nil {
			o.Mods = t.settings.Encode()
		}
	})
	if t.stale = true; refusal != nil {
		f.Toast(f.Explain(refusal))
	}
	return refusal == nil
}

// installed lists the player's mods in their order as it stands now, which may
// be ahead of the last refresh.
func (t *Tab) installed() []*mods.Mod { return t.settings.Sorted(modsOf(t.content.Mods)) }

func modsOf(entries []*mods.Entry) []*mods.Mod {
	var all []*mods.Mod
	for _, e := range entries {
		all = append(all, e.Mod)
	}
	return all
}

func (t *Tab) header(f *game.Frame, c *game.Column) {
	ready := t.settings != nil
	switch c.If(ready).Buttons(f.T("modtab.install"), f.T("modtab.browse"), f.T("modtab.sets"), f.T("modtab.carts"), f.T("modtab.more")) {
	case 0:
		f.Push(t.installDialog(f))
	case 1:
		openIndexes(f, t.app)
	case 2:
		f.Push(t.dialog(f.T("modtab.sets"), t.sets))
	case 3:
		f.Push(t.dialog(f.T("modtab.carts"), t.cartList))
	case 4:
		f.Push(t.dialog(f.T("modtab.more"), t.more))
	}
	editions := assets.Editions()
	index := slices.Index(editions, t.edition)
	for i, edition := range editions {
		editions[i] = f.T("edition." + edition)
	}
	if c.Choice(f.T("modtab.edition"), editions, &index) {
		t.edition, t.stale = assets.Editions()[index], true
	}
	if t.problem != nil {
		c.Warn(f.Explain(t.problem))
	}
	if t.content != nil {
		for _, warning := range t.content.Warnings {
			c.Warn(f.Explain(warning))
		}
	}
	if ready && t.settings.SafeMode {
		c.Warn(f.T("modtab.safe_mode_on"))
		t.safeMode(f, c)
	}
}

// dialog makes a dialog whose body waits for the mods and settings to be read.
func (t *Tab) dialog(title string, body func(*game.Frame, *game.Column)) game.Scene {
	return game.Dialog(title, func(f *game.Frame, c *game.Column) {
		if t.content != nil && t.settings != nil {
			body(f, c)
		}
		if c.Button(f.T("modtab.close")) {
			f.Pop()
		}
	})
}

func (t *Tab) safeMode(f *game.Frame, c *game.Column) {
	if on := t.settings.SafeMode; c.Toggle(f.T("modtab.safe_mode"), &on) {
		t.change(f, func(s *mods.Settings) error {
			s.SafeMode = on
			return nil
		})
	}
}

func (t *Tab) more(f *game.Frame, c *game.Column) {
	installed := t.installed()
	if pressed := c.If(len(installed) > 0).Buttons(f.T("modtab.all_on"), f.T("modtab.all_off")); pressed >= 0 {
		t.change(f, func(s *mods.Settings) (err error) {
			for _, mod := range installed {
				err = s.Switch(t.edition, mod.ID, pressed == 0 && mod.For(t.edition))
			}
			return err
		})
	}
	t.safeMode(f, c)
	c.Note(f.T("modtab.safe_mode_about"))
	if c.Button(f.T("modtab.reload")) {
		t.stale = true
		f.Toast(f.T("mods.reloaded"))
	}
	if c.Button(f.T("modtab.copy_folder")) {
		f.Copy(t.library.ModsFolder())
	}
	if c.Button(f.T("modtab.kit")) {
		browse.Export(f, func() (string, error) { return kit.WriteInside(t.app.Store.ExportDir()) })
	}
	c.Note(f.T("modtab.kit_about"))
}

// announceStops tells the player, on whatever screen, of a script that failed.
func (t *Tab) announceStops(f *game.Frame) {
	// The launcher's own content never runs its scripts.
	if playing := t.app.Scripted; playing != t.watched && playing != nil && len(playing.Stopped) > 0 {
		t.watched, t.told = playing, 0
	}
	if t.watched == nil || t.told == len(t.watched.Stopped) {
		return
	}
	var lines []string
	for _, stop := range t.watched.Stopped[t.told:] {
		lines = append(lines, f.T("modtab.stopped", "name", stop.Mod.Name, "reason", f.Explain(stop.Err)))
	}
	t.told = len(t.watched.Stopped)
	f.Push(game.Notice(strings.Join(append(lines, f.T("modtab.stopped_safe")), "\n")))
}
