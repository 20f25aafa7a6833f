package trade

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/link"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/linkbook"
	"linklings/scenes/internal/page"
	"linklings/scenes/internal/teams"
)

const (
	promptHeight = 22
	// statsHeight is what a card needs on top to show stats.
	statsHeight = 70
)

type table struct {
	seat      Seat
	localised game.Content
	trade     *link.Trade
	peer      func() linkbook.Peer // whose card may come late
	peerName  string
	player    linkbook.Player
	done      func(*game.Frame)
	status    link.TradeStatus
	// start makes the sitting, if the scene was not given one.
	start func() error
	kept  bool // the save has taken in the whole sitting
}

// New makes the scene for a sitting that has started. It closes the sitting on
// leaving, and then calls done, which may be nil.
func New(a *app.App, seat Seat, sitting *link.Trade, peer linkbook.Peer, done func(*game.Frame)) game.Scene {
	return newTable(a, seat, sitting, func() linkbook.Peer { return peer }, done)
}

func newTable(a *app.App, seat Seat, sitting *link.Trade, peer func() linkbook.Peer, done func(*game.Frame)) *table {
	status := link.TradeStatus{MyPick: -1, TheirPick: -1}
	return &table{
		seat: seat, localised: a.Localise(seat.Content), trade: sitting, done: done, status: status,
		peer: peer, peerName: peer().Name, player: linkbook.Of(a.Store, &seat.Slot.Save),
	}
}

// Online starts a sitting in a relay's room and makes its scene. The room gives
// Token, Side, Channel and Decider.
func Online(a *app.App, content *loader.Content, slot *saves.Slot, room link.TradeConfig, peer func() linkbook.Peer, done func(*game.Frame)) game.Scene {
	t := newTable(a, Seat{content, slot}, nil, peer, done)
	t.start = func() error {
		party, _, err := t.seat.Ready()
		if err != nil {
			room.Channel.Send(link.Bye())
			return err
		}
		config := t.seat.config(party)
		config.Token, config.Side, config.Channel, config.Decider = room.Token, room.Side, room.Channel, room.Decider
		t.trade = link.StartTrade(config)
		return nil
	}
	return t
}

func (*table) Surface() game.Surface { return game.Desk }

// Close takes in a trade that was done just as the game ended.
func (t *table) Close() (finish func()) {
	if t.kept {
		return nil
	}
	return func() {
		if t.trade != nil {
			t.trade.Close()
			_ = t.seat.Settle() // the journal is applied again at the next load
		}
	}
}

func (t *table) Run(f *game.Frame) {
	switch {
	case f.Covered():
	case t.trade == nil:
		t.openSitting(f)
	default:
		t.poll(f)
	}
	title := f.T("trade.title", "peer", t.peerName)
	if page.Draw(f, title, func(card image.Rectangle) { t.draw(f, card) }) {
		t.askToLeave(f)
	}
}

func (t *table) openSitting(f *game.Frame) {
	var failed error
	errand.Run(f, func() error { failed = t.start(); return nil }, func(f *game.Frame) {
		if failed != nil {
			t.leave(f, f.Explain(failed))
		}
	})
}

func (t *table) poll(f *game.Frame) {
	before := t.status
	t.status = t.trade.Poll()
	if t.status.Stage != before.Stage && (t.status.Stage == link.Confirming || t.status.Stage == link.Picking) {
		f.ResetFocus()
	}
	if t.status.CalledOff {
		f.Toast(f.T("trade.called_off"))
	}
	if swaps := t.status.Swaps; len(swaps) > 0 {
		Keep(f, func(f *game.Frame) {
			for _, swap := range swaps {
				f.Push(newJourney(t.seat.Content.Rules, swap, t.peerName))
			}
		}, t.seat)
	} else if t.status.Stage == link.TradeOver {
		Keep(f, func(f *game.Frame) { t.kept = true; t.leave(f, t.endingText(f)) }, t.seat)
	}
}

// endingText words why the sitting is over, and what became of a confirmed trade.
func (t *table) endingText(f *game.Frame) string {
	words := ""
	if t.status.Err != nil {
		words = f.Explain(t.status.Err) + "\n"
	}
	if t.status.Pending {
		words += f.T("trade.pending", "name", nameOf(t.localised, t.status.Mine[t.status.MyPick]))
	}
	return strings.TrimSpace(words)
}

func (t *table) askToLeave(f *game.Frame) {
	leave := func(f *game.Frame) {
		errand.Run(f, func() error { t.trade.Close(); return nil }, nil)
	}
	if t.status.Stage == link.AwaitingRuling && t.status.TheirPick >= 0 {
		f.Push(game.Ask(f.T("trade.really_leave"), f.T("trade.leave"), leave))
		return
	}
	leave(f)
}

func (t *table) leave(f *game.Frame, words string) {
	f.Pop()
	if t.done != nil {
		t.done(f)
	}
	if words != "" {
		f.Push(game.Notice(words))
	}
}

