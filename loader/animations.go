package loader

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"linklings/assets/animation"
	"linklings/mods/document"
)

const (
	kindAnimations = "animations"
	usualPower     = 60 // stands in for a power that is worked out in battle
)

// Animation finds a battle animation, which the caller must not change, or
// returns nil. Every attack that has a power has one under its id, and every
// type one under "type.ID" for its other attacks.
func (c *Content) Animation(id string) *animation.Animation {
	if get := c.animations[id]; get != nil {
		return get()
	}
	return nil
}

// animations checks the written animations, and makes one for each attack that
// has none, or only what the edition, which may be nil, drew for another type.
func (d *decoded) animations(edition *decoded) (map[string]func() *animation.Animation, error) {
	all, written := map[string]*animation.Animation{}, d.battle.Animations
	for _, id := range slices.Sorted(maps.Keys(written)) {
		own := written[id]
		if fault := own.Check(); fault != nil {
			return nil, &recordFault{kind: kindAnimations, id: id, field: fault.Field, reason: fault.Reason}
		}
		if own.Like != "" {
			var problem string
			own, problem = withLike(own, written)
			if problem != "" {
				return nil, &recordFault{kind: kindAnimations, id: id, field: document.Path{"like"}, reason: problem}
			}
		}
		all[id] = &own
	}
	for id, move := range d.battle.Moves {
		if move.Power > 0 && (all[id] == nil || d.retyped(id, edition)) {
			all[id] = animation.Attack(move.Type, move.Power)
		}
	}
	for id := range d.battle.Types {
		if all["type."+id] == nil {
			all["type."+id] = animation.Attack(id, usualPower)
		}
	}
	getters := map[string]func() *animation.Animation{}
	for id, made := range all {
		getters[id] = func() *animation.Animation { return made }
	}
	return getters, nil
}

func (d *decoded) retyped(move string, edition *decoded) bool {
	return edition != nil && edition.battle.Moves[move].Type != d.battle.Moves[move].Type &&
		edition.from.records[kindAnimations][move] == d.from.records[kindAnimations][move]
}

func withLike(own animation.Animation, written map[string]animation.Animation) (whole animation.Animation, problem string) {
	base, exists := written[own.Like]
	switch {
	case !exists:
		return own, "there is no such animation" + document.Suggest(own.Like, maps.Keys(written))
	case base.Like != "":
		return own, fmt.Sprintf("%s is itself like %s: name that one", own.Like, base.Like)
	}
	whole = own.Over(base)
	if fault := whole.Check(); fault != nil {
		return own, fmt.Sprintf("with the parts of %s, %s: %s", own.Like, document.Path(fault.Field), fault.Reason)
	}
	return whole, ""
}

// animationProblems finds pictures and sounds that do not exist, and mods' animations that nothing plays.
func (c *Content) animationProblems() (problems []error) {
	for _, id := range slices.Sorted(maps.Keys(c.data.battle.Animations)) {
		report := func(reason string, field ...string) {
			problems = append(problems, &recordFault{kind: kindAnimations, id: id, field: field, reason: reason})
		}
		written := c.data.battle.Animations[id]
		for i, particles := range written.Particles {
			if _, exists := c.Picture(particles.Picture); !exists {
				report(fmt.Sprintf("there is no picture %.40q", particles.Picture), "particles", strconv.Itoa(i+1), "picture")
			}
		}
		for i, sound := range written.Sounds {
			if _, exists := c.Music(sound.Name); !exists {
				report(fmt.Sprintf("there is no sound %.40q", sound.Name), "sounds", strconv.Itoa(i+1), "name")
			}
		}
		if c.fold.records[kindAnimations][id].writes[0].owner != "" && !c.playsAnimation(id) {
			report("there is no such move" + document.Suggest(id, maps.Keys(c.data.battle.Moves)))
		}
	}
	return problems
}

func (c *Content) playsAnimation(id string) bool {
	move := strings.TrimSuffix(strings.TrimSuffix(id, ".charge"), ".lands")
	if _, isMove := c.data.battle.Moves[move]; isMove || strings.HasPrefix(id, "event.") || strings.HasPrefix(id, "type.") {
		return true
	}
	for _, other := range c.data.battle.Animations {
		if other.Like == id {
			return true
		}
	}
	return false
}
