package dashboard

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/talk"
	"linklings/online/relay/internal/venue"
)

const pageSize = 50

// view is all that a page may show. Each fills in its own part.
type view struct {
	Name                                string
	Connections                         int
	Rooms, Tournaments, Games, Disputes int64
	Failure                             error
	Page                                int
	More                                bool
	Search                              string

	Venues   []venue.Summary
	Venue    venue.Summary
	People   []Person
	Bans     []store.Ban
	Matches  []match
	Calendar calendarView
	Season   int

	Sanctions []talk.Sanction
	Incidents []talk.Incident

	status int // if it is not 200
}

type match struct {
	venue.Record
	HasReplay bool
}

// Term words a number of minutes in the largest unit that divides it.
func (*view) Term(minutes int) string {
	const hour, day = 60, 24 * 60
	switch {
	case minutes == day:
		return "a day"
	case minutes%day == 0:
		return strconv.Itoa(minutes/day) + " days"
	case minutes%hour == 0:
		return strconv.Itoa(minutes/hour) + " h"
	}
	return strconv.Itoa(minutes) + " min"
}

func (v *view) Previous() int { return v.Page - 1 }
func (v *view) Next() int     { return v.Page + 1 }
func (v *view) skip() int     { return (v.Page - 1) * pageSize }

// cut takes a page and the first row of the next, if there is one.
func cut[T any](v *view, rows []T) []T {
	v.More = len(rows) > pageSize
	return rows[:min(len(rows), pageSize)]
}

func (d *dashboard) page(name string, fill func(*view, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, q *http.Request) {
		number, _ := strconv.Atoi(q.FormValue("page"))
		v := &view{
			Name: name, Page: min(max(number, 1), 1<<20), Search: q.FormValue("search"),
			Connections: d.people.Connections(), Failure: d.venues.Store.Failure(),
			Rooms: d.venues.Rooms.Load(), Tournaments: d.venues.Tournaments.Load(), Games: d.venues.Shared.Matches.Load(), Disputes: d.venues.Shared.Disputes.Load(),
		}
		var out bytes.Buffer
		err := fill(v, q)
		if err == nil {
			err = d.pages.ExecuteTemplate(&out, "page", v)
		}
		if !failed(w, err) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			w.WriteHeader(cmp.Or(v.status, http.StatusOK))
			_, _ = out.WriteTo(w)
		}
	}
}

func failed(w http.ResponseWriter, err error) bool {
	if errors.Is(err, store.ErrNotFound) {
		http.Error(w, "That is no longer here.", http.StatusNotFound)
	} else if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
	return err != nil
}

func (d *dashboard) rooms(v *view, _ *http.Request) error {
	v.Venues = cut(v, d.venues.Survey(v.skip(), pageSize+1))
	return nil
}

func (d *dashboard) room(v *view, q *http.Request) error {
	var found bool
	v.Venue, found = d.venues.Inspect(q.PathValue("code"))
	if !found {
		return store.ErrNotFound
	}
	return nil
}

func (d *dashboard) everyone(v *view, _ *http.Request) (err error) {
	people := slices.DeleteFunc(d.people.People(), func(p Person) bool {
		return p.ID != v.Search && !strings.Contains(strings.ToLower(p.Name+" "+p.Address), strings.ToLower(v.Search))
	})
	slices.SortFunc(people, func(a, b Person) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	})
	v.People = cut(v, people[min(v.skip(), len(people)):])
	v.Bans, err = d.venues.Store.Bans()
	return err
}

func (d *dashboard) matches(disputedOnly bool) func(*view, *http.Request) error {
	return func(v *view, _ *http.Request) error {
		rows, err := d.venues.Store.Matches(disputedOnly, v.skip(), pageSize+1)
		for _, row := range cut(v, rows) {
			m := match{HasReplay: row.HasReplay}
			damage := json.Unmarshal(row.Doc, &m.Record)
			if damage == nil && m.Code != row.Code {
				damage = errors.New("its document has another code")
			}
			if damage != nil {
				d.venues.Store.Commit([]store.Write{store.SetAsideMatch(row.Code, damage)}, nil)
				continue
			}
			v.Matches = append(v.Matches, m)
		}
		return err
	}
}

// stored gives the JSON that is kept of a match.
func (d *dashboard) stored(code string) ([]byte, error) {
	packed, err := d.venues.Store.Replay(code)
	if err != nil {
		return nil, err
	}
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(unpacker)
}

func (d *dashboard) replay(w http.ResponseWriter, q *http.Request) {
	var replay battle.Replay
	data, err := d.stored(q.PathValue("code"))
	if failed(w, err) || failed(w, json.Unmarshal(data, &replay)) {
		return
	}
	data, err = d.replays.Encode(replay)
	if !failed(w, err) {
		download(w, q.PathValue("code")+d.replays.Extension, data)
	}
}

// log gives a classic match, which the game cannot play, as its messages.
func (d *dashboard) log(w http.ResponseWriter, q *http.Request) {
	if data, err := d.stored(q.PathValue("code")); !failed(w, err) {
		download(w, q.PathValue("code")+".json", data)
	}
}

func download(w http.ResponseWriter, name string, data []byte) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	_, _ = w.Write(data)
}
