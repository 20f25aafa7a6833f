//go:build !js

package loader

import (
	"bytes"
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
		if !fresh.uses(old) {
			return nil, cmp.Or(append(fresh.failures(c.uses), refuse("mods.gone", "name", old.Name))...)
		}
	}
	return fresh, nil
}

// MusicMayDiffer reports whether a piece may have changed since some older content.
// A mod's long recordings are not held, so they always may.
func (c *Content) MusicMayDiffer(old *Content, name string) bool {
	now, was := c.fold.music[name], old.fold.music[name]
	return now.inMod != nil || now.Path != was.Path || !bytes.Equal(now.data, was.data)
}

func (c *Content) uses(mod *mods.Entry) bool {
	return slices.ContainsFunc(c.Loaded, func(e *mods.Entry) bool { return e.ID == mod.ID })
}

func isLinked(e *mods.Entry) bool { return e.On && e.Link != "" }

// HasLinkedMod reports whether a mod that is being made is in use.
func (c *Content) HasLinkedMod() bool { return slices.ContainsFunc(c.Loaded, isLinked) }

// LinkedFolders lists those of the linked mods that are switched on, whether or not they load.
func (c *Content) LinkedFolders() (folders []string) {
	for _, e := range c.Mods {
		if isLinked(e) {
			folders = append(folders, e.Link)
		}
	}
	return folders
}

// LinkedFailure says why a linked mod did not load, if one did not.
func (c *Content) LinkedFailure() error { return cmp.Or(c.failures(isLinked)...) }

// Failed says why each mod that is switched on did not load. Those at fault
// come before those that only needed them.
func (c *Content) Failed() []error { return c.failures(func(*mods.Entry) bool { return true }) }

func (c *Content) failures(among func(*mods.Entry) bool) []error {
	var causes, effects []error
	for _, e := range c.Mods {
		switch {
		case !among(e):
		case e.State == mods.Missing:
			effects = append(effects, &mods.Within{Name: e.Name, Err: e.Problem})
		case e.Problem != nil:
			causes = append(causes, &mods.Within{Name: e.Name, Err: e.Problem})
		}
	}
	return append(causes, effects...)
}
