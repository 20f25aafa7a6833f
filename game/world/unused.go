package world

import (
	"maps"
	"slices"

	"linklings/battle"
)

// leads are the ways in which records lead to others.
type leads struct {
	goalThings map[*thing]bool // of doors and of goals' routes
	numbered   map[int][]string
	learnt     map[string]bool // moves
	learnsAll  bool
}

func (r *Region) findLeads() leads {
	l := leads{goalThings: map[*thing]bool{}, numbered: map[int][]string{}, learnt: map[string]bool{}}
	for _, a := range r.areas {
		for _, t := range a.things {
			l.goalThings[t.to] = true
		}
	}
	for _, g := range r.allGoals() {
		for _, t := range g.route {
			l.goalThings[t] = true
		}
	}
	for _, s := range r.rules.Dataset().Species {
		number := r.data.Species[s.ID].Number
		l.numbered[number] = append(l.numbered[number], s.ID)
		l.learnsAll = l.learnsAll || len(s.Learnset)+len(s.Teachable) == 0
		for _, entry := range s.Learnset {
			l.learnt[entry.Move] = true
		}
		for _, move := range s.Teachable {
			l.learnt[move] = true
		}
	}
	return l
}

func (r *Region) allGoals() []goal {
	all := slices.Clone(r.goals)
	for _, q := range r.quests {
		all = append(all, q.goals...)
	}
	return all
}

func (l leads) isLearnt(move string) bool { return l.learnsAll || l.learnt[move] }

// conditions lists every condition there is.
func (m *remarker) conditions() (all []condition) {
	m.eachScript(func(s *script) { s.each(func(l line) { all = append(all, l.when) }) })
	for _, a := range m.areas {
		for _, t := range a.things {
			all = append(all, t.when)
		}
		for _, list := range a.wild {
			for _, e := range list {
				all = append(all, e.when)
			}
		}
	}
	for _, wares := range m.shops {
		for _, ware := range wares {
			all = append(all, ware.when)
		}
	}
	for _, s := range m.stones {
		all = append(all, s.awake)
	}
	for _, a := range m.areas {
		for _, line := range a.weather {
			all = append(all, line.when)
		}
	}
	all = slices.AppendSeq(all, maps.Values(m.capsIf))
	for _, u := range m.uses {
		all = append(all, u.tows)
	}
	for _, when := range m.abilities {
		all = append(all, when)
	}
	for _, r := range m.rewards {
		all = append(all, r.when)
	}
	for _, g := range m.allGoals() {
		all = append(all, g.when, g.done)
	}
	return all
}

// tested has each flag that a condition tests, and each other counter with its kind, as in item:tonic.
func (m *remarker) tested() map[string]bool {
	tested := map[string]bool{}
	for _, when := range m.conditions() {
		for _, t := range slices.Concat(when...) {
			if t.kind == "" {
				tested[t.id] = true
			} else {
				tested[t.kind+":"+t.id] = true
			}
		}
	}
	return tested
}

func (m *remarker) unusedRecords() {
	placed, tilesets, abilities, trainers := map[*tile]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, a := range m.areas {
		tilesets[a.Tileset], placed[a.ground], placed[a.border] = true, true, true
		for _, t := range a.cells {
			placed[t] = true
		}
		for _, t := range a.things {
			placed[t.tile], trainers[t.Trainer] = true, true
		}
	}
	for _, set := range m.data.Tilesets {
		for _, id := range set.Legend { // which offers it to the maps of other mods
			placed[m.tiles[id]] = true
		}
	}
	for _, t := range m.tiles {
		placed[t.under], abilities[t.Ability], abilities[t.Swing] = true, true, true
	}
	records(&m.compiler, "tiles", m.tiles, func(_ string, t *tile) { m.unless(placed[t], "", "no map or tileset has this tile") })
	records(&m.compiler, "tilesets", m.data.Tilesets, func(id string, _ Tileset) { m.unless(tilesets[id], "", "no map has this tileset") })
	records(&m.compiler, "abilities", m.abilities, func(id string, _ condition) { m.unless(abilities[id], "", "no tile has this ability") })
	records(&m.compiler, "scripts", m.scripts, func(id string, _ *script) { m.unless(m.mayDo(id, "run"), "", "nothing runs this script") })
	records(&m.compiler, "towers", m.data.Towers, func(id string, _ Tower) { m.unless(m.mayDo(id, "tower"), "", `no script opens it with "tower %s"`, id) })
	records(&m.compiler, "shops", m.data.Shops, func(id string, shop Shop) {
		m.unless(m.mayDo(id, "shop"), "", `no script opens it with "shop %s"`, id)
		m.unless(len(shop.Sells) > 0, "", "it sells nothing")
	})
	records(&m.compiler, "trainers", m.teams, func(id string, _ []member) {
		m.unless(trainers[id] || m.mayDo(id, "fight", "spar"), "", "no thing is this trainer, and no script fights them")
	})
	m.kind, m.id, m.part = "start", "", ""
	for _, badge := range m.data.Start.Badges {
		m.unless(m.mayDo(badge, "badge"), "badges", "no script gives the badge %q", badge)
	}
	m.unusedItems()
	m.unusedRewards()
	m.unusedMoves()
}

func (m *remarker) unusedItems() {
	needed := m.tested()
	for _, s := range m.rules.Dataset().Species {
		for _, e := range s.Evolutions {
			needed["item:"+e.Item] = true
		}
	}
	records(&m.compiler, "items", m.data.Items, func(id string, item Item) {
		held, _ := m.rules.Item(id) // which the team builder offers
		m.unless(held.Acts() || m.findable(id), "", "no shop, thing or script gives this item")
		m.unless(held.Acts() || item.Use != "" || item.Price > 0 || item.Keep || needed["item:"+id] || m.mayDo(id, "take"), "",
			"it has no use, effect or price, and nothing asks for it")
	})
}

func (m *remarker) unusedMoves() {
	dataset, carried := m.rules.Dataset(), map[string]bool{}
	for _, team := range m.teams {
		for _, member := range team {
			for _, move := range member.moves {
				carried[move] = true
			}
		}
	}
	moves := map[string]battle.Move{}
	for _, move := range dataset.Moves {
		moves[move.ID] = move
	}
	records(&m.compiler, "moves", moves, func(id string, _ battle.Move) {
		m.unless(m.isLearnt(id) || carried[id] || id == dataset.FallbackMove || m.mayDo(id, "gift", "wild"), "",
			"no species has this move in its learnset or teachable")
	})
}

// Calls tells whether some script calls a mod's command.
func (r *Region) Calls(command string) bool {
	return slices.Contains(slices.Collect(r.newChecker(Resources{}).firstWords("call")), command)
}
