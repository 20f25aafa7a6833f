package widgets

import (
	"strconv"
	"strings"

	"linklings/game"
	"linklings/online/reach"
	"linklings/scenes/internal/onlinetab/internal/connection"
)

// AskWhoIsComing starts hosting. Only an invitation to friends elsewhere opens the router.
func AskWhoIsComing(f *game.Frame, conn *connection.Connection) {
	f.Push(game.Dialog(f.T("online.host.who"), func(f *game.Frame, c *game.Column) {
		if c.Button(f.T("online.host.network")) {
			f.Pop()
			conn.HostFor(connection.ThisNetwork, nil)
		}
		c.Note(f.T("online.host.network_about"))
		c.Space(3)
		if c.Button(f.T("online.host.elsewhere")) {
			f.Pop()
			conn.HostFor(connection.Elsewhere, func(f *game.Frame) { showInvite(f, conn) })
		}
		c.Note(f.T("online.host.elsewhere_about"))
	}))
}

// AddressField adds the row for the player's public or tunnel address.
func AddressField(f *game.Frame, c *game.Column, conn *connection.Connection) {
	address := conn.GivenAddress()
	if c.Field(f.T("online.door.public"), &address, addressEntry(f, conn)) {
		_ = conn.GiveAddress(address) // the entry has checked it
	}
}

func addressEntry(f *game.Frame, conn *connection.Connection) game.Entry {
	problem := f.T("online.door.bad_public")
	return game.Entry{Secret: conn.App.Options.StreamerMode, Check: func(text string) string {
		if _, err := reach.CleanAddress(text); err != nil {
			return problem
		}
		return ""
	}}
}

// hostRows offer the other ways to the relay in this game.
func (d *inviteDialog) hostRows(f *game.Frame, c *game.Column, home reach.Home) {
	switch {
	case d.route != reach.Best || home.Router.State == reach.Unasked && home.Given == "":
		if c.Button(f.T("online.invite.elsewhere")) {
			d.conn.InviteElsewhere()
			d.choose(d.admits, reach.Best)
		}
	case home.Invite(reach.Best) != home.Local: // not every router leads its outside address back in
		d.routeRow(c, f.T("online.invite.network"), home, reach.Local)
	}
	d.addressRow(f, c)
}

// addressRow takes the host's public or tunnel address, pasted or typed.
func (d *inviteDialog) addressRow(f *game.Frame, c *game.Column) {
	give := func(f *game.Frame, text string) {
		if d.conn.GiveAddress(text) != nil {
			f.Push(game.Notice(f.T("online.door.bad_public")))
			return
		}
		d.choose(d.admits, reach.Best)
	}
	labels := []string{f.T("online.router.paste"), f.T("online.router.type")}
	if d.conn.GivenAddress() != "" {
		labels[1] = f.T("online.router.remove")
	}
	switch pressed := c.Buttons(labels...); {
	case pressed == 0:
		f.Paste(func(f *game.Frame, text string) {
			if strings.TrimSpace(text) == "" {
				f.Push(game.Notice(f.T("online.door.bad_public")))
				return
			}
			give(f, text)
		})
	case pressed == 1 && d.conn.GivenAddress() != "":
		give(f, "")
	case pressed == 1:
		entry := addressEntry(f, d.conn)
		entry.Title, entry.Done = f.T("online.door.public"), give
		f.Push(game.NewEntry(entry))
	}
}

func (d *inviteDialog) routeRow(c *game.Column, label string, home reach.Home, route reach.Route) {
	if c.Link(label, d.conn.Secret(home.Invite(route).Host)) {
		d.choose(d.admits, route)
	}
}

// explainFailure says why friends elsewhere cannot get in, and what would let them.
func (d *inviteDialog) explainFailure(f *game.Frame, c *game.Column, home reach.Home) {
	router, secret := home.Router, d.conn.Secret
	args := []string{
		"port", secret(strconv.Itoa(home.Local.Port)), "inside", secret(home.Invite(reach.Local).Host),
		"outside", secret(router.Outside.Addr().String()), "outside_port", secret(strconv.Itoa(int(router.Outside.Port()))),
	}
	c.Warn(f.T("online.router.shut") + " " + f.T("online.router.cause."+string(router.State), args...))
	c.Text(f.T("online.router.cure."+string(router.State), args...))
	c.Text(f.T("online.router.tunnel", args...))
	d.addressRow(f, c)
	if router.IPv6.IsValid() {
		d.routeRow(c, f.T("online.router.ipv6"), home, reach.IPv6)
	}
	d.routeRow(c, f.T("online.invite.network"), home, reach.Local)
}
