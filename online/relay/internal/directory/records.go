package directory

import (
	"cmp"
	"encoding/json"
	"errors"

	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

// Tournaments' records are read from the store, and never from a venue. So
// reading one holds up no battle, and shows nothing that a crash could take back.

// OwnCode gives the code that names the open venue with a clean code of any kind, or "".
func (d *Directory) OwnCode(code string) string {
	d.mu.RLock()
	defer d.mu.RUnlock()
	if h := d.codes[code]; h != nil {
		return h.venue.Code
	}
	return ""
}

// TournamentRecord gives the tournament, open or ended, that has a clean code of
// any kind, or store.ErrNotFound. Who may see it is for the caller to check.
func (d *Directory) TournamentRecord(code string) (venue.TournamentRecord, error) {
	record, err := d.openRecord(d.OwnCode(code))
	if errors.Is(err, store.ErrNotFound) {
		return d.endedRecord(code)
	}
	return record, err
}

func (d *Directory) openRecord(ownCode string) (venue.TournamentRecord, error) {
	doc, err := d.Store.VenueDoc(ownCode)
	if err != nil {
		return venue.TournamentRecord{}, err
	}
	record, isTournament, err := venue.ReadTournament(doc)
	if err == nil && !isTournament {
		err = store.ErrNotFound
	}
	return record, err
}

func (d *Directory) endedRecord(anyCode string) (record venue.TournamentRecord, err error) {
	code, err := d.Store.EndedTournament(anyCode)
	if err != nil {
		return record, err
	}
	doc, err := d.Store.TournamentDoc(code)
	if err != nil {
		return record, err
	}
	err = json.Unmarshal(doc, &record)
	err = cmp.Or(err, venue.Require(record.Code == code, "its code"), venue.Require(record.Bracket != nil, "its bracket"))
	if err == nil {
		err = record.Bracket.Check()
	}
	if err != nil {
		d.Store.Commit([]store.Write{store.SetAsideTournament(code, err)}, nil)
		return record, store.ErrNotFound
	}
	return record, nil
}

// PastTournaments gives public tournaments that have ended, newest first.
func (d *Directory) PastTournaments(skip, count int) ([]venue.TournamentSummary, error) {
	rows, err := d.Store.PublicTournaments(skip, count)
	var past []venue.TournamentSummary
	for _, row := range rows {
		var summary venue.TournamentSummary
		unreadable := json.Unmarshal(row.Summary, &summary)
		damage := cmp.Or(unreadable, venue.Require(summary.Code == row.Code && summary.Public, "its code"))
		if damage != nil {
			d.Store.Commit([]store.Write{store.SetAsideTournament(row.Code, damage)}, nil)
			continue
		}
		past = append(past, summary)
	}
	return past, err
}

// namedAPastTournament says no if the database cannot be read, which must not keep a new one from opening.
func (d *Directory) namedAPastTournament(code string) bool {
	_, err := d.Store.EndedTournament(code)
	return err == nil
}
