package replays

import (
	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/saves"
	"linklings/scenes/internal/browse"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/review"
	"linklings/scenes/internal/teams"
)

// menu makes the dialog of what can be done with a replay.
func (l *list) menu(f *game.Frame, e entry) game.Scene {
	return game.Dialog(e.heading(f), func(f *game.Frame, c *game.Column) {
		if e.err != nil {
			c.Warn(f.Explain(e.err))
		} else {
			c.Text(e.outcome(f))
			l.uses(f, c, &e)
		}
		if c.Button(f.T("replays.delete")) {
			f.Push(game.Ask(f.T("replays.really_delete"), f.T("replays.delete"), func(f *game.Frame) {
				f.Pop()
				l.load(f, l.page, func() (string, error) { return "", l.app.Store.DeleteReplay(e.id) })
			}))
		}
	})
}

// withLog reads the whole of a replay, and then uses it.
func (l *list) withLog(f *game.Frame, id string, use func(*game.Frame, *battle.Replay)) {
	var replay battle.Replay
	errand.Run(f, func() (err error) {
		replay, err = l.app.Store.Replay(id)
		return err
	}, func(f *game.Frame) { use(f, &replay) })
}

func (l *list) uses(f *game.Frame, c *game.Column, e *entry) {
	replay, content := &e.replay, e.content
	switch c.Buttons(f.T("replays.watch"), f.T("review.title")) {
	case 0:
		l.withLog(f, e.id, func(f *game.Frame, whole *battle.Replay) { review.Watch(f, l.app, content, *whole) })
	case 1:
		l.withLog(f, e.id, func(f *game.Frame, whole *battle.Replay) { review.Open(f, l.app, content, *whole, 0) })
	}
	sheets := [...]string{f.T("replays.team", "name", replay.Names[0]), f.T("replays.team", "name", replay.Names[1])}
	if side := c.If(!replay.Public()).Buttons(sheets[:]...); side >= 0 {
		f.PushSkinned(teams.Sheet(sheets[side], content.Rules, replay.Teams[side]), game.NewSkin(l.app.Localise(content)))
	}
	switch c.Buttons(f.T("replays.export"), f.T("replays.verify")) {
	case 0:
		browse.Export(f, func() (string, error) {
			whole, err := l.app.Store.Replay(e.id)
			if err != nil {
				return "", err
			}
			file, err := saves.EncodeReplay(whole)
			if err != nil {
				return "", err
			}
			return l.app.Store.Export(replay.Names[0]+" "+replay.Names[1], saves.ReplayExtension, file)
		})
	case 1:
		l.withLog(f, e.id, func(f *game.Frame, whole *battle.Replay) { verify(f, whole, content.Rules) })
	}
}

func verify(f *game.Frame, replay *battle.Replay, rules *battle.Rules) {
	if replay.Public() {
		f.Push(game.Notice(f.T("replays.public")))
		return
	}
	var fault error
	errand.Run(f, func() error {
		fault = replay.Verify(rules)
		return nil
	}, func(f *game.Frame) {
		finding := f.T("replays.verified")
		switch {
		case fault != nil && !replay.PlayedUnder(rules):
			finding = f.T("replays.other_rules")
		case fault != nil:
			finding = f.T("replays.false", "reason", f.Explain(fault))
		case !link.Conclusive(replay):
			finding = f.T("replays.unfinished")
		}
		f.Push(game.Notice(finding))
	})
}
