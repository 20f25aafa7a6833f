package mods

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"linklings/saves/busy"
)

// A link is a file that holds the path of a folder where a mod is being made.
const linkExtension = ".link"

// Library is the mods and carts installed under a data folder.
type Library struct{ Dir string }

// Mod is a mod in the library, or pinned by a cart.
type Mod struct {
	Manifest
	// Err is why the mod cannot be used at all. Its ID may then be only the name
	// of its file.
	Err error
	// Link is the folder where the mod is being made, if it was linked and not copied.
	Link string

	installed string // its folder, zip or link in the library
	source    source
	opened    *Archive // if it is not installed
}

// Open reads the mod's files as they are now.
func (m *Mod) Open() (*Archive, error) {
	if m.opened != nil {
		return m.opened, nil
	}
	return m.source.archive()
}

// ReadFile reads one of the mod's files as it is now.
func (m *Mod) ReadFile(name string) (data []byte, err error) {
	err = m.source(func(files listing) (err error) {
		data, err = files.read(name)
		return err
	})
	return data, err
}

// Mod returns the archive as a mod that is not installed.
func (a *Archive) Mod() *Mod {
	return &Mod{Manifest: a.Manifest, opened: a, source: func(use func(listing) error) error { return use(a.listing()) }}
}

// ModsFolder is where mods are installed, and where a player may put them.
func (l Library) ModsFolder() string { return filepath.Join(l.Dir, "mods") }

// Mods reads the manifest of every installed mod. One that is broken, or that
// repeats an id, is listed with its Err.
func (l Library) Mods() ([]*Mod, error) {
	entries, err := readFolder(l.ModsFolder())
	var all []*Mod
	first := map[string]string{}
	for _, entry := range entries {
		name, extension := entry.Name(), strings.ToLower(filepath.Ext(entry.Name()))
		if isLitter(name) || entry.Type().IsRegular() && extension != ".zip" && extension != linkExtension {
			continue
		}
		mod := readMod(filepath.Join(l.ModsFolder(), name))
		if other, taken := first[strings.ToLower(mod.ID)]; taken {
			mod.Err = cmp.Or(mod.Err, refuse("mods.repeated_id", "id", mod.ID, "file", other))
			// No true id has a space, so the first keeps its switch and its dependents.
			mod.ID += " (" + name + ")"
		}
		first[strings.ToLower(mod.ID)] = name
		all = append(all, mod)
	}
	return all, err
}

func readFolder(folder string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return entries, err
}

func readMod(installed string) *Mod {
	mod, place := &Mod{installed: installed}, installed
	if strings.EqualFold(filepath.Ext(installed), linkExtension) {
		target, err := readLimited(Split(installed))
		place, mod.Err = strings.TrimSpace(string(target)), err
		mod.Link = place
	}
	mod.source = sourceAt(Split(place))
	if mod.Err == nil {
		mod.Manifest, mod.Err = mod.source.manifest()
	}
	if mod.Err != nil { // what was refused may be of any size
		mod.Dependencies, mod.Optional, mod.Conflicts = nil, nil, nil
	}
	if !idPattern.MatchString(mod.ID) {
		mod.ID = strings.TrimSuffix(filepath.Base(installed), filepath.Ext(installed))
	}
	mod.Name = cmp.Or(mod.Name, mod.ID)
	return mod
}

// Install copies a mod into the library, in place of any earlier copy.
func (l Library) Install(archive *Archive) error {
	packed, err := archive.Pack()
	if err != nil {
		return err
	}
	return l.put(archive.Manifest.ID, ".zip", packed)
}

// Link installs the mod that was read from a folder without copying it, so
// that edits there reach the game.
func (l Library) Link(archive *Archive, folder string) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	return l.put(archive.Manifest.ID, linkExtension, []byte(folder+"\n"))
}

func (l Library) put(id, extension string, data []byte) error {
	all, err := l.Mods()
	if err != nil {
		return err
	}
	target := filepath.Join(l.ModsFolder(), id+extension)
	var old string
	for _, mod := range all {
		same := strings.EqualFold(mod.ID, id)
		if !same && !strings.EqualFold(mod.installed, target) {
			continue
		}
		// A folder may hold somebody's only copy of their work.
		if info, err := os.Stat(mod.installed); !same || err == nil && info.IsDir() {
			return refuse("mods.in_the_way", "file", mod.installed)
		}
		old = mod.installed
	}
	if strings.EqualFold(old, target) {
		return writeWhole(old, data)
	}
	if err := writeWhole(target, data); err != nil || old == "" {
		return err
	}
	return busy.Retry(func() error { return os.Remove(old) })
}

// Remove deletes an installed mod. Of a linked one it deletes only the link.
func (l Library) Remove(mod *Mod) error {
	return busy.Retry(func() error { return os.RemoveAll(mod.installed) })
}

// writeWhole leaves either the old file or the new one, whatever happens.
func writeWhole(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(name), ".incoming-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return busy.Retry(func() error { return os.Rename(file.Name(), name) })
}
