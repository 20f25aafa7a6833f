// Package mods reads mods and carts, keeps the player's library of them, and
// decides which load and in what order. It runs none of their content.
package mods

import (
	"fmt"
	"maps"
	"slices"

	"linklings/mods/document"
)

const (
	// apiVersion is the version of the mod format and of the Lua interface.
	apiVersion = 1
	// GameVersion is the number of this release, written nowhere else. A mod's
	// game_version and a cart's engine are held to it.
	GameVersion = "1.1.0"

	manifestFile    = "mod.toml"
	maxAddress      = 200
	maxRequirements = 256
)

// Permission lets a script go beyond listening and keeping notes.
type Permission string

// The permissions that a manifest may ask for.
const (
	MayChangeEncounters Permission = "encounters"
	MayChangeDialogue   Permission = "dialogue"
	MayAddCommands      Permission = "commands"
)

// UnmarshalText accepts only permissions that exist.
func (p *Permission) UnmarshalText(text []byte) error {
	return choose(p, text, MayChangeEncounters, MayChangeDialogue, MayAddCommands)
}

// Profile says how much of the game a mod changes.
type Profile string

// The profiles, least first.
const (
	AddsContent     Profile = "content"
	Overhaul        Profile = "overhaul"
	TotalConversion Profile = "total_conversion"
)

// UnmarshalText accepts only profiles that exist.
func (p *Profile) UnmarshalText(text []byte) error {
	return choose(p, text, AddsContent, Overhaul, TotalConversion)
}

// Manifest is a mod's mod.toml.
type Manifest struct {
	API         int    `toml:"api"`
	ID          string `toml:"id"`
	Name        string `toml:"name"`
	Version     string `toml:"version"`
	Author      string `toml:"author"`
	Description string `toml:"description"`
	Category    string `toml:"category"`
	GitHub      string `toml:"github"` // where it comes from; only shown
	Script      string `toml:"entry"`  // the Lua file to run, if any

	Profile      Profile       `toml:"profile"`
	GameVersion  Range         `toml:"game_version"`
	Games        []string      `toml:"games"` // empty for every edition
	Priority     int           `toml:"priority"`
	Dependencies []Requirement `toml:"dependencies"`
	Optional     []Requirement `toml:"optional_dependencies"`
	Conflicts    []Requirement `toml:"conflicts"`

	Language     bool              `toml:"language"`
	AffectsLink  bool              `toml:"affects_link"`
	Experimental bool              `toml:"experimental"`
	Permissions  []Permission      `toml:"permissions"`
	Options      map[string]Option `toml:"options"`
}

// For tells whether the mod was made for an edition.
func (m *Manifest) For(edition string) bool {
	return len(m.Games) == 0 || slices.Contains(m.Games, edition)
}

// ClaimsTranslation tells whether the manifest is that of a pure translation.
// Only loading the mod shows whether it is one.
func (m *Manifest) ClaimsTranslation() bool {
	return m.Language && !m.AffectsLink && len(m.Permissions) == 0
}

func parseManifest(data []byte) (Manifest, error) {
	m := Manifest{API: 1, Profile: AddsContent}
	file, err := document.Parse(manifestFile, data)
	if err != nil {
		return m, err
	}
	if err := checkFormat(file, "api", apiVersion); err != nil {
		return m, err
	}
	if err := file.Decode(&m); err != nil {
		return m, err
	}
	if file.Root["affects_link"] == nil {
		m.AffectsLink = m.Profile != AddsContent && !m.Language
	}
	check := checker{file: file}
	check.id(m.ID, "id")
	check.text(m.Name, 1, 48, "name")
	check.version(m.Version, "version")
	check.text(m.Author, 0, 64, "author")
	check.text(m.Category, 0, 32, "category")
	check.text(m.GitHub, 0, maxAddress, "github")
	check.text(m.Description, 0, 600, "description")
	check.that(len(m.Dependencies)+len(m.Optional)+len(m.Conflicts) <= maxRequirements,
		fmt.Sprintf("a mod names at most %d others, with its optional ones and conflicts", maxRequirements), "dependencies")
	check.that(len(m.Options) <= maxOptions, fmt.Sprintf("a mod has at most %d", maxOptions), "options")
	for _, name := range slices.Sorted(maps.Keys(m.Options)) {
		m.Options[name].check(&check, name)
	}
	return m, check.err
}
