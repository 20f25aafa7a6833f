package lobby

import (
	"image"
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/online/bracket"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/arena"
	"linklings/scenes/internal/fight"
)

// seatName words one seat of a match, which may be empty.
func (t *Tab) seatName(f *game.Frame, m bracket.Match, side int) string {
	id, from := m.A, m.FromA
	if side == 1 {
		id, from = m.B, m.FromB
	}
	switch {
	case id != "":
		return t.nameOf(id)
	case m.State == bracket.Skipped:
		return "–"
	case m.State == bracket.Bye || from.Match == 0:
		return f.T("online.match.bye")
	case m.Section == bracket.Final && m.Stage == 2:
		return f.T("online.match.if_needed")
	}
	return "…"
}

func (t *Tab) matchLabel(f *game.Frame, m bracket.Match) string {
	return f.T("online.match.label", "n", number(m.ID), "a", t.seatName(f, m, 0), "b", t.seatName(f, m, 1))
}

// matchStatus words where a match stands, or how it was decided.
func (t *Tab) matchStatus(f *game.Frame, m bracket.Match) string {
	switch m.State {
	case bracket.Done:
		return howText(f, m.How)
	case bracket.Live:
		tables := t.state.Tour.Tables
		if i := slices.IndexFunc(tables, func(table protocol.Table) bool { return table.Match == m.ID }); i >= 0 && tables[i].Stage != protocol.Battling {
			return f.T("online.match.getting_ready", "time", clockText(t.state.Until(tables[i].NoShow)))
		}
	}
	return f.T("online.match.state_name", "id", string(m.State))
}

// score is what stands beside a name in a match.
func score(m bracket.Match, id string) string {
	switch {
	case id == "" || m.State != bracket.Live && m.State != bracket.Done:
		return ""
	case m.State == bracket.Done && m.Drawn && m.How == bracket.HowCorrected:
		return "½"
	case m.State == bracket.Live || m.How != bracket.HowCorrected && (m.Drawn || m.Wins(m.Winner) > m.Wins(m.Opponent(m.Winner))):
		return number(m.Wins(id))
	case id == m.Winner: // by something other than its games
		return "✓"
	}
	return "–"
}

// drawMatchMark flags a live match, and one whose result was not simply played.
func drawMatchMark(f *game.Frame, r image.Rectangle, m bracket.Match) {
	switch {
	case m.State == bracket.Live && f.Ticks()/30%2 == 0:
		f.Fill(r, game.Flame2)
	case m.State == bracket.Live:
		f.Fill(r, game.Flame1)
	case m.How == bracket.HowCorrected:
		f.Fill(r, game.Plum2)
	}
}

// showMatch opens a match's games, and what can be done about it.
func (t *Tab) showMatch(f *game.Frame, id int) {
	code := t.visit.code
	f.Push(game.Dialog(f.T("online.match.title", "n", number(id)), func(f *game.Frame, c *game.Column) {
		tour := t.state.Tour
		if tour == nil || tour.Code != code || tour.Bracket == nil {
			f.Pop()
			return
		}
		m, _ := tour.Bracket.Match(id)
		drawHeadline(f, c.Row(30), headline{
			title:  f.T("online.match.pair", "a", t.seatName(f, m, 0), "b", t.seatName(f, m, 1)),
			detail: t.matchResult(f, m),
		})
		if _, seated := t.state.Seat(); m.State == bracket.Live && c.If(!seated).Button(f.T("online.join.watch")) {
			f.Pop()
			t.watch(id)
		}
		for i, g := range m.Games {
			result := f.T("online.room.drawn", "how", howText(f, g.How))
			if g.Winner != "" {
				result = f.T("online.room.won", "name", t.nameOf(g.Winner), "how", howText(f, g.How))
			}
			if c.If(g.Replay != "").Link(f.T("online.match.game", "n", number(i+1)), result) {
				t.showReplay(f, g.Replay)
			}
		}
		if t.organising() && m.State == bracket.Done && c.Button(f.T("online.match.correct")) {
			t.correct(f, m, tour.Bracket.Format.Knockout())
		}
		if c.Button(f.T("shell.ok")) {
			f.Pop()
		}
	}))
}

func (t *Tab) matchResult(f *game.Frame, m bracket.Match) string {
	switch {
	case m.State != bracket.Done:
		return t.matchStatus(f, m)
	case m.Winner != "":
		return f.T("online.room.won", "name", t.nameOf(m.Winner), "how", howText(f, m.How))
	case m.Drawn:
		return f.T("online.room.drawn", "how", howText(f, m.How))
	}
	return f.T("online.match.both_lost", "how", howText(f, m.How))
}

func (t *Tab) correct(f *game.Frame, m bracket.Match, knockout bool) {
	title, question := f.T("online.match.correct"), f.T("online.match.really_correct")
	if knockout {
		question = f.T("online.match.really_correct_knockout")
	}
	to := func(label, winner string) action {
		return action{label: label, do: confirm(question, label, func(*game.Frame) { t.request(protocol.TourCorrect{Match: m.ID, Winner: winner}, nil) })}
	}
	actions := []action{to(f.T("online.match.wins", "name", t.nameOf(m.A)), m.A), to(f.T("online.match.wins", "name", t.nameOf(m.B)), m.B)}
	if !knockout {
		actions = append(actions, to(f.T("online.match.draw"), ""))
	}
	f.Push(t.menu(title, actions))
}

// watch switches to a live match, and goes in if its battle is on.
func (t *Tab) watch(id int) {
	t.request(protocol.TourWatch{Match: id}, func(f *game.Frame) {
		if g := t.state.Game; t.state.Table == id && g != nil && !g.Over() {
			t.boot(f, g)
		} else {
			t.visit.awaited = id
			f.Toast(f.T("online.match.will_watch"))
		}
	})
}

// showReplay offers a finished battle, by its code.
func (t *Tab) showReplay(f *game.Frame, code string) {
	f.Push(game.Dialog(f.T("online.room.replay"), func(f *game.Frame, c *game.Column) {
		if relay := t.client; c.If(relay != nil).Button(f.T("online.match.watch_replay")) {
			f.Pop()
			t.playReplay(relay, code)
		}
		if c.Link(f.T("online.match.copy_code"), t.secret(code)) {
			f.Copy(code)
		}
	}))
}

func (t *Tab) playReplay(relay *client.Client, code string) {
	var replay battle.Replay
	t.attempt(func() (err error) {
		if replay, err = relay.Replay(t.ctx, code); err == nil {
			arena.Keep(t.app, replay)
		}
		return err
	}, func(f *game.Frame) {
		content, err := t.arenas.Find(replay.Profile)
		if err != nil {
			content = t.app.Content // a replay needs no rules, only pictures
		}
		t.pushIn(f, content, fight.Rerun(t.app, content.Rules, replay))
	})
}

// jumpToMine shows the player's live or next match, or else their last.
func (t *Tab) jumpToMine(*game.Frame) {
	b := t.state.Tour.Bracket
	mine, found := b.Next(t.state.You.ID)
	for _, m := range slices.Backward(b.Matches) {
		if !found && m.Has(t.state.You.ID) {
			mine, found = m, true
		}
	}
	t.visit.view, t.visit.round, t.visit.wanted = matchesView, mine.Round, mine.ID
}
