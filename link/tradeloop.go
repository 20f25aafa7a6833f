package link

import (
	"cmp"
	"errors"
	"log/slog"
	"slices"

	"linklings/battle"
	"linklings/link/ruling"
	"linklings/link/wire"
)

var errUnsigned = errors.New("the ruling is not signed by the decider")

func (t *Trade) run() {
	if t.config.Subset {
		t.say(recordsOf(t.config.Rules))
	}
	for t.act(); !t.leaving; t.act() {
		t.publish()
		select {
		case arrival, open := <-t.config.Channel.Inbox():
			t.receive(arrival, open)
		case command := <-t.actor.Commands:
			command()
		case <-t.actor.Quit:
			return
		}
	}
}

// stop ends the sitting. The first reason stands.
func (t *Trade) stop(reason error) {
	t.leaving, t.now.Err = true, cmp.Or(t.now.Err, reason)
}

func (t *Trade) decides() bool { return t.config.Side == Host && t.config.Decider == "" }

func (t *Trade) receive(a Arrival, open bool) {
	switch {
	case !open || a.Dropped:
		t.stop(&Refusal{Key: "link.broken"})
	case a.Outcome != nil:
		t.stop(&Refusal{Key: "link.trade.left"})
	case a.Line != nil:
		if err := t.hear(a); err != nil && !errors.Is(err, ErrStale) {
			t.drops.Note(slog.Default(), err)
		}
	}
}

func (t *Trade) hear(a Arrival) error {
	message, err := t.table.messages.Decode(a.Line)
	if err != nil {
		return err
	}
	if v, ok := message.(rulingMessage); ok && !t.decides() {
		// Not even the decider can have a trade done that the player never confirmed.
		if err := t.table.expect(v.Round, false, !v.Done || t.promised != nil); err != nil {
			return err
		}
		return t.obey(v)
	}
	if a.Side == t.config.Side {
		return ErrStale
	}
	return t.table.take(a.Side, message)
}

func (t *Trade) say(m wire.Message) {
	line, err := wire.Encode(m)
	if err == nil {
		// Decoding it here too means that both tables digest the same offers.
		err = t.table.Feed(t.config.Side, line)
	}
	if err != nil {
		t.stop(&Refusal{Key: "link.trade.unsendable", Cause: err})
		return
	}
	t.config.Channel.Send(line)
}

// act does all that needs no word from the player.
func (t *Trade) act() {
	if v, due := t.table.Due(); due && t.decides() && !t.leaving {
		t.decide(v.Done)
	}
	if t.table.over {
		t.stop(&Refusal{Key: "link.trade.left"})
	}
	own, theirs := &t.table.offers[t.config.Side], &t.table.offers[other(t.config.Side)]
	if !t.leaving && own.party == nil && (!t.config.Subset || t.table.records[other(t.config.Side)] != nil) {
		t.offerParty()
	}
	if !t.leaving && theirs.party != nil && t.now.Theirs == nil {
		t.rebuild(theirs.party.Creatures)
	}
}

func (t *Trade) offerParty() {
	var eligible []battle.Creature
	t.sent, t.now.Bars = nil, make([]error, len(t.now.Mine))
	for place, c := range t.now.Mine {
		if t.now.Bars[place] = t.bar(c); t.now.Bars[place] == nil {
			t.sent, eligible = append(t.sent, place), append(eligible, c)
		}
	}
	t.say(party{t.table.round, eligible})
}

func (t *Trade) bar(c battle.Creature) error {
	if c.ID == "" {
		return &Refusal{Key: "link.bar.rented"}
	}
	if c.Built {
		return &Refusal{Key: "link.bar.test_save"}
	}
	if t.config.Journal.Locked(c.ID) {
		return &Refusal{Key: "link.bar.pending"}
	}
	if _, err := t.config.Rules.Rebuild(c); err != nil || !t.config.Subset {
		return err
	}
	return t.table.records[t.config.Side].bar(c, t.table.records[other(t.config.Side)])
}

// rebuild believes only what cannot be derived from local data.
func (t *Trade) rebuild(received []battle.Creature) {
	theirs := drawable(received)
	for i, c := range theirs {
		named := []string{"name", wire.Printable(cmp.Or(c.Nickname, c.Species), maxNameBytes)}
		rebuilt, err := t.config.Rules.Rebuild(c)
		if err != nil || c.ID == "" || c.Built || c.Item != wire.Printable(c.Item, maxWireID) {
			t.stop(&Refusal{Key: "link.trade.unbuildable", Args: named, Cause: err})
			return
		}
		if t.owns(c.ID) {
			t.stop(&Refusal{Key: "link.trade.twin", Args: named})
			return
		}
		theirs[i] = rebuilt
	}
	t.now.Theirs = theirs
}

func (t *Trade) owns(id string) bool {
	return slices.Contains(t.config.Boxed, id) ||
		slices.ContainsFunc(t.now.Mine, func(c battle.Creature) bool { return c.ID == id })
}

