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
		f.Push(browse.New(kinds[i], extensions()[i], t.app.Store.ExportDir(), func(_ *game.Frame, file browse.File) {
			if file.Path != "" { // a dropped one is installed as on any screen
				parent, name := mods.Split(file.Path)
				t.install(parent, name)
			}
		}))
	})
}

func (t *Tab) takeDrops(f *game.Frame) {
	for _, drop := range f.Dropped() {
		if drop.IsDir() || slices.Contains(extensions(), strings.ToLower(path.Ext(drop.Name()))) {
			t.install(drop.In, drop.Name())
		}
	}
}

// changeLibrary does its work after all that was asked before it. The outcome
// is told on whatever scene is on top by then.
func (t *Tab) changeLibrary(work func() func(*game.Frame)) {
	before, done := t.lastChange, make(chan struct{})
	t.lastChange = done
	t.changes.Go(func() func(*game.Frame) {
		defer close(done)
		if before != nil {
			<-before
		}
		tell := work()
		return func(f *game.Frame) {
			t.stale = true
			tell(f)
		}
	})
}

func (t *Tab) install(parent fs.FS, name string) {
	library, edition, choices := t.library, t.app.Content.Edition, loader.Choices{Settings: t.app.Options.Mods}
	t.changeLibrary(func() func(*game.Frame) {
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
			t.tellInstalled(f, parcel, content.Mods)
		}
	})
}

// tellInstalled tells what has been installed, and what it lacks among the player's mods.
func (t *Tab) tellInstalled(f *game.Frame, parcel mods.Parcel, entries []*mods.Entry) {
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
