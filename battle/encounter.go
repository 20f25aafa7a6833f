package battle

import (
	"cmp"
	"fmt"
	"slices"
)

// Foe is a creature met in the adventure.
type Foe struct {
	Creature Creature
	// BaseExp scales the experience for beating or catching it.
	BaseExp int
	// CatchRate is 0 (never) to 255 (easiest).
	CatchRate int
	// Opener is a move that a trainer has it make first.
	Opener string
}

// EncounterSetup is all that a wild or trainer battle starts from.
type EncounterSetup struct {
	// Ruleset is the default one when empty.
	Ruleset string
	// Party enters as it is, wounds and all. Its first standing member leads.
	Party []Creature
	Foes  []Foe
	Wild  bool
	// Strength is that of the AI that chooses for the foes. A Novice trainer
	// favours what hurts most, where a wild creature picks at random.
	Strength Strength
	// Supplies are the items that a trainer may use.
	Supplies []Supply
	// SavesLast has a trainer hold the last foe back until the others have fainted.
	SavesLast bool
	Seed      int

	// NoExp leaves the party's experience and training as they are.
	NoExp bool
	// LevelCap is the level at which the party stops gaining experience; MaxLevel if 0.
	LevelCap int
	// TrainerID is the player's. A creature that bears another was traded, and grows faster.
	TrainerID int
}

// Outcome is how an Encounter stands for the player.
type Outcome int

// The outcomes. When both sides fall together, the player has lost.
const (
	Ongoing Outcome = iota
	Won
	Lost
	Fled
	Caught
)

// Lesson is a move that a party member could not learn for want of a free slot.
type Lesson struct {
	Slot int
	Move string
}

// refusal is an action that an Encounter turns down. It costs no turn and no item.
type refusal struct{ key string }

func (r *refusal) Error() string { return r.key }

// Message returns the catalogue key and arguments that explain the refusal.
func (r *refusal) Message() (key string, args []string) { return r.key, nil }

// Encounter is a battle of the adventure. The player is side 0, and the foe chooses by itself.
type Encounter struct {
	battle Battle
	teams  [2][]Creature // their wounds are in the battle until creature writes them back
	foes   []Foe
	wild   bool
	ai     AI
	// trainer chooses for the foes, unless they are wild.
	trainer *trainer

	noExp               bool
	levelCap, trainerID int
	toldCapped          [MaxParty]bool

	left     Outcome // Fled or Caught
	attempts int     // at running
	fought   [MaxParty][MaxParty]bool
	rewarded [MaxParty]bool // by foe, as is the first index of fought
	unlearnt []Lesson
	grown    []int
}

const playerSide, foeSide = 0, 1

// NewEncounter starts a battle of the adventure, and returns the events that open it.
func (r *Rules) NewEncounter(setup EncounterSetup) (*Encounter, []Event, error) {
	empty, err := r.emptyBattle(setup.Ruleset, setup.Seed)
	if err != nil {
		return nil, nil, err
	}
	e := &Encounter{battle: empty, foes: slices.Clone(setup.Foes), wild: setup.Wild, ai: NewAI(setup.Strength, setup.Seed)}
	e.noExp, e.levelCap, e.trainerID = setup.NoExp, cmp.Or(setup.LevelCap, MaxLevel), setup.TrainerID
	b := &e.battle
	b.dice, b.loud = scrambledChance(setup.Seed, -1), true
	teams := [2][]Creature{setup.Party}
	for _, foe := range setup.Foes {
		teams[foeSide] = append(teams[foeSide], foe.Creature)
	}
	for side, team := range teams {
		if err := e.enlist(side, team); err != nil {
			return nil, nil, fmt.Errorf("side %d: %w", side, err)
		}
	}
	b.open()
	// The foe is there first, and the player answers.
	opening := b.takeEvents()
	entries := opening[len(opening)-2:]
	slices.Reverse(entries)
	if setup.Wild {
		entries[0].Line = "battle.wild.appears"
		return e, opening, nil
	}
	e.trainer = r.newTrainer(&setup)
	e.tellSupplies()
	return e, append(opening, b.takeEvents()...), nil
}

