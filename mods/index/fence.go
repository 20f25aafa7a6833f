package index

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"sync/atomic"
	"syscall"
)

// A fence keeps a server on the internet from sending the game, by a redirect or
// a file's address, to the player's own computer or network. It goes by what is
// dialled, since any name can be made to lead there.
type fence struct {
	outside atomic.Bool // set once a server on the internet has had a say
}

func (f *fence) transport() *http.Transport {
	return &http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: f.dial}
}

func (f *fence) dial(ctx context.Context, network, address string) (net.Conn, error) {
	dialer := net.Dialer{Control: func(_, resolved string, _ syscall.RawConn) error { return f.check(resolved) }}
	conn, err := dialer.DialContext(ctx, network, address)
	if err == nil {
		f.reached(conn.RemoteAddr().String())
	}
	return conn, err
}

func (f *fence) check(address string) error {
	if f.outside.Load() && !onTheInternet(address) {
		return refuse("index.local")
	}
	return nil
}

func (f *fence) reached(address string) {
	if onTheInternet(address) {
		f.outside.Store(true)
	}
}

func onTheInternet(address string) bool {
	parsed, err := netip.ParseAddrPort(address)
	ip := parsed.Addr().Unmap()
	shared := netip.MustParsePrefix("100.64.0.0/10") // a provider's own network, or a VPN's
	return err == nil && ip.IsGlobalUnicast() && !ip.IsPrivate() && !shared.Contains(ip)
}
