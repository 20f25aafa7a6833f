package teamtext

import (
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
)

// lacking stands for the mechanics of other games.
const lacking = "lacking"

// labels are those that are known. The id is what the line sets.
func labels() index {
	var x index
	for _, field := range [...]struct{ id, names string }{
		{"level", "Level,Lv,Lvl"}, {"evs", "EVs,EV"}, {"ivs", "IVs,IV"}, {"dvs", "DVs,DV"},
		{"friendship", "Happiness,Friendship"}, {"item", "Item,Held item"}, {"shiny", "Shiny"}, {"gender", "Gender"},
		{"nickname", "Nickname"}, {"moves", "Moves,Move,Move 1,Move 2,Move 3,Move 4"}, {lacking, "Ability,Nature,Trait"},
	} {
		for name := range strings.SplitSeq(field.names, ",") {
			x = append(x, spelling{fold(name), name, field.id})
		}
	}
	return x
}

// field reads "Label: value".
func (p *parser) field(label, value string) error {
	field, known := p.labels.find(label)
	switch {
	case !known:
		return p.unknownField(label, value)
	case field == lacking:
		p.skip()
		return nil
	case field == "moves":
		return p.listedMoves(value)
	}
	c, m, err := p.current()
	if err != nil {
		return err
	}
	if slices.Contains(m.fields, field) || field == "nickname" && c.Nickname != "" { // most likely, a heading was lost
		return refuse("teamtext.twice", "name", label, "species", c.Species)
	}
	m.fields = append(m.fields, field)
	switch field {
	case "level":
		c.Level, err = parseNumber(value, 1, battle.MaxLevel)
	case "friendship":
		c.Friendship, err = parseNumber(value, 0, battle.MaxFriendship)
		if p.rules.Engine() == 1 {
			p.skip()
		}
	case "item":
		err = p.hold(c, value)
	case "nickname":
		c.Nickname = value
	case "shiny":
		yes, no := slices.Contains([]string{"yes", "y", "true"}, fold(value)), slices.Contains([]string{"no", "n", "false"}, fold(value))
		if !yes && !no {
			return refuse("teamtext.either", "text", value, "first", "Yes", "second", "No")
		}
		m.shiny = asked[bool]{yes, p.line}
	case "gender":
		gender, ok := genderNamed(value)
		if !ok {
			return refuse("teamtext.either", "text", value, "first", "M", "second", "F")
		}
		m.gender = asked[battle.Gender]{gender, p.line}
	case "evs":
		err = p.train(c, value)
	case "ivs":
		err = p.fixDVs(m, value, 2)
	case "dvs":
		err = p.fixDVs(m, value, 1)
	}
	return err
}

// unknownField takes a label for a slip of the finger if it looks like one, and otherwise for a remark.
func (p *parser) unknownField(label, value string) error {
	_, isHeading := p.heading(value)
	switch guess := p.labels.nearest(label); {
	case p.species.has(label):
		return refuse("teamtext.no_colon", "name", label)
	case strings.HasPrefix(value, "=="):
		return p.title(value)
	case guess != "" && !isHeading:
		return refuse("teamtext.misspelt", "name", label, "guess", guess)
	}
	p.hear(remark{line: p.line, text: strings.TrimSpace(label + ": " + value), body: value})
	return nil
}

func (p *parser) listedMoves(text string) error {
	for _, name := range parts(text) {
		move, known := p.move(name)
		if !known {
			return p.moves.unknown("teamtext.no_move", name)
		}
		if err := p.addMove(move); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) train(c *battle.Creature, text string) error {
	const mostEVs, modernTotal = 255, 510
	written, err := p.readSpread(text, mostEVs, 1)
	if err != nil {
		return err
	}
	evs, total := uniform(0), 0
	for _, w := range written {
		evs[w.stat], total = max(evs[w.stat], w.value), total+w.value
	}
	c.StatExp = evs.training()
	if total > modernTotal {
		return nil
	}
	var untrained []string
	for stat, names := range statNames() {
		for _, name := range names {
			if evs[stat] == 0 {
				untrained = append(untrained, name)
			} else if evs[stat] < fullEVs {
				untrained = append(untrained, name+" ("+strconv.Itoa(evs[stat])+")")
			}
		}
	}
	p.notice(p.line, "teamtext.untrained", "species", c.Species, "stats", strings.Join(untrained, ", "))
	return nil
}

// fixDVs reads IVs, of which two make a DV, or DVs.
func (p *parser) fixDVs(m *member, text string, perDV int) error {
	written, err := p.readSpread(text, (battle.MaxDV+1)*perDV-1, perDV)
	if err != nil {
		return err
	}
	var specials []writtenStat
	for _, w := range written {
		fixed := &m.dvs[w.stat]
		if fixed.line != 0 && fixed.line != p.line && fixed.value != w.value/perDV {
			return refuse("teamtext.two_values", "first", m.dvTexts[w.stat], "second", w.text)
		}
		*fixed, m.dvTexts[w.stat] = asked[int]{max(fixed.value, w.value/perDV), p.line}, w.text
		if w.stat == special {
			specials = append(specials, w)
		}
	}
	if len(specials) == 1 && specials[0].half != "" && m.dvs[special].value < battle.MaxDV {
		p.notice(p.line, "teamtext.both_specials", "text", specials[0].text)
	}
	return nil
}
