package world

import (
	"cmp"
	secure "crypto/rand"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// Input is the buttons of one tick.
type Input struct {
	Walk Direction // held
	Run  bool      // held
	Use  bool      // just pressed
}

// Setup is what a game takes from outside the save.
type Setup struct {
	Seed    uint64
	Ruleset string // the edition's own if empty or unknown
	Hooks   Hooks
	// Playthrough is the same for a save and all its backups. Without one, the game is unlike any other.
	Playthrough string
	// InTrade tells whether a creature is part of an unsettled trade, and so must be kept.
	InTrade func(creatureID string) bool
	// Fell is told who has fainted in the challenge mode, by the goroutine that plays the turn, before it is shown.
	Fell func(creatureIDs []string)
}

// Adventure is the story in play. Tick it sixty times a second, and answer its
// Prompt whenever it has one. It changes the State that it was given.
type Adventure struct {
	terrain
	setup  Setup
	hooks  Hooks
	random *rand.Rand

	area     *area
	player   *walker
	people   []*walker // one for each of the area's things
	calm     int       // steps before tall grass can stir again
	cameFrom *area     // set while the player crosses a join
	stamp    int
	gates    []bool // which tile-changing things existed at the last stamp

	input         Input // of this tick
	cast          *cast
	followerEmote string

	// The event in progress: see then.
	steps, fresh []func()
	stepsRun     int
	waiting      func() bool
	prompt       *Prompt

	questNews []QuestChange // for each side quest, what is yet to be told

	stage  Stage
	scene  cutScene
	fadeTo int
	sounds []string
	layers []layers // room for AppendGround to work in
}

// Play starts a new game if the state has no place yet, and otherwise resumes it.
func (r *Region) Play(s *State, setup Setup) (*Adventure, error) {
	if r.start == nil {
		return nil, refusal("world.refused.no_maps")
	}
	g := &Adventure{terrain: terrain{r, s}, setup: setup, hooks: setup.Hooks, random: rand.New(rand.NewPCG(setup.Seed, 0))}
	if g.hooks == nil {
		g.hooks = noHooks{}
	}
	if _, ok := r.rules.Ruleset(setup.Ruleset); !ok {
		g.setup.Ruleset = r.rules.DefaultRuleset()
	}
	g.setup.Playthrough = cmp.Or(setup.Playthrough, secure.Text())
	s.makeMaps()
	g.questNews = make([]QuestChange, len(r.quests))
	g.player = &walker{sheet: g.Look() + ".sheet"}
	g.stage.Fade = fullFade
	isNew := s.Place.Map == ""
	g.resettle()
	g.moveTo(s.Place)
	if isNew {
		s.Money, s.Trainer = r.data.Start.Money, 1+g.random.IntN(65535)
		g.run(r.opening, nil)
		g.arrive()
	}
	g.payForAdvanced()
	g.then(g.layFallenToRest) // the save may be from before the fall
	g.proceed()
	return g, nil
}

func (t *thing) place() Place {
	facing := Direction(t.Face)
	if facing == "" {
		facing = Down
	}
	return Place{t.area.id, t.cells[0].X, t.cells[0].Y, facing}
}

func (t terrain) standable(p Place) bool {
	f := mapCell{t.areas[p.Map], image.Pt(p.X, p.Y)}
	return f.area != nil && f.cell.In(f.area.bounds) && p.Facing.valid() && (!t.tileAt(f).Solid || t.open(f))
}

// State returns the progress that the game changes. Store it only while the
// game is Free, or at an Autosave or Link prompt.
func (g *Adventure) State() *State { return g.state }

// Free tells whether the player stands still, with nothing going on. Menus may open then.
func (g *Adventure) Free() bool { return !g.busy() && !g.player.moving() }

func (g *Adventure) busy() bool { return g.prompt != nil || g.waiting != nil }

func (g *Adventure) here() mapCell { return mapCell{g.area, g.player.cell} }

// Tick advances the world by a sixtieth of a second.
func (g *Adventure) Tick(in Input) {
	g.state.Ticks++
	g.input = in
	g.animate()
	if g.prompt != nil {
		return
	}
	walked := g.player.advance()
	for _, w := range g.people {
		w.advance()
	}
	if g.waiting != nil {
		if g.waiting() {
			g.waiting = nil
			g.proceed()
		}
	} else {
		if walked {
			g.land(true)
			g.proceed()
		}
		if g.Free() {
			g.control(in, walked)
			g.proceed()
		}
		if !g.busy() {
			g.wander()
			g.followQuests()
		}
	}
	g.notePlace()
	g.restamp()
}

func (g *Adventure) notePlace() {
	g.state.Place = Place{g.playersArea().id, g.player.cell.X, g.player.cell.Y, g.player.facing}
}

// moveTo puts the player somewhere at once, with the map's people in their places.
func (g *Adventure) moveTo(p Place) {
	g.player.stand(image.Pt(p.X, p.Y))
	g.player.facing, g.player.stride = p.Facing, image.Point{}
	g.setArea(g.areas[p.Map])
}

func (g *Adventure) setArea(a *area) {
	if g.area != nil && g.area != a {
		g.seeGuestOff()
		maps.DeleteFunc(g.state.Flags, func(flag string, _ int) bool {
			return strings.HasPrefix(flag, "_") && !builtIn(flag[1:])
		})
	}
	g.area, g.people, g.stage.Music = a, nil, ""
	for _, t := range a.things {
		g.people = append(g.people, newWalker(t))
	}
	g.stamp++
	g.notePlace()
}

// restamp notices tiles that have changed, here or in sight across a join.
func (g *Adventure) restamp() {
	n := 0
	note := func(a *area) {
		for _, t := range a.things {
			if t.tile == nil {
				continue
			}
			if n == len(g.gates) {
				g.gates = append(g.gates, false)
			}
			if now := g.present(t); now != g.gates[n] {
				g.gates[n] = now
				g.stamp++
			}
			n++
		}
	}
	note(g.area)
	for _, j := range g.area.joins {
		note(j.area)
	}
}

// arrive is what happens on coming to a map.
func (g *Adventure) arrive() {
	g.then(func() {
		g.state.Flags["been:"+g.area.id] = 1
		g.hooks.Notify(g.state, "enter", "map", g.area.id)
		g.run(g.area.enter, nil)
	})
}

// autosaveInTown comes last in an arrival, so that no event is saved half done.
func (g *Adventure) autosaveInTown(from *area) {
	g.then(func() {
		if g.area.Landing != "" && from != g.area && (from.charted != g.area || !from.indoors) {
			g.put(Prompt{Kind: Autosave}, nil)
		}
	})
}

// Goal returns the id of the first goal that is not done or passed over, with the
// places that lead to it, or "" when all are.
func (g *Adventure) Goal() (string, Goal) {
	if i := g.goalIndex(); i >= 0 {
		return g.goals[i].id, g.goals[i].Goal
	}
	return "", Goal{}
}

func (g *Adventure) goalIndex() int {
	return slices.IndexFunc(g.goals, func(next goal) bool { return g.holds(g.state, next.when) && !g.holds(g.state, next.done) })
}

func (g *Adventure) sound(name string) { g.then(func() { g.soundNow(name) }) }

// soundNow keeps only the last few: a game with no screen never takes them.
func (g *Adventure) soundNow(name string) {
	g.sounds = append(g.sounds[max(0, len(g.sounds)-7):], name)
}

// Sounds takes the effects to play since it was last called, which are good
// until the game next moves on. A creature's cry is "cry.SPECIES".
func (g *Adventure) Sounds() []string {
	sounds := g.sounds
	g.sounds = g.sounds[:0]
	return sounds
}
