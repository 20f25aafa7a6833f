package modtab

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"linklings/game"
	"linklings/mods"
	"linklings/scenes/internal/errand"
)

const maxContestsShown = 12

// details is the dialog of one of the player's mods.
func (t *Tab) details(f *game.Frame, c *game.Column, id string) {
	e := t.entry(id)
	if e == nil {
		return
	}
	for _, problem := range t.problems(f, e) {
		c.Warn(problem)
	}
	c.Text(e.Description)
	c.Note(strings.Join(slices.DeleteFunc([]string{e.Version, e.Author, e.Category, e.GitHub}, func(s string) bool { return s == "" }), " · "))
	t.coverages.show(f, c, e)
	if on := t.settings.On(t.edition, e.Mod); c.Toggle(f.T("modtab.on", "edition", t.edition), &on) {
		t.change(f, func(s *mods.Settings) error { return s.Switch(t.edition, id, on) })
	}
	t.orderControls(f, c, id)
	t.contests(f, c, e)
	t.options(f, c, e.Mod, e.Settle(t.settings.Options[id]))
	facts(f, c, e.Mod, t.edition)
	if c.Button(f.T("modtab.delete")) {
		f.Push(game.Ask(f.T("modtab.really_delete", "name", e.Name), f.T("modtab.delete"), func(f *game.Frame) {
			t.remove(f, func() error { return t.library.Remove(e.Mod) })
		}))
	}
}

// remove deletes what the open dialog shows, and closes it.
func (t *Tab) remove(f *game.Frame, work func() error) {
	errand.Run(f, work, func(f *game.Frame) {
		t.stale = true
		f.Pop()
	})
}

func (t *Tab) orderControls(f *game.Frame, c *game.Column, id string) {
	var order []string
	for _, mod := range t.installed() {
		order = append(order, mod.ID)
	}
	from := slices.Index(order, id)
	if place := from + 1; len(order) > 1 && c.Number(f.T("modtab.place"), &place, 1, len(order), 1) {
		t.change(f, func(s *mods.Settings) error {
			s.Reorder(slices.Insert(slices.Delete(order, from, from+1), place-1, id))
			return nil
		})
	}
}

func (t *Tab) options(f *game.Frame, c *game.Column, mod *mods.Mod, values mods.Values) {
	if mod.Err != nil {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(mod.Options)) {
		option := mod.Options[name]
		offered := option.Values()
		words := make([]string, len(offered))
		for i, value := range offered {
			if words[i] = string(value); value == "true" || value == "false" {
				words[i] = f.T("modtab.value." + words[i])
			}
		}
		if i := slices.Index(offered, values[name]); c.Choice(option.Label, words, &i) {
			t.change(f, func(s *mods.Settings) error {
				s.SetOption(mod.ID, name, offered[i])
				return nil
			})
		}
	}
}

// facts says what a mod's manifest asks for.
func facts(f *game.Frame, c *game.Column, mod *mods.Mod, edition string) {
	if !mod.For(edition) {
		c.Note(f.T("modtab.made_for", "editions", strings.Join(mod.Games, ", ")))
	}
	if mod.Profile == mods.Overhaul || mod.Profile == mods.TotalConversion {
		c.Note(f.T("modtab.profile." + string(mod.Profile)))
	}
	if mod.Experimental {
		c.Note(f.T("modtab.experimental"))
	}
	if mod.ClaimsTranslation() {
		c.Note(f.T("modtab.translation"))
	}
	for _, need := range mod.Dependencies {
		c.Note(f.T("modtab.needs", "need", need.String()))
	}
	for _, permission := range mod.Permissions {
		c.Note(f.T("modtab.permission." + string(permission)))
	}
}

func (t *Tab) contests(f *game.Frame, c *game.Column, e *mods.Entry) {
	count := 0
	for _, contest := range t.content.Contests {
		text := t.wordContest(f, e, contest)
		if text == "" {
			continue
		}
		if count++; count <= maxContestsShown {
			c.Warn(text)
		}
	}
	if count > maxContestsShown {
		c.Note(f.T("modtab.more_contests", "count", strconv.Itoa(count-maxContestsShown)))
	}
}
