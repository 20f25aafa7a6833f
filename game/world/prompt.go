package world

import (
	"slices"

	"linklings/battle"
)

// PromptKind says what the game waits for, and how it is answered.
type PromptKind string

// The kinds of prompt. All end with Adventure.Answer; only those that say so read
// its number. Where one can be cancelled, Cancel does it.
const (
	// Say shows Key, and any Growth.
	Say PromptKind = "say"
	// Choose shows Key and takes an index into Options, which are text keys.
	// Cancel takes the last.
	Choose PromptKind = "choose"
	// PickCreature takes a party slot.
	PickCreature PromptKind = "creature"
	// PickMove takes an index into Options, which are moves, for Creature.
	// Subject is the move that it would make room for, if any.
	PickMove PromptKind = "move"
	// Nickname is answered by Adventure.Name, for Creature.
	Nickname PromptKind = "nickname"
	// Evolve shows Creature becoming Subject, unless it is cancelled.
	Evolve PromptKind = "evolve"
	// Hatch shows Creature coming out of its egg.
	Hatch PromptKind = "hatch"
	// Page shows the catalogue's page of Subject, a species that was just caught.
	Page PromptKind = "page"
	// Battle lasts until Encounter is over.
	Battle PromptKind = "battle"
	// Shopping opens the shop: see Adventure.Wares.
	Shopping PromptKind = "shop"
	// Climbing opens the tower Subject: see Adventure.Climb.
	Climbing PromptKind = "tower"
	// Records shows the best streaks in the tower Subject.
	Records PromptKind = "records"
	// Boxes opens the storage boxes.
	Boxes PromptKind = "boxes"
	// Link opens the link club.
	Link PromptKind = "link"
	// Credits rolls the credits.
	Credits PromptKind = "credits"
	// Honour presents the latest triumph of the hall of fame.
	Honour PromptKind = "honour"
	// Fame opens the hall of fame.
	Fame PromptKind = "fame"
	// Autosave asks for the State to be stored.
	Autosave PromptKind = "autosave"
)

// Cancel is the answer that backs out of a prompt.
const Cancel = -1

// Prompt is something put to the player. The world stands still until it is answered.
type Prompt struct {
	Kind    PromptKind
	Speaker string // a text key, or empty
	Mood    string // of the speaker's portrait
	Key     string
	// Args are Key's name and value pairs. The screen adds "player", and "name" for Creature.
	Args    []string
	Options []string
	// Irreversible marks the Options of a Choose that lead to something that cannot be undone.
	Irreversible []bool
	Creature     *battle.Creature
	Subject      string
	Growth       *battle.Growth
	Encounter    *Encounter
	Roll         Roll

	answered func(int)
}

// CanUndo tells whether an option of a Choose is free of lasting consequences.
func (p *Prompt) CanUndo(option int) bool { return p.Irreversible == nil || !p.Irreversible[option] }

// Prompt returns what the game waits for, or nil. It is the same pointer until answered.
func (g *Adventure) Prompt() *Prompt { return g.prompt }

// Answer ends the prompt. An answer out of range cancels it, and a battle that
// is not over stays.
func (g *Adventure) Answer(n int) {
	p := g.prompt
	if p == nil || p.Kind == Battle && !p.Encounter.Over() {
		return
	}
	switch {
	case p.Kind == Choose && (n < 0 || n >= len(p.Options)):
		n = len(p.Options) - 1
	case p.Kind == PickMove && n >= len(p.Options), p.Kind == PickCreature && n >= len(g.state.Party), n < 0:
		n = Cancel
	}
	g.prompt = nil
	if p.answered != nil {
		g.then(func() { p.answered(n) })
	}
	g.proceed()
}

// Name answers a Nickname prompt. An empty name leaves the species' own.
func (g *Adventure) Name(nickname string) {
	if p := g.prompt; p != nil && p.Kind == Nickname {
		letters := []rune(nickname)
		p.Creature.Nickname = string(letters[:min(len(letters), battle.MaxNickname)])
		g.Answer(0)
	}
}

// then queues a step of the event in progress. The steps that one step queues
// run in order, before anything queued earlier.
func (g *Adventure) then(step func()) { g.fresh = append(g.fresh, step) }

// proceed runs steps until one has to wait.
func (g *Adventure) proceed() {
	// A script that runs itself for ever is dropped, and the player is free again.
	const maxSteps = 100_000
	for g.prompt == nil && g.waiting == nil {
		slices.Reverse(g.fresh)
		g.steps, g.fresh = append(g.steps, g.fresh...), g.fresh[:0]
		if g.stepsRun++; len(g.steps) == 0 || g.stepsRun > maxSteps {
			g.endEvent()
			return
		}
		step := g.steps[len(g.steps)-1]
		g.steps = g.steps[:len(g.steps)-1]
		step()
	}
}

// endEvent puts back whatever a script left hanging.
func (g *Adventure) endEvent() {
	g.steps, g.stepsRun = g.steps[:0], 0
	g.stage.Picture, g.fadeTo = "", 0
	g.endCutScene()
}

// abandon drops the rest of the event in progress.
func (g *Adventure) abandon() { g.steps = g.steps[:0] }

// until waits, testing once a tick.
func (g *Adventure) until(done func() bool) { g.then(func() { g.waiting = done }) }

func (g *Adventure) pause(ticks int) { g.until(func() bool { ticks--; return ticks <= 0 }) }

func (g *Adventure) put(p Prompt, answered func(int)) {
	p.answered = answered
	g.then(func() { g.prompt = &p })
}

// tell is the narrator's voice.
func (g *Adventure) tell(key string, args ...string) { g.tellOf(nil, key, args...) }

func (g *Adventure) tellOf(c *battle.Creature, key string, args ...string) {
	g.put(Prompt{Kind: Say, Key: key, Args: args, Creature: c}, nil)
}

func (g *Adventure) say(speaker, key string) { g.sayWithMood(speaker, "", key) }

func (g *Adventure) sayWithMood(speaker, mood, key string) {
	g.then(func() { g.prompt = &Prompt{Kind: Say, Speaker: speaker, Mood: mood, Key: g.hooks.Say(g.state, key)} })
}

func (g *Adventure) confirm(p Prompt, answered func(yes bool)) {
	p.Kind, p.Options = Choose, []string{"world.yes", "world.no"}
	g.put(p, func(n int) { answered(n == 0) })
}

// refusal is why something cannot be done, as a message for the player.
type refusal string

func (r refusal) Error() string { return string(r) }

// Message returns the catalogue key.
func (r refusal) Message() (key string, args []string) { return string(r), nil }

const (
	errNotNow    refusal = "world.refused.not_now"
	errNoEffect  refusal = "world.refused.no_effect"
	errTooDear   refusal = "world.refused.too_dear"
	errBagFull   refusal = "world.refused.bag_full"
	errNoSale    refusal = "world.refused.no_sale"
	errLastOne   refusal = "world.refused.last_one"
	errPartyFull refusal = "world.refused.party_full"
	errBoxFull   refusal = "world.refused.box_full"
	errInTrade   refusal = "world.refused.in_trade"
	errIndoors   refusal = "world.refused.indoors"
	errNoWater   refusal = "world.refused.no_water"
	errNotBeen   refusal = "world.refused.not_been"
)
