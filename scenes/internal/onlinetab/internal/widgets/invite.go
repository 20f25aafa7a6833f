package widgets

import (
	"cmp"
	"strconv"

	"linklings/game"
	"linklings/online/protocol"
	"linklings/online/reach"
	"linklings/scenes/internal/onlinetab/internal/connection"
)

// An admission is what a link lets its holder into.
type admission int

const (
	toVenue admission = iota // or to the relay, if the player is in none
	toWatch
	toRelay
)

// An inviteDialog shows one link at a time, as text and as a QR code, and copies each that it shows.
type inviteDialog struct {
	conn   *connection.Connection
	admits admission
	route  reach.Route
	copied string // the link on show
	qr     qrCode
}

// ShowInvite opens the invite to where the player is.
func (k *Kit) ShowInvite(f *game.Frame) { showInvite(f, k.conn) }

func showInvite(f *game.Frame, conn *connection.Connection) {
	d := &inviteDialog{conn: conn}
	f.Push(game.Dialog(f.T("online.invite.button"), d.run))
}

func (d *inviteDialog) run(f *game.Frame, c *game.Column) {
	if d.conn.Client == nil && !d.conn.Busy() {
		f.Pop()
		return
	}
	// Until the router is open, the only link is one that friends elsewhere cannot use.
	home := d.conn.Home()
	waitsOnRouter := d.route == reach.Best && home.Given == ""
	switch {
	case waitsOnRouter && home.Router.State == reach.Asking:
		c.Text(f.T("online.router.asking"))
		c.Space(3)
	case waitsOnRouter && home.Router.State.Failed():
		d.explainFailure(f, c, home)
	default:
		d.showLink(f, c, home)
	}
	if c.Button(f.T("shell.ok")) {
		f.Pop()
	}
}

func (d *inviteDialog) invite() protocol.Invite {
	invite := d.conn.InviteWith("")
	if d.route != reach.Best {
		invite = d.conn.Home().Invite(d.route)
	}
	entry, watch := d.conn.Codes()
	invite.Code = map[admission]string{toVenue: cmp.Or(entry, watch), toWatch: watch}[d.admits]
	return invite
}

func (d *inviteDialog) showLink(f *game.Frame, c *game.Column, home reach.Home) {
	invite := d.invite()
	link := invite.Link()
	if link != d.copied {
		d.copied, d.qr = link, newQRCode(link)
		f.Copy(link)
	}
	who := d.whoCanUse(f, home, invite)
	if d.conn.App.Options.StreamerMode {
		c.Text(f.T("online.invite.hidden") + " " + who)
	} else {
		d.drawLink(f, c, d.whatItIsFor(f, invite)+" "+who, link)
	}

	entry, watch := d.conn.Codes()
	if entry != "" && c.Link(f.T("online.invite.play"), d.conn.Secret(entry)) {
		d.choose(toVenue, d.route)
	}
	if watch != "" && c.Link(f.T("online.invite.watch"), d.conn.Secret(watch)) {
		d.choose(toWatch, d.route)
	}
	if c.Link(f.T("online.invite.relay"), d.conn.Secret(invite.Address())) {
		d.choose(toRelay, d.route)
	}
	if d.conn.Hosted != nil {
		d.hostRows(f, c, home)
	}
}

// choose shows another link, or copies the same one again.
func (d *inviteDialog) choose(admits admission, route reach.Route) {
	d.admits, d.route, d.copied = admits, route, ""
}

// drawLink spells the link out too, for a system with no clipboard.
func (d *inviteDialog) drawLink(f *game.Frame, c *game.Column, about, link string) {
	const gap = 6
	side := d.qr.side()
	width := c.Width() - side - gap
	code, words := game.CutLeft(c.Row(max(side, f.Height(about, width)+f.Height(link, width)+2)), side+gap)
	d.qr.draw(f, code.Min)
	y := words.Min.Y + 2
	y += f.Paragraph(words.Min.X, y, width, game.Ink1, about)
	f.Paragraph(words.Min.X, y, width, game.Ink2, link)
}

func (d *inviteDialog) whatItIsFor(f *game.Frame, invite protocol.Invite) string {
	switch _, watch := d.conn.Codes(); invite.Code {
	case "":
		return f.T("online.invite.about")
	case watch:
		return f.T("online.invite.about_watch")
	}
	return f.T("online.invite.about_play")
}

func (d *inviteDialog) whoCanUse(f *game.Frame, home reach.Home, invite protocol.Invite) string {
	switch {
	case invite.Private():
		return f.T("online.invite.private")
	case d.route == reach.IPv6:
		return f.T("online.invite.ipv6", "port", d.conn.Secret(strconv.Itoa(invite.Port)))
	case home.Given != "":
		return f.T("online.invite.given")
	case home.Router.State == reach.Open:
		return f.T("online.invite.router_open")
	}
	return ""
}
