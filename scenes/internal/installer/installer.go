// Package installer asks the player about mods and carts from an index or a LAN
// host, installs them, and switches on only what the player has agreed to.
package installer

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"linklings/assets"
	"linklings/game"
	"linklings/loader"
	"linklings/mods"
	"linklings/mods/incoming"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/download"
	"linklings/scenes/internal/errand"
)

// A Request is something to ask the player to install.
type Request struct {
	// Title, Terms and Agree word the dialog.
	Title, Terms, Agree string
	// Wanted is what the plan was made for.
	Wanted    []incoming.File
	Plan      incoming.Plan
	Installed incoming.Installed
	Open      func(context.Context, incoming.File) (io.ReadCloser, error)
	// Verify, if set, runs off the frame with everything in the library. Its error undoes the install.
	Verify func() error
	// Rows, if set, adds to the question.
	Rows func(*game.Frame, *game.Column)
	Then func(*game.Frame)
}

// A change is one mod's switch in one edition.
type change struct {
	edition string
	mod     incoming.File
}

type question struct {
	Request
	app      *app.App
	warnings []error
	safeMode bool
	// off and on are the fetched mods' switches as they now stand, which a new
	// manifest's defaults must not change.
	off, on []change
	// needed are to be switched on so that those that are on still load, and
	// optional to put the wanted ones to use.
	needed, optional []change
	switchOn         bool // the optional ones
}

// Ask opens the dialog.
func Ask(f *game.Frame, a *app.App, request Request) {
	settings, err := mods.ReadSettings(a.Options.Mods)
	if errand.Failed(f, err) {
		return
	}
	q := &question{Request: request, app: a, safeMode: settings.SafeMode, warnings: request.Installed.Warnings(request.Plan.Fetch)}
	for _, edition := range assets.Editions() {
		q.planSwitches(settings, edition)
	}
	var items []download.Item
	for _, file := range q.Plan.Fetch {
		items = append(items, download.Item{Title: file.Name, Version: file.Version, Author: file.Author, Size: file.Size})
	}
	download.Ask(f, download.Offer{Title: q.Title, Items: items, Terms: q.Terms, Rows: q.rows, Agree: q.Agree, Get: q.get, Then: q.finish})
}

func (q *question) planSwitches(settings *mods.Settings, edition string) {
	isOn := func(file incoming.File) bool {
		own, installed := q.Installed.Mod(file.ID)
		return installed && own.ID == file.ID && settings.On(edition, own.Mod)
	}
	var on, wanted []incoming.File
	for _, file := range q.Plan.Fetch {
		switch {
		case file.Kind != incoming.Mod:
		case isOn(file):
			on, q.on = append(on, file), append(q.on, change{edition, file})
		default:
			q.off = append(q.off, change{edition, file})
		}
	}
	for _, file := range q.Wanted {
		if file.Kind == incoming.Mod && file.For(edition) {
			wanted = append(wanted, file)
		}
	}
	for _, file := range q.Plan.Needed(on) {
		if !isOn(file) {
			q.needed = append(q.needed, change{edition, file})
		}
	}
	for _, file := range q.Plan.Needed(wanted) {
		if !isOn(file) && !slices.ContainsFunc(q.needed, func(c change) bool { return c.edition == edition && c.mod.ID == file.ID }) {
			q.optional = append(q.optional, change{edition, file})
		}
	}
}

func names(changes []change) string {
	var all []string
	for _, c := range changes {
		if !slices.Contains(all, c.mod.Name) {
			all = append(all, c.mod.Name)
		}
	}
	return strings.Join(all, ", ")
}

func (q *question) rows(f *game.Frame, c *game.Column) {
	var replaced []string
	for _, file := range q.Plan.Fetch {
		if own, replaces := q.Installed[file.Key()]; replaces {
			replaced = append(replaced, own.Name+" "+own.Version)
		}
		for _, permission := range file.Permissions {
			c.Note(f.T("incoming.script", "name", file.Name, "reason", f.T("modtab.permission."+string(permission))))
		}
		if file.Language {
			c.Note(f.T("incoming.translation", "name", file.Name))
		}
	}
	if len(replaced) > 0 {
		c.Note(f.T("incoming.replaces", "names", strings.Join(replaced, ", ")))
	}
	if q.Rows != nil {
		q.Rows(f, c)
	}
	// These come last, to be in sight with the button that agrees.
	for _, warning := range q.warnings {
		c.Warn(f.Explain(warning))
	}
	if q.safeMode {
		c.Note(f.T("incoming.safe_mode"))
		return
	}
	if len(q.needed) > 0 {
		c.Text(f.T("incoming.needed_on", "names", names(q.needed)))
	}
	if len(q.optional) == 0 {
		return
	}
	outcome := "incoming.stays_off"
	if q.switchOn {
		outcome = "incoming.switches"
	}
	c.Note(f.T(outcome, "names", names(q.optional)))
	c.Toggle(f.T("incoming.switch_on"), &q.switchOn)
}

// edit gives stored settings with a change made.
func edit(stored json.RawMessage, with func(*mods.Settings)) json.RawMessage {
	settings, err := mods.ReadSettings(stored)
	if err != nil { // they are a newer game's, so no mod loads
		return stored
	}
	with(settings)
	return settings.Encode()
}

func (q *question) keepOff(settings *mods.Settings) {
	for _, c := range q.off {
		settings.KeepOff(c.edition, c.mod.ID)
	}
}

// get stores the switches before the files, so that no crash leaves a mod on unasked.
func (q *question) get(ctx context.Context, progress func(int64)) error {
	store, library := q.app.Store, mods.Library{Dir: q.app.Store.Dir()}
	return incoming.Batch{
		Library: library, Files: q.Plan.Fetch, Open: q.Open, Progress: progress, Verify: q.Verify,
		Install: func(parcel mods.Parcel) error { return loader.InstallDownload(library, parcel) },
		Prepare: func() (undo func() error, err error) {
			var before json.RawMessage
			_, err = store.UpdateOptions(func(o *saves.Options) { before, o.Mods = o.Mods, edit(o.Mods, q.keepOff) })
			return func() error {
				_, err := store.UpdateOptions(func(o *saves.Options) { o.Mods = before })
				return err
			}, err
		},
	}.Run(ctx)
}

func (q *question) finish(f *game.Frame) {
	on := slices.Concat(q.on, q.needed)
	if q.switchOn {
		on = slices.Concat(on, q.optional)
	}
	q.app.SetOptions(func(o *saves.Options) {
		o.Mods = edit(o.Mods, func(settings *mods.Settings) {
			q.keepOff(settings)
			for _, c := range on {
				_ = settings.Switch(c.edition, c.mod.ID, true) // safe mode refuses, as the player was told
			}
		})
	})
	q.app.Installs++
	q.Then(f)
}
