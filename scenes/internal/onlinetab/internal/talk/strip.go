package talk

import (
	"image"
	"slices"

	"linklings/game"
	"linklings/online/protocol"
)

// Around draws a venue's page in a card, and under it the latest announcement and the way into the chat.
func (t *Talk) Around(f *game.Frame, card image.Rectangle, page func(*game.Frame, image.Rectangle)) {
	strip, card := game.CutBottom(card, f.RowHeight()+2)
	strip.Min.Y += 2
	lines := t.conn.State.Chat()
	for _, line := range slices.Backward(lines) {
		if line.Announce {
			card = drawAnnouncement(f, card, line)
			break
		}
	}
	page(f, card)
	t.drawStrip(f, strip, lines)
}

// drawAnnouncement takes up to two lines from the bottom of r, and returns the room above.
func drawAnnouncement(f *game.Frame, r image.Rectangle, line protocol.ChatLine) image.Rectangle {
	const padding = 4
	text := f.T("talk.chat.announced", "name", line.From.Name, "text", wordsOf(f, line))
	rows := f.Wrap(text, r.Dx()-2*padding)
	shown := min(len(rows), 2)
	banner, rest := game.CutBottom(r, shown*game.LineHeight+4)
	banner.Min.Y += 2
	f.Fill(banner, game.Gold4)
	f.Fill(game.Rect(banner.Min.X, banner.Min.Y, 1, banner.Dy()), game.Gold1)
	for i, row := range rows[:shown] {
		if i == shown-1 && shown < len(rows) {
			row = f.Join(row, "…")
		}
		f.TextIn(game.Rect(banner.Min.X+padding, banner.Min.Y+1+i*game.LineHeight, banner.Dx()-padding, game.LineHeight), game.AlignLeft, game.Gold0, row)
	}
	return rest
}

func (t *Talk) drawStrip(f *game.Frame, r image.Rectangle, lines []protocol.ChatLine) {
	label, latest, unread := f.T("talk.chat.title"), f.T("talk.chat.empty"), 0
	for _, line := range lines {
		if line.Number > t.chat.read && line.From.ID != t.conn.State.You.ID {
			unread++
		}
	}
	switch {
	case t.conn.Memory.Get().NoChat:
		latest = f.T("talk.chat.off")
	case len(lines) > 0:
		last := lines[len(lines)-1]
		latest = f.T("talk.chat.said", "name", last.From.Name, "text", wordsOf(f, last))
	}
	item := f.Item(r, label, true)
	name, rest := game.CutLeft(item.Rect, f.Width(label)+8)
	f.TextIn(name, game.AlignLeft, item.Ink, label)
	if unread > 0 {
		var badge image.Rectangle
		badge, rest = game.CutRight(rest, f.Width(f.Digits(unread))+6)
		rest.Max.X -= 4
		badge = game.Centred(badge, badge.Dx(), 11)
		f.Fill(badge, game.Flame1)
		f.TextIn(badge, game.AlignCentre, game.Snow4, f.Digits(unread))
	}
	f.TextIn(rest, game.AlignLeft, item.Dim, latest)
	if item.Pressed {
		t.ShowChat(f)
	}
}
