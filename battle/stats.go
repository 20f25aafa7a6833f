package battle

// stat indexes stats and stages. Engine 1 keeps its one special stat at spa,
// and leaves spd at 0.
type stat uint8

const (
	maxHP stat = iota
	atk
	def
	spe
	spa
	spd
	acc
	eva

	statCount  = 6
	stageCount = 8
)

func (r *Rules) statName(s stat) string {
	if s == spa && !r.engine2 {
		return "spc"
	}
	return [...]string{"hp", "atk", "def", "spe", "spa", "spd", "acc", "eva"}[s]
}

// Stats derives a creature's stats. They are all 0 for an unknown species.
func (r *Rules) Stats(c Creature) Stats {
	index, ok := r.speciesIndex[c.Species]
	if !ok {
		return Stats{}
	}
	return r.namedStats(r.plainStats(index, &c, c.Level))
}

func (r *Rules) namedStats(s [statCount]uint16) Stats {
	named := Stats{HP: int(s[maxHP]), Atk: int(s[atk]), Def: int(s[def]), Spe: int(s[spe])}
	if r.engine2 {
		named.Spa, named.Spd = int(s[spa]), int(s[spd])
	} else {
		named.Spc = int(s[spa])
	}
	return named
}

// packedStats is the inverse of namedStats, with every stat at least 1.
func (r *Rules) packedStats(named Stats) (stats [statCount]uint16) {
	if !r.engine2 {
		named.Spa = named.Spc
	}
	for which, value := range [...]int{maxHP: named.HP, atk: named.Atk, def: named.Def, spe: named.Spe, spa: named.Spa, spd: named.Spd} {
		stats[which] = uint16(max(value, 1))
	}
	return stats
}

func (r *Rules) plainStats(index speciesID, c *Creature, level int) (stats [statCount]uint16) {
	base, dv, exp := &r.species[index].base, c.DVs, &c.StatExp
	derive := func(s stat, dv, exp int) uint16 {
		return uint16(((int(base[s])+dv)*2+trainingRoot(exp)/4)*level/100 + 5)
	}
	stats[maxHP] = derive(maxHP, dv.HP(), exp.HP) + uint16(level) + 5
	stats[atk] = derive(atk, dv.Atk, exp.Atk)
	stats[def] = derive(def, dv.Def, exp.Def)
	stats[spe] = derive(spe, dv.Spe, exp.Spe)
	stats[spa] = derive(spa, dv.Spc, exp.Spc)
	if r.engine2 {
		stats[spd] = derive(spd, dv.Spc, exp.Spc)
	}
	return stats
}

// trainingRoot is the square root of stat experience, rounded up, at most 255.
func trainingRoot(exp int) int {
	switch {
	case exp <= 0:
		return 0
	case exp > 254*254:
		return 255
	}
	below := 0 // the largest number whose square is under exp
	for bit := 128; bit > 0; bit /= 2 {
		if next := below + bit; next*next < exp {
			below = next
		}
	}
	return below + 1
}

// Gender derives a creature's gender. Engine 1 has none.
func (r *Rules) Gender(c Creature) Gender {
	index, ok := r.speciesIndex[c.Species]
	if !ok {
		return Genderless
	}
	return r.genderOf(index, c.DVs).named()
}

type gender uint8

const (
	noGender gender = iota
	male
	female
)

func (g gender) named() Gender { return [...]Gender{Genderless, Male, Female}[g] }

func genderNamed(name Gender) gender {
	switch name {
	case Male:
		return male
	case Female:
		return female
	}
	return noGender
}

func (r *Rules) genderOf(index speciesID, dvs DVs) gender {
	females, gendered := femaleSixteenths(r.species[index].GenderRatio)
	switch {
	case !r.engine2 || !gendered:
		return noGender
	case dvs.Atk < females:
		return female
	}
	return male
}

// femaleSixteenths is how many of the 16 attack DVs, from the lowest, make a female.
func femaleSixteenths(ratio string) (n int, gendered bool) {
	switch ratio {
	case "male":
		return 0, true
	case "mostly_male":
		return 2, true
	case "even":
		return 8, true
	case "mostly_female":
		return 14, true
	case "female":
		return 16, true
	}
	return 0, false
}

// Shiny reports whether a creature has the rare colouring, as 1 in 512 does on engine 2.
func (r *Rules) Shiny(c Creature) bool { return r.shiny(c.DVs.Def, c.DVs.Spe, c.DVs.Spc) }

func (r *Rules) shiny(def, spe, spc int) bool { return r.engine2 && def == 10 && spe == 10 && spc >= 8 }
