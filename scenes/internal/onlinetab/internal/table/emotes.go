package table

import (
	"slices"
	"time"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// Emotes are what a table's players say to each other.
type Emotes struct {
	conn    *connection.Connection
	ui      *widgets.Kit
	bubbles map[string]bubble // by the speaker's id
}

// A bubble is an emote that is on show.
type bubble struct {
	emote string
	until time.Time
}

// Receive shows an emote for a while.
func (e *Emotes) Receive(f *game.Frame, m protocol.RoomEmote, audible bool) {
	const shown = 4 * time.Second
	room := e.conn.State.Room
	if room == nil || e.conn.Memory.Get().MuteEmotes && m.From != e.conn.State.You.ID ||
		!slices.ContainsFunc(room.Players, func(p protocol.Seat) bool { return p.ID == m.From }) {
		return
	}
	e.bubbles[m.From] = bubble{m.Emote, time.Now().Add(shown)}
	if audible {
		f.Sound("ui.move")
	}
}

// Saying is what a player has just said, or "".
func (e *Emotes) Saying(f *game.Frame, id string) string {
	if b := e.bubbles[id]; time.Now().Before(b.until) {
		return f.T("online.emote.text", "id", b.emote)
	}
	return ""
}

// Pick has the player choose an emote, and sends it.
func (e *Emotes) Pick(f *game.Frame) {
	f.Push(game.Dialog(f.T("online.emote.button"), func(f *game.Frame, c *game.Column) {
		var labels []string
		for _, emote := range protocol.Emotes() {
			labels = append(labels, f.T("online.emote.text", "id", emote))
		}
		if i := c.Buttons(labels...); i >= 0 {
			e.conn.Notify(protocol.RoomEmote{Emote: protocol.Emotes()[i]})
			f.Pop()
		}
		e.ui.MuteToggle(f, c)
	}))
}
