package venue

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"sync"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// Record is what is kept of a finished match, beside its replay.
type Record struct {
	Code     string        `json:"code"`
	Token    string        `json:"token"`
	Venue    string        `json:"hall"`
	Dialect  string        `json:"dialect"`
	Finished time.Time     `json:"finished"`
	Sides    [2]RecordSide `json:"sides"`
	Winner   string        `json:"winner,omitempty"` // an id
	How      link.Ending   `json:"how"`
	Part     string        `json:"part,omitempty"` // of the hash, in a desync of release 1.0.0
	Disputed bool          `json:"disputed,omitempty"`
}

// RecordSide is who played, and what they claimed.
type RecordSide struct {
	protocol.Person
	Profile battle.Profile `json:"profile,omitzero"`
	Report  string         `json:"report,omitempty"`
}

func (r *Record) row() store.Match {
	doc, _ := json.Marshal(r) // plain data
	return store.Match{Code: r.Code, Disputed: r.Disputed, Doc: doc}
}

func (t *Table) keepRecord(result Result) {
	v, g := t.Venue, t.Match
	r := &Record{Code: g.Code, Token: g.Token, Venue: v.Code, Dialect: v.DialectName, Finished: v.host.WallNow(), How: result.Ending}
	for side, m := range t.Players() {
		r.Sides[side] = RecordSide{m.Person, m.Profile, g.Reports[side]}
	}
	if result.Winner != Nobody {
		r.Winner = t.Seats[result.Winner]
	}
	if result.Disputed {
		v.dispute(r)
	}
	v.Write(store.PutMatch(r.row(), result.Replay, v.shared.KeepMatches)...)
	v.out.Endings = append(v.out.Endings, result.Ending)
}

func (v *Venue) dispute(r *Record) {
	r.Disputed, v.dirty = true, true
	v.Disputes++
	v.shared.Disputes.Add(1)
	v.shared.Log.Warn("disputed match", "room", label(v.Code), "how", r.How, "winner", r.Winner,
		"host", r.Sides[0].ID, "host_report", r.Sides[0].Report, "guest", r.Sides[1].ID, "guest_report", r.Sides[1].Report)
}

// packer is kept for the next replay, since it takes about a megabyte to set up.
type packer struct {
	*gzip.Writer
	packed bytes.Buffer
}

var packers = sync.Pool{New: func() any {
	compressor, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed)
	return &packer{Writer: compressor}
}}

// Compress gives a replay's form in the store: JSON, gzipped.
func Compress[T any](replay *T) []byte {
	return CompressJSON(func(to io.Writer) error { return json.NewEncoder(to).Encode(replay) })
}

// CompressJSON is Compress for a replay that writes its own JSON.
func CompressJSON(write func(io.Writer) error) []byte {
	p := packers.Get().(*packer)
	defer packers.Put(p)
	p.packed.Reset()
	p.Reset(&p.packed)
	_ = write(p) // plain data, or what was read as JSON, into memory
	_ = p.Close()
	return bytes.Clone(p.packed.Bytes())
}
