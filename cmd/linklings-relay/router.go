package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/netip"

	"linklings/online/protocol"
	"linklings/online/reach"
	"linklings/online/router"
)

// invitePlayers prints the invite. With --open-router that waits for the router's answer.
func (c *commandLine) invitePlayers(stopped context.Context, invite protocol.Invite, log *slog.Logger) (closeRouter func(), err error) {
	if !c.OpenRouter {
		fmt.Println(invite.Link())
		if invite.Private() {
			fmt.Printf("This invite is good for this network only. For players elsewhere, give --open-router, or forward TCP port %d to this machine and give --public-address.\n", invite.Port)
		}
		return func() {}, nil
	}
	listening, err := c.forwardedTo(invite)
	if err != nil {
		return nil, err
	}
	given, err := reach.CleanAddress(c.PublicAddress)
	if err != nil {
		return nil, fmt.Errorf("--public-address: %w", err)
	}
	forwarding := router.Forward(listening, log)
	go printRouterNews(stopped, forwarding, reach.Home{Local: invite, Given: given})
	return forwarding.Close, nil
}

// printRouterNews prints the invite and how the router stands, whenever either changes.
func printRouterNews(stopped context.Context, forwarding *router.Forwarding, home reach.Home) {
	told := ""
	for {
		select {
		case <-stopped.Done():
			return
		case <-forwarding.Changed():
		}
		home.Router = forwarding.Status()
		news := home.Invite(reach.Best).Link() + "\n" + routerAdvice(home)
		if news != told {
			told = news
			fmt.Println(news)
		}
	}
}

// forwardedTo gives the address that the router is to lead to, as --listen and --lan-bind narrow it.
func (c *commandLine) forwardedTo(invite protocol.Invite) (netip.AddrPort, error) {
	listening, err := net.ResolveTCPAddr("tcp", c.Listen)
	if err != nil {
		return netip.AddrPort{}, err
	}
	bind, err := netip.ParseAddr(cmp.Or(c.LANBind, "0.0.0.0"))
	if err != nil {
		return netip.AddrPort{}, fmt.Errorf("--lan-bind %q is not an IP address", c.LANBind)
	}
	own := listening.AddrPort().Addr().Unmap()
	if bind.IsLoopback() || !own.IsValid() || own.IsUnspecified() {
		own = bind
	}
	return netip.AddrPortFrom(own, uint16(cmp.Or(listening.Port, invite.Port))), nil
}

func routerAdvice(home reach.Home) string {
	r := home.Router
	port, outside := r.Inside.Port(), r.Outside.Addr()
	forward := fmt.Sprintf("Turn UPnP on in the router's settings, or forward TCP port %d to %s and give --public-address.", port, r.Inside.Addr())
	var advice string
	switch r.State {
	case reach.Open:
		return fmt.Sprintf("The router forwards %s to this machine until the relay stops.", r.Outside)
	case reach.Direct:
		return "This machine has a public address, so there is no router to open."
	case reach.Confined:
		advice = "No router was asked, because --lan-bind or --listen keeps the relay to this machine."
	case reach.NoRouter:
		advice = "This machine's network has no router that leads to the internet."
	case reach.NoAnswer:
		advice = "The router did not answer by UPnP or NAT-PMP. " + forward
	case reach.Refused:
		advice = "The router refused to open a port. " + forward
	case reach.NoAddress:
		advice = "The router has no public address: it is offline, or behind another router or your provider's. " +
			fmt.Sprintf("If that other router is yours, forward TCP port %d on both and give --public-address.", port)
	case reach.BehindRouter:
		advice = fmt.Sprintf("The router's outside address, %s, is private: there is another router beyond it. ", outside) +
			fmt.Sprintf("If that one is yours, have it forward TCP port %d to %s port %d, and give --public-address.", port, outside, r.Outside.Port())
	case reach.CarrierGrade:
		advice = fmt.Sprintf("Your provider shares one public address among many homes (carrier-grade NAT: yours is %s), so forwarding a port cannot help.", outside)
	}
	advice += fmt.Sprintf("\nPlayers elsewhere can also come through a tunnel to port %d: give its address as --public-address.", port)
	if r.IPv6.IsValid() && home.Given == "" {
		advice += "\nThose who have IPv6 can use this invite, if the router's firewall lets the port in: " + home.Invite(reach.IPv6).Link()
	}
	return advice
}
