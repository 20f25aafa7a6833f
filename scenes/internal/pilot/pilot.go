// Package pilot plays the adventure for tests. The scripted player follows the
// goals as a sensible person would, and the random one presses anything.
package pilot

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"linklings/battle"
	"linklings/game/world"
)

// Hands carry out the pilot's decisions, on the rules or through the screens.
type Hands interface {
	Adventure() *world.Adventure
	Tick(world.Input)
	Answer(n int)
	// Act plays a turn of a battle.
	Act(e *world.Encounter, a Action)
	Buy(item string, count int)
	Use(item string, slot int)
}

// Why a pilot gives up.
var (
	ErrStuck  = errors.New("no way on")
	ErrBeaten = errors.New("beaten too often")
)

const (
	// MaxTraining is how many wild battles a pilot may seek out for each badge.
	MaxTraining = 10
	maxAttempts = 6 // at a goal, not counting blackouts
)

// Pilot is the scripted player.
type Pilot struct {
	Hands
	Rules *battle.Rules
	// Starter is taken wherever a route names the thing "frondle".
	Starter string
	// Patience is how many blackouts it bears on the way to one goal.
	Patience int

	Battles, Blackouts int
	Training           map[int]int // wild battles sought out, by badges held

	dosed *world.Encounter // the battle in which doses were given
	doses int
}

// Next plays until the next goal is done.
func (p *Pilot) Next() error {
	if err := p.Settle(); err != nil {
		return err
	}
	id, goal := p.Adventure().Goal()
	done := func() bool { now, _ := p.Adventure().Goal(); return now != id || id == "" }
	before, missed := p.Blackouts, ""
	for attempts := 0; !done(); {
		blackouts := p.Blackouts
		for i := 0; i < len(goal.Route) && !done() && p.Blackouts == blackouts; i++ {
			place := strings.Replace(goal.Route[i], ".frondle", "."+p.Starter, 1)
			arrived, err := p.visit(place, done)
			if err != nil {
				return fmt.Errorf("goal %s, going to %s: %w", id, place, err)
			}
			if !arrived {
				missed = place
			}
		}
		switch {
		case done():
		case p.Blackouts-before > p.Patience:
			return fmt.Errorf("goal %s: %w, with %s", id, ErrBeaten, p.Team())
		case p.Blackouts > blackouts:
			if err := p.train(); err != nil {
				return err
			}
		default:
			if attempts++; attempts == maxAttempts {
				return fmt.Errorf("goal %s: %w from %v: its route does not make %q hold (last missed: %q)", id, ErrStuck, p.Adventure().State().Place, goal.Done, missed)
			}
		}
	}
	return nil
}

// Team describes the party.
func (p *Pilot) Team() string {
	var names []string
	for _, c := range p.Adventure().State().Party {
		names = append(names, fmt.Sprint(c.Species, " ", c.Level))
	}
	return strings.Join(names, ", ")
}

// visit goes to a place and uses it, recovering on the way when hurt.
func (p *Pilot) visit(place string, done func() bool) (arrived bool, err error) {
	const maxDetours = 30
	blackouts := p.Blackouts
	for range maxDetours {
		if err := p.recover(); err != nil {
			return false, err
		}
		battles := p.Battles
		arrived, err = p.goTo(place, func() bool { return done() || p.Battles > battles && p.worn() })
		if arrived || err != nil || done() || p.Blackouts > blackouts || p.Battles == battles {
			break
		}
	}
	return arrived, err
}

// goTo follows routes to a target until it arrives, blacks out, has cause to
// stop, or finds no way.
func (p *Pilot) goTo(target string, stop func() bool) (arrived bool, err error) {
	const maxPlans, maxWaits = 150, 8
	blackouts, waits := p.Blackouts, 0
	for range maxPlans {
		legs, ok := p.Adventure().Route(target)
		if !ok {
			// Someone may be standing in the way.
			if waits++; waits > maxWaits {
				return false, nil
			}
			for range 90 {
				p.Tick(world.Input{})
			}
			continue
		}
		for i, leg := range legs {
			at := p.Adventure().State().Place
			if at.Map != leg.Map || image.Pt(at.X, at.Y) != leg.Cell {
				break
			}
			made := p.Walk(leg)
			if err := p.Settle(); err != nil || p.Blackouts > blackouts {
				return false, err
			}
			if made && i == len(legs)-1 {
				return true, nil
			}
			if stop() {
				return false, nil
			}
		}
	}
	return false, nil
}

