//go:build !js

package loader

import (
	"slices"

	"linklings/mods"
)

// InstallDownload puts a mod or a cart in the library, unless it is past a limit,
// or does not load and would replace a copy that does.
func InstallDownload(library mods.Library, parcel mods.Parcel) error {
	if parcel.Cart != nil {
		return InstallCart(library, parcel.Cart)
	}
	unloaded, refusal := Admit(library, parcel.Mod)
	if refusal != nil {
		return refusal
	}
	if unloaded != nil && loadsAsInstalled(library, parcel.Mod.Manifest.ID) {
		return unloaded
	}
	return library.Install(parcel.Mod)
}

func loadsAsInstalled(library mods.Library, id string) bool {
	installed, _ := library.Mods() // one that cannot be listed does not load
	i := slices.IndexFunc(installed, func(m *mods.Mod) bool { return m.ID == id })
	if i < 0 {
		return false
	}
	archive, err := installed[i].Open()
	return err == nil && Try(library.Dir, archive) == nil
}

// Exactly loads another player's game: an edition with these installed mods, or
// pins of a cart, in this order. It is given none of this player's choices.
func Exactly(dataDir, edition, cartID string, ids []string) (*Content, error) {
	library := mods.Library{Dir: dataDir}
	installed, err := library.Mods()
	if err != nil {
		return nil, err
	}
	b, available := boot{dataDir: dataDir, edition: edition}, new(mods.Settings).Entries(edition, installed)
	if cartID != "" {
		if b.cart, err = cartOn(library, edition, cartID); err != nil {
			return nil, err
		}
		available = append(b.cart.Shipped(), available...)
	}
	for _, id := range ids {
		i := slices.IndexFunc(available, func(e *mods.Entry) bool { return e.ID == id })
		if i < 0 {
			return nil, refuse("mods.needs_absent", "need", id)
		}
		if entry := available[i]; !slices.Contains(b.entries, entry) {
			entry.On, b.entries = true, append(b.entries, entry)
		}
	}
	content, err := b.run()
	if err != nil {
		return nil, err
	}
	if failed := content.Failed(); len(failed) > 0 {
		return nil, failed[0]
	}
	return content, nil
}
