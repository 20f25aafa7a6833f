package fight

import (
	"image"
	"slices"
	"strconv"

	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/app"
)

// A ReplayScene shows a stored battle from its events alone, so it outlives
// the rules that it was played under.
type ReplayScene struct {
	// Review and PlayOn, if set, are offered in its menu. They are told the near side.
	Review func(f *game.Frame, side int)
	PlayOn func(f *game.Frame, turn, side int)

	*scene
	events []battle.Event
	turns  []int // where each starts in events
	views  replayViews
	paused bool
	speed  int
	ending func(*game.Frame) string
}

// Rerun makes the scene that plays a replay, with pause, speed and jump to
// turn. The rules need not be its own, though only those give whole sheets.
func Rerun(a *app.App, rules *battle.Rules, replay battle.Replay) *ReplayScene {
	r := &ReplayScene{
		scene:  newScene(a, setup{rules: rules, Watching: true, Linked: true, Names: replay.Names, Music: "battle.link"}),
		events: slices.Clone(replay.Opening),
		views:  replayViews{rules: rules, replay: &replay},
		speed:  1,
	}
	r.ending = func(f *game.Frame) string {
		return r.closingWords(f, replay.Result, replay.How, replay.Split[0].Diff(replay.Split[1]))
	}
	for _, step := range replay.Steps {
		r.views.stepEnds = append(r.views.stepEnds, len(r.events)+len(step.Events))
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

// StartAt has it begin at a turn, with a side drawn near.
func (r *ReplayScene) StartAt(turn, side int) {
	r.Side = side
	r.jump(turn)
}

// jump goes to the start of a turn, counted from 1.
func (r *ReplayScene) jump(turn int) {
	r.show = show{queue: r.events, opened: curtainTicks}
	if turn >= 1 && len(r.turns) > 0 {
		r.show.skip(r.turns[min(turn, len(r.turns))-1] + 1)
	}
}

// seen gives the events that have been shown, or have begun to be.
func (r *ReplayScene) seen() []battle.Event { return r.events[:len(r.events)-len(r.show.queue)] }

func (r *ReplayScene) Run(f *game.Frame) {
	if !r.paused && !f.Covered() {
		r.advance(f, r.speed, false)
	}
	r.views.follow(f, r.scene, r.seen())
	if f.ClickedIn(turnChip) {
		r.openLog(f)
	}
	r.drawField(f)
	if r.app.Signal != nil {
		r.app.Signal(f, r.signalPlace())
	}
	f.Fill(commandBar, game.Ink0)
	buttons, words := game.CutRight(mainBar, 134)
	switch {
	case r.show.idle():
		speak(f, words, r.ending(f))
	case r.paused && r.show.line == "":
		speak(f, words, f.T("fight.replay.paused"))
	default:
		r.narrate(f, words)
	}
	r.playButtons(f, game.Rect(buttons.Min.X+1, 138, buttons.Dx()-1, 20))
	r.tool(f, 0)
	r.turnButtons(f, game.Rect(buttons.Min.X+1, 159, buttons.Dx()-1, 20))
	r.tool(f, 1)
	r.watchCards(f)
}

func (r *ReplayScene) playButtons(f *game.Frame, row image.Rectangle) {
	const fastest = 8
	next := func(width int) (button image.Rectangle) {
		button, row = game.CutLeft(row, width)
		row.Min.X++
		return button
	}
	pause := f.T("fight.replay.pause")
	if r.paused {
		pause = f.T("fight.replay.play")
	}
	if f.Button(next(37), pause, true) {
		r.paused = !r.paused
	}
	if f.Button(next(21), f.Join(f.Digits(r.speed), "×"), true) {
		r.speed *= 2
		if r.speed > fastest {
			r.speed = 1
		}
	}
	if f.Button(next(35), f.T("fight.replay.menu"), true) || f.Pressed(game.Menu) {
		f.Push(r.menu(f))
	}
	if f.Button(row, f.T("fight.replay.close"), true) || f.Pressed(game.Back) {
		f.Pop()
	}
}

func (r *ReplayScene) turnButtons(f *game.Frame, row image.Rectangle) {
	turn := r.show.tableau.Turn
	earlier, row := game.CutLeft(row, 22)
	later, row := game.CutRight(row, 22)
	if f.Button(earlier, "←", true) || f.Repeated(game.PreviousTab) {
		r.jump(turn - 1)
	}
	label := f.T("fight.replay.turn", "turn", fraction(f, turn, len(r.turns)))
	if f.Button(game.Centred(row, row.Dx()-2, row.Dy()), label, len(r.turns) > 0) {
		f.Push(r.askTurn(f))
	}
	if f.Button(later, "→", true) || f.Repeated(game.NextTab) {
		r.jump(turn + 1)
	}
}

func (r *ReplayScene) menu(f *game.Frame) game.Scene {
	turn := max(r.show.tableau.Turn, 1)
	return game.Dialog(f.T("fight.replay.menu"), func(f *game.Frame, c *game.Column) {
		switch {
		case c.Button(f.T("fight.replay.sheets")):
			f.Pop()
			f.Push(r.sheetsPage(r.Side))
		case c.Button(f.T("fight.swap")):
			f.Pop()
			r.swapSides()
		case r.Review != nil && c.Button(f.T("review.last")):
			f.Pop()
			r.Review(f, r.Side)
		case r.PlayOn != nil && c.Button(f.T("review.play_on_from", "turn", f.Digits(turn))):
			f.Pop()
			r.paused = true
			r.PlayOn(f, turn, r.Side)
		case c.Button(f.T("fight.replay.resume")):
			f.Pop()
		}
	})
}

func (r *ReplayScene) askTurn(f *game.Frame) game.Scene {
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
