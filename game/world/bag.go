package world

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
)

// Pocket is a part of the bag.
type Pocket int

// The pockets, in order.
const (
	Medicine Pocket = iota
	Rings
	Tools
	Keepsakes
)

// Stock is an item in the bag or on a shelf.
type Stock struct {
	ID, Icon     string
	Pocket       Pocket
	Count, Price int  // how many the player has; what a shop asks for one
	Target       bool // it is used on a creature
	Usable       bool // outside a battle
	Holdable     bool
}

// use is what an item does.
type use struct {
	remedy                battle.Remedy
	medicine, boost       bool
	catch, quiet          int
	teach                 string
	evolve, level, escape bool
	script                *script
}

func (u use) inBattle() bool { return u.medicine || u.boost || u.catch > 0 }

func (u use) onCreature() bool { return u.medicine || u.teach != "" || u.evolve || u.level }

func (c *compiler) use(item Item) use {
	var u use
	for effect := range strings.SplitSeq(item.Use, ",") {
		verb, arg, _ := strings.Cut(strings.TrimSpace(effect), " ")
		u.medicine = u.medicine || slices.Contains([]string{"heal", "cure", "revive", "pp"}, verb)
		switch verb {
		case "":
		case "heal":
			if u.remedy.FullHP = arg == "all"; !u.remedy.FullHP {
				u.remedy.HP = c.number(arg, 1, 999)
			}
		case "cure":
			u.remedy.CureAll = arg == ""
			for status := range strings.FieldsSeq(arg) {
				if !slices.Contains([]string{"slp", "psn", "brn", "frz", "par"}, status) {
					c.fault("use: the statuses are slp, psn, brn, frz and par")
				}
				u.remedy.Cures = append(u.remedy.Cures, battle.Status(status))
			}
		case "revive":
			u.remedy.Revive = c.number(arg, 1, 100)
		case "pp":
			u.remedy.PP = c.number(arg, 1, 99)
		case "boost":
			s := &u.remedy.Stages
			if stage := map[string]*int{"atk": &s.Atk, "def": &s.Def, "spe": &s.Spe, "acc": &s.Acc}[arg]; stage != nil {
				*stage, u.boost = 2, true
			} else {
				c.fault("use: boost takes atk, def, spe or acc")
			}
		case "catch":
			u.catch = c.number(arg, 1, 100_000)
		case "quiet":
			u.quiet = c.number(arg, 1, 9999)
		case "teach":
			u.teach = arg
			c.word("move", arg, nil)
		case "run":
			u.script = c.script("use", c.id, nil, effect)
		case "evolve":
			u.evolve = true
		case "level":
			u.level = true
		case "escape":
			u.escape = true
		default:
			c.fault("use: there is no effect %q", verb)
		}
	}
	return u
}

// Item describes an item, whether or not the player has any.
func (g *Game) Item(id string) Stock {
	item, u := g.data.Items[id], g.uses[id]
	s := Stock{ID: id, Icon: cmp.Or(item.Icon, "item."+id), Pocket: Tools, Count: g.state.Bag[id], Price: item.Price, Target: u.onCreature()}
	s.Usable = s.Target || u.quiet > 0 || u.escape || u.script != nil
	_, known := g.rules.Item(id)
	s.Holdable = known && g.rules.Engine() > 1 && !item.Keep && (item.Use == "" || u.evolve)
	switch {
	case item.Keep:
		s.Pocket = Keepsakes
	case u.medicine:
		s.Pocket = Medicine
	case u.catch > 0:
		s.Pocket = Rings
	}
	return s
}

// Bag lists what the player carries, by pocket and then price.
func (g *Game) Bag() []Stock {
	var all []Stock
	for _, id := range slices.Sorted(maps.Keys(g.state.Bag)) {
		// What came from another edition on a creature waits unseen.
		if g.knowsItem(id) {
			all = append(all, g.Item(id))
		}
	}
	slices.SortStableFunc(all, func(a, b Stock) int { return cmp.Or(cmp.Compare(a.Pocket, b.Pocket), cmp.Compare(a.Price, b.Price)) })
	return all
}

// stock adds items to the bag, or takes them. Gifts may overfill a stack.
func (g *Game) stock(item string, count int) {
	if g.state.Bag[item] += count; item == "" || g.state.Bag[item] <= 0 {
		delete(g.state.Bag, item)
	}
}

func (g *Game) spend(item string) {
	if !g.data.Items[item].Keep {
		g.stock(item, -1)
	}
}

func (g *Game) earn(money int) { g.state.Money = max(0, min(g.state.Money+money, maxMoney)) }

