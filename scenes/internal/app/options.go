package app

import (
	"linklings/game"
	"linklings/saves"
)

// An optionWriter stores the options off the frame, one write at a time.
type optionWriter struct {
	stored  saves.Options // this sitting's options as of its last good write
	behind  bool          // there are changes that no write has been given
	writing chan error    // nil between writes
	written saves.Options
}

// SetOptions changes the options at once. They are stored in the background,
// and the player is told if that fails.
func (a *App) SetOptions(change func(*saves.Options)) {
	a.Options, a.writer.behind = a.Options.With(change), true
}

func (a *App) storeOptions(f *game.Frame) {
	w := &a.writer
	if err, done := game.Poll(w.writing); done && !w.finish(err) {
		f.Toast(f.Explain(err))
	}
	if w.behind && w.writing == nil {
		w.start(a.Store, a.Options)
	}
}

// flushOptions waits until every change has been written.
func (a *App) flushOptions() {
	for w := &a.writer; w.behind || w.writing != nil; {
		if w.writing == nil {
			w.start(a.Store, a.Options)
		}
		if err := <-w.writing; !w.finish(err) {
			a.Log.Error("store options", "error", err)
		}
	}
}

func (w *optionWriter) start(store *saves.Store, options saves.Options) {
	before, done := w.stored, make(chan error, 1)
	w.behind, w.writing, w.written = false, done, options
	go func() { done <- store.ChangeOptions(before, options) }()
}

func (w *optionWriter) finish(err error) (stored bool) {
	if w.writing = nil; err == nil {
		w.stored = w.written
	}
	return err == nil
}
