package lobby

import (
	"cmp"

	"linklings/game"
	"linklings/online/protocol"
)

// codes gives the code that admits players to where the player is, and the
// one that admits only spectators. Either may be unknown.
func (t *Tab) codes() (entry, watch string) {
	s := t.state
	switch {
	case s.Tour == nil && s.Room != nil:
		return s.Room.Code, ""
	case s.Tour == nil:
		return "", ""
	case s.Codes.Entry != "": // they are or were the organiser
		return s.Codes.Entry, s.Codes.Watch
	}
	if joined := t.currentEntry(); joined.WatchOnly {
		return "", joined.Code
	}
	return t.currentEntry().Code, ""
}

func (t *Tab) inviteWith(code string) protocol.Invite {
	invite := t.state.Relay
	if t.hosted != nil {
		invite = t.hosted.invite
	}
	invite.Code = code
	return invite
}

// showInvite copies the invite at once, and shows its parts for reading out.
func (t *Tab) showInvite(f *game.Frame) {
	entry, watch := t.codes()
	f.Copy(t.inviteWith(cmp.Or(entry, watch)).String())
	f.Push(game.Dialog(f.T("online.invite.button"), func(f *game.Frame, c *game.Column) {
		entry, watch := t.codes()
		relay := t.inviteWith("")
		c.Note(f.T("online.invite.about"))
		for _, way := range [][2]string{{f.T("online.invite.play"), entry}, {f.T("online.invite.watch"), watch}} {
			if way[1] != "" && c.Link(way[0], t.secret(way[1])) {
				f.Copy(t.inviteWith(way[1]).String())
			}
		}
		if c.Link(f.T("online.invite.relay"), t.secret(relay.Address())) {
			f.Copy(relay.String())
		}
		if relay.Private() {
			c.Note(f.T("online.invite.private", "port", t.secret(number(relay.Port))))
		}
		if c.Button(f.T("shell.ok")) {
			f.Pop()
		}
		if !t.app.Options.StreamerMode { // for a system with no clipboard
			c.Note(t.inviteWith(cmp.Or(entry, watch)).String())
		}
	}))
}
