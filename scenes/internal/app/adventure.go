package app

import (
	"linklings/game/world"
	"linklings/saves"
)

// An Adventure is one that is open, over which an online battle may come.
type Adventure struct {
	Save *saves.Save
	// Links is what such a battle has left for it to take in, or nil.
	Links *world.Links
}
