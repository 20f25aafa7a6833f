package tiled

import "regexp"

const maxParts = 100_000 // elements in an XML file

const (
	orthogonal = "orthogonal"
	aboutIDs   = "a map's id is up to 40 small letters, digits, _ and -"
)

var mapID = regexp.MustCompile(`^[a-z0-9_-]{1,40}$`)
