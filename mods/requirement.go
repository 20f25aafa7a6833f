package mods

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// Range is a range of versions, such as ">=1.2, <2". The zero Range holds all.
// It is parsed at each use, as that form is a hundred times the size of the text.
type Range struct{ text string }

// UnmarshalText parses a range.
func (r *Range) UnmarshalText(text []byte) error {
	r.text = strings.TrimSpace(string(text))
	if _, err := semver.NewConstraint(r.text); err != nil {
		return fmt.Errorf(`%.40q is not a range of versions like ">=1.2" or "^1"`, text)
	}
	return nil
}

// MarshalText gives the range as it was written.
func (r Range) MarshalText() ([]byte, error) { return []byte(r.text), nil }

// holds tells whether a version is in the range.
func (r Range) holds(version string) bool {
	if r.text == "" {
		return true
	}
	constraints, badRange := semver.NewConstraint(r.text)
	v, badVersion := semver.NewVersion(version)
	return badRange == nil && badVersion == nil && constraints.Check(v)
}

// Requirement names another mod, as "id" or "id@range".
type Requirement struct {
	ID       string
	versions Range
}

var idPattern = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// UnmarshalText parses a requirement.
func (r *Requirement) UnmarshalText(text []byte) error {
	id, versions, ranged := strings.Cut(string(text), "@")
	if r.ID = strings.TrimSpace(id); !idPattern.MatchString(r.ID) {
		return fmt.Errorf(`%.40q is not like "some-mod" or "some-mod@>=1.2"`, text)
	}
	if !ranged {
		return nil
	}
	return r.versions.UnmarshalText([]byte(versions))
}

func (r Requirement) String() string { return strings.TrimSpace(r.ID + " " + r.versions.text) }

// MarshalText gives the requirement as a manifest has it.
func (r Requirement) MarshalText() ([]byte, error) {
	return []byte(strings.TrimSuffix(r.ID+"@"+r.versions.text, "@")), nil
}

// MetBy tells whether a version of a mod is one that the requirement names.
func (r Requirement) MetBy(id, version string) bool { return id == r.ID && r.versions.holds(version) }

// HoldsThisGame tells whether the range includes [GameVersion].
func (r Range) HoldsThisGame() bool { return r.holds(GameVersion) }

// IsID tells whether a text can be the id of a mod or a cart.
func IsID(text string) bool { return idPattern.MatchString(text) }
