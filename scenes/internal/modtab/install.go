package modtab

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"linklings/game"
	"linklings/loader"
	"linklings/mods"
	"linklings/scenes/internal/browse"
)

// extensions are those of a mod, a cart and a set.
func extensions() []string { return []string{".zip", mods.CartExtension, mods.SetExtension} }

func (t *Tab) installDialog(f *game.Frame) game.Scene {
	kinds := []string{f.T("modtab.kind.mod"), f.T("modtab.kind.cart"), f.T("modtab.kind.set")}
	return game.Pick(f.T("modtab.install"), kinds, func(f *game.Frame, i int) {
		f.Push(browse.New(kinds[i], extensions()[i], t.app.Store.ExportDir(), func(f *game.Frame, file browse.File) {
			if file.Path != "" { // a dropped one is installed as on any screen
				parent, name := mods.Split(file.Path)
				t.install(f, parent, name)
			}
		}))
	})
}

func (t *Tab) takeDrops(f *game.Frame) {
	for _, drop := range f.Dropped() {
		if drop.IsDir() || slices.Contains(extensions(), strings.ToLower(path.Ext(drop.Name()))) {
			t.install(f, drop.In, drop.Name())
		}
	}
}

// inBackground is like [game.Frame.Go] for work that changes the library. Such
// work is done in turn, and its outcome told on whatever scene is on top by then.
func (t *Tab) inBackground(f *game.Frame, work func() func(*game.Frame)) {
	outcome := make(chan func(*game.Frame), 1)
	before, done := t.lastWork, make(chan struct{})
	t.outcomes, t.lastWork = append(t.outcomes, outcome), done
	f.Go(func() func(*game.Frame) {
		defer close(done)
		if before != nil {
			<-before
		}
		outcome <- work()
		return func(*game.Frame) {}
	})
}

// awaitWork keeps the game from ending before the library's changes are made.
func (t *Tab) awaitWork() {
	if t.lastWork != nil {
		<-t.lastWork
	}
}

func (t *Tab) install(f *game.Frame, parent fs.FS, name string) {
	library, edition, choices := t.library, t.app.Content.Edition, loader.Choices{Settings: t.app.Options.Mods}
	t.inBackground(f, func() func(*game.Frame) {
		parcel, err := mods.Unwrap(parent, name)
		switch {
		case err != nil:
		case parcel.Mod != nil:
			_, err = loader.Admit(library, parcel.Mod)
			if err == nil {
				err = library.Install(parcel.Mod)
			}
		case parcel.Cart != nil:
			err = loader.InstallCart(library, parcel.Cart)
		}
		var content *loader.Content
		if err == nil {
			content, err = loader.Normal(library.Dir, edition, choices)
		}
		return func(f *game.Frame) {
			if err != nil {
				report(f, f.T("modtab.not_installed", "file", name), []error{err})
				return
			}
			// The open tab may be another, which offers the carts or the content's languages.
			t.app.Installs++
			if edition == t.app.Content.Edition && bytes.Equal(choices.Settings, t.app.Options.Mods) {
				t.app.Content = content
			}
			t.welcome(f, parcel, content.Mods)
		}
	})
}

func (t *Tab) tellOutcomes(f *game.Frame) {
	if len(t.outcomes) == 0 {
		return
	}
	if tell, ok := game.Poll(t.outcomes[0]); ok {
		t.outcomes, t.stale = t.outcomes[1:], true
		tell(f)
	}
}

// welcome tells what has been installed, and what it lacks among the player's mods.
func (t *Tab) welcome(f *game.Frame, parcel mods.Parcel, entries []*mods.Entry) {
	switch {
	case parcel.Mod != nil:
		manifest := parcel.Mod.Manifest
		var problems []error
		for _, e := range entries {
			if e.ID == manifest.ID && e.Problem != nil {
				problems = append(problems, &mods.Refusal{Key: "modtab.does_not_load"}, e.Problem)
			}
		}
		report(f, f.T("modtab.installed", "name", manifest.Name, "version", manifest.Version), problems)
	case parcel.Cart != nil:
		f.Toast(f.T("modtab.installed", "name", parcel.Cart.Title, "version", parcel.Cart.Version))
	default:
		var set mods.Set
		if t.change(f, func(s *mods.Settings) error { set = s.Adopt(*parcel.Set); return nil }) {
			report(f, f.T("modtab.set_imported", "name", set.Name), set.Lacking(modsOf(entries)))
		}
	}
}
