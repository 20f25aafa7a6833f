package nearby

import (
	"context"
	"crypto/tls"
	"fmt"
	"net/netip"
	"time"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/onlinetab/internal/connection"
)

const handshakeLimit = 10 * time.Second

// join has the relay prove its key first. An answer to a search proves nothing, so it carries no pin.
func join(conn *connection.Connection, address netip.AddrPort) {
	invite := protocol.Invite{Host: address.Addr().String(), Port: int(address.Port())}
	conn.Attempt(func() (err error) {
		invite.Pin, err = provenPin(conn.Context, address)
		return err
	}, func(*game.Frame) { conn.Connect(withoutOverriding(conn.Memory.Get(), invite)) })
}

func provenPin(ctx context.Context, address netip.AddrPort) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, handshakeLimit)
	defer cancel()
	// Nothing is sent: the key is only read, and judged afterwards.
	dialer := tls.Dialer{Config: &tls.Config{MinVersion: tls.VersionTLS13, InsecureSkipVerify: true}}
	stream, err := dialer.DialContext(ctx, "tcp", address.String())
	if err != nil {
		return "", fmt.Errorf("%w: %w", client.Unreachable, err)
	}
	defer stream.Close()
	return protocol.PinOf(stream.(*tls.Conn).ConnectionState().PeerCertificates[0]), nil
}

// withoutOverriding drops a stranger's pin at an address where the player trusts
// another, which the client then holds the relay to. A relay that the player
// knows keeps its pin, and so their account, at whatever address it is found.
func withoutOverriding(stored saves.Online, found protocol.Invite) protocol.Invite {
	_, keyKnown := stored.Find(found.Host, found.Port, found.Pin)
	_, addressKnown := stored.Find(found.Host, found.Port, "")
	if addressKnown && !keyKnown {
		found.Pin = ""
	}
	return found
}
