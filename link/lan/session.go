// Package lan links two games on a local network: finding a host, the
// handshake, agreeing on terms, and carrying the battles and trades that follow.
package lan

import (
	"crypto/ed25519"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"linklings/battle"
	"linklings/link"
	"linklings/link/discovery"
	"linklings/link/internal/actor"
	"linklings/link/internal/enet"
	"linklings/link/lan/internal/transport"
	"linklings/link/wire"
)

// Content is a set of rules to play by.
type Content struct {
	Rules   *battle.Rules
	Profile battle.Profile
	Rentals []battle.Rental
}

// Config is what a player brings to a link.
type Config struct {
	Name string
	// Partner is the species that leads the player's party, for show.
	Partner string
	Card    link.Card
	// Bind confines every socket to one IPv4 address; "" is all of them.
	Bind string
	// Content is the one being played. Its profile's ruleset is the player's usual one.
	Content Content
	Mods    []Mod
	// Arenas are unmodded games, for a rental battle with a peer whose own differs.
	Arenas []Content
	// Borrowed is for a guest who is to Rejoin a battle on the host's game.
	Borrowed *Borrowed
	// Journal is nil for a player who cannot trade.
	Journal Journal
	// Keeper lets a guest Rejoin after a crash.
	Keeper link.Keeper
	// Auto plays the battles, for a bot.
	Auto func(b *battle.Battle, side int) battle.Choice

	withoutENet bool
}

// contents lists a borrowed game, the player's own and the arenas, less any that
// has the data of an earlier one.
func (c Config) contents() []Content {
	var all []Content
	if c.Borrowed != nil {
		all = append(all, c.Borrowed.Content)
	}
	for _, game := range append([]Content{c.Content}, c.Arenas...) {
		if !slices.ContainsFunc(all, func(g Content) bool { return g.Profile.Fingerprint == game.Profile.Fingerprint }) {
			all = append(all, game)
		}
	}
	return all
}

// Stage is where a session stands.
type Stage int

// The stages. A host whose guest leaves goes back to Waiting.
const (
	Waiting    Stage = iota // the host has no guest
	Knocking                // a guest waits for the host to Admit or Decline
	Connecting              // the guest has yet to reach the host
	Settling                // pending trades are being finished
	Linked                  // the host may Propose or Offer
	Offering                // the guest may Fetch, and then Borrow; either may EndOffer
	Proposed                // the guest may Accept; either may Withdraw
	Starting                // teams are being shown
	Playing                 // there is a Match or a Trade
	Closed
)

// Stake is what a player puts forward.
type Stake struct {
	// Party is the team to fight with, or the creatures that may be traded.
	Party []battle.Creature
	// Boxed holds the ids of the save's other creatures, for a trade.
	Boxed []string
}

// Code is drawn from a link's keys. Two players who see the same one have
// nobody between them.
type Code = transport.Code

// Status is a session as a scene needs it.
type Status struct {
	Stage Stage
	// Peer is set from a host's Knocking, and a guest's Settling.
	Peer *Peer
	// Code is set from Knocking, on both sides.
	Code Code
	// Round counts proposals; Terms and Content are the latest one's.
	Round   int
	Terms   Terms
	Content Content
	// Offer is the latest one, and Sent how far the host is with it.
	Offer *Offer
	Sent  Sent
	// Match or Trade is the latest one started. It stays here after its end.
	Match *link.Match
	Trade *link.Trade
	// BackedOut is the guest who, in the latest round, saw the host's team and
	// showed no legal one. The host has won by forfeit.
	BackedOut *Peer
	// Rematch is set when the guest has asked for one, until the next proposal.
	Rematch bool
	// Settled counts the pending trades that have gone through. When it rises,
	// apply the journal to the save.
	Settled int
	// Notices say what has happened since the last Poll, such as a guest leaving.
	Notices []error
	// Unknown holds the first few messages of unknown type since the last Poll.
	Unknown []wire.Unknown
	// Err says why the session is Closed, unless the player closed it.
	Err error
}

// Session is one player's end of a LAN link. It runs on its own goroutine; its
// methods may be called from any, and only Close blocks.
type Session struct {
	actor     *actor.Actor
	config    Config
	side      int
	network   *transport.Network
	beacon    *discovery.Beacon
	addresses []netip.AddrPort
	drops     wire.Drops

	// Only the session's goroutine uses these.
	messages wire.Set
	intake   *rate.Limiter
	now      Status
	key      ed25519.PrivateKey
	ours     hello
	theirs   hello
	conn     *transport.Conn
	callers  []caller // connections that the host has not admitted
	host     netip.AddrPort
	linkKey  ed25519.PrivateKey // this session's own, for TLS
	peerKey  ed25519.PublicKey  // the only one with which the peer can come back
	deal     deal
	offering offering
	activity *activity
	seat     *seat     // the battle to take up again after a relaunch
	deadline time.Time // for the peer's part in Settling and Starting, or for a piece of a file

	mu     sync.Mutex
	status Status
}

