package playtab

import (
	"image"
	"strconv"
	"time"

	"linklings/assets/art"
	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/overworld"
	"linklings/scenes/internal/teams"
	"linklings/scenes/internal/trade"
)

const (
	slotHeight  = 42
	tightLine   = 12
	wordsHeight = 42 // of the invitation
)

func slotLabel(f *game.Frame, slot saves.SlotInfo) string {
	if slot.Save == nil {
		return f.T("play.slot", "n", strconv.Itoa(slot.Number))
	}
	return strconv.Itoa(slot.Number) + ". " + slot.Save.Title()
}

func (t *Tab) slotRow(f *game.Frame, c *game.Column, slot saves.SlotInfo) {
	more, row := game.CutRight(c.Row(slotHeight), 19)
	row.Max.X--
	label := slotLabel(f, slot)
	item := f.Item(row, label, true)
	if slot.Save != nil {
		drawSave(f, item, t.content(f), label, slot.Save)
	} else {
		f.TextIn(item.Rect, game.AlignLeft, item.Ink, label)
	}
	menu := f.Control(more, f.T("play.manage", "n", strconv.Itoa(slot.Number)), true)
	f.TextIn(more, game.AlignCentre, f.ButtonFace(more, menu, true), "…")
	switch {
	case slot.Err != nil && slot.Save != nil:
		c.Warn(f.T("play.damaged"))
	case slot.Err != nil:
		c.Warn(f.Explain(slot.Err))
	case slot.Interrupted:
		c.Warn(f.T("play.interrupted"))
	}
	if slot.Save != nil && slot.Save.SealBroken {
		c.Note(f.T("play.seal.broken"))
	}
	if slot.Save != nil && slot.Save.State.TestSave {
		c.Note(f.T("develop.test_save"))
	}
	trade.PendingRows(f, c, t.app.Store.Journal(), slot.Pending, func(f *game.Frame) {
		t.relist(f, t.title().Shelf, nil, nil)
	})
	if item.Pressed {
		t.open(f, slot)
	} else if menu.Pressed || item.Focused && f.Pressed(game.Menu) {
		t.withBackups(f, slot, t.manage)
	}
}

// drawSave fills a list row with a save's heading, progress and party.
func drawSave(f *game.Frame, item game.Item, content *loader.Content, heading string, save *saves.Save) {
	const leastWords = 128
	state := &save.State
	icons, words := game.CutRight(item.Rect, min(battle.MaxParty*teams.IconSize, item.Rect.Dx()-leastWords))
	teams.IconsFrom(f, content, icons, state.Party)

	line := func(n int) image.Rectangle {
		return game.Rect(words.Min.X, words.Min.Y+1+n*tightLine, words.Dx()-2, tightLine)
	}
	f.TextIn(line(0), game.AlignLeft, item.Ink, heading)
	f.TextIn(line(1), game.AlignLeft, item.Dim, f.T("play.progress",
		"badges", strconv.Itoa(len(state.Badges)), "time", overworld.PlayTime(f, state), "caught", strconv.Itoa(len(state.Caught))))
	if state.Place.Map != "" {
		f.TextIn(line(2), game.AlignLeft, item.Dim, f.T("play.place", "id", state.Place.Map))
	}
}

func date(when time.Time) string { return when.Local().Format(time.DateTime) }

// newGameRow is, until there is a save, an invitation that fills the room it is given.
func (t *Tab) newGameRow(f *game.Frame, c *game.Column, room int) {
	label, height := f.T("play.new_game"), 21
	if len(t.slots) == 0 {
		height = max(room, wordsHeight)
	}
	item := c.If(t.title().cart == nil || t.title().cart.Err == nil).Item(label, height)
	if len(t.slots) == 0 {
		t.drawInvitation(f, item, label)
	} else {
		f.TextIn(item.Rect, game.AlignCentre, item.Ink, "+ "+label)
	}
	if item.Pressed {
		t.newGame(f)
	}
}

// drawInvitation shows a row of creatures, most of them still a mystery.
func (t *Tab) drawInvitation(f *game.Frame, item game.Item, label string) {
	const portraitSize = 64
	size, view := teams.IconSize, ".icon"
	if item.Rect.Dy() >= wordsHeight+portraitSize+30 {
		size, view = portraitSize, ""
	} else if item.Rect.Dy() < wordsHeight+size {
		size = 0
	}
	words, parade := game.CutTop(game.Centred(item.Rect, item.Rect.Dx()-8, wordsHeight+size), wordsHeight)
	f.BigText(words.Min.X+(words.Dx()-2*f.Width(label))/2, words.Min.Y+2, 2, item.Ink, label)
	f.TextIn(words.Add(image.Pt(0, 10)), game.AlignCentre, item.Dim, f.T("play.invitation"))

	if size == 0 {
		return
	}
	content := t.content(f)
	all := content.Rules.Dataset().Species
	count := min(parade.Dx()/(size+6), len(all))
	for i := range count {
		picture, ok := content.Picture(art.Figure(content.Picture, all[(2*i+1)*len(all)/(2*count)].ID) + view)
		if !ok {
			continue
		}
		look := game.Look{}
		if lit := item.Focused && f.Ticks()/90%count == i; !lit {
			look.Cover, look.Fade = item.Dim, 130
		}
		at := game.Centred(game.Cell(parade, count, 1, 0, i), picture.Rect.Dx(), picture.Rect.Dy()).Min
		f.DrawImage(picture, at.X, at.Y, look)
	}
}
