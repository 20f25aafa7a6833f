package teamtext

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"linklings/battle"
)

// A spread is a number for each of HP, attack, defence, special and speed.
type spread [5]int

const (
	hp = iota
	attack
	defence
	special
	speed
)

func uniform(n int) spread { return spread{n, n, n, n, n} }

func statNamed(name string) (stat int, ok bool) {
	switch fold(name) {
	case "hp":
		return hp, true
	case "atk", "attack":
		return attack, true
	case "def", "defense", "defence":
		return defence, true
	case "spc", "special", "spa", "spd", "satk", "sdef", "spatk", "spdef":
		return special, true
	case "spe", "speed":
		return speed, true
	}
	return 0, false
}

// parseSpread reads "252 HP / 4 Atk", each number at most limit. Stats that it
// leaves out get the value rest.
func parseSpread(text string, rest, limit int) (spread, error) {
	values, given := uniform(rest), [len(spread{})]string{}
	for _, part := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("/,;|", r) }) {
		part = strings.TrimSpace(part)
		name := strings.TrimLeftFunc(part, unicode.IsDigit)
		stat, ok := statNamed(name)
		if part == "" {
			continue
		}
		if !ok || name == part || strings.ContainsFunc(name, unicode.IsDigit) {
			return values, refuse("teamtext.bad_stat", "text", part)
		}
		value, err := parseNumber(strings.TrimSuffix(part, name), 0, limit)
		if err != nil {
			return values, err
		}
		if given[stat] != "" && values[stat] != value {
			return values, refuse("teamtext.two_values", "first", given[stat], "second", part)
		}
		values[stat], given[stat] = value, part
	}
	return values, nil
}

func parseNumber(text string, low, high int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < low || n > high {
		return 0, refuse("teamtext.bad_number", "text", text, "low", strconv.Itoa(low), "high", strconv.Itoa(high))
	}
	return n, nil
}

// dvs ignores HP, whose DV follows from the others.
func (s spread) dvs(perDV int) battle.DVs {
	return battle.DVs{Atk: s[attack] / perDV, Def: s[defence] / perDV, Spe: s[speed] / perDV, Spc: s[special] / perDV}
}

// training turns EVs into stat experience, of which they are the square root.
func (s spread) training() battle.StatExp {
	for i, ev := range s {
		if s[i] = ev * ev; ev >= fullEVs {
			s[i] = battle.MaxStatExp
		}
	}
	return battle.StatExp{HP: s[hp], Atk: s[attack], Def: s[defence], Spe: s[speed], Spc: s[special]}
}

// evsOf rounds as the stat formula does, so that the stats stay the same.
func evsOf(training battle.StatExp) spread {
	s := spread{training.HP, training.Atk, training.Def, training.Spc, training.Spe}
	for i, exp := range s {
		s[i] = min(int(math.Ceil(math.Sqrt(float64(exp)))), fullEVs)
	}
	return s
}

// format writes the values that differ from rest.
func (s spread) format(rest int) string {
	var parts []string
	for stat, names := range [...][]string{{"HP"}, {"Atk"}, {"Def"}, {"SpA", "SpD"}, {"Spe"}} {
		for _, name := range names {
			if s[stat] != rest {
				parts = append(parts, strconv.Itoa(s[stat])+" "+name)
			}
		}
	}
	return strings.Join(parts, " / ")
}
