package mods

import (
	"os"
	"path/filepath"
	"strings"
)

// MaxFileBytes is the most that a mod's zip or a cart's file may be.
const MaxFileBytes = maxBytes

// Editable tells whether an installed mod is a link or a folder, either of which
// may be somebody's work in progress.
func (m *Mod) Editable() bool {
	info, err := os.Lstat(m.installed)
	return m.Link != "" || err == nil && !info.Mode().IsRegular()
}

// Touches lists the files that installing a mod or a cart may write or delete.
func (l Library) Touches(parcel Parcel) ([]string, error) {
	if parcel.Cart != nil {
		return []string{l.CartPath(parcel.Cart.ID)}, nil
	}
	id := parcel.Mod.Manifest.ID
	files := []string{filepath.Join(l.ModsFolder(), id+".zip")}
	installed, err := l.Mods()
	for _, mod := range installed {
		if strings.EqualFold(mod.ID, id) && mod.installed != files[0] {
			files = append(files, mod.installed)
		}
	}
	return files, err
}
