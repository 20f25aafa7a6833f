package relay

import (
	"context"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"linklings/online/internal/frames"
	"linklings/online/protocol"
)

// serveSocket turns a request into a connection like any other. One from another site's page is refused.
func (r *Relay) serveSocket(w http.ResponseWriter, q *http.Request) {
	conn := webConnOf(q)
	if _, inside := conn.RemoteAddr().(socketPeer); inside {
		r.refuseRequest(w, protocol.BadRequest)
		return
	}
	options := &websocket.AcceptOptions{
		Subprotocols: []string{protocol.TLSOnly},
		// Pings and pongs reach no reader of lines, so they are paid for here.
		OnPingReceived: func(ctx context.Context, _ []byte) bool { return conn.pace.Wait(ctx) == nil },
		OnPongReceived: func(ctx context.Context, _ []byte) { _ = conn.pace.Wait(ctx) },
	}
	if protected(q) {
		options.Subprotocols = []string{protocol.LinesAllowed, protocol.TLSOnly}
	}
	web, err := websocket.Accept(w, q, options)
	if err != nil {
		return // it has been answered
	}
	conn.upgraded.Store(true)
	_ = conn.SetDeadline(time.Now().Add(unboundLimit)) // the read fails if this did
	keepOpen := context.AfterFunc(r.ctx, func() { _ = conn.Close() })
	stream, err := frames.Await(frames.Over(web, conn))
	keepOpen()
	switch {
	case err != nil:
		_ = web.CloseNow()
	case stream.Text && !protected(q):
		r.metrics.refused(protocol.Unprotected)
		_ = web.Close(websocket.StatusPolicyViolation, "text frames need HTTPS, or a proxy named by --trusted-proxy")
	default:
		_ = conn.SetDeadline(time.Time{})
		conn.leave()
		secure := conn.site.secure
		if stream.Text {
			secure = nil
		}
		r.accept(socketConn{stream, socketPeer(q.RemoteAddr)}, secure)
	}
}

// socketConn is what a WebSocket carries, from the visitor and not from any proxy.
type socketConn struct {
	net.Conn
	peer socketPeer
}

func (c socketConn) RemoteAddr() net.Addr { return c.peer }

type socketPeer string

func (socketPeer) Network() string  { return "websocket" }
func (p socketPeer) String() string { return string(p) }
