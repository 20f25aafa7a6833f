package world

import (
	"image"
	"maps"
	"slices"
	"strings"
)

// Shortcuts finds all that a player could get to without hearing some line of
// the story, so that a test can prove that no scene is ever skipped. It errs on
// the player's side: they win every battle, solve every puzzle, stop anywhere on
// ice, and do things in whatever order suits them.
type Shortcuts struct {
	*Region
	reached perCell[bool]
	entered map[*area]bool
	// havens are where fast travel or a blackout can end.
	havens map[mapCell]bool
	// undecided are the reached cells where something may yet change.
	undecided []mapCell
	// most is the highest that each flag can have been, with the like of item:ID, and said:KEY.
	most  map[string]int
	unset map[string]bool // flags that some script takes back

	known    *State
	withheld string
	standing mapCell
	grew     bool
}

// NewShortcuts starts from a new game.
func (r *Region) NewShortcuts() *Shortcuts {
	s := &Shortcuts{Region: r, havens: map[mapCell]bool{}, most: map[string]int{}, unset: map[string]bool{}}
	for key := range r.newChecker(Resources{}).said {
		switch verb, word := key[0], key[1]; verb {
		case "clear", "toggle", "add":
			s.unset[word] = true
		case "take":
			s.unset["item:"+word] = true
		}
	}
	return s
}

// Without adds all that can be done without hearing the text of a key, from a
// later point of the story that every player must pass.
func (s *Shortcuts) Without(key string, from *State) *Shortcuts {
	later := &Shortcuts{
		Region: s.Region, entered: map[*area]bool{}, havens: maps.Clone(s.havens),
		most: maps.Clone(s.most), unset: s.unset, known: from, withheld: key,
	}
	later.come(mapCell{s.areas[from.Place.Map], image.Pt(from.Place.X, from.Place.Y)})
	for haven := range s.havens {
		later.come(haven)
	}
	later.explore()
	return later
}

func (s *Shortcuts) explore() {
	for s.grew = true; s.grew; {
		s.grew = false
		var still []mapCell
		for len(s.undecided) > 0 {
			last := len(s.undecided) - 1
			at := s.undecided[last]
			s.undecided = s.undecided[:last]
			if s.visit(at) {
				still = append(still, at)
			}
		}
		s.undecided = still
	}
}

// CanHear tells whether the text of a key can have been heard by now.
func (s *Shortcuts) CanHear(key string) bool { return s.most["said:"+key] > 0 }

// CanFinish tells whether a goal of the story can be done by now.
func (s *Shortcuts) CanFinish(id string) bool {
	return slices.ContainsFunc(s.goals, func(g goal) bool { return g.id == id && s.may(g.done) })
}

func (s *Shortcuts) come(to mapCell) {
	if reached := s.reached.at(to); !*reached {
		*reached, s.undecided = true, append(s.undecided, to)
	}
}

func (s *Shortcuts) allow(counter string, value int) {
	if s.most[counter] < value {
		s.most[counter], s.grew = value, true
	}
}

// visit does all that can be done from a cell, and tells whether it is worth coming back.
func (s *Shortcuts) visit(at mapCell) (again bool) {
	s.standing = at
	if !s.entered[at.area] || len(at.area.thingsAt(at.cell)) > 0 {
		again = true
		if s.play(at.area.enter, nil) == 0 {
			return true
		}
		s.entered[at.area] = true
		s.allow("been:"+at.area.id, maxMoney)
		if landing := at.area.thing(at.area.Landing); landing != nil {
			s.havens[mapCell{at.area, landing.cells[0]}] = true
			s.come(mapCell{at.area, landing.cells[0]})
		}
	}
	if !s.stepOn(at) {
		return true
	}
	for _, d := range directions() {
		next := at.beside(d)
		if next.area == nil {
			continue
		}
		kind := next.area.cell(next.cell)
		again = again || kind.Ability != "" && !*s.reached.at(next) || kind.Counter || len(next.area.thingsAt(next.cell)) > 0
		again = s.swing(at, d) || again
		s.talkTo(next)
		if kind.Counter {
			s.talkTo(next.beside(d))
		}
		if slices.ContainsFunc(s.tilesAt(next), func(t *tile) bool { return Direction(t.Ledge) == d }) && s.passable(next.beside(d)) {
			s.come(next.beside(d))
		}
		if s.passable(next) {
			s.come(next)
		}
	}
	return again
}

