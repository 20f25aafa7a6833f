package review_test

import (
	"context"
	"image"
	"slices"
	"strconv"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/review"
)

func TestMain(m *testing.M) { drive.Main(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// played is a seeded battle in which Ann chooses at random and Bo does not. If it outlasts some turns, Ann concedes.
func played(size, turns int) battle.Replay {
	content := must(loader.Edition("dusk"))
	dealer := content.Dealer()
	b, replay, err := link.Setup{
		Token: "test", Rules: content.Rules, Profile: content.Profile(), Seed: 3, Names: [2]string{"Ann", "Bo"},
		Teams: [2][]battle.Creature{dealer.Team(1)[:size], dealer.Team(2)[:size]},
	}.Open()
	replay = must(replay, err)
	for b.Result() == battle.Undecided && b.View().Turn < turns {
		secrets := [2]link.Secret{{Choice: battle.NewAI(battle.Novice, 1).Choose(&b, 0)}, {Choice: battle.NewAI(battle.Skilled, 1).Choose(&b, 1)}}
		events := must(link.Advance(&b, secrets, nil))
		replay.Steps = append(replay.Steps, link.ReplayStep(&b, secrets, events))
	}
	replay.Result, replay.How = b.Result(), string(link.Played)
	if b.Result() == battle.Undecided {
		replay.Result, replay.How = battle.Side1Wins, string(link.Forfeit)
	}
	return replay
}

// An opener opens a scene, and says "done" once that has closed.
type opener struct {
	app  *app.App
	open func(*game.Frame, *app.App)
}

func (*opener) Surface() game.Surface { return game.Desk }

func (o *opener) Run(f *game.Frame) {
	if o.open != nil {
		o.open(f, o.app)
		o.open = nil
	}
	f.Text(0, 0, game.Snow4, "done")
}

func start(t *testing.T, open func(*game.Frame, *app.App), options ...drive.Option) *drive.Player {
	options = append(options, drive.Options(func(o *saves.Options) {
		o.Edition, o.Animations, o.TextSpeed, o.GameSpeed = "dusk", false, saves.MaxTextSpeed, saves.MaxGameSpeed
	}))
	return drive.Start(t, func(a *app.App) game.Scene { return &opener{a, open} }, options...)
}

func reviewing(t *testing.T, replay battle.Replay, options ...drive.Option) *drive.Player {
	return start(t, func(f *game.Frame, a *app.App) { review.Open(f, a, a.Content, replay, 0) }, options...)
}

func watching(t *testing.T, replay battle.Replay, options ...drive.Option) *drive.Player {
	p := start(t, func(f *game.Frame, a *app.App) { review.Watch(f, a, a.Content, replay) }, options...)
	p.Press("Pause")
	return p
}

func control(p *drive.Player, start string) game.ShownControl {
	for _, c := range p.Screen().Controls {
		if strings.HasPrefix(c.Label, start) {
			return c
		}
	}
	p.Fatalf("no control starts with %q", start)
	return game.ShownControl{}
}

func TestOnePressShowsADecidingTurn(t *testing.T) {
	p := reviewing(t, played(3, 100), drive.Pad(), drive.Window(1920, 1080))
	p.See("The AI is going over it")
	p.See("What decided it")
	p.Shot("review-large")
	if !p.Sees("The AI prefers") {
		t.Error("no choice made at random is faulted")
	}
	p.Resize(640, 480)
	p.Shot("review-small")
	p.OnPhones("review")
	first := control(p, "★ Turn ")
	if !first.Focused {
		p.Fatalf("%q does not have the focus", first.Label)
	}
	p.Tap(game.Confirm)
	p.See(strings.TrimPrefix(first.Label, "★ ") + "/")
	p.Press("More")
	p.Press("Review the battle")
	p.See("Ann ahead")
	if places := p.Garbage(func() { p.Tick(60) }); len(places) > 0 {
		t.Errorf("the page allocates at %v", places)
	}
	p.Tap(game.Back)
	p.See("done")
}

func TestAnyTurnIsPickedByKeysMouseAndFinger(t *testing.T) {
	replay := played(6, 3)
	p := reviewing(t, replay)
	p.See("What decided it")
	p.Focus("Who was ahead")
	p.Tap(game.Left, game.Left, game.Left, game.Right)
	p.See("Watch turn 2")
	p.Tap(game.PreviousTab)
	p.See("Watch turn 1")
	p.ClickAt(control(p, "Who was ahead").Centre)
	p.See("Turn 2/3")

	p = reviewing(t, replay, drive.Phone(390, 844))
	p.See("What decided it")
	middle := control(p, "Who was ahead").Centre
	p.TapAt(middle)
	p.See("Watch turn 2")
	p.Drag(middle, middle.Add(image.Pt(middle.X*3/4, 0)))
	p.Press("Watch turn 3")
	p.See("Turn 3/3")
}

func TestAReviewCanBeLeftWhileItWaits(t *testing.T) {
	left := make(chan struct{})
	defer close(left)
	p := start(t, func(f *game.Frame, a *app.App) {
		review.Fetch(f, a, a.Content, func(context.Context) (battle.Replay, error) { <-left; return battle.Replay{}, nil }, 0)
	})
	p.See("The AI is going over it… 0%")
	p.Shot("review-waiting")
	p.Tap(game.Back)
	p.See("done")
}

func TestWhatCannotBePlayedAgainSaysWhy(t *testing.T) {
	public, foreign, forged, endless := played(2, 2), played(2, 2), played(2, 2), played(2, 2)
	public.Teams, public.Seed = [2][]battle.Creature{}, 0
	foreign.Profile.Fingerprint, foreign.Steps[0].Hash.Bench = "other", "other"
	forged.Seed++
	endless.Steps = append(endless.Steps, make([]battle.ReplayStep, link.MaxSteps)...)
	for says, replay := range map[string]battle.Replay{
		"both teams are secret": public, "cannot be played again": foreign, "not what its log gives": forged, "longer than any battle": endless,
	} {
		p := watching(t, replay)
		for _, offer := range []string{"Review the battle", "Play on from"} {
			p.Press("More")
			p.Press(offer)
			p.See(says)
			p.Press("OK")
		}
	}
	p := reviewing(t, played(2, 0))
	p.See("nothing to review")
	p.Shot("review-nothing")
}

func TestAReplayIsPlayedOnFromATurnOnEitherSide(t *testing.T) {
	const turn = 2
	original := played(2, 100)
	for side, name := range original.Names {
		p := watching(t, original, drive.Window(640, 480))
		p.Fill("Turn 0/", strconv.Itoa(turn))
		p.Press("More")
		p.Shot("replay-menu")
		p.Press("Play on from turn 2")
		p.Focus("Strength")
		p.Tap(game.Left)
		if side == 1 {
			p.Press("Play as")
		}
		p.See(name)
		p.Shot("review-play-on")
		p.OnPhones("review-play-on")
		p.Press("Battle!")
		p.Until("one of that side's team is to move", func() bool {
			return slices.ContainsFunc(original.Teams[side], func(c battle.Creature) bool { return p.Sees("What does " + p.T("species."+c.Species)) })
		})
		p.Shot("review-playing-on")
		p.Until("the end", func() bool { p.Fight(); return p.Offers("Play") })
		ids := must(p.App.Store.Replays())
		if len(ids) != 1 {
			t.Fatalf("the replays are %v", ids)
		}
		kept := must(p.App.Store.Replay(ids[0]))
		if err := kept.Verify(p.App.Content.Rules); err != nil || kept.Names[1-side] != "Novice bot" || kept.Steps[0].Hash != original.Steps[0].Hash {
			t.Errorf("%v went on from elsewhere, or %v", kept.Names, err)
		}
	}
}
