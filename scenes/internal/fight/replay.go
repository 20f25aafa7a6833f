package fight

import (
	"slices"
	"strconv"

	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/app"
)

// A replayScene shows a stored battle from its events alone, so it outlives
// the rules that it was played under.
type replayScene struct {
	*scene
	events []battle.Event
	turns  []int // where each starts in events
	paused bool
	speed  int
	ending func(*game.Frame) string
}

// Rerun makes the scene that plays a replay, with pause, speed and jump to
// turn. The rules need not be its own: they only give the species' types.
func Rerun(a *app.App, rules *battle.Rules, replay battle.Replay) game.Scene {
	r := &replayScene{
		scene:  newScene(a, setup{rules: rules, Watching: true, Linked: true, Names: replay.Names, Music: "battle.link"}),
		events: slices.Clone(replay.Opening),
		speed:  1,
	}
	r.ending = func(f *game.Frame) string {
		return r.closingWords(f, replay.Result, replay.How, replay.Split[0].Diff(replay.Split[1]))
	}
	for _, step := range replay.Steps {
		r.events = append(r.events, step.Events...)
	}
	for i, e := range r.events {
		if e.Kind == battle.EventTurn {
			r.turns = append(r.turns, i)
		}
	}
	r.show.queue = r.events
	return r
}

// jump goes to the start of a turn, counted from 1.
func (r *replayScene) jump(turn int) {
	r.show = show{queue: r.events, opened: curtainTicks}
	if turn >= 1 && len(r.turns) > 0 {
		r.show.skip(r.turns[min(turn, len(r.turns))-1] + 1)
	}
}

func (r *replayScene) Run(f *game.Frame) {
	const fastest = 8
	if !r.paused && !f.Covered() {
		r.advance(f, r.speed, false)
	}
	r.drawField(f)
	if r.app.Signal != nil {
		r.app.Signal(f, r.signalPlace())
	}
	f.Fill(commandBar, game.Ink0)
	buttons, words := game.CutRight(commandBar, 128)
	if r.show.idle() {
		speak(f, words, r.ending(f))
	} else {
		r.narrate(f, words)
	}
	turn := r.show.tableau.Turn
	top, bottom := game.Rect(buttons.Min.X, 138, 126, 20), game.Rect(buttons.Min.X, 159, 126, 20)
	pause := f.T("fight.replay.pause")
	if r.paused {
		pause = f.T("fight.replay.play")
	}
	if f.Button(game.Cell(top, 3, 1, 1, 0), pause, true) {
		r.paused = !r.paused
	}
	if f.Button(game.Cell(top, 3, 1, 1, 1), strconv.Itoa(r.speed)+"×", true) {
		if r.speed *= 2; r.speed > fastest {
			r.speed = 1
		}
	}
	if f.Button(game.Cell(top, 3, 1, 1, 2), f.T("fight.replay.close"), true) || f.Pressed(game.Back) {
		f.Pop()
	}
	earlier, bottom := game.CutLeft(bottom, 22)
	later, bottom := game.CutRight(bottom, 22)
	if f.Button(earlier, "←", true) || f.Repeated(game.PreviousTab) {
		r.jump(turn - 1)
	}
	label := f.T("fight.replay.turn", "turn", fraction(f, turn, len(r.turns)))
	if f.Button(game.Centred(bottom, bottom.Dx()-2, bottom.Dy()), label, true) {
		f.Push(r.askTurn(f))
	}
	if f.Button(later, "→", true) || f.Repeated(game.NextTab) {
		r.jump(turn + 1)
	}
}

func (r *replayScene) askTurn(f *game.Frame) game.Scene {
	problem := f.T("fight.replay.no_turn", "last", strconv.Itoa(len(r.turns)))
	turn := 0
	return game.NewEntry(game.Entry{
		Title: f.T("fight.replay.jump"), Max: 4,
		Check: func(text string) string {
			var err error
			turn, err = strconv.Atoi(text)
			if err != nil || turn < 1 || turn > len(r.turns) {
				return problem
			}
			return ""
		},
		Done: func(*game.Frame, string) { r.jump(turn) },
	})
}
