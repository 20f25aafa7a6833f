package fight

import (
	"image"
	"time"

	"linklings/game"
	"linklings/link"
)

const hurryTime = 10 * time.Second

// A clock is a player's time as it may be shown.
type clock struct {
	link.SideClock
	timed bool // the battle is, so the reserve matters
}

func (s *scene) clockOf(side int) clock {
	c := clock{SideClock: s.news.Clocks[side]}
	for _, either := range s.news.Clocks {
		c.timed = c.timed || either.Running || either.Step > 0
	}
	if !s.show.idle() && c.Step >= hurryTime { // whose clock runs would tell who has fainted
		c.Running = false
	}
	return c
}

// running words the time that is being spent, or gives "". A reserve is worded by a key.
func (c clock) running(f *game.Frame, reserveKey string) (string, game.Colour) {
	switch {
	case c.Away:
		return f.T("fight.away", "time", minutes(f, c.Reserve)), game.Flame1
	case !c.Running:
		return "", 0
	case c.Step <= 0:
		return f.T(reserveKey, "time", minutes(f, c.Reserve)), game.Flame1
	case c.Step < hurryTime:
		return f.Join(minutes(f, c.Step), "!"), game.Flame1
	}
	return minutes(f, c.Step), game.Sea1
}

// addChips gives the running time and then, worded by a key, any reserve that is not being spent.
func (c clock) addChips(row *chipRow, reserveKey string) {
	f := row.f
	text, colour := c.running(f, "fight.reserve")
	if text != "" && row.step > 0 {
		row.chip(text, colour)
	}
	if c.timed && !c.Away && (!c.Running || c.Step > 0) {
		row.chip(f.T(reserveKey, "time", minutes(f, c.Reserve)), game.Ink2)
	}
	if text != "" && row.step < 0 {
		row.chip(text, colour)
	}
}

// drawClock names a link player, in a corner by their creature, with their time.
func (s *scene) drawClock(f *game.Frame, side int) {
	if !s.Linked {
		return
	}
	row := chipRow{f: f, at: image.Pt(fieldArea.Max.X-3, 3), step: -1}
	if side == s.Side {
		row = chipRow{f: f, at: image.Pt(3, fieldArea.Max.Y-chipHeight-2), step: 1}
	}
	row.start = row.at.X
	c, longestName := s.clockOf(side), 120
	if c.timed && f.Covered() && side != s.Side {
		return // the pinned clock takes its corner
	}
	if c.timed || c.Away {
		longestName = 60
	}
	row.cutChip(s.Names[side], longestName, game.Ink1)
	c.addChips(&row, "fight.in_reserve")
}

// Pin keeps a running clock over the chat, a menu or a page: the player's own, or else the one that is waited for.
func (s *scene) Pin(f *game.Frame, room image.Rectangle) {
	if !s.Linked || s.feed == nil {
		return
	}
	if s.ranAt != f.Ticks() { // a page fills the window, and a link battle does not wait for it
		const backButton = 64
		room.Min.Y, room.Max.X = room.Min.Y+1, room.Max.X-backButton
		s.poll()
		s.advance(f, s.app.Options.GameSpeed, false)
	}
	for _, side := range [...]int{s.Side, 1 - s.Side} {
		text, colour := s.clockOf(side).running(f, "fight.in_reserve")
		if text == "" {
			continue
		}
		if colour == game.Sea1 && (side != s.Side || s.Watching) {
			colour = game.Ink2
		}
		row := chipRow{f: f, at: image.Pt(room.Max.X-1, room.Min.Y+1), start: room.Max.X - 1, step: -1}
		row.chip(text, colour)
		return
	}
}

func minutes(f *game.Frame, d time.Duration) string {
	seconds := int((max(d, 0) + time.Second - 1) / time.Second)
	return f.T("fight.minutes", "minutes", f.Digits(seconds/60), "seconds", f.Digits(100 + seconds%60)[1:])
}
