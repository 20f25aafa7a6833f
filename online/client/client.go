// Package client keeps one connection to a relay for as long as it is wanted.
// It reconnects and resumes by itself, and keeps a [State] that a scene reads
// without blocking. Requests block, so a scene makes them off its frame.
package client

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"sync"

	"linklings/link/wire"
	"linklings/online/protocol"
)

// Memory is what a client needs to know of a relay from one run to the next.
type Memory struct {
	// Pin is the relay's key. It is empty before the first use of a bare
	// address, and for a relay that an authority has Vouched for.
	Pin     string
	Vouched bool
	// FormerPin is the key that a Vouched relay had before, which trades may still name.
	FormerPin string
	// Session is kept only while the player is in a room, a tournament or a queue,
	// so that a game that is relaunched goes back to its seat.
	Session string
	// Account has only its Token until a claim is answered.
	Account protocol.Account
}

// Config says where to connect, and as whom.
type Config struct {
	Invite protocol.Invite
	// Name is for a guest. An account has its own.
	Name string
	// Claim has Name claimed at the first connection, if Memory has no account.
	Claim bool
	// Device is a secret of this copy of the game, by which relays know a guest again. It may be "".
	Device string
	// Memory is what Remember was last given. All of it is passed over if the
	// invite has a pin that is not in it, since its secrets belong to the old key.
	Memory Memory
	// Remember, if set, stores a changed Memory. It is called on the client's
	// goroutine.
	Remember func(Memory)
	// Journal, if set, has its pending trades settled at each connection, and
	// with each player who is met in a room.
	Journal Journal
	// Replays, if set, is given the replay of each of the player's battles. One
	// who leaves a tournament early gets only what its spectators saw.
	Replays Replays
	Log     *slog.Logger
}

// Client is a connection to one relay. Any goroutine may use it.
type Client struct {
	config Config
	log    *slog.Logger
	stop   context.CancelFunc
	ended  chan struct{}
	// dial is replaced by tests that run on a fake clock.
	dial func(context.Context) (net.Conn, error)
	// tradeTasks is nil without a Journal.
	tradeTasks chan tradeTask

	mu      sync.Mutex
	state   State
	changed chan struct{} // closed and replaced on each change
	notices []wire.Message
	memory  Memory
	stored  Memory // as last given to Remember
	line    *line  // nil between connections
	// name is what a hello asks for, and mayClaim is set until the first, and after a claim that went unanswered.
	name     string
	mayClaim bool
	// way is how the relay was last reached.
	way way
	// standing holds the requests that a relay forgets, to be made again.
	standing struct{ lobby, advert, chat wire.Message }
	// arriving is the tournament while its bracket comes in parts.
	arriving *protocol.TourState
	// wanted holds the codes of the replays that are yet to be kept.
	wanted []string
}

// Connect starts connecting, and returns at once.
func Connect(config Config) *Client {
	c := newClient(config)
	c.start()
	return c
}

func newClient(config Config) *Client {
	memory := config.Memory
	switch pin := config.Invite.Pin; pin {
	case "", memory.Pin:
	case memory.FormerPin: // an invite from before the relay's certificate
		memory.Pin, memory.Vouched = pin, false
	default:
		memory = Memory{Pin: pin}
	}
	c := &Client{
		config: config, log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		ended: make(chan struct{}), changed: make(chan struct{}), memory: memory, stored: config.Memory,
		name: config.Name, mayClaim: config.Claim,
	}
	c.dial = c.dialRelay
	if config.Journal != nil {
		c.tradeTasks = make(chan tradeTask, maxTradeTasks)
	}
	return c
}

func (c *Client) start() {
	ctx, stop := context.WithCancel(context.Background())
	c.stop = stop
	go func() {
		defer close(c.ended)
		var helpers sync.WaitGroup
		helpers.Go(func() { c.runTradeTasks(ctx) })
		helpers.Go(func() { c.keepReplays(ctx) })
		c.run(ctx)
		stop()
		helpers.Wait()
	}()
}

// Close hangs up. It leaves nothing: the relay holds the seat for a while, and
// a new client with the same Memory returns to it.
func (c *Client) Close() {
	c.stop()
	<-c.ended
}

// State returns how things stand. Nothing in it changes afterwards.
func (c *Client) State() State {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state
}

// Await returns the first state that ready accepts. It fails if the client
// stops first, or ctx ends.
func (c *Client) Await(ctx context.Context, ready func(State) bool) (State, error) {
	for {
		c.mu.Lock()
		state, changed := c.state, c.changed
		c.mu.Unlock()
		switch {
		case ready(state):
			return state, nil
		case state.Status == Stopped:
			return state, state.Err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return state, ctx.Err()
		}
	}
}

// Notices takes the moments since the last call, oldest first: each is a
// protocol.RoomEmote, RoomResult, RoomClosed, TourClosed, TourReadmitted, TourSummons, TourPlaceLost, Challenged,
// ChallengeDeclined or Sanction, or for a trade that was pending its
// TradeOutcome, a LateTrade or the Refusal TradeUnknown.
func (c *Client) Notices() []wire.Message {
	c.mu.Lock()
	defer c.mu.Unlock()
	notices := c.notices
	c.notices = nil
	return notices
}

func (c *Client) notify(m wire.Message) {
	const kept = 32
	c.notices = append(c.notices[max(0, len(c.notices)+1-kept):], m)
}

// change runs edit under the lock, and wakes whoever waits.
func (c *Client) change(edit func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	edit()
	close(c.changed)
	c.changed = make(chan struct{})
}

// remember hands on the memory if it has changed. Only run's goroutine calls it.
func (c *Client) remember() {
	c.mu.Lock()
	memory := c.memory
	if c.state.Status == Online && !c.state.Inside() && !c.state.Search.Waiting() {
		memory.Session = ""
	}
	c.mu.Unlock()
	if memory != c.stored && c.config.Remember != nil {
		c.config.Remember(memory)
	}
	c.stored = memory
}
