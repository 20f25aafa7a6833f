// Package refereed is the relay's dialect for Linklings' own clients. The relay
// has their rules, so it referees their battles and decides their trades itself.
package refereed

import (
	"crypto/ed25519"
	"fmt"
	"math"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"linklings/battle"
	"linklings/link/ruling"
	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// Name is what the dialect is stored as.
const Name = "refereed"

// audienceDelay gathers the comings and goings of a crowd into one update.
const audienceDelay = time.Second

// Config is what the dialect needs from the relay.
type Config struct {
	// Rules finds a dataset by its fingerprint, or gives nil.
	Rules func(fingerprint string) *battle.Rules
	// SigningKey signs rulings on trades, and Ruling finds a stored one.
	SigningKey ed25519.PrivateKey
	Ruling     func(trade string) (ruling.Ruling, error)
	// BotPace is the step time of two bots whom someone is watching.
	BotPace time.Duration
}

// Dialect implements venue.Dialect, and the relay's and the lobby's parts of one.
type Dialect struct {
	config   Config
	botSteps *rate.Limiter
}

// New gives the dialect for one relay.
func New(config Config) *Dialect {
	return &Dialect{config, rate.NewLimiter(rate.Every(config.BotPace/unwatchedSteps), unwatchedSteps)}
}

// Name implements venue.Dialect.
func (*Dialect) Name() string { return Name }

// Traits implements venue.Dialect.
func (*Dialect) Traits() venue.Traits {
	return venue.Traits{RoomIdle: 30 * time.Minute, TournamentIdle: 24 * time.Hour, MaxSpectators: math.MaxInt, AudienceDelay: audienceDelay}
}

// Syntax is strict.
func (*Dialect) Syntax() wire.Syntax { return wire.Strict }

// Encode leaves nothing out.
func (*Dialect) Encode(m wire.Message) []byte { return wire.MustEncode(m) }

// Stamp gives Unix time.
func (*Dialect) Stamp(wall time.Time) protocol.Time { return protocol.Time(wall.UnixMilli()) }

// CleanName implements venue.Dialect.
func (*Dialect) CleanName(name string) string { return protocol.CleanName(name) }

// CleanNote implements venue.Dialect.
func (*Dialect) CleanNote(note string) string { return protocol.CleanNote(note) }

// LockstepFeature is what a game of release 1.0.0 asks for.
const LockstepFeature = "refereed"

// Upgrade turns away a client that would run its own battles, or whose rules are not the relay's.
func (*Dialect) Upgrade(engineVersion string, features []string) (upgrade protocol.UpgradeRequired, needed bool) {
	if !slices.Contains(features, protocol.FeatureViews) {
		upgrade.EngineVersion = "1.1.0 or later" // which is all that a game of release 1.0.0 shows
		upgrade.Text = "This relay runs battles itself. Update the game, or ask for the feature views."
		return upgrade, true
	}
	if engineVersion == battle.EngineVersion {
		return upgrade, false
	}
	upgrade.EngineVersion = battle.EngineVersion
	upgrade.Text = fmt.Sprintf("This relay referees rules %s and this game has %s. Whichever is older must be updated.",
		battle.EngineVersion, wire.Printable(engineVersion, 32))
	return upgrade, true
}

// PingSlack lets the client's own ping arrive first, so that an idle connection
// costs one exchange and not two.
func (*Dialect) PingSlack() time.Duration { return 5 * time.Second }

// Unreadable answers every request that cannot be read.
func (*Dialect) Unreadable(bool) (reason protocol.Reason, answered bool) {
	return protocol.BadRequest, true
}

// Tells tells every refusal.
func (*Dialect) Tells(protocol.Reason) bool { return true }

// ResultSent has nothing to keep: a table's state has its last result.
func (*Dialect) ResultSent(*venue.Table, []byte) {}

// DepartureDelay is none.
func (*Dialect) DepartureDelay(*venue.Table) time.Duration { return 0 }

// ClosingDelay is none.
func (*Dialect) ClosingDelay(*venue.Table) time.Duration { return 0 }
