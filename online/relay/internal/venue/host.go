package venue

import (
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync/atomic"
	"time"

	"linklings/battle"
	"linklings/online/relay/internal/likeness"
)

// SeatHold is how long a dropped connection keeps its place.
const SeatHold = 2 * time.Minute

// Host is what one venue needs from the relay around it.
type Host interface {
	// Wall gives the wall time of an uptime.
	Wall(uptime time.Time) time.Time
	WallNow() time.Time
	// ClaimCode gives the venue a code that nothing else has.
	ClaimCode() string
	ReleaseCodes(codes ...string)
	// Enter and Leave record who is in the venue. Inside reports whether a person is in any.
	Enter(id string)
	Leave(id string, last Farewell)
	Inside(id string) bool
	// NameClaimed reports whether an account has a name with one of these keys.
	NameClaimed(keys likeness.Keys) bool
}

// Shared is the settings and the totals of all a relay's venues.
type Shared struct {
	Log                                 *slog.Logger
	MaxSpectators, MaxBots, KeepMatches int
	// Dealers make the teams of quick rooms, by fingerprint.
	Dealers map[string]*battle.Dealer
	// Manners may be nil, where nobody is muted, blocked or banned.
	Manners Manners
	Carts   Carts

	Matches, Bots, Disputes, Panics atomic.Int64
}

// Guard reports whether work ran without a panic.
func (s *Shared) Guard(code string, work func()) (ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			s.Panics.Add(1)
			s.Log.Error("panic in a room", "room", label(code), "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
		}
	}()
	work()
	return true
}

// label names a venue in logs without giving away a code that admits anyone.
func label(code string) string { return code[:min(len(code), 3)] + "..." }
