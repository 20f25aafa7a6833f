package battle

import "math/bits"

// The search is a Monte Carlo tree search for simultaneous moves. At each node
// both sides choose from their own tallies, so neither sees the other's choice,
// and every visit replays the path from the root under fresh luck.
const (
	// searchBudget is how many steps Master imagines for one choice.
	searchBudget = 60_000
	playOutSteps = 3
	maxDepth     = 12
	// curiosity weighs trying a choice again against taking the best so far.
	curiosity = certain / 24
)

type tally struct{ visits, score int32 }

type node struct {
	visits  int32
	tallies [2][choiceCount]tally
}

// edge leads from a node, by a pair of choices, to another.
type edge struct {
	from    int32
	choices [2]Choice
}

type search struct {
	side  int // that it searches for
	nodes []node
	edges map[edge]int32 // only looked up, never ranged over
}

// bestBySearch shares a budget between battles that offer a side the same
// options, and returns the choice that the searches came back to most.
func bestBySearch(battles []*Battle, index, budget int) Choice {
	options := battles[0].sides[index].options
	budget /= len(battles)
	likelyNodes := budget / (2 * playOutSteps)
	tree := search{side: index, nodes: make([]node, 0, 1+likelyNodes), edges: make(map[edge]int32, likelyNodes)}
	var visits [choiceCount]int32
	for _, b := range battles {
		tree.nodes = append(tree.nodes[:0], node{})
		clear(tree.edges)
		start := b.state
		for spent := 0; spent < budget; {
			start.dice = b.dice
			b.state = start
			spent += tree.visit(b)
		}
		for c, t := range &tree.nodes[0].tallies[index] {
			visits[c] += t.visits
		}
	}
	best := options.first()
	for ; options != 0; options = options.rest() {
		if c := options.first(); visits[c] > visits[best] {
			best = c
		}
	}
	return best
}

// visit walks down the tree, adds one node, plays on from there and tallies
// how it went. It returns the steps that it took.
func (tree *search) visit(b *Battle) (steps int) {
	var walked [maxDepth]edge
	path := walked[:0]
	// Real foes often just hit as hard as they can, so half the visits expect that.
	bluntFoe := b.dice.below(2) == 0
	for at, known := int32(0), true; known && b.beaten == 0 && len(path) < maxDepth; {
		here := &tree.nodes[at]
		next := edge{from: at}
		for side := range next.choices {
			if here.visits < settledAfter || side != tree.side && bluntFoe {
				next.choices[side] = b.mostDamaging(&b.sides[side])
			} else {
				next.choices[side] = here.choose(b, side)
			}
		}
		path = append(path, next)
		b.step(next.choices)
		at, known = tree.edges[next]
		if !known {
			tree.edges[next] = int32(len(tree.nodes))
			tree.nodes = append(tree.nodes, node{})
		}
	}
	steps = len(path) + b.playOut(playOutSteps)
	// A lead fades a little with each step, so that a winning side gets on with it.
	score := int32(certain/2 + (b.prospects(0)-certain/2)*(128-steps)/128)
	for _, taken := range path {
		here := &tree.nodes[taken.from]
		here.visits++
		for side, earned := range [2]int32{score, certain - score} {
			t := &here.tallies[side][taken.choices[side]]
			t.visits++
			t.score += earned
		}
	}
	return steps
}

// settledAfter is how many visits follow best-damage play before a node tries anything else.
const settledAfter = 8

// choose takes the option with the highest upper confidence bound.
func (n *node) choose(b *Battle, side int) Choice {
	options := b.sides[side].options
	best, highest := options.first(), -1
	if options.rest() == 0 {
		return best
	}
	spread := curiosity * curiosity * bits.Len32(uint32(n.visits))
	for ; options != 0; options = options.rest() {
		t := n.tallies[side][options.first()]
		// Jitter keeps the two sides from trying their options in step with each other.
		bound := b.dice.below(certain / 64)
		if t.visits == 0 {
			bound += 2 * certain
		} else {
			bound += int(t.score/t.visits) + roughRoot(spread/int(t.visits))
		}
		if bound > highest {
			best, highest = options.first(), bound
		}
	}
	return best
}

// roughRoot is a square root to within 7%: one step of Newton's method from a power of two.
func roughRoot(n int) int {
	half := bits.Len(uint(n)) / 2
	return (1<<half + n>>half) / 2
}
