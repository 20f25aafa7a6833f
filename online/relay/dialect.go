package relay

import (
	"slices"
	"time"

	"linklings/link/ruling"
	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/classic"
	"linklings/online/relay/internal/directory"
	"linklings/online/relay/internal/lobby"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/venue"
)

// dialect is all that differs between kinds of client. A session's is chosen at its hello.
type dialect interface {
	venue.Dialect
	lobby.Dialect

	// Syntax is how its requests are read.
	Syntax() wire.Syntax
	// Upgrade says why a client with some rules and features cannot be served, if it cannot.
	Upgrade(engineVersion string, features []string) (upgrade protocol.UpgradeRequired, needed bool)
	// PingSlack is how long past the heartbeat the relay waits before it pings.
	PingSlack() time.Duration
	// AlwaysInLobby reports whether a client is sent the list without asking.
	AlwaysInLobby() bool
	// Unreadable gives the refusal of a malformed request, if it is answered.
	Unreadable(hasProfile bool) (reason protocol.Reason, answered bool)
	// Tells reports whether a client is told of a refusal.
	Tells(reason protocol.Reason) bool
}

// openVenues sets up the dialects, their lobbies and the directory.
func (r *Relay) openVenues(botPace time.Duration) {
	r.dialects = map[string]dialect{
		classic.Name: &classic.Dialect{Started: r.clock.WallAtStart},
		refereed.Name: refereed.New(refereed.Config{
			Rules: r.datasets.find, SigningKey: r.signingKey, BotPace: botPace,
			Ruling: func(trade string) (ruling.Ruling, error) { return r.store.Ruling(trade, r.signingKey) },
		}),
	}
	config := directory.Config{
		Store: r.store, Clock: r.clock, Summon: r.summon, Decided: r.metrics.decided, MaxVenues: r.limits.Rooms, Lobbies: map[string]*lobby.Lobby{},
		Shared: &venue.Shared{Log: r.log, MaxSpectators: r.limits.Spectators, MaxBots: r.limits.Bots, KeepMatches: r.limits.History},
	}
	config.Shared.Dealers = r.dealers()
	config.Shared.Manners = r.talk
	for name, d := range r.dialects {
		config.Dialects = append(config.Dialects, d)
		config.Lobbies[name] = lobby.New(d)
	}
	r.venues = directory.New(config)
}

// dialectFor chooses by the features that a hello asks for.
func (r *Relay) dialectFor(hello protocol.Hello) dialect {
	if slices.Contains(hello.Features, protocol.FeatureViews) || slices.Contains(hello.Features, refereed.LockstepFeature) {
		return r.dialects[refereed.Name]
	}
	return r.dialects[classic.Name]
}

// dialectOfResume gives nil if there is no such session.
func (r *Relay) dialectOfResume(resume protocol.Resume) dialect {
	s, err := r.sessions.find(resume.Session)
	if err != nil {
		return nil
	}
	return s.dialect
}

func (r *Relay) lobbyOf(s *session) *lobby.Lobby { return r.venues.Lobbies[s.DialectName] }
