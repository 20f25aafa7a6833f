package pilot

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"linklings/assets"
	"linklings/battle"
	"linklings/game/world"
	"linklings/link"
	"linklings/loader"
	"linklings/saves"
)

// wildIn lists the species of an edition's wild lists.
func wildIn(content *loader.Content) (wild []string) {
	for _, id := range content.World().Species() {
		if content.World().Habitats(id) != nil {
			wild = append(wild, id)
		}
	}
	return wild
}

func TestEachEditionHasFifteenThatOnlyItFindsWild(t *testing.T) {
	dawn, dusk := edition(t, "dawn"), edition(t, "dusk")
	if !slices.Equal(dawn.World().Species(), dusk.World().Species()) {
		t.Fatalf("dawn has %v, and dusk %v", dawn.World().Species(), dusk.World().Species())
	}
	for ours, theirs := range map[*loader.Content]*loader.Content{dawn: dusk, dusk: dawn} {
		own := slices.DeleteFunc(wildIn(ours), func(id string) bool { return theirs.World().Habitats(id) != nil })
		marked := slices.DeleteFunc(theirs.World().Species(), func(id string) bool { return !theirs.World().Data().Species[id].Elsewhere })
		if len(own) < 15 || !slices.Equal(own, marked) {
			t.Errorf("only %s finds %v, and %s says so of %v", ours.Edition, own, theirs.Edition, marked)
		}
	}
}

func TestEveryTypeCanBeCaughtEarlyInTheMiddleAndLate(t *testing.T) {
	stretches := map[string][]string{
		"early":          {"clover_way", "long_acre", "fernwhistle"},
		"in the middle":  {"windle_down", "delve", "delve_deep", "crater", "rime_pass", "drip_stair"},
		"late":           {"shingle_strand", "reed_walk", "mere"},
		"in the Tidings": {"thrift_down", "herringbone_wall", "herringbone_bed", "smalt_strand", "smalt_flats", "samphire_terraces", "gannet_floes", "gannet_noup"},
	}
	for _, name := range assets.Editions() {
		content := edition(t, name)
		for when, places := range stretches {
			met := map[string]bool{}
			for _, place := range places {
				for list, entries := range content.World().Data().Maps[place].Wild {
					if when == "early" && list != "grass" { // the others need a rod or the float ring
						continue
					}
					for _, entry := range entries {
						species, _ := content.Rules.Species(strings.Fields(entry)[0])
						for _, kind := range species.Types {
							met[kind] = met[kind] || !strings.Contains(entry, "chorus")
						}
					}
				}
			}
			for _, kind := range content.Rules.Dataset().Types {
				if !met[kind.ID] {
					t.Errorf("%s has no %s species %s", name, kind.ID, when)
				}
			}
		}
	}
}

func TestEveryMapWithWaterCanBeFished(t *testing.T) {
	for _, name := range assets.Editions() {
		data := edition(t, name).World().Data()
		for id, m := range data.Maps {
			legend := map[string]string{}
			maps.Copy(legend, data.Tilesets[m.Tileset].Legend)
			maps.Copy(legend, m.Legend)
			if strings.ContainsFunc(m.Rows, func(c rune) bool { return data.Tiles[legend[string(c)]].Wild == "water" }) && len(m.Wild["rod"]) == 0 {
				t.Errorf("%s: %s has no wild.rod", name, id)
			}
		}
	}
}

// scripted gives the word after each match of a pattern in the scripts of an edition's maps and its named ones.
func scripted(data *world.Data, pattern string) (words []string) {
	var scripts []string
	for _, s := range data.Scripts {
		scripts = append(scripts, s.Run)
	}
	for _, m := range data.Maps {
		scripts = append(scripts, m.Enter)
		for _, thing := range m.Things {
			scripts = append(scripts, thing.Talk, thing.Step)
		}
	}
	for _, match := range regexp.MustCompile(`(?m)(?:^|;) *(?:`+pattern+`) (\w+)`).FindAllStringSubmatch(strings.Join(scripts, "\n"), -1) {
		words = append(words, match[1])
	}
	return words
}

// earnable lists the items of parcels, gifts and shops. The content check sees that each can be reached.
func earnable(data *world.Data) []string {
	items := scripted(data, "give")
	for _, shop := range scripted(data, "shop") {
		items = append(items, data.Shops[shop].Sells...)
	}
	for _, m := range data.Maps {
		for _, thing := range m.Things {
			items = append(items, thing.Item)
		}
	}
	for i := range items {
		items[i], _, _ = strings.Cut(items[i], " ")
	}
	return items
}

