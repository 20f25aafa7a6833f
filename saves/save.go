package saves

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"time"

	"linklings/game/world"
)

// Shelf names a row of slots: those of an edition, or of a cart built on one.
type Shelf struct {
	Edition string `json:"edition"`
	Cart    string `json:"cart,omitempty"`
}

// folder is the shelf's folder name. An imported file names its own shelf, so
// the names are checked.
func (h Shelf) folder() (string, error) {
	name := h.Edition
	if h.Cart != "" {
		name += "+" + h.Cart
	}
	if ok, _ := regexp.MatchString(`^[\w-]{1,64}(\+[\w-]{1,64})?$`, name); !ok {
		return "", fmt.Errorf("%q names no edition or cart", name)
	}
	return name, nil
}

// Save is one playthrough.
type Save struct {
	// ID stays with the playthrough through backups, exports and imports.
	ID string `json:"id"`
	Shelf
	CartHash   string       `json:"cart_hash,omitempty"`
	SealBroken bool         `json:"seal_broken,omitempty"` // for ever, once written
	Label      string       `json:"label,omitempty"`       // the player's name for the slot
	Mods       []ModVersion `json:"mods,omitempty"`        // those it was last played with
	Written    time.Time    `json:"written"`
	State      world.State  `json:"state"`
	Aside      Aside        `json:"aside,omitzero"`
	// Trades are those of the journal that the save has carried out, and Promises
	// the others that it has been prepared for.
	Trades   []string `json:"trades,omitempty"`
	Promises []string `json:"promises,omitempty"`
}

// ModVersion names one version of a mod.
type ModVersion struct {
	ID      string `json:"id"`
	Version string `json:"version"`
}

// Title is the slot's label, or else the player's name.
func (s *Save) Title() string { return cmp.Or(s.Label, s.State.Name) }

// ModChange is one difference between a save's mods and those now loaded. A
// mod that is new has no Was, and one that is gone no Now.
type ModChange struct {
	ID, Was, Now string
}

// ModChanges compares the mods that the save was last played with to loaded.
func (s *Save) ModChanges(loaded []ModVersion) []ModChange {
	version := func(mods []ModVersion, id string) string {
		if i := slices.IndexFunc(mods, func(m ModVersion) bool { return m.ID == id }); i >= 0 {
			return mods[i].Version
		}
		return ""
	}
	var changes []ModChange
	for _, mod := range s.Mods {
		if now := version(loaded, mod.ID); now != mod.Version {
			changes = append(changes, ModChange{mod.ID, mod.Version, now})
		}
	}
	for _, mod := range loaded {
		if version(s.Mods, mod.ID) == "" {
			changes = append(changes, ModChange{mod.ID, "", mod.Version})
		}
	}
	return changes
}

func saveFormat() format { return format{name: "save", version: 2, backups: 5} }
