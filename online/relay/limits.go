package relay

import (
	"cmp"
	"net"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"linklings/link/wire"
	"linklings/online/protocol"
)

// Limits are a relay's caps. Each that is zero takes its default.
type Limits struct {
	Connections           int
	ConnectionsPerAddress int
	// Rooms counts tournaments too.
	Rooms int
	// Spectators is the most that one room or tournament may allow.
	Spectators int
	// Bots counts those that the relay plays, in all rooms and tournaments.
	Bots int
	// AccountsPerAddress is for any 24 hours.
	AccountsPerAddress int
	// History is the number of finished matches kept, with their replays.
	History int
	// Datasets is the number of uploaded datasets kept.
	Datasets int
	// CartStore is the room for the carts that organisers leave, and CartSize the most for one, in MiB.
	CartStore, CartSize int
	// LineSize is the longest line from a client, in bytes, up to the default.
	LineSize int
	// Backlog is how many bytes may wait for a reader before it is dropped.
	Backlog int
	// Rates replaces the limits on request types, for each connection. The one
	// named "lines" covers all that a connection sends, "wrong_codes" the codes
	// that an address may try in vain, and "pages" an address's HTTP requests.
	// "cart_parts" covers those sent to an address, and "all_cart_parts" to everyone.
	Rates map[string]Rate
}

// DefaultLimits suit a public relay on a small machine, and let a school's
// players all come from one address.
func DefaultLimits() Limits { return Limits{}.withDefaults() }

func (l Limits) withDefaults() Limits {
	return Limits{
		Connections:           cmp.Or(l.Connections, 19000),
		ConnectionsPerAddress: cmp.Or(l.ConnectionsPerAddress, 300),
		Rooms:                 cmp.Or(l.Rooms, 10000),
		Spectators:            cmp.Or(l.Spectators, 2000),
		Bots:                  cmp.Or(l.Bots, 2048),
		AccountsPerAddress:    cmp.Or(l.AccountsPerAddress, 300),
		History:               cmp.Or(l.History, 100000),
		Datasets:              cmp.Or(l.Datasets, 64),
		CartStore:             cmp.Or(l.CartStore, 1024),
		CartSize:              cmp.Or(l.CartSize, protocol.MaxCart>>20),
		LineSize:              cmp.Or(l.LineSize, wire.MaxMessage),
		Backlog:               cmp.Or(l.Backlog, 4<<20),
		Rates:                 l.Rates,
	}
}

// Rate allows a burst of requests, and earns one more each Every.
type Rate struct {
	Burst int
	Every time.Duration
}

func (r Rate) limiter() *rate.Limiter { return rate.NewLimiter(rate.Every(r.Every), r.Burst) }

// everyone is the address of what counts only in a gate's total.
const everyone = "*"

// gate caps how many of something are held, in all and by each address.
type gate struct {
	most, mostEach int

	mu    sync.Mutex
	total int
	held  map[string]int
}

func newGate(most, mostEach int) *gate {
	return &gate{most: most, mostEach: mostEach, held: map[string]int{}}
}

func (g *gate) enter(address string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.total >= g.most || address != everyone && g.held[address] >= g.mostEach {
		return false
	}
	g.total++
	g.held[address]++
	return true
}

func (g *gate) leave(address string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.held[address] == 0 {
		return
	}
	g.total--
	if g.held[address]--; g.held[address] == 0 {
		delete(g.held, address)
	}
}

// addressOf gives what caps and bans know a peer by: its IPv4 address, or its
// IPv6 network, since one household has a whole /64.
func addressOf(remote string) string {
	host, _, _ := net.SplitHostPort(remote)
	ip, err := netip.ParseAddr(host)
	if err != nil {
		return remote
	}
	ip = ip.Unmap()
	if ip.Is4() {
		return ip.String()
	}
	network, _ := ip.Prefix(64)
	return network.String()
}
