package library

import (
	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/online/client"
	"linklings/scenes/internal/replays"
	"linklings/scenes/internal/review"
)

// OpenReplays lists the replays, and can fetch more while online.
func (l *Library) OpenReplays(f *game.Frame) {
	if c := l.conn.Client; c != nil {
		f.Push(replays.New(l.conn.App, func(code string) (battle.Replay, error) { return c.Replay(l.conn.Context, code) }))
	} else {
		f.Push(replays.New(l.conn.App, nil))
	}
}

// ShowReplay offers a finished battle, by its code.
func (l *Library) ShowReplay(f *game.Frame, code string) {
	f.Push(game.Dialog(f.T("online.room.replay"), func(f *game.Frame, c *game.Column) {
		if relay := l.conn.Client; c.If(relay != nil).Button(f.T("online.match.watch_replay")) {
			f.Pop()
			l.PlayReplay(relay, code)
		}
		if relay := l.conn.Client; c.If(relay != nil).Button(f.T("review.last")) {
			f.Pop()
			l.fetchReplay(relay, code, func(f *game.Frame, content *loader.Content, replay battle.Replay) {
				review.Open(f, l.conn.App, content, replay, 0)
			})
		}
		if c.Link(f.T("online.match.copy_code"), l.conn.Secret(code)) {
			f.Copy(code)
		}
		if c.Button(f.T("online.match.copy_link")) {
			f.Copy(l.conn.InviteWith("").Site() + "/r/" + code)
		}
	}))
}

// PlayReplay fetches a finished battle by its code, and shows it.
func (l *Library) PlayReplay(relay *client.Client, code string) {
	l.fetchReplay(relay, code, func(f *game.Frame, content *loader.Content, replay battle.Replay) {
		review.Watch(f, l.conn.App, content, replay)
	})
}

func (l *Library) fetchReplay(relay *client.Client, code string, then func(*game.Frame, *loader.Content, battle.Replay)) {
	var replay battle.Replay
	l.conn.Attempt(func() (err error) {
		replay, err = relay.Replay(l.conn.Context, code)
		if err == nil && !replay.Public() {
			l.keep(replay)
		}
		return err
	}, func(f *game.Frame) {
		content, err := l.Find(replay.Profile)
		if err != nil {
			content = l.conn.App.Content // a replay needs no rules, only pictures
		}
		then(f, content, replay)
	})
}

// keep writes to disk, so call it off the frame.
func (l *Library) keep(replay battle.Replay) {
	if _, err := l.conn.App.Store.AddReplay(replay); err != nil {
		l.conn.App.Log.Warn("the replay was not kept", "error", err)
	}
}
