package loader

import (
	"errors"

	"linklings/mods"
)

// CartFile fails, since a browser does not keep a cart's file.
func CartFile(*Content) ([]byte, mods.Promise, error) {
	return nil, mods.Promise{}, errors.ErrUnsupported
}
