package pilot

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"linklings/game/world"
	"linklings/loader"
)

var wholeStory = flag.Bool("whole-story", false, "look for scenes that can be skipped in the Tidings too")

// A scene is one event of the story.
type scene struct {
	goal, first, last string       // its first and last lines
	from              *world.State // as the scene before it ended
}

// listener is hands that note each event in which a goal is done, or in which
// the main cast speak and something changes.
type listener struct {
	*Direct
	content *loader.Content
	scenes  []scene
	from    *world.State

	// As the last event ended.
	goal, place string
	flags       map[string]int
	// Of the event in progress.
	lines         []string
	begun, byCast bool
}

func (l *listener) Answer(n int) {
	p := l.Adventure().Prompt()
	if p.Kind == world.Say && strings.HasPrefix(p.Key, "talk.") {
		l.lines = append(l.lines, p.Key)
	}
	_, name, _ := strings.Cut(strings.TrimSuffix(p.Speaker, ".name"), ".")
	_, hasPortrait := l.content.Picture(world.PortraitOf(name, ""))
	l.begun, l.byCast = true, l.byCast || hasPortrait
	l.Direct.Answer(n)
	l.endEvent()
}

func (l *listener) Tick(in world.Input) {
	l.Direct.Tick(in)
	l.endEvent()
}

func (l *listener) endEvent() {
	g := l.Adventure()
	if !g.Free() || !l.begun && g.State().Place.Map == l.place {
		return
	}
	goal, _ := g.Goal()
	l.place = g.State().Place.Map
	heard := func(s scene) bool { return slices.Contains(l.lines, s.last) }
	// Stones may be woken in any order.
	if len(l.lines) > 0 && !strings.HasPrefix(l.lines[0], "talk.wake_") && !slices.ContainsFunc(l.scenes, heard) &&
		(goal != l.goal || l.byCast && l.changedFlags()) {
		l.scenes = append(l.scenes, scene{l.goal, l.lines[0], l.lines[len(l.lines)-1], l.from})
		l.from = g.State().Clone()
	}
	l.goal, l.flags = goal, maps.Clone(g.State().Flags)
	l.lines, l.begun, l.byCast = nil, false, false
}

func (l *listener) changedFlags() bool {
	for name, value := range l.Adventure().State().Flags {
		if name[0] != '_' && !strings.HasPrefix(name, "been:") && l.flags[name] != value {
			return true
		}
	}
	return false
}

// scenesOf plays the story as its goals lead, as far as one of them or to its end.
func scenesOf(t *testing.T, content *loader.Content, region *world.Region, until string) []scene {
	t.Helper()
	l := &listener{Direct: NewDirect(t, region, &world.State{Name: "Wren"}, *seed), content: content}
	l.from = l.Adventure().State().Clone()
	l.goal, _ = l.Adventure().Goal()
	p := &Pilot{Hands: l, Rules: content.Rules, Starter: "kindlet", Patience: 30}
	for id := l.goal; id != "" && id != until; id, _ = l.Adventure().Goal() {
		if err := p.Next(); err != nil {
			t.Fatal(err)
		}
	}
	return l.scenes
}

// skips reports each scene that some order of play gets past unheard. A scene may
// have two ways in, or two ways out, so it is enough that one end must be heard.
func skips(region *world.Region, scenes []scene) (found []string) {
	soFar := region.NewShortcuts()
	var atFork *world.Shortcuts
	for i, s := range scenes {
		// All of the second island is open while a scene of the first waits, so it is checked afresh.
		if onFirstIsland(region, s.goal) && atFork == nil {
			atFork = soFar
		} else if onSecondIsland(region, s.goal) && atFork != nil {
			soFar, atFork = atFork, nil
		}
		later := slices.DeleteFunc(slices.Clone(scenes[i+1:]), func(next scene) bool {
			return onFirstIsland(region, s.goal) && onSecondIsland(region, next.goal)
		})
		shortcuts := soFar.Without(s.first, s.from)
		skip := skipOf(shortcuts, s, later)
		if skip != "" {
			shortcuts = soFar.Without(s.last, s.from)
			skip = skipOf(shortcuts, s, later)
		}
		if skip != "" {
			found = append(found, skip)
			continue // or the one gap would be reported at every scene after it
		}
		soFar = shortcuts
	}
	return found
}

// Smalt and Samphire may be played in either order. Each has a run of twenty places among the goals.
const firstIsland, islandGoals = 220, 20

func onFirstIsland(region *world.Region, goal string) bool {
	return region.Data().Goals[goal].Order/islandGoals == firstIsland/islandGoals
}

func onSecondIsland(region *world.Region, goal string) bool {
	return region.Data().Goals[goal].Order/islandGoals == firstIsland/islandGoals+1
}

// samphireFirst gives the region with goals that lead to those two islands in the other order.
func samphireFirst(t *testing.T, content *loader.Content) *world.Region {
	t.Helper()
	data := *content.World().Data()
	data.Goals = maps.Clone(data.Goals)
	for id, goal := range data.Goals {
		switch {
		case goal.Quest != "":
		case onFirstIsland(content.World(), id):
			goal.Order += islandGoals
		case onSecondIsland(content.World(), id):
			goal.Order -= islandGoals
		}
		data.Goals[id] = goal
	}
	region, err := world.Compile(&data, content.Rules)
	if err != nil {
		t.Fatal(err)
	}
	return region
}

func skipOf(shortcuts *world.Shortcuts, s scene, later []scene) string {
	for _, next := range later {
		if shortcuts.CanHear(next.last) {
			return fmt.Sprintf("%s can be heard before %s", next.last, s.last)
		}
	}
	if shortcuts.CanFinish(s.goal) {
		return fmt.Sprintf("the goal %s can be done before %s", s.goal, s.last)
	}
	return ""
}

func TestNoOrderOfPlaySkipsAScene(t *testing.T) {
	dawn, dusk, until := edition(t, "dawn"), edition(t, "dusk"), "tid_summons"
	if *wholeStory {
		until = ""
	}
	for content, region := range map[*loader.Content]*world.Region{dawn: dawn.World(), dusk: samphireFirst(t, dusk)} {
		name, scenes := content.Edition, scenesOf(t, content, region, until)
		t.Logf("%s has %d scenes", name, len(scenes))
		if len(scenes) < 20 {
			t.Error("too few were noticed")
		}
		for _, skip := range skips(region, scenes) {
			t.Errorf("%s: %s", name, skip)
		}
	}
}

func TestASceneThatCanBeSkippedIsFound(t *testing.T) {
	// A starter that can be taken before the Keeper has spoken, as in 1.0.0.
	const gap = `patch.maps.study = {enter = "wait 1", things.sploop.talk = "set starter 3"}`
	dir := t.TempDir()
	err := os.CopyFS(filepath.Join(dir, "mods", "gap"), fstest.MapFS{
		"mod.toml":      {Data: []byte("api = 1\nid = \"gap\"\nname = \"Gap\"\nversion = \"1.0.0\"\n")},
		"data/gap.toml": {Data: []byte(gap)},
	})
	if err != nil {
		t.Fatal(err)
	}
	content, err := loader.Normal(dir, "dawn", loader.Choices{})
	if err != nil {
		t.Fatal(err)
	}
	want := "the goal starter can be done before talk.study.choose"
	if found := skips(content.World(), scenesOf(t, content, content.World(), "first_stones")); !slices.Contains(found, want) {
		t.Errorf("found %q, want %q", found, want)
	}
}
