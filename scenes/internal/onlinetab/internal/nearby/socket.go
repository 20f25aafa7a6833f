package nearby

import (
	"context"
	"sync/atomic"

	"linklings/game"
	"linklings/scenes/internal/onlinetab/internal/connection"
)

// A socket is a search or a beacon, which a task opens and later closes.
type socket[T any] struct {
	opened atomic.Pointer[T] // nil until then
	close  context.CancelFunc
}

func (s *socket[T]) get() *T {
	if s == nil {
		return nil
	}
	return s.opened.Load()
}

type closer[T any] interface {
	*T
	Close()
}

// openSocket keeps what start gives until it is closed, or the game ends.
func openSocket[T any, P closer[T]](conn *connection.Connection, start func() (P, error)) *socket[T] {
	wanted, cancel := context.WithCancel(conn.Context)
	s := &socket[T]{close: cancel}
	conn.Tasks.Go(func() func(*game.Frame) {
		opened, err := start()
		if err != nil {
			conn.App.Log.Warn("relays on this network cannot be listed", "error", err)
			return nil
		}
		s.opened.Store(opened)
		<-wanted.Done()
		opened.Close()
		return nil
	})
	return s
}
