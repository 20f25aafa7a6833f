package world

import (
	"cmp"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"linklings/battle"
	"linklings/battle/names"
)

// opponent is anyone who can be fought: a trainer of the story, or a visitor.
type opponent struct {
	name     string // a text key
	nameArgs []string
	look     string
	wear     []string
	music    string // the trainers' own if empty
	boss     Boss
	team     []battle.Creature
	strength battle.Strength
	items    []string // "item [count]"
}

// exhibition fights an opponent with healed copies of a party. There is no bag
// and no experience, and nothing that happens in it lasts.
func (g *Adventure) exhibition(o opponent, party []battle.Creature, ended func(won bool)) {
	g.then(func() {
		e, err := g.newExhibition(o, party)
		if err != nil {
			g.cannotFight()
			return
		}
		g.put(Prompt{Kind: Battle, Encounter: e}, func(int) {
			e.tellMods()
			ended(e.Won())
		})
	})
}

// newExhibition begins an exhibition, and puts no prompt.
func (g *Adventure) newExhibition(o opponent, party []battle.Creature) (*Encounter, error) {
	e, setup := g.against(o)
	e.bagless, setup.NoExp, setup.Party = true, true, cloneCreatures(party)
	for i := range setup.Party {
		g.rules.Heal(&setup.Party[i])
	}
	return e, g.start(e, setup)
}

// Won tells whether the player has beaten the foe.
func (e *Encounter) Won() bool { return e.fight.Outcome() == battle.Won }

// against sets up the opponent's half of a battle.
func (g *Adventure) against(o opponent) (*Encounter, battle.EncounterSetup) {
	setup := battle.EncounterSetup{Strength: o.strength}
	for _, c := range o.team {
		setup.Foes = append(setup.Foes, g.foe(c))
	}
	for _, text := range o.items {
		l := line{args: strings.Fields(text)}
		setup.Supplies = append(setup.Supplies, battle.Supply{Item: l.args[0], Remedy: g.uses[l.args[0]].remedy, Count: l.numberAt(1, 1)})
	}
	return &Encounter{Name: o.name, NameArgs: o.nameArgs, Look: o.look, Wear: o.wear, Music: cmp.Or(o.music, "battle.trainer"), Boss: o.boss}, setup
}

func (g *Adventure) foe(c battle.Creature) battle.Foe {
	const usualExp, usualCatchRate = 64, 120
	facts := g.data.Species[c.Species]
	return battle.Foe{Creature: c, BaseExp: cmp.Or(facts.BaseExp, usualExp), CatchRate: cmp.Or(facts.CatchRate, usualCatchRate)}
}

// meet fights a wild creature, which takes its id from newID if it is caught.
func (g *Adventure) meet(m member, newID func() string, friendly bool) {
	music := cmp.Or(g.data.Species[m.species].Music, "battle.wild")
	e := &Encounter{Wild: true, Music: music, Owned: g.state.Caught[m.species], newID: newID}
	g.battle(e, battle.EncounterSetup{Wild: true, Foes: []battle.Foe{g.foe(g.create(m, g.random))}}, friendly)
}

// challenge fights a trainer. A friendly bout may be lost without a blackout.
func (g *Adventure) challenge(id string, friendly bool) {
	t, difficulty := g.data.Trainers[id], g.state.Difficulty
	o := opponent{name: "trainer." + id + ".name", look: t.Look, music: t.Music, boss: t.Boss, team: g.teamOf(id), strength: difficulty.strength(t.Smart)}
	if difficulty != Easy {
		o.items = t.Items
	}
	e, setup := g.against(o)
	e.Trainer, setup.SavesLast = id, true
	for i, c := range o.team {
		setup.Foes[i].Opener = t.Openers[c.Species]
	}
	g.battle(e, setup, friendly)
}

// teamOf makes a trainer's creatures, which are the same at every meeting.
func (g *Adventure) teamOf(id string) []battle.Creature {
	seed := fnv.New64()
	seed.Write([]byte(id))
	gifts := rand.New(rand.NewPCG(seed.Sum64(), 0))
	var team []battle.Creature
	for _, m := range g.teams[id] {
		c := g.create(m, gifts)
		c.Nickname = g.data.Trainers[id].Nicknames[m.species]
		g.state.Difficulty.raise(&c)
		g.rules.Heal(&c)
		team = append(team, c)
	}
	return team
}

// battle fights with the player's own party, which keeps its wounds and its growth.
func (g *Adventure) battle(e *Encounter, setup battle.EncounterSetup, friendly bool) {
	g.then(g.layFallenToRest) // a trade may have brought one back
	g.then(func() {
		setup.LevelCap, _ = g.LevelCap()
		setup.Party, setup.TrainerID = g.cappedParty(setup.LevelCap), g.state.Trainer
		if err := g.start(e, setup); err != nil {
			g.cannotFight()
			return
		}
		e.fatal = g.state.ChallengeMode.On && !friendly
		g.put(Prompt{Kind: Battle, Encounter: e}, func(int) { g.afterBattle(e, setup.LevelCap, friendly) })
	})
}

func (g *Adventure) start(e *Encounter, setup battle.EncounterSetup) error {
	setup.Ruleset, setup.Seed = g.setup.Ruleset, 1+g.random.IntN(1<<30)
	fight, opening, err := g.rules.NewEncounter(setup)
	if err != nil {
		return err
	}
	e.game, e.fight, e.Backdrop, e.PlayerLook = g, fight, cmp.Or(e.Boss.Backdrop, g.area.Backdrop), g.Look()
	e.PlayerWear = g.Outfit().Wear()
	e.Night = e.Boss.Backdrop == "" && !g.area.indoors && g.Darkness(g.state) >= 50
	return e.took(opening, nil)
}

func (g *Adventure) cannotFight() {
	g.abandon()
	g.tell("world.cannot_fight")
}

// linkTactics checks what a trainer's record says of how they play.
func (c *compiler) linkTactics(id string, t Trainer) {
	const maxKinds, maxCount = 4, 9
	if len(t.Items) > maxKinds {
		c.fault("items: a trainer carries at most %d kinds", maxKinds)
	}
	for _, text := range t.Items {
		words := strings.Fields(text)
		if len(words) == 0 || len(words) > 2 {
			c.fault("items: %q is not \"ITEM [COUNT]\"", text)
			continue
		}
		if len(words) == 2 {
			c.number(words[1], 1, maxCount)
		}
		u := c.uses[words[0]]
		helps := u.boost || u.remedy.HP > 0 || u.remedy.FullHP || u.remedy.CureAll || len(u.remedy.Cures) > 0
		if c.word("item", words[0], nil) && !helps {
			c.fault("items: %s does not heal, cure or boost", words[0])
		}
	}
	for _, species := range slices.Sorted(maps.Keys(t.Openers)) {
		c.word("species", species, nil)
		c.word("move", t.Openers[species], nil)
	}
	for _, species := range slices.Sorted(maps.Keys(t.Nicknames)) {
		c.word("species", species, nil)
		if name := t.Nicknames[species]; names.Cut(names.Visible(name), battle.MaxNickname) != name || strings.TrimSpace(name) != name {
			c.fault("nicknames: %q is not a name of at most %d characters", name, battle.MaxNickname)
		}
	}
	if t.CapsLevels && len(c.teams[id]) > 0 {
		c.caps = append(c.caps, id)
	}
}
