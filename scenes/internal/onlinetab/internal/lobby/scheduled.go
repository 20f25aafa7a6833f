package lobby

import (
	"slices"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/saves"
)

// fetchScheduled finds the tournaments that the player organises or has entered, and has left to wait for their start.
func (page *List) fetchScheduled() {
	c := page.conn.Client
	page.conn.Tasks.Go(func() func(*game.Frame) {
		scheduled, err := c.Scheduled(page.conn.Context)
		return func(f *game.Frame) {
			if page.conn.Client != c || err != nil {
				return
			}
			page.joiner.scheduled = scheduled
			page.joiner.reminders.match(f, scheduled.Entered)
		}
	})
}

// LosePlace follows the relay's word that a tournament no longer holds a place for the player.
func (j *Joiner) LosePlace(f *game.Frame, m protocol.TourPlaceLost) {
	j.scheduled.Entered = slices.DeleteFunc(j.scheduled.Entered, func(e protocol.Entry) bool { return e.Code == m.Code })
	j.reminders.losePlace(f, m)
}

// entries has the player's own first, each as the lobby has it if it is there, since that is kept current.
func (page *List) entries() []protocol.Entry {
	listed, own := page.conn.State.Lobby.Entries, slices.Clone(page.joiner.scheduled.Entries)
	if page.filter != (protocol.LobbyQuery{}) {
		return listed
	}
	for _, e := range page.joiner.scheduled.Entered {
		if indexOf(own, e.Code) < 0 {
			own = append(own, e)
		}
	}
	var others []protocol.Entry
	for _, e := range listed {
		if i := indexOf(own, e.Code); i >= 0 {
			own[i] = e
		} else {
			others = append(others, e)
		}
	}
	return append(own, others...)
}

func (j *Joiner) organises(code string) bool  { return indexOf(j.scheduled.Entries, code) >= 0 }
func (j *Joiner) hasEntered(code string) bool { return indexOf(j.scheduled.Entered, code) >= 0 }

func indexOf(entries []protocol.Entry, code string) int {
	return slices.IndexFunc(entries, func(e protocol.Entry) bool { return e.Code == code })
}

// offerPlace adds the way back to a place that is held.
func (j *Joiner) offerPlace(f *game.Frame, c *game.Column, e protocol.Entry) {
	if c.Button(f.T("online.when.take_place")) {
		f.Pop()
		j.conn.Request(protocol.TourJoin{Code: e.Code, As: protocol.Spectator, Profile: e.Profile}, func(f *game.Frame) {
			reminder := j.reminders.of(f, e)
			j.conn.Memory.Change(func(o *saves.Online) { o.Remind(reminder, false) })
			j.form.draft, j.advert.current = nil, nil
			j.conn.NoteEntry(func(entry *saves.Entry) { entry.Code = e.Code })
		})
	}
}
