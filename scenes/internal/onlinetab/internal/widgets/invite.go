package widgets

import (
	"cmp"
	"strconv"

	"linklings/game"
)

// ShowInvite copies the invite at once, and shows its parts for reading out.
func (k *Kit) ShowInvite(f *game.Frame) {
	entry, watch := k.conn.Codes()
	f.Copy(k.conn.InviteWith(cmp.Or(entry, watch)).String())
	f.Push(game.Dialog(f.T("online.invite.button"), func(f *game.Frame, c *game.Column) {
		entry, watch := k.conn.Codes()
		relay := k.conn.InviteWith("")
		c.Note(f.T("online.invite.about"))
		for _, way := range [][2]string{{f.T("online.invite.play"), entry}, {f.T("online.invite.watch"), watch}} {
			if way[1] != "" && c.Link(way[0], k.conn.Secret(way[1])) {
				f.Copy(k.conn.InviteWith(way[1]).String())
			}
		}
		if c.Link(f.T("online.invite.relay"), k.conn.Secret(relay.Address())) {
			f.Copy(relay.String())
		}
		if relay.Private() {
			c.Note(f.T("online.invite.private", "port", k.conn.Secret(strconv.Itoa(relay.Port))))
		}
		if c.Button(f.T("shell.ok")) {
			f.Pop()
		}
		if !k.conn.App.Options.StreamerMode { // for a system with no clipboard
			c.Note(k.conn.InviteWith(cmp.Or(entry, watch)).String())
		}
	}))
}
