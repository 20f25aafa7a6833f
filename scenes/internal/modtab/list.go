package modtab

import (
	"cmp"
	"image"
	"slices"
	"strconv"

	"linklings/game"
	"linklings/loader"
	"linklings/mods"
)

const rowHeight = 32

func (t *Tab) list(f *game.Frame, c *game.Column) {
	if len(t.content.Mods) == 0 {
		c.Space(8)
		c.Text(f.T("modtab.none"))
		c.Note(f.T("modtab.drop"))
		return
	}
	c.Note(f.T("modtab.order"))
	for i, e := range t.content.Mods {
		item := c.Item(label(e), rowHeight)
		place, r := game.CutLeft(item.Rect, 20)
		f.TextIn(place, game.AlignCentre, item.Dim, strconv.Itoa(i+1))
		top, bottom := game.CutTop(r, r.Dy()/2)
		top = drawState(f, top, e.State)
		f.TextIn(top, game.AlignLeft, item.Ink, e.Name)
		_, top = game.CutLeft(top, min(f.Width(e.Name)+6, top.Dx()))
		f.TextIn(top, game.AlignLeft, item.Dim, t.coverages.brief(f, e))
		if summary, bad := t.summary(f, e); bad {
			f.TextIn(bottom, game.AlignLeft, game.Flame0, summary)
		} else {
			f.TextIn(bottom, game.AlignLeft, item.Dim, summary)
		}
		if item.Pressed {
			f.Push(t.dialog(e.Name, func(f *game.Frame, c *game.Column) { t.details(f, c, e.ID) }))
		}
	}
}

// label tells rows apart, though two mods may share a name.
func label(e *mods.Entry) string { return e.Name + " [" + e.ID + "]" }

// drawState draws a tag at the right of r, and returns the room that is left.
func drawState(f *game.Frame, r image.Rectangle, state mods.State) image.Rectangle {
	colour := game.Flame1
	switch state {
	case mods.Ready:
		colour = game.Moss1
	case mods.Off, mods.OtherEdition:
		colour = game.Ink2
	}
	return drawTag(f, r, colour, f.T("modtab.state."+string(state)))
}

func drawTag(f *game.Frame, r image.Rectangle, colour game.Colour, word string) image.Rectangle {
	tag, rest := game.CutRight(r, f.Width(word)+12)
	tag = game.Centred(tag, tag.Dx()-4, 11)
	f.Fill(image.Rect(tag.Min.X+1, tag.Min.Y, tag.Max.X-1, tag.Max.Y), colour)
	f.Fill(image.Rect(tag.Min.X, tag.Min.Y+1, tag.Max.X, tag.Max.Y-1), colour)
	f.TextIn(tag, game.AlignCentre, game.Cream4, word)
	return rest
}

// summary is the one thing most worth saying about a mod.
func (t *Tab) summary(f *game.Frame, e *mods.Entry) (text string, bad bool) {
	if problems := t.problems(f, e); len(problems) > 0 {
		return problems[0], true
	}
	for _, contest := range t.content.Contests {
		if text := t.wordContest(f, e, contest); text != "" {
			return text, true
		}
	}
	return e.Description, false
}

func (t *Tab) problems(f *game.Frame, e *mods.Entry) []string {
	var problems []string
	if err := cmp.Or(e.Problem, e.Err); err != nil {
		problems = append(problems, f.Explain(err))
	}
	if t.watched != nil {
		for _, stop := range t.watched.Stopped {
			if stop.Mod.ID == e.ID && stop.Mod.Version == e.Version {
				problems = append(problems, f.T("modtab.stopped_earlier", "reason", f.Explain(stop.Err)))
			}
		}
	}
	for _, warning := range e.Warnings {
		problems = append(problems, f.Explain(warning))
	}
	return problems
}

// wordContest says how a contest went for a mod, or nothing if it had no part.
func (t *Tab) wordContest(f *game.Frame, e *mods.Entry, contest loader.Contest) string {
	switch {
	case contest.Winner == e.ID:
		return f.T("modtab.won", "field", contest.Field, "other", t.nameOf(contest.Losers[len(contest.Losers)-1]))
	case slices.Contains(contest.Losers, e.ID):
		return f.T("modtab.lost", "field", contest.Field, "other", t.nameOf(contest.Winner))
	}
	return ""
}

func (t *Tab) entry(id string) *mods.Entry {
	for _, e := range t.content.Mods {
		if e.ID == id {
			return e
		}
	}
	return nil
}

func (t *Tab) nameOf(id string) string { return t.entry(id).Name }
