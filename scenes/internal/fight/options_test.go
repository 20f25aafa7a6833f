package fight

import (
	"image"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
)

// blow is a replay of two entrances, and a move that lands.
func blow() battle.Replay {
	who := &battle.Portrait{Species: "kindlet", Level: 5, HP: 20, MaxHP: 20}
	return battle.Replay{Names: [2]string{"Ann", "Bo"}, Opening: []battle.Event{
		{Kind: battle.EventEnter, Who: who},
		{Kind: battle.EventEnter, Side: 1, Who: who},
		{Kind: battle.EventMove, Line: "battle.move", Move: "spritz", Type: "water"},
		{Kind: battle.EventHit, Side: 1, HP: 5},
		{Kind: battle.EventNote, Line: "battle.hit.strong"},
	}}
}

// staged plays events as a live battle does, with some options.
func staged(t *testing.T, events []battle.Event, change func(*saves.Options)) (*drive.Player, *scene) {
	var s *scene
	p := drive.Start(t, func(a *app.App) game.Scene {
		s = newScene(a, setup{feed: silence{}})
		s.show.add(events)
		return s
	}, drive.Options(change), drive.Window(640, 480))
	return p, s
}

type silence struct{}

func (silence) poll() news                        { return news{} }
func (silence) choose(*game.Frame, battle.Choice) {}

func TestSpeedOptionsShortenABattle(t *testing.T) {
	ticks := func(change func(*saves.Options)) (n int) {
		p, s := staged(t, blow().Opening, change)
		for ; !s.show.idle(); n++ {
			p.Tick(1)
		}
		return n
	}
	usual := ticks(func(*saves.Options) {})
	slow := ticks(func(o *saves.Options) { o.TextSpeed = 1 })
	instant := ticks(func(o *saves.Options) { o.TextSpeed = saves.MaxTextSpeed })
	fourfold := ticks(func(o *saves.Options) { o.GameSpeed = 4 })
	still := ticks(func(o *saves.Options) { o.Animations = false })
	if slow <= usual || instant >= usual || fourfold > usual/4 || still > usual*2/3 {
		t.Errorf("%d ticks as usual, %d with slow text, %d with instant, %d at ×4, %d without animations", usual, slow, instant, fourfold, still)
	}
}

func TestAHitFlashesOnlyIfThePlayerAllows(t *testing.T) {
	for _, reduced := range []bool{false, true} {
		p, s := staged(t, blow().Opening, func(o *saves.Options) { o.ReducedFlashing = reduced })
		p.Until("the hit's flash", func() bool { return s.show.beat.Kind == battle.EventHit && s.show.beat.age == 3 })
		shot, white := p.StageShot("fight-hit"), 0
		foe := image.Rectangle{farSpot, farSpot.Add(image.Pt(spriteSize, spriteSize))}
		for y := foe.Min.Y + 20; y < foe.Max.Y; y++ { // below the clouds
			for x := foe.Min.X; x < foe.Max.X; x++ {
				if c := shot.RGBAAt(x, y); min(c.R, c.G, c.B) > 240 {
					white++
				}
			}
		}
		if flashed := white > 600; flashed == reduced {
			t.Errorf("with reduced flashing %v, %d pixels are white", reduced, white)
		}
	}
}

func TestAReplayShowsTypesAndTheLongestClosingWhole(t *testing.T) {
	replay := blow()
	replay.Names[0], replay.Result, replay.How = strings.Repeat("W", 60), battle.Side0Wins, "desync"
	replay.Split[0].Actives = "other"
	var r *ReplayScene
	p := onEdition(t, "dawn", func(_ *game.Frame, a *app.App) game.Scene {
		r = Rerun(a, a.Content.Rules, replay)
		return r
	})
	p.See("play.")
	p.Shot("fight-long-verdict")
	if types := r.types(1); len(types) == 0 || types[0] != "fire" {
		t.Errorf("the far card shows the types %q", types)
	}
}

func TestEveryMoveNameFitsItsButton(t *testing.T) {
	for _, edition := range []string{"dawn", "dusk"} {
		onEdition(t, edition, func(f *game.Frame, a *app.App) game.Scene {
			for _, move := range a.Content.Rules.Dataset().Moves {
				if name := f.T("move." + move.ID); f.Width(name) > moveButton(0).Dx()-moveLabelMargin {
					t.Errorf("%q is cut short", name)
				}
			}
			return game.Notice("")
		})
	}
}
