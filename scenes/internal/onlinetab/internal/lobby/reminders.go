package lobby

import (
	"slices"
	"time"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// Reminders are for tournaments that the player is not waiting in, and so is free
// to play other things until. They work offline, and across launches.
type Reminders struct {
	conn    *connection.Connection
	library *library.Library
	told    saves.Reminder // the last that the player was alerted to
	// news is of held places, and waits until a dialog would interrupt nothing.
	news []string
	// newsTold counts those of it that the player has had as a passing notice.
	newsTold int
}

func (r *Reminders) of(f *game.Frame, e protocol.Entry) saves.Reminder {
	reminder := saves.Reminder{Invite: r.invite(e.Code), Title: library.EventTitle(f, e.Note, e.Name), Starts: e.Settings.Starts.Wall()}
	reminder.At = reminder.Starts.Add(-e.Settings.Notice())
	return reminder
}

func (r *Reminders) invite(code string) string {
	invite := r.conn.State.Relay
	invite.Code = code
	return invite.String()
}

// match brings the reminders into line with the places that the relay holds, which
// may have changed while the game was not connected.
func (r *Reminders) match(f *game.Frame, held []protocol.Entry) {
	for _, old := range r.conn.Memory.Get().Reminders {
		invite, _ := protocol.ParseInvite(old.Invite) // a bad one is no relay's
		if !old.Held || old.Invite != r.invite(invite.Code) || slices.ContainsFunc(held, func(e protocol.Entry) bool { return e.Code == invite.Code }) {
			continue
		}
		r.conn.Memory.Change(func(o *saves.Online) { o.Remind(old, false) })
		recoded := slices.ContainsFunc(held, func(e protocol.Entry) bool { return r.of(f, e).Title == old.Title })
		if !recoded {
			r.news = append(r.news, f.T("online.when.lost.unheard", "title", old.Title))
		}
	}
	for _, e := range held {
		r.keep(f, e)
	}
}

// losePlace calls off the reminder of a tournament that no longer expects the player, and says why.
func (r *Reminders) losePlace(f *game.Frame, m protocol.TourPlaceLost) {
	r.conn.Memory.Change(func(o *saves.Online) { o.Remind(saves.Reminder{Invite: r.invite(m.Code)}, false) })
	r.news = append(r.news, f.T("online.when.lost.told", "title", library.EventTitle(f, m.Note, m.Name), "id", string(m.Reason)))
}

// keep sets one for a tournament that holds a place for the player, unless it would be due already.
func (r *Reminders) keep(f *game.Frame, e protocol.Entry) {
	reminder := r.of(f, e)
	reminder.Held = true
	kept := slices.ContainsFunc(r.conn.Memory.Get().Reminders, func(old saves.Reminder) bool { return old.Is(reminder) && old.Held && old.At.Equal(reminder.At) })
	if !kept && e.Stage == protocol.Registering && time.Now().Before(reminder.At) {
		r.conn.Memory.Change(func(o *saves.Online) { o.Remind(reminder, true) })
	}
}

// Summon follows a change in a tournament that the player has stepped out of.
func (r *Reminders) Summon(f *game.Frame, m protocol.TourSummons) {
	e := m.Entry
	reminder := r.of(f, e)
	reminder.Held = true
	switch {
	case e.Stage != protocol.Registering || e.Settings.Starts == 0:
		reminder.At, reminder.Starts = time.Now(), time.Now()
	case m.NeedsTeam:
		r.news = append(r.news, f.T("online.when.needs_team", "title", reminder.Title))
	case time.Now().Before(reminder.At):
		f.Toast(soonText(f, reminder))
	}
	r.told = saves.Reminder{}
	r.conn.Memory.Change(func(o *saves.Online) { o.Remind(reminder, true) })
}

func soonText(f *game.Frame, reminder saves.Reminder) string {
	if !time.Now().Before(reminder.Starts) {
		return f.T("online.when.now", "title", reminder.Title)
	}
	return f.T("online.when.soon", "title", reminder.Title, "when", widgets.WhenText(f, protocol.Time(reminder.Starts.UnixMilli())))
}

// offer adds the ways not to miss a tournament that has a start time.
func (r *Reminders) offer(f *game.Frame, c *game.Column, e protocol.Entry, entered bool) {
	if e.Stage != protocol.Registering || r.conn.State.Until(e.Settings.Starts) == 0 {
		return
	}
	reminder := r.of(f, e)
	set := slices.ContainsFunc(r.conn.Memory.Get().Reminders, reminder.Is)
	if !entered && (set || time.Now().Before(reminder.At)) && c.Toggle(f.T("online.when.remind"), &set) {
		r.conn.Memory.Change(func(o *saves.Online) { o.Remind(reminder, set) })
	}
	if c.Button(f.T("online.when.calendar")) {
		r.library.ExportCalendar(f, reminder.Title, e.Code, e.Profile, e.Settings)
	}
}

// Announce tells the player, on any screen, of a reminder that has come due. The
// offer to go there waits until it would interrupt nothing.
func (r *Reminders) Announce(f *game.Frame, tabShown bool) {
	const stale = 15 * time.Minute // after the start
	free := tabShown && !f.Covered() && !r.conn.State.Inside()
	if r.breakNews(f, free) {
		return
	}
	pending := r.conn.Memory.Get().Reminders
	for _, old := range pending {
		if old.Held && r.conn.State.Tour != nil && old.Invite == r.invite(r.conn.Entry().Code) {
			r.conn.Memory.Change(func(o *saves.Online) { o.Remind(old, false) }) // the place is taken, and so not held
		}
	}
	i := slices.IndexFunc(pending, func(reminder saves.Reminder) bool { return !time.Now().Before(reminder.At) })
	if i < 0 {
		return
	}
	reminder := pending[i]
	forget := func(o *saves.Online) { o.Remind(reminder, false) }
	invite, _ := protocol.ParseInvite(reminder.Invite) // a bad one has no code
	entered := r.conn.State.Tour != nil && r.conn.Entry().Code == invite.Code
	if entered || time.Since(reminder.Starts) > stale {
		r.conn.Memory.Change(forget)
		return
	}
	text := soonText(f, reminder)
	fresh := !r.told.Is(reminder)
	if fresh {
		r.told = reminder
		f.Alert()
	}
	if free {
		r.conn.Memory.Change(forget)
		f.Push(game.Ask(text, f.T("online.when.go"), func(f *game.Frame) { r.follow(f, invite) }))
	} else if fresh {
		f.Toast(text)
	}
}

// breakNews reports whether it has opened a dialog.
func (r *Reminders) breakNews(f *game.Frame, free bool) bool {
	if free && len(r.news) > 0 {
		f.Push(game.Notice(r.news[0]))
		r.news, r.newsTold = r.news[1:], max(r.newsTold-1, 0)
		return true
	}
	for ; r.newsTold < len(r.news); r.newsTold++ {
		f.Toast(r.news[r.newsTold])
	}
	return false
}

func (r *Reminders) follow(f *game.Frame, invite protocol.Invite) {
	if !r.conn.App.InBrowser() {
		r.conn.Follow(f, invite.String())
		return
	}
	if r.conn.Client == nil {
		r.conn.Follow(f, r.conn.App.Relay) // a page reaches only the relay that served it
	}
	r.conn.Invite.Code = invite.Code
}
