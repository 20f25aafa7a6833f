package world

import (
	"maps"
	"slices"
	"time"

	"linklings/battle"
)

// Limits on what a player carries.
const (
	TicksPerSecond = 60
	BoxSize        = 30
	BoxCount       = 16
	maxMoney       = 999_999
	maxStack       = 99
)

// State is a player's whole progress: what a save slot stores. With only a
// Name it is a new game.
type State struct {
	Name    string              `json:"name"`
	Trainer int                 `json:"trainer"` // the number that marks their catches
	Party   []battle.Creature   `json:"party"`
	Boxes   [][]battle.Creature `json:"boxes"`
	Bag     map[string]int      `json:"bag"`
	Money   int                 `json:"money"`
	Flags   map[string]int      `json:"flags"`
	Seen    map[string]bool     `json:"seen"`
	Caught  map[string]bool     `json:"caught"`
	Badges  []string            `json:"badges"`
	Place   Place               `json:"place"`
	Rest    Place               `json:"rest"`            // where a blackout ends
	Quiet   int                 `json:"quiet,omitempty"` // steps left without wild creatures
	Ticks   int64               `json:"ticks"`           // play time

	// Look is what the player chose, if anything. Draw them by [Region.LookOf].
	Look string `json:"look,omitempty"`

	// Maps is a digest of the maps that Place and Rest were on.
	Maps string `json:"maps,omitempty"`

	// Bought counts, by item, all that was ever bought in shops.
	Bought   map[string]int `json:"bought,omitempty"`
	Advances Advances       `json:"advances,omitzero"`
	Nursery  Nursery        `json:"nursery,omitzero"`

	Difficulty    Difficulty    `json:"difficulty,omitempty"`
	ChallengeMode ChallengeMode `json:"challenge_mode,omitzero"`

	Towers Towers     `json:"towers,omitempty"`
	Fame   HallOfFame `json:"fame,omitempty"`

	// TestSave is set for good once a [Developer] has changed anything. Every creature is
	// then Built, so that nothing conjured passes for earned in a trade or a link battle.
	TestSave bool `json:"test_save,omitempty"`

	// Club is what link play has brought.
	Club Club `json:"club,omitzero"`

	// ModData is what each mod's scripts have stored, by mod id.
	ModData map[string]map[string]string `json:"mod_data,omitempty"`
}

// Place is a cell of a map and a way to face.
type Place struct {
	Map    string    `json:"map"`
	X      int       `json:"x"`
	Y      int       `json:"y"`
	Facing Direction `json:"facing"`
}

// PlayTime is how long the adventure has been played.
func (s *State) PlayTime() time.Duration {
	return time.Duration(s.Ticks/TicksPerSecond) * time.Second
}

// Clone returns a copy that shares nothing with s.
func (s *State) Clone() *State {
	c := *s
	c.Party, c.Boxes = cloneCreatures(s.Party), slices.Clone(s.Boxes)
	for i, box := range c.Boxes {
		c.Boxes[i] = cloneCreatures(box)
	}
	c.Bag, c.Flags = maps.Clone(s.Bag), maps.Clone(s.Flags)
	c.Seen, c.Caught = maps.Clone(s.Seen), maps.Clone(s.Caught)
	c.Badges, c.Bought = slices.Clone(s.Badges), maps.Clone(s.Bought)
	c.Advances = Advances{slices.Clone(s.Advances.Creatures), maps.Clone(s.Advances.Items), maps.Clone(s.Advances.Unpaid)}
	c.Nursery = s.Nursery.clone()
	c.ChallengeMode = s.ChallengeMode.clone()
	c.Towers = s.Towers.clone()
	c.Fame = s.Fame.clone()
	c.Club = s.Club.clone()
	c.ModData = maps.Clone(s.ModData)
	for id, values := range c.ModData {
		c.ModData[id] = maps.Clone(values)
	}
	return &c
}

func cloneCreatures(list []battle.Creature) []battle.Creature {
	list = slices.Clone(list)
	for i := range list {
		list[i].Moves = slices.Clone(list[i].Moves)
	}
	return list
}

// Creatures lists the party, the boxes and the nursery. The pointers last until a
// creature is added, moved or removed.
func (s *State) Creatures() []*battle.Creature {
	var all []*battle.Creature
	for _, list := range slices.Concat([][]battle.Creature{s.Party}, s.Boxes, [][]battle.Creature{s.Nursery.Left}) {
		for i := range list {
			all = append(all, &list[i])
		}
	}
	return all
}

// Add puts a creature in the party, or else in the first box with room, and
// enters it in the catalogue. It returns the box, or -1 for the party. Past
// BoxCount it opens another box: nothing is ever turned away.
func (s *State) Add(c battle.Creature) int {
	c = s.Own(c)
	s.Record(c.Species)
	if len(s.Party) < battle.MaxParty {
		s.Party = append(s.Party, c)
		return -1
	}
	box := slices.IndexFunc(s.Boxes, func(b []battle.Creature) bool { return len(b) < BoxSize })
	if box < 0 {
		box, s.Boxes = len(s.Boxes), append(s.Boxes, nil)
	}
	s.Boxes[box] = append(s.Boxes[box], c)
	return box
}

// Own gives a creature as this state must hold it.
func (s *State) Own(c battle.Creature) battle.Creature {
	c.Built = c.Built || s.TestSave
	return c
}

// Record enters a species in the catalogue as caught.
func (s *State) Record(species string) {
	s.makeMaps()
	s.Seen[species], s.Caught[species] = true, true
}

func (s *State) makeMaps() {
	s.Bag, s.Flags = made(s.Bag), made(s.Flags)
	s.Seen, s.Caught = made(s.Seen), made(s.Caught)
}

func made[K comparable, V int | bool](m map[K]V) map[K]V {
	if m == nil {
		return map[K]V{}
	}
	return m
}