func TestAllThatABuiltTeamMayUseCanBeEarned(t *testing.T) {
	for _, name := range assets.Editions() {
		content := edition(t, name)
		data, rules := content.World().Data(), content.Rules
		items := earnable(data)
		uses := map[string]bool{"teach " + rules.Dataset().FallbackMove: true}
		for _, item := range items {
			uses[data.Items[item].Use] = true
		}
		for _, s := range rules.Dataset().Species {
			for _, move := range rules.LegalMoves(s.ID, battle.MaxLevel) {
				grownInto := slices.ContainsFunc(s.Learnset, func(m battle.LevelMove) bool { return m.Move == move })
				if !uses["teach "+move] && !grownInto && !keptFromAnEarlierForm(rules, s.ID, move) {
					t.Errorf("%s: %s cannot come by %s", name, s.ID, move)
				}
			}
			for _, move := range s.Teachable {
				if !uses["teach "+move] {
					t.Errorf("%s: %s has no scroll", name, move)
				}
			}
			for _, e := range s.Evolutions {
				if e.Item != "" && !slices.Contains(items, e.Item) {
					t.Errorf("%s: there is no %s for %s", name, e.Item, s.ID)
				}
			}
		}
		for _, held := range rules.Dataset().Items {
			if !slices.Contains(items, held.ID) {
				t.Errorf("%s: %s cannot be earned", name, held.ID)
			}
		}
		// These are used up, so they must be on sale. The first five give any gifts at all.
		needed := []string{"inborn all 15", "inborn atk -1", "inborn def -1", "inborn spe -1", "inborn spc -1", "train ", "level"}
		if rules.Engine() > 1 {
			needed = append(needed, "befriend -")
		}
		for _, use := range needed {
			if !slices.ContainsFunc(items, func(id string) bool { return strings.HasPrefix(data.Items[id].Use, use) && data.Items[id].Price > 0 }) {
				t.Errorf("%s: nothing on sale has the use %q", name, use)
			}
		}
	}
}

func keptFromAnEarlierForm(rules *battle.Rules, species, move string) bool {
	return slices.ContainsFunc(rules.Dataset().Species, func(s battle.Species) bool {
		return slices.ContainsFunc(s.Evolutions, func(e battle.Evolution) bool { return e.Into == species }) &&
			slices.Contains(rules.LegalMoves(s.ID, battle.MaxLevel), move)
	})
}

// A collector is a save that trades with another in the same data folder.
type collector struct {
	t       *testing.T
	content *loader.Content
	slot    *saves.Slot
	caught  int
}

func (c *collector) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func newCollector(t *testing.T, store *saves.Store, name string) *collector {
	c := &collector{t: t, content: edition(t, name)}
	var err error
	c.slot, err = store.NewSlot(saves.Shelf{Edition: name}, 1, world.State{Name: "Wren"})
	c.check(err)
	t.Cleanup(c.slot.Close)
	return c
}

func (c *collector) catch(species string, level int) battle.Creature {
	creature, err := c.content.Rules.NewCreature(species, level, battle.DVs{})
	c.check(err)
	c.caught++
	creature.ID = c.content.Edition + strconv.Itoa(c.caught)
	c.slot.Save.State.Add(creature)
	return creature
}

// wildLevel is one at which a species is met, so that it knows what a real catch would.
func (c *collector) wildLevel(species string) int {
	lists := c.content.World().Data().Maps[c.content.World().Habitats(species)[0]].Wild
	entry := regexp.MustCompile(species + ` (\d+)`).FindStringSubmatch(strings.Join(slices.Concat(slices.Collect(maps.Values(lists))...), ","))
	level, err := strconv.Atoi(entry[1])
	c.check(err)
	return level
}

// send gives a creature to another save for a Zipwit, by Own trade, and returns what it is there.
func (c *collector) send(creature battle.Creature, to *collector) battle.Creature {
	swaps, _, err := link.Exchange([2]link.TradeConfig{
		{Rules: c.content.Rules, Journal: c.slot.Journal(), Party: []battle.Creature{creature}},
		{Rules: to.content.Rules, Journal: to.slot.Journal(), Party: []battle.Creature{to.catch("zipwit", 3)}},
	})
	c.check(err)
	for _, slot := range []*saves.Slot{c.slot, to.slot} {
		_, err := slot.ApplyTrades()
		c.check(err)
	}
	c.check(to.content.Rules.CheckTeam([]battle.Creature{swaps[1].Kept}, battle.Rule{}))
	return swaps[1].Kept
}

