package modtab

import (
	"slices"
	"strconv"
	"strings"

	"linklings/game"
	"linklings/mods"
	"linklings/scenes/internal/browse"
)

// sets lists the named setups. Choosing one puts it to use.
func (t *Tab) sets(f *game.Frame, c *game.Column) {
	c.Note(f.T("modtab.sets_about"))
	sets := t.settings.Sets
	for _, set := range sets {
		f.Irreversible(set.Name) // it replaces a setup that may have no name
		if c.Link(set.Name, f.T("modtab.set_size", "count", strconv.Itoa(len(set.Mods)))) {
			t.use(f, set)
		}
	}
	if c.Button(f.T("modtab.set_save")) {
		f.Push(game.NewEntry(game.Entry{Title: f.T("modtab.set_name"), Max: mods.MaxSetName, Check: required(f), Done: t.saveSet}))
	}
	switch c.If(len(sets) > 0).Buttons(f.T("modtab.set_share"), f.T("modtab.set_delete")) {
	case 0:
		f.Push(pickSet(f.T("modtab.set_share"), sets, t.shareSet))
	case 1:
		f.Push(pickSet(f.T("modtab.set_delete"), sets, t.deleteSet))
	}
}

func required(f *game.Frame) func(string) string {
	complaint := f.T("modtab.name_needed")
	return func(text string) string {
		if strings.TrimSpace(text) == "" {
			return complaint
		}
		return ""
	}
}

func pickSet(title string, sets []mods.Set, then func(*game.Frame, mods.Set)) game.Scene {
	var names []string
	for _, set := range sets {
		names = append(names, set.Name)
	}
	return game.Pick(title, names, func(f *game.Frame, i int) { then(f, sets[i]) })
}

func (t *Tab) use(f *game.Frame, set mods.Set) {
	installed := t.installed()
	if !t.change(f, func(s *mods.Settings) error { return s.Apply(set, t.edition, installed) }) {
		return
	}
	f.Pop()
	report(f, f.T("modtab.set_used", "name", set.Name), set.Lacking(installed))
}

func (t *Tab) saveSet(f *game.Frame, name string) {
	installed := t.installed()
	save := func(f *game.Frame) {
		t.change(f, func(s *mods.Settings) error {
			s.Keep(s.Capture(name, t.edition, installed))
			return nil
		})
	}
	if slices.ContainsFunc(t.settings.Sets, func(set mods.Set) bool { return set.Name == name }) {
		f.Push(game.Ask(f.T("modtab.set_exists", "name", name), f.T("modtab.replace"), save))
		return
	}
	save(f)
}

func (t *Tab) shareSet(f *game.Frame, set mods.Set) {
	browse.Export(f, func() (string, error) {
		text, err := set.File()
		if err != nil {
			return "", err
		}
		return t.app.Store.Export(set.Name, mods.SetExtension, text)
	})
}

func (t *Tab) deleteSet(f *game.Frame, set mods.Set) {
	f.Push(game.Ask(f.T("modtab.really_delete", "name", set.Name), f.T("modtab.delete"), func(f *game.Frame) {
		t.change(f, func(s *mods.Settings) error {
			s.Forget(set.Name)
			return nil
		})
	}))
}

// report tells what was done: in passing, unless there are problems to read.
func report(f *game.Frame, done string, problems []error) {
	if len(problems) == 0 {
		f.Toast(done)
		return
	}
	for _, problem := range problems {
		done += "\n" + f.Explain(problem)
	}
	f.Push(game.Notice(strings.TrimSpace(done)))
}
