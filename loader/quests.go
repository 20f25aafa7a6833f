//go:build !js

package loader

import (
	"slices"

	"linklings/game/world"
)

// sidelineGoals makes a side quest of each goal that a mod adds without saying
// what it is, unless the story is the mod's to tell: it is a total conversion,
// or no other story is left.
func (c *Content) sidelineGoals() {
	goals := c.data.world.Goals
	var unsaid []string
	hasStory := false
	for id, goal := range goals {
		owner := c.fold.records["goals"][id].writes[0].owner
		converts := slices.ContainsFunc(c.layers, func(l *layer) bool { return l.owner == owner && l.convertsAll })
		switch {
		case goal.Quest != "":
		case goal.Story || owner == "" || converts && mayLead(goal):
			hasStory = true
		default:
			unsaid = append(unsaid, id)
		}
	}
	for _, id := range unsaid {
		if goal := goals[id]; hasStory || !mayLead(goal) {
			goal.Quest = id
			goals[id] = goal
		}
	}
}

// mayLead tells whether a goal has the shape of a step of the story.
func mayLead(goal world.Goal) bool { return goal.If == "" && len(goal.Route) > 0 }
