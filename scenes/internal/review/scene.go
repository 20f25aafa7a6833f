package review

import (
	"context"
	"image"
	"time"

	"linklings/battle"
	"linklings/game"
	"linklings/mods"
	"linklings/scenes/internal/page"
)

// A scene is the review's page. It searches only while it is on screen.
type scene struct {
	subject
	fetch func(context.Context) (battle.Replay, error)
	side  int // drawn at the top of the graph

	problem  error
	reviewer *battle.Reviewer // a task's alone, while there is one
	search   game.Tasks
	paused   time.Time // when the last stint of the search ended
	facts    [][]fact  // for each turn

	review   battle.Review
	progress int
	done     bool
	turn     int // whose details are shown
	focused  int // the deciding turn that had the focus on the last tick, or 0
}

func (*scene) Surface() game.Surface { return game.Desk }

func (s *scene) Run(f *game.Frame) {
	s.search.Finish(f)
	switch {
	case s.done || s.problem != nil || s.search.Busy():
	case s.reviewer == nil:
		s.prepare()
	default:
		s.searchOn()
	}
	page.Run(f, s.title(f), func(card image.Rectangle) {
		if s.problem == nil {
			s.layOut(f, card)
			return
		}
		f.Column("problem", game.Centred(card, min(card.Dx(), 280), card.Dy()-16), func(c *game.Column) {
			c.Text(f.Explain(s.problem))
			c.Space(4)
			if c.Button(f.T("shell.ok")) {
				f.Pop()
			}
		})
	})
}

func (s *scene) title(f *game.Frame) string {
	if s.reviewer == nil {
		return f.T("review.title")
	}
	return f.Join(f.T("review.title"), " · ", f.T("replays.versus", "a", s.replay.Names[s.side], "b", s.replay.Names[1-s.side]))
}

func (s *scene) prepare() {
	fetched, fetch := s.subject, s.fetch
	s.search.Go(func() func(*game.Frame) {
		var positions []battle.Battle
		var err error
		fetched.replay, err = fetch(context.Background())
		if err == nil {
			positions, err = fetched.positions()
		}
		if err == nil && len(fetched.replay.Steps) == 0 {
			err = &mods.Refusal{Key: "review.no_turns"}
		}
		if err != nil {
			return func(*game.Frame) { s.problem = err }
		}
		reviewer, facts := battle.NewReviewer(&fetched.replay, positions), factsOf(&fetched.replay)
		return func(*game.Frame) { s.subject, s.reviewer, s.facts = fetched, reviewer, facts }
	})
}

// searchOn works for a short stint, since a browser draws nothing until a task
// ends. Where frames are slow, it takes as long as they do, or it would hardly advance.
func (s *scene) searchOn() {
	const shortest, longest = 8 * time.Millisecond, 100 * time.Millisecond
	reviewer, stint := s.reviewer, max(shortest, min(time.Since(s.paused), longest))
	s.search.Go(func() func(*game.Frame) {
		for began := time.Now(); !reviewer.Done() && time.Since(began) < stint; {
			reviewer.Work()
		}
		review, progress, done := reviewer.Review(), reviewer.Progress(), reviewer.Done()
		paused := time.Now()
		return func(f *game.Frame) {
			s.paused = paused
			s.review, s.progress, s.done, s.turn = review, progress, done, 1
			if len(review.Deciding) > 0 {
				s.turn = review.Deciding[0]
				f.Focus(turnLabel(f, s.turn))
			}
		}
	})
}

// layOut gives the graph what room the rest leaves.
func (s *scene) layOut(f *game.Frame, card image.Rectangle) {
	const gap, leastGraph, mostGraph = 4, 54, 190
	listHeight := game.LineHeight + 3 + 3*(decidingHeight+2)
	detailsHeight := f.RowHeight() + 2 + 2*(adviceHeight+2) + factsHeight + 2
	_, _, wide := page.Split(card, card.Dx())
	listed := wide || card.Dy() >= leastGraph+gap+detailsHeight+listHeight
	under := detailsHeight + f.RowHeight() - game.LineHeight
	if wide {
		under = listHeight
	} else if listed {
		under = detailsHeight + listHeight
	}
	top, rest := game.CutTop(card, max(leastGraph, min(card.Dy()-under-gap, mostGraph)))
	rest.Min.Y += gap
	s.runGraph(f, top)
	switch {
	case !s.done:
		s.drawProgress(f, rest)
	case wide:
		details, list, _ := page.Split(rest, rest.Dx())
		f.Column("details", details, func(c *game.Column) {
			s.details(f, c)
			s.tellFacts(f, c)
		})
		f.Column("deciding", list, func(c *game.Column) { s.decidingList(f, c) })
	case listed:
		f.Column("details", rest, func(c *game.Column) {
			s.details(f, c)
			s.tellFacts(f, c)
			s.decidingList(f, c)
		})
	default:
		f.Column("details", rest, func(c *game.Column) {
			s.details(f, c)
			s.decidingButtons(f, c)
			c.Note(wordFacts(f, s.facts[s.turn-1]))
		})
	}
}

func (s *scene) drawProgress(f *game.Frame, r image.Rectangle) {
	r, _ = game.CutTop(r, 100)
	words, bar := game.CutTop(game.Centred(r, min(r.Dx(), 240), 26), 16)
	f.TextIn(words, game.AlignCentre, game.Ink1, f.T("review.thinking", "percent", f.Digits(s.progress)))
	f.Box("gauge", bar)
	bar = bar.Inset(2)
	bar, _ = game.CutLeft(bar, bar.Dx()*s.progress/100)
	f.Fill(bar, game.Sea3)
	// A browser rests while nothing moves, and the search would rest with it.
	f.Fill(game.Rect(bar.Min.X+2*f.Ticks()%(bar.Dx()+1)-8, bar.Min.Y, 16, bar.Dy()).Intersect(bar), game.Foam3)
}

// watch shows a turn in the replay, whose way to the review is back to this scene.
func (s *scene) watch(f *game.Frame, turn int) {
	r := s.replayScene(func(f *game.Frame, side int) {
		s.side = side
		f.PopTo(s)
	})
	r.StartAt(turn, s.side)
	f.Push(r)
}
