package arena

import (
	"linklings/game"
	"linklings/loader"
	"linklings/online/client"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/fight"
	"linklings/scenes/internal/review"
	"linklings/scenes/internal/versus"
)

// An Arena is the scene that lies under an online battle.
type Arena struct {
	app     *app.App
	game    *client.Match
	options fight.LinkOptions
	closed  bool

	age     int
	begun   bool
	content *loader.Content
}

// Boot loads a game's arena afresh and goes straight into its battle, to play
// or to watch. Afterwards the player is back where they were. again is for a
// battle that has been on screen before.
func Boot(f *game.Frame, a *app.App, g *client.Match, again bool, options fight.LinkOptions) *Arena {
	if !again && !g.Resumed {
		side, _ := g.Side()
		options.Versus = versus.New(g.Names(), side)
	}
	b := &Arena{app: a, game: g, options: options}
	f.Push(b)
	a.Guard(f, "online.arena.broke")
	return b
}

// Up reports whether the arena is still on screen. A nil one is not.
func (b *Arena) Up() bool { return b != nil && !b.closed }

// Game is the one that it was booted for.
func (b *Arena) Game() *client.Match { return b.game }

// Leave takes the arena off the screen at once.
func (b *Arena) Leave(f *game.Frame) {
	f.PopTo(b)
	f.Pop()
}

func (*Arena) Surface() game.Surface { return game.Stage }

func (b *Arena) Run(f *game.Frame) {
	b.age++
	if b.age == 1 {
		f.Music("battle.link")
		b.load(f)
	}
	if b.options.Versus != nil && !b.begun {
		b.options.Versus.Wait(f)
	} else {
		f.Fill(f.Bounds(), game.Ink0)
		f.Waiting(b.age)
	}
	if b.content != nil && (b.game.Shown() || b.game.Over()) && !b.begun && !f.Covered() {
		b.begin(f)
	}
}

func (b *Arena) load(f *game.Frame) {
	dir, profile := b.app.Store.Dir(), b.game.Room.Profile
	f.Tasks().Go(func() func(*game.Frame) {
		content, err := load(dir, profile)
		if err == nil {
			content = content.For(profile)
			err = check(content, profile)
		}
		return func(f *game.Frame) {
			if b.content = content; err != nil {
				b.fail(f, err)
			}
		}
	})
}

func (b *Arena) fail(f *game.Frame, err error) {
	f.Pop()
	f.Push(game.Notice(f.T("online.arena.failed", "why", f.Explain(err))))
}

func (b *Arena) begin(f *game.Frame) {
	b.begun = true
	source, err := b.game.Source(b.content.Rules)
	switch {
	case err != nil:
		b.fail(f, err)
	case !b.game.Shown(): // it ended before there was anything to see
		f.Pop()
	default:
		options := b.options
		side, _ := source.Side()
		options.Done = (*game.Frame).Pop
		options.Review = func(f *game.Frame) { review.Fetch(f, b.app, b.content, b.game.Replay, side) }
		f.PushSkinned(fight.Link(b.app, source, options), game.NewSkin(b.app.Localise(b.content)))
	}
}

// Close keeps the replay of a battle that was seen to its end.
func (b *Arena) Close() (finish func()) {
	b.closed = true
	return b.game.KeepReplay
}
