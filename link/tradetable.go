package link

import (
	"encoding/json"
	"fmt"
	"strconv"

	"linklings/battle"
	"linklings/link/ruling"
	"linklings/link/wire"
)

// RoundOutcome is the outcome of one round of trading.
type RoundOutcome struct {
	// Trade is the round's id, under which the ruling is stored and asked for.
	Trade string
	Done  bool
}

// offer is what one side has said in a round. Each part is said once.
type offer struct {
	party     *party
	index     int // from 1; 0 until picked
	confirmed *confirm
}

// TradeTable follows a sitting of trades from what the two sides say, and keeps
// their offers frozen. Both players and the decider each hold one. It has no
// I/O and is not safe for concurrent use.
type TradeTable struct {
	messages wire.Set
	token    string
	round    int
	records  [2]*records
	offers   [2]offer
	over     bool
}

// NewTradeTable starts a sitting. No other may ever have the same token.
func NewTradeTable(token string) *TradeTable {
	return &TradeTable{messages: tradeMessages(), token: token, round: 1}
}

// Trade gives the id of the open round.
func (t *TradeTable) Trade() string { return tradeID(t.token, t.round) }

func tradeID(token string, round int) string { return token + "/" + strconv.Itoa(round) }

// Confirmed reports whether a side has agreed to the open round's offers.
func (t *TradeTable) Confirmed(side int) bool {
	said := t.offers[side].confirmed
	return said != nil && said.OK
}

// Attended reports whether a side has confirmed, on condition that it is still at the sitting.
func (t *TradeTable) Attended(side int) bool {
	return t.Confirmed(side) && t.offers[side].confirmed.Attended
}

// Over reports whether a side has left.
func (t *TradeTable) Over() bool { return t.over }

// Feed takes one line that side sent. An error means that the line changed
// nothing and is to be dropped, as a player's own ruling always is.
func (t *TradeTable) Feed(side int, line []byte) error {
	message, err := t.messages.Decode(line)
	if err != nil {
		return err
	}
	return t.take(side, message)
}

func (t *TradeTable) take(side int, message wire.Message) error {
	if t.over {
		return ErrStale
	}
	o := &t.offers[side]
	var err error
	switch m := message.(type) {
	case records:
		if err = t.expect(t.round, t.records[side] != nil, true); err == nil {
			t.records[side] = &m
		}
	case party:
		if err = t.expect(m.Round, o.party != nil, true); err == nil {
			o.party = &m
		}
	case pick:
		if err = t.expect(m.Round, o.index != 0, o.party != nil && m.Index <= len(o.party.Creatures)); err == nil {
			o.index = m.Index
		}
	case confirm:
		if err = t.expect(m.Round, o.confirmed != nil, !m.OK || t.picked()); err == nil {
			o.confirmed = &m
		}
	case bye:
		t.over = true
	default:
		err = ErrOutOfTurn
	}
	if err != nil {
		return fmt.Errorf("%s: %w", message.Type(), err)
	}
	return nil
}

func (t *TradeTable) expect(round int, said, ready bool) error {
	switch {
	case round < t.round || round == t.round && said:
		return ErrStale
	case round > t.round || !ready:
		return ErrOutOfTurn
	}
	return nil
}

func (t *TradeTable) picked() bool { return t.offers[Host].index != 0 && t.offers[Guest].index != 0 }

func (t *TradeTable) offered(side int) battle.Creature {
	return t.offers[side].party.Creatures[t.offers[side].index-1]
}

// digest covers the round and both offers, once both are picked.
func (t *TradeTable) digest() string {
	pair, _ := json.Marshal([2]battle.Creature{t.offered(Host), t.offered(Guest)}) // plain data
	return digestOf(append([]byte(t.Trade()+"\n"), pair...))
}

// Due gives the outcome that the round has earned, if it has earned one. The
// decider stores it and then calls Close.
func (t *TradeTable) Due() (RoundOutcome, bool) {
	agreed := 0
	for _, o := range t.offers {
		if o.confirmed == nil {
			continue
		}
		if !o.confirmed.OK || o.confirmed.Digest != t.digest() {
			return RoundOutcome{Trade: t.Trade()}, true
		}
		agreed++
	}
	if t.over && agreed == 1 {
		return RoundOutcome{Trade: t.Trade()}, true
	}
	return RoundOutcome{Trade: t.Trade(), Done: agreed == 2}, agreed == 2
}

// Close ends the round with a stored ruling and opens the next. It gives the
// line that tells both players.
func (t *TradeTable) Close(r ruling.Ruling) []byte {
	line := encode(rulingMessage{t.round, r.Done, r.Signature})
	t.round++
	t.offers = [2]offer{}
	return line
}
