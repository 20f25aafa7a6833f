package fight

import (
	"slices"
	"strings"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
)

// eventCue is an opponent's line in mid-battle. No rules tell of it: it is put among their events.
const eventCue battle.EventKind = "cue"

const playerSide, opponentSide = 0, 1

// cues finds the moments at which an opponent speaks.
type cues struct {
	unsaid  map[world.Cue]string // the keys of their lines
	tableau battle.Tableau       // as of the events read, which is ahead of the show
}

func newCues(f *game.Frame, boss world.Boss) *cues {
	c := &cues{unsaid: map[world.Cue]string{}}
	for _, cue := range world.Cues() {
		if key := boss.Key(cue); f.HasText(key) {
			c.unsaid[cue] = key
		}
	}
	return c
}

// weave gives a turn's events with the lines that they prompt, each once in a battle.
func (c *cues) weave(events []battle.Event) (woven []battle.Event) {
	say := func(cue world.Cue, due bool) {
		if key := c.unsaid[cue]; due && key != "" {
			woven = append(woven, battle.Event{Kind: eventCue, Side: opponentSide, Line: key})
			delete(c.unsaid, cue)
		}
	}
	for _, e := range events {
		theirs := e.Side == opponentSide
		// A blow is told to its end, with how it fell, before anyone remarks on it.
		say(world.CueTrouble, (e.Kind == battle.EventMove || e.Kind == battle.EventTurn || isFromBag(&e)) && c.aceIsInTrouble())
		say(world.CueItem, theirs && isFromBag(&e))
		say(world.CueSwitch, theirs && isRecall(&e))
		woven = append(woven, e)
		c.tableau.Apply(e)
		left := c.standing(opponentSide)
		say(world.CueOpening, !theirs && e.Kind == battle.EventEnter)
		say(world.CueKnockout, !theirs && e.Kind == battle.EventFaint && left > 0)
		say(world.CueLast, theirs && e.Kind == battle.EventEnter && left == 1 && c.tableau.Sides[opponentSide].Size > 1)
		say(world.CueLost, e.Kind == battle.EventEnd && e.Result == battle.Side0Wins)
	}
	say(world.CueTrouble, len(events) > 0 && c.aceIsInTrouble())
	return woven
}

func (c *cues) standing(side int) (count int) {
	team := &c.tableau.Sides[side]
	for _, who := range team.Party[:team.Size] {
		if who.HP > 0 {
			count++
		}
	}
	return count
}

// aceIsInTrouble tells whether the last of the team is in play, with half its HP or less.
func (c *cues) aceIsInTrouble() bool {
	team := &c.tableau.Sides[opponentSide]
	ace := team.Party[team.Active]
	return team.InPlay && team.Active == team.Size-1 && ace.HP > 0 && 2*ace.HP <= ace.MaxHP && c.standing(playerSide) > 0
}

func isFromBag(e *battle.Event) bool {
	return e.Kind == battle.EventItem && strings.HasPrefix(e.Line, "battle.bag.")
}

// isRecall is false for a creature that is driven out.
func isRecall(e *battle.Event) bool { return e.Kind == battle.EventLeave && e.Line == "battle.leave" }

// moodsFor lists the faces that suit a line, the best first.
func moodsFor(key string) []string {
	moods := map[world.Cue][]string{
		world.CueOpening: {".sly"}, world.CueKnockout: {".glad"}, world.CueSwitch: {".sly"}, world.CueLast: {".cross"},
		world.CueTrouble: {".shock", ".sad"}, world.CueLost: {".sad"},
	}
	return slices.Concat(moods[world.Cue(key[strings.LastIndex(key, ".")+1:])], []string{""})
}
