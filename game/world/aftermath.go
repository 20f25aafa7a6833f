package world

import (
	"cmp"
	"slices"
	"strconv"

	"linklings/battle"
)

// afterBattle brings what happened in a battle into the adventure.
func (g *Adventure) afterBattle(e *Encounter, levelCap int, friendly bool) {
	const calmSteps = 4
	e.tellMods()
	outcome := e.fight.Outcome()
	g.state.Party, g.calm = g.uncappedParty(e.fight.Party(), levelCap), calmSteps
	won := outcome == battle.Won || outcome == battle.Caught
	g.setFlag("_won", one(won))
	g.setFlag("_yes", one(outcome == battle.Caught))
	result := map[battle.Outcome]string{battle.Won: "won", battle.Lost: "lost", battle.Fled: "fled", battle.Caught: "caught"}[outcome]
	g.hooks.Notify(g.state, "battle_end", "result", result, "trainer", e.Trainer)
	lost := outcome == battle.Lost || !g.canFight()
	if lost && !won && !friendly {
		g.abandon()
	}
	if !friendly {
		g.countFallen()
	}
	if won && e.Trainer != "" {
		g.reward(e.Trainer)
	}
	rests := func(slot int) bool { return g.state.Rests(g.state.Party[slot]) }
	for _, lesson := range e.fight.Unlearnt() {
		if !rests(lesson.Slot) {
			g.teach(lesson.Slot, lesson.Move, nil)
		}
	}
	if outcome == battle.Caught {
		g.countCatch()
		g.keepCatch(e.fight.Catch(), e.newID())
		g.hooks.Notify(g.state, "catch", "species", e.fight.Catch().Species)
	}
	for _, slot := range slices.DeleteFunc(e.fight.Grown(), rests) {
		g.grow(slot)
	}
	if lost && !won && !friendly {
		g.blackout()
		return
	}
	if won {
		g.then(g.towStragglers)
	}
	g.then(g.layFallenToRest)
	switch {
	case lost:
		g.then(g.heal)
	case friendly:
		g.then(g.rouseSparrers)
	}
}

func (g *Adventure) reward(trainer string) {
	team := g.teams[trainer]
	prize := cmp.Or(g.data.Trainers[trainer].Prize, team[len(team)-1].level*(20+10*len(team)))
	oldCap, _ := g.LevelCap()
	g.state.Flags["beat:"+trainer]++
	g.say("trainer."+trainer+".name", "trainer."+trainer+".lost")
	if prize > 0 {
		g.earn(prize)
		g.tell("world.prize", "money", strconv.Itoa(prize))
	}
	if newCap, _ := g.LevelCap(); newCap > oldCap {
		g.tell("difficulty.cap_rises", "level", strconv.Itoa(newCap))
	}
}

// blackout costs a quarter of the player's money, except on Easy.
func (g *Adventure) blackout() {
	if g.state.Difficulty == Easy {
		g.tell("difficulty.blackout")
	} else {
		fee := g.state.Money / 4
		g.earn(-fee)
		g.tell("world.blackout", "money", strconv.Itoa(fee))
	}
	g.jump(g.state.Rest)
	g.then(g.layFallenToRest)
	g.then(g.heal)
	if g.state.ChallengeMode.On {
		g.tell("challenge.recovered")
	} else {
		g.tell("world.recovered")
	}
	g.arrive()
}
