package replays

import (
	"encoding/json"
	"slices"

	"linklings/battle"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
)

// pageSize bounds how many files are read at once, however many are kept.
const pageSize = 20

// An entry is a kept replay, with the content that it is shown in.
type entry struct {
	id      string
	replay  battle.Replay // less its log, which is read when it is wanted
	turns   int
	content *loader.Content
	words   *loader.Catalogue // each edition names its own rulesets
	err     error
}

// A listPage is one page of the list.
type listPage struct {
	page, pages int
	entries     []entry
	err         error
}

// A reader holds what reading a page needs of the app, so that it can work off the frame.
type reader struct {
	store    *saves.Store
	mods     json.RawMessage
	language string
	launcher *loader.Content
}

func newReader(a *app.App) reader {
	return reader{a.Store, a.Options.Mods, a.Options.Language, a.Content}
}

// read reads the page that holds the replay wanted, or else the page given.
func (r reader) read(page int, wanted string) listPage {
	ids, err := r.store.Replays()
	if i := slices.Index(ids, wanted); i >= 0 && wanted != "" {
		page = i / pageSize
	}
	s := listPage{pages: (len(ids) + pageSize - 1) / pageSize, err: err}
	s.page = max(0, min(page, s.pages-1))
	contents := map[[3]string]*loader.Content{}
	for _, id := range ids[s.page*pageSize : min(len(ids), (s.page+1)*pageSize)] {
		e := entry{id: id}
		if e.replay, e.err = r.store.Replay(id); e.err == nil {
			profile := e.replay.Profile
			key := [...]string{profile.Edition, profile.Cart.Hash, profile.Fingerprint}
			if contents[key] == nil {
				contents[key] = alreadyHeld(contents, r.contentFor(profile))
			}
			e.turns, e.content, e.words = turns(&e.replay), contents[key], contents[key].Catalogue(r.language)
			e.replay.Opening, e.replay.Steps = nil, nil
		}
		s.entries = append(s.entries, e)
	}
	return s
}

// alreadyHeld gives the content that the page has for the same arena, if any, so
// that replays whose own rules are not here share one.
func alreadyHeld(held map[[3]string]*loader.Content, fresh *loader.Content) *loader.Content {
	for _, content := range held {
		if content.Profile() == fresh.Profile() && len(content.Loaded) == len(fresh.Loaded) {
			return content
		}
	}
	return fresh
}

// contentFor loads what a battle was played with, or else the nearest thing:
// a replay holds its events, so it can be watched with any.
func (r reader) contentFor(profile battle.Profile) *loader.Content {
	dir := r.store.Dir()
	arena, err := loader.CartNamed(dir, profile)
	if err != nil {
		arena, err = loader.DisableAll(dir, profile.Edition)
	}
	if err != nil {
		return r.launcher
	}
	arena = arena.For(profile)
	if arena.Rules.Fingerprint() != profile.Fingerprint { // a LAN battle is played with the players' mods
		modded, err := loader.Normal(dir, profile.Edition, loader.Choices{Settings: r.mods, Cart: profile.Cart.ID})
		if err == nil && modded.For(profile).Rules.Fingerprint() == profile.Fingerprint {
			return modded.For(profile)
		}
	}
	return arena
}

func turns(replay *battle.Replay) int {
	var tableau battle.Tableau
	for _, e := range replay.Opening {
		tableau.Apply(e)
	}
	for _, step := range replay.Steps {
		for _, e := range step.Events {
			tableau.Apply(e)
		}
	}
	return tableau.Turn
}
