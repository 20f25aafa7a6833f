package talk

import (
	"encoding/json"
	"time"

	"linklings/online/relay/internal/store"
)

const incidentsKept = 10_000

// Deed is what happened in an incident. It is one of these, or a protocol.Penalty.
type Deed string

// The deeds.
const (
	Reporting      Deed = "report"
	Kicking        Deed = "kick"
	Lifting        Deed = "lift"
	BanningAddress Deed = "address ban"
)

// Incident is an entry in the operator's log.
type Incident struct {
	Number int64     `json:"-"`
	At     time.Time `json:"at"`
	Deed   Deed      `json:"deed"`
	// By is a player's name, or "" for the operator.
	By      string   `json:"by,omitempty"`
	Whom    Identity `json:"whom"`
	Place   string   `json:"place,omitempty"`
	Minutes int      `json:"minutes,omitempty"`
	// About is a report's offence, or the penalty that was lifted.
	About string `json:"about,omitempty"`
	// Said is what the relay had of a reported person's lines.
	Said []string `json:"said,omitempty"`
}

func (i Incident) writes() []store.Write { return store.AddIncident(encode(i), incidentsKept) }

// Incidents is the log of reports, and of what organisers and the operator did. It is kept only in the store.
type Incidents struct {
	store *store.Store
	now   func() time.Time
}

// Note logs one that has just happened.
func (log *Incidents) Note(i Incident) {
	i.At = log.now()
	log.store.Commit(i.writes(), nil)
}

// Latest gives up to most after skipping some.
func (log *Incidents) Latest(skip, most int) ([]Incident, error) {
	rows, err := log.store.Incidents(skip, most)
	var found []Incident
	for _, row := range rows {
		i := Incident{Number: row.Number}
		if damage := json.Unmarshal(row.Doc, &i); damage != nil {
			log.store.Commit([]store.Write{store.Incidents.SetAside(row.Number, damage)}, nil)
		} else {
			found = append(found, i)
		}
	}
	return found, err
}

// Find gives one by its number.
func (log *Incidents) Find(number int64) (Incident, error) {
	found := Incident{Number: number}
	doc, err := log.store.Incident(number)
	if err == nil {
		err = json.Unmarshal(doc, &found)
	}
	return found, err
}
