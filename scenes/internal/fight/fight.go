// Package fight is the one battle scene: for wild and trainer battles, link
// matches, spectators and replays. It animates events and never runs a rule.
package fight

import (
	"cmp"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/fight/internal/animator"
	"linklings/scenes/internal/versus"
)

// A feed is where a battle comes from. Neither method may block.
type feed interface {
	poll() news
	choose(*game.Frame, battle.Choice)
}

// news is what a feed has to tell.
type news struct {
	Events []battle.Event // since the last poll
	// View is the state after all the events so far; nil if it has not changed.
	View    *battle.View
	Options []battle.Choice // empty unless the player may choose now
	// These are as in link.Status.
	Step                         int
	Chosen, Changeable, Ordering bool
	Choice                       battle.Choice
	Order                        func(slots []int)

	Midway bool // the rest of the turn is held back
	Clocks [2]link.SideClock
	Over   bool
	Result battle.Result
	// Closing, if set, is shown at the end until the player goes on.
	Closing func(*game.Frame) string
}

// A command is a button beside FIGHT and TEAM.
type command struct {
	Label string // a catalogue key
	Icon  string
	Do    func(*game.Frame)
}

// setup describes a battle to show.
type setup struct {
	feed  feed // nil for a replay
	rules *battle.Rules
	// Side is the one drawn near, whose choices the player makes unless Watching.
	Side     int
	Watching bool
	// Names are the trainers'. A wild creature's side has none.
	Names [2]string
	// Player is who an opponent's lines are said to.
	Player string
	// Backdrop is a 320x136 picture, "meadow" by default.
	Backdrop, Music string
	Night           bool
	// Owned marks a wild creature whose species the player has caught.
	Owned bool
	// Speed, if set, replaces the player's game speed, which a cart may limit.
	Speed int
	// Linked is for a battle between two players, which has clocks and team sheets.
	Linked bool
	// Commands fill the right-hand buttons. With Linked they are the team sheets and the menu.
	Commands [2]command
	// Menu, if set, adds rows to the battle's menu.
	Menu func(f *game.Frame, c *game.Column)
	// Bubble, if set, gives what a side is saying just now, or "".
	Bubble func(f *game.Frame, side int) string
	// Prelude, if set, has the stage before the battle, and plays some ticks at each call until it is done.
	Prelude func(f *game.Frame, ticks int) (done bool)
	// Under and Over, if set, draw on the field: behind the creatures, and on top.
	Under, Over func(*game.Frame)
	// Done is called after the scene has closed itself.
	Done func(*game.Frame)
	// Review, if set, is offered at the end, and is called after Done.
	Review func(*game.Frame)
}

type scene struct {
	setup
	app      *app.App
	show     show
	animator animator.Animator
	guard    animator.Guard
	news     news
	view     battle.View // the latest, which may be ahead of the show
	shown    battle.View // the first, or the last that the show has caught up with
	page     page
	moveMenu moveMenu
	refocus  bool // so the focus goes back to FIGHT
	changing bool // the player has gone back on a choice, which stands until the next
	ordering orderPage
	versus   *versus.Screen // until it is over
	draw     drawTalk
	hurry    hurry
	wings    wings
	ringIcon string // in the bag, of the ring that is thrown
	ended    int    // ticks since all was shown
	ranAt    int    // the last tick on which it was run
	release  func()
}

func newScene(a *app.App, config setup) *scene {
	s := &scene{setup: config, app: a}
	s.Backdrop = cmp.Or(s.Backdrop, "meadow")
	if s.Linked {
		s.Commands[0] = s.sheetsCommand()
		s.Commands[1] = command{"fight.menu", "icon.menu", s.openMenu}
	}
	return s
}

func (s *scene) sheetsCommand() command {
	return command{"fight.sheets", "icon.link", func(f *game.Frame) { f.Push(s.sheetsPage(1 - s.Side)) }}
}

