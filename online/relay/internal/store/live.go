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

// Farewell is how a session was put out of a hall.
type Farewell struct {
	Session string
	Doc     []byte
}

// Farewells gives every one that is kept.
func (s *Store) Farewells() ([]Farewell, error) {
	return rows(s, func(f *Farewell) []any { return []any{&f.Session, &f.Doc} },
		"SELECT id, CAST(doc AS TEXT) -> 'farewell' AS farewell FROM sessions WHERE farewell IS NOT NULL")
}

// PutHall stores the document of a room or tournament.
func PutHall(code string, doc []byte) Write {
	return write("INSERT INTO halls VALUES (?, ?) ON CONFLICT DO UPDATE SET doc = excluded.doc", code, doc)
}

// DeleteHall forgets a hall with its teams and logs.
func DeleteHall(code string) []Write {
	return []Write{
		write("DELETE FROM halls WHERE code = ?", code),
		write("DELETE FROM teams WHERE hall = ?", code),
		write("DELETE FROM logs WHERE hall = ?", code),
	}
}

// PutTeam stores a member's team. Teams are large and seldom change, so they
// are kept out of the hall's document.
func PutTeam(hall, member string, doc []byte) Write {
	return write("INSERT OR REPLACE INTO teams VALUES (?, ?, ?)", hall, member, doc)
}

// DeleteTeam forgets a member's team.
func DeleteTeam(hall, member string) Write {
	return write("DELETE FROM teams WHERE hall = ? AND member = ?", hall, member)
}

// Hall is all that is stored of a room or tournament.
type Hall struct {
	Code  string
	Doc   []byte
	Teams map[string][]byte  // by member
	Logs  map[int64][][]byte // the entries of each open log
}

// Halls gives every hall, oldest first.
func (s *Store) Halls() ([]Hall, error) {
	halls, err := rows(s, func(h *Hall) []any { return []any{&h.Code, &h.Doc} }, "SELECT code, doc FROM halls ORDER BY rowid")
	if err != nil {
		return nil, err
	}
	byCode := map[string]*Hall{}
	for i := range halls {
		halls[i].Teams, halls[i].Logs = map[string][]byte{}, map[int64][][]byte{}
		byCode[halls[i].Code] = &halls[i]
	}
	type part struct {
		hall, member string
		doc          []byte
	}
	teams, err := rows(s, func(p *part) []any { return []any{&p.hall, &p.member, &p.doc} },
		"SELECT hall, member, teams.doc FROM teams JOIN halls ON code = hall")
	if err != nil {
		return nil, err
	}
	for _, team := range teams {
		byCode[team.hall].Teams[team.member] = team.doc
	}
	return halls, s.readLogs(byCode)
}
