package talk

import (
	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// ShowPerson implements widgets.Talk.
func (t *Talk) ShowPerson(f *game.Frame, p protocol.Person) {
	s := &t.conn.State
	outranked := s.Tour == nil || s.Tour.Organiser == s.You.ID || !s.Tour.Organises(p.ID)
	t.showPerson(f, protocol.Presence{Person: p, Busy: s.Inside()}, inCharge(s) && outranked)
}

func (t *Talk) showPerson(f *game.Frame, p protocol.Presence, maySanction bool) {
	s := &t.conn.State
	if p.ID == s.You.ID || p.Bot {
		return
	}
	var actions []widgets.Action
	add := func(key string, do func(*game.Frame)) {
		actions = append(actions, widgets.Action{Label: f.T(key), Do: do})
	}
	if !p.Busy && !p.Unwilling && t.challenges.possible() {
		add("talk.challenge.button", func(f *game.Frame) {
			t.dismissals++
			t.challenges.send(f, p.Person)
		})
	}
	if p.Verified && !s.Inside() {
		add("records.profile.title", func(f *game.Frame) { t.records.OpenProfile(f, p.Name) })
	}
	ignore := func(key, question, done string, block bool) {
		add(key, widgets.Confirm(f.T(question, "name", p.Name), f.T(key), func(*game.Frame) {
			t.conn.Request(protocol.Ignore{ID: p.ID, Block: block}, func(f *game.Frame) { f.Toast(f.T(done, "name", p.Name)) })
		}))
	}
	ignore("talk.person.mute", "talk.person.really_mute", "talk.person.muted", false)
	ignore("talk.person.block", "talk.person.really_block", "talk.person.blocked", true)
	add("talk.report.button", func(f *game.Frame) { t.report(f, p.Person) })
	if maySanction {
		add("talk.sanction.mute", func(f *game.Frame) { t.impose(f, p.Person, protocol.Mute) })
		add("talk.sanction.ban", func(f *game.Frame) { t.impose(f, p.Person, protocol.Ban) })
	}
	f.Push(t.ui.Menu(p.Name, actions))
}

func (t *Talk) report(f *game.Frame, p protocol.Person) {
	f.Push(t.dialog(f.T("talk.report.title", "name", p.Name), func(f *game.Frame, c *game.Column) {
		c.Note(f.T("talk.report.about"))
		for _, offence := range protocol.Offences() {
			label := f.T("talk.report.offence_name", "id", offence)
			f.Irreversible(label)
			if c.Button(label) {
				f.Pop()
				t.conn.Request(protocol.Complaint{ID: p.ID, About: offence}, func(f *game.Frame) { f.Toast(f.T("talk.report.sent")) })
				return
			}
		}
		if c.Button(f.T("shell.cancel")) {
			f.Pop()
		}
	}))
}

func termText(f *game.Frame, minutes int) string { return f.T("talk.term", client.Term(minutes)...) }

func (t *Talk) impose(f *game.Frame, p protocol.Person, penalty protocol.Penalty) {
	const hour, day = 60, 24 * 60
	minutes, label, about := 10, f.T("talk.sanction.mute"), f.T("talk.sanction.about_mute", "name", p.Name)
	if penalty == protocol.Ban {
		minutes, label, about = hour, f.T("talk.sanction.ban"), f.T("talk.sanction.about_ban", "name", p.Name)
	}
	f.Push(t.dialog(p.Name, func(f *game.Frame, c *game.Column) {
		c.Text(about)
		game.Choose(c, f.T("talk.sanction.term"), &minutes, func(n int) string { return termText(f, n) }, 10, hour, day, protocol.LongestSanction)
		f.Irreversible(label)
		pressed := c.Buttons(f.T("shell.cancel"), label)
		if pressed >= 0 {
			f.Pop()
		}
		if pressed == 1 {
			t.conn.Request(protocol.Impose{ID: p.ID, Penalty: penalty, Minutes: minutes}, func(f *game.Frame) {
				f.Toast(widgets.Dotted(p.Name, sanctionText(f, protocol.Sanction{Penalty: penalty, Minutes: minutes})))
			})
		}
	}))
}

func sanctionText(f *game.Frame, s protocol.Sanction) string {
	if s.Penalty == protocol.Ban {
		return f.T("talk.sanction.banned", "time", termText(f, s.Minutes))
	}
	return f.T("talk.sanction.muted", "time", termText(f, s.Minutes))
}
