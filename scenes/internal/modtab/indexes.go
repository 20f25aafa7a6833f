package modtab

import (
	"image"
	"slices"
	"strings"

	"linklings/game"
	"linklings/mods"
	"linklings/mods/index"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/page"
)

// indexList is the page of the indexes that the player has added. It fetches nothing.
type indexList struct {
	app       *app.App
	library   mods.Library
	addresses []string
	typed     string // an address that has not yet led to an index
}

func openIndexes(f *game.Frame, a *app.App) {
	l := &indexList{app: a, library: mods.Library{Dir: a.Store.Dir()}}
	errand.Run(f, func() (err error) {
		l.addresses, err = l.library.Indexes()
		return err
	}, func(f *game.Frame) { f.Push(l) })
}

func (*indexList) Surface() game.Surface { return game.Desk }

func (l *indexList) Run(f *game.Frame) {
	page.Run(f, f.T("index.title"), func(card image.Rectangle) {
		f.Column("indexes", card, func(c *game.Column) { l.rows(f, c) })
	})
}

func (l *indexList) rows(f *game.Frame, c *game.Column) {
	c.Note(f.T("index.about"))
	c.Space(2)
	for _, address := range l.addresses {
		if c.Link(shortAddress(address), f.T("modtab.browse")) {
			browseIndex(f, l.app, address, nil)
		}
	}
	if c.If(len(l.addresses) < mods.MaxIndexes).Button(f.T("index.add")) {
		f.Push(game.NewEntry(l.addressEntry(f)))
	}
	if len(l.addresses) > 0 && c.Button(f.T("index.remove")) {
		f.Push(l.removal(f))
	}
}

// shortAddress leaves out what [index.ParseAddress] would put back.
func shortAddress(address string) string {
	return strings.TrimSuffix(strings.TrimPrefix(address, "https://"), index.FileName)
}

func (l *indexList) addressEntry(f *game.Frame) game.Entry {
	complaint := f.T("index.bad_address")
	return game.Entry{
		Title: f.T("index.address"), Text: l.typed, Max: index.MaxAddress,
		Check: func(text string) string {
			if _, err := index.ParseAddress(strings.TrimSpace(text)); err != nil {
				return complaint
			}
			return ""
		},
		Done: func(f *game.Frame, text string) {
			address, _ := index.ParseAddress(text) // checked above
			l.typed = text
			browseIndex(f, l.app, address.String(), func(f *game.Frame) { l.add(f, address.String()) })
		},
	}
}

func (l *indexList) add(f *game.Frame, address string) {
	l.typed = ""
	if !slices.Contains(l.addresses, address) {
		l.store(f, append(slices.Clone(l.addresses), address))
	}
}

func (l *indexList) removal(f *game.Frame) game.Scene {
	var labels []string
	for _, address := range l.addresses {
		labels = append(labels, shortAddress(address))
	}
	return game.Pick(f.T("index.remove"), labels, func(f *game.Frame, i int) {
		f.Push(game.Ask(f.T("index.really_remove", "address", labels[i]), f.T("modtab.delete"), func(f *game.Frame) {
			l.store(f, slices.Delete(slices.Clone(l.addresses), i, i+1))
		}))
	})
}

func (l *indexList) store(f *game.Frame, addresses []string) {
	errand.Run(f, func() error { return l.library.SetIndexes(addresses) }, func(*game.Frame) { l.addresses = addresses })
}
