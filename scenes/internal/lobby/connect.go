package lobby

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/app"
)

// wake takes up, on the first tick, what the game was doing when it closed.
func (t *Tab) wake(f *game.Frame) {
	var err error
	if t.stored, err = t.app.Store.Online(); err != nil {
		f.Toast(f.Explain(err))
	}
	var last saves.Relay
	if len(t.stored.Relays) > 0 && t.stored.Connected && !t.second {
		last = t.stored.Relays[0]
	}
	switch {
	case t.app.Relay != "":
		t.follow(f, t.app.Relay)
	case t.stored.Hosting && !t.second:
		t.host(f)
	case last.Session != "" && !last.Own:
		t.connect(f, inviteTo(last))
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

// name is the player's online name, which is made up and stored on first use.
func (t *Tab) name(f *game.Frame) string {
	if len(protocol.CleanText(t.app.Options.OnlineName, protocol.MaxName)) < protocol.MinName {
		name := fmt.Sprintf("%s#%03d", t.trainerName(), rand.IntN(1000))
		t.app.SetOptions(f, func(o *saves.Options) { o.OnlineName = name })
	}
	return protocol.CleanText(t.app.Options.OnlineName, protocol.MaxName)
}

func (t *Tab) trainerName() string {
	slots, _ := t.app.Store.Slots(saves.Shelf{Edition: t.app.Content.Edition}) // any name will do
	for _, slot := range slots {
		if slot.Save != nil {
			if name := protocol.CleanText(slot.Save.State.Name, protocol.MaxName-len("#000")); name != "" {
				return name
			}
		}
	}
	return "Trainer"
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
	t.connect(f, invite)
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

func (t *Tab) connect(f *game.Frame, invite protocol.Invite) {
	t.hangUp()
	store, log, own, second := t.app.Store, t.app.Log, t.hosted != nil, t.second
	t.stored, _ = store.Online() // wake has told of a file that cannot be read
	known, found := t.stored.Find(invite.Host, invite.Port, invite.Pin)
	if second {
		known.Session = ""
	}
	remember := func(m client.Memory) {
		relay := saves.Relay{
			Host: invite.Host, Port: invite.Port, Own: own, Pin: m.Pin, Vouched: m.Vouched, HTTPSPort: m.HTTPSPort,
			Session: m.Session, Account: m.Account.ID, AccountName: m.Account.Name, Token: m.Account.Token,
		}
		_, err := store.UpdateOnline(func(o *saves.Online) {
			if first, ok := o.Find(relay.Host, relay.Port, relay.Pin); second && ok {
				relay.Host, relay.Own, relay.Session = first.Host, first.Own, first.Session
			} else if second {
				relay.Session = ""
			}
			o.Remember(relay)
			o.Connected = o.Connected || !second
		})
		if err != nil {
			log.Warn("the relay was not remembered", "error", err)
		}
	}
	memory := client.Memory{
		Pin: known.Pin, Vouched: known.Vouched, HTTPSPort: known.HTTPSPort, Session: known.Session,
		Account: protocol.Account{ID: known.Account, Name: known.AccountName, Token: known.Token},
	}
	if found {
		remember(memory) // it is now the latest, perhaps at a new address
	}
	t.invite, t.problem = invite, nil
	t.client = client.Connect(client.Config{
		Invite: invite, Name: t.name(f), Memory: memory, Remember: remember, Journal: store.Journal(), Log: log,
	})
}

// hangUp leaves the player's seat, if they have one, to be taken up again.
func (t *Tab) hangUp() {
	if t.client != nil {
		t.client.Close()
	}
	t.client, t.state, t.form, t.hall = nil, client.State{}, nil, hall{filter: t.hall.filter}
}

// disconnect goes offline until the player says otherwise, across launches too.
func (t *Tab) disconnect(f *game.Frame) {
	t.hangUp()
	t.hosted.close(t.app.Log)
	t.hosted = nil
	t.store(f, func(o *saves.Online) {
		if !t.second {
			o.Connected, o.Hosting = false, false
		}
	})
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
