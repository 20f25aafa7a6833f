// Command linklings-relay is the server for online play.
package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"linklings/assets"
	"linklings/cmd/internal/crash"
	"linklings/loader"
	"linklings/mods"
	"linklings/online/relay"
	"linklings/online/relay/certificate"
	"linklings/saves"
)

type commandLine struct {
	DataDir         string           `env:"LINKLINGS_DATA_DIR" type:"path" placeholder:"DIR" help:"Folder whose 'relay' folder holds the database and the key."`
	Listen          string           `default:":7779" placeholder:"ADDR" help:"The one port for games, browsers, accounts and pages (default ${default})."`
	PlainListen     string           `placeholder:"ADDR" help:"Where classic clients connect, without encryption. Off unless given."`
	HTTPListen      string           `name:"http-listen" default:"127.0.0.1:7780" placeholder:"ADDR" help:"Where /metrics is served, over HTTP and HTTPS (default ${default})."`
	DashboardListen string           `default:"127.0.0.1:7781" placeholder:"ADDR" help:"The dashboard, served only if DASHBOARD_PASSWORD is set (default ${default})."`
	PublicAddress   string           `placeholder:"HOST" help:"The host, host:port, or a proxy's https://host, to put in the invite."`
	TrustedProxy    []string         `placeholder:"CIDR" help:"A web proxy whose X-Forwarded-For is believed, such as 127.0.0.1/32. May be repeated."`
	LANBind         string           `name:"lan-bind" env:"LINKLINGS_LAN_BIND" placeholder:"IP" help:"The one address at which the local network finds the relay. With 127.0.0.1 nothing is sent to it."`
	OpenRouter      bool             `help:"Have the home router forward the port, by UPnP or NAT-PMP, until the relay stops."`
	LobbyChat       bool             `help:"Give the public lobby a chat. Rooms and tournaments always have one."`
	Version         kong.VersionFlag `help:"Print the version."`

	Certificate certificateFlags `embed:"" group:"Certificate"`
	Limits      limitFlags       `embed:"" group:"Limits"`
	Backups     backupFlags      `embed:"" group:"Backups"`
}

func main() {
	crash.ServeAsReporter()
	var line commandLine
	command := kong.Parse(&line, kong.Name("linklings-relay"), kong.Vars{"version": "linklings-relay " + mods.GameVersion}, limitDefaults(),
		kong.Vars{"letsEncrypt": certificate.LetsEncrypt},
		kong.Description("Hosts Linklings' online rooms and tournaments. Prints its invite once it is listening."))
	command.FatalIfErrorf(line.run())
}

func (c *commandLine) run() error {
	switch {
	case c.Backups.Backup != "":
		return c.backUp()
	case c.Backups.Restore != "":
		return c.restore()
	}
	return c.serve()
}

func (c *commandLine) serve() error {
	stopped, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	addresses, err := c.addresses()
	if err != nil {
		return err
	}
	r, err := c.open(log)
	if err != nil {
		return err
	}
	tuneRuntime()
	invite, err := r.Listen(addresses)
	if err != nil {
		return errors.Join(err, r.Close())
	}
	defer c.announce(invite, log).Close()
	closeRouter, err := c.invitePlayers(stopped, invite, log)
	if err != nil {
		return errors.Join(err, r.Close())
	}
	defer closeRouter() // last, as the players' goodbye goes through it
	<-stopped.Done()
	release()
	log.Info("stopping")
	return r.Close()
}

func (c *commandLine) open(log *slog.Logger) (*relay.Relay, error) {
	limits, err := c.Limits.limits()
	if err != nil {
		return nil, err
	}
	proxies, err := parseProxies(c.TrustedProxy)
	if err != nil {
		return nil, err
	}
	data, err := saves.Open(c.DataDir)
	if err != nil {
		return nil, err
	}
	if err := crash.Watch(data.Dir()); err != nil {
		log.Warn("a crash will leave no report", "error", err)
	}
	var editions []relay.Edition
	for _, edition := range assets.Editions() {
		content, err := loader.Edition(edition)
		if err != nil {
			return nil, err
		}
		editions = append(editions, relay.Edition{Rules: content.Rules, Profile: content.Profile(), Dealer: content.Dealer()})
	}
	return relay.Open(relay.Config{Dir: c.Backups.relayDir(data), Editions: editions, Limits: limits, Log: log, TrustedProxies: proxies, LobbyChat: c.LobbyChat})
}

func (c *commandLine) addresses() (relay.Addresses, error) {
	at := relay.Addresses{
		TLS: c.Listen, Plain: c.PlainListen, Metrics: c.HTTPListen, Public: c.PublicAddress,
		Dashboard: relay.Dashboard{
			Address: c.DashboardListen, Password: os.Getenv("DASHBOARD_PASSWORD"),
			EncodeReplay: saves.EncodeReplay, ReplayExtension: saves.ReplayExtension,
		},
	}
	var err error
	at.Certificate, err = c.Certificate.source(c.PublicAddress)
	return at, err
}
