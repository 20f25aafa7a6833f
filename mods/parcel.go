package mods

import (
	"io/fs"
	"path/filepath"
	"strings"
)

// Parcel is whatever a player hands to the game. One field is set.
type Parcel struct {
	Mod  *Archive
	Cart *Cart
	Set  *Set
}

// Unwrap reads a mod, a cart or a set, whichever the file or folder is.
func Unwrap(parent fs.FS, name string) (parcel Parcel, err error) {
	if strings.EqualFold(filepath.Ext(name), SetExtension) {
		set, err := readSet(parent, name)
		return Parcel{Set: &set}, err
	}
	err = sourceAt(parent, name)(func(files listing) (err error) {
		if files.isCart() {
			parcel.Cart, err = ReadCart(parent, name)
		} else {
			parcel.Mod, err = files.archive()
		}
		return err
	})
	return parcel, err
}
