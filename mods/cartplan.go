package mods

import "slices"

// Enforced tells whether the cart's seal holds for a slot.
func (c *Cart) Enforced(sealBroken bool) bool { return c.Seal != Unsealed && !sealBroken }

// Shipped gives the pins exactly as the cart's author set them.
func (c *Cart) Shipped() []*Entry {
	var entries []*Entry
	for _, pin := range c.Pins {
		entries = append(entries, &Entry{Mod: pin.mod, On: pin.shippedOn(), Values: pin.mod.Settle(pin.Options), Pinned: true, Locked: true})
	}
	return entries
}

// Plan gives the pins with what the seal allows of a player's choices, and then,
// unless it is enforced, their own mods.
func (c *Cart) Plan(settings *Settings, installed []*Mod, sealBroken bool) []*Entry {
	entries, enforced := c.Shipped(), c.Enforced(sealBroken)
	for _, e := range entries {
		e.Locked = c.Seal != SealedPlus && (enforced || e.On)
		if on, chosen := settings.Pins[c.ID][e.ID]; chosen && !e.Locked {
			e.On = on
		}
		if !enforced {
			e.Values = e.Settle(e.Values, settings.Options[e.ID])
		}
	}
	if enforced {
		return entries
	}
	for _, own := range settings.Entries(c.Base, installed) {
		if !slices.ContainsFunc(c.Pins, func(pin Pin) bool { return pin.ID == own.ID }) {
			entries = append(entries, own)
		}
	}
	return entries
}
