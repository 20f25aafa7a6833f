// Package connection looks after the game's one connection to a relay, whatever
// is on screen: making and ending it, its state, its requests, and what is
// remembered of it between launches. It draws no page.
package connection

import (
	"context"
	"errors"
	"strconv"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/online/reach"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/errand"
)

// A Connection is the game's place online. It outlives each client that it makes.
type Connection struct {
	App *app.App
	// Context ends when the game does.
	Context context.Context
	// Tasks are finished whichever scene is on screen, and the game waits for them as it ends.
	Tasks  game.Tasks
	Memory *Memory

	Client *client.Client // nil while offline
	State  State
	// Venue is the code of the room or tournament that the player is in, or "".
	Venue string
	// Invite is the one being followed; its code is used up on connecting.
	Invite  protocol.Invite
	Problem error  // why the last connection ended
	Hosted  Hosted // nil unless the relay runs in this game

	events  Events
	host    Host
	router  reach.Status // as the host was last told
	awaited int          // how many tasks the player is waiting for
	entry   saves.Entry  // to the player's latest tournament
	unread  error        // why the memory could not be read
	// unnamed is the invite that waits for the player's name, or nil.
	unnamed *protocol.Invite
	// afterName is what was to follow that connection, or nil.
	afterName func(*game.Frame)
	// second marks a second copy of the game on one data folder. It is a player
	// of its own, and neither takes up nor stores a seat.
	second bool
}

// Events tell the pages when what they hold has gone out of date.
type Events struct {
	Moved    func()            // the player entered or left a venue
	Released func()            // the client is no longer in use
	Failed   func(*game.Frame) // it stopped by itself, because of Problem
}

// New makes a connection that is offline. host is nil in a build that cannot host.
func New(a *app.App, host Host, events Events) *Connection {
	ctx, cancel := context.WithCancel(context.Background())
	conn := &Connection{App: a, Context: ctx, host: host, events: events}
	conn.Memory, conn.unread = readMemory(a.Store)
	conn.writeMemoryAsItChanges()
	unlock, err := a.Store.ClaimOnline()
	conn.second = errors.Is(err, saves.InUse)
	if err == nil {
		a.OnClose(unlock)
	}
	a.WarnBeforeQuit(conn.quitWarning)
	a.OnClose(func() {
		cancel()
		conn.close()
	})
	return conn
}

func (conn *Connection) close() {
	conn.Tasks.Wait()
	if c := conn.release(); c != nil {
		c.Close()
	}
	if conn.Hosted != nil {
		conn.Hosted.Close()
	}
	if err := conn.Memory.write(); err != nil {
		conn.App.Log.Warn("online play was not remembered", "error", err)
	}
}

// Resume goes back online if the game was closed in a venue or while hosting,
// or was started with an invite. It reports whether that was so.
func (conn *Connection) Resume(f *game.Frame) bool {
	if conn.unread != nil {
		f.Toast(f.Explain(conn.unread))
	}
	stored := conn.Memory.Get()
	var last saves.Relay
	if len(stored.Relays) > 0 && stored.Connected && !conn.second {
		last, conn.entry = stored.Relays[0], stored.Entry
	}
	switch {
	case conn.App.Relay != "":
		conn.Follow(f, conn.App.Relay)
	case stored.Hosting && !conn.second && conn.CanHost():
		conn.resumeHosting()
	case last.Session != "" && !last.Own:
		conn.Connect(InviteTo(last))
	default:
		return false
	}
	if last.Session != "" {
		conn.App.Tab = app.OnlineTab
	}
	return true
}

// InviteTo gives the invite to a relay that is remembered.
func InviteTo(r saves.Relay) protocol.Invite {
	return protocol.Invite{Host: r.Host, Port: r.Port, Pin: r.Pin}
}

// Follow acts on an invite as it was typed or pasted.
func (conn *Connection) Follow(f *game.Frame, text string) {
	invite, err := protocol.ParseInvite(text)
	if err != nil {
		f.Push(game.Notice(InviteProblem(f, err)))
		return
	}
	here := conn.State.Relay
	if conn.Client != nil && (invite.Pin != "" && invite.Pin == here.Pin || invite.Pin == "" && invite.Address() == here.Address()) {
		conn.Invite.Code = invite.Code
		return
	}
	if conn.App.InBrowser() && text != conn.App.Relay { // a page may reach only the relay that served it
		f.Push(game.Notice(f.T("online.browser.other_relay")))
		return
	}
	if conn.Hosted != nil {
		f.Push(game.Notice(f.T("online.door.still_hosting")))
		return
	}
	conn.Connect(invite)
}

// InviteProblem words why an invite could not be read.
func InviteProblem(f *game.Frame, err error) string {
	switch {
	case errors.Is(err, protocol.ErrInviteCode):
		return f.T("online.invite.bad_code")
	case errors.Is(err, protocol.ErrInvitePin):
		return f.T("online.invite.bad_pin")
	}
	return f.T("online.invite.bad_address")
}

