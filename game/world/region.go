package world

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
)

// Region is the adventure's records, linked and checked. It never changes, and
// any number of games may share it.
type Region struct {
	data      *Data
	rules     *battle.Rules
	tiles     map[string]*tile
	areas     map[string]*area
	scripts   map[string]*script
	teams     map[string][]member
	shops     map[string][]ware
	abilities map[string]condition
	uses      map[string]use
	goals     []goal // in order
	start     *thing
	opening   *script
}

type goal struct {
	Goal
	id    string
	done  condition
	route []*thing
}

type ware struct {
	item string
	when condition
}

// member is a creature as content describes it.
type member struct {
	species string
	level   int
	moves   []string
	item    string
}

type wildEntry struct {
	species           string
	low, high, weight int
	when              condition
}

// compiler builds a Region, and notes each fault against the record in hand.
type compiler struct {
	*Region
	kind, id, part string
	problems       []*Problem
}

// Compile links the records to each other and to the battle rules. Its error
// joins one *Problem for each fault.
func Compile(data *Data, rules *battle.Rules) (*Region, error) {
	c := &compiler{Region: &Region{
		data: data, rules: rules, tiles: map[string]*tile{}, areas: map[string]*area{},
		scripts: map[string]*script{}, teams: map[string][]member{}, shops: map[string][]ware{},
		abilities: map[string]condition{}, uses: map[string]use{},
	}}
	for id, t := range data.Tiles {
		t.Picture, t.Group = cmp.Or(t.Picture, id), cmp.Or(t.Group, id)
		c.tiles[id] = &tile{Tile: t, id: id, size: image.Pt(1, 1)}
	}
	records(c, "maps", data.Maps, func(id string, m Map) {
		if a := c.buildArea(id, m); a != nil {
			c.areas[id] = a
		}
	})
	// With a map missing, every reference to it would be reported as well.
	if len(c.problems) == 0 {
		c.link()
	}
	if err := c.err(); err != nil {
		return nil, err
	}
	c.chart()
	return c.Region, nil
}

func (c *compiler) link() {
	records(c, "tiles", c.tiles, c.linkTile)
	records(c, "maps", c.areas, c.linkArea)
	records(c, "scripts", c.data.Scripts, func(id string, s Script) { c.scripts[id] = c.script("run", id, nil, s.Run) })
	records(c, "abilities", c.data.Abilities, func(id string, a Ability) { c.abilities[id] = c.condition(strings.Fields(a.If)) })
	records(c, "items", c.data.Items, func(id string, item Item) { c.uses[id] = c.use(item) })
	records(c, "trainers", c.data.Trainers, c.linkTrainer)
	records(c, "shops", c.data.Shops, c.linkShop)
	records(c, "goals", c.data.Goals, c.linkGoal)
	slices.SortStableFunc(c.goals, func(a, b goal) int { return cmp.Compare(a.Order, b.Order) })
	// Content with no maps at all is for link play alone.
	if c.kind, c.id, c.part = "start", "", ""; len(c.areas) > 0 {
		if c.start = c.place(c.data.Start.At); c.start != nil {
			c.opening = c.script("script", "start", c.start.area, c.data.Start.Script)
		}
	}
}

// records visits a kind's records in order of id.
func records[T any](c *compiler, kind string, all map[string]T, visit func(string, T)) {
	for _, id := range slices.Sorted(maps.Keys(all)) {
		c.kind, c.id, c.part = kind, id, ""
		visit(id, all[id])
	}
}

func (c *compiler) fault(format string, args ...any) {
	p := &Problem{c.kind, c.id, fmt.Sprintf(format, args...)}
	if c.part != "" {
		p.Detail = c.part + ": " + p.Detail
	}
	if !slices.ContainsFunc(c.problems, func(old *Problem) bool { return *old == *p }) {
		c.problems = append(c.problems, p)
	}
}

func (c *compiler) err() error {
	var all []error
	for _, p := range c.problems {
		all = append(all, p)
	}
	return errors.Join(all...)
}

func (c *compiler) tile(id string) *tile {
	if c.tiles[id] == nil {
		c.fault("there is no tile %q", id)
	}
	return c.tiles[id]
}

func (r *Region) find(place string) *thing {
	mapID, id, _ := strings.Cut(place, ".")
	if a := r.areas[mapID]; a != nil {
		return a.thing(id)
	}
	return nil
}

func (c *compiler) place(name string) *thing {
	t := c.find(name)
	if t == nil {
		c.fault("there is no place %q: write MAP.THING", name)
	}
	return t
}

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
	if t.Look = cmp.Or(t.Look, c.data.Trainers[t.Trainer].Look); t.Look != "" {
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
	if len(t.Team) == 0 || len(t.Team) > PartySize {
		c.fault("a team has 1 to %d members", PartySize)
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
		c.shops[id] = append(c.shops[id], ware{item, c.condition(strings.Fields(when))})
	}
}

func (c *compiler) linkGoal(id string, g Goal) {
	linked := goal{Goal: g, id: id, done: c.condition(strings.Fields(g.Done))}
	if g.Done == "" || len(g.Route) == 0 {
		c.fault("a goal needs done and route")
	}
	for _, place := range g.Route {
		linked.route = append(linked.route, c.place(place))
	}
	c.goals = append(c.goals, linked)
}

// neighbours lists the maps that a join or a door leads to.
func (a *area) neighbours() []*area {
	var next []*area
	for _, j := range a.joins {
		next = append(next, j.area)
	}
	for _, t := range a.things {
		if t.to != nil {
			next = append(next, t.to.area)
		}
	}
	return next
}

// chart gives every map the nearest spot on the region map.
func (r *Region) chart() {
	var queue []*area
	for _, id := range slices.Sorted(maps.Keys(r.areas)) {
		if a := r.areas[id]; a.Spot != nil {
			a.charted, queue = a, append(queue, a)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, next := range queue[0].neighbours() {
			if next.charted == nil {
				next.charted, queue = queue[0].charted, append(queue, next)
			}
		}
	}
}
