package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"

	"linklings/assets"
	"linklings/battle"
	"linklings/cmd/internal/crash"
	"linklings/link"
	"linklings/link/discovery"
	"linklings/link/lan"
	"linklings/loader"
)

type botCommand struct {
	Arena   arenaFlags `embed:""`
	LANHost string     `name:"lan-host" xor:"place" placeholder:"IP:PORT" help:"Host one LAN battle at this address."`
	LANJoin string     `name:"lan-join" xor:"place" placeholder:"IP:PORT" help:"Join the LAN host at this address."`
	Relay   string     `xor:"place" placeholder:"INVITE" help:"Play on this relay."`
	Join    string     `xor:"game" placeholder:"CODE" help:"The relay's room or tournament, unless the invite names it."`
	Quick   bool       `xor:"game" help:"Queue on the relay for a battle with random teams, and take the bot that it offers."`
	Name    string     `placeholder:"NAME" help:"The name to go by on the relay."`
}

func (c *botCommand) Run(g *globals) error {
	if c.LANHost+c.LANJoin+c.Relay == "" {
		return errors.New("say where to play: --lan-host IP:PORT, --lan-join IP:PORT, or --relay INVITE with --join CODE or --quick")
	}
	if c.Relay == "" && (c.Quick || c.Name != "") {
		return errors.New("--quick and --name are for a relay: give --relay INVITE")
	}
	g.watchForCrashes(crash.Watch)
	content, err := c.Arena.load(g)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var result string
	if c.Relay != "" {
		result, err = c.playOnRelay(ctx, content, os.Stdout)
	} else {
		result, err = c.playOnLAN(ctx, g, content)
	}
	if err == nil {
		fmt.Println("result:", result)
	}
	return err
}

func (c *botCommand) playOnLAN(ctx context.Context, g *globals, content *loader.Content) (string, error) {
	session, err := c.connect(g, content)
	if err != nil {
		return "", err
	}
	defer session.Close()
	result, err := session.PlayOne(ctx)
	if err != nil {
		return "", err
	}
	outcome, names := result.Outcome, result.Names
	if outcome.How == link.Bug {
		return "", link.ErrBug
	}
	fmt.Printf("%s against %s: %s at step %d\n", names[link.Host], names[link.Guest], outcome.How, outcome.Step)
	return outcome.Word(session.Side()), nil
}

func (c *botCommand) connect(g *globals, content *loader.Content) (*lan.Session, error) {
	address, err := lan.ParseAddress(cmp.Or(c.LANHost, c.LANJoin))
	if err != nil {
		return nil, err
	}
	config := lan.Config{
		Name: "Guest bot", Bind: g.LANBind, Content: lan.Content{Rules: content.Rules, Profile: content.Profile(), Rentals: content.Rentals},
		Auto: battle.NewAI(battle.Skilled, rand.Int()).Choose,
	}
	for _, mod := range content.Loaded {
		config.Mods = append(config.Mods, lan.Mod{ID: mod.ID, Version: mod.Version, AffectsLink: !mod.ClaimsTranslation()})
	}
	for _, edition := range assets.Editions() {
		arena, err := loader.Edition(edition)
		if err != nil {
			return nil, err
		}
		config.Arenas = append(config.Arenas, lan.Content{Rules: arena.Rules, Profile: arena.Profile(), Rentals: arena.Rentals})
	}
	if c.LANJoin != "" {
		return lan.Join(config, address)
	}
	config.Name = "Host bot"
	if !address.Addr().IsUnspecified() {
		if g.LANBind != "" && g.LANBind != address.Addr().String() {
			return nil, fmt.Errorf("cannot host on %s: --lan-bind confines LAN play to %s", address.Addr(), g.LANBind)
		}
		config.Bind = address.Addr().String()
	}
	session, err := lan.Listen(config, address.Port(), discovery.LinkPort)
	if err == nil {
		fmt.Println("hosting on", session.Addresses()[0])
	}
	return session, err
}