func (t *table) draw(f *game.Frame, card image.Rectangle) {
	s := t.status
	prompt, body := game.CutBottom(card, promptHeight)
	prompt.Min.Y += 3
	halves := [2]image.Rectangle{game.Cell(body, 2, 1, 6, 0), game.Cell(body, 2, 1, 6, 1)}
	if s.MyPick >= 0 && s.TheirPick >= 0 {
		t.drawOffer(f, halves[0], f.T("trade.yours"), s.Mine[s.MyPick])
		t.drawOffer(f, halves[1], t.peerName, s.Theirs[s.TheirPick])
	} else {
		f.Column("mine", halves[0], func(c *game.Column) { t.listMine(f, c) })
		f.Column("theirs", halves[1], func(c *game.Column) { t.listTheirs(f, c) })
	}
	t.drawPrompt(f, prompt)
}

func (t *table) drawPrompt(f *game.Frame, r image.Rectangle) {
	s, words := t.status, f.T("trade.waiting", "peer", t.peerName)
	switch {
	case s.Stage == link.Confirming:
		// The safe button is first, since the focus lands there unannounced.
		if f.Button(game.Cell(r, 2, 1, 6, 0), f.T("trade.call_off"), true) {
			t.trade.CallOff(s.Round)
		}
		f.Irreversible(f.T("trade.confirm"))
		if f.Button(game.Cell(r, 2, 1, 6, 1), f.T("trade.confirm"), true) {
			t.confirm(f)
		}
		return
	case s.Stage == link.AwaitingPick:
		var button image.Rectangle
		if button, r = game.CutRight(r, f.Width(f.T("trade.take_back"))+16); f.Button(button, f.T("trade.take_back"), true) {
			t.trade.CallOff(s.Round)
		}
	case s.Stage == link.Picking && s.TheirPick >= 0:
		words = f.T("trade.pick_for", "peer", t.peerName, "name", nameOf(t.localised, s.Theirs[s.TheirPick]))
	case s.Stage == link.Picking:
		words = f.T("trade.pick")
	case s.Stage == link.AwaitingRuling && s.TheirPick >= 0:
		words = f.T("trade.confirmed", "peer", t.peerName)
	}
	f.TextIn(r, game.AlignCentre, game.Ink1, words)
}

// confirm first stores whom the trade is with, since its ruling may come on another day.
func (t *table) confirm(f *game.Frame) {
	s, peer := t.status, t.peer()
	team := slices.Clone(s.Theirs)
	team[s.TheirPick] = s.Mine[s.MyPick]
	if into, evolves := t.seat.Content.Rules.EvolvesByTrade(team[s.TheirPick]); evolves {
		t.seat.Content.Rules.Evolve(&team[s.TheirPick], into)
	}
	errand.Run(f, func() error {
		t.player.NoteTrade(t.trade.TradeID(s.Round), peer, world.OpenTeam(team))
		t.trade.Confirm(s.Round)
		return nil
	}, nil)
}

func (t *table) listMine(f *game.Frame, c *game.Column) {
	s := t.status
	c.Heading(f.T("trade.yours"))
	for place, creature := range s.Mine {
		barred := place < len(s.Bars) && s.Bars[place] != nil
		label := nameOf(t.localised, creature)
		if row(f, c.If(!barred), t.localised, label, creature, place == s.MyPick) {
			t.trade.Pick(s.Round, place)
		}
		if barred {
			c.Warn(f.Explain(s.Bars[place]))
		}
	}
}

func (t *table) listTheirs(f *game.Frame, c *game.Column) {
	s := t.status
	c.Heading(t.peerName)
	if s.Stage != link.AwaitingParty && len(s.Theirs) == 0 {
		c.Note(f.T("trade.nothing"))
	}
	for place, creature := range s.Theirs {
		if name := nameOf(t.localised, creature); row(f, c, t.localised, "? "+name, creature, place == s.TheirPick) {
			f.Push(teams.Sheet(name, t.seat.Content.Rules, []battle.Creature{creature}))
		}
	}
}

func (t *table) drawOffer(f *game.Frame, r image.Rectangle, owner string, c battle.Creature) {
	const portrait = 68
	rules := t.seat.Content.Rules
	line, r := game.CutTop(r, game.LineHeight+2)
	f.TextIn(line, game.AlignCentre, game.Ink1, owner)
	line, r = game.CutBottom(r, game.LineHeight+2)
	f.TextIn(line, game.AlignCentre, game.Ink2, f.T("trade.first_trainer", "name", c.Trainer, "id", strconv.Itoa(c.TrainerID)))
	if r.Dy() >= teams.CardHeight+statsHeight+portrait {
		var top image.Rectangle
		top, r = game.CutTop(r, portrait)
		at := game.Centred(top, spriteSize, spriteSize).Min
		f.Draw(pictureOf(f, rules, c), at.X, at.Y)
	}
	teams.Card(f, r, rules, c)
}
