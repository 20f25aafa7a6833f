package world

import "slices"

func (g *Adventure) shopping() bool { return g.prompt != nil && g.prompt.Kind == Shopping }

// Wares lists what the open shop sells.
func (g *Adventure) Wares() []Stock {
	if !g.shopping() {
		return nil
	}
	var all []Stock
	for _, w := range g.shops[g.prompt.Subject] {
		if g.holds(g.state, w.when) && (g.state.Bag[w.item] == 0 || g.stackOf(w.item) > 1) {
			all = append(all, g.Item(w.item))
		}
	}
	return all
}

// stackOf is the most of an item that a shop will sell the player up to. One scroll that is never used up is enough.
func (g *Adventure) stackOf(item string) int {
	if g.data.Items[item].Keep && g.uses[item].teach != "" {
		return 1
	}
	return maxStack
}

// Affordable is how many of a ware the player can pay for and carry.
func (g *Adventure) Affordable(s Stock) int {
	return max(0, min(g.state.Money/max(1, s.Price), g.stackOf(s.ID)-s.Count))
}

// Buy buys from the open shop.
func (g *Adventure) Buy(item string, count int) error {
	s := g.Item(item)
	switch {
	case count < 1 || !slices.Contains(g.Wares(), s):
		return errNotNow
	case count > g.stackOf(item)-s.Count:
		return errBagFull
	case count > g.Affordable(s):
		return errTooDear
	}
	g.earn(-count * s.Price)
	g.stock(item, count)
	g.state.Bought = made(g.state.Bought)
	g.state.Bought[item] += count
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
func (g *Adventure) Sell(item string, count int) error {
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
