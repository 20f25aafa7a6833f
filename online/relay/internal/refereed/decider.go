package refereed

import (
	"encoding/json"
	"errors"
	"strings"
	"time"

	"linklings/link"
	"linklings/link/ruling"
	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/roomlog"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

const (
	// maxTradeMessage holds any honest party. Rooms have one dataset, so no
	// records are needed.
	maxTradeMessage = 32 << 10
	// maxSitting, in bytes of log, is some hundreds of trades.
	maxSitting = 2 << 20
	// maxPassedOn holds a whole batch of honest rulings.
	maxPassedOn = 80 << 10
)

// decider rules on each trade of a sitting.
type decider struct {
	messages

	config *Config
	trades *link.TradeTable

	// restored marks a sitting that was read from the database. That may be a
	// backup, and the open round may have been done since.
	restored bool
	// heard says which sides have spoken in the open round since then.
	heard [2]bool
	// behind is set once a player says what only a later state would allow.
	behind bool
	// back says which sides have returned since then with the sitting still in hand.
	back [2]bool
}

func (d *Dialect) newDecider(t *venue.Table) *decider {
	return &decider{messages: newMessages(t), config: &d.config, trades: link.NewTradeTable(t.Match.Token)}
}

func (d *Dialect) readDecider(t *venue.Table, doc []byte) (*decider, error) {
	read := &decider{messages: messages{t: t}, config: &d.config, trades: link.NewTradeTable(t.Match.Token), restored: true}
	return read, json.Unmarshal(doc, read)
}

func (d *decider) take(side int, line []byte) {
	if len(line) > maxTradeMessage {
		return
	}
	if err := d.trades.Feed(side, line); err != nil {
		d.behind = d.behind || errors.Is(err, link.ErrOutOfTurn)
		return
	}
	d.pass(side, line)
	d.heard[side] = d.heard[side] || !d.trades.Over()
	d.decideIfDue()
	if d.trades.Over() || d.Size() > maxSitting {
		d.CallOff()
	}
}

func (d *decider) catchUp(m *venue.Member, resumed venue.Resumption) {
	d.messages.catchUp(m, resumed)
	if m.Seated() && resumed.Match == d.t.Match.Token {
		d.back[d.t.Side(m)] = true
		d.decideIfDue()
	}
}

// decideIfDue never gives a ruling that may contradict one that the database has lost.
func (d *decider) decideIfDue() {
	open, due := d.trades.Due()
	switch {
	case !due:
	case d.trades.Over() && !d.surelyNotDone():
	case open.Done && (d.mayHaveLeft(link.Host) || d.mayHaveLeft(link.Guest)):
	default:
		d.pass(venue.Nobody, d.trades.Close(d.rule(open.Done)))
		d.heard = [2]bool{}
	}
}

// mayHaveLeft reports whether a side's confirmation is from before the restart,
// and they may have left since and been told that the round was off.
func (d *decider) mayHaveLeft(side int) bool {
	return d.restored && d.trades.Attended(side) && !d.heard[side] && !d.back[side]
}

// surelyNotDone reports whether the open round cannot have been done at a time
// that the database has lost. A player who is taking part now, and has yet to
// confirm, shows that.
func (d *decider) surelyNotDone() bool {
	undecided := func(side int) bool { return d.heard[side] && !d.trades.Confirmed(side) }
	return !d.restored || !d.behind && (undecided(link.Host) || undecided(link.Guest))
}

// rule signs and stores a ruling on the open round, unless a player has handed
// back one that the database had lost.
func (d *decider) rule(done bool) ruling.Ruling {
	if d.restored {
		if earlier, err := d.config.Ruling(d.trades.Trade()); err == nil {
			return earlier
		}
	}
	r := ruling.Sign(d.config.SigningKey, d.trades.Trade(), done)
	d.t.Venue.Write(store.PutRuling(r))
	return r
}

func (d *decider) Recall(log [][]byte) error {
	return d.recall(log, func(e roomlog.Entry) error {
		if e.Side != venue.Nobody {
			return d.trades.Feed(e.Side, e.Msg)
		}
		d.trades.Close(ruling.Ruling{}) // the log has the line
		return nil
	})
}

func (d *decider) Concede(int, link.Ending) { d.CallOff() }

// CallOff ends the sitting, and tells both traders that the open round is off,
// since either may have stored it as pending. A round that may have been done
// is left with no ruling.
func (d *decider) CallOff() {
	if d.surelyNotDone() {
		d.t.Venue.Send(protocol.TradeOutcome(d.rule(false)), d.t.Players()...)
	}
	d.t.Finish(venue.Result{Winner: venue.Nobody, Ending: link.CalledOff})
}

func (d *decider) Reported(int)                   {}
func (d *decider) PresenceChanged()               {}
func (d *decider) Hold(time.Time)                 {}
func (d *decider) Deadlines() []protocol.Deadline { return nil }
func (d *decider) RetellDeadlines()               {}
func (d *decider) RelayRun() bool                 { return false }
func (d *decider) Void()                          { d.t.Void() }
func (d *decider) Due() time.Time                 { return time.Time{} }
func (d *decider) Tick()                          {}

// AskAboutTrades answers trade_ask.
func AskAboutTrades(c venue.Caller, request protocol.TradeAsk) error {
	return passToPartner(c, request)
}

// TellOfTrades answers trade_tell.
func TellOfTrades(c venue.Caller, request protocol.TradeTell) error { return passToPartner(c, request) }

func passToPartner(c venue.Caller, m wire.Message) error {
	line, err := wire.Encode(m)
	if err != nil || len(line) > maxPassedOn {
		return protocol.Refusal{Reason: protocol.BadRequest}
	}
	for _, player := range c.Member().Table.Players() {
		if player != c.Member() {
			c.Venue().SendLine(line, player)
		}
	}
	return nil
}

// RoomOfTrade gives the code of the room that a trade was in.
func RoomOfTrade(trade string) string {
	code, _, _ := strings.Cut(trade, "-")
	return code
}

// TradeOpen reports whether a trade may yet be done in a venue. Once it is false,
// the store has the last word, as soon as all that is queued has been stored.
func TradeOpen(v *venue.Venue, trade string) bool {
	if v.Room == nil || v.Tables[0].Match == nil {
		return false
	}
	sitting, ok := v.Tables[0].Match.Runner.(*decider)
	return ok && sitting.trades.Trade() == trade
}
