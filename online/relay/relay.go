// Package relay is the server that online play goes through. It keeps the lobby,
// runs rooms and tournaments, referees their battles, and stores all of it
// before it says so, so that it can be killed and carry on.
//
// This package is the way in: listeners, sessions, and the dispatch of every
// request. Rooms and tournaments are in internal/venue, and internal/directory
// runs them. internal/refereed and internal/classic are the two dialects.
package relay

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"linklings/battle"
	"linklings/online/protocol"
	"linklings/online/relay/internal/carts"
	"linklings/online/relay/internal/directory"
	"linklings/online/relay/internal/folder"
	"linklings/online/relay/internal/history"
	"linklings/online/relay/internal/loglimit"
	"linklings/online/relay/internal/play"
	"linklings/online/relay/internal/regular"
	"linklings/online/relay/internal/socket"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/talk"
	"linklings/online/relay/internal/uptime"
)

// Config is what a relay is opened with. Only Dir is required.
type Config struct {
	// Dir holds the database and the keys. It is made if it is missing.
	Dir string
	// Editions have queues. Rules are other datasets that the relay knows without an upload.
	Editions []Edition
	Rules    []*battle.Rules
	Limits   Limits
	Log      *slog.Logger
	// BotPace is the step time of two bots whom someone is watching. It is two
	// seconds by default.
	BotPace time.Duration
	// BotOfferAfter is how long a search runs before a bot is offered, if not protocol.BotOfferAfter.
	BotOfferAfter time.Duration
	// Browser is the folder of the game for browsers. By default it is looked for beside the program.
	Browser string
	// TrustedProxies are believed about who is calling, and that the way is protected.
	TrustedProxies []netip.Prefix
	// LobbyChat gives the public lobby a chat.
	LobbyChat bool

	machine machine
}

// Relay is a running relay. Its methods are safe for concurrent use.
type Relay struct {
	dir      string
	browser  play.Folder
	limits   Limits
	proxies  proxies
	log      *slog.Logger
	lock     io.Closer
	store    *store.Store
	machine  machine
	clock    *uptime.Clock
	venues   *directory.Directory
	dialects map[string]dialect // by name
	routes   map[string]route
	// signingKey signs rulings on trades.
	signingKey ed25519.PrivateKey
	// pin is that of the invite, which the links on pages carry too.
	pin string

	editions   []Edition
	matchmaker *matchmaker
	calendar   *regular.Calendar

	sockets  *socket.Pool
	site     *site // the public one, from Listen on
	sessions *sessions
	accounts *accounts
	claims   claims
	signups  *signups
	datasets *datasets
	guesses  *allowances // of wrong codes
	visits   *allowances // of HTTP requests
	history  *history.History
	metrics  *metrics

	carts        *carts.Store
	cartParts    *allowances
	allCartParts *rate.Limiter

	talk      *talk.Talk
	lobbyChat bool
	// speeches and challenges are each person's, on any connection, and complaints each address's.
	speeches, challenges, complaints *allowances

	gate, refusing, uploads *gate
	accepted                atomic.Int64 // connections so far
	httpsPort               atomic.Int64

	// ctx ends when Close is called. From then on no request is answered.
	ctx     context.Context
	stop    context.CancelFunc
	serving sync.WaitGroup
	close   func() error
	// hostingEnded chooses the goodbye that closing says.
	hostingEnded atomic.Bool

	mu          sync.Mutex
	listeners   []io.Closer
	connections map[*connection]bool
}

