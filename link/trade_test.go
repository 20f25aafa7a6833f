package link

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"

	"linklings/battle"
	"linklings/link/internal/linktest"
	"linklings/link/ruling"
	"linklings/link/wire"
)

func traderOf(rules *battle.Rules, name string) TradeConfig {
	return TradeConfig{Token: "sitting", Rules: rules, Journal: &linktest.Journal{}, Party: linktest.Party(rules, name)}
}

func sit(t *testing.T, config TradeConfig, side int, channel Channel) *Trade {
	config.Side, config.Channel = side, channel
	trade := StartTrade(config)
	t.Cleanup(trade.Close)
	synctest.Wait()
	return trade
}

func at(t *testing.T, trade *Trade, stage TradeStage) TradeStatus {
	t.Helper()
	synctest.Wait()
	status := trade.Poll()
	if status.Stage != stage {
		t.Fatalf("stage %d, want %d: %v", status.Stage, stage, status.Err)
	}
	return status
}

func wantRefusal(t *testing.T, err error, key string, args ...string) {
	t.Helper()
	if refusal, ok := errors.AsType[*Refusal](err); !ok || refusal.Key != key || !slices.Equal(refusal.Args, args) {
		t.Fatalf("got %v, want %s %v", err, key, args)
	}
}

func (c tap) from(side int, messages ...wire.Message) {
	for _, m := range messages {
		c.in <- Arrival{Side: side, Line: encode(m)}
	}
	synctest.Wait()
}

func TestSeveralTradesInASitting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rules, pipe := rulesOf(t, 2), Pipe()
		host, guest := sit(t, traderOf(rules, "Ann"), Host, pipe[Host]), sit(t, traderOf(rules, "Bo"), Guest, pipe[Guest])
		for i, want := range []string{"Bo1", "", "Ann0"} {
			round := i + 1
			host.Pick(round, 0)
			guest.Pick(round, 1)
			at(t, host, Confirming)
			if host.Confirm(round); want == "" {
				guest.CallOff(round)
				if status := at(t, host, Picking); !status.CalledOff || status.Swaps != nil || at(t, guest, Picking).CalledOff {
					t.Fatalf("round %d: %+v", round, status)
				}
				continue
			}
			guest.Confirm(round)
			hosts, guests := at(t, host, Picking), at(t, guest, Picking)
			if hosts.Mine[0].ID != want || hosts.Swaps[0].Gave.ID != guests.Mine[1].ID || hosts.Mine[0].Trainer+want[len(want)-1:] != want {
				t.Fatalf("round %d: the host has %+v", round, hosts.Mine[0])
			}
		}
		guest.Close()
		wantRefusal(t, at(t, host, TradeOver).Err, "link.trade.left")
	})
}

func TestSwappedOfferIsIgnored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rules, cheat := rulesOf(t, 1), newTap()
		host, prize := sit(t, traderOf(rules, "Ann"), Host, cheat), linktest.Party(rules, "Bo")
		cheat.from(Guest, party{1, prize}, pick{1, 1})
		host.Pick(1, 0)
		host.Confirm(1)
		synctest.Wait()
		cheat.from(Guest, party{1, prize[2:]}, pick{1, 2}, rulingMessage{Round: 1, Done: true}, confirm{1, true, host.table.digest(), true})
		if got := at(t, host, AwaitingParty).Swaps; len(got) != 1 || got[0].Got.ID != "Bo0" {
			t.Fatalf("%+v", got)
		}

		cheat.from(Guest, party{2, prize[1:]}, pick{2, 1})
		host.Pick(2, 1)
		host.Confirm(2)
		cheat.from(Guest, confirm{2, true, "the digest of some other pair", true})
		if status := at(t, host, AwaitingParty); status.Swaps != nil || status.Round != 3 {
			t.Fatalf("%+v", status)
		}
	})
}

func TestDeciderCannotTakeWhatWasNotConfirmed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rules, cheat := rulesOf(t, 1), newTap()
		config := traderOf(rules, "Bo")
		config.Decider = "host"
		guest := sit(t, config, Guest, cheat)
		cheat.from(Host, party{1, linktest.Party(rules, "Ann")}, pick{1, 1})
		guest.Pick(1, 0)
		cheat.from(Host, rulingMessage{Round: 1, Done: true})
		if status := at(t, guest, Confirming); status.Swaps != nil {
			t.Fatalf("%+v", status)
		}

		guest.Confirm(1)
		synctest.Wait()
		close(cheat.in)
		if status := at(t, guest, TradeOver); !status.Pending {
			t.Fatal("a confirmed trade that was cut off is not pending")
		}
		again := newTap()
		wantRefusal(t, at(t, sit(t, config, Guest, again), AwaitingParty).Bars[0], "link.bar.pending")
	})
}

func TestNothingIsConfirmedThatCannotBeStored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rules, pipe := rulesOf(t, 1), Pipe()
		full := traderOf(rules, "Bo")
		full.Journal = &linktest.Journal{Full: errors.New("disk full")}
		host, guest := sit(t, traderOf(rules, "Ann"), Host, pipe[Host]), sit(t, full, Guest, pipe[Guest])
		host.Pick(1, 0)
		guest.Pick(1, 0)
		at(t, host, Confirming)
		host.Confirm(1)
		guest.Confirm(1)
		wantRefusal(t, at(t, guest, TradeOver).Err, "link.trade.unwritten")
		if status := at(t, host, TradeOver); status.Swaps != nil || status.Pending {
			t.Fatalf("%+v", status)
		}
	})
}

