// Package hosting runs a relay inside the game. Nothing else in scenes imports
// the relay or its database, so a build that leaves this out has neither.
package hosting

import (
	"fmt"
	"log/slog"
	"net"
	"path/filepath"
	"strconv"

	"linklings/assets"
	"linklings/loader"
	"linklings/online/protocol"
	"linklings/online/relay"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/onlinetab/internal/connection"
)

// Host keeps its relay's files in the game's data folder.
type Host struct {
	dir, bind string
	log       *slog.Logger
}

// New makes a host, which does nothing until it is opened.
func New(a *app.App) Host { return Host{filepath.Join(a.Store.Dir(), "hosted"), a.LANBind, a.Log} }

// Open starts the relay.
func (h Host) Open(stored saves.Online) (connection.Hosted, error) {
	r, err := h.openRelay()
	if err != nil {
		return nil, hostingError{err}
	}
	invite, err := r.Listen(h.addresses(stored))
	if err != nil {
		_ = r.Close() // the first error is the one to tell
		return nil, hostingError{err}
	}
	return &hosted{host: h, relay: r, invite: invite}, nil
}

func (h Host) openRelay() (*relay.Relay, error) {
	config := relay.Config{Dir: h.dir, Log: h.log}
	for _, edition := range assets.Editions() {
		content, err := loader.Edition(edition)
		if err != nil {
			return nil, err
		}
		config.Editions = append(config.Editions, relay.Edition{Rules: content.Rules, Profile: content.Profile(), Dealer: content.Dealer()})
	}
	return relay.Open(config)
}

func (h Host) addresses(stored saves.Online) relay.Addresses {
	port := stored.Port
	if port == 0 && !net.ParseIP(h.bind).IsLoopback() { // nobody forwards a port to loopback
		port = protocol.DefaultPort
	}
	return relay.Addresses{TLS: orAnyPort(h.bind, port)}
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
