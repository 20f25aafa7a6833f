package incoming

import (
	"cmp"
	"maps"
	"slices"

	"linklings/mods"
)

// Installed is what a library holds, by [File.Key].
type Installed map[string]Copy

// Copy is an installed mod or cart. It has no Size or SHA256.
type Copy struct {
	File
	// Mod is nil for a cart.
	Mod *mods.Mod
	// Editable is set for a link or a folder, which no download replaces.
	Editable bool
	// Damaged is set if it cannot be used, so that any download is better.
	Damaged bool
}

// Survey reads what a library holds.
func Survey(library mods.Library) (Installed, error) {
	all, unlistedMods := library.Mods()
	carts, unlistedCarts := library.Carts()
	installed := Installed{}
	for _, mod := range all {
		file := aboutMod(mod.Manifest)
		installed[file.Key()] = Copy{File: file, Mod: mod, Editable: mod.Editable(), Damaged: mod.Err != nil}
	}
	for _, cart := range carts {
		file := about(mods.Parcel{Cart: cart})
		installed[file.Key()] = Copy{File: file, Damaged: cart.Check() != nil}
	}
	return installed, cmp.Or(unlistedMods, unlistedCarts)
}

// Mod gives the installed mod that has an id.
func (in Installed) Mod(id string) (Copy, bool) {
	own, found := in[File{Kind: Mod, ID: id}.Key()]
	return own, found
}

// Has tells whether a library holds a file. A link or a folder need only have its
// version, since it could not be replaced anyway.
func (in Installed) Has(library mods.Library, file File) bool {
	own, found := in[file.Key()]
	if !found || own.Damaged || own.ID != file.ID || own.Version != file.Version {
		return false
	}
	if own.Editable {
		return true
	}
	var parcel mods.Parcel
	var err error
	if file.Kind == Cart {
		parcel.Cart, err = library.Cart(file.ID)
	} else {
		parcel.Mod, err = own.Mod.Open()
	}
	if err != nil {
		return false
	}
	packed, _, err := Pack(parcel)
	return err == nil && packed.SHA256 == file.SHA256
}

// Outdated tells whether a file is an update of something that is installed.
func (in Installed) Outdated(file File) bool {
	own, found := in[file.Key()]
	return found && !own.Editable && (file.NewerThan(own.File) || own.Damaged && !own.NewerThan(file))
}

// CheckReplace refuses a file whose place is taken by what must not be lost.
func (in Installed) CheckReplace(file File) error {
	switch own := in[file.Key()]; {
	case own.Editable:
		return refuse("incoming.editable", "name", own.Name, "version", file.Version)
	case file.Kind == Cart && own.NewerThan(file):
		return refuse("cart.newer_installed", "cart", own.Name, "have", own.Version, "version", file.Version)
	}
	return nil
}

// Warnings says what the player would lose by installing files: a newer version,
// a mod that needs the old one, or a mod that is in conflict.
func (in Installed) Warnings(files []File) []error {
	var warnings []error
	staying := maps.Clone(in)
	for _, file := range files {
		delete(staying, file.Key())
	}
	keys := slices.Sorted(maps.Keys(staying))
	for _, file := range files {
		old, replaces := in[file.Key()]
		if replaces && old.NewerThan(file) {
			warnings = append(warnings, refuse("incoming.older", "name", file.Name, "version", file.Version, "have", old.Version))
		}
		for _, key := range keys {
			other := staying[key].File
			for _, need := range other.Dependencies {
				if replaces && old.meets(need) && !file.meets(need) {
					warnings = append(warnings, refuse("incoming.breaks", "other", other.Name, "need", need.String(), "name", file.Name, "version", file.Version))
				}
			}
			if file.clashes(other) {
				warnings = append(warnings, refuse("incoming.conflicts", "name", file.Name, "other", other.Name))
			}
		}
	}
	for i, file := range files {
		for _, other := range files[:i] {
			if file.clashes(other) {
				warnings = append(warnings, refuse("incoming.conflicts", "name", file.Name, "other", other.Name))
			}
		}
	}
	return warnings
}

func (f File) meets(need mods.Requirement) bool { return f.Kind == Mod && need.MetBy(f.ID, f.Version) }

func (f File) clashes(other File) bool {
	return slices.ContainsFunc(f.Conflicts, other.meets) || slices.ContainsFunc(other.Conflicts, f.meets)
}
