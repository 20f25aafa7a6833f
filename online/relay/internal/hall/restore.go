package hall

import (
	"encoding/json"
	"errors"
	"slices"

	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// Restore brings back the stored halls, with everyone away and the clocks held.
// One that cannot be played on, as after a change of rules, is closed.
func (w *World) Restore() error {
	if err := w.restoreFarewells(); err != nil {
		return err
	}
	stored, err := w.Store.Halls()
	if err != nil {
		return err
	}
	for i, s := range stored {
		stored[i] = store.Hall{} // so that a large relay is not in memory twice
		h := &Hall{Code: s.Code, world: w}
		err := errors.New("its state is damaged")
		var lost []*table
		h.guard(func() { lost, err = w.rebuild(h, s) })
		if err != nil {
			w.Log.Error("closing a room that cannot be restored", "room", h.label(), "error", err)
			w.Store.Commit(store.DeleteHall(s.Code), nil)
			continue
		}
		w.register(h)
		_ = h.launch(func() { // a panic has been logged, and has closed it
			h.holdClocks()
			for _, t := range lost {
				t.finish(verdict{winner: nobody, how: protocol.HowClosed})
			}
		})
	}
	return nil
}

// rebuild gives the tables whose logs no longer play as they did.
func (w *World) rebuild(h *Hall, s store.Hall) (lost []*table, err error) {
	if err := json.Unmarshal(s.Doc, h); err != nil {
		return nil, err
	}
	w.open(h)
	if h.Dialect == Refereed {
		if h.rules, err = w.rulesFor(h.Profile); err != nil {
			return nil, err
		}
	}
	for _, m := range h.Members {
		h.byID[m.ID], m.team, m.left = m, s.Teams[m.ID], h.now
	}
	for _, t := range h.Tables {
		t.h = h
		for _, m := range slices.Concat(t.players(), t.audience()) {
			m.table = t
		}
		if t.Game == nil {
			continue
		}
		if err := t.appoint(); err != nil {
			return nil, err
		}
		if err := t.resume(s.Logs[t.Game.Log]); err != nil {
			w.Log.Error("calling off a game whose log cannot be followed", "room", h.label(), "error", err)
			lost = append(lost, t)
		}
	}
	if h.Tour != nil {
		h.Tour.shown = h.Tour.state()
	}
	return lost, nil
}

// resume follows a stored log to where the game stood. The log may be newer
// than the hall's document, or older.
func (t *table) resume(log [][]byte) error {
	g := t.Game
	for _, doc := range log {
		e, _, err := unpack(doc)
		if err != nil {
			return err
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
		if _, ok := protocol.CleanCode(code); ok {
			w.codes[code] = h
		}
	}
}
