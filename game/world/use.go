package world

import (
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
)

// use is what an item does.
type use struct {
	remedy                battle.Remedy
	medicine, boost       bool
	catch, quiet          int
	teach                 string
	evolve, level, escape bool
	fish                  bool
	raising               raising
	script                *script
	tows                  condition
}

func (u use) inBattle() bool { return u.medicine || u.boost || u.catch > 0 }

func (u use) onCreature() bool {
	return u.medicine || u.teach != "" || u.evolve || u.level || u.raising.acts()
}

func (c *compiler) use(item Item) use {
	u := use{tows: c.condition(strings.Fields(item.Tows))}
	for effect := range strings.SplitSeq(item.Use, ",") {
		verb, arg, _ := strings.Cut(strings.TrimSpace(effect), " ")
		u.medicine = u.medicine || slices.Contains([]string{"heal", "cure", "revive", "pp"}, verb)
		switch verb {
		case "":
		case "heal":
			if u.remedy.FullHP = arg == "all"; !u.remedy.FullHP {
				u.remedy.HP = c.number(arg, 1, 999)
			}
		case "cure":
			u.remedy.CureAll = arg == ""
			for status := range strings.FieldsSeq(arg) {
				if !slices.Contains([]string{"slp", "psn", "brn", "frz", "par"}, status) {
					c.fault("use: the statuses are slp, psn, brn, frz and par")
				}
				u.remedy.Cures = append(u.remedy.Cures, battle.Status(status))
			}
		case "revive":
			u.remedy.Revive = c.number(arg, 1, 100)
		case "pp":
			u.remedy.PP = c.number(arg, 1, 99)
		case "boost":
			s := &u.remedy.Stages
			if stage := map[string]*int{"atk": &s.Atk, "def": &s.Def, "spe": &s.Spe, "acc": &s.Acc}[arg]; stage != nil {
				*stage, u.boost = 2, true
			} else {
				c.fault("use: boost takes atk, def, spe or acc")
			}
		case "catch":
			u.catch = c.number(arg, 1, 100_000)
		case "quiet":
			u.quiet = c.number(arg, 1, 9999)
		case "teach":
			u.teach = arg
			c.word("move", arg, nil)
		case "run":
			u.script = c.script("use", c.id, nil, effect)
		case "evolve":
			u.evolve = true
		case "inborn", "train", "befriend":
			u.raising.read(c, verb, arg)
		case "level":
			u.level = true
		case "fish":
			u.fish = true
		case "escape":
			u.escape = true
		default:
			c.fault("use: there is no effect %q", verb)
		}
	}
	return u
}

// Suits tells whether using an item on a party member would do anything.
func (g *Adventure) Suits(item string, slot int) bool {
	if !g.state.holdsAt(Slot{InParty, slot}) {
		return false
	}
	u, c := g.uses[item], cloneCreatures(g.state.Party[slot : slot+1])[0]
	_, evolves := g.rules.EvolvesByItem(c, item)
	return u.evolve && evolves || u.level && g.mayGrow(c) ||
		u.teach != "" && !knows(&c, u.teach) && slices.Contains(g.rules.LegalMoves(c.Species, c.Level), u.teach) ||
		u.medicine && g.rules.Treat(&c, u.remedy) || u.raising.acts() && u.raising.apply(g.rules, &c)
}

// Use uses an item outside a battle, on a party slot if it needs a Target.
// What follows, other than plain healing, comes as prompts.
func (g *Adventure) Use(item string, slot int) error {
	u, spend := g.uses[item], func() { g.spend(item) }
	switch stock := g.Item(item); {
	case !g.Free() || stock.Count == 0 || !stock.Usable:
		return errNotNow
	case u.onCreature() && !g.Suits(item, slot):
		return errNoEffect
	case u.medicine:
		g.rules.Treat(&g.state.Party[slot], u.remedy)
		g.sound("heal")
		spend()
	case u.teach != "":
		g.teach(slot, u.teach, spend)
	case u.evolve:
		into, _ := g.rules.EvolvesByItem(g.state.Party[slot], item)
		g.evolve(slot, into, spend)
	case u.raising.acts():
		g.raise(slot, u.raising)
		spend()
	case u.level:
		g.levelUp(slot)
		spend()
	case u.quiet > 0:
		g.state.Quiet = max(g.state.Quiet, u.quiet)
		g.tell("world.quiet.began")
		spend()
	case u.fish && !g.facesWater():
		return errNoWater
	case u.fish:
		g.fish()
		spend()
	case u.escape:
		g.jump(g.state.Rest)
		g.arrive()
		spend()
	default:
		g.run(u.script, nil)
		spend()
	}
	g.proceed()
	return nil
}

func (g *Adventure) levelUp(slot int) {
	c := &g.state.Party[slot]
	before := g.rules.Stats(*c)
	unlearnt := g.rules.GainExp(c, g.rules.ExpAt(c.Species, c.Level+1)-c.Exp)
	g.sound("level")
	growth := &battle.Growth{From: before, To: g.rules.Stats(*c)}
	g.put(Prompt{Kind: Say, Key: "world.level", Args: []string{"level", strconv.Itoa(c.Level)}, Creature: c, Growth: growth}, nil)
	for _, move := range unlearnt {
		g.teach(slot, move, nil)
	}
	g.grow(slot)
}
