package fight

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"linklings/assets/animation"
	"linklings/battle"
	"linklings/game"
	"linklings/saves"
	"linklings/scenes/internal/drive"
)

// play shows events to their end, and counts the ticks.
func (r rehearsal) play(events []battle.Event, eachTick func()) (ticks int) {
	r.scene.show.add(events)
	for ; !r.scene.show.idle(); ticks++ {
		r.Tick(1)
		eachTick()
	}
	return ticks
}

func TestNoMoveTakesLongerThanItDid(t *testing.T) {
	const moveTicks, hitTicks = 38, 30 // in 1.0.0
	eachMove(t, func(r rehearsal, move battle.Move) {
		events := use(move, 0)
		events[0].Line = "" // which is read for as long as ever
		if got, want := r.play(events, func() {}), moveTicks+hitTicks*(len(events)-1); got != want {
			t.Errorf("%s takes %d ticks, not %d", move.ID, got, want)
		}
	})
}

func TestTheEditionsMovesPlayInFullOneAfterAnother(t *testing.T) {
	eachMove(t, func(r rehearsal, move battle.Move) {
		calmed := false
		r.play(slices.Concat(use(move, 0), use(move, 1)), func() { calmed = calmed || r.scene.animator.Calm() || r.scene.guard.Holding() })
		if calmed {
			t.Errorf("%s flashes so often that it has to be calmed", move.ID)
		}
	})
}

func TestEachEventFindsItsAnimation(t *testing.T) {
	r := rehearse(t, "dusk")
	move := func(id, moveType string) battle.Event {
		return battle.Event{Kind: battle.EventMove, Move: id, Type: moveType}
	}
	hit := battle.Event{Kind: battle.EventHit, Side: 1, HP: 15, Effectiveness: 100}
	for want, events := range map[string][]battle.Event{
		"breaker":            {move("breaker", "water"), hit},
		"type.fire":          {move("of_another_game", "fire"), hit},
		"type.plain":         {move("of_another_game", "cosmic"), hit},
		"event.at_foe":       {move("of_another_game", "fire"), {Kind: battle.EventStage, Side: 1}},
		"event.at_self":      {move("of_another_game", "fire")},
		"event.miss":         {move("breaker", "water"), {Kind: battle.EventMiss}},
		"deadbolt.charge":    {{Kind: battle.EventNote, Line: "battle.move", Move: "deadbolt"}},
		"event.charge":       {{Kind: battle.EventNote, Line: "battle.move", Move: "breaker"}},
		"falling_star.lands": {{Kind: battle.EventNote, Side: 1, Line: delayedLands, Move: "falling_star"}},
	} {
		r.scene.show.add(events)
		r.Tick(1)
		if run := r.scene.show.effects.move; run.Animation == nil || run.Animation != r.App.Content.Animation(want) || run.User != 0 {
			t.Errorf("%+v does not play %s from the near side", events[0], want)
		}
		r.play(nil, func() {})
	}
	blows := 0
	r.play([]battle.Event{move("patter", "plain"), hit, hit, hit}, func() {
		if r.scene.show.effects.move.Age == animation.BlowTick {
			blows++
		}
	})
	if blows != 3 {
		t.Errorf("a move that hits three times shows %d blows", blows)
	}
}

// withStrobe installs a mod whose Nudge turns the field black and white every other tick.
func withStrobe(t *testing.T) drive.Option {
	dir := t.TempDir()
	mod := fstest.MapFS{
		"mod.toml":       {Data: []byte("id = 'strobe'\nname = 'Strobe'\nversion = '1.0.0'")},
		"art/strobe.art": {Data: []byte("scene strobe 160,80\nrect #ffffff 0,0 80,80\nrect #000000 80,0 80,80\nend")},
		"data/strobe.toml": {Data: []byte(`[override.animations.nudge]
particles = [{picture = "strobe", ticks = [0, 60], from = "middle", zoom = 4, loop = 2}]
foe = [{do = "shiver", ticks = [0, 60], size = 8}]
flashes = [{tick = 0}, {tick = 20}, {tick = 40}]
shake = {ticks = [0, 60], size = 8}`)},
	}
	if err := os.CopyFS(filepath.Join(dir, "mods", "strobe"), mod); err != nil {
		t.Fatal(err)
	}
	return drive.Dir(dir)
}

var linear = func() (light [256]float64) {
	for value := range light {
		light[value] = math.Pow(float64(value)/255, 2.2)
	}
	return light
}()

// luminance is the mean of a part of a picture, as the eye has it.
func luminance(picture *image.RGBA, part image.Rectangle) (sum float64) {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			c := picture.RGBAAt(x, y)
			sum += 0.2126*linear[c.R] + 0.7152*linear[c.G] + 0.0722*linear[c.B]
		}
	}
	return sum / float64(part.Dx()*part.Dy())
}

// mostSwings counts the changes of a tenth in luminance, up and down in turn, in the worst second. Two make a flash.
func mostSwings(levels []float64) (most int) {
	var frames []int
	low, high, rising := levels[0], levels[0], 0
	for frame, level := range levels {
		switch {
		case rising <= 0 && level-low > 0.1:
			rising = 1
		case rising >= 0 && high-level > 0.1:
			rising = -1
		default:
			low, high = min(low, level), max(high, level)
			continue
		}
		low, high = level, level
		frames = slices.DeleteFunc(append(frames, frame), func(old int) bool { return old <= frame-60 })
		most = max(most, len(frames))
	}
	return most
}

