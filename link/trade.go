package link

import (
	"slices"
	"sync"

	"linklings/battle"
	"linklings/link/internal/actor"
	"linklings/link/ruling"
	"linklings/link/wire"
)

// Journal is one save's lasting record of its trades. Every write is on disk
// before it returns, and all methods are safe for concurrent use.
type Journal interface {
	// Open stores that this journal decides a trade which a guest may now confirm.
	Open(trade string) error
	// Promise stores that the save gives one creature and gets another if the
	// trade is done. The decider is "" when this same journal will decide.
	Promise(trade, decider string, give, get battle.Creature) error
	// Decide signs and stores this journal's ruling, and Settle stores another
	// decider's. If the trade has one already, they give that.
	Decide(trade string, done bool) (ruling.Ruling, error)
	Settle(r ruling.Ruling) (ruling.Ruling, error)
	// Locked reports whether a creature is promised in a trade not yet settled.
	Locked(creature string) bool
}

// TradeConfig seats a player at a sitting of trades.
type TradeConfig struct {
	// Token names the sitting, and is never used for another.
	Token   string
	Rules   *battle.Rules
	Side    int
	Channel Channel
	Journal Journal
	// Party is what the player may offer.
	Party []battle.Creature
	// Boxed holds the ids of the save's other creatures, none of which may arrive a second time.
	Boxed []string
	// Decider names who stores and signs each ruling first: a relay, or a LAN
	// host. When it is "", the host's side decides and Journal is the host's.
	Decider string
	// Subset is for games whose data differs: only what both have can be offered.
	Subset bool
}

// TradeStage is where a round of trading stands.
type TradeStage int

// The stages, in order. After a ruling the next round begins.
const (
	AwaitingParty TradeStage = iota
	Picking
	AwaitingPick
	Confirming
	AwaitingRuling
	TradeOver
)

// Swap is a trade that is done and stored.
type Swap struct {
	Gave battle.Creature
	// Got is the creature as it arrived, and Kept what it became, which
	// differs when trading evolves it.
	Got, Kept battle.Creature
}

// TradeStatus is a sitting as a scene needs it.
type TradeStatus struct {
	Stage TradeStage
	Round int
	// Mine is the player's party, and Bars why each cannot be offered, or nil.
	Mine []battle.Creature
	Bars []error
	// Theirs is what the other side can offer, rebuilt from local data.
	Theirs []battle.Creature
	// MyPick and TheirPick are places in Mine and Theirs, or -1.
	MyPick, TheirPick int
	// Swaps are the trades done since the last Poll. The journal holds them:
	// apply it to the save.
	Swaps []Swap
	// CalledOff is set once, when the other side has called a round off.
	CalledOff bool
	// Err says why a sitting is over, unless the player ended it.
	Err error
	// Pending is true if it ended with a promise that the decider has yet to settle.
	Pending bool
}

// Trade runs one player's side of a sitting on its own goroutine. Its methods
// may be called from any goroutine, and only Close blocks.
type Trade struct {
	actor  *actor.Actor
	config TradeConfig
	drops  wire.Drops

	// Only the trade's goroutine uses these.
	table    *TradeTable
	now      TradeStatus
	sent     []int // the place in Mine of each creature in the party sent
	promised *Swap
	leaving  bool

	mu     sync.Mutex
	status TradeStatus
}

// StartTrade opens a sitting.
func StartTrade(config TradeConfig) *Trade {
	t := &Trade{actor: actor.New(), config: config, table: NewTradeTable(config.Token)}
	t.now = TradeStatus{Mine: slices.Clone(config.Party), MyPick: -1, TheirPick: -1}
	t.publish()
	t.actor.Start(t.run, t.finish)
	return t
}

// Poll gives the status, with the swaps that are new since the last call.
func (t *Trade) Poll() TradeStatus {
	t.mu.Lock()
	defer t.mu.Unlock()
	status := t.status
	t.status.Swaps, t.status.CalledOff = nil, false
	return status
}

// Pick offers the creature at a place in Mine. Like Confirm and CallOff, it is
// ignored once its round has passed.
func (t *Trade) Pick(round, place int) {
	t.during(round, func() {
		if index := slices.Index(t.sent, place); index >= 0 && t.stage() == Picking {
			t.pick(index + 1)
		}
	})
}

// Confirm agrees to the two offers. There is no going back on it.
func (t *Trade) Confirm(round int) {
	t.during(round, func() {
		if t.stage() == Confirming {
			t.promise()
		}
	})
}

// CallOff withdraws from a round that the player has not confirmed, and starts another.
func (t *Trade) CallOff(round int) {
	t.during(round, func() {
		if t.stage() != AwaitingRuling {
			t.say(confirm{Round: round})
		}
	})
}

func (t *Trade) during(round int, command func()) {
	t.actor.Do(func() {
		if round == t.table.round {
			command()
		}
	})
}

// Done is closed once the sitting is over.
func (t *Trade) Done() <-chan struct{} { return t.actor.Done }

// Close leaves the sitting. A confirmed round with no ruling yet stays pending.
func (t *Trade) Close() { t.actor.Stop() }
