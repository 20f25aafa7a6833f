package client

import (
	"context"
	"net"

	"linklings/online/internal/frames"
	"linklings/online/protocol"
)

// A way is how a relay was reached. The zero one is TLS, straight to it.
type way struct {
	// https is for a WebSocket inside HTTPS.
	https bool
	// lines means that it carries text, so the web server's certificate is what names the relay.
	lines bool
	// exposed is for a game that itself came over plain HTTP. Anyone on the path
	// could have altered it, so it is given no account to lose.
	exposed bool
}

func (c *Client) dialRelay(ctx context.Context) (net.Conn, error) {
	conn, way, err := c.reach(ctx, true)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.way = way
	return conn, nil
}

// socketURL gives the address of the relay's WebSocket.
func (c *Client) socketURL(https bool) string {
	site := c.config.Invite
	site.HTTPS = https
	return "ws" + site.Site()[len("http"):] + protocol.SocketPath
}

// carry makes a connection of a WebSocket: text if that is safe, and otherwise TLS to the relay's own key.
func (c *Client) carry(ctx context.Context, socket frames.Socket, lines bool) (net.Conn, error) {
	stream := &frames.Stream{Socket: socket, Text: lines}
	if !lines {
		return c.shake(ctx, stream, c.tlsConfig())
	}
	c.noteVouched()
	return stream, nil
}
