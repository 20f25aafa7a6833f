package world

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
)

// CheckScript reports what is wrong with script lines that no record holds.
func (r *Region) CheckScript(text string) error {
	c := &compiler{Region: r, kind: "script"}
	c.script("", "", nil, text)
	return c.err()
}

// script parses a script and checks what it names. With no map to run on,
// things named without theirs are taken on trust.
func (c *compiler) script(part, scope string, a *area, text string) *script {
	c.part = part
	s, err := parseScript(scope, text)
	switch verb, unknown := errors.AsType[unknownVerb](err); {
	case errors.Is(err, errTooDeep):
		c.exceed("%v", err)
	case unknown:
		verbs := append(slices.Collect(maps.Keys(signatures)), "if", "elif", "else", "end")
		c.faultAbout(string(verb), slices.Values(verbs), "%v", err)
	case err != nil:
		c.fault("%v", err)
	}
	s.each(func(l line) {
		c.part = strings.TrimSpace(fmt.Sprintf("%s line %d", part, l.number))
		c.line(l, a)
		if l.choice != "" {
			c.choices = append(c.choices, offerOf(l))
		}
		if l.changesMap() {
			a = nil // what follows may run on either map
		}
	})
	c.part = ""
	return s
}

func (c *compiler) line(l line, a *area) {
	if l.verb == "if" {
		c.terms(l.when)
		return
	}
	kinds, _ := l.kinds() // the parser has checked the count
	for i, kind := range kinds {
		c.word(kind, l.args[i], a)
	}
	if (l.verb == "gift" || l.verb == "wild") && len(parseMember(l.args).moves) > battle.MaxMoves {
		c.fault("a creature knows at most %d moves", battle.MaxMoves)
	}
	if l.verb == "move" && !Direction(l.args[1]).valid() {
		c.fault("a walk starts with a direction: move WHO up 2 left")
	}
}

func (c *compiler) condition(words []string) condition {
	when, err := parseCondition(words)
	if err != nil {
		c.fault("%v", err)
	}
	c.terms(when)
	return when
}

func (c *compiler) terms(when condition) {
	kinds := map[string]string{
		"item": "item", "beat": "trainer", "badge": "badge", "has": "species",
		"caught": "species", "been": "map", "streak": "tower", "facing": "direction", "link": "link counter", "reward": "reward",
	}
	for _, t := range slices.Concat(when...) {
		c.word(kinds[t.kind], t.id, nil)
	}
}

func (c *compiler) number(word string, low, high int) int {
	n, err := strconv.Atoi(word)
	if err != nil || n < low || n > high {
		c.fault("%q is not a number from %d to %d", word, low, high)
	}
	return n
}

func (c *compiler) optional(kind, word string) {
	if word != "" {
		c.word(kind, word, nil)
	}
}

func has[K comparable, V any](all map[K]V, id K) bool {
	_, ok := all[id]
	return ok
}

// word checks one argument. Text, pictures and music are left to Check.
func (c *compiler) word(kind, word string, a *area) bool {
	ok := true
	switch kind {
	case "number":
		c.number(word, -maxMoney, maxMoney)
	case "count":
		c.number(word, 1, 999)
	case "level":
		c.number(word, 1, battle.MaxLevel)
	case "stride":
		if !Direction(word).valid() {
			c.number(word, 1, MaxMapSide)
		}
	case "gear":
		if item, held := strings.CutPrefix(word, "@"); held {
			_, ok = c.rules.Item(item)
			kind, word = "held item", item
			break
		}
		return c.word("move", word, a)
	case "aim":
		return Direction(word).valid() || c.word("who", word, a)
	case "who":
		return word == "player" || word == "self" || c.word("thing", word, a) && c.local(word)
	case "thing":
		if strings.Contains(word, ".") {
			return c.place(word) != nil
		}
		ok = a == nil || word == "self" || a.thing(word) != nil
	case "place":
		return c.place(word) != nil
	case "flag":
		if !IsFlag(word) {
			c.fault("%q cannot name a flag", word)
		}
	case "direction":
		ok = Direction(word).valid()
	case "fade":
		ok = word == "in" || word == "out"
	case "emote":
		ok = slices.Contains([]string{"alert", "puzzled", "love", "quiet"}, word)
	case "species":
		_, ok = c.rules.Species(word)
	case "move":
		_, ok = c.rules.Move(word)
	case "item":
		ok = c.knowsItem(word)
	case "badge":
		ok = slices.Contains(c.data.Start.Badges, word)
	case "map":
		ok = has(c.data.Maps, word)
	case "tower":
		ok = has(c.data.Towers, word)
	case "shop":
		ok = has(c.data.Shops, word)
	case "trainer":
		ok = has(c.data.Trainers, word)
	case "script":
		ok = has(c.data.Scripts, word)
	case "reward":
		ok = has(c.data.Rewards, word)
	case "link counter":
		ok = slices.Contains(linkCounters(), word)
	case "ability":
		ok = has(c.data.Abilities, word)
	default:
		ok = c.cutSceneWord(kind, word, a)
	}
	if !ok {
		c.lacks("there is no "+kind+" %q", word, c.known(kind, a))
	}
	return ok
}

// known lists the words of a kind, or is nil.
func (r *Region) known(kind string, a *area) iter.Seq[string] {
	switch kind {
	case "thing":
		return maps.Keys(a.Things)
	case "species":
		return maps.Keys(r.data.Species)
	case "move":
		return func(yield func(string) bool) {
			for _, m := range r.rules.Dataset().Moves {
				if !yield(m.ID) {
					return
				}
			}
		}
	case "badge":
		return slices.Values(r.data.Start.Badges)
	}
	return map[string]iter.Seq[string]{
		"item": maps.Keys(r.data.Items), "held item": maps.Keys(r.data.Items), "map": maps.Keys(r.data.Maps), "shop": maps.Keys(r.data.Shops),
		"trainer": maps.Keys(r.data.Trainers), "script": maps.Keys(r.data.Scripts), "ability": maps.Keys(r.data.Abilities), "tower": maps.Keys(r.data.Towers),
		"reward": maps.Keys(r.data.Rewards), "link counter": slices.Values(linkCounters()),
	}[kind]
}

func (c *compiler) local(word string) bool {
	if strings.Contains(word, ".") {
		c.fault("%q: only things on the player's map can act; leave the map's id out", word)
		return false
	}
	return true
}

func (r *Region) knowsItem(id string) bool {
	_, held := r.rules.Item(id)
	return held || has(r.data.Items, id)
}
