package loader

import (
	"reflect"
	"sync"

	"linklings/assets/animation"
	"linklings/assets/manner"
	"linklings/battle"
	"linklings/game/world"
)

// battleData is the records that battles need, by kind and id. Each
// tagged field here or in world.Data is a kind: a map holds records by id, and
// a struct is a single record. A kind in both is one record, shared out by key.
type battleData struct {
	Edition struct {
		Engine         int    `toml:"engine"`
		FallbackMove   string `toml:"fallback_move"`
		DefaultRuleset string `toml:"default_ruleset"`
	} `toml:"edition"`
	Types      map[string]battle.Type             `toml:"types"`
	Moves      map[string]battle.Move             `toml:"moves"`
	Species    map[string]battle.Species          `toml:"species"`
	Items      map[string]battle.Item             `toml:"items"`
	Conditions map[string]battle.LastingCondition `toml:"conditions"`
	Rulesets   map[string]battle.Ruleset          `toml:"rulesets"`
	Rentals    map[string]battle.Rental           `toml:"rentals"`
	Random     map[string]randomRecord            `toml:"random"`

	Animations map[string]animation.Animation `toml:"animations"`
	Manners    map[string]manner.Manner       `toml:"manners"`
}

// decoded is every record in its Go type.
type decoded struct {
	battle battleData
	world  world.Data
	from   *fold
}

// homes gives the fields that each kind of record is decoded into.
func (d *decoded) homes() map[string][]reflect.Value {
	homes := map[string][]reflect.Value{}
	for _, half := range []reflect.Value{reflect.ValueOf(&d.battle), reflect.ValueOf(&d.world)} {
		for field, home := range half.Elem().Fields() {
			if kind := field.Tag.Get("toml"); kind != "" && kind != "-" {
				homes[kind] = append(homes[kind], home)
			}
		}
	}
	return homes
}

// kinds tells of each kind of record whether it has ids.
var kinds = sync.OnceValue(func() map[string]bool {
	hasIDs := map[string]bool{}
	for kind, homes := range new(decoded).homes() {
		hasIDs[kind] = homes[0].Kind() == reflect.Map
	}
	return hasIDs
})
