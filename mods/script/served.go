package script

import (
	"maps"
	"slices"
)

// Commands lists those that a mod's script serves.
func (h *Host) Commands(id string) []string {
	for _, m := range h.mods {
		if m.ID == id {
			return slices.Sorted(maps.Keys(m.commands))
		}
	}
	return nil
}
