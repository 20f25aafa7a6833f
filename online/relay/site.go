package relay

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"linklings/online/protocol"
	"linklings/online/relay/internal/socket"
)

const (
	maxHeader = 16 << 10
	maxBody   = 4 << 10
	// webTimeout is how long a request may take to arrive.
	webTimeout = 20 * time.Second
	// webIdle is short, since a browser keeps several connections and a school shares one cap.
	webIdle = 10 * time.Second
	// pageConnections caps those on the relay's port, which take memory and files on top of the players'.
	pageConnections = 4096
	// operatorConnections caps each of the operator's own ports.
	operatorConnections = 64
)

// site serves HTTP on the connections that it is given, within its limits. It is
// its own server's listener.
type site struct {
	relay   *Relay
	handler http.Handler
	// secure is for the TLS inside a WebSocket.
	secure *tls.Config
	// connections counts a proxy's only in the total, so requests counts those under way through one.
	connections, requests *gate
	// allowance is nil for a site with no limit on its rate.
	allowance *allowances
	arrivals  chan net.Conn
}

// openSite makes ready for those on the relay's port who speak HTTP.
func (r *Relay) openSite(secure *tls.Config) {
	places := newGate(min(r.limits.Connections, pageConnections), r.limits.ConnectionsPerAddress)
	r.site = (&site{relay: r, handler: r.api(), secure: secure, connections: places, allowance: r.visits}).start()
}

// serveOperator serves HTTP and HTTPS with places of their own, which players cannot use up.
func (r *Relay) serveOperator(listener net.Listener, handler http.Handler, secure *tls.Config) {
	places, sniffing := newGate(operatorConnections, operatorConnections), newGate(operatorConnections, operatorConnections)
	own := (&site{relay: r, handler: handler, secure: secure, connections: places}).start()
	r.acceptFrom(listener, func(conn net.Conn) {
		if !sniffing.enter(everyone) {
			_ = conn.Close()
			return
		}
		r.serving.Go(func() {
			defer sniffing.leave(everyone)
			caller := r.sockets.Wrap(conn, secure)
			patience, giveUp := context.WithTimeout(r.ctx, webTimeout)
			defer giveUp()
			context.AfterFunc(patience, caller.Close)
			if web := caller.Sniff(); web != nil {
				own.take(web, web.TLS)
			}
		})
	})
}

// start serves until the relay is closed.
func (s *site) start() *site {
	r := s.relay
	s.arrivals = make(chan net.Conn)
	s.requests = newGate(s.connections.most, s.connections.mostEach)
	server := &http.Server{
		Handler: http.MaxBytesHandler(s, maxBody), ReadTimeout: webTimeout, IdleTimeout: webIdle, MaxHeaderBytes: maxHeader,
		ErrorLog: slog.NewLogLogger(r.log.Handler(), slog.LevelDebug),
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, webConnKey{}, conn)
		},
	}
	r.serving.Go(func() {
		_ = server.Serve(s) // it ends when the relay stops
		_ = server.Close()
	})
	return s
}

func (s *site) Accept() (net.Conn, error) {
	select {
	case conn := <-s.arrivals:
		return conn, nil
	case <-s.relay.ctx.Done():
		return nil, net.ErrClosed
	}
}

func (*site) Close() error   { return nil }
func (*site) Addr() net.Addr { return &net.TCPAddr{} }

// take serves a connection, or closes it if there are too many. state is nil for one in clear.
func (s *site) take(conn net.Conn, state *tls.ConnectionState) {
	r := s.relay
	place := r.proxies.placeOf(conn.RemoteAddr())
	if !s.connections.enter(place) {
		r.metrics.refused(protocol.RelayFull)
		_ = conn.Close()
		return
	}
	web := &webConn{
		Conn: conn, site: s, tls: state, proxy: r.proxies.sent(conn.RemoteAddr()),
		pace: r.routes[allLines].rate.limiter(), leave: sync.OnceFunc(func() { s.connections.leave(place) }),
	}
	web.open, web.end = context.WithCancel(r.ctx)
	select {
	case s.arrivals <- web:
	case <-r.ctx.Done():
		_ = web.Close()
	}
}

// ServeHTTP gives the handler a request whose RemoteAddr, Host and TLS are the
// visitor's own, and whose X-Forwarded-Proto can be believed.
func (s *site) ServeHTTP(w http.ResponseWriter, q *http.Request) {
	r, conn := s.relay, webConnOf(q)
	q.TLS = conn.tls
	if conn.proxy {
		r.proxies.unwrap(q)
	} else {
		q.Header.Del("X-Forwarded-Proto")
	}
	address := addressOf(q.RemoteAddr)
	if s.allowance != nil && !s.allowance.take(address) {
		r.refuseRequest(w, protocol.RateLimited)
		return
	}
	if !s.requests.enter(address) {
		r.refuseRequest(w, protocol.RelayFull)
		return
	}
	defer s.requests.leave(address)
	s.handler.ServeHTTP(w, q)
}

// protected reports whether a request's way here was encrypted, or is one that the operator answers for.
func protected(q *http.Request) bool { return q.TLS != nil || webConnOf(q).proxy }

// webConn holds HTTP to the stream's limits on how fast a peer may send, and how slowly it may read.
type webConn struct {
	net.Conn
	site  *site
	tls   *tls.ConnectionState
	proxy bool

	open context.Context
	end  context.CancelFunc
	// leave gives up its place at the site.
	leave func()
	// upgraded means that it carries a stream, which sets its own deadlines.
	upgraded atomic.Bool

	pace   *rate.Limiter
	unpaid int // bytes
}

type webConnKey struct{}

func webConnOf(q *http.Request) *webConn { return q.Context().Value(webConnKey{}).(*webConn) }

func (c *webConn) Read(into []byte) (int, error) {
	for ; c.unpaid >= lineUnit; c.unpaid -= lineUnit {
		if c.pace.Wait(c.open) != nil {
			return 0, net.ErrClosed
		}
	}
	n, err := c.Conn.Read(into)
	c.unpaid += n
	return n, err
}

// Write has a deadline for each part and none for the whole, so a slow line can still fetch the game.
func (c *webConn) Write(data []byte) (written int, err error) {
	if c.upgraded.Load() {
		return c.Conn.Write(data)
	}
	for written < len(data) && err == nil {
		_ = c.SetWriteDeadline(time.Now().Add(socket.WriteTimeout)) // Write fails if this did
		var n int
		n, err = c.Conn.Write(data[written:min(len(data), written+socket.WriteSize)])
		written += n
	}
	return written, err
}

func (c *webConn) Close() error {
	c.end()
	defer c.leave()
	return c.Conn.Close()
}
