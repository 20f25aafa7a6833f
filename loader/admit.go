//go:build !js

package loader

import (
	"errors"
	"os"
	"runtime/debug"

	"linklings/assets/art"
	"linklings/mods"
	"linklings/mods/document"
)

// Admit tries a mod that is to be installed, and refuses it if it is past a limit.
// Any other fault lets it in, and unloaded says why it does not load yet.
func Admit(library mods.Library, archive *mods.Archive) (unloaded, refusal error) {
	err := Try(library.Dir, archive)
	if !pastLimit(err) {
		return err, nil
	}
	_ = os.Remove(cachePath(library.Dir, archive.Manifest.ID)) // there may be none
	return nil, err
}

// InstallCart puts a cart in the library, unless it is past a limit.
func InstallCart(library mods.Library, cart *mods.Cart) error {
	for _, pin := range cart.Shipped() {
		if pin.On || pin.Err != nil {
			continue
		}
		if _, err := pin.Open(); pastLimit(err) {
			return &mods.Within{Name: pin.Name, Err: err}
		}
	}
	if _, err := Shipped(cart); pastLimit(err) {
		return err
	}
	debug.FreeOSMemory() // so that the boot is gone before the file is read whole
	return library.InstallCart(cart)
}

func pastLimit(err error) bool {
	if refusal, ok := errors.AsType[*mods.Refusal](err); ok {
		return refusal.OverLimit
	}
	if fault, ok := errors.AsType[*document.Fault](err); ok {
		return fault.OverLimit
	}
	if fault, ok := errors.AsType[*recordFault](err); ok {
		return fault.overLimit
	}
	return errors.Is(err, art.ErrLimit)
}
