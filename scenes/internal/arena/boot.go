package arena

import (
	"context"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/online/client"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/fight"
)

// An Arena is the scene that lies under an online battle.
type Arena struct {
	app     *app.App
	game    *client.Game
	options fight.LinkOptions
	closed  bool

	age     int
	begun   bool
	content *loader.Content
	match   *link.Match
	hangUp  context.CancelFunc
}

// Boot loads a game's arena afresh and goes straight into its battle, to play
// or to watch. Afterwards the player is back where they were.
func Boot(f *game.Frame, a *app.App, g *client.Game, options fight.LinkOptions) *Arena {
	b := &Arena{app: a, game: g, options: options}
	f.Push(b)
	a.Guard(f, "online.arena.broke")
	return b
}

// Up reports whether the arena is still on screen. A nil one is not.
func (b *Arena) Up() bool { return b != nil && !b.closed }

// Game is the one that it was booted for.
func (b *Arena) Game() *client.Game { return b.game }

// Leave takes the arena off the screen at once.
func (b *Arena) Leave(f *game.Frame) {
	f.PopTo(b)
	f.Pop()
}

func (*Arena) Surface() game.Surface { return game.Stage }

// versusTicks is how long the two names are shown, at the least, unless animations are off.
const versusTicks = 40

func (b *Arena) Run(f *game.Frame) {
	if b.age++; b.age == 1 {
		f.Music("battle.link")
		b.load(f)
	}
	b.drawVersus(f)
	if b.content != nil && (b.age >= versusTicks || !b.app.Options.Animations) && !b.begun && !f.Covered() {
		b.begin(f)
	}
}

func (b *Arena) load(f *game.Frame) {
	dir, profile := b.app.Store.Dir(), b.game.Room.Profile
	f.Tasks().Go(func() func(*game.Frame) {
		content, err := load(dir, profile.Edition, profile.Cart.ID)
		if err == nil {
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

// begin starts the match off the frame, as that reads the secrets of one that was interrupted.
func (b *Arena) begin(f *game.Frame) {
	b.begun = true
	var failed error
	errand.Run(f, func() error { failed = b.start(); return nil }, func(f *game.Frame) {
		if failed != nil {
			b.fail(f, failed)
			return
		}
		options := b.options
		options.Done = (*game.Frame).Pop
		f.PushSkinned(fight.Link(b.app, b.match, options), game.NewSkin(b.app.Localise(b.content)))
	})
}

func (b *Arena) start() error {
	setup, err := b.game.Setup(b.content.Rules)
	if err != nil {
		return err
	}
	var ctx context.Context
	ctx, b.hangUp = context.WithCancel(context.Background())
	if side, playing := b.game.Side(); playing {
		b.match, err = link.Play(link.MatchConfig{Setup: setup, Side: side, Channel: b.game.Open(ctx), Keeper: b.app.Store.Match(setup.Token)})
	} else {
		b.match, err = link.Watch(setup, b.game.Open(ctx))
	}
	return err
}

// Close stops the match before its channel, so that a game which is quit
// mid-battle keeps what it needs to take its seat again.
func (b *Arena) Close() (finish func()) {
	b.closed = true
	return func() {
		if b.match != nil {
			b.match.Close()
			if replay := b.match.Replay(); len(replay.Steps) > 0 && !link.Ending(replay.How).MayGoOn() {
				Keep(b.app, replay)
			}
		}
		if b.hangUp != nil {
			b.hangUp()
		}
	}
}

// Keep adds a replay to the player's list. It writes to disk, so call it off the frame.
func Keep(a *app.App, replay battle.Replay) {
	if _, err := a.Store.AddReplay(replay); err != nil {
		a.Log.Warn("the replay was not kept", "error", err)
	}
}
