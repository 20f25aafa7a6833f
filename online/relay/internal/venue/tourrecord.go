package venue

import (
	"bytes"
	"cmp"
	"encoding/json"
	"time"

	"linklings/battle"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// Provenance is whose a tournament was at first, and when it was played, in wall times.
type Provenance struct {
	Founder string    `json:"founder,omitempty"` // a name
	Started time.Time `json:"started,omitzero"`
	Ended   time.Time `json:"ended,omitzero"`
}

// TournamentSummary is what a list shows of a tournament.
type TournamentSummary struct {
	Provenance
	Code     string            `json:"code"`
	Public   bool              `json:"public,omitempty"`
	Dialect  string            `json:"dialect"`
	Note     string            `json:"note,omitempty"`
	Profile  battle.Profile    `json:"profile"`
	Settings protocol.Settings `json:"settings,omitzero"`
	Created  time.Time         `json:"created"`
	Regular  protocol.Regular  `json:"regular,omitzero"`
	// Stage is still Running in one that Ended by being closed.
	Stage    protocol.Stage  `json:"stage"`
	Entrants int             `json:"entrants"`
	Champion protocol.Person `json:"champion,omitzero"`
}

// TournamentRecord is all that a tournament's page is made from, and what is
// kept when the tournament ends. It holds no team.
type TournamentRecord struct {
	TournamentSummary
	Entry         string            `json:"entry"`
	Watch         string            `json:"watch,omitempty"`
	Locked        bool              `json:"locked,omitempty"`
	Paused        bool              `json:"paused,omitempty"`
	MaxSpectators int               `json:"maxSpectators"`
	Players       []protocol.Person `json:"players"`
	Bracket       *bracket.Bracket  `json:"bracket,omitempty"`
}

// OpensTo reports whether a clean code may see the tournament's page. A private
// one opens only to the code that gives least.
func (r *TournamentRecord) OpensTo(code string) bool {
	return code == cmp.Or(r.Watch, r.Entry) || r.Public && (code == r.Code || code == r.Entry)
}

// ReadTournament gives the record of a venue as it is stored, and false for a room.
func ReadTournament(venueDoc []byte) (record TournamentRecord, isTournament bool, err error) {
	var v Venue
	if err := json.Unmarshal(venueDoc, &v); err != nil || v.Tournament == nil {
		return record, false, err
	}
	return v.tournamentRecord(), true, nil
}

// tournamentRecord reads only what is in the venue's document.
func (v *Venue) tournamentRecord() TournamentRecord {
	t := v.Tournament
	r := TournamentRecord{Entry: t.Entry, Watch: t.Watch, Locked: t.Locked, Paused: t.Paused, MaxSpectators: v.MaxSpectators, Bracket: t.Bracket}
	r.TournamentSummary = TournamentSummary{
		Provenance: t.Provenance, Code: v.Code, Public: v.Public, Dialect: v.DialectName, Note: v.Note,
		Profile: v.Profile, Settings: v.Settings, Created: v.Created, Stage: t.Stage, Regular: t.Regular,
	}
	for _, m := range v.Members {
		if m.Playing {
			r.Players = append(r.Players, m.Person)
		}
		if m.ID == t.Champion {
			r.Champion = m.Person
		}
		if m.ID == v.Owner && r.Founder == "" {
			r.Founder = m.Name
		}
	}
	r.Entrants = len(r.Players)
	return r
}

// updateRecord follows a change to the tournament's document.
func (t *Tournament) updateRecord() {
	v, p := t.Venue, &t.Provenance
	if p.Founder == "" {
		p.Founder = v.nameOf(v.Owner)
	}
	if t.Bracket != nil && p.Started.IsZero() {
		p.Started = v.host.WallNow()
	}
	if t.Stage == protocol.Finished {
		t.keepRecord()
	} else {
		p.Ended = time.Time{} // a correction may have reopened it
	}
}

// keepRecord stores a tournament that has ended, if it ever began.
func (t *Tournament) keepRecord() {
	v := t.Venue
	if t.Bracket == nil {
		return
	}
	if t.Provenance.Ended.IsZero() {
		t.Provenance.Ended = v.host.WallNow()
	}
	r := v.tournamentRecord()
	doc, _ := json.Marshal(r) // plain data
	if bytes.Equal(doc, t.kept) {
		return
	}
	t.kept = doc
	summary, _ := json.Marshal(r.TournamentSummary) // plain data
	v.Write(store.PutTournament(store.Tournament{Code: r.Code, Entry: r.Entry, Watch: r.Watch, Public: r.Public, Summary: summary, Doc: doc})...)
}