// stepOn runs a cell's triggers and takes its door. It tells whether the player can walk on.
func (s *Shortcuts) stepOn(at mapCell) bool {
	things, free := at.area.thingsAt(at.cell), true
	for _, t := range things {
		if t.step != nil && s.mayExist(t) && s.play(t.step, t)&(wentOn|stopped) == 0 && s.mustExist(t) {
			free = false
		}
	}
	for _, t := range things {
		if free && t.to != nil && s.mayExist(t) {
			s.come(t.through(at.cell))
		}
	}
	return free
}

func (s *Shortcuts) talkTo(at mapCell) {
	if at.area == nil {
		return
	}
	for _, t := range at.area.thingsAt(at.cell) {
		switch {
		case !s.mayExist(t):
		case t.item != "":
			s.allow("item:"+t.item, maxMoney)
			s.allow(t.gone, maxMoney)
			s.play(t.talk, t)
		case t.talk != nil:
			s.play(t.talk, t)
		case t.Trainer != "":
			s.allow("beat:"+t.Trainer, maxMoney)
		}
	}
}

func (s *Shortcuts) tilesAt(at mapCell) []*tile {
	var tiles []*tile
	for _, t := range at.area.thingsAt(at.cell) {
		if t.tile != nil && s.mayExist(t) {
			tiles = append(tiles, t.tile)
			if s.mustExist(t) {
				return tiles
			}
		}
	}
	return append(tiles, at.area.cell(at.cell))
}

func (s *Shortcuts) passable(at mapCell) bool {
	if at.area == nil {
		return false
	}
	things := at.area.thingsAt(at.cell)
	if slices.ContainsFunc(things, func(t *thing) bool { return t.blocks() && t.Wander == 0 && s.mustExist(t) }) {
		return false
	}
	return slices.ContainsFunc(things, func(t *thing) bool { return t.to != nil && s.mayExist(t) }) ||
		slices.ContainsFunc(s.tilesAt(at), func(t *tile) bool {
			if t.Ability != "" {
				return s.may(s.abilities[t.Ability])
			}
			return !t.Solid && t.Ledge == ""
		})
}

func (s *Shortcuts) mayExist(t *thing) bool  { return s.may(t.when) }
func (s *Shortcuts) mustExist(t *thing) bool { return s.most[t.gone] == 0 && s.must(t.when) }

func (s *Shortcuts) may(c condition) bool {
	return anyHolds(c, func(t term) bool { holds, _ := s.outcomes(t); return holds })
}

func (s *Shortcuts) must(c condition) bool {
	return anyHolds(c, func(t term) bool { _, fails := s.outcomes(t); return !fails })
}

func anyHolds(c condition, holds func(term) bool) bool {
	fails := func(t term) bool { return !holds(t) }
	return len(c) == 0 || slices.ContainsFunc(c, func(terms []term) bool { return !slices.ContainsFunc(terms, fails) })
}

// outcomes tells whether a term can hold, and whether it can fail.
func (s *Shortcuts) outcomes(t term) (holds, fails bool) {
	least, most := s.span(t)
	switch t.compare {
	case ">=":
		holds, fails = most >= t.number, least < t.number
	case "<":
		holds, fails = least < t.number, most >= t.number
	default:
		holds, fails = least <= t.number && t.number <= most, least != t.number || most != t.number
	}
	if t.not {
		return fails, holds
	}
	return holds, fails
}

// span gives the least and the most that a term's counter can be.
func (s *Shortcuts) span(t term) (least, most int) {
	counter := strings.TrimPrefix(t.kind+":"+t.id, ":")
	switch {
	case counter == "badges":
		for _, badge := range s.data.Start.Badges {
			most += one(s.most["badge:"+badge] > 0)
		}
		return len(s.known.Badges), most
	case builtIn(counter), t.kind == "has", t.kind == "caught", t.kind == "facing":
		return 0, maxMoney
	}
	known := s.count(s.known, t)
	return one(known > 0 && !s.unset[counter] && counter[0] != '_'), max(known, s.most[counter])
}
