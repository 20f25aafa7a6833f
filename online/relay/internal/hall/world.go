// Package hall runs the relay's rooms and tournaments. Either is a hall: a
// state machine that takes one event at a time, is found by its code, and shares
// nothing with another. What a hall says is held back until what it did is stored.
//
// A hall has tables, where two seats play games before watchers. A room is one
// table; a tournament opens one for each match. A judge decides each game: from
// the players' reports for classic clients, by following the log for ours.
package hall

import (
	"crypto/ed25519"
	"crypto/rand"
	"log/slog"
	"maps"
	"math"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"linklings/battle"
	"linklings/online/protocol"
	"linklings/online/relay/internal/lobby"
	"linklings/online/relay/internal/recent"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/uptime"
)

// SeatHold is how long a dropped connection keeps its place.
const SeatHold = 2 * time.Minute

// Dialect is the kind of client that a hall serves, for life.
type Dialect string

// The dialects.
const (
	V1       Dialect = "v1"
	Classic  Dialect = "classic"
	Refereed Dialect = "refereed"
)

// Config is what halls need from the relay.
type Config struct {
	Store *store.Store
	Clock *uptime.Clock
	Log   *slog.Logger
	// Rules finds a dataset by its fingerprint, or gives nil.
	Rules func(fingerprint string) *battle.Rules
	// Decided is told how each game ended, once that is stored.
	Decided func(how string)
	// SigningKey signs rulings on trades.
	SigningKey ed25519.PrivateKey

	MaxHalls, MaxSpectators, MaxBots, KeepMatches int
	BotPace                                       time.Duration
}

// World is the directory of halls, and of who is in which. It is safe for
// concurrent use, by one goroutine at a time for each person.
type World struct {
	Config
	Rooms, Tournaments, Games, Disputes, Panics atomic.Int64

	lobbies           map[Dialect]*lobby.Lobby
	quit              atomic.Bool
	packers, outboxes sync.Pool

	bots     atomic.Int64
	botSteps *rate.Limiter

	mu        sync.RWMutex
	halls     map[*Hall]bool
	codes     map[string]*Hall
	expired   recent.Set
	inside    map[string]*Hall // by person
	farewells map[string]farewell
}

// NewWorld starts with no halls. Restore brings back the stored ones.
func NewWorld(config Config) *World {
	return &World{
		Config:   config,
		botSteps: rate.NewLimiter(rate.Every(config.BotPace/unwatchedSteps), unwatchedSteps),
		lobbies:  map[Dialect]*lobby.Lobby{V1: lobby.New(false), Classic: lobby.New(false), Refereed: lobby.New(true)},
		halls:    map[*Hall]bool{}, codes: map[string]*Hall{}, inside: map[string]*Hall{}, farewells: map[string]farewell{},
	}
}

// Stop makes every hall stop as it stands.
func (w *World) Stop() { w.quit.Store(true) }

// stopped means that a hall which does not answer may still hold its members.
func (w *World) stopped() bool { return w.quit.Load() }

// Wait returns when all halls have stopped.
func (w *World) Wait() {
	for _, h := range w.all() {
		h.mu.Lock()
		h.alarm.Stop()
		h.mu.Unlock()
	}
}

// Lobby gives the list that a dialect sees.
func (w *World) Lobby(d Dialect) *lobby.Lobby { return w.lobbies[d] }

// Stamp gives a wall time as a dialect writes it.
func (w *World) Stamp(d Dialect, wall time.Time) protocol.Time {
	if d == Refereed {
		return protocol.Time(wall.UnixMilli())
	}
	origin := w.Clock.WallAtStart().Add(-time.Hour)
	return protocol.Time(max(wall.Sub(origin).Milliseconds(), 0) % math.MaxInt32)
}

// Inside reports whether a person is in a hall.
func (w *World) Inside(id string) bool { return w.hallOf(id) != nil }

// Uses reports whether a hall is played on a dataset.
func (w *World) Uses(fingerprint string) bool {
	return slices.ContainsFunc(w.all(), func(h *Hall) bool { return h.rules != nil && h.rules.Fingerprint() == fingerprint })
}

func (w *World) all() []*Hall {
	w.mu.RLock()
	defer w.mu.RUnlock()
	return slices.Collect(maps.Keys(w.halls))
}

func (w *World) hallOf(id string) *Hall {
	w.mu.RLock()
	defer w.mu.RUnlock()
	return w.inside[id]
}

// find gives the hall with a code, as typed. missing is the refusal if there
// never was one.
func (w *World) find(typed string, missing protocol.Reason) (*Hall, string, error) {
	code, _ := protocol.CleanCode(typed)
	w.mu.RLock()
	defer w.mu.RUnlock()
	switch h := w.codes[code]; {
	case h != nil:
		return h, code, nil
	case w.expired.Has(code):
		return nil, "", refusal(protocol.Expired)
	}
	return nil, "", refusal(missing)
}

// claim gives h a code that nothing else has. Rooms and tournaments share one
// space of codes.
func (w *World) claim(h *Hall) string {
	w.mu.Lock()
	defer w.mu.Unlock()
	for {
		if code := randomCode(protocol.CodeLength); w.codes[code] == nil {
			w.codes[code] = h
			return code
		}
	}
}

func (w *World) release(expired bool, codes ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, code := range codes {
		if delete(w.codes, code); expired && code != "" {
			w.expired.Add(code)
		}
	}
}

func (w *World) count(h *Hall, change int) {
	if h.Tour != nil {
		w.Tournaments.Add(int64(change))
	} else {
		w.Rooms.Add(int64(change))
	}
	w.lobbies[h.Dialect].Count(0, change)
}

func refusal(reason protocol.Reason) protocol.Refusal { return protocol.Refusal{Reason: reason} }

func randomBelow(n int64) int64 {
	value, _ := rand.Int(rand.Reader, big.NewInt(n)) // the system's source never fails
	return value.Int64()
}

func randomCode(length int) string {
	code := make([]byte, length)
	for i := range code {
		code[i] = protocol.CodeAlphabet[randomBelow(int64(len(protocol.CodeAlphabet)))]
	}
	return string(code)
}

// NewID draws a person's public id.
func NewID() string { return randomCode(12) }
