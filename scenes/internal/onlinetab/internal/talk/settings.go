package talk

import (
	"linklings/game"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

func (t *Talk) showSettings(f *game.Frame) {
	t.conn.Notify(protocol.IgnoreQuery{})
	if inCharge(&t.conn.State) {
		t.conn.Notify(protocol.SanctionQuery{})
	}
	f.Push(t.dialog(f.T("talk.settings.title"), func(f *game.Frame, c *game.Column) {
		memory := t.conn.Memory.Get()
		chat, challenges := !memory.NoChat, !memory.NoChallenges
		if c.Toggle(f.T("talk.settings.chat"), &chat) {
			t.conn.Memory.Change(func(o *saves.Online) { o.NoChat = !chat })
		}
		if c.Toggle(f.T("talk.settings.challenges"), &challenges) {
			t.conn.Memory.Change(func(o *saves.Online) { o.NoChallenges = !challenges })
		}
		t.ui.MuteToggle(f, c)
		t.listTable(f, c)
		t.listIgnored(f, c)
		t.listSanctions(f, c)
		if c.Button(f.T("shell.ok")) {
			f.Pop()
		}
	}))
}

// listTable is the way to someone who has said nothing.
func (t *Talk) listTable(f *game.Frame, c *game.Column) {
	s := &t.conn.State
	if s.Room == nil {
		return
	}
	headed := false
	row := func(p protocol.Person) {
		if p.ID == s.You.ID || p.Bot {
			return
		}
		if !headed {
			headed = true
			c.Heading(f.T("talk.settings.here"))
		}
		if c.Link(p.Name, "→") {
			t.ShowPerson(f, p)
		}
	}
	for _, seat := range s.Room.Players {
		row(seat.Person)
	}
	for _, p := range s.Room.Spectators {
		if !s.Battling() { // a name can be advice
			row(p)
		}
	}
}

func (t *Talk) listIgnored(f *game.Frame, c *game.Column) {
	ignored := t.conn.State.Talk.Ignored
	if len(ignored) > 0 {
		c.Heading(f.T("talk.settings.ignored"))
	}
	for _, person := range ignored {
		undo := f.T("talk.settings.unmute")
		if person.Block {
			undo = f.T("talk.settings.unblock")
		}
		if c.Link(widgets.Dotted(undo, person.Name), "") {
			t.conn.Request(protocol.IgnoreQuery{Drop: person.Number}, func(*game.Frame) { t.followAgain() })
		}
	}
}

func (t *Talk) listSanctions(f *game.Frame, c *game.Column) {
	sanctions := t.conn.State.Talk.Sanctions
	if len(sanctions) == 0 || !inCharge(&t.conn.State) {
		return
	}
	c.Heading(f.T("talk.settings.sanctions"))
	for _, s := range sanctions {
		if c.Link(widgets.Dotted(f.T("talk.settings.lift"), s.Name), sanctionText(f, s)) {
			t.conn.Request(protocol.SanctionQuery{Lift: s.Number}, nil)
		}
	}
}
