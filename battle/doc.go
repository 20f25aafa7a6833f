// Package battle holds the rules: the dataset, creatures, teams and their
// legality, both battle engines, the adventure's encounters and the AI.
//
// A battle is a pure function of a dataset, a ruleset, two teams, a seed and
// the choices made. Nothing here reads a clock or a file, uses a float, or
// depends on the order of a map.
package battle

// EngineVersion is the version of the rules. It is raised only when a recorded
// battle would play differently.
const EngineVersion = "1.0.0"

// The limits of a team.
const (
	MaxParty = 6
	MaxMoves = 4
	MaxLevel = 100
)
