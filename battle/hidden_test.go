package battle

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A hiddenFact makes a twin of a battle that differs from it in one fact about
// one side. Just one of its functions is set.
type hiddenFact struct {
	name       string
	engine2    bool // only that engine has it
	closedOnly bool // a preview tells it
	fromOwner  bool // its own side may not know it either
	// member changes one creature, before the battle.
	member func(r *Rules, c *Creature, dice *chance)
	// team changes the team's order, or its moves' order.
	team func(team []Creature, dice *chance)
	// state changes a side during the battle, and reports whether it could.
	state func(b *Battle, s *side) bool
	// choice makes the side choose another move now and then.
	choice bool
}

func lengthen[T uint8 | uint16](count *T, applies bool) bool {
	if !applies || *count == 0 {
		return false
	}
	*count += 2
	return true
}

func hiddenFacts() []hiddenFact {
	count := func(name string, engine2 bool, state func(*Battle, *side) bool) hiddenFact {
		return hiddenFact{name: name, engine2: engine2, fromOwner: true, state: state}
	}
	return []hiddenFact{
		{name: "a move", member: func(r *Rules, c *Creature, dice *chance) {
			if others := slices.DeleteFunc(r.LegalMoves(c.Species, c.Level), c.knows); len(others) > 0 {
				c.Moves[dice.below(len(c.Moves))].ID = takeOne(dice, &others)
			}
		}},
		{name: "how many moves", member: func(_ *Rules, c *Creature, _ *chance) { c.Moves = c.Moves[:max(1, len(c.Moves)-1)] }},
		{name: "an item", engine2: true, member: func(r *Rules, c *Creature, dice *chance) { c.Item = r.items[dice.below(len(r.items))].id }},
		{name: "DVs", member: func(_ *Rules, c *Creature, dice *chance) {
			c.DVs = DVs{Atk: dice.below(16), Def: 10, Spe: 10, Spc: dice.below(16)}
		}},
		{name: "training", member: func(_ *Rules, c *Creature, dice *chance) {
			c.StatExp = StatExp{HP: 50000 + dice.below(9000), Atk: 60000, Def: 60000, Spe: 60000, Spc: 60000}
		}},
		{name: "friendship", engine2: true, member: func(_ *Rules, c *Creature, dice *chance) { c.Friendship = dice.below(256) }},
		{name: "a nickname", member: func(_ *Rules, c *Creature, _ *chance) { c.Nickname = "Twin" }},
		{name: "a level", closedOnly: true, member: func(_ *Rules, c *Creature, _ *chance) { c.Level = MaxLevel }},
		{name: "a species", closedOnly: true, member: func(r *Rules, c *Creature, dice *chance) { *c = r.RandomTeam(dice.below(modulus), 1, c.Level)[0] }},
		{name: "the party's order", team: func(team []Creature, _ *chance) { slices.Reverse(team[1:]) }},
		{name: "the moves' order", team: func(team []Creature, _ *chance) {
			for _, c := range team {
				slices.Reverse(c.Moves)
			}
		}},
		{name: "a choice that is not carried out", choice: true},
		{name: "PP", state: func(_ *Battle, s *side) bool {
			s.setPP(0, s.moves[0].pp-s.moves[0].pp/2)
			return true
		}},
		{name: "exact HP", state: func(_ *Battle, s *side) bool {
			if s.hp < 2 || percentOf(int(s.hp)-1, s.maxHP()) != percentOf(int(s.hp), s.maxHP()) {
				return false
			}
			s.hp--
			return true
		}},
		count("the seed", false, func(b *Battle, _ *side) bool { b.Reseed([]byte("other"), nil); return true }),
		count("sleep", false, func(_ *Battle, s *side) bool { return lengthen(&s.sleep, s.lulled) }),
		count("confusion", false, func(_ *Battle, s *side) bool { return lengthen(&s.confusion, true) }),
		count("a decoy's HP", false, func(_ *Battle, s *side) bool { return lengthen(&s.decoy, true) }),
		count("disable", false, func(_ *Battle, s *side) bool { return lengthen(&s.disableCount, true) }),
		count("encore", true, func(_ *Battle, s *side) bool { return lengthen(&s.encoreCount, true) }),
		count("bide", false, func(_ *Battle, s *side) bool { return lengthen(&s.lockCount, s.lock == biding) }),
		count("rampage", false, func(_ *Battle, s *side) bool { return lengthen(&s.lockCount, s.lock == rampaging) }),
		count("bind", false, func(_ *Battle, s *side) bool {
			return lengthen(&s.bindCount, true) || lengthen(&s.lockCount, s.lock == binding)
		}),
	}
}

