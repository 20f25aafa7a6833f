//go:build !js

package loader

import (
	"slices"
	"strings"

	"linklings/assets"
	"linklings/mods"
)

// A trial loads one mod that need not be installed, with only the installed mods
// that it depends on. Each boot may take all the memory that mods are allowed, so
// one must be let go before the next.
type trial struct {
	dataDir   string
	archive   *mods.Archive
	installed []*mods.Mod
	editions  []string // that it is for
}

func newTrial(dataDir string, archive *mods.Archive) (trial, error) {
	for _, edition := range archive.Manifest.Games {
		if !slices.Contains(assets.Editions(), edition) {
			return trial{}, refuse("mods.no_edition", "edition", edition, "editions", strings.Join(assets.Editions(), ", "))
		}
	}
	editions := slices.DeleteFunc(slices.Clone(assets.Editions()), func(e string) bool { return !archive.Manifest.For(e) })
	installed, err := mods.Library{Dir: dataDir}.Mods()
	return trial{dataDir, archive, installed, editions}, err
}

func (t trial) boot(edition string) (*Content, error) {
	content, err := boot{dataDir: t.dataDir, edition: edition, entries: withDependencies(t.archive.Mod(), t.installed)}.run()
	if err != nil {
		return nil, err
	}
	switch failed := content.Failed(); {
	case len(failed) == 0:
		return content, nil
	case edition == t.editions[0]:
		return nil, failed[0]
	default:
		return nil, &mods.Within{Name: edition, Err: failed[0]}
	}
}

func (t trial) bootEach(booted func(*Content)) error {
	garbage := new(collector)
	garbage.expect(t.archive.Memory + t.archive.Size())
	defer garbage.finish()
	for _, edition := range t.editions {
		content, err := t.boot(edition)
		if err != nil {
			return err
		}
		booted(content)
	}
	return nil
}

// Try says why a mod does not load on each edition that it is for.
func Try(dataDir string, archive *mods.Archive) error {
	t, err := newTrial(dataDir, archive)
	if err != nil {
		return err
	}
	return t.bootEach(func(*Content) {})
}

func withDependencies(mod *mods.Mod, installed []*mods.Mod) []*mods.Entry {
	wanted := []*mods.Mod{mod}
	var entries []*mods.Entry
	for i := 0; i < len(wanted); i++ {
		entries = append(entries, &mods.Entry{Mod: wanted[i], On: true, Values: wanted[i].Settle()})
		for _, need := range wanted[i].Dependencies {
			meets := func(m *mods.Mod) bool { return m.ID == need.ID }
			if at := slices.IndexFunc(installed, meets); at >= 0 && !slices.ContainsFunc(wanted, meets) {
				wanted = append(wanted, installed[at])
			}
		}
	}
	return entries
}
