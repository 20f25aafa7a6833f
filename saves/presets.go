package saves

import (
	"slices"

	"linklings/battle"
)

// Preset is a team rule that the player has saved under a name.
type Preset struct {
	Name    string      `json:"name"`
	Rule    battle.Rule `json:"rule"`
	Ruleset string      `json:"ruleset,omitempty"`
}

// SavePreset puts a preset first, in place of any of its name.
func (o *Online) SavePreset(p Preset) {
	o.DeletePreset(p.Name)
	o.Presets = slices.Insert(o.Presets, 0, p)
}

// DeletePreset forgets the preset of a name.
func (o *Online) DeletePreset(name string) {
	o.Presets = slices.DeleteFunc(slices.Clone(o.Presets), func(p Preset) bool { return p.Name == name })
}
