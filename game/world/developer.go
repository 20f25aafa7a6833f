package world

import (
	"image"
	"maps"
	"slices"
	"strings"

	"linklings/battle"
)

// A Developer changes an adventure at will, for someone who is making a mod.
// Each change needs the player to be Free, and makes the state a TestSave.
type Developer struct{ game *Adventure }

// Developer gives the adventure's tools.
func (g *Adventure) Developer() Developer { return Developer{g} }

// The most that a developer can give or set.
const (
	MaxMoney = maxMoney
	MaxStack = maxStack
	MaxFlag  = maxMoney
)

const errNobodyToFight refusal = "world.refused.nobody_to_fight"

// begin is the start of every change. valid is whether its arguments are.
func (d Developer) begin(valid bool) error {
	if !valid || !d.game.Free() {
		return errNotNow
	}
	s := d.game.state
	s.TestSave = true
	for _, c := range s.Creatures() {
		c.Built = true
	}
	return nil
}

// A Spot is a named cell of a map.
type Spot struct {
	Thing string
	Cell  image.Point
}

// Spots lists the things of a map, with the best to arrive at first.
func (d Developer) Spots(mapID string) (spots []Spot) {
	a := d.game.areas[mapID]
	rank := func(t *thing) int { return 2*one(t.id != a.Landing) + one(t.to == nil) }
	for _, t := range slices.SortedStableFunc(slices.Values(a.things), func(t, u *thing) int { return rank(t) - rank(u) }) {
		spots = append(spots, Spot{t.id, t.cells[0]})
	}
	return spots
}

// Size gives a map's cells across and down.
func (d Developer) Size(mapID string) image.Point { return d.game.areas[mapID].bounds.Max }

// Warp takes the player to a cell or, if it is taken, to the nearest that is free, facing it.
func (d Developer) Warp(mapID string, cell image.Point) error {
	g := d.game
	a := g.areas[mapID]
	if err := d.begin(a != nil && cell.In(a.bounds)); err != nil {
		return err
	}
	free, _ := g.nearestFree(a, cell)
	g.sound("travel")
	g.jump(Place{mapID, free.X, free.Y, toward(free, cell)})
	g.arrive()
	g.proceed()
	return nil
}

func (d Developer) canMake(species string, level int) bool {
	_, known := d.game.rules.Species(species)
	return known && level >= 1 && level <= battle.MaxLevel
}

// GiveCreature adds a creature as [State.Add] does, and returns its box.
func (d Developer) GiveCreature(species string, level int) (box int, _ error) {
	if err := d.begin(d.canMake(species, level)); err != nil {
		return 0, err
	}
	g := d.game
	c := g.create(member{species: species, level: level}, g.random)
	c.ID, c.Trainer, c.TrainerID = newCatchID(), g.state.Name, g.state.Trainer
	return g.state.Add(c), nil
}

// Items lists every item, by pocket.
func (d Developer) Items() (items []Stock) {
	g := d.game
	ids := slices.Collect(maps.Keys(g.data.Items))
	for _, held := range g.rules.Dataset().Items {
		ids = append(ids, held.ID)
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		items = append(items, g.Item(id))
	}
	slices.SortStableFunc(items, func(a, b Stock) int { return int(a.Pocket - b.Pocket) })
	return items
}

// GiveItem adds to the bag.
func (d Developer) GiveItem(item string, count int) error {
	if err := d.begin(d.game.knowsItem(item) && count >= 1 && count <= MaxStack); err != nil {
		return err
	}
	d.game.stock(item, count)
	return nil
}

// SetMoney changes what the player has.
func (d Developer) SetMoney(money int) error {
	if err := d.begin(money >= 0 && money <= MaxMoney); err != nil {
		return err
	}
	d.game.state.Money = money
	return nil
}

// Heal heals every creature.
func (d Developer) Heal() error {
	if err := d.begin(true); err != nil {
		return err
	}
	d.game.heal()
	return nil
}

const badgePrefix = "badge:"