// framesPerSecond turns the wire's limit for a frame into a rate.
const framesPerSecond = 60

func newLinkKey() ed25519.PrivateKey {
	_, key, _ := ed25519.GenerateKey(nil) // the system's source never fails
	return key
}

func newSession(config Config, side int, linkKey ed25519.PrivateKey) (*Session, netip.Addr, error) {
	bind, err := parseBind(config.Bind)
	if err != nil {
		return nil, bind, err
	}
	network, err := transport.New(bind, !config.withoutENet && enet.Available(), linkKey)
	if err != nil {
		return nil, bind, err
	}
	s := &Session{
		actor: actor.New(), config: config, side: side, messages: sessionMessages(),
		network: network, linkKey: linkKey,
		intake: rate.NewLimiter(wire.MaxMessage*framesPerSecond, wire.MaxPerFrame-wire.MaxMessage),
	}
	if config.Journal != nil {
		if s.key, err = config.Journal.Key(); err != nil {
			s.notice(&link.Refusal{Key: "link.trade.unwritten", Cause: err})
		}
	}
	s.ours = s.greeting()
	return s, bind, nil
}

func (s *Session) start(stage Stage) *Session {
	s.now.Stage = stage
	s.publish()
	s.actor.Start(s.run, s.finish)
	return s
}

// Listen hosts on a port, or on any free one for 0. It answers searches on the
// discovery port, unless that is 0.
func Listen(config Config, port, discoveryPort uint16) (*Session, error) {
	s, bind, err := newSession(config, link.Host, newLinkKey())
	if err != nil {
		return nil, err
	}
	bound, err := s.network.Listen(port)
	if err != nil {
		return nil, explainPort(err, bind, port)
	}
	s.addresses = usable(discovery.Networks(), bind, bound)
	if discoveryPort != 0 {
		listing := discovery.Listing{Name: s.ours.Name, Edition: s.ours.Edition, Port: bound, Open: s.open}
		s.beacon, err = discovery.Announce(discovery.Links(discoveryPort), bind, listing)
		if err != nil {
			s.notice(&link.Refusal{Key: "link.port.unlisted", Cause: err})
		}
	}
	return s.start(Waiting), nil
}

// Join connects to a host in the background.
func Join(config Config, host netip.AddrPort) (*Session, error) {
	s, err := newGuest(config, host, newLinkKey())
	if err != nil {
		return nil, err
	}
	s.dial()
	return s.start(Connecting), nil
}

func newGuest(config Config, host netip.AddrPort, linkKey ed25519.PrivateKey) (*Session, error) {
	s, bind, err := newSession(config, link.Guest, linkKey)
	if err != nil {
		return nil, err
	}
	if bind.IsLoopback() && !host.Addr().IsLoopback() {
		return nil, &link.Refusal{Key: "link.address.confined", Args: []string{"address", bind.String()}}
	}
	s.host = host
	return s, nil
}

// Addresses lists where guests can reach a host, likeliest first.
func (s *Session) Addresses() []netip.AddrPort { return s.addresses }

// Side gives link.Host or link.Guest.
func (s *Session) Side() int { return s.side }

// Poll gives the status, with the notices that are new since the last call.
func (s *Session) Poll() Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	status := s.status
	s.status.Notices, s.status.Unknown = nil, nil
	return status
}

func (s *Session) open() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.status.Stage <= Knocking
}

// Admit lets in the guest that a status showed as Knocking.
func (s *Session) Admit(guest *Peer) { s.actor.Do(func() { s.answerKnock(guest, true) }) }

// Decline turns that guest away.
func (s *Session) Decline(guest *Peer) { s.actor.Do(func() { s.answerKnock(guest, false) }) }

// Propose offers the guest a battle or a sitting of trades.
func (s *Session) Propose(terms Terms, stake Stake) { s.actor.Do(func() { s.propose(terms, stake) }) }

// Accept takes the terms of a round.
func (s *Session) Accept(round int, stake Stake) { s.actor.Do(func() { s.accept(round, stake) }) }

// Withdraw takes back or turns down the terms of a round.
func (s *Session) Withdraw(round int) { s.actor.Do(func() { s.withdraw(round) }) }

// AskRematch tells the host that the guest would like the last battle again.
func (s *Session) AskRematch() { s.actor.Do(s.askRematch) }

// Close leaves, which loses a battle in progress. It waits a moment for the
// last messages to arrive.
func (s *Session) Close() { s.actor.Stop() }