// worstSwings plays some frames, and gives the most swings in a second of any
// eighth of the field, or any part as large that lies across them.
func (r rehearsal) worstSwings(frames int, eachTick func()) (most int) {
	const across, down = 7, 3
	var levels [across * down][]float64
	eighth := game.Cell(fieldArea, 4, 2, 0, 0)
	for range frames {
		stage := r.Stage()
		for zone := range levels {
			part := eighth.Add(image.Pt(zone%across*eighth.Dx()/2, zone/across*eighth.Dy()/2))
			levels[zone] = append(levels[zone], luminance(stage, part))
		}
		r.Tick(1)
		eachTick()
	}
	for _, zone := range levels {
		most = max(most, mostSwings(zone))
	}
	return most
}

func TestNothingFlashesMoreThanThreeTimesASecond(t *testing.T) {
	for _, c := range []struct {
		name, move     string
		speed, frames  int
		off            bool
		fewest, utmost int // swings
	}{
		{"a mod's strobe", "nudge", 1, 70, false, 4, 6},
		{"lightning at the fastest", "skysplitter", 3 * saves.MaxGameSpeed, 70, false, 4, 6},
		{"a mod's strobe with flashes off", "nudge", 1, 16, true, 0, 0},
		{"lightning with flashes off", "skysplitter", 4, 16, true, 0, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := rehearse(t, "dawn", withStrobe(t))
			r.App.Options.ReducedFlashing, r.scene.Speed = c.off, c.speed
			move, _ := r.App.Content.Rules.Move(c.move)
			r.scene.show.add(slices.Repeat(use(move, 0), 20))
			most := r.worstSwings(c.frames, func() {
				if shaken := r.scene.animator.Shake() != (image.Point{}) || r.scene.animator.Pose(1).Offset.X != 0; shaken && c.off {
					t.Fatal("something shakes")
				}
			})
			if most < c.fewest || most > c.utmost {
				t.Errorf("%d swings in a second, not %d to %d", most, c.fewest, c.utmost)
			}
		})
	}
}

func TestWhatComesAndGoesDoesNotFlashEither(t *testing.T) {
	const hurried = 3 * saves.MaxGameSpeed
	who := fit("maelodon")
	enter := battle.Event{Kind: battle.EventEnter, Side: 1, Who: &who}
	for _, c := range []struct {
		name, backdrop string
		speed          int
		events         []battle.Event
	}{
		{"switches at 4x", "cave", 4, []battle.Event{enter, {Kind: battle.EventLeave, Side: 1}}},
		{"faints at 8x", "cave", 8, []battle.Event{enter, {Kind: battle.EventFaint, Side: 1}}},
		{"flying up and down", "meadow", hurried, []battle.Event{enter, {Kind: battle.EventHide, Side: 1, Place: "air"}, {Kind: battle.EventExp}}},
		{"weather", "meadow", hurried, []battle.Event{
			{Kind: battle.EventWeather, Weather: "rain"}, {Kind: battle.EventExp}, {Kind: battle.EventWeather, Weather: "sun"}, {Kind: battle.EventExp},
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, held := rehearse(t, "dusk"), false
			r.scene.Backdrop, r.scene.Speed = c.backdrop, c.speed
			r.scene.show.add(slices.Repeat(c.events, 40))
			most := r.worstSwings(80, func() { held = held || r.scene.guard.Holding() })
			if most < 2 || most > 6 || !held {
				t.Errorf("%d swings in a second, and held: %t", most, held)
			}
			r.play(nil, func() {})
			r.Tick(animation.Ticks + 1)
			if r.scene.guard.Holding() {
				t.Error("the field is still held a second after the last event")
			}
		})
	}
}

func TestQuickSwitchesGlowAtMostThreeTimesASecond(t *testing.T) {
	r, who := rehearse(t, "dawn"), fit("kindlet")
	r.scene.Speed = 3 * saves.MaxGameSpeed
	r.scene.show.add(slices.Repeat([]battle.Event{{Kind: battle.EventLeave}, {Kind: battle.EventEnter, Who: &who}}, 20))
	var glows []float64
	for range 60 {
		glows = append(glows, float64(uint8(r.scene.animator.Pose(0).Cover)/128))
		r.Tick(1)
	}
	if most := mostSwings(glows); most < 2 || most > 6 {
		t.Errorf("%d swings in a second", most)
	}
}

func TestALargeCreatureDoesNotStrobeUnderHurriedBlows(t *testing.T) {
	r, who := rehearse(t, "dawn"), fit("maelodon")
	r.scene.Speed = 3
	r.scene.show.tableau.Apply(battle.Event{Kind: battle.EventEnter, Side: 1, Who: &who})
	r.scene.show.add(slices.Repeat([]battle.Event{{Kind: battle.EventHit, Side: 1, HP: 15, Effectiveness: 100}}, 10))
	if most := r.worstSwings(60, func() {}); most < 2 || most > 6 {
		t.Errorf("%d swings in a second", most)
	}
}

// BenchmarkHeaviestAnimation finds the move whose ticks take longest, and draws it blow after blow.
func BenchmarkHeaviestAnimation(b *testing.B) {
	var heaviest string
	var longest time.Duration
	eachMove(b, func(r rehearsal, move battle.Move) {
		var took [5]time.Duration
		for i := range took {
			r.scene.show.add(use(move, 0))
			start := time.Now()
			r.Tick(animation.Ticks)
			took[i] = time.Since(start)
			r.Tick(animation.Ticks)
		}
		if least := slices.Min(took[:]); least > longest {
			heaviest, longest = move.ID, least
		}
	})
	b.Log(heaviest)
	p := busiest(b, "battle.move", heaviest)
	play := func() { p.Tick(600) }
	p.Measure(play)
	p.Measure(play).Report(b)
}