// Flags lists those that the records or the state name. Badges are among them, as
// conditions write them.
func (d Developer) Flags() []string {
	g := d.game
	flags := slices.Collect(maps.Keys(g.state.Flags))
	tested := func(when condition) {
		for _, t := range slices.Concat(when...) {
			if t.kind == "" {
				flags = append(flags, t.id)
			}
		}
	}
	(&checker{compiler: compiler{Region: g.Region}}).eachScript(func(s *script) {
		s.each(func(l line) {
			tested(l.when)
			if l.verb == "set" || l.verb == "add" {
				flags = append(flags, l.args[0])
			}
		})
	})
	for id, a := range g.areas {
		flags = append(flags, "been:"+id)
		for _, t := range a.things {
			tested(t.when)
		}
	}
	for id := range g.teams {
		flags = append(flags, "beat:"+id)
	}
	for _, badge := range g.data.Start.Badges {
		flags = append(flags, badgePrefix+badge)
	}
	slices.Sort(flags)
	flags = slices.DeleteFunc(slices.Compact(flags), func(flag string) bool { return builtIn(strings.TrimPrefix(flag, "_")) })
	// The story's lasting flags come first, and those that the game keeps last.
	rank := func(flag string) int { return 2*one(strings.Contains(flag, ":")) + one(strings.HasPrefix(flag, "_")) }
	slices.SortStableFunc(flags, func(a, b string) int { return rank(a) - rank(b) })
	return flags
}

// IsFlag reports whether a script could set a flag of that name.
func IsFlag(name string) bool {
	m := termPattern.FindStringSubmatch(name)
	return m != nil && m[3] == name && !builtIn(name)
}

// Flag gives a flag's value.
func (d Developer) Flag(flag string) int {
	if badge, ok := strings.CutPrefix(flag, badgePrefix); ok {
		return one(slices.Contains(d.game.state.Badges, badge))
	}
	return d.game.state.Flags[flag]
}

// SetFlag sets one of [Developer.Flags], or a new one.
func (d Developer) SetFlag(flag string, value int) error {
	if err := d.begin(IsFlag(flag) || slices.Contains(d.Flags(), flag)); err != nil {
		return err
	}
	g := d.game
	badge, isBadge := strings.CutPrefix(flag, badgePrefix)
	switch {
	case !isBadge:
		g.setFlag(flag, value)
	case value <= 0:
		g.state.Badges = slices.DeleteFunc(g.state.Badges, func(had string) bool { return had == badge })
	case d.Flag(flag) == 0:
		g.state.Badges = append(g.state.Badges, badge)
	}
	g.stamp++
	return nil
}

// FightWild starts a battle with a wild creature, which may be lost without a blackout.
func (d Developer) FightWild(species string, level int) error {
	g := d.game
	if !g.canFight() {
		return errNobodyToFight
	}
	if err := d.begin(d.canMake(species, level)); err != nil {
		return err
	}
	g.meet(member{species: species, level: level}, newCatchID, true)
	g.proceed()
	return nil
}

// FightTrainer starts a friendly bout, which leaves the story where it was.
func (d Developer) FightTrainer(id string) error {
	g := d.game
	if !g.canFight() {
		return errNobodyToFight
	}
	if err := d.begin(has(g.teams, id)); err != nil {
		return err
	}
	wins := g.state.Flags["beat:"+id]
	g.challenge(id, true)
	g.then(func() { g.setFlag("beat:"+id, wins) })
	g.proceed()
	return nil
}

// Team gives the species and level of each of a trainer's creatures.
func (d Developer) Team(trainer string) (team []battle.Creature) {
	for _, m := range d.game.teams[trainer] {
		team = append(team, battle.Creature{Species: m.species, Level: m.level})
	}
	return team
}

// Surroundings gives the ids of the tile under the player, and of the thing
// ahead or else the tile there. Past the world's edge that is "".
func (d Developer) Surroundings() (under, ahead string) {
	g := d.game
	under = g.tileAt(g.here()).id
	front := g.here().beside(g.player.facing)
	if front.area == nil {
		return under, ""
	}
	if w := g.answering(front); w != nil {
		return under, w.thing.id
	}
	if t := g.thingAt(front, func(t *thing) bool { return t.Look == "" }); t != nil {
		return under, t.id
	}
	return under, g.tileAt(front).id
}
