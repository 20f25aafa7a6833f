package client

import (
	"context"
	"fmt"
	"net"
	"syscall/js"

	"linklings/online/internal/frames"
	"linklings/online/protocol"
)

// reach opens a WebSocket, which is all that a browser has.
func (c *Client) reach(ctx context.Context, mayUseLines bool) (net.Conn, way, error) {
	https := js.Global().Get("location").Get("protocol").String() == "https:"
	socket, allowed, err := frames.Dial(ctx, c.socketURL(https), protocol.LinesAllowed, protocol.TLSOnly)
	if err != nil {
		return nil, way{}, fmt.Errorf("%w: %w", Unreachable, err)
	}
	// Over HTTPS the browser has checked the certificate.
	lines := mayUseLines && allowed == protocol.LinesAllowed && https && c.config.Invite.Pin == ""
	conn, err := c.carry(ctx, socket, lines)
	return conn, way{https: https, lines: lines, exposed: !https}, err
}
