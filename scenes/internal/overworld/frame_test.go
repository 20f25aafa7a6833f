package overworld_test

import (
	"flag"
	"testing"

	"linklings/game"
	"linklings/game/world"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/overworld"
)

// marketAtNight is the busiest screen: the most people, lamps and buildings, in the dark.
func marketAtNight(t testing.TB) *drive.Player {
	p := drive.Start(t, func(a *app.App) game.Scene {
		slot, err := a.Store.NewSlot(saves.Shelf{Edition: "dusk"}, 1, world.State{
			Name: "Wren", Place: world.Place{Map: "barleycross", X: 15, Y: 14, Facing: world.Down}, Ticks: 17 * 60 * world.TicksPerSecond,
		})
		if err != nil {
			t.Fatal(err)
		}
		return overworld.New(a, a.Content, slot)
	}, drive.Options(func(o *saves.Options) { o.Edition = "dusk" }), drive.Window(960, 540))
	p.Tick(200)
	return p
}

func BenchmarkFrame(b *testing.B) {
	p := marketAtNight(b)
	p.Frames(60)
	each, allocations := p.Frames(300)
	b.ReportMetric(float64(each), "ns/op")
	b.ReportMetric(each.Seconds()*60, "of-a-frame")
	b.ReportMetric(allocations, "allocs/frame")
}

// BenchmarkArrival is a frame that paints all the ground in sight, as the first on a map does.
func BenchmarkArrival(b *testing.B) {
	p := marketAtNight(b)
	scene := p.Screen().Top.(*overworld.Scene)
	for b.Loop() {
		scene.Forget()
		p.Tick(1)
	}
}

func TestStandingInTownAllocatesNothing(t *testing.T) {
	p := marketAtNight(t)
	p.Shot("world-market")
	g := p.Screen().Top.(*overworld.Scene).Game()
	if n := testing.AllocsPerRun(300, func() { g.Tick(world.Input{}); g.Stage() }); n > 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}

var unhurried = flag.Bool("unhurried", false, "play through the screens at the usual options, to measure the game's length")

func TestScriptedPlayerFinishesThroughTheScreens(t *testing.T) {
	options := drive.Options(hurried)
	if *unhurried {
		options = drive.Options(func(*saves.Options) {})
	}
	h, p := newGame(t, "dawn", options)
	h.patient = *unhurried
	state := h.Game().State()
	for id, _ := h.Game().Goal(); id != ""; id, _ = h.Game().Goal() {
		must(t, p.Next())
		t.Logf("%-12s %v, %d battles, %d blackouts", id, state.PlayTime(), p.Battles, p.Blackouts)
	}
	if want := h.Game().Data().Start.Badges; len(state.Badges) != len(want) || state.Flags["champion"] == 0 {
		t.Errorf("won %v, want %v and the title", state.Badges, want)
	}
}