// Open starts a relay with the rooms, tournaments and sessions that it had when
// it last ran. Nobody can reach it until Listen.
func Open(config Config) (*Relay, error) {
	r := &Relay{
		dir: config.Dir, browser: play.Folder(config.Browser), limits: config.Limits.withDefaults(), log: loglimit.New(cmp.Or(config.Log, slog.New(slog.DiscardHandler))),
		machine: config.machine, proxies: config.TrustedProxies,
		connections: map[*connection]bool{},
	}
	if r.machine.wall == nil {
		r.machine = machine{time.Now, beatEvery}
	}
	if err := r.declareRoutes(); err != nil {
		return nil, err
	}
	if err := r.openStore(); err != nil {
		return nil, err
	}
	lastWall, err := r.startClock()
	if err != nil {
		return nil, errors.Join(err, r.store.Close(), r.lock.Close())
	}
	r.ctx, r.stop = context.WithCancel(context.Background())
	r.close = sync.OnceValue(r.shutDown)
	r.sockets = socket.NewPool(r.limits.Backlog)
	r.gate = newGate(r.limits.Connections, r.limits.ConnectionsPerAddress)
	r.refusing, r.uploads = newGate(64, 8), newGate(64, 4)
	r.sessions = newSessions(r.limits)
	r.accounts = &accounts{clock: r.clock, tickets: map[string]ticket{}, held: map[string]int{}}
	r.signups = &signups{store: r.store, clock: r.clock}
	r.datasets = &datasets{store: r.store, most: r.limits.Datasets}
	r.guesses, r.visits = newAllowances(r.routes[wrongCodes].rate), newAllowances(r.routes[pageVisits].rate)
	r.metrics = newMetrics(r)
	r.openTalk(config.LobbyChat)
	r.editions, r.matchmaker = config.Editions, newMatchmaker(cmp.Or(config.BotOfferAfter, protocol.BotOfferAfter))
	r.openVenues(cmp.Or(config.BotPace, 2*time.Second))
	r.history = &history.History{Store: r.store, Venues: r.venues, Editions: r.queues().Editions, Now: r.clock.WallNow}
	if err := r.restore(config.builtIn(), lastWall); err != nil {
		return nil, errors.Join(fmt.Errorf("reading the database in %s: %w", r.dir, err), r.Close())
	}
	r.clock.Beat(r.machine.wall(), 0) // a slow start is an outage, of which nobody needs telling
	r.serving.Go(r.keepTime)
	r.serving.Go(r.makeMatches)
	return r, nil
}

func (r *Relay) openStore() error {
	var err error
	r.lock, err = folder.Lock(r.dir)
	if err != nil {
		return err
	}
	r.signingKey, err = loadSigningKey(r.dir)
	if err != nil {
		return errors.Join(err, r.lock.Close())
	}
	if r.store, err = store.Open(filepath.Join(r.dir, folder.Database), r.log); err != nil {
		return errors.Join(err, r.lock.Close())
	}
	return nil
}

func (r *Relay) restore(builtIn []*battle.Rules, lastWall time.Time) error {
	r.storeClock()
	if err := errors.Join(r.datasets.load(builtIn), r.openCarts(), r.loadBans(), r.talk.Restore(), r.signups.load(lastWall), r.restoreSessions()); err != nil {
		return err
	}
	if err := r.venues.Restore(func(id string) bool { return r.sessions.withID(id) != nil }); err != nil {
		return err
	}
	if err := r.openCalendar(); err != nil {
		return err
	}
	for _, s := range r.sessions.list() {
		s.mu.Lock()
		r.holdSeat(s)
		r.restoreSearch(s)
		r.enrol(s)
		s.mu.Unlock()
	}
	_ = r.store.Flush() // a disk that refuses has been logged, and is tried again
	return nil
}

// Census is what a relay is doing now.
type Census struct {
	Connections, Rooms, Tournaments int
	// Matches counts battles and trades in play.
	Matches int
}

// Census counts what closing the relay would interrupt.
func (r *Relay) Census() Census {
	r.mu.Lock()
	defer r.mu.Unlock()
	return Census{len(r.connections), int(r.venues.Rooms.Load()), int(r.venues.Tournaments.Load()), int(r.venues.Shared.Matches.Load())}
}

// Close tells the clients that the relay is stopping, and stops it. Everything
// goes on from where it was when the folder is next opened.
func (r *Relay) Close() error { return r.close() }

// EndHosting is Close for a relay that is not expected back: clients stop calling it.
func (r *Relay) EndHosting() error {
	r.hostingEnded.Store(true)
	return r.close()
}

func (r *Relay) shutDown() error {
	r.mu.Lock()
	r.stop()
	for _, listener := range r.listeners {
		_ = listener.Close() // it has no more to do in any case
	}
	r.mu.Unlock()
	r.venues.Stop()
	if r.trouble() == nil {
		r.storeClock()
	}
	err := r.store.Close()

	reason := protocol.Stopping
	if r.hostingEnded.Load() {
		reason = protocol.HostingEnded
	}
	r.mu.Lock()
	for c := range r.connections {
		c.hangUp(reason)
	}
	r.mu.Unlock()
	r.serving.Wait()
	r.sockets.Close()
	r.sessions.stopTimers()
	r.venues.Wait()
	return errors.Join(err, r.lock.Close())
}

func (r *Relay) stopping() bool { return r.ctx.Err() != nil }
