package world

import "linklings/battle"

// Hooks lets mods' scripts take part in the adventure.
type Hooks interface {
	// Encounter may change a wild creature about to be met. No species means no meeting.
	Encounter(s *State, mapID, species string, level int) (string, int)
	// Say may swap the key of a line of dialogue.
	Say(s *State, key string) string
	// Command serves the script line "call NAME ARGS...", and returns lines to run next.
	// Their short text keys belong to scope.
	Command(s *State, scope, name string, args []string) []string
	// Notify reports a moment, with name and value pairs: enter (map), step
	// (map, x, y), talk (map, thing), catch (species), heal, battle_end (result, trainer).
	Notify(s *State, event string, pairs ...string)
	// Battle hears the events of adventure battles.
	Battle(s *State, events []battle.Event)
}

// noHooks is a game without scripted mods.
type noHooks struct{}

func (noHooks) Encounter(_ *State, _, species string, level int) (string, int) {
	return species, level
}
func (noHooks) Say(_ *State, key string) string                   { return key }
func (noHooks) Command(*State, string, string, []string) []string { return nil }
func (noHooks) Notify(*State, string, ...string)                  {}
func (noHooks) Battle(*State, []battle.Event)                     {}
