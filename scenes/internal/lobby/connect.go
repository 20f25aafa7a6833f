package lobby

import (
	"errors"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/online/relay"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/errand"
)

// wake takes up, on the first tick, what the game was doing when it closed.
func (t *Tab) wake(f *game.Frame) {
	stored := t.memory.get()
	var last saves.Relay
	if len(stored.Relays) > 0 && stored.Connected && !t.second {
		last, t.entry = stored.Relays[0], stored.Entry
	}
	switch {
	case t.app.Relay != "":
		t.follow(f, t.app.Relay)
	case stored.Hosting && !t.second:
		t.host()
	case last.Session != "" && !last.Own:
		t.connect(inviteTo(last))
	default:
		return
	}
	if t.survey(); last.Session != "" {
		t.app.Tab = app.OnlineTab
	}
}

func inviteTo(r saves.Relay) protocol.Invite {
	return protocol.Invite{Host: r.Host, Port: r.Port, Pin: r.Pin}
}

// follow acts on an invite as it was typed or pasted.
func (t *Tab) follow(f *game.Frame, text string) {
	invite, err := protocol.ParseInvite(text)
	if err != nil {
		f.Push(game.Notice(inviteProblem(f, err)))
		return
	}
	here := t.state.Relay
	if t.client != nil && (invite.Pin != "" && invite.Pin == here.Pin || invite.Pin == "" && invite.Address() == here.Address()) {
		t.invite.Code = invite.Code
		return
	}
	if t.hosted != nil {
		f.Push(game.Notice(f.T("online.door.still_hosting")))
		return
	}
	t.connect(invite)
}

func inviteProblem(f *game.Frame, err error) string {
	switch {
	case errors.Is(err, protocol.ErrInviteCode):
		return f.T("online.invite.bad_code")
	case errors.Is(err, protocol.ErrInvitePin):
		return f.T("online.invite.bad_pin")
	}
	return f.T("online.invite.bad_address")
}

func (t *Tab) connect(invite protocol.Invite) {
	if old := t.letGo(); old != nil { // it must have stopped before another takes up its seat
		t.attempt(func() error { old.Close(); return nil }, func(*game.Frame) { t.connect(invite) })
		return
	}
	own, second := t.hosted != nil, t.second
	known, found := t.memory.get().Find(invite.Host, invite.Port, invite.Pin)
	if second {
		known.Session = ""
	}
	remember := func(m client.Memory) {
		t.memory.change(func(o *saves.Online) {
			relay := saves.Relay{
				Host: invite.Host, Port: invite.Port, Own: own, Pin: m.Pin, Vouched: m.Vouched, FormerPin: m.FormerPin, HTTPSPort: m.HTTPSPort,
				Session: m.Session, Account: m.Account.ID, AccountName: m.Account.Name, Token: m.Account.Token,
			}
			before, ok := o.Find(relay.Host, relay.Port, relay.Pin)
			if relay.Token == "" && relay.Pin == before.Pin { // another copy of the game may have claimed a name
				relay.Account, relay.AccountName, relay.Token = before.Account, before.AccountName, before.Token
			}
			if second {
				if relay.Session = before.Session; ok {
					relay.Host, relay.Own = before.Host, before.Own
				}
			}
			o.Remember(relay)
			o.Connected = o.Connected || !second
		})
	}
	memory := client.Memory{
		Pin: known.Pin, Vouched: known.Vouched, FormerPin: known.FormerPin, HTTPSPort: known.HTTPSPort, Session: known.Session,
		Account: protocol.Account{ID: known.Account, Name: known.AccountName, Token: known.Token},
	}
	if found {
		remember(memory) // it is now the latest, perhaps at a new address
	}
	t.invite, t.problem = invite, nil
	t.client = client.Connect(client.Config{
		Invite: invite, Name: t.name(), Memory: memory, Remember: remember, Journal: t.app.Store.Journal(), Log: t.app.Log,
	})
}

// letGo forgets the connection, and returns its client, if any, to be closed off
// the frame. That leaves the player's seat to be taken up again.
func (t *Tab) letGo() *client.Client {
	c := t.client
	t.client, t.state, t.form, t.hall = nil, client.State{}, nil, hall{filter: t.hall.filter}
	return c
}

// disconnect goes offline until the player says otherwise, across launches too.
func (t *Tab) disconnect(f *game.Frame) {
	c, h, log := t.letGo(), t.hosted, t.app.Log
	t.hosted = nil
	errand.Run(f, func() error {
		if c != nil {
			c.Close()
		}
		h.close(log, (*relay.Relay).EndHosting)
		return nil
	}, func(*game.Frame) { t.forgetConnection() })
}

func (t *Tab) forgetConnection() {
	if !t.second {
		t.memory.change(func(o *saves.Online) { o.Connected, o.Hosting = false, false })
	}
}

// noteEntry remembers how the player stands in the tournament that they are now in.
func (t *Tab) noteEntry(edit func(*saves.Entry)) {
	if t.state.Tour == nil {
		return
	}
	entry := t.currentEntry()
	edit(&entry)
	if t.entry = entry; !t.second {
		t.memory.change(func(o *saves.Online) { o.Entry = entry })
	}
}

func (t *Tab) currentEntry() saves.Entry {
	if t.entry.Tournament != t.state.Tour.Code {
		return saves.Entry{Tournament: t.state.Tour.Code}
	}
	return t.entry
}

// refresh reads the client's state, and notices that it has stopped.
func (t *Tab) refresh(f *game.Frame) {
	defer t.arrive()
	if t.client == nil {
		return
	}
	if t.state = t.client.State(); t.state.Status == client.Stopped {
		t.problem = t.state.Err
		t.disconnect(f)
		if t.app.Tab != app.OnlineTab || t.seenAt < f.Ticks()-1 {
			f.Toast(f.Explain(t.problem))
		}
	}
}

func (t *Tab) quitWarning(f *game.Frame) string {
	switch {
	case t.hosted != nil:
		return f.T("online.quit.hosting", "others", t.hosted.others())
	case t.state.Tour != nil && t.inPlay():
		return f.T("online.quit.tournament")
	}
	return ""
}
