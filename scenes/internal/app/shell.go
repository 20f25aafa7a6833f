package app

import (
	"path/filepath"
	"slices"
	"strings"

	"linklings/game"
	"linklings/saves"
)

// Shell makes the shell's configuration, with first at the bottom of its stack.
func (a *App) Shell(first game.Scene) game.Config {
	return game.Config{
		First: first, Skin: a.skin, Settings: a.Settings, EveryTick: a.tick, CloseAsked: a.Quit,
		CacheDir: filepath.Join(a.Store.Dir(), "cache"),
	}
}

// Settings are the options that the shell obeys.
func (a *App) Settings() game.Settings {
	o := &a.Options
	return game.Settings{
		Keys: o.Keys, Pad: o.Buttons, Fullscreen: o.FullScreen, WholeScale: o.WholeScaling, Language: o.Language,
		MusicVolume: o.MusicVolume * 100 / saves.MaxVolume, SoundVolume: o.EffectVolume * 100 / saves.MaxVolume,
	}
}

// EveryTick has work done on each tick, whatever is on screen. Its frame speaks
// for the top scene.
func (a *App) EveryTick(work func(*game.Frame)) { a.everyTick = append(a.everyTick, work) }

func (a *App) tick(f *game.Frame) {
	if a.notice != nil {
		f.Push(game.Notice(f.Explain(a.notice)))
		a.notice = nil
	}
	if a.CrashReport != "" {
		f.Push(game.Notice(f.T("launcher.crashed", "path", a.CrashReport)))
		a.CrashReport = ""
	}
	if f.Pressed(game.Fullscreen) {
		a.SetOptions(func(o *saves.Options) { o.FullScreen = !o.FullScreen })
	}
	for _, work := range a.everyTick {
		work(f)
	}
	a.storeOptions(f)
}

// WarnBeforeQuit adds a check that words what quitting now would lose, or
// returns "". The result takes the check away again.
func (a *App) WarnBeforeQuit(check func(*game.Frame) string) (remove func()) {
	i := slices.IndexFunc(a.quitChecks, func(c func(*game.Frame) string) bool { return c == nil })
	if i < 0 {
		i, a.quitChecks = len(a.quitChecks), append(a.quitChecks, nil)
	}
	a.quitChecks[i] = check
	return func() { a.quitChecks[i] = nil }
}

// Quit ends the game, first asking if something would be lost.
func (a *App) Quit(f *game.Frame) {
	var question strings.Builder
	for _, check := range a.quitChecks {
		if check == nil {
			continue
		}
		if warning := check(f); warning != "" {
			question.WriteString(warning + "\n")
		}
	}
	if question.Len() == 0 {
		f.Quit()
		return
	}
	if !a.askingToQuit { // the window's button can be pressed again under the question
		a.askingToQuit = true
		f.Push(Watched(game.Ask(question.String(), f.T("launcher.quit"), (*game.Frame).Quit), func() { a.askingToQuit = false }))
	}
}

// OnClose has something released when the game ends.
func (a *App) OnClose(release func()) { a.closers = append(a.closers, release) }

// Close releases all that was given to [App.OnClose], last first.
func (a *App) Close() {
	for _, release := range slices.Backward(a.closers) {
		release()
	}
	a.closers = nil
	a.flushOptions()
}

// Watched gives a dialog that calls closed on leaving the stack, for whatever reason.
func Watched(dialog game.Scene, closed func()) game.Scene { return &watched{dialog, closed} }

type watched struct {
	game.Scene
	closed func()
}

func (w *watched) Close() (finish func()) {
	w.closed()
	return nil
}
