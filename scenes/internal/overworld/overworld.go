// Package overworld shows the adventure: the map, dialogue, and the menus of
// party, bag, shop, boxes, catalogue and region map. Its rules are in game/world.
package overworld

import (
	"math/rand/v2"
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/devmenu"
	"linklings/scenes/internal/reload"
)

// Scene is an adventure in play.
type Scene struct {
	app     *app.App
	content *loader.Content
	slot    *saves.Slot
	game    *world.Adventure

	reloader *reload.Reloader
	tools    devmenu.Tools

	view     view
	sprites  []world.Sprite // the stage's, and what goes with the player
	held     []game.Action  // directions, the latest last
	paused   bool           // Menu was pressed in mid-step
	shown    *world.Prompt  // the prompt that is on screen
	speech   speech
	notice   questNotice
	pictures map[creatureView]string // so that drawing joins no names
	swirl    int                     // ticks into the curtain before a battle
	dirty    bool                    // played since the last save
	saving   bool                    // another goroutine is reading the state
	free     map[string]bool         // of trades, by creature
	deeds    int                     // done in menus
	unwarn   func()
	lastTick int
}

// New plays a slot, and closes it on leaving. Push it in the content's skin.
func New(a *app.App, content *loader.Content, slot *saves.Slot) *Scene {
	s := &Scene{app: a, content: content, slot: slot, pictures: map[creatureView]string{}}
	a.Adventure = &app.Adventure{Save: &slot.Save}
	s.reloader = reload.New(a, s.adopt)
	s.unwarn = a.WarnBeforeQuit(func(f *game.Frame) string {
		if s.dirty {
			return f.T("world.unsaved")
		}
		return ""
	})
	return s
}

// Surface implements game.Scene.
func (*Scene) Surface() game.Surface { return game.Stage }

// Close lets go of the slot, without saving.
func (s *Scene) Close() (finish func()) {
	s.unwarn()
	s.app.Adventure = nil
	return func() {
		s.reloader.Wait()
		s.slot.Close()
	}
}

// Adventure returns the rules in play, which is nil before the first tick.
func (s *Scene) Adventure() *world.Adventure { return s.game }

func (s *Scene) setup(content *loader.Content, seed uint64) world.Setup {
	return world.Setup{
		Seed: seed, Ruleset: s.app.Options.Rulesets[content.Edition], Hooks: content.Hooks, InTrade: s.inTrade,
		Playthrough: s.slot.Save.ID, Fell: s.noteFallen,
	}
}

func (s *Scene) begin(seed uint64) error {
	g, err := s.content.World().Play(&s.slot.Save.State, s.setup(s.content, seed))
	if err == nil {
		s.game, s.view = g, view{}
	}
	return err
}

// Run implements game.Scene.
func (s *Scene) Run(f *game.Frame) {
	if s.game == nil {
		if state := &s.slot.Save.State; state.HasFallenInParty() && s.free == nil {
			if !f.Covered() {
				s.clearOfTrades(f, state.Party, func(*game.Frame) {})
			}
			return
		}
		if err := s.begin(rand.Uint64()); err != nil {
			words := f.Explain(err)
			f.Pop()
			f.Push(game.Notice(words))
			return
		}
		s.lastTick = f.Ticks()
	}
	// Play time is the player's own: battles and menus count, and game speed does not.
	state := s.game.State()
	played := state.Ticks + int64(f.Ticks()-s.lastTick)
	if !f.Covered() {
		s.takeInLinks()
		s.play(f)
	}
	if !s.saving {
		state.Ticks, s.lastTick = played, f.Ticks()
	}
	if f.Covered() && !s.saving {
		s.view.banner, s.view.saved = 0, 0
	}
	stage := s.game.Stage()
	if stage.InView == stage.Map {
		s.sprites = s.game.AppendTackle(append(s.sprites[:0], stage.Sprites...))
		s.sprites = s.game.AppendFollower(s.sprites, func(c battle.Creature) string { return s.picture(c, ".icon") })
		stage.Sprites = s.sprites
	}
	s.view.draw(f, s.game, stage, s.app.Options)
	if p := s.game.Prompt(); p != nil {
		s.present(f, p)
	}
	if f.Covered() {
		return
	}
	s.reloader.DrawProblem(f)
	if s.game.Prompt() == nil && s.content.HasLinkedMod() && s.tools.Asked(f, s.game) {
		f.Sound("ui.confirm")
		s.openDeveloperMenu(f)
	}
	if s.game.Prompt() == nil && stage.Fade == 0 {
		s.notice.run(f, s.game)
	}
	if s.swirl == 0 {
		f.Music(stage.Music)
	}
	for _, sound := range s.game.Sounds() {
		f.Sound(sound)
	}
}

func (s *Scene) play(f *game.Frame) {
	in := world.Input{Walk: s.heading(f), Run: f.Held(game.Sprint) || f.Held(game.Back)}
	if s.game.Prompt() == nil {
		in.Use = f.Pressed(game.Confirm)
		s.paused = s.paused || f.Pressed(game.Menu)
	} else {
		s.paused = false
	}
	if s.paused {
		in = world.Input{}
	}
	s.dirty = s.dirty || in.Walk != "" || in.Use
	for range s.view.pace.ticks(f, s.game, s.speed(), s.app.Options) {
		s.game.Tick(in)
		in.Use = false
		if s.game.Fishing() {
			break
		}
	}
	switch {
	case !s.game.Free():
	case s.paused:
		s.paused = false
		f.Sound("ui.confirm")
		f.Push(&startMenu{s})
	case f.Pressed(game.Reload):
		s.reloader.Now(f, s.content)
	default:
		s.reloader.Follow(f, s.content)
	}
}

// heading is the direction pressed last of those held, so that corners are
// taken without letting go.
func (s *Scene) heading(f *game.Frame) world.Direction {
	ways := [...]world.Direction{game.Up: world.Up, game.Down: world.Down, game.Left: world.Left, game.Right: world.Right}
	s.held = slices.DeleteFunc(s.held, func(a game.Action) bool { return !f.Held(a) })
	for _, a := range [...]game.Action{game.Up, game.Down, game.Left, game.Right} {
		if f.Held(a) && !slices.Contains(s.held, a) {
			s.held = append(s.held, a)
		}
	}
	if len(s.held) == 0 {
		return ""
	}
	return ways[s.held[len(s.held)-1]]
}

// speed is the player's game speed, if their cart allows it.
func (s *Scene) speed() int {
	speed := s.app.Options.GameSpeed
	if cart := s.content.Cart; cart != nil && len(cart.Speeds) > 0 && !slices.Contains(cart.Speeds, speed) {
		return slices.Min(cart.Speeds)
	}
	return speed
}
