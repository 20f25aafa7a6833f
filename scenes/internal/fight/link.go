package fight

import (
	"cmp"
	"image"
	"slices"
	"time"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/versus"
)

// Source is a battle between two players, as one of them or a spectator has it:
// a *link.Match, or a battle that a relay runs. No method may block.
type Source interface {
	// Poll gives the status, with the events that are new since the last call.
	Poll() link.Status
	// Choose answers the options of a step, or changes the answer. A late one is ignored.
	Choose(step int, choice battle.Choice)
	Forfeit()
	// Side gives the player's side, or false for a spectator.
	Side() (side int, playing bool)
	// Names gives both players' names, safe to draw.
	Names() [2]string
	Rules() *battle.Rules
}

// LinkOptions are what the place of a link battle adds to it. Each may be left out.
type LinkOptions struct {
	// Versus is shown first, unless animations are off. A battle that is resumed has none.
	Versus *versus.Screen
	// Dealt says that any hidden team is a random one, and so is fully trained.
	Dealt bool
	// Menu adds rows, such as emotes, to the battle's menu, which is a dialog.
	Menu func(f *game.Frame, c *game.Column)
	// Bubble gives what a side is saying just now, or "".
	Bubble func(f *game.Frame, side int) string
	// Over draws on the field, under any sheet or menu.
	Over func(*game.Frame)
	// Done is called after the scene has closed itself: when the battle is over
	// and shown, or a spectator has stopped watching.
	Done func(*game.Frame)
	// Review is offered when the battle is over, and is called after Done.
	Review func(*game.Frame)
	// Past is what had happened before the source took the battle over. It is logged, and not shown.
	Past []battle.Event
}

// Link makes the scene that plays or watches a battle. The caller keeps the
// source, and closes it.
func Link(a *app.App, source Source, options LinkOptions) game.Scene {
	side, playing := source.Side()
	feed := &linkFeed{source: source, answered: -1, dealt: options.Dealt}
	over := func(f *game.Frame) {
		if a.Signal != nil {
			a.Signal(f, feed.scene.signalPlace())
		}
		if options.Over != nil {
			options.Over(f)
		}
	}
	bubble := func(f *game.Frame, side int) string {
		if options.Bubble != nil {
			return cmp.Or(options.Bubble(f, side), feed.scene.draw.saying(f, side))
		}
		return feed.scene.draw.saying(f, side)
	}
	s := newScene(a, setup{
		feed: feed, rules: source.Rules(), Side: side, Watching: !playing, Names: source.Names(), Linked: true,
		Music: "battle.link", Bubble: bubble, Over: over, Done: options.Done, Review: options.Review,
	})
	feed.scene = s
	s.show.queue = slices.Clip(options.Past)
	s.show.skip(len(options.Past))
	s.Menu = func(f *game.Frame, c *game.Column) { s.linkRows(f, c, source, options) }
	if a.Options.Animations {
		s.versus = options.Versus
	}
	s.release = a.WarnBeforeQuit(func(f *game.Frame) string {
		if s.Watching || s.news.Over {
			return ""
		}
		return f.T("fight.really_quit")
	})
	return s
}

// signalPlace is the top right corner of a spot that no name, clock, bubble or chip is drawn on.
func (s *scene) signalPlace() image.Point {
	if s.news.Ordering {
		return image.Pt(286, 2)
	}
	return image.Pt(fieldArea.Max.X, 36)
}

func (s *scene) runVersus(f *game.Frame) {
	f.Music(s.Music)
	if !s.versus.Run(f, &s.view) || s.news.Over {
		s.versus = nil
	}
}

// linkRows are a link battle's part of the menu.
func (s *scene) linkRows(f *game.Frame, c *game.Column, source Source, options LinkOptions) {
	c.Toggle(f.T("fight.hurry"), &s.hurry.always)
	if options.Menu != nil {
		options.Menu(f, c)
	}
	if s.Watching {
		if c.Button(f.T("fight.stop_watching")) {
			f.Pop()
			s.leave(f)
		}
		return
	}
	switch c.Buttons(s.draw.offerLabel(f, s.Side), f.T("fight.forfeit")) {
	case 0:
		s.draw.offer(f, s)
	case 1:
		f.Pop()
		f.Push(game.Ask(f.T("fight.really_forfeit"), f.T("fight.forfeit"), func(*game.Frame) { source.Forfeit() }))
	}
}

type linkFeed struct {
	source         Source
	scene          *scene
	dealt          bool
	step, answered int
	choice         battle.Choice // the last answer
	view           battle.View
}

func (l *linkFeed) poll() news {
	status, now := l.source.Poll(), time.Now()
	l.step, l.view = status.Step, status.View
	l.view.Sides[0].Dealt, l.view.Sides[1].Dealt = l.dealt, l.dealt
	n := news{Events: status.Events, View: &l.view, Clocks: [2]link.SideClock{status.Clock.Left(0, now), status.Clock.Left(1, now)}}
	n.Step, n.Options, n.Changeable, n.Ordering, n.Order = status.Step, status.Options, status.Changeable, status.Ordering, status.Order
	n.Chosen = status.Chosen || l.step == l.answered // the source takes a choice a moment after it is made
	n.Choice = status.Choice
	if l.step == l.answered {
		n.Choice = l.choice
	}
	l.scene.draw.Draws, l.scene.draw.step = status.Draws, status.Step
	if end := status.Outcome; end != nil {
		l.scene.draw.Draws = link.Draws{}
		n.Over, n.Result, n.Options, n.Ordering = true, end.Result, nil, false
		n.Closing = func(f *game.Frame) string { return l.scene.closingWords(f, end.Result, string(end.How), end.Part) }
	}
	return n
}

func (l *linkFeed) choose(_ *game.Frame, choice battle.Choice) {
	l.source.Choose(l.step, choice)
	l.answered, l.choice = l.step, choice
}
