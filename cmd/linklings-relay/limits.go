package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"linklings/online/relay"
)

type limitFlags struct {
	Connections           int               `name:"max-connections" default:"${connections}" help:"Connections in all."`
	ConnectionsPerAddress int               `name:"max-connections-per-address" default:"${perAddress}" help:"Connections from one address."`
	Rooms                 int               `name:"max-rooms" default:"${rooms}" help:"Rooms and tournaments."`
	Spectators            int               `name:"max-spectators" default:"${spectators}" help:"Spectators that one room or tournament may allow."`
	Bots                  int               `name:"max-bots" default:"${bots}" help:"Bots in all rooms and tournaments."`
	AccountsPerAddress    int               `name:"max-accounts-per-address" default:"${accounts}" help:"Accounts made from one address in 24 hours."`
	History               int               `name:"max-history" default:"${history}" help:"Finished matches kept, with their replays."`
	Datasets              int               `name:"max-datasets" default:"${datasets}" help:"Carts' datasets kept."`
	CartStore             int               `name:"max-cart-store" default:"${cartStore}" help:"MiB of carts that organisers have left for their joiners."`
	CartSize              int               `name:"max-cart-size" default:"${cartSize}" help:"MiB of one such cart. A person may leave twice that."`
	LineSize              int               `name:"max-line" default:"${line}" help:"Longest line from a client, in bytes."`
	Backlog               int               `name:"max-backlog" default:"${backlog}" help:"Bytes that may wait for a reader before it is dropped."`
	Rates                 map[string]string `name:"rate" placeholder:"TYPE=BURST/EVERY" help:"Limit a request type, or all 'lines', on each connection: room_create=5/2s. May be repeated."`
}

func limitDefaults() kong.Vars {
	l := relay.DefaultLimits()
	vars := kong.Vars{}
	for name, value := range map[string]int{
		"connections": l.Connections, "perAddress": l.ConnectionsPerAddress, "rooms": l.Rooms, "spectators": l.Spectators, "bots": l.Bots,
		"accounts": l.AccountsPerAddress, "history": l.History, "datasets": l.Datasets, "line": l.LineSize, "backlog": l.Backlog,
		"cartStore": l.CartStore, "cartSize": l.CartSize,
	} {
		vars[name] = strconv.Itoa(value)
	}
	return vars
}

func (f limitFlags) limits() (relay.Limits, error) {
	l := relay.Limits{
		Connections: f.Connections, ConnectionsPerAddress: f.ConnectionsPerAddress, Rooms: f.Rooms, Spectators: f.Spectators, Bots: f.Bots,
		AccountsPerAddress: f.AccountsPerAddress, History: f.History, Datasets: f.Datasets, LineSize: f.LineSize, Backlog: f.Backlog,
		CartStore: f.CartStore, CartSize: f.CartSize, Rates: map[string]relay.Rate{},
	}
	if min(l.Connections, l.ConnectionsPerAddress, l.Rooms, l.Spectators, l.Bots, l.AccountsPerAddress, l.History, l.Datasets, l.CartStore, l.CartSize, l.LineSize, l.Backlog) < 1 {
		return l, errors.New("every --max-... limit must be at least 1")
	}
	if longest := relay.DefaultLimits().LineSize; l.LineSize > longest {
		return l, fmt.Errorf("--max-line cannot be over %d, which is the protocol's own limit", longest)
	}
	for name, text := range f.Rates {
		burst, every, _ := strings.Cut(text, "/")
		var rate relay.Rate
		var errs [2]error
		rate.Burst, errs[0] = strconv.Atoi(burst)
		rate.Every, errs[1] = time.ParseDuration(every)
		if errors.Join(errs[:]...) != nil || rate.Burst < 1 || rate.Every <= 0 {
			return l, fmt.Errorf("--rate %s=%s: a rate is a burst and the time that earns one more, such as 5/2s", name, text)
		}
		l.Rates[name] = rate
	}
	return l, nil
}