func TestOnePlayerFillsBothCataloguesByOwnTrade(t *testing.T) {
	store, err := saves.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	dawn, dusk := newCollector(t, store, "dawn"), newCollector(t, store, "dusk")
	for ours, theirs := range map[*collector]*collector{dawn: dusk, dusk: dawn} {
		region, state := ours.content.World(), &ours.slot.Save.State
		for _, id := range slices.Concat(wildIn(ours.content), scripted(region.Data(), `gift|wild|swap \w+`)) {
			state.Record(id)
		}
		for _, id := range region.Species() { // in which each comes after its earlier form
			if !state.Caught[id] && theirs.content.World().Habitats(id) != nil {
				theirs.send(theirs.catch(id, theirs.wildLevel(id)), ours)
			}
			if !state.Caught[id] {
				t.Fatalf("%s cannot have %s", ours.content.Edition, id)
			}
			species, _ := ours.content.Rules.Species(id)
			for _, e := range species.Evolutions {
				if e.Trade {
					theirs.send(ours.send(ours.catch(id, 5), theirs), ours)
				} else {
					state.Record(e.Into)
				}
			}
		}
		if len(state.Caught) < 151 {
			t.Errorf("%s has %d", ours.content.Edition, len(state.Caught))
		}
	}
}

func TestATradedYoungDoesNotHatchAgainFromABackup(t *testing.T) {
	store, err := saves.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	dusk, dawn := newCollector(t, store, "dusk"), newCollector(t, store, "dawn")
	state := &dusk.slot.Save.State
	dusk.catch("kindlet", 5)
	parent, young := dusk.catch("sploop", 5), dusk.catch("frondle", 5)
	hatched := state.Clone()
	state.Party, state.Nursery = state.Party[:1], world.Nursery{Left: []battle.Creature{parent}, Eggs: []world.Egg{{Young: young}}}
	dusk.check(dusk.slot.Write())
	*state = *hatched
	dusk.send(young, dawn)
	dusk.send(parent, dawn)
	dusk.check(dusk.slot.Write())

	backup := store.Backups(saves.Shelf{Edition: "dusk"}, 1)[0].Save.State
	var has []string
	for _, c := range slices.Concat(backup.Party, backup.Nursery.All()) {
		has = append(has, c.Species)
	}
	if !slices.Equal(has, []string{"kindlet", "zipwit", "zipwit"}) || len(backup.Nursery.Left) != 1 {
		t.Errorf("the backup has %v, with %+v in the nursery", has, backup.Nursery)
	}
}

func TestTheScribesRewardEachStageOnce(t *testing.T) {
	v := afterTheEnding(t, "dusk")
	state := v.Adventure().State()
	state.Flags["full_marks"] = 1
	stages := []int{10, 20, 30, 40, 50, 60, 80, 100, 125, 151}
	rewards := func() int {
		v.call("hearthwick_lodge.scribe")
		return len(slices.DeleteFunc(v.heard, func(key string) bool { return !strings.HasPrefix(key, "world.got") }))
	}
	clear(state.Caught)
	for _, id := range v.Adventure().Species() {
		if state.Caught[id] { // as a reward
			continue
		}
		state.Record(id)
		switch caught := len(state.Caught); {
		case slices.Contains(stages, caught+1):
			if rewards() != 0 {
				t.Errorf("was rewarded at %d", caught)
			}
		case slices.Contains(stages, caught):
			if rewards() == 0 {
				t.Errorf("had nothing at %d", caught)
			}
		}
	}
	if rewards() != 0 || state.Bag["gilt_plate"] != 1 {
		t.Errorf("left with %v", state.Bag)
	}
}

func TestTheDawnChorusMovesOnOnlyOnceHeardAndEndsInAnalemna(t *testing.T) {
	v := afterTheEnding(t, "dawn")
	v.call("hearthwick_lodge.scribe", "clover_way.by_stone", "windle_down.by_stone", "cinderwell_lodge.scribe", "cinderwell_lodge.scribe")
	v.wantHeard("talk.vale_sunrise.windle")
	if _, landed := v.Adventure().Route("windle_down.dial"); landed {
		t.Error("Analemna has landed already")
	}
	v.Adventure().State().Bag["star_ring"] = 1
	for _, goal := range []string{"chorus_windle", "chorus_rime", "chorus_shingle", "chorus_bird"} {
		route := slices.Clone(v.Adventure().Data().Goals[goal].Route)
		v.call(slices.DeleteFunc(route, func(place string) bool { return place == "shingle_strand.deckchair" })...) // gone by the ending
	}
	if state := v.Adventure().State(); !state.Caught["analemna"] || state.Flags["choruses"] != 4 {
		t.Errorf("heard %d choruses, and caught %v", state.Flags["choruses"], state.Caught)
	}
}