func (g *Game) receive(key, item string, count int) {
	g.stock(item, count)
	if count > 1 {
		key += "_many"
	}
	g.sound("item")
	g.tell(key, "id", item, "count", strconv.Itoa(count))
}

// Suits tells whether using an item on a party member would do anything.
func (g *Game) Suits(item string, slot int) bool {
	if !g.state.holdsAt(Slot{InParty, slot}) {
		return false
	}
	u, c := g.uses[item], cloneCreatures(g.state.Party[slot : slot+1])[0]
	_, evolves := g.rules.EvolvesByItem(c, item)
	return u.evolve && evolves || u.level && c.Level < battle.MaxLevel ||
		u.teach != "" && !knows(&c, u.teach) && slices.Contains(g.rules.LegalMoves(c.Species, c.Level), u.teach) ||
		u.medicine && g.rules.Treat(&c, u.remedy)
}

// Use uses an item outside a battle, on a party slot if it needs a Target.
// What follows, other than plain healing, comes as prompts.
func (g *Game) Use(item string, slot int) error {
	u, spend := g.uses[item], func() { g.spend(item) }
	switch stock := g.Item(item); {
	case !g.Free() || stock.Count == 0 || !stock.Usable:
		return errNotNow
	case u.onCreature() && !g.Suits(item, slot):
		return errNoEffect
	case u.medicine:
		g.rules.Treat(&g.state.Party[slot], u.remedy)
		g.sound("heal")
		spend()
	case u.teach != "":
		g.teach(slot, u.teach, spend)
	case u.evolve:
		into, _ := g.rules.EvolvesByItem(g.state.Party[slot], item)
		g.evolve(slot, into, spend)
	case u.level:
		g.levelUp(slot)
		spend()
	case u.quiet > 0:
		g.state.Quiet = max(g.state.Quiet, u.quiet)
		g.tell("world.quiet.began")
		spend()
	case u.escape:
		g.jump(g.state.Rest)
		g.arrive()
		spend()
	default:
		g.run(u.script, nil)
		spend()
	}
	g.proceed()
	return nil
}

func (g *Game) levelUp(slot int) {
	c := &g.state.Party[slot]
	unlearnt := g.rules.GainExp(c, g.rules.ExpAt(c.Species, c.Level+1)-c.Exp)
	g.sound("level")
	g.tellOf(c, "world.level", "level", strconv.Itoa(c.Level))
	for _, move := range unlearnt {
		g.teach(slot, move, nil)
	}
	g.grow(slot)
}

// Hold gives a party member an item from the bag, or none, in place of its own.
func (g *Game) Hold(item string, slot int) error {
	stock := g.Item(item)
	if !g.Free() || !g.state.holdsAt(Slot{InParty, slot}) || item != "" && (stock.Count == 0 || !stock.Holdable) {
		return errNotNow
	}
	c := &g.state.Party[slot]
	// The other side of the trade was promised the creature with what it held.
	if g.inTrade(*c) {
		return errInTrade
	}
	g.stock(item, -1)
	g.stock(c.Item, 1)
	c.Item = item
	return nil
}

func (g *Game) shopping() bool { return g.prompt != nil && g.prompt.Kind == Shopping }

// Wares lists what the open shop sells.
func (g *Game) Wares() []Stock {
	if !g.shopping() {
		return nil
	}
	var all []Stock
	for _, w := range g.shops[g.prompt.Subject] {
		if g.holds(g.state, w.when) {
			all = append(all, g.Item(w.item))
		}
	}
	return all
}

// Affordable is how many of a ware the player can pay for and carry.
func (g *Game) Affordable(s Stock) int {
	return max(0, min(g.state.Money/max(1, s.Price), maxStack-s.Count))
}

// Buy buys from the open shop.
func (g *Game) Buy(item string, count int) error {
	s := g.Item(item)
	switch {
	case count < 1 || !slices.Contains(g.Wares(), s):
		return errNotNow
	case count > maxStack-s.Count:
		return errBagFull
	case count > g.Affordable(s):
		return errTooDear
	}
	g.earn(-count * s.Price)
	g.stock(item, count)
	return nil
}

// Worth is what a shop pays for one: half its price, and nothing for a keepsake.
func (s Stock) Worth() int {
	if s.Pocket == Keepsakes {
		return 0
	}
	return s.Price / 2
}

// Sell sells to the open shop.
func (g *Game) Sell(item string, count int) error {
	s := g.Item(item)
	switch {
	case !g.shopping() || count < 1 || count > s.Count:
		return errNotNow
	case s.Worth() <= 0:
		return errNoSale
	}
	g.earn(count * s.Worth())
	g.stock(item, -count)
	return nil
}
