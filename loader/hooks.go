//go:build !js

package loader

import (
	"fmt"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/game/world"
	"linklings/mods/script"
)

// hooks joins the adventure to mods' scripts. Scripts are given copies of what
// they ask for, and change the game only by what they return.
type hooks struct {
	host    *script.Host
	content *Content
}

func (h hooks) Encounter(s *world.State, mapID, species string, level int) (string, int) {
	wild := script.Fields{"map": mapID, "species": species, "level": strconv.Itoa(level)}
	wild = h.host.Filter(adventure{s}, script.Encounter, wild, func(wild script.Fields) error {
		if wild == nil {
			return nil
		}
		if _, ok := h.content.data.battle.Species[wild["species"]]; !ok {
			return fmt.Errorf("there is no species %.40q", wild["species"])
		}
		if level, err := strconv.Atoi(wild["level"]); err != nil || level < 1 || level > battle.MaxLevel {
			return fmt.Errorf("a level is a whole number from 1 to %d, not %.40q", battle.MaxLevel, wild["level"])
		}
		return nil
	})
	level, _ = strconv.Atoi(wild["level"])
	return wild["species"], level
}

func (h hooks) Say(s *world.State, key string) string {
	plain := plainName(key)
	line := script.Fields{"key": plain, "map": s.Place.Map}
	line = h.host.Filter(adventure{s}, script.Dialogue, line, func(line script.Fields) error {
		if line["key"] != plain && !h.content.Catalogue(English).Has(line["key"]) {
			return fmt.Errorf("there is no text with the key %.80q", line["key"])
		}
		return nil
	})
	if line["key"] == plain {
		return key
	}
	return line["key"]
}

func (h hooks) Command(s *world.State, scope, name string, args []string) []string {
	names := h.content.fold.meanings[h.host.Server(name)]
	lines := h.host.Command(adventure{s}, name, args, h.content.World().CheckScript)
	if lines == "" {
		return nil
	}
	meant := renamer{&write{id: scope}, func(m mention) string { return nameIn(names, m.medium) }}
	return strings.Split(meant.script(lines), "\n")
}

func (h hooks) Notify(s *world.State, event string, pairs ...string) {
	if !h.host.Listens(event) {
		return
	}
	fields := script.Fields{}
	for i := 0; i+1 < len(pairs); i += 2 {
		fields[pairs[i]] = pairs[i+1]
	}
	h.host.Notify(adventure{s}, event, fields)
}

func (h hooks) Battle(s *world.State, events []battle.Event) {
	for _, e := range events {
		species := ""
		if e.Who != nil {
			species = e.Who.Species
		}
		h.Notify(s, "battle", "kind", string(e.Kind), "mine", strconv.FormatBool(e.Side == 0), "slot", strconv.Itoa(e.Slot+1),
			"species", species, "move", e.Move, "item", e.Item, "amount", strconv.Itoa(e.Amount), "critical", strconv.FormatBool(e.Critical))
	}
}

// adventure is the state as scripts may read it.
type adventure struct{ *world.State }

func (a adventure) Count(item string) int          { return a.Bag[item] }
func (a adventure) Notes(mod string) script.Fields { return a.ModData[mod] }

func (a adventure) SetNotes(mod string, notes script.Fields) {
	if a.ModData == nil {
		a.ModData = map[string]map[string]string{}
	}
	a.ModData[mod] = notes
}

func (a adventure) Player() script.Fields {
	return script.Fields{
		"name": a.Name, "money": strconv.Itoa(a.Money), "badges": strconv.Itoa(len(a.Badges)),
		"map": a.Place.Map, "x": strconv.Itoa(a.Place.X), "y": strconv.Itoa(a.Place.Y),
	}
}

func (a adventure) Party() []script.Fields {
	var party []script.Fields
	for _, c := range a.State.Party {
		party = append(party, script.Fields{"species": c.Species, "nickname": c.Nickname, "level": strconv.Itoa(c.Level), "hp": strconv.Itoa(c.HP)})
	}
	return party
}
