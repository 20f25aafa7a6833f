package overworld_test

import (
	"bytes"
	"testing"

	"linklings/game"
	"linklings/game/world"
	"linklings/saves"
	"linklings/scenes/internal/drive"
)

const landed = "champion tid_heard tid_sailed tid_landed been:herringbone been:saltloop"

var inHerringbone = world.Place{Map: "herringbone", X: 15, Y: 11, Facing: world.Down}

func TestTheMapTurnsOverAndTravelCrossesTheSea(t *testing.T) {
	for name, hand := range map[string]drive.Option{"pad": drive.Pad(), "mouse": drive.Window(960, 540)} {
		h := startAt(t, inHerringbone, landed, hand)
		state := h.Adventure().State()
		state.Badges, state.Money = h.Adventure().Data().Start.Badges, 999_999
		for _, trip := range [][2]string{{"Roundvale", "saltloop"}, {"The Tidings", "herringbone"}} {
			town := h.T("map." + trip[1])
			h.Tap(game.Menu)
			h.Shot("eight-crests")
			h.Press(h.T("world.menu.map"))
			if h.Offers(town) {
				t.Errorf("%s: %s is on the wrong page", name, town)
			}
			if name == "pad" {
				h.Press(trip[0])
			} else {
				h.Click(trip[0])
			}
			h.Shot("chart-" + trip[1])
			h.Press(town)
			h.Until("the journey ends", func() bool { return state.Place.Map == trip[1] && h.Adventure().Free() })
		}
		h.Close()
	}
}

func TestTheSecondChartIsASecretUntilTheCrossing(t *testing.T) {
	h := startAt(t, atTheHollow, "starter")
	h.Tap(game.Menu)
	h.Press(h.T("world.menu.map"))
	h.Tap(game.NextTab)
	if h.Offers("The Tidings") || h.Offers("Herringbone") {
		t.Error("it is offered")
	}
}

func TestWeatherMovesUnlessThePlayerWantsCalm(t *testing.T) {
	// Indoors, where fog is all that moves.
	smokehouse := world.Place{Map: "herringbone_smokehouse", X: 4, Y: 5, Facing: world.Up}
	for _, calm := range []bool{false, true} {
		h := startAt(t, smokehouse, landed, drive.Options(func(o *saves.Options) { o.ReducedFlashing = calm }))
		h.Player.Tick(200)
		before := h.Stage()
		if places := h.Garbage(func() { h.Player.Tick(90) }); len(places) > 0 {
			t.Errorf("it allocates at %v", places)
		}
		if still := bytes.Equal(before.Pix, h.Stage().Pix); still != calm {
			t.Errorf("calm is %v, and still %v", calm, still)
		}
		h.Close()
	}
}
