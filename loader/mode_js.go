package loader

import (
	"fmt"
	"sync"
	"syscall/js"

	"linklings/assets"
)

// A browser has no mods, so every mode gives an edition as it is.

// A field of a real type would bring all that type's code into the download.
type (
	region   struct{}
	modEntry struct{}
	cart     struct{ ID, Version, Hash, Title string }
)

// editions unbakes each edition once, from the bytes that the page has fetched.
var editions = sync.OnceValue(func() map[string]func() (*Content, error) {
	all := map[string]func() (*Content, error){}
	for _, edition := range assets.Editions() {
		all[edition] = sync.OnceValues(func() (*Content, error) {
			return Unbake(bytesOf(js.Global().Get("linklings").Get("editions").Get(edition)))
		})
	}
	return all
})

// Edition loads an edition, less its world.
func Edition(edition string) (*Content, error) {
	load, ok := editions()[edition]
	if !ok {
		return nil, fmt.Errorf("there is no edition %q", edition)
	}
	return load()
}

// Normal loads an edition.
func Normal(_, edition string, _ Choices) (*Content, error) { return Edition(edition) }

// DisableAll loads an edition.
func DisableAll(_, edition string) (*Content, error) { return Edition(edition) }
