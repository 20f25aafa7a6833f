// Package incoming installs mods and carts that come from elsewhere: from an
// index, or from a LAN host. It says beforehand what would change, checks what
// arrives, and installs all of it or none. It uses no network itself.
package incoming

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/Masterminds/semver/v3"

	"linklings/mods"
)

const (
	// MaxFiles and MaxBytes bound what is fetched on one consent.
	MaxFiles = 64
	MaxBytes = 256 << 20

	maxEntryBytes   = 16 << 10
	maxVersionBytes = 32
	maxShortText    = 64 // characters
	maxLongText     = 600
)

// Kind says what a file holds.
type Kind string

// The kinds of file.
const (
	Mod  Kind = "mod"
	Cart Kind = "cart"
)

// File is what is known of a mod's zip or a cart's file before it is fetched.
type File struct {
	Kind        Kind   `json:"kind"`
	ID          string `json:"id"`
	Version     string `json:"version"`
	Name        string `json:"name"`
	Author      string `json:"author,omitempty"`
	Description string `json:"description,omitempty"`
	// URL is where an index has the file.
	URL    string `json:"url,omitempty"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`

	GameVersion  mods.Range         `json:"game_version,omitzero"`
	Games        []string           `json:"games,omitempty"`
	Dependencies []mods.Requirement `json:"dependencies,omitempty"`
	Conflicts    []mods.Requirement `json:"conflicts,omitempty"`
	Permissions  []mods.Permission  `json:"permissions,omitempty"`
	// Language marks a translation, which an arena loads whether it is on or not.
	Language bool `json:"language,omitempty"`
}

// Describe gives the File of a mod or a cart that is packed as these bytes.
func Describe(parcel mods.Parcel, packed []byte) File {
	file, sum := about(parcel), sha256.Sum256(packed)
	file.Size, file.SHA256 = int64(len(packed)), hex.EncodeToString(sum[:])
	return file
}

// Pack gives the file of a mod or a cart, and its description.
func Pack(parcel mods.Parcel) (file File, packed []byte, err error) {
	if parcel.Cart != nil {
		packed, err = parcel.Cart.Packed()
	} else {
		packed, err = parcel.Mod.Pack()
	}
	return Describe(parcel, packed), packed, err
}

func about(parcel mods.Parcel) File {
	if cart := parcel.Cart; cart != nil {
		return File{
			Kind: Cart, ID: cart.ID, Version: cart.Version, Name: cart.Title, Author: cart.Author, Description: cart.Summary,
			GameVersion: cart.Engine, Games: []string{cart.Base},
		}
	}
	return aboutMod(parcel.Mod.Manifest)
}

func aboutMod(m mods.Manifest) File {
	return File{
		Kind: Mod, ID: m.ID, Version: m.Version, Name: m.Name, Author: m.Author, Description: m.Description,
		GameVersion: m.GameVersion, Games: m.Games, Dependencies: m.Dependencies, Conflicts: m.Conflicts, Permissions: m.Permissions,
		Language: m.ClaimsTranslation(),
	}
}

var sha256Pattern = regexp.MustCompile(`^[0-9a-f]{64}$`)

// Parse reads a stranger's description of a file, and makes its text fit to draw.
func Parse(entry []byte) (File, error) {
	if len(entry) > maxEntryBytes {
		return File{}, fmt.Errorf("it is longer than %d KiB", maxEntryBytes>>10)
	}
	var file File
	err := json.Unmarshal(entry, &file)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return File{}, fmt.Errorf("%s: a value is of the wrong kind", wrong.Field)
	}
	if err != nil {
		return File{}, err
	}
	file.Name, file.Author = Printable(file.Name, maxShortText), Printable(file.Author, maxShortText)
	file.Description, file.SHA256 = Printable(file.Description, maxLongText), strings.ToLower(file.SHA256)
	return file, file.check()
}

func (f File) check() error {
	_, badVersion := semver.NewVersion(f.Version)
	switch {
	case f.Kind != Mod && f.Kind != Cart:
		return fmt.Errorf("kind: must be %q or %q", Mod, Cart)
	case !mods.IsID(f.ID):
		return errors.New("id: may hold only letters, digits, _ and -")
	case badVersion != nil || len(f.Version) > maxVersionBytes:
		return errors.New(`version: must be like "1.0.0"`)
	case f.Name == "":
		return errors.New("name: is required")
	case f.Size < 1 || f.Size > mods.MaxFileBytes:
		return fmt.Errorf("size: must be from 1 byte to %d MiB", mods.MaxFileBytes>>20)
	case !sha256Pattern.MatchString(f.SHA256):
		return errors.New("sha256: must be 64 hexadecimal digits")
	case slices.ContainsFunc(f.Games, func(edition string) bool { return !mods.IsID(edition) }):
		return errors.New("games: must be editions' ids")
	case f.Kind == Cart && len(f.Dependencies)+len(f.Conflicts) > 0:
		return errors.New("a cart holds all that it needs")
	}
	return nil
}

// Printable makes one line of a stranger's text, with no control or direction
// codes and at most so many characters.
func Printable(text string, limit int) string {
	var kept []rune
	for _, r := range strings.Join(strings.Fields(text), " ") {
		joins := r == '\u200c' || r == '\u200d' // which some scripts spell with
		if len(kept) < limit && (unicode.IsGraphic(r) || joins) {
			kept = append(kept, r)
		}
	}
	return strings.TrimSpace(string(kept))
}

// matches tells whether a file's contents are what the player agreed to.
func (f File) matches(parcel mods.Parcel) bool {
	is := about(parcel)
	return is.Kind == f.Kind && is.ID == f.ID && is.Version == f.Version &&
		readsAs(is.Name, f.Name) && (f.Author == "" || readsAs(is.Author, f.Author)) && (f.Language || !is.Language) &&
		within(is.Dependencies, f.Dependencies) && within(is.Conflicts, f.Conflicts) && within(is.Permissions, f.Permissions)
}

func readsAs(text, shown string) bool { return Printable(text, maxShortText) == shown }

func within[T comparable](some, all []T) bool {
	return !slices.ContainsFunc(some, func(one T) bool { return !slices.Contains(all, one) })
}

// Key is the same for files that would take each other's place in a library.
func (f File) Key() string { return string(f.Kind) + " " + strings.ToLower(f.ID) }

// NewerThan compares versions. One that cannot be read is older than any other.
func (f File) NewerThan(other File) bool {
	ours, err := semver.NewVersion(f.Version)
	theirs, unread := semver.NewVersion(other.Version)
	return err == nil && (unread != nil || ours.GreaterThan(theirs))
}

// For tells whether the file was made for an edition.
func (f File) For(edition string) bool { return len(f.Games) == 0 || slices.Contains(f.Games, edition) }

// Size adds up files.
func Size(files []File) (total int64) {
	for _, file := range files {
		total += file.Size
	}
	return total
}

// CheckAmount refuses more than may be fetched on one consent.
func CheckAmount(files []File) error {
	if len(files) > MaxFiles || Size(files) > MaxBytes {
		return refuse("incoming.too_much", "files", strconv.Itoa(MaxFiles), "limit", strconv.Itoa(MaxBytes>>20))
	}
	return nil
}

func refuse(key string, args ...string) error { return &mods.Refusal{Key: key, Args: args} }
