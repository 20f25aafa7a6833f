package world

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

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
	caps      []string // the trainers who set the level cap
	capsIf    map[string]condition
	shops     map[string][]shopItem
	abilities map[string]condition
	uses      map[string]use
	rewards   map[string]*reward
	goals     []goal // of the story, in order
	quests    []sideQuest
	stones    []stone
	start     *thing
	opening   *script
	digest    func() string // of the maps; only an adventure asks, so an arena does not pay for it
	// alternatives lists the species of the gifts that share each choice.
	alternatives map[string][]string
}

type goal struct {
	Goal
	id    string
	flag  string // set once a side quest's goal is done
	when  condition
	done  condition
	route []*thing
}

type shopItem struct {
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
	choices        []offer
	cells          int // of the maps so far, and of the things on them
}

// Compile links the records to each other and to the battle rules. Its error
// joins one *Problem for each fault.
func Compile(data *Data, rules *battle.Rules) (*Region, error) {
	c := &compiler{Region: &Region{
		data: data, rules: rules, tiles: map[string]*tile{}, areas: map[string]*area{},
		scripts: map[string]*script{}, teams: map[string][]member{}, shops: map[string][]shopItem{},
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
	c.digest = sync.OnceValue(c.digestMaps)
	c.alternatives = map[string][]string{}
	for _, gift := range c.choices {
		c.alternatives[gift.choice] = append(c.alternatives[gift.choice], gift.species)
	}
	return c.Region, nil
}

func (c *compiler) link() {
	records(c, "tiles", c.tiles, c.linkTile)
	records(c, "maps", c.areas, c.linkArea)
	records(c, "maps", c.areas, c.linkWeather)
	records(c, "scripts", c.data.Scripts, func(id string, s Script) { c.scripts[id] = c.script("run", id, nil, s.Run) })
	records(c, "abilities", c.data.Abilities, func(id string, a Ability) { c.abilities[id] = c.condition(strings.Fields(a.If)) })
	records(c, "items", c.data.Items, func(id string, item Item) { c.uses[id] = c.use(item) })
	records(c, "trainers", c.data.Trainers, c.linkTrainer)
	records(c, "trainers", c.data.Trainers, func(_ string, t Trainer) { c.linkBoss(t.Boss) })
	records(c, "trainers", c.data.Trainers, c.linkTactics)
	c.capsIf = map[string]condition{}
	records(c, "trainers", c.data.Trainers, func(id string, t Trainer) { c.capsIf[id] = c.condition(strings.Fields(t.CapsIf)) })
	records(c, "towers", c.data.Towers, c.linkTower)
	records(c, "shops", c.data.Shops, c.linkShop)
	c.linkRewards()
	records(c, "goals", c.data.Goals, c.linkGoal)
	slices.SortStableFunc(c.goals, func(a, b goal) int { return cmp.Compare(a.Order, b.Order) })
	c.gatherQuests()
	// Content with no maps at all is for link play alone.
	if c.kind, c.id, c.part = "start", "", ""; len(c.areas) > 0 {
		if c.start = c.place(c.data.Start.At); c.start != nil {
			c.opening = c.script("script", "start", c.start.area, c.data.Start.Script)
		}
		c.linkStones()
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
	if len(c.problems) == maxProblems {
		return
	}
	p := &Problem{Kind: c.kind, ID: c.id, Detail: fmt.Sprintf(format, args...)}
	if c.part != "" {
		p.Detail = c.part + ": " + p.Detail
	}
	if !slices.ContainsFunc(c.problems, func(old *Problem) bool { return old.Error() == p.Error() }) {
		c.problems = append(c.problems, p)
	}
}

// lacks is fault for a name that is not among those known.
func (c *compiler) lacks(format, word string, known iter.Seq[string]) {
	c.faultAbout(word, known, format, word)
}

func (c *compiler) faultAbout(word string, known iter.Seq[string], format string, args ...any) {
	before := len(c.problems)
	c.fault(format, args...)
	if len(c.problems) > before && known != nil {
		c.problems[before].Word, c.problems[before].Known = word, slices.Collect(known)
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
		c.lacks("there is no tile %q", id, maps.Keys(c.tiles))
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
		c.lacks("there is no place %q: write MAP.THING", name, c.places)
	}
	return t
}

func (r *Region) places(yield func(string) bool) {
	for _, a := range r.areas {
		for _, t := range a.things {
			if !yield(t.name()) {
				return
			}
		}
	}
}