func (t *Trade) picks() (mine, theirs int) {
	mine = -1
	if index := t.table.offers[t.config.Side].index; index > 0 {
		mine = t.sent[index-1]
	}
	if t.now.Theirs == nil {
		return mine, -1
	}
	return mine, t.table.offers[other(t.config.Side)].index - 1
}

// pick offers a creature, after which the guest may confirm at any time. So a
// decider first stores that the round exists, to be able to call it off later.
func (t *Trade) pick(index int) {
	if t.decides() {
		if err := t.config.Journal.Open(t.table.Trade()); err != nil {
			t.stop(&Refusal{Key: "link.trade.unwritten", Cause: err})
			return
		}
	}
	t.say(pick{t.table.round, index})
}

// promise stores the trade before confirming it, so that it can be finished
// whatever happens next.
func (t *Trade) promise() {
	mine, theirs := t.picks()
	swap := Swap{Gave: t.now.Mine[mine], Got: t.now.Theirs[theirs]}
	// An old trade's ruling may have come since the round began.
	if t.config.Journal.Locked(swap.Gave.ID) {
		t.stop(&Refusal{Key: "link.bar.pending"})
		return
	}
	swap.Kept = swap.Got
	swap.Kept.Moves = slices.Clone(swap.Got.Moves)
	if into, ok := t.config.Rules.EvolvesByTrade(swap.Kept); ok {
		t.config.Rules.Evolve(&swap.Kept, into)
	}
	// A fainted arrival could leave a party with nobody able to fight.
	t.config.Rules.Heal(&swap.Kept)
	if err := t.config.Journal.Promise(t.table.Trade(), t.config.Decider, swap.Gave, swap.Kept); err != nil {
		t.stop(&Refusal{Key: "link.trade.unwritten", Cause: err})
		return
	}
	t.promised = &swap
	t.say(confirm{Round: t.table.round, OK: true, Digest: t.table.digest(), Attended: true})
}

// decide stores this side's ruling on the round, and only then announces it.
func (t *Trade) decide(done bool) {
	r := ruling.Ruling{Trade: t.table.Trade()}
	if t.table.offers[t.config.Side].index > 0 {
		var err error
		r, err = t.config.Journal.Decide(r.Trade, done)
		if err != nil {
			t.stop(&Refusal{Key: "link.trade.unwritten", Cause: err})
			return
		}
	}
	t.config.Channel.Send(t.closeRound(r))
}

// obey stores the decider's ruling on the round, and only then shows it.
func (t *Trade) obey(v rulingMessage) error {
	r := ruling.Ruling{Trade: t.table.Trade(), Done: v.Done}
	if t.promised == nil {
		t.closeRound(r)
		return nil
	}
	if ruling.Signs(t.config.Decider) {
		r.Decider, r.Signature = t.config.Decider, v.Signature
		if !r.Valid() {
			return errUnsigned
		}
	}
	r, err := t.config.Journal.Settle(r)
	if err != nil {
		t.stop(&Refusal{Key: "link.trade.unwritten", Cause: err})
		return nil
	}
	t.closeRound(r)
	return nil
}

// closeRound shows a stored ruling, and gives the line that announces it.
func (t *Trade) closeRound(r ruling.Ruling) []byte {
	if own := t.table.offers[t.config.Side].confirmed; r.Done && t.promised != nil {
		mine, _ := t.picks()
		t.now.Mine = slices.Clone(t.now.Mine)
		t.now.Mine[mine] = t.promised.Kept
		t.now.Swaps = append(t.now.Swaps, *t.promised)
	} else if own == nil || own.OK {
		t.now.CalledOff = true
	}
	t.promised, t.now.Theirs = nil, nil
	return t.table.Close(r)
}

func (t *Trade) stage() TradeStage {
	switch own := t.table.offers[t.config.Side]; {
	case t.leaving:
		return TradeOver
	case own.confirmed != nil:
		return AwaitingRuling
	case own.party == nil || t.now.Theirs == nil:
		return AwaitingParty
	case own.index == 0:
		return Picking
	case !t.table.picked():
		return AwaitingPick
	}
	return Confirming
}

func (t *Trade) publish() {
	t.now.Stage, t.now.Round = t.stage(), t.table.round
	t.now.MyPick, t.now.TheirPick = t.picks()
	t.mu.Lock()
	swaps, calledOff := append(t.status.Swaps, t.now.Swaps...), t.status.CalledOff || t.now.CalledOff
	t.status = t.now
	t.status.Swaps, t.status.CalledOff = swaps, calledOff
	t.mu.Unlock()
	t.now.Swaps, t.now.CalledOff = nil, false
	t.actor.Notify()
}

func (t *Trade) finish(panicked error) {
	if panicked != nil {
		t.now.Err = &Refusal{Key: "link.bug", Cause: errors.Join(ErrBug, panicked)}
	} else if t.decides() && t.now.Err == nil {
		// The guest's confirm may be on its way; this spares it a pending trade.
		t.decide(false)
	}
	t.leaving, t.now.CalledOff = true, false
	t.now.Pending = t.promised != nil && t.config.Decider != ""
	t.config.Channel.Send(encode(bye{}))
	t.publish()
}
