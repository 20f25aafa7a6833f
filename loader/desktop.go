//go:build !js

package loader

import (
	"cmp"
	"slices"

	"linklings/game/world"
	"linklings/mods"
)

// The parts of [Content] that a browser does without.
type (
	region   = world.Region
	modEntry = mods.Entry
	cart     = mods.Cart
)

// Reload reads the mods of a normal boot again, as their files now are. It
// refuses if one that is in use would be lost.
func (c *Content) Reload() (*Content, error) {
	if c.reload == nil {
		return c, nil
	}
	fresh, err := c.reload()
	if err != nil {
		return nil, err
	}
	for _, old := range c.Loaded {
		if !slices.ContainsFunc(fresh.Loaded, func(e *mods.Entry) bool { return e.ID == old.ID }) {
			return nil, cmp.Or(append(fresh.Failed(), refuse("mods.gone", "name", old.Name))...)
		}
	}
	return fresh, nil
}

// Failed says why each mod that is switched on did not load. Those at fault
// come before those that only needed them.
func (c *Content) Failed() []error {
	var causes, effects []error
	for _, e := range c.Mods {
		switch {
		case e.State == mods.Missing:
			effects = append(effects, &mods.Within{Name: e.Name, Err: e.Problem})
		case e.Problem != nil:
			causes = append(causes, &mods.Within{Name: e.Name, Err: e.Problem})
		}
	}
	return append(causes, effects...)
}
