package pages

import (
	"bytes"
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"time"

	"linklings/online/bracket"
)

// spreadsheet gives the matches or the standings as CSV. b is nil before the start.
func (p *tournamentPage) spreadsheet(as form, b *bracket.Bracket) (*answer, error) {
	var out bytes.Buffer
	var err error
	people, what := p.people(), "matches"
	switch {
	case as == asCSV:
		err = p.writeMatches(&out)
	case b == nil:
		b = new(bracket.Bracket)
		fallthrough
	default:
		what, err = "standings", b.WriteCSV(&out, func(id string) string { return people[id].Name })
	}
	made := newAnswer("text/csv; charset=utf-8", bracket.MarkUTF8(out.Bytes()))
	made.fileName, made.unlisted = "linklings-"+p.Date.Format(time.DateOnly)+"-"+what+".csv", true
	return made, err
}

func (p *tournamentPage) writeMatches(to io.Writer) error {
	rows := [][]string{{
		"event", "event_id", "date", "match_id", "round", "stage", "a_id", "a_name", "b_id", "b_name",
		"a_wins", "b_wins", "state", "winner_id", "winner_name", "how", "replays",
	}}
	people := p.people()
	for _, m := range p.Matches {
		if !m.Seated() {
			continue
		}
		var replays []string
		for _, fought := range m.Battles {
			replays = append(replays, fought.Replay)
		}
		a, b, state := m.Seats[0], m.Seats[1], string(m.State)
		if m.Drawn {
			state = "drawn"
		}
		row := []string{
			p.Name, p.Code, p.Date.Format(time.DateOnly), strconv.Itoa(m.ID), strconv.Itoa(m.Round), m.Title,
			a.Person.ID, a.Person.Name, b.Person.ID, b.Person.Name, strconv.Itoa(a.Wins), strconv.Itoa(b.Wins),
			state, m.Winner, people[m.Winner].Name, m.How.RelayWord(), strings.TrimSpace(strings.Join(replays, " ")),
		}
		for i, cell := range row {
			row[i] = bracket.Inert(cell)
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(to).WriteAll(rows)
}
