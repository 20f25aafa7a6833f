package modtab

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"linklings/game"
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
	dropped := f.Dropped()
	if dropped == nil {
		return
	}
	entries, err := fs.ReadDir(dropped, ".")
	if err != nil {
		report(f, "", []error{err})
	}
	for _, entry := range entries {
		if entry.IsDir() || slices.Contains(extensions(), strings.ToLower(path.Ext(entry.Name()))) {
			t.install(f, dropped, entry.Name())
		}
	}
}

// inBackground is like [game.Frame.Go] for work that changes the library. Its
// outcome is told on whatever scene is on top by then.
func (t *Tab) inBackground(f *game.Frame, work func() func(*game.Frame)) {
	outcome := make(chan func(*game.Frame), 1)
	t.outcomes = append(t.outcomes, outcome)
	f.Go(func() func(*game.Frame) {
		outcome <- work()
		return func(*game.Frame) {}
	})
}

func (t *Tab) install(f *game.Frame, parent fs.FS, name string) {
	library := t.library
	t.inBackground(f, func() func(*game.Frame) {
		parcel, err := mods.Unwrap(parent, name)
		var installed []*mods.Mod
		switch {
		case err != nil:
		case parcel.Mod != nil:
			err = library.Install(parcel.Mod)
		case parcel.Cart != nil:
			err = library.InstallCart(parcel.Cart)
		default:
			installed, err = library.Mods()
		}
		return func(f *game.Frame) {
			if err != nil {
				report(f, f.T("modtab.not_installed", "file", name), []error{err})
				return
			}
			t.welcome(f, parcel, installed)
		}
	})
}

func (t *Tab) tellOutcomes(f *game.Frame) {
	if len(t.outcomes) > 0 && len(t.outcomes[0]) > 0 {
		tell := <-t.outcomes[0]
		t.outcomes, t.stale = t.outcomes[1:], true
		tell(f)
	}
}

func (t *Tab) welcome(f *game.Frame, parcel mods.Parcel, installed []*mods.Mod) {
	switch {
	case parcel.Mod != nil:
		f.Toast(f.T("modtab.installed", "name", parcel.Mod.Manifest.Name, "version", parcel.Mod.Manifest.Version))
	case parcel.Cart != nil:
		f.Toast(f.T("modtab.installed", "name", parcel.Cart.Title, "version", parcel.Cart.Version))
	default:
		var set mods.Set
		if t.change(f, func(s *mods.Settings) error { set = s.Adopt(*parcel.Set); return nil }) {
			report(f, f.T("modtab.set_imported", "name", set.Name), set.Lacking(installed))
		}
	}
}
