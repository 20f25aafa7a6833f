package relay

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/classic"
	"linklings/online/relay/internal/store"
)

// sender is a set of the kinds of connection that may send a request.
type sender uint8

const (
	unbound sender = 1 << iota
	classicOnly
	refereedOnly

	greeted = classicOnly | refereedOnly
	anyone  = unbound | greeted
)

// manner is how dispatch treats a request.
type manner uint8

const (
	// paced requests must not be lost, so over their rate they wait. Others are refused.
	paced manner = 1 << iota
	// quiet requests are dropped without an answer when they are out of place.
	quiet
	// stores marks new work, which is refused while the disk fails.
	stores
	// hasProfile requests that cannot be read are refused as BadProfile.
	hasProfile
	// byCode requests look a code up, and a wrong one counts against the address.
	byCode
)

type policy struct {
	who    sender
	rate   Rate
	manner manner
}

type route struct {
	policy
	run func(c *connection, line []byte) error
}

func handle[T wire.Message](r *Relay, p policy, handler func(*connection, T) error) {
	var example T
	r.routes[example.Type()] = route{p, func(c *connection, line []byte) error {
		request, err := wire.DecodeAs[T](c.syntax(), line)
		if err != nil {
			return err
		}
		return handler(c, request)
	}}
}

// handleOpening is handle for a request that itself shows which dialect it is
// in. It is read leniently to find that out, and then as the dialect reads.
func handleOpening[T wire.Message](r *Relay, p policy, dialectOf func(T) dialect, handler func(*connection, T) error) {
	var example T
	r.routes[example.Type()] = route{p, func(c *connection, line []byte) error {
		request, err := wire.DecodeAs[T](wire.Lenient, line)
		if err != nil {
			return err
		}
		if d := dialectOf(request); d != nil {
			if _, err := wire.DecodeAs[T](d.Syntax(), line); err != nil {
				return protocol.Refusal{Reason: protocol.BadRequest, Detail: err.Error()}
			}
		}
		return handler(c, request)
	}}
}

func (c *connection) syntax() wire.Syntax {
	if s := c.session.Load(); s != nil {
		return s.dialect.Syntax()
	}
	return wire.Strict
}

func (c *connection) kind() sender {
	switch s := c.session.Load(); {
	case s == nil:
		return unbound
	case s.DialectName == classic.Name:
		return classicOnly
	}
	return refereedOnly
}

// dispatch takes every request. It checks identity and rate; the handler goes on to
// existence, authority, state and eligibility, and then makes one change.
func (c *connection) dispatch(line []byte) {
	r := c.relay
	name, err := wire.TypeOf(line)
	if err != nil {
		c.drop(err)
		return
	}
	route := r.routes[name]
	switch {
	case route.who&c.kind() == 0:
		c.drop(fmt.Errorf("%q is not for this client to send", name))
		return
	case route.manner&paced != 0:
		// Every line has already been held to the rate of all lines.
		if route.rate != r.routes[allLines].rate && !c.await(c.limiter(name)) {
			return
		}
	case !c.limiter(name).Allow(), route.manner&byCode != 0 && r.guesses.spent(c.address):
		c.refuse(name, route.manner, line, refusal(protocol.RateLimited))
		return
	}
	r.metrics.requested(name)
	failure := r.store.Failure()
	if route.manner&stores != 0 && failure != nil {
		c.refuse(name, route.manner, line, storageRefusal(failure))
		return
	}
	// While the disk fails a pong is sent at once, so a ping needs no room.
	if (failure == nil || name != ping{}.Type()) && !r.store.AwaitRoom(c.socket.Done()) {
		return
	}
	if s := c.session.Load(); s != nil {
		// A resume on another connection waits for this request, and ends this one's say.
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.connection != c {
			return
		}
		if s.dialect.Traits().StoresFarewells {
			r.venues.Heard(s.ID)
		}
	}
	if err := route.run(c, line); err != nil {
		c.refuse(name, route.manner, line, err)
	}
}

func (c *connection) drop(reason error) {
	c.relay.metrics.dropped.Inc()
	c.drops.Note(c.relay.log, reason)
}

func refusal(reason protocol.Reason) protocol.Refusal { return protocol.Refusal{Reason: reason} }

// storageRefusal words an error of the store's.
func storageRefusal(err error) protocol.Refusal {
	if errors.Is(err, store.ErrFull) {
		return refusal(protocol.StorageFull)
	}
	return refusal(protocol.StorageFailed)
}

// refuse tells the client why a request changed nothing, in its own dialect.
func (c *connection) refuse(name string, how manner, line []byte, err error) {
	refused, meant := errors.AsType[protocol.Refusal](err)
	s := c.session.Load()
	switch {
	case c.relay.stopping():
		return
	case meant:
	case !errors.Is(err, wire.ErrMalformed):
		c.relay.log.Error("a request failed", "request", name, "error", err)
		refused = storageRefusal(err)
	case s == nil:
		c.drop(err)
		return
	default:
		reason, answered := s.dialect.Unreadable(how&hasProfile != 0)
		if !answered {
			c.drop(err)
			return
		}
		refused = protocol.Refusal{Reason: reason, Detail: err.Error()}
	}
	if how&quiet != 0 || s != nil && !s.dialect.Tells(refused.Reason) {
		return
	}
	c.relay.metrics.refused(refused.Reason)
	if how&byCode != 0 && (refused.Reason == protocol.NotFound || refused.Reason == protocol.TourNotFound) {
		c.relay.guesses.miss(c.address)
	}
	asked, _ := wire.Decode[struct {
		Code string `json:"code"`
	}](line)
	if code, ok := protocol.CleanCode(asked.Code); ok {
		refused.Code = code
	}
	refused.Detail = wire.Printable(cmp.Or(refused.Detail, detailOf(refused.Reason)), 160)
	refused.Request = name
	c.reply(refused)
}

// detailOf words the refusals that classic clients have no words for.
func detailOf(reason protocol.Reason) string {
	switch reason {
	case protocol.TooFewPlayers:
		return "A tournament needs at least two players."
	case protocol.RateLimited:
		return "Too many requests. Wait a moment and try again."
	case protocol.RelayFull:
		return "This relay is full. Try again later."
	case protocol.StorageFull:
		return "The relay's disk is full. Tell whoever runs it."
	case protocol.StorageFailed:
		return "The relay cannot use its database just now. Tell whoever runs it."
	case protocol.Banned:
		return "You have been banned."
	}
	return ""
}

// ping and pong keep t as it was written, since a classic client's need not be
// a whole number.
type (
	ping struct {
		T json.RawMessage `json:"t,omitempty" wire:"max=64"`
	}
	pong ping
)

func (ping) Type() string { return protocol.Ping{}.Type() }
func (pong) Type() string { return protocol.Pong{}.Type() }

func (c *connection) ping(m ping) error {
	c.reply(pong(m))
	return nil
}