func (s *scene) Surface() game.Surface {
	if s.news.Ordering || s.versus != nil || s.Prelude != nil {
		return game.Stage
	}
	return game.WingedStage
}

// swapSides draws the other side near, for a spectator or a replay.
func (s *scene) swapSides() { s.Side = 1 - s.Side }

func (s *scene) Close() (finish func()) {
	if s.release != nil {
		s.release()
	}
	return nil
}

func (s *scene) Run(f *game.Frame) {
	s.ranAt = f.Ticks()
	s.poll()
	if s.versus != nil {
		s.runVersus(f)
		return
	}
	if s.Prelude != nil {
		f.Music(s.Music)
		if s.Prelude(f, cmp.Or(s.Speed, 1)) {
			s.Prelude = nil
		}
		return
	}
	s.draw.announce(f, s)
	if s.refocus {
		s.refocus = false
		f.ResetFocus()
	}
	if s.news.Ordering {
		s.pickOrder(f)
		s.watchForMenu(f)
		return
	}
	s.wings.readKeys(f, s)
	if f.ClickedIn(turnChip) {
		s.openLog(f)
	}
	if !f.Covered() || s.Linked { // a link battle does not wait for a menu
		s.playOn(f)
	}
	s.drawField(f)
	f.Fill(commandBar, game.Ink0)
	switch {
	case !s.show.idle() && s.Linked:
		s.narrate(f, mainBar)
		s.hurry.drawButton(f)
	case !s.show.idle():
		s.narrate(f, commandBar)
	case s.news.Over:
		s.conclude(f)
		return
	case len(s.options()) > 0:
		s.prompt(f)
	default:
		s.wait(f)
	}
	s.watchCards(f)
	s.watchForMenu(f)
}

// playOn advances the show, as fast as the player asks.
func (s *scene) playOn(f *game.Frame) {
	if s.Linked && !s.show.idle() {
		s.hurry.watchButton(f)
	}
	pressed := s.show.playing && (f.Pressed(game.Confirm) || !s.Watching && f.Pressed(game.Back) || f.Clicked())
	ticks := cmp.Or(s.Speed, s.app.Options.GameSpeed)
	if s.Linked {
		ticks *= s.hurry.speedUp(f, pressed)
	}
	s.advance(f, ticks, pressed)
}

// options are those that the player is being offered.
func (s *scene) options() []battle.Choice {
	if s.news.Chosen && !s.changing {
		return nil
	}
	return s.news.Options
}

func (s *scene) poll() {
	last := s.news
	s.news = s.feed.poll()
	if s.news.Step != last.Step || !s.news.Changeable {
		s.changing = false
	}
	if last.Ordering && !s.news.Ordering {
		s.refocus = true
	}
	s.show.add(s.news.Events)
	if s.news.View != nil {
		s.view = *s.news.View
	}
	if s.show.idle() || last.Ordering || s.shown.Sides[0].Party == nil {
		s.shown = s.view
	}
	if !s.show.idle() {
		s.page = commandPage
	}
}

// name words a creature as the narration calls it.
func (s *scene) name(f *game.Frame, side, slot int) string {
	if side < 0 || side > 1 || slot < 0 || slot >= battle.MaxParty {
		return ""
	}
	name := memberName(f, s.show.tableau.Sides[side].Party[slot])
	switch {
	case side == s.Side && !s.Watching:
		return name
	case s.Names[side] == "":
		return f.T("fight.wild", "name", name)
	}
	return f.T("fight.owned", "trainer", s.Names[side], "name", name)
}

func memberName(f *game.Frame, who battle.Portrait) string {
	if who.Species == "" {
		return f.T("fight.unknown")
	}
	return f.T(battle.DisplayName(who.Nickname, who.Species))
}

func (s *scene) leave(f *game.Frame) {
	f.Pop()
	if s.Done != nil {
		s.Done(f)
	}
}