// seenBy tells a step as someone at the field would see it, without the code
// under test. A fact is still hidden for as long as this is the same for both twins.
func seenBy(to Audience, b *Battle, events []Event) string {
	var story strings.Builder
	for _, e := range events {
		s := &b.sides[e.Side]
		own, most := to == Audience(e.Side), int(s.party[e.Slot].stats[maxHP])
		fmt.Fprintln(&story, e.Kind, e.Line, e.Side, e.Move, e.Type, e.Item, e.Condition, e.Critical, e.Decoy, e.Status, e.Stages, e.Result,
			e.Effectiveness > neutral, e.Effectiveness < neutral)
		switch {
		case e.Kind != EventHit && e.Kind != EventHurt && e.Kind != EventHeal:
			fmt.Fprintln(&story, e.Amount)
		case own:
			fmt.Fprintln(&story, e.HP)
		default:
			fmt.Fprintln(&story, e.HP == most, min(99, (100*e.HP+most-1)/most))
		}
		if who := e.Who; who != nil {
			fmt.Fprintln(&story, who.Species, who.Nickname, who.Level, who.Gender, who.Shiny, who.Status, percentOf(who.HP, who.MaxHP))
		}
	}
	for i := range b.sides {
		// A move under way is seen to end, and a player sees the moves that they have copied.
		s := &b.sides[i]
		fmt.Fprintln(&story, s.lock)
		if to == Audience(i) && s.has(transformed) {
			fmt.Fprintln(&story, s.moves)
		}
	}
	return story.String()
}

// twins are two battles that differ in a fact about one side.
type twins struct {
	t       *testing.T
	rules   *Rules
	fact    hiddenFact
	sheets  Sheets
	side    int
	dice    chance
	setups  [2]Setup
	battles [2]*Battle
	events  [2][]Event
	differ  bool // the fact has been changed
}

// A pairing is two teams and their rules.
type pairing struct {
	rules *Rules
	setup Setup
}

// pairingFor is mostly on an invented dataset of a few moves, so that rare effects meet.
func pairingFor(t *testing.T, r *Rules, seed int) pairing {
	if seed%3 != 0 {
		in := inventor{chance: scrambledChance(seed, 3), engine: r.Engine()}
		r = compiled(t, in.dataset())
	}
	return pairing{r, randomSetup(r, seed)}
}

func newTwins(t *testing.T, from pairing, fact hiddenFact, seed int) *twins {
	w := &twins{t: t, rules: from.rules, fact: fact, sheets: SheetsClosed, side: seed % 2, dice: scrambledChance(seed, 2)}
	if seed/2%2 == 0 && !fact.closedOnly {
		w.sheets = SheetsPreview
	}
	setup := from.setup
	w.setups = [2]Setup{setup, setup}
	team := slices.Clone(setup.Teams[w.side])
	for i := range team {
		team[i].Moves = slices.Clone(team[i].Moves)
	}
	if fact.member != nil {
		fact.member(w.rules, &team[w.dice.below(3)], &w.dice)
	}
	if fact.team != nil {
		fact.team(team, &w.dice)
	}
	w.setups[1].Teams[w.side], w.differ = team, fact.member != nil || fact.team != nil
	for i := range w.battles {
		w.battles[i], w.events[i] = started(t, w.rules, w.setups[i])
	}
	return w
}

