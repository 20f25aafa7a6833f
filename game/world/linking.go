package world

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
)

func (c *compiler) linkTile(id string, t *tile) {
	if t.Under != "" {
		t.under = c.tile(t.Under)
	}
	if len(t.Size) == 2 && min(t.Size[0], t.Size[1]) > 0 && max(t.Size[0], t.Size[1]) <= 16 {
		t.size, t.Stands = image.Pt(t.Size[0], t.Size[1]), true
	} else if t.Size != nil {
		c.fault("size is [across, down], each from 1 to 16")
	}
	if t.Shift != nil && len(t.Shift) != 2 {
		c.fault("shift is [right, down]")
	}
	c.optional("direction", t.Ledge)
	c.optional("direction", t.Push)
	c.optional("ability", t.Ability)
	c.linkPost(t)
	t.script = c.script("script", id, nil, t.Script)
}

func (c *compiler) linkArea(id string, a *area) {
	if a.Landing != "" {
		c.word("thing", a.Landing, a)
	}
	if a.Spot != nil && len(a.Spot) != 2 {
		c.fault("spot is [x, y]")
	}
	a.enter = c.script("enter", id, a, a.Enter)
	c.joinAreas(a)
	a.wild = map[string][]wildEntry{}
	for _, list := range slices.Sorted(maps.Keys(a.Wild)) {
		c.part = "wild." + list
		for _, text := range a.Wild[list] {
			a.wild[list] = append(a.wild[list], c.wildEntry(text))
		}
	}
	for _, t := range a.things {
		c.linkThing(t)
	}
}

func (c *compiler) linkThing(t *thing) {
	c.part = "things." + t.id
	t.when = c.condition(strings.Fields(t.If))
	c.optional("direction", t.Face)
	c.optional("trainer", t.Trainer)
	t.Look = cmp.Or(t.Look, c.data.Trainers[t.Trainer].Look)
	if len(t.Look) > maxLook {
		c.exceed("the name of a look may be %d bytes long at most", maxLook)
	} else if t.Look != "" {
		t.sheet = t.Look + ".sheet"
	}
	if t.Tile != "" {
		t.tile = c.tile(t.Tile)
	}
	if t.To != "" {
		t.to = c.place(t.To)
	}
	if t.Look != "" && len(t.cells) > 1 {
		c.fault("a person stands in one cell, but %q marks %d", t.At, len(t.cells))
	}
	if t.Item != "" {
		item, count, counted := strings.Cut(t.Item, " ")
		c.word("item", item, nil)
		if t.item, t.count = item, 1; counted {
			t.count = c.number(count, 1, maxStack)
		}
		if !t.Hidden {
			t.Picture = cmp.Or(t.Picture, "parcel")
		}
	}
	talk := t.Talk
	if talk == "" && t.Item == "" && t.Trainer == "" && t.blocks() {
		talk = "say " + t.id
	}
	t.talk = c.script("things."+t.id+".talk", t.area.id, t.area, talk)
	t.step = c.script("things."+t.id+".step", t.area.id, t.area, t.Step)
}

func (c *compiler) wildEntry(text string) wildEntry {
	words := strings.Fields(text)
	if len(words) < 3 {
		c.fault("%q is not \"SPECIES LOW-HIGH WEIGHT [CONDITION]\"", text)
		return wildEntry{}
	}
	c.word("species", words[0], nil)
	low, high, _ := strings.Cut(words[1], "-")
	e := wildEntry{species: words[0], low: c.number(low, 1, battle.MaxLevel), weight: c.number(words[2], 1, 10_000)}
	e.high, e.when = c.number(cmp.Or(high, low), e.low, battle.MaxLevel), c.condition(words[3:])
	return e
}

func (c *compiler) linkTrainer(id string, t Trainer) {
	if len(t.Team) == 0 || len(t.Team) > battle.MaxParty {
		c.fault("a team has 1 to %d members", battle.MaxParty)
	}
	for _, text := range t.Team {
		l := line{verb: "gift", args: strings.Fields(text)}
		if len(l.args) < 2 {
			c.fault("%q is not \"SPECIES LEVEL [MOVE...] [@ITEM]\"", text)
			continue
		}
		c.line(l, nil)
		c.teams[id] = append(c.teams[id], parseMember(l.args))
	}
}

// parseMember reads words that have been checked.
func parseMember(words []string) member {
	m := member{species: words[0]}
	m.level, _ = strconv.Atoi(words[1])
	for _, word := range words[2:] {
		if item, held := strings.CutPrefix(word, "@"); held {
			m.item = item
		} else {
			m.moves = append(m.moves, word)
		}
	}
	return m
}

func (c *compiler) linkShop(id string, s Shop) {
	for _, text := range s.Sells {
		item, when, _ := strings.Cut(text, " ")
		if c.word("item", item, nil) && c.data.Items[item].Price <= 0 {
			c.fault("%s has no price", item)
		}
		c.shops[id] = append(c.shops[id], shopItem{item, c.condition(strings.Fields(when))})
	}
}
