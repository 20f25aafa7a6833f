// Package practice is battles against a bot, which need no relay and no save.
package practice

import (
	"cmp"
	"image"
	"math/rand/v2"
	"strconv"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/online/protocol"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/botmatch"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/fight"
	"linklings/scenes/internal/page"
	"linklings/scenes/internal/review"
	"linklings/scenes/internal/teams"
	"linklings/scenes/internal/versus"
)

// A scene is the page on which a battle is set up, and which it comes back to.
type scene struct {
	app     *app.App
	content *loader.Content

	strength protocol.Strength
	useOwn   bool
	own      teams.Team

	current *botmatch.Match // until its replay is kept
	last    *botmatch.Match
	results map[battle.Result]int
}

// Open shows the Practice page for an arena, in its art and words.
func Open(f *game.Frame, a *app.App, content *loader.Content) {
	s := &scene{app: a, content: content, strength: protocol.Skilled, results: map[battle.Result]int{}}
	f.PushSkinned(s, game.NewSkin(a.Localise(content)))
}

func (*scene) Surface() game.Surface { return game.Desk }

func (s *scene) Run(f *game.Frame) {
	f.Music("title")
	page.Run(f, f.T("practice.title"), func(card image.Rectangle) {
		main, side, wide := page.Split(card, posterWidth)
		f.Column("practice", main, func(c *game.Column) {
			s.form(f, c)
			if s.last != nil {
				s.lastBattle(f, c)
			}
		})
		if wide {
			drawPoster(f, side, s.strength)
		}
	})
}

// form has its button first, so that one press starts a battle or a rematch.
func (s *scene) form(f *game.Frame, c *game.Column) {
	const startHeight = 27
	label := f.T("practice.start")
	if s.last != nil {
		label = f.T("practice.rematch")
	}
	if f.Button(c.Row(startHeight), label, true) {
		s.start(f)
	}
	game.Choose(c, f.T("online.bots.strength"), &s.strength, func(strength protocol.Strength) string {
		return f.T("online.bots.strength_name", "id", string(strength))
	}, protocol.Strengths()...)
	teamWords := map[bool]string{false: f.T("practice.random"), true: f.T("practice.own")}
	game.Choose(c, f.T("practice.team"), &s.useOwn, func(own bool) string { return teamWords[own] }, false, true)
	if !s.useOwn {
		c.Note(f.T("practice.random_help"))
		return
	}
	item := c.Item(f.T("practice.pick"), teamRowHeight)
	drawTeam(f, item.Rect, item.Ink, cmp.Or(s.own.Name, f.T("practice.pick")), s.own.Creatures)
	if item.Pressed {
		s.pickTeam(f, nil)
	}
	c.Note(f.T("practice.own_help", "level", strconv.Itoa(ownTeamRule.ForceLevel)))
}

// pickTeam has the player choose a team. then may be nil.
func (s *scene) pickTeam(f *game.Frame, then func(*game.Frame)) {
	f.Push(teams.Pick(s.app, s.content, ownTeamRule, func(f *game.Frame, team teams.Team) {
		s.own = team
		if then != nil {
			then(f)
		}
	}))
}

func (s *scene) lastBattle(f *game.Frame, c *game.Column) {
	count := func(result battle.Result) string { return strconv.Itoa(s.results[result]) }
	c.Heading(f.T("practice.record", "wins", count(battle.WinFor(playerSide)), "losses", count(battle.WinFor(botSide)), "draws", count(battle.Draw)))
	for side, name := range s.last.Names() {
		if s.last.Replay().Result == battle.WinFor(side) {
			name = "★ " + name
		}
		drawTeam(f, c.Row(teamRowHeight).Inset(2), game.Ink1, name, s.last.Teams()[side])
	}
	switch c.If(s.last.Played()).Buttons(f.T("online.match.watch_replay"), f.T("review.title")) {
	case 0:
		review.Watch(f, s.app, s.content, s.last.Replay())
	case 1:
		s.reviewLast(f)
	}
}

func (s *scene) reviewLast(f *game.Frame) {
	review.Open(f, s.app, s.content, s.last.Replay(), playerSide)
}

func (s *scene) start(f *game.Frame) {
	var own []battle.Creature
	if s.useOwn {
		own = s.own.Creatures
	}
	if s.useOwn && own == nil {
		s.pickTeam(f, s.start)
		return
	}
	names := [2]string{
		playerSide: cmp.Or(protocol.CleanName(s.app.Options.OnlineName), f.T("practice.player")),
		botSide:    f.T("practice.bot", "id", string(s.strength)),
	}
	var setup link.Setup
	errand.Run(f, func() error {
		setup = newSetup(s.content, names, own)
		return nil
	}, func(f *game.Frame) {
		m, err := botmatch.New(setup, s.strength.AI(rand.Int()))
		if !errand.Failed(f, err) {
			s.current = m
			options := fight.LinkOptions{Versus: versus.New(m.Names(), playerSide), Dealt: true, Done: s.finish, Review: s.reviewLast}
			f.Push(fight.Link(s.app, m, options))
		}
	})
}

func (s *scene) finish(f *game.Frame) {
	m := s.current
	s.current, s.last = nil, m
	s.results[m.Replay().Result]++
	errand.Run(f, func() error { return m.Keep(s.app.Store) }, nil)
}

// Close keeps the replay of a battle during which the game is closed.
func (s *scene) Close() (finish func()) {
	m := s.current
	if m == nil {
		return nil
	}
	m.Leave()
	return func() {
		if err := m.Keep(s.app.Store); err != nil {
			s.app.Log.Warn("the replay was not kept", "error", err)
		}
	}
}
