// Package review is what follows a battle: the graph of who was ahead and the
// turns that decided it, the replay that leads to and from them, and playing on
// from a turn against a bot.
package review

import (
	"context"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/mods"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/fight"
)

// A subject is a finished battle, with the content that it is shown in.
type subject struct {
	app     *app.App
	content *loader.Content
	replay  battle.Replay
}

// Open shows a battle's review, as one side had it.
func Open(f *game.Frame, a *app.App, content *loader.Content, replay battle.Replay, side int) {
	Fetch(f, a, content, func(context.Context) (battle.Replay, error) { return replay, nil }, side)
}

// Fetch is Open for a replay that must be waited for.
func Fetch(f *game.Frame, a *app.App, content *loader.Content, fetch func(context.Context) (battle.Replay, error), side int) {
	f.PushSkinned(&scene{subject: subject{app: a, content: content}, fetch: fetch, side: side}, game.NewSkin(a.Localise(content)))
}

// Watch plays a replay. The content's rules need not be its own.
func Watch(f *game.Frame, a *app.App, content *loader.Content, replay battle.Replay) {
	s := subject{a, content, replay}
	// One scene for every visit, so that its search is done once.
	reviewed := &scene{subject: s, fetch: func(context.Context) (battle.Replay, error) { return replay, nil }}
	f.PushSkinned(s.replayScene(func(f *game.Frame, side int) {
		reviewed.side = side
		f.Push(reviewed)
	}), game.NewSkin(a.Localise(content)))
}

func (s subject) replayScene(toReview func(f *game.Frame, side int)) *fight.ReplayScene {
	r := fight.Rerun(s.app, s.content.Rules, s.replay)
	r.Review, r.PlayOn = toReview, s.offerPlayOn
	return r
}

// positions plays the battle again, or says why it cannot. It is too slow for a frame.
func (s subject) positions() ([]battle.Battle, error) {
	switch {
	case s.replay.Public():
		return nil, &mods.Refusal{Key: "review.withheld"}
	case len(s.replay.Steps) > link.MaxSteps:
		return nil, &mods.Refusal{Key: "review.too_long"}
	}
	positions, err := s.replay.Positions(s.content.Rules)
	switch {
	case err != nil && !s.replay.PlayedUnder(s.content.Rules):
		return nil, &mods.Refusal{Key: "replays.other_rules"}
	case err != nil:
		return nil, &mods.Refusal{Key: "replays.false", Args: []string{"reason", err.Error()}}
	}
	return positions, nil
}
