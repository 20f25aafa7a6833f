package teamtext

import (
	"cmp"
	"slices"
	"strconv"

	"linklings/battle"
)

// asked is a value that a line asks for. With line 0, none did.
type asked[T any] struct {
	value T
	line  int
}

// A request is all that a text asks of one creature's DVs.
type request struct {
	dvs     [len(spread{})]asked[int]
	dvTexts [len(spread{})]string
	types   []asked[namedMove]
	gender  asked[battle.Gender]
	shiny   asked[bool]
}

// A wish is something that follows from DVs.
type wish struct {
	met func(battle.DVs) bool
	// refuse says what the creature has instead.
	refuse func(c battle.Creature)
}

// packedDVs holds the four DVs, so that all sets of them fit in little memory.
type packedDVs uint16

func (d packedDVs) unpack() battle.DVs {
	return battle.DVs{Atk: int(d >> 12), Def: int(d >> 8 & 15), Spe: int(d >> 4 & 15), Spc: int(d & 15)}
}

// chooseDVs keeps the DVs that are written out, and picks the best of the rest
// that grant the most important wishes.
func (p *parser) chooseDVs(c *battle.Creature, m *member) {
	highest := func(stat int) int {
		if m.dvs[stat].line != 0 {
			return m.dvs[stat].value
		}
		return battle.MaxDV
	}
	best := battle.DVs{Atk: highest(attack), Def: highest(defence), Spe: highest(speed), Spc: highest(special)}
	c.DVs = best
	wishes := p.wishes(*c, m)
	if !slices.ContainsFunc(wishes, func(w wish) bool { return !w.met(best) }) {
		return
	}
	candidates := m.candidates()
	for _, w := range wishes {
		fails := func(d packedDVs) bool { return !w.met(d.unpack()) }
		if slices.ContainsFunc(candidates, func(d packedDVs) bool { return !fails(d) }) {
			candidates = slices.DeleteFunc(candidates, fails)
		}
	}
	total := func(d battle.DVs) int { return d.HP() + d.Atk + d.Def + d.Spe + d.Spc }
	c.DVs = slices.MaxFunc(candidates, func(a, b packedDVs) int { return cmp.Compare(total(a.unpack()), total(b.unpack())) }).unpack()
	if c.DVs != best {
		chosen := spread{c.DVs.HP(), c.DVs.Atk, c.DVs.Def, c.DVs.Spc, c.DVs.Spe}
		p.notice(m.heading, "teamtext.chose_dvs", "species", c.Species, "dvs", chosen.format(battle.MaxDV))
	}
	for _, w := range wishes {
		if !w.met(c.DVs) {
			w.refuse(*c)
		}
	}
}

// candidates lists the sets of DVs that have those that are written out.
func (r *request) candidates() []packedDVs {
	sets := []packedDVs{0}
	for _, stat := range [...]int{attack, defence, speed, special} {
		low, high := 0, battle.MaxDV
		if fixed := r.dvs[stat]; fixed.line != 0 {
			low, high = fixed.value, fixed.value
		}
		longer := make([]packedDVs, 0, len(sets)*(high-low+1))
		for _, set := range sets {
			for dv := high; dv >= low; dv-- {
				longer = append(longer, set<<4|packedDVs(dv))
			}
		}
		sets = longer
	}
	return sets
}

// wishes lists what is asked of a creature, the most important first.
func (p *parser) wishes(c battle.Creature, m *member) []wish {
	var wishes []wish
	for _, move := range m.types {
		wishes = append(wishes, p.typeWish(c, move))
	}
	if m.gender.line != 0 {
		wishes = append(wishes, p.genderWish(c, m.gender))
	}
	if m.shiny.line != 0 {
		wishes = append(wishes, p.shinyWish(m.shiny))
	}
	if hpDV := m.dvs[hp]; hpDV.line != 0 {
		wishes = append(wishes, wish{
			met: func(d battle.DVs) bool { return d.HP() == hpDV.value },
			refuse: func(c battle.Creature) {
				p.notice(hpDV.line, "teamtext.not_hp", "text", m.dvTexts[hp], "dv", strconv.Itoa(c.DVs.HP()))
			},
		})
	}
	return wishes
}

func (p *parser) typeWish(c battle.Creature, move asked[namedMove]) wish {
	wanted, _ := p.types.find(move.value.typeName)
	var gives [battle.MaxDV + 1][battle.MaxDV + 1]bool // by the two DVs that decide a type
	key := "teamtext.never_type"
	for atk := range gives {
		for def := range gives[atk] {
			c.DVs.Atk, c.DVs.Def = atk, def
			if made, _ := p.rules.MoveFor(c, move.value.id); made.Type == wanted {
				gives[atk][def], key = true, "teamtext.not_type"
			}
		}
	}
	return wish{
		met: func(d battle.DVs) bool { return gives[d.Atk][d.Def] },
		refuse: func(c battle.Creature) {
			made, _ := p.rules.MoveFor(c, move.value.id)
			p.notice(move.line, key, "move", made.ID, "wanted", move.value.typeName, "type", made.Type)
		},
	}
}

func (p *parser) genderWish(c battle.Creature, gender asked[battle.Gender]) wish {
	var gives [battle.MaxDV + 1]bool // by attack DV
	key := "teamtext.never_gender"
	for atk := range gives {
		c.DVs.Atk = atk
		if p.rules.Gender(c) == gender.value {
			gives[atk], key = true, "teamtext.not_gender"
		}
	}
	if p.rules.Engine() == 1 {
		key = "teamtext.lacks_genders"
	}
	return wish{
		met: func(d battle.DVs) bool { return gives[d.Atk] },
		refuse: func(c battle.Creature) {
			p.notice(gender.line, key, "species", c.Species, "gender", string(gender.value))
		},
	}
}

func (p *parser) shinyWish(shiny asked[bool]) wish {
	key := "teamtext.not_shiny"
	switch {
	case p.rules.Engine() == 1:
		key = "teamtext.lacks_shinies"
	case !shiny.value:
		key = "teamtext.is_shiny"
	}
	var c battle.Creature
	return wish{
		met:    func(d battle.DVs) bool { c.DVs = d; return p.rules.Shiny(c) == shiny.value },
		refuse: func(c battle.Creature) { p.notice(shiny.line, key, "species", c.Species) },
	}
}
