package lobby

import (
	"fmt"
	"log/slog"
	"net"
	"path/filepath"
	"strconv"

	"linklings/assets"
	"linklings/game"
	"linklings/loader"
	"linklings/online/protocol"
	"linklings/online/relay"
	"linklings/saves"
)

// hosted is a relay that runs inside the game.
type hosted struct {
	relay *relay.Relay
	// invite is the one for other players.
	invite protocol.Invite
}

func (h *hosted) close(log *slog.Logger, stop func(*relay.Relay) error) {
	if h == nil {
		return
	}
	if err := stop(h.relay); err != nil {
		log.Warn("the relay did not close cleanly", "error", err)
	}
}

// others counts those connected, besides the host.
func (h *hosted) others() string { return strconv.Itoa(max(0, h.relay.Census().Connections-1)) }

// host starts the relay, with the key, tournaments and port that it had before, and connects to it.
func (t *Tab) host() {
	dir, bind, log, stored := filepath.Join(t.app.Store.Dir(), "hosted"), t.app.LANBind, t.app.Log, t.memory.get()
	t.name()
	var h *hosted
	t.attempt(func() (err error) {
		if h, err = openRelay(dir, bind, stored, log); err != nil {
			return hostingError{err}
		}
		if t.ctx.Err() != nil {
			h.close(log, (*relay.Relay).Close)
		}
		return nil
	}, func(f *game.Frame) {
		t.hosted = h
		if stored.Port != 0 && stored.Port != h.invite.Port {
			f.Push(game.Notice(f.T("online.host.moved")))
		}
		t.memory.change(func(o *saves.Online) { o.Hosting, o.Port = true, h.invite.Port })
		own := protocol.Invite{Host: "127.0.0.1", Port: h.invite.Port, Pin: h.invite.Pin}
		if ip := net.ParseIP(bind); ip != nil && !ip.IsUnspecified() {
			own.Host = bind
		}
		t.connect(own)
	})
}

func openRelay(dir, bind string, stored saves.Online, log *slog.Logger) (*hosted, error) {
	config := relay.Config{Dir: dir, Log: log}
	for _, edition := range assets.Editions() {
		content, err := loader.Edition(edition)
		if err != nil {
			return nil, err
		}
		config.Rules = append(config.Rules, content.Rules)
	}
	r, err := relay.Open(config)
	if err != nil {
		return nil, err
	}
	port := stored.Port
	if port == 0 && !net.ParseIP(bind).IsLoopback() { // nobody forwards a port to loopback
		port = protocol.DefaultPort
	}
	accounts := 0
	if port != 0 {
		accounts = port + 1
	}
	invite, err := r.Listen(relay.Addresses{TLS: orAnyPort(bind, port), HTTPS: orAnyPort(bind, accounts), Public: stored.PublicAddress})
	if err != nil {
		_ = r.Close() // the first error is the one to tell
		return nil, err
	}
	return &hosted{r, invite}, nil
}

// orAnyPort gives the address to listen on: the port asked for if it is free.
func orAnyPort(bind string, port int) string {
	address := net.JoinHostPort(bind, strconv.Itoa(port))
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return net.JoinHostPort(bind, "0")
	}
	listener.Close()
	return address
}

type hostingError struct{ error }

func (e hostingError) Message() (key string, args []string) {
	return "online.host.failed", []string{"why", fmt.Sprint(e.error)}
}
