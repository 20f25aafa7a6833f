package hall

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// Restore brings back the stored halls, with everyone away and the clocks held.
// One that is damaged, or cannot be played on after a change of rules, is set
// aside. hasSession says who can still come back.
func (w *World) Restore(hasSession func(id string) bool) error {
	if err := w.restoreFarewells(); err != nil {
		return err
	}
	stored, err := w.Store.Halls()
	if err != nil {
		return err
	}
	for i, s := range stored {
		stored[i] = store.Hall{} // so that a large relay is not in memory twice
		h := &Hall{Code: s.Code, world: w, restored: true}
		err := errors.New("reading it caused a panic")
		var lost losses
		h.guard(func() { lost, err = w.rebuild(h, s) })
		if err != nil {
			w.Store.Commit(store.SetAsideHall(s.Code, err), nil)
			continue
		}
		w.register(h)
		_ = h.launch(func() { h.carryOn(lost, hasSession) }) // a panic has been logged, and has closed it
	}
	return nil
}

// losses is what a hall that is otherwise sound must do without.
type losses struct {
	games    []*table
	teamless []*member
	setAside []store.Write
}

func (w *World) rebuild(h *Hall, s store.Hall) (lost losses, err error) {
	if err := json.Unmarshal(s.Doc, h); err != nil {
		return lost, err
	}
	if h.Code != s.Code {
		return lost, errors.New("its document has another code")
	}
	if err := h.check(); err != nil {
		return lost, err
	}
	w.open(h)
	if h.Dialect == Refereed {
		if h.rules, err = w.rulesFor(h.Profile); err != nil {
			return lost, fmt.Errorf("this relay does not have its rules: %w", err)
		}
	}
	h.capDeadlines()
	for _, m := range h.Members {
		h.byID[m.ID], m.left = m, h.now
	}
	for _, t := range h.Tables {
		t.h = h
		for _, m := range slices.Concat(t.players(), t.audience()) {
			m.table = t
		}
	}
	if err := h.checkShown(); err != nil {
		return lost, err
	}
	h.restoreTeams(s.Teams, &lost)
	h.restoreGames(s.Logs, &lost)
	if h.Tour != nil {
		h.Tour.shown = h.Tour.state()
	}
	return lost, nil
}

func (h *Hall) restoreTeams(teams map[string][]byte, lost *losses) {
	for id, team := range teams {
		_, err := h.checkParty(team)
		if h.byID[id] == nil {
			err = errors.New("its owner is not in the room")
		}
		if err != nil {
			lost.setAside = append(lost.setAside, store.SetAsideTeam(h.Code, id, err))
			continue
		}
		h.byID[id].team = team
	}
	for _, m := range h.Members {
		if m.team == nil && h.hasBroughtTeam(m) {
			lost.teamless = append(lost.teamless, m)
		}
	}
}

func (h *Hall) hasBroughtTeam(m *member) bool {
	switch {
	case m.Gone || !m.Playing || h.Dialect == Refereed && h.Intent == protocol.Trade:
		return false
	case h.Tour != nil || m.Bot:
		return true
	}
	return m.table.Ready[m.table.side(m)]
}

func (h *Hall) restoreGames(logs map[int64][][]byte, lost *losses) {
	unclaimed := maps.Clone(logs)
	for _, t := range h.Tables {
		if t.Game == nil {
			continue
		}
		log, open := logs[t.Game.Log]
		delete(unclaimed, t.Game.Log)
		if !open || slices.ContainsFunc(lost.teamless, func(m *member) bool { return t.side(m) >= 0 }) {
			lost.games = append(lost.games, t) // the row at fault has been reported
			continue
		}
		err := errors.New("following it caused a panic")
		h.guard(func() { err = t.resume(log) })
		if err != nil {
			lost.games = append(lost.games, t)
			lost.setAside = append(lost.setAside, store.SetAsideLog(t.Game.Log, err))
		}
	}
	for id := range unclaimed {
		lost.setAside = append(lost.setAside, store.SetAsideLog(id, errors.New("it is no game's")))
	}
}

// resume follows a stored log to where the game stood. The log may be newer
// than the hall's document, or older.
func (t *table) resume(log [][]byte) error {
	g := t.Game
	entries, err := inOrder(log)
	if err != nil {
		return err
	}
	if err := t.appoint(); err != nil {
		return err
	}
	if len(entries) > 0 && entries[0].Seq != g.FirstSeq && t.h.Dialect == Refereed {
		return errors.New("its first entries are missing")
	}
	for _, e := range entries {
		if e.Side == nobody && (g.Umpire != nil || g.Referee != nil) {
			return errDamagedEntry
		}
		if err := g.judge.recall(e); err != nil {
			return err
		}
		g.add(e, t.h.Dialect != Refereed)
		t.Seq = max(t.Seq, e.Seq)
		if e.Side != nobody {
			t.player(e.Side).Seq = max(t.player(e.Side).Seq, e.ClientSeq)
		}
		if r := g.Referee; r != nil && e.Clock.Played > r.Spent.Played {
			r.Spent = e.Clock
		}
	}
	return nil
}

// inOrder unpacks a log, and makes sure that there is no gap in it.
func inOrder(log [][]byte) ([]entry, error) {
	entries := make([]entry, len(log))
	for i, doc := range log {
		e, _, err := unpack(doc)
		if err != nil || e.Side < nobody || e.Side > 1 || !e.Clock.plausible() {
			return nil, errDamagedEntry
		}
		entries[i] = e
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.Seq, b.Seq) })
	for i, e := range entries {
		if e.Seq != entries[0].Seq+i {
			return nil, errors.New("an entry is missing")
		}
	}
	return entries, nil
}

// carryOn is a restored hall's first event.
func (h *Hall) carryOn(lost losses, hasSession func(id string) bool) {
	h.write(lost.setAside...)
	for _, t := range lost.games {
		t.void()
	}
	for _, m := range slices.Clone(h.Members) {
		teamless := slices.Contains(lost.teamless, m)
		switch {
		case h.closed || m.Gone:
		case !m.Bot && !hasSession(m.ID), teamless && (h.Tour != nil || m.Bot):
			// That is not their doing, so it loses them no game.
			if t := m.table; t != nil && t.Game != nil && t.side(m) >= 0 && h.Intent != protocol.Trade {
				t.void()
			}
			h.expel(m, protocol.HowClosed, h.venue.closing(protocol.Closed))
		case teamless:
			m.table.Ready[m.table.side(m)] = false
			m.table.changed()
		}
	}
	if !h.closed {
		h.holdClocks()
	}
}

// void ends a game that damage has spoilt. A tournament plays it again.
func (t *table) void() {
	if u := t.Game.Umpire; u != nil && t.h.Room != nil {
		u.start(t)
		u.callOff() // a result alone would not stop their battles
		return
	}
	t.finish(verdict{winner: nobody, how: protocol.HowClosed, void: true})
}

func (w *World) register(h *Hall) {
	for _, m := range h.Members {
		if !m.Gone {
			h.register(m)
		}
	}
	for _, t := range h.Tables {
		if t.Game != nil {
			w.Games.Add(1)
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, code := range h.venue.codes() {
		if isCode(code) {
			w.codes[code] = h
		}
	}
}
