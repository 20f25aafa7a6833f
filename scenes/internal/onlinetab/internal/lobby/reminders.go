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
}

func (r *Reminders) of(f *game.Frame, e protocol.Entry) saves.Reminder {
	invite := r.conn.State.Relay
	invite.Code = e.Code
	reminder := saves.Reminder{Invite: invite.String(), Title: library.EventTitle(f, e.Note, e.Name), Starts: e.Settings.Starts.Wall()}
	reminder.At = reminder.Starts.Add(-e.Settings.Notice())
	return reminder
}

// keep sets one for a tournament that holds a place for the player, unless it would be due already.
func (r *Reminders) keep(f *game.Frame, e protocol.Entry) {
	reminder := r.of(f, e)
	kept := slices.ContainsFunc(r.conn.Memory.Get().Reminders, func(old saves.Reminder) bool { return old.Is(reminder) && old.At.Equal(reminder.At) })
	if !kept && e.Stage == protocol.Registering && time.Now().Before(reminder.At) {
		r.conn.Memory.Change(func(o *saves.Online) { o.Remind(reminder, true) })
	}
}

// Summon follows a change in a tournament that the player has stepped out of.
func (r *Reminders) Summon(f *game.Frame, e protocol.Entry) {
	reminder := r.of(f, e)
	switch {
	case e.Stage != protocol.Registering || e.Settings.Starts == 0:
		reminder.At, reminder.Starts = time.Now(), time.Now()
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
	pending := r.conn.Memory.Get().Reminders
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
	free, fresh := tabShown && !f.Covered() && !r.conn.State.Inside(), !r.told.Is(reminder)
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
