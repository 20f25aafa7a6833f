package crash

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/link/wire"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/online/relay"
	"linklings/online/relay/backup"
	"linklings/saves"
)

func startRelay(t *testing.T, dir string, rules *battle.Rules) protocol.Invite {
	r, err := relay.Open(relay.Config{Dir: dir, Rules: []*battle.Rules{rules}})
	check(t, err)
	t.Cleanup(func() { r.Close() })
	invite, err := r.Listen(relay.Addresses{TLS: "127.0.0.1:0"})
	check(t, err)
	return invite
}

// backUp gives a folder to which a running relay's backup has been restored.
func backUp(t *testing.T, dir string) string {
	file, restored := filepath.Join(t.TempDir(), "relay.zip"), t.TempDir()
	check(t, backup.Write(dir, file))
	_, err := backup.Restore(restored, file)
	check(t, err)
	return restored
}

func until(t *testing.T, what string, done func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(patience); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// visitor is a game that is connected to a relay.
type visitor struct {
	*client.Client
	t     *testing.T
	store *saves.Store
	// memory may be read once the client is closed.
	memory client.Memory
}

func visit(t *testing.T, invite protocol.Invite, dir string, memory client.Memory) *visitor {
	store, err := saves.Open(dir)
	check(t, err)
	v := &visitor{t: t, store: store}
	v.Client = client.Connect(client.Config{
		Invite: invite, Name: "Player", Journal: store.Journal(), Memory: memory, Remember: func(m client.Memory) { v.memory = m },
	})
	t.Cleanup(v.Close)
	v.await(func(s client.State) bool { return s.Status == client.Online })
	return v
}

func (v *visitor) await(ready func(client.State) bool) client.State {
	v.t.Helper()
	ctx, cancel := context.WithTimeout(v.t.Context(), patience)
	defer cancel()
	state, err := v.Await(ctx, ready)
	check(v.t, err)
	return state
}

func (v *visitor) do(request wire.Message) {
	v.t.Helper()
	check(v.t, v.Do(v.t.Context(), request))
}

// told waits for the next word on an old trade: "done", "done late", "called off" or "unknown".
func (v *visitor) told() (word string) {
	v.t.Helper()
	until(v.t, "word of the trade", func() bool {
		for _, notice := range v.Notices() {
			switch m := notice.(type) {
			case protocol.Refusal:
				word = "unknown"
			case client.LateTrade:
				word = "done late"
			case protocol.TradeOutcome:
				word = map[bool]string{true: "done", false: "called off"}[m.Done]
			}
		}
		return word != ""
	})
	return word
}

// meet seats two visitors in a trade room.
func meet(both [2]*visitor, rules *battle.Rules) {
	both[0].do(protocol.RoomCreate{Intent: protocol.Trade, Profile: rules.Profile("test")})
	both[1].do(protocol.RoomJoin{Code: both[0].State().Room.Code, As: protocol.Player, Profile: rules.Profile("test")})
}

// relayTrade is a trade that a relay has ruled done, and whose ruling only Ann has.
type relayTrade struct {
	dirs  [2]string
	rules *battle.Rules
	id    string
	// bosMemory leads back to his seat.
	bosMemory client.Memory
	// backups are the relay's, from each moment before the ruling.
	backups map[string]string
	// ruled is its backup from after.
	ruled string
}

func tradeOnRelay(t *testing.T) relayTrade {
	r, dir := relayTrade{backups: map[string]string{}}, t.TempDir()
	r.dirs, r.rules = newSaves(t)
	invite := startRelay(t, dir, r.rules)
	r.backups["before they came"] = backUp(t, dir)
	both := [2]*visitor{visit(t, invite, r.dirs[0], client.Memory{}), visit(t, invite, r.dirs[1], client.Memory{})}
	meet(both, r.rules)
	r.backups["before the sitting"] = backUp(t, dir)
	for _, v := range both {
		v.do(protocol.RoomReady{})
	}
	r.backups["at its start"] = backUp(t, dir)

	var trades [2]*link.Trade
	reach := func(stage link.TradeStage) {
		for side, trade := range trades {
			until(t, "a stage", func() bool { return trade.Poll().Stage >= stage })
			both[side].do(protocol.LobbyHide{}) // the relay answers once all before it is stored
		}
	}
	for side, v := range both {
		slot, err := v.store.OpenSlot(shelf(), 1)
		check(t, err)
		defer slot.Close()
		state := v.await(func(s client.State) bool { return s.Match != nil })
		r.id = state.Match.Start.Match + "/1"
		trades[side] = link.StartTrade(link.TradeConfig{
			Token: state.Match.Start.Match, Rules: r.rules, Side: side, Channel: state.Match.Open(t.Context()), Decider: state.Decider(),
			Journal: journal{slot.Journal(), &trader{deaf: side == link.Guest}}, Party: slot.Save.State.Party,
		})
		defer trades[side].Close()
	}
	reach(link.Picking)
	r.backups["with both parties shown"] = backUp(t, dir)
	trades[0].Pick(1, 0)
	trades[1].Pick(1, 0)
	reach(link.Confirming)
	r.backups["with both offers made"] = backUp(t, dir)

	trades[link.Guest].Confirm(1)
	until(t, "Bo's confirmation", func() bool { return trades[link.Guest].Poll().Stage == link.AwaitingRuling })
	both[link.Guest].do(protocol.LobbyHide{})
	r.backups["with one confirmation"] = backUp(t, dir)
	both[link.Guest].Close()
	r.bosMemory = both[link.Guest].memory

	trades[link.Host].Confirm(1)
	until(t, "the ruling", func() bool { return trades[link.Host].Poll().Round > 1 })
	r.ruled = backUp(t, dir)
	both[link.Host].Close()
	return r
}

// boReturns gives what Bo is told. A relaunched game leaves the sitting that it finds itself in.
func (r relayTrade) boReturns(t *testing.T, invite protocol.Invite, dir string) string {
	bo := visit(t, invite, dir, r.bosMemory)
	defer bo.Close()
	bo.do(protocol.RoomLeave{})
	return bo.told()
}

func TestRelayRestoredToAnyEarlierStateOrGoneCostsNobodyACreature(t *testing.T) {
	t.Parallel()
	r := tradeOnRelay(t)
	players := func(t *testing.T) [2]string { return [2]string{copyOf(t, r.dirs[0]), copyOf(t, r.dirs[1])} }

	deleted := copyOf(t, r.ruled)
	check(t, os.Remove(filepath.Join(deleted, "relay.db")))
	r.backups["with its database deleted"] = deleted
	for moment, restored := range r.backups {
		t.Run("restored "+moment, func(t *testing.T) {
			dirs, invite := players(t), startRelay(t, restored, r.rules)
			if word := r.boReturns(t, invite, dirs[1]); word != "unknown" {
				t.Fatalf("Bo is told %q", word)
			}
			wantHoldings(t, dirs, split, 1)

			ann := visit(t, invite, dirs[0], client.Memory{})
			until(t, "Ann's game to remind the relay", func() bool { return ann.Do(t.Context(), protocol.TradeQuery{Trade: r.id}) == nil })
			if word := r.boReturns(t, invite, dirs[1]); word != "done" {
				t.Fatalf("Bo is then told %q", word)
			}
			wantHoldings(t, dirs, traded, 0)
		})
	}

	t.Run("restored from after the ruling, with a new certificate", func(t *testing.T) {
		check(t, os.Remove(filepath.Join(r.ruled, "relay.pem")))
		dirs := players(t)
		r.boReturns(t, startRelay(t, r.ruled, r.rules), dirs[1])
		wantHoldings(t, dirs, traded, 0)
	})

	onAnotherRelay := func(t *testing.T, dirs [2]string, want string) {
		invite := startRelay(t, t.TempDir(), r.rules)
		both := [2]*visitor{visit(t, invite, dirs[0], client.Memory{}), visit(t, invite, dirs[1], client.Memory{})}
		meet(both, r.rules)
		if word := both[1].told(); word != want {
			t.Fatalf("Bo is told %q", word)
		}
	}
	onALAN := func(t *testing.T, dirs [2]string, _ string) { check(t, relink(dirs, r.rules)) }
	for name, meeting := range map[string]func(*testing.T, [2]string, string){"on another relay": onAnotherRelay, "on a LAN": onALAN} {
		for _, when := range []string{"while Bo waits", "after Bo has stopped waiting"} {
			t.Run("gone, and they meet "+name+" "+when, func(t *testing.T) {
				dirs, word := players(t), "done"
				if when != "while Bo waits" {
					word = "done late"
					check(t, stopWaiting(dirs))
					wantHoldings(t, dirs, split, 0)
				}
				meeting(t, dirs, word)
				wantHoldings(t, dirs, traded, 0)
			})
		}
	}
}
