package world

import (
	"slices"
	"strconv"

	"linklings/battle"
)

const (
	nurseryPlaces = 2
	// The steps to an egg for a pair with a type in common, and for any other.
	fondSteps   = 150
	politeSteps = 400
)

// Nursery is the creatures that the player has left there, and the eggs that they carry.
type Nursery struct {
	Left  []battle.Creature `json:"left,omitempty"`
	Steps int               `json:"steps,omitempty"` // since the pair met, or last had an egg
	Eggs  []Egg             `json:"eggs,omitempty"`
}

func (n Nursery) clone() Nursery {
	n.Left, n.Eggs = cloneCreatures(n.Left), slices.Clone(n.Eggs)
	for i := range n.Eggs {
		n.Eggs[i].Young.Moves = slices.Clone(n.Eggs[i].Young.Moves)
	}
	return n
}

// All lists the creatures that were left and the young in the eggs.
func (n Nursery) All() []battle.Creature {
	all := slices.Clone(n.Left)
	for _, egg := range n.Eggs {
		all = append(all, egg.Young)
	}
	return all
}

// Overfull reports more than any game puts there.
func (n Nursery) Overfull() bool { return len(n.Left) > nurseryPlaces || len(n.Eggs) > MaxEggs }

func (n *Nursery) dropEgg(youngID string) {
	n.Eggs = slices.DeleteFunc(n.Eggs, func(e Egg) bool { return e.Young.ID == youngID })
}

// A nurseryVisit is the talk that the script command "nursery" begins.
type nurseryVisit struct {
	*Adventure
	keeper string
}

func (v nurseryVisit) line(key string, c *battle.Creature) Prompt {
	return Prompt{Kind: Say, Speaker: v.keeper, Key: key, Creature: c}
}

func (v nurseryVisit) remark(key string, c *battle.Creature) { v.put(v.line(key, c), nil) }

func (v nurseryVisit) begin() {
	n := &v.state.Nursery
	mother, father, steps := v.pair()
	switch {
	case v.state.ChallengeMode.On && len(n.Left) == 0: // an egg would get round its one catch in each area
		v.remark("nursery.challenge", nil)
		return
	case len(n.Left) == 0:
	case len(n.Left) == 1:
		v.remark("nursery.alone", new(n.Left[0]))
	case steps == 0 || n.Steps < steps:
		v.remarkOnPair(steps)
	case len(n.Eggs) >= MaxEggs:
		v.remark("nursery.hands_full", nil)
	default:
		n.Eggs, n.Steps = append(n.Eggs, v.lay(mother, father)), 0
		v.remark("nursery.found", nil)
		v.sound("item")
		v.then(func() { v.stage.Picture = "egg" })
		v.tell("nursery.got")
		v.then(func() { v.stage.Picture = "" })
	}
	v.offer()
}

// pair gives the parents and the steps to their egg, or no steps if there can be none.
func (v nurseryVisit) pair() (mother, father battle.Creature, steps int) {
	left := v.state.Nursery.Left
	find := func(gender battle.Gender) int {
		return slices.IndexFunc(left, func(c battle.Creature) bool { return v.rules.Gender(c) == gender })
	}
	female, male := find(battle.Female), find(battle.Male)
	if female < 0 || male < 0 {
		return mother, father, 0
	}
	mother, father = left[female], left[male]
	hers, _ := v.rules.Species(mother.Species)
	his, _ := v.rules.Species(father.Species)
	if slices.ContainsFunc(hers.Types, func(kind string) bool { return slices.Contains(his.Types, kind) }) {
		return mother, father, fondSteps
	}
	return mother, father, politeSteps
}

func (v nurseryVisit) remarkOnPair(steps int) {
	switch steps {
	case 0:
		v.remark("nursery.no_eggs", nil)
	case fondSteps:
		v.remark("nursery.fond", nil)
	default:
		v.remark("nursery.polite", nil)
	}
}

func (v nurseryVisit) offer() {
	question := Prompt{Kind: Choose, Speaker: v.keeper, Key: "nursery.offer"}
	var deeds []func()
	add := func(option string, deed func()) {
		question.Options, deeds = append(question.Options, option), append(deeds, deed)
	}
	if len(v.state.Nursery.Left) < nurseryPlaces {
		add("nursery.leave", func() { v.pick("nursery.pick", v.leave) })
	}
	if len(v.state.Nursery.Left) > 0 {
		add("nursery.fetch", func() { v.fetch(0) })
	}
	add("nursery.go", func() { v.remark("nursery.goodbye", nil) })
	v.put(question, func(n int) { deeds[n]() })
}

func (v nurseryVisit) leave(slot int) {
	c := v.state.Party[slot]
	if v.inTrade(c) {
		v.tell(string(errInTrade))
		return
	}
	if v.change(func(s *State) { s.take(Slot{InParty, slot}) }) != nil {
		v.remark("nursery.last_one", &c)
		return
	}
	n := &v.state.Nursery
	v.rules.Heal(&c)
	n.Left, n.Steps = append(n.Left, c), 0
	v.sound("cry." + c.Species)
	v.remark("nursery.left", &c)
	if len(n.Left) < nurseryPlaces {
		v.offer()
		return
	}
	_, _, steps := v.pair()
	v.remarkOnPair(steps)
}

// fetch offers back each creature from a place on.
func (v nurseryVisit) fetch(place int) {
	n := &v.state.Nursery
	if place >= len(n.Left) {
		v.remark("nursery.goodbye", nil)
		return
	}
	c := n.Left[place]
	v.confirm(v.line("nursery.take", &c), func(yes bool) {
		if !yes {
			v.fetch(place + 1)
			return
		}
		back := n.Left[place]
		n.Left, n.Steps = slices.Delete(n.Left, place, place+1), 0
		box := v.state.Add(back)
		v.sound("cry." + back.Species)
		v.tellOf(&back, "nursery.back")
		if box >= 0 {
			v.tellOf(&back, "world.boxed", "box", strconv.Itoa(box+1))
		}
		v.fetch(place)
	})
}
