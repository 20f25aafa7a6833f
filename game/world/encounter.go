package world

import (
	"maps"
	"slices"
	"strings"

	"linklings/battle"
)

// Encounter is a battle of the adventure, in which the player is side 0. Act on
// it until it is Over, then answer its prompt.
type Encounter struct {
	Wild     bool
	Trainer  string // the id of the opponent's record, if they have one
	Name     string // the text key of the opponent's name
	NameArgs []string
	Look     string // the opponent's walker
	Boss     Boss
	Backdrop string
	Music    string
	Night    bool
	Owned    bool // the creature is wild, and the player has caught its species before

	PlayerLook string
	// Wear and PlayerWear are drawn over the two looks.
	Wear, PlayerWear []string

	game    *Adventure
	fight   *battle.Encounter
	newID   func() string
	bagless bool
	fatal   bool // whoever faints in it falls
	events  []battle.Event
	// unheard is the events of each turn that mods have yet to be told of.
	unheard [][]battle.Event
}

// Events takes what has happened since it was last called.
func (e *Encounter) Events() []battle.Event {
	e.tellMods()
	events := e.events
	e.events = nil
	return events
}

// Rules are the adventure's, with its mods.
func (e *Encounter) Rules() *battle.Rules { return e.game.rules }

// View shows both sides as they are now.
func (e *Encounter) View() battle.View { return e.fight.View() }

// Known is View with no more of the foe than the player has seen.
func (e *Encounter) Known() battle.View { return e.fight.Known() }

// Options lists the moves and switches that the player may choose.
func (e *Encounter) Options() []battle.Choice { return e.fight.Options() }

// Over tells whether the battle has ended.
func (e *Encounter) Over() bool { return e.fight.Outcome() != battle.Ongoing }

// Choose plays a turn. Here and in Use and Run, a refusal costs nothing, and no
// mod's script runs, so another goroutine may play while the game is left alone.
func (e *Encounter) Choose(c battle.Choice) error { return e.took(e.fight.Choose(c)) }

// Run tries to get away.
func (e *Encounter) Run() error { return e.spentTurn(e.fight.Run()) }

// Items lists what in the bag is of use in a battle. A keepsake is in the pocket of what it does.
func (e *Encounter) Items() []Stock {
	items := slices.DeleteFunc(e.game.Bag(), func(s Stock) bool { return e.bagless || !e.game.uses[s.ID].inBattle() })
	for i, stock := range items {
		items[i].Pocket = e.game.uses[stock.ID].pocket()
	}
	return items
}

// lastRingFlag begins the one flag that names the ring last thrown, and so keeps it in the save.
const lastRingFlag = "thrown:"

// LastRing is the ring that was last thrown, in any battle, if one of them can be thrown now.
func (e *Encounter) LastRing() (Stock, bool) {
	for _, stock := range e.Items() {
		if e.Wild && stock.Pocket == Rings && e.Forbids(stock.ID, 0) == nil && e.game.state.Flags[lastRingFlag+stock.ID] > 0 {
			return stock, true
		}
	}
	return Stock{}, false
}

func (g *Adventure) noteThrown(ring string) {
	maps.DeleteFunc(g.state.Flags, func(flag string, _ int) bool { return strings.HasPrefix(flag, lastRingFlag) })
	g.state.Flags[lastRingFlag+ring] = 1
}

// Use spends an item, on the creature in a party slot if it needs a Target.
func (e *Encounter) Use(item string, slot int) error {
	g, u := e.game, e.game.uses[item]
	if g.state.Bag[item] == 0 || !u.inBattle() || e.bagless {
		return errNotNow
	}
	err := e.Forbids(item, slot)
	switch {
	case err != nil:
	case u.catch > 0:
		err = e.spentTurn(e.fight.Throw(item, u.catch))
	case u.medicine:
		err = e.spentTurn(e.fight.UseItem(item, u.remedy, slot))
	default:
		err = e.spentTurn(e.fight.UseItem(item, u.remedy, e.View().Sides[0].Active))
	}
	if err != nil {
		return err
	}
	if u.catch > 0 {
		g.noteThrown(item)
	}
	g.spend(item)
	return nil
}

func (e *Encounter) took(events []battle.Event, err error) error {
	for _, event := range events {
		if event.Kind == battle.EventEnter && event.Who != nil {
			e.game.state.Seen[event.Who.Species] = true
		}
		if event.Kind == battle.EventFaint && event.Side == 0 && e.fatal {
			e.reportFallen()
		}
	}
	e.events, e.unheard = append(e.events, events...), append(e.unheard, events)
	return err
}

// spentTurn is took for the bag and for running. The rules play those before
// their turn begins, but to the player they are its first deed.
func (e *Encounter) spentTurn(events []battle.Event, err error) error {
	if err != nil {
		return err
	}
	first := len(e.events)
	_ = e.took(events, nil) // it only hands back the error

	turn := battle.Event{Kind: battle.EventTurn, Amount: e.fight.View().Turn + 1} // if the battle ended first
	if i := slices.IndexFunc(events, func(event battle.Event) bool { return event.Kind == battle.EventTurn }); i >= 0 {
		turn, e.events = events[i], slices.Delete(e.events, first+i, first+i+1)
	}
	e.events = slices.Insert(e.events, first, turn)
	return nil
}

func (e *Encounter) tellMods() {
	for _, events := range e.unheard {
		e.game.hooks.Battle(e.game.state, events)
	}
	e.unheard = nil
}

func (g *Adventure) canFight() bool { return slices.ContainsFunc(g.state.Party, conscious) }

func conscious(c battle.Creature) bool { return c.HP > 0 }

// maybeMeetWild may stir a wild creature from the cell that the player has reached.
func (g *Adventure) maybeMeetWild() {
	if g.state.Quiet > 0 {
		if g.state.Quiet--; g.state.Quiet == 0 {
			g.tell("world.quiet.ended")
		}
		return
	}
	kind := g.tileAt(g.here())
	if g.calm = max(0, g.calm-1); g.calm > 0 || kind.Wild == "" || !g.canFight() || g.random.IntN(100) >= kind.Rate {
		return
	}
	if met, found := g.pickWild(g.area.wild[kind.Wild]); found {
		g.meetWild(met)
	}
}

// pickWild draws by weight from those of a list that are about.
func (g *Adventure) pickWild(list []wildEntry) (met wildEntry, found bool) {
	total := 0
	for _, e := range list {
		if g.holds(g.state, e.when) {
			if total += e.weight; g.random.IntN(total) < e.weight {
				met = e
			}
		}
	}
	return met, total > 0
}

func (g *Adventure) meetWild(met wildEntry) {
	species, level := g.hooks.Encounter(g.state, g.area.id, met.species, met.low+g.random.IntN(met.high-met.low+1))
	if _, ok := g.rules.Species(species); ok {
		g.meet(member{species: species, level: max(1, min(level, battle.MaxLevel))}, newCatchID, false)
	}
}
