package store

// PutSession stores a session's document.
func PutSession(id string, doc []byte) Write {
	return write("INSERT OR REPLACE INTO sessions VALUES (?, ?)", id, doc)
}

// DeleteSession forgets a session.
func DeleteSession(id string) Write { return write("DELETE FROM sessions WHERE id = ?", id) }

// Session is a stored session.
type Session struct {
	ID  string
	Doc []byte
}

// Sessions gives every session.
func (s *Store) Sessions() ([]Session, error) {
	return rows(s, func(row *Session) []any { return []any{&row.ID, &row.Doc} }, "SELECT id, doc FROM sessions")
}

// PutFarewell keeps a document inside a session's, so that it ends with it.
func PutFarewell(session string, doc []byte) Write {
	return write("UPDATE sessions SET doc = json_set(CAST(doc AS TEXT), '$.farewell', json(?)) WHERE id = ? AND json_valid(CAST(doc AS TEXT))", string(doc), session)
}

// DeleteFarewell forgets a session's farewell.
func DeleteFarewell(session string) Write {
	return write("UPDATE sessions SET doc = json_remove(CAST(doc AS TEXT), '$.farewell') WHERE id = ? AND json_valid(CAST(doc AS TEXT))", session)
}

// Farewell is how a session was put out of a venue.
type Farewell struct {
	Session string
	Doc     []byte
}

// Farewells gives every one that is kept.
func (s *Store) Farewells() ([]Farewell, error) {
	return rows(s, func(f *Farewell) []any { return []any{&f.Session, &f.Doc} },
		"SELECT id, CAST(doc AS TEXT) -> 'farewell' AS farewell FROM sessions WHERE farewell IS NOT NULL")
}

// PutVenue stores the document of a room or tournament.
func PutVenue(code string, doc []byte) Write {
	return write("INSERT INTO halls VALUES (?, ?) ON CONFLICT DO UPDATE SET doc = excluded.doc", code, doc)
}

// DeleteVenue forgets a venue with its teams and logs.
func DeleteVenue(code string) []Write {
	return []Write{
		write("DELETE FROM halls WHERE code = ?", code),
		write("DELETE FROM teams WHERE hall = ?", code),
		write("DELETE FROM logs WHERE hall = ?", code),
	}
}

// PutTeam stores a member's team. Teams are large and seldom change, so they
// are kept out of the venue's document.
func PutTeam(venue, member string, doc []byte) Write {
	return write("INSERT OR REPLACE INTO teams VALUES (?, ?, ?)", venue, member, doc)
}

// DeleteTeam forgets a member's team.
func DeleteTeam(venue, member string) Write {
	return write("DELETE FROM teams WHERE hall = ? AND member = ?", venue, member)
}

// Venue is all that is stored of a room or tournament.
type Venue struct {
	Code  string
	Doc   []byte
	Teams map[string][]byte  // by member
	Logs  map[int64][][]byte // the entries of each open log
}

// Venues gives every venue, oldest first.
func (s *Store) Venues() ([]Venue, error) {
	venues, err := rows(s, func(h *Venue) []any { return []any{&h.Code, &h.Doc} }, "SELECT code, doc FROM halls ORDER BY rowid")
	if err != nil {
		return nil, err
	}
	byCode := map[string]*Venue{}
	for i := range venues {
		venues[i].Teams, venues[i].Logs = map[string][]byte{}, map[int64][][]byte{}
		byCode[venues[i].Code] = &venues[i]
	}
	type part struct {
		venue, member string
		doc           []byte
	}
	teams, err := rows(s, func(p *part) []any { return []any{&p.venue, &p.member, &p.doc} },
		"SELECT hall, member, teams.doc FROM teams JOIN halls ON code = hall")
	if err != nil {
		return nil, err
	}
	for _, team := range teams {
		byCode[team.venue].Teams[team.member] = team.doc
	}
	return venues, s.readLogs(byCode)
}
