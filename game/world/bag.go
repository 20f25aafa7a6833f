package world

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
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

	region *Region
}

// Item describes an item, whether or not the player has any.
func (g *Adventure) Item(id string) Stock {
	item, u := g.data.Items[id], g.uses[id]
	s := Stock{ID: id, Icon: cmp.Or(item.Icon, "item."+id), Pocket: u.pocket(), Count: g.state.Bag[id], Price: item.Price, Target: u.onCreature(), region: g.Region}
	s.Usable = s.Target || u.quiet > 0 || u.escape || u.fish || u.script != nil
	_, known := g.rules.Item(id)
	s.Holdable = known && g.rules.Engine() > 1 && !item.Keep && (item.Use == "" || u.evolve)
	if item.Keep {
		s.Pocket = Keepsakes
	}
	return s
}

func (u use) pocket() Pocket {
	switch {
	case u.medicine:
		return Medicine
	case u.catch > 0:
		return Rings
	}
	return Tools
}

// Bag lists what the player carries, by pocket and then price.
func (g *Adventure) Bag() []Stock {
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
func (g *Adventure) stock(item string, count int) {
	if g.state.Bag[item] += count; item == "" || g.state.Bag[item] <= 0 {
		delete(g.state.Bag, item)
	}
}

func (g *Adventure) spend(item string) {
	if !g.data.Items[item].Keep {
		g.stock(item, -1)
	}
}

func (g *Adventure) earn(money int) { g.state.Money = max(0, min(g.state.Money+money, maxMoney)) }

func (g *Adventure) receive(key, item string, count int) {
	count = g.deductAdvanced(item, count)
	if count == 0 {
		return
	}
	g.stock(item, count)
	if count > 1 {
		key += "_many"
	}
	g.sound("item")
	g.tell(key, "id", item, "count", strconv.Itoa(count))
}

// Hold gives a party member an item from the bag, or none, in place of its own.
func (g *Adventure) Hold(item string, slot int) error {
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
