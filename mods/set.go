package mods

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"linklings/mods/document"
)

const (
	// SetExtension ends the name of a shared set's file.
	SetExtension = ".linkset"
	// MaxSetName is the most characters in a set's name.
	MaxSetName = 32
	setFormat  = 1
)

// Set is a named setup: the mods that are on, in order, with their options.
type Set struct {
	Format int      `json:"format" toml:"format"`
	Name   string   `json:"name" toml:"name"`
	Mods   []Member `json:"mods" toml:"mods"`
}

// Member is one mod of a set.
type Member struct {
	ID      string `json:"id" toml:"id"`
	Version string `json:"version" toml:"version"`
	Options Values `json:"options,omitempty" toml:"options,omitempty"`
}

// Capture names the present setup of an edition.
func (s *Settings) Capture(name, edition string, installed []*Mod) Set {
	set := Set{Format: setFormat, Name: name}
	for _, mod := range s.Sorted(installed) {
		if mod.Err == nil && s.On(edition, mod) {
			set.Mods = append(set.Mods, Member{mod.ID, mod.Version, mod.Settle(s.Options[mod.ID])})
		}
	}
	return set
}

// Keep stores a set, in place of any with the same name.
func (s *Settings) Keep(set Set) {
	s.Forget(set.Name)
	s.Sets = append(s.Sets, set)
	slices.SortFunc(s.Sets, func(a, b Set) int { return strings.Compare(a.Name, b.Name) })
}

// Adopt stores somebody else's set, renamed if its name is taken, and returns it.
func (s *Settings) Adopt(set Set) Set {
	name := set.Name
	for n := 2; slices.ContainsFunc(s.Sets, func(own Set) bool { return own.Name == set.Name }); n++ {
		suffix := " " + strconv.Itoa(n)
		set.Name = fmt.Sprintf("%.*s%s", MaxSetName-len(suffix), name, suffix)
	}
	s.Keep(set)
	return set
}

// Forget deletes the set with a name.
func (s *Settings) Forget(name string) {
	s.Sets = slices.DeleteFunc(s.Sets, func(set Set) bool { return set.Name == name })
}

// Apply makes a set the setup of an edition: its mods on, and all others off.
func (s *Settings) Apply(set Set, edition string, installed []*Mod) error {
	if s.SafeMode {
		return refuse("mods.safe_mode_refuses")
	}
	for _, mod := range installed {
		setIn(&s.Switches, edition, mod.ID, false)
	}
	var order []string
	for _, member := range set.Mods {
		order = append(order, member.ID)
		setIn(&s.Switches, edition, member.ID, true)
		delete(s.Options, member.ID)
		for name, value := range member.Options {
			s.SetOption(member.ID, name, value)
		}
	}
	s.Reorder(order)
	return nil
}

// Lacking names each mod of the set that is not installed at the set's version.
func (set Set) Lacking(installed []*Mod) []error {
	var lacking []error
	for _, member := range set.Mods {
		i := slices.IndexFunc(installed, func(mod *Mod) bool { return mod.ID == member.ID && mod.Err == nil })
		switch {
		case i < 0:
			lacking = append(lacking, refuse("mods.set_lacks", "id", member.ID, "version", member.Version))
		case installed[i].Version != member.Version:
			lacking = append(lacking, refuse("mods.set_differs", "id", member.ID, "version", member.Version, "have", installed[i].Version))
		}
	}
	return lacking
}

// readSet reads a shared set's file.
func readSet(parent fs.FS, name string) (Set, error) {
	var set Set
	file, err := readDocument(parent, name)
	if err != nil {
		return set, err
	}
	if err := checkFormat(file, "format", setFormat); err != nil {
		return set, err
	}
	if err := file.Decode(&set); err != nil {
		return set, err
	}
	check := checker{file: file}
	check.text(set.Name, 1, MaxSetName, "name")
	for i, member := range set.Mods {
		check.id(member.ID, "mods", strconv.Itoa(i+1), "id")
		check.version(member.Version, "mods", strconv.Itoa(i+1), "version")
	}
	return set, check.err
}

// readDocument parses a TOML file that is in no archive.
func readDocument(parent fs.FS, name string) (*document.File, error) {
	data, err := readLimited(parent, name)
	if err != nil {
		return nil, err
	}
	return document.Parse(name, data)
}

// File gives the set as it is shared.
func (set Set) File() ([]byte, error) { return toml.Marshal(set) }

var notInSlug = regexp.MustCompile(`[^a-z0-9]+`)

// Slug makes an id from a title.
func Slug(title string) string {
	slug := strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(title), "-"), "-")
	if slug == "" {
		return "untitled"
	}
	return slug[:min(len(slug), maxCartID)]
}
