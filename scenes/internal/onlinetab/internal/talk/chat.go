package talk

import (
	"image"
	"slices"
	"time"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// chat shows the lines of where the player is, and takes theirs.
type chat struct {
	talk *Talk
	conn *connection.Connection

	open    bool
	shownAt int // the last tick on which it was drawn, which it is not under a battle
	// newest is the number of the last line on show, or 0 to keep up with the chat.
	newest int64
	// read and told are the numbers of the last lines that the player saw, and was alerted to, in place.
	read, told int64
	// announced is that of the last announcement, which a battle may have held back past later lines.
	announced int64
	place     string
	// unsent is a text that the relay did not take.
	unsent string
}

// ShowChat implements widgets.Talk.
func (t *Talk) ShowChat(f *game.Frame) {
	t.chat.open, t.chat.newest = true, 0
	f.Push(app.Watched(t.dialog(f.T("talk.chat.title"), t.chat.run), func() { t.chat.open = false }))
}

// ChatOpen reports whether the chat hides the page.
func (t *Talk) ChatOpen() bool { return t.chat.open }

func wordsOf(f *game.Frame, line protocol.ChatLine) string {
	switch {
	case slices.Contains(protocol.Emotes(), line.Phrase):
		return f.T("online.emote.text", "id", line.Phrase)
	case slices.Contains(protocol.Phrases(), line.Phrase):
		return f.T("talk.phrase_text", "id", line.Phrase)
	}
	return line.Text
}

func (ch *chat) run(f *game.Frame, c *game.Column) {
	const surround, tallest = 52, 220
	s, off := &ch.conn.State, ch.conn.Memory.Get().NoChat
	ch.shownAt = f.Ticks()
	board := c.Row(min(f.Bounds().Dy()-surround-2*f.RowHeight(), tallest))
	// The buttons are declared first, so that the focus starts on them.
	first, second := c.Row(f.RowHeight()), c.Row(f.RowHeight())
	across := 2
	if inCharge(s) {
		across = 3
	}
	if f.Button(game.Cell(first, across, 1, 2, 0), f.T("talk.chat.write"), !off) {
		ch.write(f, false)
	}
	if f.Button(game.Cell(first, across, 1, 2, 1), f.T("talk.chat.phrases"), !off) {
		ch.pickPhrase(f)
	}
	if inCharge(s) && f.Button(game.Cell(first, across, 1, 2, 2), f.T("talk.chat.announce"), true) {
		ch.write(f, true)
	}
	pager, second := game.CutRight(second, 2*f.RowHeight()+14)
	second.Max.X -= 2
	if f.Button(game.Cell(second, 2, 1, 2, 0), f.T("talk.settings.title"), true) {
		ch.talk.showSettings(f)
	}
	if f.Button(game.Cell(second, 2, 1, 2, 1), f.T("talk.close"), true) {
		f.Pop()
		return
	}
	ch.drawLines(f, board, pager)
}

// notice is what to say above the lines, if anything.
func (ch *chat) notice(f *game.Frame) string {
	switch s := &ch.conn.State; {
	case ch.conn.Memory.Get().NoChat:
		return f.T("talk.chat.off")
	case s.Battling():
		return f.T("talk.chat.withheld")
	case len(s.Chat()) == 0:
		return f.T("talk.chat.empty")
	}
	return ""
}

// drawLines fills the board from the bottom with as many as fit.
func (ch *chat) drawLines(f *game.Frame, board, pager image.Rectangle) {
	f.Fill(board, game.Cream2.Alpha(70))
	board = board.Inset(2)
	if text := ch.notice(f); text != "" {
		board.Min.Y += f.Paragraph(board.Min.X+3, board.Min.Y+3, board.Dx()-6, game.Ink2, text) + 2
	}
	lines := ch.conn.State.Chat()
	end := len(lines)
	for ch.newest != 0 && end > 1 && lines[end-1].Number > ch.newest {
		end--
	}
	start := end
	f.Clip(board, func() {
		for rest := board; start > 0; start-- {
			height := heightOf(f, lines[start-1], rest.Dx())
			if height > rest.Dy() && start < end {
				break
			}
			var row image.Rectangle
			row, rest = game.CutBottom(rest, min(height, rest.Dy()))
			ch.drawLine(f, row, lines[start-1])
		}
	})
	if end > 0 {
		ch.read = max(ch.read, lines[end-1].Number)
	}
	if f.Button(game.Cell(pager, 2, 1, 2, 0), "↑", start > 0) {
		ch.newest = lines[start-1].Number
	}
	if f.Button(game.Cell(pager, 2, 1, 2, 1), "↓", end < len(lines)) {
		ch.newest = 0
		if next := end + end - start; next < len(lines) {
			ch.newest = lines[next-1].Number
		}
	}
}

const linePadding = 3

// indentOf is where a line's words begin. They keep clear of the names, so that none can pass for another's line.
func indentOf(f *game.Frame, line protocol.ChatLine, width int) int {
	return min(f.Width(line.From.Name)+markWidth(line.From), width/3) + 2*linePadding + 2
}

func markWidth(p protocol.Person) int {
	if p.Verified {
		return 12
	}
	return 0
}

func heightOf(f *game.Frame, line protocol.ChatLine, width int) int {
	return max(game.LineHeight, f.Height(wordsOf(f, line), width-indentOf(f, line, width)-linePadding)) + 2
}

func (ch *chat) drawLine(f *game.Frame, r image.Rectangle, line protocol.ChatLine) {
	mine, ink := line.From.ID == ch.conn.State.You.ID, game.Flame1
	if mine {
		ink = game.Sea1
	}
	control := f.Control(r, line.From.Name, true)
	switch {
	case control.Focused:
		f.Fill(r, game.Gold3)
	case line.Announce:
		f.Fill(r, game.Gold4)
		f.Fill(game.Rect(r.Min.X, r.Min.Y, 1, r.Dy()), game.Gold1)
	}
	indent := indentOf(f, line, r.Dx())
	widgets.DrawPerson(f, game.Rect(r.Min.X+linePadding, r.Min.Y+1, indent-2*linePadding, game.LineHeight), ink, line.From)
	f.Paragraph(r.Min.X+indent, r.Min.Y+4, r.Dx()-indent-linePadding, game.Ink0, wordsOf(f, line))
	if control.Pressed {
		ch.talk.ShowPerson(f, line.From)
	}
}

func (ch *chat) write(f *game.Frame, announce bool) {
	title := f.T("talk.chat.write")
	if announce {
		title = f.T("talk.chat.announce")
	}
	f.Push(game.NewEntry(game.Entry{Title: title, Text: ch.unsent, Max: protocol.MaxChat, Done: func(_ *game.Frame, text string) {
		ch.unsent = ""
		if _, sayable := protocol.CleanChat(text); sayable {
			ch.unsent, ch.newest = text, 0
			ch.conn.Request(protocol.ChatSay{Text: text, Announce: announce}, func(*game.Frame) { ch.unsent = "" })
		}
	}}))
}

func (ch *chat) pickPhrase(f *game.Frame) {
	var labels []string
	for _, phrase := range protocol.Phrases() {
		labels = append(labels, wordsOf(f, protocol.ChatLine{Phrase: phrase}))
	}
	f.Push(ch.talk.dialog(f.T("talk.chat.phrases"), func(f *game.Frame, c *game.Column) {
		if i := c.Buttons(labels...); i >= 0 {
			f.Pop()
			ch.newest = 0
			ch.conn.Request(protocol.ChatSay{Phrase: protocol.Phrases()[i]}, nil)
		}
	}))
}

// tellNews shows announcements on any screen. While the strip is out of sight, it
// does the same for a room's talk and an opponent's, but not for a whole tournament's.
func (ch *chat) tellNews(f *game.Frame, tabShown bool) {
	const fresh = 5 * time.Second
	s := &ch.conn.State
	if s.Place() != ch.place {
		ch.place, ch.read, ch.told, ch.announced, ch.unsent = s.Place(), 0, 0, 0, ""
	}
	for _, line := range s.Chat() {
		last := &ch.told
		if line.Announce {
			last = &ch.announced
		}
		if line.Number <= *last {
			continue
		}
		*last = line.Number
		switch {
		case line.From.ID == s.You.ID || ch.shownAt == f.Ticks() || !s.Inside():
		case line.Announce && !tabShown:
			f.Sound("notice")
			f.Toast(f.T("talk.chat.announced", "name", line.From.Name, "text", wordsOf(f, line)))
		case line.Announce:
			f.Sound("notice")
		case !tabShown && s.Since(line.At) < fresh && (s.Tour == nil || s.Battling()):
			f.Toast(f.T("talk.chat.said", "name", line.From.Name, "text", wordsOf(f, line)))
		}
	}
}
