package crash

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"time"

	"linklings/battle"
	"linklings/game/world"
	"linklings/link"
	"linklings/link/lan"
	"linklings/link/ruling"
	"linklings/saves"
)

func shelf() saves.Shelf { return saves.Shelf{Edition: "test"} }

func loadRules() (*battle.Rules, error) {
	var data battle.Dataset
	file, err := os.ReadFile("../../../../battle/testdata/engine1.json")
	if err = errors.Join(err, json.Unmarshal(file, &data)); err != nil {
		return nil, err
	}
	return battle.Compile(data)
}

// newSave makes a save with the creatures NAME0 and NAME1, and a backup of it.
func newSave(dir, name string, rules *battle.Rules) error {
	store, err := saves.Open(dir)
	if err != nil {
		return err
	}
	state := world.State{Name: name, Party: rules.RandomTeam(1, 2, 10)}
	for i := range state.Party {
		state.Party[i].ID, state.Party[i].Built = fmt.Sprint(name, i), false
	}
	slot, err := store.NewSlot(shelf(), 1, state)
	if err != nil {
		return err
	}
	defer slot.Close()
	return slot.Write()
}

// trader is one game's part in a link, as the club and the trade scene play it.
type trader struct {
	Dir string
	// Host is the address to join; the zero one hosts.
	Host netip.AddrPort
	// Trade is false for a link that only settles what is pending.
	Trade bool
	// DieAt kills the process at that edge, from 1, counting one before and one after each write.
	DieAt int

	// deaf loses the ruling on its way to the journal, and atEdge is called at each edge.
	deaf   bool
	atEdge func()

	edges     int
	listening func(netip.AddrPort)
}

func (t *trader) edge() {
	if t.atEdge != nil {
		t.atEdge()
	}
	if t.edges++; t.edges == t.DieAt {
		self, _ := os.FindProcess(os.Getpid())
		_ = self.Kill()
		select {}
	}
}

// journal is the real one, with the edges of its writes counted.
type journal struct {
	saves.SaveJournal
	trader *trader
}

func (j journal) Promise(trade, decider string, give, get battle.Creature) error {
	j.trader.edge()
	defer j.trader.edge()
	return j.SaveJournal.Promise(trade, decider, give, get)
}

func (j journal) Open(trade string) error {
	j.trader.edge()
	defer j.trader.edge()
	return j.SaveJournal.Open(trade)
}

func (j journal) Decide(trade string, done bool) (ruling.Ruling, error) {
	j.trader.edge()
	defer j.trader.edge()
	return j.SaveJournal.Decide(trade, done)
}

func (j journal) Settle(r ruling.Ruling) (ruling.Ruling, error) {
	if j.trader.deaf {
		return r, errors.New("the ruling was not heard")
	}
	j.trader.edge()
	defer j.trader.edge()
	return j.SaveJournal.Settle(r)
}

func (j journal) Accept(rulings []ruling.Ruling) ([]ruling.Ruling, error) {
	if j.trader.deaf {
		return nil, nil
	}
	return j.SaveJournal.Accept(rulings)
}

func (t *trader) save(slot *saves.Slot) error {
	if changed, err := slot.ApplyTrades(); !changed {
		return err
	}
	t.edge()
	defer t.edge()
	return slot.Write()
}

// run plays until the link has done its work or stop is closed.
func (t *trader) run(rules *battle.Rules, stop <-chan struct{}) error {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	store, err := saves.Open(t.Dir)
	if err != nil {
		return err
	}
	slot, err := store.OpenSlot(shelf(), 1)
	if err != nil {
		return err
	}
	defer slot.Close()
	config := lan.Config{Bind: "127.0.0.1", Content: lan.Content{Rules: rules, Profile: rules.Profile("test")}, Journal: journal{slot.Journal(), t}}
	var session *lan.Session
	if t.Host.IsValid() {
		session, err = lan.Join(config, t.Host)
	} else if session, err = lan.Listen(config, 0, 0); err == nil {
		t.listening(session.Addresses()[0])
	}
	if err != nil {
		return err
	}
	t.play(session, lan.Stake{Party: slot.Save.State.Clone().Party}, stop)
	session.Close()
	return t.save(slot)
}

func (t *trader) play(session *lan.Session, stake lan.Stake, stop <-chan struct{}) {
	for {
		switch status := session.Poll(); {
		case status.Trade != nil:
			trade := status.Trade.Poll()
			if trade.Round > 1 || trade.Stage == link.TradeOver {
				return
			}
			status.Trade.Pick(1, 0)
			status.Trade.Confirm(1)
		case status.Stage == lan.Closed, status.Stage == lan.Linked && !t.Trade:
			return
		case len(status.Notices) > 0 && status.Stage == lan.Waiting:
			return
		case status.Stage == lan.Knocking:
			session.Admit(status.Peer)
		case status.Stage == lan.Linked:
			session.Propose(lan.Terms{Trade: true}, stake)
		case status.Stage == lan.Proposed:
			session.Accept(status.Round, stake)
		}
		select {
		case <-stop:
			return
		case <-time.After(10 * time.Millisecond):
		}
	}
}