// Walk presses the buttons of one leg, and tells whether they did anything.
func (p *Pilot) Walk(leg world.Leg) bool {
	const patience = 24 // ticks
	g := p.Adventure()
	for range patience {
		if leg.Use && g.State().Place.Facing == leg.Way {
			p.Tick(world.Input{Use: true})
			return !g.Free()
		}
		if p.Tick(world.Input{Walk: leg.Way, Run: true}); !g.Free() {
			return !leg.Use
		}
	}
	return false
}

// Settle answers prompts and waits until the player is free.
func (p *Pilot) Settle() error {
	const maxTicks = 100_000
	for range maxTicks {
		g := p.Adventure()
		prompt := g.Prompt()
		switch {
		case g.Free():
			return nil
		case prompt == nil:
			p.Tick(world.Input{})
		case prompt.Kind == world.Battle && !prompt.Encounter.Over():
			p.Act(prompt.Encounter, p.decide(prompt.Encounter))
		default:
			p.Answer(p.answer(prompt))
		}
	}
	return fmt.Errorf("%w: an event at %v never ends", ErrStuck, p.Adventure().State().Place)
}

func (p *Pilot) answer(prompt *world.Prompt) int {
	switch {
	case prompt.Kind == world.Battle:
		p.Battles++
	case prompt.Key == "world.blackout":
		p.Blackouts++
	case prompt.Key == "world.nickname", prompt.Kind == world.PickCreature:
		return world.Cancel
	case prompt.Kind == world.PickMove:
		return p.forget(prompt)
	case prompt.Kind == world.Shopping:
		p.shop()
	}
	return 0
}

// recover rests and shops if that is near, and otherwise tries the bag first.
func (p *Pilot) recover() error {
	const near = 60 // steps
	g := p.Adventure()
	if !p.worn() {
		return nil
	}
	// Leaving would undo a puzzle, or a run of battles.
	committed := slices.ContainsFunc(slices.Collect(maps.Keys(g.State().Flags)), func(flag string) bool {
		return flag[0] == '_' && !slices.Contains([]string{"_yes", "_won", "_choice"}, flag)
	})
	if legs, ok := g.Route("heal"); committed || !ok || len(legs) > near {
		p.treatParty()
	}
	if committed || !p.worn() {
		return nil
	}
	return p.rest()
}

func (p *Pilot) rest() error {
	const near = 30 // steps
	never := func() bool { return false }
	if _, err := p.goTo("heal", never); err != nil {
		return err
	}
	if legs, ok := p.Adventure().Route("shop"); ok && len(legs) < near {
		_, err := p.goTo("shop", never)
		return err
	}
	return nil
}

// train seeks out half of the wild battles that are allowed, then rests.
func (p *Pilot) train() error {
	badges := len(p.Adventure().State().Badges)
	if p.Training == nil {
		p.Training = map[int]int{}
	}
	const maxSteps = 400
	limit := min(p.Training[badges]+MaxTraining/2, MaxTraining)
	for step := 0; step < maxSteps && p.Training[badges] < limit; step++ {
		battles := p.Battles
		arrived, err := p.goTo("wild", func() bool { return p.Battles > battles })
		if p.Training[badges] += p.Battles - battles; err != nil || !arrived && p.Battles == battles {
			return err
		}
		if err := p.recover(); err != nil {
			return err
		}
	}
	return p.rest()
}

// shop keeps a few of the best rings and tonics in the bag.
func (p *Pilot) shop() {
	g := p.Adventure()
	wares := g.Wares()
	slices.SortFunc(wares, func(a, b world.Stock) int { return b.Price - a.Price })
	topUp := func(effect string, want int) {
		for _, ware := range wares {
			if !strings.HasPrefix(g.Data().Items[ware.ID].Use, effect) {
				continue
			}
			if count := min(want-ware.Count, g.Affordable(ware)); count > 0 {
				p.Buy(ware.ID, count)
			}
			if want -= g.Item(ware.ID).Count; want <= 0 {
				return
			}
		}
	}
	topUp("pp", 3)
	topUp("heal", 6+3*len(g.State().Badges))
	if len(g.State().Party) < battle.MaxParty {
		topUp("catch", 4)
	}
	topUp("cure slp frz", len(g.State().Badges))
	topUp("revive", 2)
}
