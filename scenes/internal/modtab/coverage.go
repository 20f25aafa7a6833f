package modtab

import (
	"cmp"
	"strconv"

	"linklings/game"
	"linklings/loader"
	"linklings/mods"
)

// coverages is how far each translation has got, by its mod's id.
type coverages map[string][]loader.Coverage

// countCoverages is too slow for a frame. It passes over a mod that cannot be
// read, whose row says why already.
func countCoverages(library mods.Library, content *loader.Content) coverages {
	all := coverages{}
	for _, e := range content.Mods {
		if e.Err != nil || !e.Language {
			continue
		}
		archive, err := e.Open()
		if err != nil {
			continue
		}
		if translation, err := loader.ReadTranslation(library.Dir, archive); err == nil {
			all[e.ID] = translation.Coverages()
		}
	}
	return all
}

// brief follows a translation's version in the list with its figure.
func (all coverages) brief(f *game.Frame, e *mods.Entry) string {
	if len(all[e.ID]) != 1 {
		return e.Version
	}
	return f.T("modtab.coverage.brief", "version", e.Version, "percent", strconv.Itoa(all[e.ID][0].Percent()))
}

func (all coverages) show(f *game.Frame, c *game.Column, e *mods.Entry) {
	for _, coverage := range all[e.ID] {
		c.Text(f.T("modtab.coverage.full", "language", cmp.Or(coverage.Name, coverage.Code), "percent", strconv.Itoa(coverage.Percent()),
			"done", strconv.Itoa(coverage.Done), "total", strconv.Itoa(coverage.Total)))
		bar := c.Row(5)
		f.Fill(bar, game.Ink2)
		bar = bar.Inset(1)
		f.Fill(bar, game.Cream4)
		done, _ := game.CutLeft(bar, bar.Dx()*coverage.Done/coverage.Total)
		f.Fill(done, game.Moss1)
	}
}