// enlist fills a party with creatures as they are, not healed.
func (e *Encounter) enlist(side int, team []Creature) error {
	b := &e.battle
	if len(team) > MaxParty || !slices.ContainsFunc(team, func(c Creature) bool { return c.HP > 0 }) {
		return fmt.Errorf("needs 1 to %d creatures, and one standing", MaxParty)
	}
	for _, given := range team {
		c, err := b.rules.Rebuild(given)
		if err != nil {
			return err
		}
		f := b.rules.fighterOf(&c)
		f.hp, f.status = uint16(c.HP), ailmentOf(c.Status)
		for i, known := range c.Moves {
			f.known[i].pp = uint8(known.PP)
		}
		if f.status == sleep {
			f.sleep = b.sleepCount()
		}
		e.teams[side] = append(e.teams[side], c)
		b.enlist(side, f, look{nickname: c.Nickname, progress: b.rules.progress(&c)})
	}
	return nil
}

// fighterOf readies a creature that Rebuild has already passed.
func (r *Rules) fighterOf(c *Creature) fighter {
	ids, _ := r.resolve(c)
	return r.freshFighter(c, ids, c.Level)
}

// Outcome returns how the encounter stands.
func (e *Encounter) Outcome() Outcome {
	switch e.battle.Result() {
	case Undecided:
		return e.left
	case Side0Wins:
		return Won
	}
	return Lost
}

// Options lists the player's legal choices. It is empty once the encounter is over.
func (e *Encounter) Options() []Choice {
	if e.Outcome() != Ongoing {
		return nil
	}
	return e.battle.Options(playerSide)
}

// View copies the battle's state into a form that menus can show.
func (e *Encounter) View() View { return e.battle.View() }

// Known is View with no more of the foe than has been shown, as with closed sheets.
// Its slots are the real ones, which the encounter's events name.
func (e *Encounter) Known() View { return e.knownTo(playerSide) }

func (e *Encounter) knownTo(viewer int) View {
	b, view, hidden := &e.battle, e.View(), 1-viewer
	r, foe, half := b.rules, &b.sides[hidden], &view.Sides[hidden]
	view.Audience = Audience(viewer)
	half.Partial, half.Streaks = true, Streaks{}
	half.Conditions = keyed(nil, conditionKey, b.conditionsOf(foe, true, true))
	half.Conditions = keyed(half.Conditions, lastingKey, b.lastingsOf(foe, creatureScope, sideScope))
	for slot := range half.Party {
		facts := b.factsOf(&sight{side: hidden, sheets: SheetsClosed, partial: true}, slot)
		sheet := r.publicSheet(facts.sheet.named(new(ReportRoom), r, true), true)
		sheet.HP, sheet.Status, sheet.Sleep, sheet.Rested = int(facts.hp), facts.status.named(), int(facts.sleep), facts.rested
		for i, move := range sheet.Moves {
			sheet.Moves[i] = r.shownMoveSheet(r.moveIndex[move.ID])
		}
		half.Party[slot] = sheet
	}
	return view
}

// Choose plays one of the Options.
func (e *Encounter) Choose(c Choice) ([]Event, error) {
	if e.Outcome() != Ongoing || !e.battle.Legal(playerSide, c) {
		return nil, fmt.Errorf("%v: %w", c, errIllegalChoice)
	}
	return e.play(c, e.foeChoice()), nil
}

func (e *Encounter) foeChoice() foeAction {
	if e.wild || e.battle.Legal(foeSide, Pass) {
		return foeAction{choice: e.ai.Choose(&e.battle, foeSide)}
	}
	return e.trainer.decide(e.imaginer())
}

// play steps the battle until the player has something to decide.
func (e *Encounter) play(mine Choice, theirs foeAction) []Event {
	b := &e.battle
	for {
		e.markFighter()
		e.step(mine, theirs)
		e.markFighter()
		e.rewardFallen()
		if !b.Legal(playerSide, Pass) {
			return b.takeEvents()
		}
		mine, theirs = Pass, e.foeChoice()
	}
}

func (e *Encounter) step(mine Choice, theirs foeAction) {
	b := &e.battle
	if !e.wild {
		e.trainer.note(b, theirs)
	}
	first := len(b.events)
	if theirs.supply != nil {
		e.useSupply(theirs.supply)
	}
	turn := len(b.events)
	b.step([2]Choice{mine, theirs.choice})
	if turn > first {
		// The item is played before its turn begins, but is told as that turn's first deed.
		begins := b.events[turn]
		b.events = slices.Insert(slices.Delete(b.events, turn, turn+1), first, begins)
	}
}

