package overworld_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/overworld"
)

// A stroller is a player who can be put anywhere, at night, when there is most to draw.
type stroller struct {
	*drive.Player
	scene *overworld.Scene
	party []battle.Creature // with none, nothing attacks
}

func newStroller(t testing.TB) *stroller {
	s := &stroller{}
	s.Player = drive.Start(t, func(a *app.App) game.Scene {
		slot, err := a.Store.NewSlot(saves.Shelf{Edition: "dusk"}, 1, world.State{Name: "Wren"})
		must(t, err)
		s.scene = overworld.New(a, a.Content, slot)
		return s.scene
	}, drive.Options(func(o *saves.Options) { o.Edition = "dusk" }), drive.Window(640, 480))
	return s
}

// goTo reports whether the player can stand in a place. The next tick is their first there.
func (s *stroller) goTo(mapID string, x, y int) bool {
	place := world.Place{Map: mapID, X: x, Y: y, Facing: world.Down}
	err := s.scene.Resume(world.State{Name: "Wren", Place: place, Maps: s.scene.Adventure().State().Maps, Party: s.party, Ticks: 17 * 60 * world.TicksPerSecond}, 1)
	return err == nil && s.scene.Adventure().State().Place == place
}

// spots lists places to stand on a map, a few cells apart.
func (s *stroller) spots(mapID string) (all [][2]int) {
	rows := strings.Split(strings.TrimSpace(s.App.Content.World().Data().Maps[mapID].Rows), "\n")
	for y := 1; y < len(rows); y += 2 {
		for x := 1; x < len(rows[y]); x += 2 {
			if s.goTo(mapID, x, y) {
				all = append(all, [2]int{x, y})
			}
		}
	}
	return all
}

func (s *stroller) maps() []string {
	return slices.Sorted(maps.Keys(s.App.Content.World().Data().Maps))
}

var (
	circuit  = []string{"ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"}
	toAndFro = []string{"ArrowLeft", "ArrowRight"}
)

func (s *stroller) walkRound() { s.Run(48, circuit...) }

// hasRoom walks the circuit, and reports that nothing stood in the way.
func (s *stroller) hasRoom() bool {
	g := s.scene.Adventure()
	start, cells := g.State().Place, map[[2]int]bool{}
	for _, button := range circuit {
		for range 48 {
			s.Run(1, button)
			cells[[2]int{g.State().Place.X, g.State().Place.Y}] = true
		}
	}
	return len(cells) >= 12 && g.State().Place == start && g.Prompt() == nil
}

func TestGarbageIsCountedOnlyOnTheFrame(t *testing.T) {
	s := newStroller(t)
	var kept []byte
	asked, done := make(chan bool), make(chan bool)
	defer close(asked)
	go func() {
		for range asked {
			kept = make([]byte, 100)
			done <- true
		}
	}()
	if places := s.Garbage(func() { asked <- true; <-done }); len(places) > 0 {
		t.Errorf("another goroutine's was counted at %v", places)
	}
	if places := s.Garbage(func() { kept = make([]byte, 100) }); len(places) != 1 || len(kept) == 0 {
		t.Errorf("one allocation was counted at %v", places)
	}
}

func TestStandingAndWalkingMakeNoGarbage(t *testing.T) {
	s := newStroller(t)
	for _, place := range []world.Place{{Map: "barleycross", X: 15, Y: 14}, {Map: "long_acre", X: 12, Y: 22}, {Map: "long_acre", X: 12, Y: 1}} {
		if !s.goTo(place.Map, place.X, place.Y) {
			t.Fatalf("nobody can stand at %v", place)
		}
		if s.Tick(200); place.Map == "barleycross" {
			s.Shot("world-market")
		}
		stand, walk := func() { s.Tick(200) }, func() { s.Run(48, toAndFro...) }
		if standing, walking := s.Garbage(stand), s.Garbage(walk); len(standing)+len(walking) > 0 {
			t.Errorf("at %v, standing allocates at %v and walking at %v", place, standing, walking)
		}
	}
}

func TestNoMapMakesGarbageAnywhere(t *testing.T) {
	s := newStroller(t)
	for _, id := range s.maps() {
		spots := s.spots(id)
		for i := 0; i < len(spots); i += 6 { // enough to have had every cell in sight
			s.goTo(id, spots[i][0], spots[i][1])
			s.Tick(2) // in the dark
			if places := s.Garbage(func() { s.Tick(2) }); len(places) > 0 {
				t.Errorf("%s %v allocates at %v", id, spots[i], places)
				break
			}
		}
	}
}