func (w *twins) audiences() []Audience {
	if w.fact.fromOwner {
		return []Audience{0, 1, Spectators}
	}
	return []Audience{Audience(1 - w.side), Spectators}
}

func (w *twins) expectSame(what string, to Audience, report func(i int) Report) {
	w.t.Helper()
	if one, other := encoded(w.t, report(0)), encoded(w.t, report(1)); one != other {
		w.t.Fatalf("%s, step %d, %s sheets: %s tells audience %d of side %d:\n%s\n%s",
			w.fact.name, w.battles[0].Steps(), w.sheets, what, to, w.side, one, other)
	}
}

func (w *twins) expectSamePreview() {
	for _, to := range w.audiences() {
		w.expectSame("the preview", to, func(i int) Report {
			report, err := w.rules.Preview(to, w.sheets, w.setups[i])
			if err != nil {
				w.t.Fatal(err)
			}
			return report
		})
	}
}

func (w *twins) expectSameChoice(strength Strength) {
	var choices [2]Choice
	to := Audience(1 - w.side)
	for i, b := range w.battles {
		report := b.Report(to, w.sheets, nil, nil)
		choices[i] = NewAI(strength, 5).ChooseFrom(w.rules, received(w.t, w.rules, to, View{}, report), report.Options)
	}
	if choices[0] != choices[1] || !w.battles[0].Legal(int(to), choices[0]) {
		w.t.Fatalf("%s: strength %d chooses %v", w.fact.name, strength, choices)
	}
}

func (w *twins) expectSameRanges() {
	var damage [2][MaxMoves]DamageRange
	var stats [2][2]Stats
	own := 1 - w.side
	for i, b := range w.battles {
		view := viewOf(w.t, b, Audience(own), w.sheets)
		damage[i] = w.rules.DamageRanges(&view, own, view.Sides[own].Active)
		stats[i][0], stats[i][1] = w.rules.StatRange(&view.Sides[w.side], view.Sides[w.side].Active)
	}
	if damage[0] != damage[1] || stats[0] != stats[1] {
		w.t.Fatalf("%s: the ranges are %+v and %+v", w.fact.name, damage, stats)
	}
}

// sameChoice is the second twin's way to do what the first does.
func (w *twins) sameChoice(c Choice) Choice {
	one, other := &w.battles[0].sides[w.side], &w.battles[1].sides[w.side]
	if slot, ok := c.Move(); ok && w.fact.choice && w.dice.below(3) == 0 {
		another := (other.options & anyMove).random(&w.dice)
		w.differ = w.differ || another != c
		return another
	} else if ok && w.fact.team != nil {
		return UseMove(int(other.slotOf(one.moves[slot].move)))
	}
	if slot, ok := c.Switch(); ok && slot > 0 && w.fact.name == "the party's order" {
		return SwitchTo(int(one.size) - slot)
	}
	return c
}

// play runs both twins under the same luck until the fact shows, and returns how many steps it compared.
func (w *twins) play(strengths ...Strength) (compared int) {
	var since [2]*Battle
	for w.battles[0].Steps() < 40 && compared < 8 {
		if !w.differ && w.fact.state != nil && w.battles[0].Result() == Undecided {
			w.differ = w.fact.state(w.battles[1], &w.battles[1].sides[w.side])
		}
		if w.differ && !w.compare(since) {
			break
		}
		if w.battles[0].Result() != Undecided {
			break
		}
		if w.differ {
			compared++
		}
		if w.differ && compared == 1 {
			w.expectSameRanges()
			for _, strength := range strengths {
				w.expectSameChoice(strength)
			}
		}
		since = [2]*Battle{new(*w.battles[0]), new(*w.battles[1])}
		if !w.step() {
			break
		}
	}
	return compared
}