// mayAct refuses the bag and running when the player has no free turn.
func (e *Encounter) mayAct() error {
	if e.Outcome() != Ongoing || e.battle.Replacing() || e.battle.sides[playerSide].lock >= recharging {
		return &refusal{"battle.refused.busy"}
	}
	return nil
}

// spendTurn lets the foe act after the player has used the turn on something else.
func (e *Encounter) spendTurn(theirs foeAction) []Event {
	if player := &e.battle.sides[playerSide]; player.lock != unlocked {
		e.battle.interrupt(player)
	}
	return e.play(Pass, theirs)
}

// Run tries to leave a wild encounter. The odds grow with speed and with each attempt.
func (e *Encounter) Run() ([]Event, error) {
	b := &e.battle
	player, foe := &b.sides[playerSide], &b.sides[foeSide]
	switch err := e.mayAct(); {
	case !e.wild:
		return nil, &refusal{"battle.refused.no_running"}
	case err != nil:
		return nil, err
	case player.bindCount > 0 || player.has(trapped):
		return nil, &refusal{"battle.refused.held"}
	}
	e.attempts++
	if b.roll(forEscape, int(player.current[spe])*192/int(foe.current[spe])+64*e.attempts) {
		e.left = Fled
		b.tell(player, EventFlee, "battle.run.away")
		return b.takeEvents(), nil
	}
	b.note(player, "battle.run.blocked")
	return e.spendTurn(e.foeChoice()), nil
}

// Throw tries to catch a wild foe. bonus is the item's worth in percent: 100 is plain.
func (e *Encounter) Throw(item string, bonus int) ([]Event, error) {
	b := &e.battle
	foe := &b.sides[foeSide]
	switch err := e.mayAct(); {
	case !e.wild:
		return nil, &refusal{"battle.refused.owned"}
	case err != nil:
		return nil, err
	}
	const fullShakes = 3
	odds := catchOdds(foe, e.foes[foe.active].CatchRate, bonus)
	drawn := b.draw(forCatch, 255)
	// The nearer the miss, the longer it shakes.
	shakes := min(fullShakes, (fullShakes+1)*odds/(drawn+1))
	b.emit(foe, Event{Kind: EventThrow, Line: "battle.catch.throw", Item: item, Amount: shakes})
	if drawn < odds {
		e.left = Caught
		b.tell(foe, EventCaught, "battle.catch.caught")
		e.markFighter()
		e.reward(int(foe.active))
		return b.takeEvents(), nil
	}
	b.note(foe, [...]string{"battle.catch.shrugged", "battle.catch.slipped", "battle.catch.slipped", "battle.catch.close"}[shakes])
	return e.spendTurn(e.foeChoice()), nil
}

// catchOdds is out of 255: a third of the rate at full HP, nearly all of it at 1 HP, and more with a status.
func catchOdds(foe *side, rate, bonus int) int {
	odds := clamp(rate, 0, 255) * clamp(bonus, 0, 100_000) / 100
	switch foe.status {
	case healthy:
	case sleep, freeze:
		odds *= 2
	default:
		odds += odds / 2
	}
	return min(255, (odds*(3*foe.maxHP()-2*int(foe.hp))+3*foe.maxHP()-1)/(3*foe.maxHP()))
}

// Party returns the player's creatures as the encounter has left them.
func (e *Encounter) Party() []Creature {
	party := make([]Creature, len(e.teams[playerSide]))
	for slot := range party {
		party[slot] = e.creature(playerSide, slot)
	}
	return party
}

// Catch returns the foe in play as it stands: after a catch, the one caught.
func (e *Encounter) Catch() Creature { return e.creature(foeSide, int(e.battle.sides[foeSide].active)) }

// creature writes a fighter's wounds back into its stored form.
func (e *Encounter) creature(side, slot int) Creature {
	b := &e.battle
	c, f := e.teams[side][slot], b.sides[side].member(slot)
	c.HP, c.Status, c.Moves = int(f.hp), f.status.named(), slices.Clone(c.Moves)
	for i := range c.Moves {
		c.Moves[i].PP = int(f.known[i].pp)
	}
	if b.engine2 {
		c.Item = b.rules.items[f.item].id
	}
	return c
}

// Unlearnt lists the moves that found no free slot, for the player to decide on.
func (e *Encounter) Unlearnt() []Lesson { return slices.Clone(e.unlearnt) }

// Grown lists the party slots that gained a level, and so may evolve.
func (e *Encounter) Grown() []int { return slices.Sorted(slices.Values(e.grown)) }
