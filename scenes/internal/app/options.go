package app

import (
	"linklings/game"
	"linklings/saves"
)

// An optionWriter stores the options off the frame, one write at a time.
type optionWriter struct {
	task   game.Tasks
	behind bool // there are changes that no write has been given
	// The task has these to itself while it runs.
	stored saves.Options // this run's options as of its last good write
	failed error         // of a write, until that has been told
}

// SetOptions changes the options at once. They are stored in the background,
// and the player is told if that fails.
func (a *App) SetOptions(change func(*saves.Options)) {
	a.Options, a.writer.behind = a.Options.With(change), true
}

func (a *App) storeOptions(f *game.Frame) {
	w := &a.writer
	w.task.Finish(f)
	if !w.behind || w.task.Busy() {
		return
	}
	w.behind = false
	store, options := a.Store, a.Options
	w.task.Go(func() func(*game.Frame) {
		w.write(store, options)
		return w.tellFailure
	})
}

// flushOptions waits until every change has been written.
func (a *App) flushOptions() {
	w := &a.writer
	w.task.Wait()
	if w.behind {
		w.behind = false
		w.write(a.Store, a.Options)
	}
	if w.failed != nil {
		a.Log.Error("store options", "error", w.failed)
	}
}

func (w *optionWriter) write(store *saves.Store, options saves.Options) {
	w.failed = store.ChangeOptions(w.stored, options)
	if w.failed == nil {
		w.stored = options
	}
}

func (w *optionWriter) tellFailure(f *game.Frame) {
	if w.failed != nil {
		f.Toast(f.Explain(w.failed))
		w.failed = nil
	}
}