// compare reports whether the fact is still hidden from everyone.
func (w *twins) compare(since [2]*Battle) (hidden bool) {
	hidden = true
	for _, to := range w.audiences() {
		if seenBy(to, w.battles[0], w.events[0]) != seenBy(to, w.battles[1], w.events[1]) {
			hidden = false
			continue
		}
		w.expectSame("a step", to, func(i int) Report { return w.battles[i].Report(to, w.sheets, since[i], w.events[i]) })
		w.expectSame("a resume", to, func(i int) Report { return w.battles[i].Report(to, w.sheets, nil, nil) })
	}
	return hidden
}

func (w *twins) step() (played bool) {
	var forced luck
	for why := range forced {
		forced[why] = w.dice.below(256)
	}
	forced[forDuration] %= 4
	choices := eagerChoices(w.battles[0], &w.dice)
	for i, b := range w.battles {
		if i == 1 {
			choices[w.side] = w.sameChoice(choices[w.side])
		}
		b.luck = &forced
		var err error
		if w.events[i], err = b.Step(choices); err != nil {
			return false // the twin has no such choice
		}
	}
	return true
}

// TestAHiddenFactChangesNoByteAndNoChoice compares more steps for each fact when TWINS gives a number.
func TestAHiddenFactChangesNoByteAndNoChoice(t *testing.T) {
	steps, _ := strconv.Atoi(os.Getenv("TWINS"))
	steps = max(steps, 60)
	onBothEngines(t, func(t *testing.T, r *Rules) {
		var pairings []pairing
		for n, fact := range hiddenFacts() {
			if fact.engine2 && !r.engine2 {
				continue
			}
			compared := 0
			for seed := 0; compared < steps; seed++ {
				if seed == 50*steps {
					t.Fatalf("%s stayed hidden for only %d steps", fact.name, compared)
				}
				if seed == len(pairings) {
					pairings = append(pairings, pairingFor(t, r, seed))
				}
				w := newTwins(t, pairings[seed], fact, 1000*n+seed)
				if w.differ {
					w.expectSamePreview()
				}
				strengths := []Strength{Novice, Skilled}
				if compared == 0 {
					strengths = append(strengths, Master)
				}
				compared += w.play(strengths...)
			}
		}
	})
}

// TestEffectsThatTouchHiddenFactsLeakNothing gives everyone such a move, and ways to stop the foe.
func TestEffectsThatTouchHiddenFactsLeakNothing(t *testing.T) {
	effects := "transform copy_move repeat_move random_move disable rage sleep_move encore drain_pp steal dv_power escalate protect"
	for engine := 1; engine <= 2; engine++ {
		for effect := range strings.FieldsSeq(effects) {
			if engine == 1 && moveEffects()[effect].flags&engine2Only != 0 {
				continue
			}
			r := rulesAround(t, engine, effect)
			for _, fact := range hiddenFacts() {
				if fact.state != nil || fact.closedOnly {
					continue
				}
				seeds := 2
				if fact.choice || effect == "transform" && fact.name == "training" { // these are seldom hidden for long
					seeds = 24
				}
				for seed := range seeds {
					newTwins(t, pairing{r, randomSetup(r, seed)}, fact, seed).play()
				}
			}
		}
	}
}

func rulesAround(t *testing.T, engine int, effect string) *Rules {
	in := inventor{chance: scrambledChance(1, 5), engine: engine}
	d := in.plainDataset()
	params := in.params([]string{d.Types[0].ID}, []string{d.Species[0].ID})
	params.Status, params.Statuses = "slp", nil
	d.Moves, d.FallbackMove = nil, "m0"
	for i, effect := range []string{"damage", effect, effect, effect, "damage_flinch", "status"} {
		d.Moves = append(d.Moves, Move{ID: "m" + strconv.Itoa(i), Type: d.Types[0].ID, Power: 5, PP: 10, Effect: effect, EffectChance: 128, Params: params})
	}
	for i := range d.Types {
		d.Types[i].Against = nil
	}
	return compiled(t, d)
}
