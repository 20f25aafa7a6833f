//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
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
// legal choices. Through the forwarder they send lockstep's lines instead.
type duel struct {
	crowd   *crowd
	players [2]*client
	teams   [2][]battle.Creature
	code    string
	open    [2]step // as each player was told it
	steps   atomic.Int64
	over    atomic.Bool
}

func (c *crowd) newDuel(n, spectators int) (d *duel, err error) {
	d = &duel{crowd: c}
	for side := range d.players {
		if d.teams[side], err = c.content.Rules.Rent(c.content.Rentals[(n+side*(1+n/8))%len(c.content.Rentals)]); err != nil {
			return nil, err
		}
		if d.players[side], err = c.connect(2*n+side, protocol.Hello{Name: fmt.Sprint("Pair ", n)}, true); err != nil {
			return nil, err
		}
		c.enrol(d.players[side])
	}
	if !c.isRelay {
		return d, nil
	}
	d.players[0].send(protocol.RoomCreate{Profile: c.content.Profile(), MaxSpectators: &spectators})
	room, _, err := await[protocol.RoomState](d.players[0])
	if err != nil {
		return nil, err
	}
	d.code = room.Code
	d.players[1].send(protocol.RoomJoin{Code: d.code, Profile: c.content.Profile()})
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

func (d *duel) begin() error {
	for side, p := range d.players {
		p.send(protocol.RoomReady{Party: protocol.PackParty(d.teams[side])})
	}
	_, err := d.awaitStep()
	return err
}

// awaitStep gives the time at which each player had the next step.
func (d *duel) awaitStep() (at [2]time.Time, err error) {
	for side, p := range d.players {
		if d.open[side], at[side], err = await[step](p); err != nil {
			break
		}
	}
	return at, err
}

// play keeps to a timetable, so that a slow server is not given less to do.
func (d *duel) play(every time.Duration) {
	playStep := d.lockstep
	if d.crowd.isRelay {
		playStep = d.relayStep
	}
	for next := time.Now().Add(rand.N(every)); d.crowd.sleep(time.Until(next)); next = next.Add(every) {
		err := playStep()
		if d.over.Store(err != nil); errors.Is(err, errEnded) {
			return
		}
		if err != nil {
			d.crowd.fail(err)
			return
		}
		d.steps.Add(1)
		d.crowd.steps.Add(1)
		if d.crowd.restarting.Load() {
			next = time.Now() // nobody makes up the steps that an outage took
		}
	}
}

// relayStep times a step from the second choice sent to each player's having it.
func (d *duel) relayStep() error {
	var sent time.Time
	for side, p := range d.players {
		switch open := d.open[side]; {
		case open.Step == 0:
			sent = p.say(protocol.BattleOrder{Match: p.token(), Order: rand.Perm(len(d.teams[side]))})
		case len(open.Options) > 0:
			// Moves come first among the options, and players mostly attack.
			choice := open.Options[rand.IntN(min(len(open.Options), battle.MaxMoves))]
			sent = p.say(protocol.BattleChoice{Match: p.token(), Step: open.Step, Choice: choice, Nonce: link.NewNonce()})
		}
	}
	received, err := d.awaitStep()
	if err != nil {
		return err
	}
	for _, at := range received {
		d.crowd.record(at.Sub(sent))
	}
	if len(d.open[0].Options)+len(d.open[1].Options) > 0 {
		return nil
	}
	return d.rematch()
}

func (d *duel) rematch() error {
	// The generator does not follow a room through a restart between two games.
	if d.crowd.restarting.Load() {
		return errEnded
	}
	for _, p := range d.players {
		result, _, err := await[protocol.RoomResult](p)
		if err != nil {
			return err
		}
		if result.How != link.Played {
			return fmt.Errorf("a battle that was played out was announced as %+v", result)
		}
		p.fetch(result.Replay)
	}
	d.crowd.games.Add(1)
	d.crowd.lengths.Add(int64(d.open[0].Step))
	return d.begin()
}

// lockstepLines are what each side of a lockstep battle says in a step.
var lockstepLines = [...]string{
	`{"type":"commit","step":12,"digest":"` + strings.Repeat("0", 64) + `"}`,
	`{"type":"action","step":12,"choice":"move 0","nonce":"` + strings.Repeat("0", 32) + `"}`,
	`{"type":"hash","step":12,"parts":{"actives":"0000000000000000","volatile":"0000000000000000","bench":"0000000000000000"}}`,
}

// lockstep sends a step's six lines through the forwarder, and times each one's crossing.
func (d *duel) lockstep() error {
	for _, line := range lockstepLines {
		m := protocol.RoomMsg{Seq: 36, Match: "GHJKMNPQRS", Msg: []byte(line)}
		sent := [2]time.Time{d.players[0].say(m), d.players[1].say(m)}
		for side := range sent {
			_, at, err := await[protocol.RoomMsg](d.players[1-side])
			if err != nil {
				return err
			}
			d.crowd.record(at.Sub(sent[side]))
		}
	}
	return nil
}
