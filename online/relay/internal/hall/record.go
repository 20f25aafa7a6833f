package hall

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"slices"
	"time"

	"linklings/battle"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// Record is what is kept of a finished match, beside its replay.
type Record struct {
	Code     string        `json:"code"`
	Token    string        `json:"token"`
	Hall     string        `json:"hall"`
	Dialect  Dialect       `json:"dialect"`
	Finished time.Time     `json:"finished"`
	Sides    [2]RecordSide `json:"sides"`
	Winner   string        `json:"winner,omitempty"` // an id
	How      string        `json:"how"`
	Part     string        `json:"part,omitempty"`
	Disputed bool          `json:"disputed,omitempty"`
}

// RecordSide is who played, and what they claimed.
type RecordSide struct {
	protocol.Person
	Profile battle.Profile `json:"profile,omitzero"`
	Report  string         `json:"report,omitempty"`
}

// contradicted reports whether a side's report is not the verdict.
func (r *Record) contradicted() bool {
	return slices.ContainsFunc(r.Sides[:], func(s RecordSide) bool {
		truth := protocol.Lose
		switch r.Winner {
		case "":
			truth = protocol.Draw
		case s.ID:
			truth = protocol.Win
		}
		return s.Report != "" && s.Report != truth
	})
}

func (r *Record) row() store.Match {
	doc, _ := json.Marshal(r) // plain data
	return store.Match{Code: r.Code, Disputed: r.Disputed, Doc: doc}
}

func (t *table) keepRecord(v verdict) {
	h, g := t.h, t.Game
	r := &Record{Code: g.Code, Token: g.Token, Hall: h.Code, Dialect: h.Dialect, Finished: h.world.Clock.WallNow(), How: v.how, Part: v.part}
	for side, m := range t.players() {
		r.Sides[side] = RecordSide{m.Person, m.Profile, g.Reports[side]}
		if g.Referee != nil {
			m.record = r
		}
	}
	if v.winner != nobody {
		r.Winner = t.Seats[v.winner]
	}
	if v.disputed || g.Referee != nil && r.contradicted() {
		h.dispute(r)
	}
	// Not h.write: a version 1 match is kept too.
	h.out.writes = append(h.out.writes, store.PutMatch(r.row(), v.replay, h.world.KeepMatches)...)
	h.after(func() { h.world.Decided(v.how) })
}

// amend adds a report that came after the referee had decided.
func (h *Hall) amend(r *Record, m *member, report string) {
	side := slices.IndexFunc(r.Sides[:], func(s RecordSide) bool { return s.ID == m.ID })
	if r.Sides[side].Report != "" {
		return
	}
	if r.Sides[side].Report = report; !r.Disputed && r.contradicted() {
		h.dispute(r)
	}
	h.write(store.AmendMatch(r.row()))
}

func (h *Hall) dispute(r *Record) {
	r.Disputed, h.dirty = true, true
	h.Disputes++
	h.world.Disputes.Add(1)
	h.world.Log.Warn("disputed match", "room", h.label(), "how", r.How, "part", r.Part, "winner", r.Winner,
		"host", r.Sides[0].ID, "host_report", r.Sides[0].Report, "guest", r.Sides[1].ID, "guest_report", r.Sides[1].Report)
}

// compress gives a replay's form in the store: JSON, gzipped.
func compress[T battle.Replay | classicReplay](w *World, replay *T) []byte {
	const usualSize = 8 << 10
	out := bytes.NewBuffer(make([]byte, 0, usualSize))
	// A compressor takes about a megabyte to set up, so they are reused.
	packer, ok := w.packers.Get().(*gzip.Writer)
	if !ok {
		packer, _ = gzip.NewWriterLevel(nil, gzip.BestSpeed)
	}
	defer w.packers.Put(packer)
	packer.Reset(out)
	_ = json.NewEncoder(packer).Encode(replay) // plain data, or what was read as JSON, into memory
	_ = packer.Close()
	return out.Bytes()
}
