package connection

import (
	"linklings/game"
	"linklings/link/wire"
)

// Attempt does work that the player waits for, and tells them if it fails.
// then, which may be nil, follows success.
func (conn *Connection) Attempt(work func() error, then func(*game.Frame)) {
	conn.awaited++
	conn.Tasks.Go(func() func(*game.Frame) {
		err := work()
		return func(f *game.Frame) {
			conn.awaited--
			conn.Refresh(f)
			if err != nil {
				f.Sound("ui.refuse")
				f.Push(game.Notice(f.Explain(err)))
			} else if then != nil {
				then(f)
			}
		}
	})
}

// Request attempts a request to the relay.
func (conn *Connection) Request(m wire.Message, then func(*game.Frame)) {
	if c := conn.Client; c != nil {
		conn.Attempt(func() error { return c.Do(conn.Context, m) }, then)
	}
}

// Notify makes a request that the player need not hear of, even if it fails.
func (conn *Connection) Notify(m wire.Message) {
	if c := conn.Client; c != nil {
		conn.Tasks.Go(func() func(*game.Frame) {
			_ = c.Do(conn.Context, m)
			return nil
		})
	}
}

// Busy reports whether the player is waiting for an attempt.
func (conn *Connection) Busy() bool { return conn.awaited > 0 }
