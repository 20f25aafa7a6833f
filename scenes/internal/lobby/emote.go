package lobby

import (
	"slices"
	"time"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/saves"
)

// A bubble is an emote that is on show.
type bubble struct {
	emote string
	until time.Time
}

func (t *Tab) hear(f *game.Frame, m protocol.RoomEmote) {
	const shown = 4 * time.Second
	room := t.state.Room
	if room == nil || t.memory.get().MuteEmotes && m.From != t.state.You.ID ||
		!slices.ContainsFunc(room.Players, func(p protocol.Seat) bool { return p.ID == m.From }) {
		return
	}
	t.visit.bubbles[m.From] = bubble{m.Emote, time.Now().Add(shown)}
	if t.onScreen(f) && t.page == roomPage || t.arena.Up() {
		f.Sound("ui.move")
	}
}

// saying is what a player has just said, or "".
func (t *Tab) saying(f *game.Frame, id string) string {
	if b := t.visit.bubbles[id]; time.Now().Before(b.until) {
		return f.T("online.emote.text", "id", b.emote)
	}
	return ""
}

func (t *Tab) pickEmote(f *game.Frame) {
	f.Push(game.Dialog(f.T("online.emote.button"), func(f *game.Frame, c *game.Column) {
		var labels []string
		for _, emote := range protocol.Emotes() {
			labels = append(labels, f.T("online.emote.text", "id", emote))
		}
		if i := c.Buttons(labels...); i >= 0 {
			t.mention(protocol.RoomEmote{Emote: protocol.Emotes()[i]})
			f.Pop()
		}
		t.muteToggle(f, c)
	}))
}

func (t *Tab) muteToggle(f *game.Frame, c *game.Column) {
	if mute := t.memory.get().MuteEmotes; c.Toggle(f.T("online.emote.mute"), &mute) {
		t.memory.change(func(o *saves.Online) { o.MuteEmotes = mute })
	}
}