func TestMenusMakeNoGarbage(t *testing.T) {
	s := newStroller(t)
	s.party = s.App.Content.Rules.RandomTeam(1, 6, 50)
	s.goTo("barleycross", 15, 14)
	check := func(page string) {
		if places := s.Garbage(func() { s.Tick(50) }); len(places) > 0 {
			t.Errorf("the %s allocates at %v", page, places)
		}
	}
	s.scene.Adventure().State().Bag["tonic"] = 3
	s.Tap(game.Menu)
	check("menu")
	for _, page := range []string{"party", "bag", "catalogue", "map"} {
		s.Press(s.T("world.menu." + page))
		check(page)
		s.Tap(game.Back)
	}
}

// BenchmarkFrame finds, in the whole region, the spot with room to walk whose tick
// takes longest, and walks round and round there.
func BenchmarkFrame(b *testing.B) {
	s := newStroller(b)
	var busiest world.Place
	var longest time.Duration
	for _, id := range s.maps() {
		for _, spot := range s.spots(id) {
			s.goTo(id, spot[0], spot[1])
			took := time.Hour
			for range 8 {
				start := time.Now()
				s.Tick(1)
				took = min(took, time.Since(start))
			}
			if took > longest && s.hasRoom() {
				busiest, longest = world.Place{Map: id, X: spot[0], Y: spot[1]}, took
			}
		}
	}
	s.goTo(busiest.Map, busiest.X, busiest.Y)
	walk := func() {
		for range 3 {
			s.walkRound()
		}
	}
	s.Measure(walk)
	s.Measure(walk).Report(b)
	b.Logf("from %v to %v", busiest, s.scene.Adventure().State().Place)
}

// slowest plays in several new games. It reports the step whose slowest frame has the highest median.
func slowest(b *testing.B, play func(s *stroller, step func(name string, do func()))) {
	const games = 7
	times := map[string][]time.Duration{}
	for range games {
		s := newStroller(b)
		s.Measure(func() { s.Tick(2) })
		play(s, func(name string, do func()) { times[name] = append(times[name], s.Measure(do).Slowest) })
		s.Close()
	}
	median := func(name string) time.Duration { return slices.Sorted(slices.Values(times[name]))[games/2] }
	steps := slices.SortedFunc(maps.Keys(times), func(a, b string) int { return int(median(b) - median(a)) })
	b.ReportMetric(float64(median(steps[0])), "ns/op")
	b.ReportMetric(median(steps[0]).Seconds()*60, "of-a-frame")
	for _, name := range steps[:min(len(steps), 9)] {
		b.Log(name, median(name))
	}
}

// BenchmarkArrival is the slowest of the first frames on each map, with pictures that have not been drawn before.
func BenchmarkArrival(b *testing.B) {
	middles := map[string][2]int{}
	scout := newStroller(b)
	for _, id := range scout.maps() {
		spots := scout.spots(id)
		middles[id] = spots[len(spots)/2]
	}
	slowest(b, func(s *stroller, step func(string, func())) {
		for _, id := range s.maps() {
			s.goTo(id, middles[id][0], middles[id][1])
			step(id, func() { s.Tick(4) })
		}
	})
}

// BenchmarkFirstTimes is the slowest frame in first opening each menu, and in a first battle.
func BenchmarkFirstTimes(b *testing.B) {
	slowest(b, func(s *stroller, step func(string, func())) {
		s.party = s.App.Content.Rules.RandomTeam(1, 6, 50)
		s.goTo("long_acre", 12, 21)
		s.Measure(func() { s.Tick(12) })
		step("menu", func() { s.Tap(game.Menu) })
		for _, page := range []string{"party", "bag", "catalogue", "map", "options"} {
			step(page, func() { s.Press(s.T("world.menu." + page)); s.Tap(game.Back) })
		}
		step("saving", func() { s.Press(s.T("world.menu.save")) })
		s.Until("a creature stirs", func() bool { s.Run(20, toAndFro...); return s.scene.Adventure().Prompt() != nil })
		step("entering a battle", func() { s.Until("it has begun", func() bool { return s.Offers(s.T("fight.fight")) }) })
		step("fighting", func() { s.Until("it is over", func() bool { s.Fight(); return s.Screen().Top == s.scene }) })
	})
}
