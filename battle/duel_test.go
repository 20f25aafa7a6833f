package battle

import (
	"math"
	"slices"
	"strings"
	"testing"
)

// duel is a battle under forced luck, set up and played by name.
type duel struct {
	*Battle
	t          *testing.T
	host, away *side
	last       []Event
}

// newDuel takes each party as "species move move @item, species move". All are
// level 50. Until a test says otherwise, moves hit for full damage, nothing
// else that needs luck happens, ranges give their least, and the host wins ties.
func newDuel(t *testing.T, engine int, host, away string) *duel {
	t.Helper()
	return duelUnder(t, testRules(t, engine), "", host, away)
}

func duelUnder(t *testing.T, r *Rules, ruleset, host, away string) *duel {
	t.Helper()
	var parties [2][]simCreature
	for side, text := range []string{host, away} {
		for member := range strings.SplitSeq(text, ",") {
			member, item, _ := strings.Cut(member, " @")
			words := strings.Fields(member)
			parties[side] = append(parties[side], simCreature{Species: words[0], Level: 50, Moves: words[1:], Item: item})
		}
	}
	const never = 255
	forced := &luck{
		forCrit: never, forSecondary: never, forParalysis: never, forConfusion: never, forThaw: never,
		forAttract: never, forItem: never, forDamage: math.MaxInt32,
	}
	b, err := r.simStart(ruleset, parties, forced)
	if err != nil {
		t.Fatal(err)
	}
	b.loud = true
	return &duel{Battle: b, t: t, host: &b.sides[0], away: &b.sides[1]}
}

// turn plays one step. Each choice is a move's id, or as Choice spells it.
func (d *duel) turn(host, away string) {
	d.t.Helper()
	var choices [2]Choice
	for i, text := range []string{host, away} {
		if slot := d.sides[i].slotOf(d.rules.moveIndex[text]); slot != noSlot {
			choices[i] = UseMove(int(slot))
		} else if err := choices[i].UnmarshalText([]byte(text)); err != nil {
			d.t.Fatal(err)
		}
	}
	d.offerChoices() // the test may have set the state by hand
	d.last = stepped(d.t, d.Battle, choices)
}

// hits returns what each hit of the last step dealt to a side.
func (d *duel) hits(s *side) (dealt []int) {
	for _, e := range d.last {
		if e.Kind == EventHit && e.Side == int(s.index) {
			dealt = append(dealt, e.Amount)
		}
	}
	return dealt
}

func (d *duel) expectHits(s *side, want ...int) {
	d.t.Helper()
	if got := d.hits(s); !slices.Equal(got, want) {
		d.t.Errorf("turn %d dealt side %d %v, want %v", int(d.field.turn), s.index, got, want)
	}
}

func (d *duel) said(line string) bool {
	return slices.ContainsFunc(d.last, func(e Event) bool { return e.Line == line })
}

func (d *duel) expectSaid(line string) {
	d.t.Helper()
	if !d.said(line) {
		d.t.Errorf("turn %d never said %s: %+v", int(d.field.turn), line, d.last)
	}
}

// level sets both creatures' stats to 100 and their HP to 900, so that damage
// is 22*power/50 + 2 before its modifiers.
func (d *duel) level() *duel {
	for _, s := range []*side{d.host, d.away} {
		s.stats = [statCount]uint16{900, 100, 100, 100, 100, 100}
		s.plain, s.current, s.hp = s.stats, s.stats, 900
	}
	return d
}

func lost(s *side) int { return s.maxHP() - int(s.hp) }
