//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// errEnded is a battle that reached its end around the restart.
var errEnded = errors.New("the battle has ended")

// duel is two clients who play one real battle after another, with random
// legal choices. It checks that each line arrives as it was sent.
type duel struct {
	crowd       *crowd
	players     [2]*client
	teams       [2][]battle.Creature
	code, token string
	follower    *link.Follower
	steps       atomic.Int64
	over        atomic.Bool
}

func (c *crowd) newDuel(n, spectators int) (d *duel, err error) {
	d = &duel{crowd: c}
	for side := range d.players {
		if d.teams[side], err = c.content.Rules.Rent(c.content.Rentals[(n+side*(1+n/8))%len(c.content.Rentals)]); err != nil {
			return nil, err
		}
		if d.players[side], err = c.connect(2*n+side, fmt.Sprint("Pair ", n), true); err != nil {
			return nil, err
		}
		c.enrol(d.players[side])
	}
	if c.isRelay {
		d.players[0].send(protocol.RoomCreate{Profile: c.content.Profile(), MaxSpectators: &spectators})
		room, _, err := await[protocol.RoomState](d.players[0])
		if err != nil {
			return nil, err
		}
		d.code = room.Code
		d.players[1].send(protocol.RoomJoin{Code: d.code, Profile: c.content.Profile()})
	}
	return d, d.begin()
}

func await[T wire.Message](cl *client) (m T, at time.Time, err error) {
	limit := time.NewTimer(patience)
	defer limit.Stop()
	select {
	case got := <-cl.inbox:
		m, ok := got.message.(T)
		if _, ended := got.message.(protocol.RoomState); ended && !ok {
			err = errEnded
		} else if !ok {
			err = fmt.Errorf("%s got %+v, and not a %s", cl.name, got.message, m.Type())
		}
		return m, got.at, err
	case <-limit.C:
		return m, at, fmt.Errorf("%s never got its %s", cl.name, m.Type())
	case <-cl.crowd.ctx.Done():
		return m, at, context.Canceled
	}
}

func (d *duel) begin() (err error) {
	content := d.crowd.content
	start := protocol.MatchStart{Match: "ABCDEF-GHJKMNPQRS", Seed: 1 + rand.IntN(1<<30)}
	for side, p := range d.players {
		if d.crowd.isRelay {
			p.send(protocol.RoomReady{Party: protocol.PackParty(d.teams[side])})
		} else {
			p.note(start)
		}
	}
	for _, p := range d.players {
		if d.crowd.isRelay && err == nil {
			start, _, err = await[protocol.MatchStart](p)
		}
	}
	if err != nil {
		return err
	}
	d.token = start.Match
	// A referee keeps no events, which the generator has no use for.
	d.follower, err = link.NewReferee(link.Setup{Token: start.Match, Rules: content.Rules, Profile: content.Profile(), Seed: start.Seed, Teams: d.teams})
	return err
}

// play keeps to a timetable, so that a slow server is not given less to do.
func (d *duel) play(every time.Duration) {
	for next := time.Now().Add(rand.N(every)); d.crowd.sleep(time.Until(next)); next = next.Add(every) {
		err := d.step()
		// The generator does not follow a room through a restart between two games.
		if err == nil && d.follower.Outcome() != nil {
			if err = errEnded; !d.crowd.restarting.Load() {
				err = d.rematch()
			}
		}
		if d.over.Store(err != nil); errors.Is(err, errEnded) {
			return
		}
		if err != nil {
			d.crowd.fail(err)
			return
		}
	}
}

func (d *duel) step() error {
	var secrets [2]link.Secret
	state := d.follower.Battle()
	for side := range secrets {
		options := state.Options(side)
		// Moves come first among the options, and players mostly attack.
		secrets[side] = link.Secret{Choice: options[rand.IntN(min(len(options), battle.MaxMoves))], Nonce: link.NewNonce()}
	}
	for range []link.Debt{link.OwesCommit, link.OwesReveal, link.OwesHash} {
		d.report()
		lines := [2][]byte{d.follower.Speak(0, secrets[0]), d.follower.Speak(1, secrets[1])}
		sent := [2]time.Time{d.players[0].say(lines[0]), d.players[1].say(lines[1])}
		for side, line := range lines {
			got, at, err := await[protocol.RoomMsg](d.players[1-side])
			if err == nil && !bytes.Equal(got.Msg, line) {
				err = fmt.Errorf("%s arrived as %s", line, got.Msg)
			}
			if _, refused := d.follower.Feed(side, line); err != nil || refused != nil {
				return errors.Join(err, refused)
			}
			d.crowd.record(at.Sub(sent[side]))
		}
	}
	d.steps.Add(1)
	return nil
}

// report says who has won, as the game does ahead of its last hash.
func (d *duel) report() {
	state := d.follower.Battle()
	if state.Result() == battle.Undecided {
		return
	}
	for side, p := range d.players {
		p.send(protocol.RoomReport{Match: d.token, Result: link.Outcome{Result: state.Result()}.Word(side)})
	}
}

func (d *duel) rematch() error {
	for _, p := range d.players {
		if !d.crowd.isRelay {
			break
		}
		result, _, err := await[protocol.RoomResult](p)
		if err != nil {
			return err
		}
		winner, won := d.follower.Outcome().Result.Winner()
		if result.How != link.Played || won != (result.WinnerID != "") || won && result.WinnerID != d.players[winner].id {
			return fmt.Errorf("a battle that ended %+v was announced as %+v", d.follower.Outcome(), result)
		}
	}
	d.crowd.games.Add(1)
	return d.begin()
}
