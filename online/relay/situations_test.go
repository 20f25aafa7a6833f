package relay

import (
	"linklings/online/bracket"
	"linklings/online/protocol"
)

// situation is a client in some state, and what there is near it to name.
type situation struct {
	*peer
	code, match, other string
}

// situations lists a way into each state that a request can come from.
func situations() map[string]func(r *rig) situation {
	refereedTour := func(who int, settings protocol.Settings, started bool, until func([]*player) bool) func(*rig) situation {
		return func(r *rig) situation {
			players := r.tournament(settings, "Ann", "Bob", "Cyd")
			if started {
				start(players...)
				playUntil(func() bool { return until(players) }, players...)
			}
			return situation{players[who].peer, players[0].codes.Entry, players[1].match, players[2].id}
		}
	}
	playing := func(players []*player) bool { return players[1].atStep(2)() }
	now := func([]*player) bool { return true }
	classicTour := func(who int, started bool) func(*rig) situation {
		return func(r *rig) situation {
			peers, code := r.classicTournament("Ann", "Bob", "Cyd")
			if started {
				peers[0].send(protocol.TourStart{})
			}
			return situation{peers[who], code, code + "-r1-m1", peers[1].id}
		}
	}
	classicRoom := func(intent protocol.Intent, watching bool) func(*rig) situation {
		return func(r *rig) situation {
			ann, bob, start := r.classicRoom(intent)
			if watching {
				ann = r.classicSpectator(start.Code)
			}
			return situation{ann, start.Code, start.Match, bob.id}
		}
	}
	return map[string]func(*rig) situation{
		"unbound":           func(r *rig) situation { return situation{peer: r.dial()} },
		"classic lobby":     func(r *rig) situation { s := classicTour(0, false)(r); s.peer = r.classic("Eve"); return s },
		"classic battle":    classicRoom(protocol.Battle, false),
		"classic trade":     classicRoom(protocol.Trade, false),
		"classic spectator": classicRoom(protocol.Battle, true),
		"classic entry":     classicTour(0, false),
		"classic match":     classicTour(0, true),
		"classic bye":       classicTour(2, true),
		"lobby": func(r *rig) situation {
			ann, _ := r.duel(protocol.Settings{})
			return situation{r.player("Eve").peer, ann.room.Code, ann.match, ann.id}
		},
		"waiting room": func(r *rig) situation {
			ann := r.player("Ann")
			ann.send(protocol.RoomCreate{Profile: r.profile()})
			return situation{peer: ann.peer}
		},
		"battle": func(r *rig) situation {
			ann, bob := r.duel(protocol.Settings{})
			return situation{ann.peer, ann.room.Code, ann.match, bob.id}
		},
		"trade": func(r *rig) situation {
			s := r.sitting()
			return situation{s.traders[0].peer, "", s.token, s.traders[1].id}
		},
		"entry":      refereedTour(0, protocol.Settings{}, false, nil),
		"check-in":   refereedTour(0, protocol.Settings{CheckIn: 600}, true, now),
		"called":     refereedTour(0, protocol.Settings{Format: bracket.Swiss}, true, now),
		"organising": refereedTour(0, protocol.Settings{Format: bracket.Double}, true, playing),
		"entrant":    refereedTour(1, protocol.Settings{BestOf: 3}, true, playing),
		"after it all": refereedTour(0, protocol.Settings{}, true, func(players []*player) bool {
			players[1].send(protocol.TourLeave{})
			players[2].send(protocol.TourLeave{})
			return true
		}),
	}
}
