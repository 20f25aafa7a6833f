package world

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"maps"
	"slices"
	"strings"

	"linklings/battle"
)

// Advances are what a state has had before its time. A backup may be older than
// a creature or item that has since been traded: it then gets that in advance,
// for the trade, and the story does not hand it over again.
type Advances struct {
	Creatures []AdvancedCreature `json:"creatures,omitempty"`
	// Items are those that the story has yet to hand over, and Unpaid those from shops.
	Items  map[string]int `json:"items,omitempty"`
	Unpaid map[string]int `json:"unpaid,omitempty"`
}

// AdvancedCreature is enough of a creature to tell which event gave it.
type AdvancedCreature struct {
	ID      string `json:"id"`
	Species string `json:"species"`
	// Swapped is set if it came from a townsperson, and so has no trainer's name.
	Swapped bool `json:"swapped,omitempty"`
}

// Advance adds a creature that the player came by only later than this state.
func (s *State) Advance(c battle.Creature) {
	s.Add(c)
	s.Nursery.dropEgg(c.ID) // or it would hatch a second time
	if !strings.HasPrefix(c.ID, catchPrefix) {
		s.Advances.Creatures = append(s.Advances.Creatures, AdvancedCreature{c.ID, c.Species, c.Trainer == ""})
	}
}

// AdvanceItem notes an item that the player came by only later than this state,
// when they had bought so many of its kind in all.
func (s *State) AdvanceItem(item string, bought int) {
	if bought <= s.Bought[item] {
		s.Advances.Items = made(s.Advances.Items)
		s.Advances.Items[item]++
		return
	}
	s.Bought, s.Advances.Unpaid = made(s.Bought), made(s.Advances.Unpaid)
	s.Bought[item]++
	s.Advances.Unpaid[item]++
}

// payForAdvanced takes the price of what was had in advance from shops, as far as the money goes.
func (g *Adventure) payForAdvanced() {
	unpaid := g.state.Advances.Unpaid
	for _, item := range slices.Sorted(maps.Keys(unpaid)) {
		if price := g.data.Items[item].Price; price > 0 {
			g.earn(-price * min(unpaid[item], maxMoney))
			g.tell("world.advanced.bought", "id", item)
			delete(unpaid, item)
		}
	}
}

// deductAdvanced gives how many of some items are left once those had in advance are taken off.
func (g *Adventure) deductAdvanced(item string, count int) int {
	advanced := g.state.Advances.Items
	had := min(count, advanced[item])
	if had <= 0 {
		return count
	}
	advanced[item] -= had
	if advanced[item] == 0 {
		delete(advanced, item)
	}
	g.tell("world.advanced.item", "id", item)
	return count - had
}

// offer is a script line that can give a creature: gift, swap or wild.
type offer struct {
	verb, species, item string
	// choice is the flag that records a gift. Gifts that share one, as the
	// starters do, are alternatives, and the player has only one of them.
	choice string
}

func offerOf(l line) offer {
	if l.verb == "swap" {
		return swapOffer(l.args[1])
	}
	m := parseMember(l.args)
	return offer{l.verb, m.species, m.item, l.choice}
}

func swapOffer(species string) offer { return offer{verb: "swap", species: species} }

// markChoices gives each gift the first lasting flag that is set in its own
// block, or else in the nearest one around it.
func markChoices(lines []line, outer string) {
	flag := outer
	i := slices.IndexFunc(lines, func(l line) bool { return l.verb == "set" && !strings.HasPrefix(l.args[0], "_") })
	if i >= 0 {
		flag = lines[i].args[0]
	}
	for i, l := range lines {
		if l.verb == "gift" {
			lines[i].choice = flag
		}
		markChoices(l.then, flag)
		markChoices(l.els, flag)
	}
}

// counter is the flag that counts the creatures had from the offer and its alternatives.
func (o offer) counter() string {
	if o.choice != "" {
		return "chose:" + o.choice
	}
	return o.verb + ":" + o.species
}

// nextID is the id of the next creature from an offer. It is the same in every
// backup of a playthrough, so that a gift taken in two of them is one creature
// to the trade journal.
func (g *Adventure) nextID(o offer) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\n%s\n%d", g.setup.Playthrough, o.counter(), g.state.Flags[o.counter()]))
	return base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString(sum[:16])
}

// catchPrefix marks the id of a creature that was met by chance, and so came from no offer.
const catchPrefix = "caught-"

func newCatchID() string { return catchPrefix + rand.Text() }

// takeID gives nextID, and moves on to the one after.
func (g *Adventure) takeID(o offer) string {
	id := g.nextID(o)
	g.state.Flags[o.counter()]++
	return id
}

// advancedFrom finds an offer's creature among those had in advance, or gives -1.
// The species decides for one from release 1.0.0, whose id says nothing.
func (g *Adventure) advancedFrom(o offer) int {
	advanced, id := g.state.Advances.Creatures, g.nextID(o)
	if i := slices.IndexFunc(advanced, func(c AdvancedCreature) bool { return c.ID == id }); i >= 0 {
		return i
	}
	offered := g.withEvolutions(append([]string{o.species}, g.alternatives[o.choice]...))
	return slices.IndexFunc(advanced, func(c AdvancedCreature) bool {
		return (c.Swapped || o.verb != "swap") && slices.Contains(offered, c.Species)
	})
}

// withhold lets an event go on as if the player had taken now the creature that they had in advance.
func (g *Adventure) withhold(o offer, advanced int) {
	s := g.state
	g.tell("world.advanced.creature", "id", s.Advances.Creatures[advanced].Species)
	s.Advances.Creatures = slices.Delete(s.Advances.Creatures, advanced, advanced+1)
	g.takeID(o)
	s.Record(o.species)
	if o.verb != "gift" {
		g.setFlag("_yes", 1)
	}
	if o.verb == "wild" {
		g.setFlag("_won", 1)
	}
	if o.item != "" {
		g.receive("world.got", o.item, 1)
	}
}

// withEvolutions gives some species and all that they can become.
func (r *Region) withEvolutions(ids []string) []string {
	all := slices.Clone(ids)
	for i := 0; i < len(all); i++ {
		species, _ := r.rules.Species(all[i])
		for _, e := range species.Evolutions {
			if !slices.Contains(all, e.Into) {
				all = append(all, e.Into)
			}
		}
	}
	return all
}

// offerCreature obeys a line that can give a creature.
func (g *Adventure) offerCreature(l line) {
	o := offerOf(l)
	switch advanced := g.advancedFrom(o); {
	case advanced >= 0:
		g.withhold(o, advanced)
	case l.verb == "swap":
		g.swap(l.args[0], o.species)
	case l.verb == "gift":
		g.gift(parseMember(l.args), g.takeID(o))
	default:
		g.meet(parseMember(l.args), func() string { return g.takeID(o) }, false)
	}
}
