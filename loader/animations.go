package loader

import (
	"fmt"
	"maps"
	"slices"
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
			all[id] = d.attack(move.Type, move.Power)
		}
	}
	for id := range d.battle.Types {
		if all["type."+id] == nil {
			all["type."+id] = d.attack(id, usualPower)
		}
	}
	getters := map[string]func() *animation.Animation{}
	for id, made := range all {
		getters[id] = func() *animation.Animation { return made }
	}
	return getters, nil
}

// attack has a type's own particle, though another was called that first.
func (d *decoded) attack(moveType string, power int) *animation.Animation {
	made := animation.Attack(moveType, power)
	for i := range made.Particles {
		if kept, apart := d.from.namesakes[medium{kindPictures, made.Particles[i].Picture}]; apart && strings.HasPrefix(kept.name, string(asParticle)) {
			made.Particles[i].Picture = kept.name
		}
	}
	return made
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
