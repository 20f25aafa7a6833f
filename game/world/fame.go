package world

import (
	"slices"

	"linklings/battle"
)

// maxTriumphs is how many the hall of fame keeps: the first, and the latest.
const maxTriumphs = 20

// A Triumph is an entry in the hall of fame.
type Triumph struct {
	Number int   `json:"number"` // from 1
	Ticks  int64 `json:"ticks"`  // of play
	// Team is likenesses, with only what it takes to draw and name them.
	Team []battle.Creature `json:"team"`
}

// HallOfFame is a player's triumphs, the oldest first.
type HallOfFame []Triumph

func (h HallOfFame) clone() HallOfFame {
	h = slices.Clone(h)
	for i := range h {
		h[i].Team = cloneCreatures(h[i].Team)
	}
	return h
}

// Creatures lists every likeness.
func (h HallOfFame) Creatures() []battle.Creature {
	var all []battle.Creature
	for _, t := range h {
		all = append(all, t.Team...)
	}
	return all
}

// InRange tells whether a game could have written it.
func (h HallOfFame) InRange() bool {
	wrong := func(t Triumph) bool { return t.Number < 1 || t.Ticks < 0 || len(t.Team) > battle.MaxParty }
	return len(h) <= maxTriumphs && !slices.ContainsFunc(h, wrong)
}

func (h HallOfFame) with(party []battle.Creature, ticks int64) HallOfFame {
	t := Triumph{Number: 1, Ticks: ticks}
	if len(h) > 0 {
		t.Number = min(h[len(h)-1].Number, maxMoney) + 1
	}
	for _, c := range party {
		t.Team = append(t.Team, battle.Creature{Species: c.Species, Nickname: c.Nickname, Level: c.Level, DVs: c.DVs})
	}
	if len(h) >= maxTriumphs {
		h = slices.Delete(h, 1, 2)
	}
	return append(h, t)
}

// honour enters the party in the hall of fame, and presents it.
func (g *Adventure) honour() {
	g.state.Fame = g.state.Fame.with(g.state.Party, g.state.Ticks)
	g.put(Prompt{Kind: Honour}, nil)
}

// showFame opens the hall of fame, if it has anyone in it.
func (g *Adventure) showFame() {
	if len(g.state.Fame) > 0 {
		g.put(Prompt{Kind: Fame}, nil)
	}
}
