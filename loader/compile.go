//go:build !js

package loader

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"sync"

	"linklings/battle"
	"linklings/game/world"
	"linklings/mods/document"
)

// compile decodes and checks the fold's records, and fills in the content.
func (c *Content) compile() (err error) {
	edition := c.data
	if c.data, err = c.fold.decode(edition); err != nil {
		return err
	}
	if c.Rules, err = battle.CompileOwn(c.data.battle.dataset()); err != nil {
		return asRecordFault(err)
	}
	name, data := c.Edition, c.data
	c.releasedRules = sync.OnceValue(func() *battle.Rules { return compileReleased(name, data) })
	c.sidelineGoals()
	if c.world != nil {
		linked, err := c.linkWorld()
		if err != nil {
			return err
		}
		c.world = func() *region { return linked }
	}
	if c.randomLevels, err = c.data.randomLevels(edition); err != nil {
		return err
	}
	if c.animations, err = c.data.animations(edition); err != nil {
		return err
	}
	if c.manners, err = c.data.manners(); err != nil {
		return err
	}
	return c.offerRentals()
}

func (c *Content) linkWorld() (*region, error) {
	linked, err := world.Compile(&c.data.world, c.Rules)
	if err != nil {
		return nil, asRecordFault(err)
	}
	return linked, nil
}

// offerRentals lists the legal teams. A mod must get its own right, but is not
// to blame if its rebalance outlaws one of the edition's.
func (c *Content) offerRentals() error {
	c.Rentals, c.Warnings = nil, nil
	for _, rental := range byID(c.data.battle.Rentals) {
		team, err := c.Rules.Rent(rental)
		if err == nil {
			err = c.Rules.CheckTeam(team, battle.Rule{})
		}
		if err == nil {
			c.Rentals = append(c.Rentals, rental)
			continue
		}
		reason := c.Catalogue(English).Explain(err)
		if writes := c.fold.records["rentals"][rental.ID].writes; writes[len(writes)-1].owner != "" {
			return &recordFault{kind: "rentals", id: rental.ID, reason: reason}
		}
		c.Warnings = append(c.Warnings, refuse("mods.rental_dropped", "id", rental.ID, "reason", reason))
	}
	return nil
}

// decode takes from earlier, if there is one, each record that no layer has
// touched since.
func (f *fold) decode(earlier *decoded) (*decoded, error) {
	all, earlier := &decoded{from: f}, cmp.Or(earlier, &decoded{from: new(fold)})
	homes, earlierHomes := all.homes(), earlier.homes()
	for _, kind := range slices.Sorted(maps.Keys(homes)) {
		now, before := f.records[kind], earlier.from.records[kind]
		var touched []string
		for id, record := range now {
			if id == "" || record != before[id] {
				touched = append(touched, id)
			}
		}
		for i, home := range homes[kind] {
			if home.Kind() == reflect.Map {
				carryOver(home, earlierHomes[kind][i], now)
			}
		}
		slices.Sort(touched)
		for _, id := range touched {
			if bad := store(homes[kind], id, now[id].fields); bad != nil {
				return nil, &recordFault{kind: kind, id: id, field: bad.Path, reason: bad.Reason}
			}
		}
	}
	return all, nil
}

// carryOver copies the earlier records of a kind that still exist.
func carryOver(home, earlier reflect.Value, existing map[string]*record) {
	home.Set(reflect.MakeMapWithSize(home.Type(), len(existing)))
	id, value := reflect.New(home.Type().Key()).Elem(), reflect.New(home.Type().Elem()).Elem()
	for each := earlier.MapRange(); each.Next(); {
		if id.SetIterKey(each); existing[id.String()] != nil {
			value.SetIterValue(each)
			home.SetMapIndex(id, value)
		}
	}
}

// store decodes one record into each of its kind's homes.
func store(homes []reflect.Value, id string, fields document.Table) *document.Misfit {
	var halves []any
	for _, home := range homes {
		if home.Kind() == reflect.Map {
			halves = append(halves, reflect.New(home.Type().Elem()).Interface())
		} else {
			halves = append(halves, home.Addr().Interface())
		}
	}
	if bad := document.Decode(fields, halves...); bad != nil || id == "" {
		return bad
	}
	for i, home := range homes {
		half := reflect.ValueOf(halves[i]).Elem()
		if field := half.FieldByName("ID"); field.IsValid() {
			field.SetString(id)
		}
		home.SetMapIndex(reflect.ValueOf(id), half)
	}
	return nil
}

// dataset gathers what link play reads, sorted by id. An item is part of that
// only if it acts when held or is held for a trade, so the bag splits no players.
func (d *battleData) dataset() battle.Dataset {
	tradedWith := map[string]bool{}
	for _, species := range d.Species {
		for _, evolution := range species.Evolutions {
			tradedWith[evolution.Item] = tradedWith[evolution.Item] || evolution.Trade
		}
	}
	return battle.Dataset{
		Engine: d.Edition.Engine, FallbackMove: d.Edition.FallbackMove, DefaultRuleset: d.Edition.DefaultRuleset,
		Types: byID(d.Types), Moves: byID(d.Moves), Species: byID(d.Species), Rulesets: byID(d.Rulesets), Conditions: byID(d.Conditions),
		Items: slices.DeleteFunc(byID(d.Items), func(item battle.Item) bool { return !item.Acts() && !tradedWith[item.ID] }),
	}
}

func byID[Record any](records map[string]Record) []Record {
	var sorted []Record
	for _, id := range slices.Sorted(maps.Keys(records)) {
		sorted = append(sorted, records[id])
	}
	return sorted
}
