// Package reload keeps a scene's content up with the edits to linked mods.
package reload

import (
	"cmp"
	"strings"

	"linklings/game"
	"linklings/loader"
	"linklings/mods"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/errand"
)

// quietTicks must pass after an edit, so that a burst of writes is read once, and whole.
const quietTicks = 12

// Adopt puts fresh content in the place of a scene's own, or changes nothing and says why.
type Adopt func(f *game.Frame, fresh *loader.Content) error

// A Reloader serves one scene.
type Reloader struct {
	app   *app.App
	adopt Adopt
	tasks game.Tasks

	content *loader.Content
	folders []string // of the content's linked mods
	// read and seen are numbers of edits: the last that was loaded, and the last that was noticed.
	read, seen int
	seenAt     int // the tick
	problem    string
}

// New makes a reloader for content that was loaded after the launcher's.
func New(a *app.App, adopt Adopt) *Reloader {
	if a.Watcher == nil {
		watcher := mods.NewWatcher()
		a.Watcher = watcher
		a.OnClose(watcher.Close)
	}
	return &Reloader{app: a, adopt: adopt, read: a.EditsRead}
}

// Launcher reloads the launcher's content. What it returns is to be called on each
// tick of the launcher, after the drawing.
func Launcher(a *app.App) func(*game.Frame) {
	r := New(a, func(f *game.Frame, fresh *loader.Content) error {
		a.Content = fresh
		f.Skin().Set(a.Localise(fresh))
		return nil
	})
	a.OnClose(r.Wait)
	a.Watcher.WatchLinks(a.Store.Dir())
	var failed error
	for _, folder := range a.Content.LinkedFolders() {
		failed = cmp.Or(failed, a.Watcher.Watch(folder))
	}
	return func(f *game.Frame) {
		if f.Covered() || a.Tab == app.OnlineTab {
			return
		}
		tellUnwatched(f, failed)
		failed = nil
		r.Follow(f, a.Content)
		a.EditsRead = r.read
		r.DrawProblem(f)
	}
}

// Wait returns once no load is under way. It is for the end of the scene.
func (r *Reloader) Wait() { r.tasks.Wait() }

// Follow is called on the ticks on which the scene could take new content. It
// loads in the background, so the player is never held up.
func (r *Reloader) Follow(f *game.Frame, content *loader.Content) {
	if content != r.content {
		r.turnTo(f, content)
	}
	if edit := r.app.Watcher.LastEdit(r.folders); edit != r.seen {
		r.seen, r.seenAt = edit, f.Ticks()
	}
	if r.tasks.Busy() {
		r.tasks.Finish(f)
		return
	}
	if r.seen <= r.read || f.Ticks() < r.seenAt+quietTicks {
		return
	}
	edit := r.seen
	r.tasks.Go(func() func(*game.Frame) {
		fresh, err := content.Reload()
		return func(f *game.Frame) {
			// A load that an edit has overtaken may have read half of it.
			if edit == r.seen && content == r.content {
				_ = r.finish(f, edit, fresh, err) // DrawProblem shows it
			}
		}
	})
}

// Now reloads every mod, linked or not, while the player waits.
func (r *Reloader) Now(f *game.Frame, content *loader.Content) {
	if content != r.content {
		r.turnTo(f, content)
	}
	var fresh *loader.Content
	var err error
	edit := r.seen
	errand.Run(f, func() error {
		fresh, err = content.Reload()
		return nil
	}, func(f *game.Frame) { errand.Failed(f, r.finish(f, edit, fresh, err)) })
}

func (r *Reloader) finish(f *game.Frame, edit int, fresh *loader.Content, err error) error {
	r.read = max(r.read, edit)
	if err == nil {
		err = r.adopt(f, fresh)
	}
	switch {
	case err == nil:
		if fresh.MusicMayDiffer(r.content, f.Playing()) {
			f.RestartMusic()
		}
		r.turnTo(f, fresh)
		if r.problem == "" {
			f.Toast(f.T("mods.reloaded"))
		}
	case len(r.folders) > 0:
		f.Sound("ui.refuse")
		f.DropToast(f.T("mods.reloaded"))
		r.problem = f.T("reload.kept") + "\n" + f.Explain(err)
	}
	return err
}

func (r *Reloader) turnTo(f *game.Frame, content *loader.Content) {
	watcher, folders := r.app.Watcher, content.LinkedFolders()
	r.content, r.folders, r.problem = content, folders, ""
	if err := content.LinkedFailure(); err != nil {
		r.problem = f.T("reload.left_out") + "\n" + f.Explain(err)
	}
	if len(folders) == 0 {
		return
	}
	r.tasks.Go(func() func(*game.Frame) {
		var failed error
		for _, folder := range folders {
			failed = cmp.Or(failed, watcher.Watch(folder))
		}
		return func(f *game.Frame) { tellUnwatched(f, failed) }
	})
}

func tellUnwatched(f *game.Frame, err error) {
	if err != nil {
		f.Toast(f.T("reload.unwatched", "key", f.ButtonFor(game.Reload), "reason", f.Explain(err)))
	}
}

// DrawProblem shows what is wrong with a linked mod, until it is mended. It takes
// no input, as an editor may save many broken versions in a row.
func (r *Reloader) DrawProblem(f *game.Frame) {
	if r.problem == "" {
		return
	}
	const widest, margin, mostLines, lineHeight = 440, 9, 5, 11
	width := min(f.Bounds().Dx()-8, widest)
	heading, reason, _ := strings.Cut(r.problem, "\n")
	lines := f.Wrap(reason, width-2*margin)
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], "…")
	}
	panel := game.Rect((f.Bounds().Dx()-width)/2, 3, width, (len(lines)+1)*lineHeight+12)
	f.Box("panel.night", panel)
	f.Fill(game.Rect(panel.Min.X+4, panel.Min.Y+5, 2, panel.Dy()-10), game.Flame2)
	x, y := panel.Min.X+margin+1, panel.Min.Y+7
	f.Text(x, y, game.Rose3, heading)
	for i, line := range lines {
		f.Text(x, y+(i+1)*lineHeight, game.Snow4, line)
	}
}
