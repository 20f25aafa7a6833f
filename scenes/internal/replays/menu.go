package replays

import (
	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/browse"
	"linklings/scenes/internal/fight"
	"linklings/scenes/internal/teams"
)

// menu makes the dialog of what can be done with a replay.
func (l *list) menu(f *game.Frame, e entry) game.Scene {
	return game.Dialog(e.heading(f), func(f *game.Frame, c *game.Column) {
		if e.err != nil {
			c.Warn(f.Explain(e.err))
		} else {
			c.Text(e.outcome(f))
			l.uses(f, c, &e.replay)
		}
		if c.Button(f.T("replays.delete")) {
			f.Push(game.Ask(f.T("replays.really_delete"), f.T("replays.delete"), func(f *game.Frame) {
				f.Pop()
				failed(f, l.app.Store.DeleteReplay(e.id))
				l.load("")
			}))
		}
	})
}

func (l *list) uses(f *game.Frame, c *game.Column, replay *battle.Replay) {
	if c.Button(f.T("replays.watch")) {
		content := l.contentFor(replay.Profile)
		f.PushSkinned(fight.Replay(l.app, *replay), game.NewSkin(l.app.Dress(content)))
	}
	sheets := [...]string{f.T("replays.team", "name", replay.Names[0]), f.T("replays.team", "name", replay.Names[1])}
	if side := c.Buttons(sheets[:]...); side >= 0 {
		content := l.contentFor(replay.Profile)
		f.PushSkinned(teams.Sheet(sheets[side], content.Rules, replay.Teams[side]), game.NewSkin(l.app.Dress(content)))
	}
	switch c.Buttons(f.T("replays.export"), f.T("replays.verify")) {
	case 0:
		l.export(f, replay)
	case 1:
		f.Push(game.Notice(l.verify(f, replay)))
	}
}

func (l *list) verify(f *game.Frame, replay *battle.Replay) string {
	rules := l.contentFor(replay.Profile).Rules
	if replay.Profile.EngineVersion != battle.EngineVersion || replay.Profile.Fingerprint != rules.Fingerprint() {
		return f.T("replays.other_rules")
	}
	if err := replay.Verify(rules); err != nil {
		return f.T("replays.false", "reason", f.Explain(err))
	}
	if how := link.How(replay.How); how != link.Played && how != link.Limit {
		return f.T("replays.unfinished")
	}
	return f.T("replays.verified")
}

func (l *list) export(f *game.Frame, replay *battle.Replay) {
	file, err := saves.EncodeReplay(*replay)
	if failed(f, err) {
		return
	}
	if path, err := l.app.Store.Export(replay.Names[0]+" "+replay.Names[1], saves.ReplayExtension, file); !failed(f, err) {
		f.Push(browse.Exported(path))
	}
}

// contentFor loads what a battle was played with, or else the nearest thing:
// a replay holds its events, so it can be watched with any.
func (l *list) contentFor(profile battle.Profile) *loader.Content {
	dir := l.app.Store.Dir()
	arena, err := loader.CartOnly(dir, profile.Edition, profile.Cart.ID, false)
	if err != nil {
		arena, err = loader.DisableAll(dir, profile.Edition)
	}
	if err != nil {
		return l.app.Content
	}
	if arena.Rules.Fingerprint() != profile.Fingerprint { // a LAN battle is played with the players' mods
		modded, err := loader.Normal(dir, profile.Edition, loader.Choices{Settings: l.app.Options.Mods, Cart: profile.Cart.ID})
		if err == nil && modded.Rules.Fingerprint() == profile.Fingerprint {
			return modded
		}
	}
	return arena
}
