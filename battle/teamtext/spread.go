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

// statNames are the names that a spread is written with.
func statNames() [len(spread{})][]string {
	return [...][]string{hp: {"HP"}, attack: {"Atk"}, defence: {"Def"}, special: {"SpA", "SpD"}, speed: {"Spe"}}
}

// statNamed also tells which half of the special stat a name stands for, if only one.
func statNamed(name string) (stat int, half string, ok bool) {
	switch fold(name) {
	case "hp":
		return hp, "", true
	case "atk", "attack":
		return attack, "", true
	case "def", "defense", "defence":
		return defence, "", true
	case "spc", "special":
		return special, "", true
	case "spa", "satk", "spatk":
		return special, "SpA", true
	case "spd", "sdef", "spdef":
		return special, "SpD", true
	case "spe", "speed":
		return speed, "", true
	}
	return 0, "", false
}

// A writtenStat is one part of a spread, such as "252 SpA".
type writtenStat struct {
	text        string
	stat, value int
	half        string
}

// parts cuts a list at whichever mark parts it.
func parts(text string) []string {
	var found []string
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("/,;|", r) }) {
		if part = strings.TrimSpace(part); part != "" {
			found = append(found, part)
		}
	}
	return found
}

// readSpread reads "252 HP / 4 Atk", each number at most limit. Numbers that
// are equal after division by unit mean the same.
func (p *parser) readSpread(text string, limit, unit int) ([]writtenStat, error) {
	// Older simulators write Spd for speed, beside SAtk and SDef.
	folded := fold(text)
	older := strings.Contains(folded, "satk") || strings.Contains(folded, "sdef") || strings.Contains(folded, "spdef")
	var written []writtenStat
	for _, part := range parts(text) {
		name := strings.TrimLeftFunc(part, unicode.IsDigit)
		stat, half, ok := statNamed(name)
		if !ok || name == part {
			return nil, refuse("teamtext.bad_stat", "text", part)
		}
		value, err := parseNumber(strings.TrimSuffix(part, name), 0, limit)
		if err != nil {
			return nil, err
		}
		switch {
		case fold(name) != "spd" || strings.Contains(folded, "spe"):
		case older:
			stat, half = speed, ""
		case strings.TrimSpace(name) == "Spd":
			p.notice(p.line, "teamtext.spd")
		}
		for _, earlier := range written {
			switch {
			case earlier.stat != stat || earlier.value/unit == value/unit:
			case earlier.half == half:
				return nil, refuse("teamtext.two_values", "first", earlier.text, "second", part)
			default:
				p.notice(p.line, "teamtext.larger", "first", earlier.text, "second", part)
			}
		}
		written = append(written, writtenStat{part, stat, value, half})
	}
	return written, nil
}

func parseNumber(text string, low, high int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < low || n > high {
		return 0, refuse("teamtext.bad_number", "text", text, "low", strconv.Itoa(low), "high", strconv.Itoa(high))
	}
	return n, nil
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
	for stat, names := range statNames() {
		for _, name := range names {
			if s[stat] != rest {
				parts = append(parts, strconv.Itoa(s[stat])+" "+name)
			}
		}
	}
	return strings.Join(parts, " / ")
}