// Connect replaces any connection with one to the relay of an invite.
func (conn *Connection) Connect(invite protocol.Invite) {
	if old := conn.release(); old != nil { // it must have stopped before another takes up its seat
		conn.Attempt(func() error { old.Close(); return nil }, func(*game.Frame) { conn.Connect(invite) })
		return
	}
	known, _ := conn.Memory.Get().Find(invite.Host, invite.Port, invite.Pin)
	stranger := known.Account == "" && known.Session == ""
	if stranger && !conn.ChoseName() && conn.App.Replay == "" {
		conn.unnamed = &invite
		return
	}
	conn.dial(invite)
}

// AwaitsName reports that a connection waits for the player to be asked their name.
func (conn *Connection) AwaitsName() bool { return conn.unnamed != nil }

// Named makes that connection, whether or not they gave one.
func (conn *Connection) Named(f *game.Frame) {
	conn.dial(*conn.unnamed)
	if then := conn.afterName; then != nil {
		conn.afterName = nil
		then(f)
	}
}

// onceNamed calls then now, or after the question of the player's name if that is still to come.
func (conn *Connection) onceNamed(f *game.Frame, then func(*game.Frame)) {
	if conn.AwaitsName() {
		conn.afterName = then
		return
	}
	then(f)
}

func (conn *Connection) dial(invite protocol.Invite) {
	conn.unnamed = nil
	own, second := conn.Hosted != nil, conn.second
	known, found := conn.Memory.Get().Find(invite.Host, invite.Port, invite.Pin)
	if second {
		known.Session = ""
	}
	if conn.SecondPlayer() {
		known.Account, known.AccountName, known.Token = "", "", ""
	}
	remember := func(m client.Memory) {
		conn.Memory.Change(func(o *saves.Online) {
			relay := saves.Relay{
				Host: invite.Host, Port: invite.Port, Own: own, Pin: m.Pin, Vouched: m.Vouched, FormerPin: m.FormerPin,
				Session: m.Session, Account: m.Account.ID, AccountName: m.Account.Name, Token: m.Account.Token,
			}
			before, ok := o.Find(relay.Host, relay.Port, relay.Pin)
			unnamed := relay.Token == "" || relay.Account == "" && before.Account != ""
			if unnamed && relay.Pin == before.Pin { // another copy of the game may have claimed a name
				relay.Account, relay.AccountName, relay.Token = before.Account, before.AccountName, before.Token
			}
			if second {
				relay.Session = before.Session
				if ok {
					relay.Host, relay.Own = before.Host, before.Own
				}
			}
			o.Remember(relay)
			o.Connected = o.Connected || !second
		})
	}
	remembered := client.Memory{
		Pin: known.Pin, Vouched: known.Vouched, FormerPin: known.FormerPin, Session: known.Session,
		Account: protocol.Account{ID: known.Account, Name: known.AccountName, Token: known.Token},
	}
	if found {
		remember(remembered) // it is now the latest, perhaps at a new address
	}
	conn.Invite, conn.Problem = invite, nil
	config := client.Config{Invite: invite, Name: conn.App.ChosenName(), Memory: remembered, Remember: remember, Log: conn.App.Log, Replays: conn.App.Store}
	config.Device = conn.device()
	config.Claim = conn.ChoseName() && !conn.SecondPlayer()
	if !conn.App.InBrowser() {
		config.Journal = conn.App.Store.Journal()
	}
	conn.Client = client.Connect(config)
}

// release forgets the connection, and returns its client, if any, to be closed off
// the frame. That leaves the player's seat to be taken up again.
func (conn *Connection) release() *client.Client {
	c := conn.Client
	conn.Client, conn.State = nil, State{}
	conn.events.Released()
	return c
}

// Disconnect goes offline until the player says otherwise, across launches too.
func (conn *Connection) Disconnect(f *game.Frame) {
	c, relay := conn.release(), conn.Hosted
	conn.Hosted = nil
	errand.Run(f, func() error {
		if c != nil {
			c.Close()
		}
		if relay != nil {
			relay.End()
		}
		return nil
	}, func(*game.Frame) { conn.forgetConnection() })
}

func (conn *Connection) forgetConnection() {
	if !conn.second {
		conn.Memory.Change(func(o *saves.Online) { o.Connected, o.Hosting = false, false })
	}
}

// Refresh reads the client's state, and notices that it has stopped.
func (conn *Connection) Refresh(f *game.Frame) {
	defer conn.noticeMove()
	if conn.Client == nil {
		return
	}
	conn.State = State{conn.Client.State()}
	if conn.State.Status == client.Stopped {
		conn.Problem = conn.State.Err
		conn.Disconnect(f)
		conn.events.Failed(f)
	}
}

func (conn *Connection) noticeMove() {
	code := ""
	if s := conn.State; s.Tour != nil {
		code = s.Tour.Code
	} else if s.Room != nil {
		code = s.Room.Code
	}
	if code != conn.Venue {
		conn.Venue = code
		conn.events.Moved()
	}
}

func (conn *Connection) quitWarning(f *game.Frame) string {
	switch {
	case conn.Hosted != nil:
		return f.T("online.quit.hosting", "others", strconv.Itoa(conn.Hosted.Others()))
	case conn.State.Tour != nil && conn.State.InPlay():
		return f.T("online.quit.tournament")
	}
	return ""
}

// Secret hides an address or a code in streamer mode.
func (conn *Connection) Secret(text string) string {
	if conn.App.Options.StreamerMode && text != "" {
		return "••••••"
	}
	return text
}
