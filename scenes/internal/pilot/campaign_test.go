package pilot

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"linklings/assets"
	"linklings/battle"
	"linklings/game/world"
	"linklings/loader"
)

var (
	presses = flag.Int("presses", 100_000, "buttons that the random player presses, over both editions")
	seed    = flag.Uint64("seed", 1, "seed of the scripted and random players")
)

func edition(t *testing.T, name string) *loader.Content {
	t.Helper()
	content, err := loader.Edition(name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// finished keeps each edition's saves by starter, as several tests begin from them.
var finished = map[[2]string][]*world.State{}

// finish gives the saves of an edition's story, which must not be changed.
func finish(t *testing.T, name, starter string) []*world.State {
	t.Helper()
	run := [2]string{name, starter}
	if finished[run] == nil {
		finished[run] = playThrough(t, edition(t, name), starter)
	}
	return finished[run]
}

// playThrough plays every goal, reloading after each, and returns the saves.
func playThrough(t *testing.T, content *loader.Content, starter string) []*world.State {
	t.Helper()
	hands := NewDirect(t, content.World(), &world.State{Name: "Wren"}, *seed)
	p := &Pilot{Hands: hands, Rules: content.Rules, Starter: starter, Patience: 12}
	var saves []*world.State
	for id, _ := hands.Adventure().Goal(); id != ""; id, _ = hands.Adventure().Goal() {
		if err := p.Next(); err != nil {
			t.Fatalf("seed %d: %v", *seed, err)
		}
		state := hands.Adventure().State()
		t.Logf("%-14s %8v, %3d battles, %d blackouts, %5d coins: %s", id, state.PlayTime(), p.Battles, p.Blackouts, state.Money, p.Team())
		saves = append(saves, state.Clone())
		hands.Reload()
	}
	t.Logf("wild battles sought out, by badges held: %v", p.Training)
	for badges, battles := range p.Training {
		if battles > MaxTraining {
			t.Errorf("sought out %d wild battles with %d badges", battles, badges)
		}
	}
	return saves
}

func TestScriptedPlayerFinishesWithEachStarter(t *testing.T) {
	for _, name := range assets.Editions() {
		for _, starter := range []string{"frondle", "kindlet", "sploop"} {
			t.Run(name+"/"+starter, func(t *testing.T) {
				content := edition(t, name)
				saves := finish(t, name, starter)
				end := saves[len(saves)-1]
				if want := content.World().Data().Start.Badges; len(end.Badges) != len(want) {
					t.Errorf("won %v, want %v", end.Badges, want)
				}
				if !end.Caught[starter] {
					t.Errorf("never had %s: %v", starter, end.Caught)
				}
			})
		}
	}
}

// The random player starts from every point of the story, since it would get
// nowhere by itself. Wherever it ends, the scripted one must find the way on.
func TestRandomPlayerMeetsNoDeadEnd(t *testing.T) {
	for _, name := range assets.Editions() {
		content := edition(t, name)
		saves := append(slices.Clip(finish(t, name, "sploop")), &world.State{Name: "Wren"})
		for i, save := range saves {
			t.Run(fmt.Sprint(name, "/", i), func(t *testing.T) {
				hands := NewDirect(t, content.World(), save, *seed)
				random := rand.New(rand.NewPCG(*seed, uint64(i)))
				for range *presses/len(saves)/len(assets.Editions()) + 1 {
					if Mash(hands.Adventure(), random); random.IntN(500) == 0 && hands.Adventure().Free() {
						checkSane(t, content, hands.Adventure().State())
						hands.Reload()
					}
				}
				p := &Pilot{Hands: hands, Rules: content.Rules, Starter: "kindlet"}
				err := p.Next()
				if errors.Is(err, ErrStuck) && fumble(t, p, random) {
					return
				}
				if err != nil && !errors.Is(err, ErrBeaten) {
					t.Fatalf("seed %d: %v", *seed, err)
				}
			})
		}
	}
}

// fumble works a map's switches at random until the goal can be done. A route
// solves a puzzle only from its start, and the random player may have begun one.
func fumble(t *testing.T, p *Pilot, random *rand.Rand) (done bool) {
	t.Helper()
	const tries = 3000
	g := p.Adventure()
	id, goal := g.Goal()
	isDone := func() bool { now, _ := g.Goal(); return now != id }
	for range tries {
		here := g.State().Place.Map
		things := slices.Sorted(maps.Keys(g.Data().Maps[here].Things))
		things = slices.DeleteFunc(things, func(name string) bool {
			thing := g.Data().Maps[here].Things[name]
			return thing.Talk == "" && thing.Step == ""
		})
		places := []string{goal.Route[random.IntN(len(goal.Route))], goal.Route[len(goal.Route)-1]}
		if len(things) > 0 {
			places[0] = []string{places[0], here + "." + things[random.IntN(len(things))]}[min(random.IntN(4), 1)]
		}
		for _, place := range places {
			if _, open := g.Route(place); open {
				if _, err := p.goTo(place, isDone); err != nil || isDone() {
					return err == nil
				}
			}
		}
	}
	return false
}

func checkSane(t *testing.T, content *loader.Content, s *world.State) {
	t.Helper()
	var ids []string
	fit := len(s.Party) == 0
	for i, c := range s.Creatures() {
		if _, err := content.Rules.Rebuild(*c); err != nil || c.ID == "" || slices.Contains(ids, c.ID) {
			t.Fatalf("creature %+v is not sound: %v", *c, err)
		}
		ids, fit = append(ids, c.ID), fit || i < len(s.Party) && c.HP > 0
	}
	if !fit || len(s.Party) > battle.MaxParty || len(s.Party) == 0 && len(ids) > 0 || s.Money < 0 {
		t.Fatalf("state is not sound: %+v", s)
	}
}

func TestEditionsPassTheContentCheck(t *testing.T) {
	for _, name := range assets.Editions() {
		for _, problem := range edition(t, name).Problems() {
			t.Errorf("%s: %v", name, problem)
		}
	}
}
