// Package actor is the goroutine behind a match, a trade or a LAN session: it
// takes commands without blocking its caller, says when its status changes,
// and contains its own panics.
package actor

import (
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
)

// queuedCommands is far more than a player can give before the goroutine runs.
const queuedCommands = 64

// Actor joins a goroutine to its callers.
type Actor struct {
	// Commands, Quit: for the goroutine to select on.
	Commands chan func()
	Quit     chan struct{}
	// Changed, Done: for callers to wait on.
	Changed chan struct{}
	Done    chan struct{}

	quitting sync.Once
}

// New makes an actor that has not started.
func New() *Actor {
	return &Actor{
		Commands: make(chan func(), queuedCommands), Quit: make(chan struct{}),
		Changed: make(chan struct{}, 1), Done: make(chan struct{}),
	}
}

// Start calls run on a new goroutine and then finish, which is given run's
// panic, if it had one.
func (a *Actor) Start(run func(), finish func(panicked error)) {
	go func() {
		defer close(a.Done)
		defer a.Notify()
		finish(contain(run))
	}()
}

func contain(run func()) (panicked error) {
	defer func() {
		if cause := recover(); cause != nil {
			panicked = fmt.Errorf("panic: %v", cause)
			slog.Error("bug during link play", "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	run()
	return nil
}

// Do queues a command, or drops it if the goroutine no longer takes any.
func (a *Actor) Do(command func()) {
	select {
	case a.Commands <- command:
	default:
	}
}

// Notify wakes a caller that waits on Changed.
func (a *Actor) Notify() {
	select {
	case a.Changed <- struct{}{}:
	default:
	}
}

// Stop asks the goroutine to end, and waits until it has.
func (a *Actor) Stop() {
	a.quitting.Do(func() { close(a.Quit) })
	<-a.Done
}
