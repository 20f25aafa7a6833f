//go:build !js

package client

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"

	"github.com/coder/websocket"

	"linklings/online/internal/frames"
	"linklings/online/protocol"
)

// errWebServer is for a handshake that a web server answered in the relay's place.
var errWebServer = errors.New("a web server answered")

// reach tries TLS straight to the relay, and then a WebSocket through whatever answered instead.
func (c *Client) reach(ctx context.Context, mayUseLines bool) (net.Conn, way, error) {
	plain, err := c.dialTCP(ctx)
	if err != nil {
		return nil, way{}, err
	}
	const httpsPort = 443
	expectHTTPS := c.config.Invite.HTTPS || c.config.Invite.Port == httpsPort
	config := c.tlsConfig()
	verifyRelay := config.VerifyConnection
	config.VerifyConnection = func(s tls.ConnectionState) error {
		// A relay that is too old names no protocol, and nor do some web servers.
		if s.NegotiatedProtocol == "http/1.1" || s.NegotiatedProtocol == "" && expectHTTPS {
			return errWebServer
		}
		return verifyRelay(s)
	}
	conn, err := c.shake(ctx, plain, config)
	if !errors.Is(err, NotARelay) || ctx.Err() != nil {
		return conn, way{}, err
	}
	return c.dialSocket(ctx, expectHTTPS || errors.Is(err, errWebServer) || isAlert(err), mayUseLines)
}

// isAlert reports whether the other end refused in TLS, as a web server does that has only version 1.2.
func isAlert(err error) bool {
	failed, ok := errors.AsType[*net.OpError](err)
	return ok && failed.Op == "remote error" // crypto/tls exports no type for it
}

func (c *Client) dialTCP(ctx context.Context) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", c.config.Invite.Address())
	if err != nil {
		return nil, fmt.Errorf("%w: %w", Unreachable, err)
	}
	return conn, nil
}

func (c *Client) dialSocket(ctx context.Context, https, mayUseLines bool) (net.Conn, way, error) {
	plain, err := c.dialTCP(ctx)
	if err != nil {
		return nil, way{}, err
	}
	transport := &http.Transport{
		DialContext: func(context.Context, string, string) (net.Conn, error) { return plain, nil },
		// A web server that nobody vouches for still serves to carry TLS to the relay.
		TLSClientConfig: &tls.Config{InsecureSkipVerify: true},
	}
	web, response, err := websocket.Dial(ctx, c.socketURL(https), &websocket.DialOptions{
		HTTPClient:   &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
		Subprotocols: []string{protocol.LinesAllowed, protocol.TLSOnly},
	})
	if err != nil {
		plain.Close()
		return nil, way{}, fmt.Errorf("%w: %w", refusalOfSocket(response), err)
	}
	lines := mayUseLines && web.Subprotocol() == protocol.LinesAllowed && https && c.vouched(response.TLS.PeerCertificates)
	conn, err := c.carry(ctx, frames.Over(web, plain), lines)
	if https && errors.Is(err, KeyChanged) { // the relay's own key may have been seen only because the web server's has lapsed
		err = cmp.Or(c.checkDates(response.TLS.PeerCertificates), err)
	}
	return conn, way{https: https, lines: lines}, err
}

// refusalOfSocket tells a relay that is busy, or down behind its proxy, from some other site.
func refusalOfSocket(response *http.Response) error {
	switch {
	case response == nil:
		return NotARelay
	case response.StatusCode == http.StatusTooManyRequests:
		return Refused{protocol.Refusal{Reason: protocol.RateLimited}}
	case response.StatusCode >= http.StatusInternalServerError:
		return Unreachable
	}
	return NotARelay
}
