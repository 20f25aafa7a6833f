package hall

import (
	"fmt"
	"math"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// nobody is the winner of a draw, and the sender of the relay's own messages.
const nobody = -1

// game is one battle, or one sitting of trades.
type game struct {
	Token string `json:"token"`
	// Code is what the record and the replay are kept under.
	Code    string    `json:"code"`
	Seed    int       `json:"seed"`
	Started time.Time `json:"started"`
	Reports [2]string `json:"reports"`
	gameLog

	// One of these is the judge, unless this is a refereed trade.
	Umpire  *umpire  `json:"umpire,omitempty"`
	Referee *referee `json:"referee,omitempty"`

	judge judge
}

// judge decides a game. It ends the game by calling the table's finish.
type judge interface {
	// take hears a player's message, and passes it on if it should be.
	take(side int, line []byte)
	// recall hears a logged message again after a restart, and says nothing.
	recall(e entry) error
	// reported is called once the game's Reports has side's.
	reported(side int)
	concede(side int, how string)
	// callOff ends the game with no result.
	callOff()
	presenceChanged()
	// hold stops the clocks until both players are back, or until a time.
	hold(until time.Time)
	// brief tells members what they need besides the log.
	brief(members ...*member)
	// due is when tick must next be called, or zero.
	due() time.Time
	tick()
}

// verdict is how a game ended.
type verdict struct {
	winner   int // a side, or nobody
	how      string
	part     string // of the hash, in a desync
	disputed bool
	replay   []byte // compressed
	// void keeps the game out of a tournament's bracket.
	void bool
}

// ready gives the sides that could start now. One of our players who is away is
// not counted until they are back.
func (t *table) ready() (ready [2]bool) {
	for side, m := range t.players() {
		ready[side] = t.Ready[side] && (m.online() || t.h.Dialect != Refereed || t.Game != nil)
	}
	return ready
}

func (t *table) startIfReady() {
	if t.ready() == [2]bool{true, true} {
		t.begin(false)
		t.announce()
	}
}

// begin deals a game. again marks the one replay of an overruled game.
func (t *table) begin(again bool) {
	h := t.h
	t.Played++
	t.Ready, t.NoShow = [2]bool{true, true}, time.Time{}
	g := &game{Code: randomCode(protocol.ReplayCodeLength), Seed: 1 + int(randomBelow(1<<30)), Started: h.now}
	switch {
	case h.Dialect == Refereed:
		// Commits and trades are bound to the token, so it must never come again.
		// A battle's goes into its replay, which must not give away the room's code.
		g.Token, t.Seq = g.Code, 0
		for _, m := range t.players() {
			m.Seq = 0
		}
		if h.Intent == protocol.Trade {
			g.Token = t.Code + "-" + g.Code
			g.judge = newBroker(t, g.Token)
		} else {
			g.Referee = newReferee(again)
		}
	case h.Tour != nil:
		g.Token, g.Umpire = h.Tour.token(t.Match), &umpire{}
	default:
		g.Token, g.Umpire = fmt.Sprintf("%s-m%d", t.Code, t.Played), &umpire{}
	}
	for _, m := range t.audience() {
		if h.Room != nil && m.online() {
			m.Ending = notice{}
		}
	}
	g.Log, g.FirstSeq = 1+randomBelow(math.MaxInt64), t.Seq+1
	h.write(store.OpenLog(g.Log, h.Code))
	t.Game = g
	h.world.Games.Add(1)
	if err := t.appoint(); err != nil {
		panic(err) // both teams passed the same check when they were brought
	}
	t.changed()
}

// appoint gives the game, new or restored, its judge.
func (t *table) appoint() error {
	switch g := t.Game; {
	case g.Referee != nil:
		g.judge = g.Referee
		return g.Referee.start(t)
	case g.Umpire != nil:
		g.judge = g.Umpire
		g.Umpire.start(t)
	case g.judge == nil:
		g.judge = restoredBroker(t)
	}
	return nil
}

// announce tells the table that its game has begun.
func (t *table) announce() {
	t.publish()
	for side, m := range t.players() {
		t.h.send(t.start(side), m)
	}
	t.h.send(t.spectate(), t.audience()...)
	t.Game.judge.brief(t.players()...)
	t.Game.judge.brief(t.audience()...)
}

func (t *table) spectate() protocol.MatchStartSpectate {
	host, guest := t.player(0), t.player(1)
	return protocol.MatchStartSpectate{
		Role: protocol.Spectator, Match: t.Game.Token, Code: t.Code, Seed: t.Game.Seed,
		Ruleset: t.h.Profile.Ruleset, Rule: t.h.Profile.Rule,
		HostName: host.Name, GuestName: guest.Name, HostParty: host.team, GuestParty: guest.team,
	}
}

func (t *table) start(side int) protocol.MatchStart {
	s := protocol.MatchStart(t.spectate())
	s.Role, s.PeerName = protocol.RoleOf(side), [2]string{s.GuestName, s.HostName}[side]
	if t.h.Dialect != Refereed {
		s.TheirParty = [2]protocol.Party{s.GuestParty, s.HostParty}[side]
		s.HostParty, s.GuestParty = nil, nil
	}
	return s
}

// concede ends a member's game, if they are playing one, as their loss.
func (t *table) concede(m *member, how string) {
	if side := t.side(m); t.Game != nil && side >= 0 {
		t.guard(func() { t.Game.judge.concede(side, how) })
	}
}

func (t *table) callOff() {
	if t.Game != nil {
		t.guard(t.Game.judge.callOff)
	}
}

// clear takes the game off the table.
func (t *table) clear() {
	t.h.write(store.CloseLog(t.Game.Log))
	t.h.world.Games.Add(-1)
	t.Game, t.Ready = nil, [2]bool{}
	for side, m := range t.players() {
		t.Ready[side], m.Digest = m.Bot, ""
	}
	t.changed()
}

// finish stores a verdict and announces it.
func (t *table) finish(v verdict) {
	h, g := t.h, t.Game
	result := protocol.RoomResult{How: v.how, Match: g.Token, Code: t.Code, Part: v.part}
	if v.winner != nobody {
		result.Winner, result.WinnerID = t.player(v.winner).Name, t.Seats[v.winner]
	}
	if g.Referee != nil && v.replay != nil {
		result.Replay = g.Code
	}
	if h.Intent != protocol.Trade {
		t.keepRecord(v)
	}
	line := h.encode(result)
	for _, group := range [][]*member{t.players(), t.audience()} {
		h.sendLine(line, group...)
		for _, m := range group {
			if h.Dialect == Classic {
				m.Ending = notice{h.now, append(m.Ending.linesAt(h.now), line)}
			}
		}
	}
	t.Last, h.active = result, h.now
	t.clear()
	if v.how == protocol.HowReplayed {
		t.begin(true)
		t.announce()
		return
	}
	if v.void && h.Tour != nil {
		h.Tour.playAgain(t)
		return
	}
	h.venue.gameOver(t, result)
}

// linesAt gives what the event at a time has already added to the notice.
func (n notice) linesAt(now time.Time) [][]byte {
	if n.At.Equal(now) {
		return n.Lines
	}
	return nil
}