func TestReceivedCreaturesAreRebuiltOrRefusedByName(t *testing.T) {
	rules := rulesOf(t, 2)
	offer := func(spoil func(*battle.Creature), check func(*testing.T, *Trade)) {
		synctest.Test(t, func(t *testing.T) {
			cheat, theirs := newTap(), linktest.Party(rules, "Bo")
			theirs[0].Nickname = "Ev\x1bil"
			spoil(&theirs[0])
			host := sit(t, traderOf(rules, "Ann"), Host, cheat)
			cheat.from(Guest, party{1, theirs})
			check(t, host)
		})
	}
	offer(func(c *battle.Creature) { c.HP, c.Moves[0].PP = 9999, 9999 }, func(t *testing.T, host *Trade) {
		if c := at(t, host, Picking).Theirs[0]; c.HP != rules.Stats(c).HP || c.Moves[0].PP > 64 || c.Nickname != "Evil" {
			t.Errorf("%+v", c)
		}
	})
	for key, spoils := range map[string][]func(*battle.Creature){
		"link.trade.unbuildable": {
			func(c *battle.Creature) { c.Species = "nothing" }, func(c *battle.Creature) { c.DVs.Atk = 16 },
			func(c *battle.Creature) { c.Moves = nil }, func(c *battle.Creature) { c.ID = "" },
		},
		"link.trade.twin": {func(c *battle.Creature) { c.ID = "Ann2" }},
	} {
		for _, spoil := range spoils {
			offer(spoil, func(t *testing.T, host *Trade) { wantRefusal(t, at(t, host, TradeOver).Err, key, "name", "Evil") })
		}
	}
}

func TestSubsetTradesOnlyWhatBothHave(t *testing.T) {
	rules, modded := rulesOf(t, 2), linktest.Dataset(t, "../battle", 2)
	ann, bo := traderOf(rules, "Ann"), traderOf(rules, "Bo")
	changed := slices.IndexFunc(modded.Species, func(s battle.Species) bool { return s.ID == ann.Party[0].Species })
	modded.Species[changed].Base.Atk++
	bo.Rules = linktest.Compile(t, modded)
	bo.Party = slices.DeleteFunc(bo.Party, func(c battle.Creature) bool { return c.Species == ann.Party[0].Species })[:1]

	barred := ann
	barred.Party = ann.Party[:1]
	for side, configs := range [][2]TradeConfig{{barred, bo}, {bo, barred}} {
		_, refuser, err := Exchange(configs)
		wantRefusal(t, err, "link.bar.species", "id", ann.Party[0].Species)
		if refuser != side {
			t.Errorf("side %d refused, not %d", refuser, side)
		}
	}
	full := bo
	full.Journal = &linktest.Journal{Full: errors.New("disk full")}

	ann.Party = ann.Party[1:2]
	_, _, err := Exchange([2]TradeConfig{ann, full})
	wantRefusal(t, err, "link.trade.unwritten")
	if swaps, _, err := Exchange([2]TradeConfig{ann, bo}); err != nil || swaps[Guest].Kept.ID != "Ann1" {
		t.Fatalf("%+v, %v", swaps, err)
	}
}

func TestRelayDecidesThroughItsOwnTable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rules, table, rooms := rulesOf(t, 1), NewTradeTable("sitting"), [2]tap{newTap(), newTap()}
		var trades [2]*Trade
		for side, name := range []string{"Ann", "Bo"} {
			config := traderOf(rules, name)
			config.Decider = ruling.Name(linktest.Key('R'))
			trades[side] = sit(t, config, side, rooms[side])
		}
		if table.Feed(Host, encode(rulingMessage{Round: 1, Done: true})) == nil {
			t.Fatal("a player's ruling was taken")
		}
		for _, act := range []func(*Trade){func(*Trade) {}, func(t *Trade) { t.Pick(1, 2) }, func(t *Trade) { t.Confirm(1) }} {
			for side, trade := range trades {
				act(trade)
				for _, line := range rooms[side].said() {
					linktest.Must(t, table.Feed(side, line))
					rooms[other(side)].in <- Arrival{Side: side, Line: line}
				}
			}
		}
		at(t, trades[Host], AwaitingRuling)
		v, due := table.Due()
		if !due || v != (RoundOutcome{"sitting/1", true}) {
			t.Fatalf("%+v", v)
		}
		for side, trade := range trades {
			forged := ruling.Sign(linktest.Key('E'), v.Trade, true)
			rooms[side].from(other(side), rulingMessage{Round: 1, Done: true}, rulingMessage{1, true, forged.Signature})
			at(t, trade, AwaitingRuling)
		}
		line := table.Close(ruling.Sign(linktest.Key('R'), v.Trade, true))
		for side, trade := range trades {
			rooms[side].in <- Arrival{Line: line}
			if len(at(t, trade, AwaitingParty).Swaps) != 1 {
				t.Error("no swap")
			}
		}
	})
}
