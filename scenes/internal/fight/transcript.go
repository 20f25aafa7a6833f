package fight

import (
	"slices"

	"linklings/battle"
	"linklings/game"
)

// A transcript is the battle so far, which players know as its log. Entries
// are worded when they first come into sight, so a long catch-up costs little.
type transcript struct {
	entries []entry
	entered [2][battle.MaxParty]bool
	// unfinished is set if the last entry is of the latest event, which may still be playing.
	unfinished bool
}

type entry struct {
	*battle.Event
	change int // of its creature's HP, in hundredths of the whole
	text   string
}

// apply brings the tableau and the transcript up to the queue's i'th event.
func (sh *show) apply(i int) {
	e, t := &sh.queue[i], &sh.transcript
	t.unfinished = false
	if e.Side < 0 || e.Side > 1 || e.Slot < 0 || e.Slot >= battle.MaxParty {
		return
	}
	who := &sh.tableau.Sides[e.Side].Party[e.Slot]
	before := who.PercentLeft()
	sh.tableau.Apply(*e)
	if e.Kind == battle.EventEnter {
		t.entered[e.Side][e.Slot] = true
	}
	if e.Line != "" || e.Kind == battle.EventTurn || changesHP(e) {
		t.entries = slices.Grow(t.entries, len(sh.queue)-i) // all at once, so that later ticks allocate nothing
		t.entries, t.unfinished = append(t.entries, entry{Event: e, change: who.PercentLeft() - before}), true
	}
}

func changesHP(e *battle.Event) bool {
	return e.Kind == battle.EventHit && !e.Decoy || e.Kind == battle.EventHurt || e.Kind == battle.EventHeal
}

// told gives the entries that have been played to their end.
func (sh *show) told() []entry {
	entries := sh.transcript.entries
	if sh.playing && sh.transcript.unfinished && sh.beat.Kind != "" {
		return entries[:len(entries)-1]
	}
	return entries
}

// narration words an event, or gives "" if nothing is said of it.
func (s *scene) narration(f *game.Frame, e *battle.Event) string {
	key, args := e.Message(func(side, slot int) string { return s.name(f, side, slot) })
	if key == "" {
		return ""
	}
	return f.T(key, append(args, "trainer", s.Names[e.Side], "player", s.Player)...)
}

// words are the same from either side, since one who can swap sides is told every creature's owner.
func (e *entry) words(f *game.Frame, s *scene) string {
	switch {
	case e.text != "":
	case e.Kind == battle.EventTurn:
		e.text = f.T("fight.turn", "turn", f.Digits(e.Amount))
	case e.Kind == eventCue:
		e.text = f.T("fight.said", "trainer", s.Names[e.Side], "words", s.narration(f, e.Event))
	case e.Line != "":
		e.text = s.narration(f, e.Event)
	case e.Kind == battle.EventHit:
		e.text = f.T("fight.log.hit", "name", s.name(f, e.Side, e.Slot))
	case e.Kind == battle.EventHurt:
		e.text = f.T("fight.log.hurt", "name", s.name(f, e.Side, e.Slot))
	default:
		e.text = f.T("fight.log.heal", "name", s.name(f, e.Side, e.Slot))
	}
	return e.text
}

// figure gives the HP lost or regained as a percentage, or "".
func (e *entry) figure(f *game.Frame) (string, game.Colour) {
	if !changesHP(e.Event) {
		return "", 0
	}
	sign, colour := "−", game.Rose3
	if e.Kind == battle.EventHeal {
		sign, colour = "+", game.Moss4
	}
	if e.change == 0 {
		return f.Join("<", f.T("fight.percent", "part", "1")), colour
	}
	return f.Join(sign, f.T("fight.percent", "part", f.Digits(max(e.change, -e.change)))), colour
}
