package store

// KeptTournaments is how many that have ended are kept.
const KeptTournaments = 10000

// Tournament is what is kept of one that has ended.
type Tournament struct {
	// Code is its own. Entry and Watch are those that admitted.
	Code, Entry, Watch string
	Public             bool
	// Summary is the little that a list needs, and Doc the whole.
	Summary, Doc []byte
}

// PutTournament stores a tournament or replaces it, and forgets the oldest.
func PutTournament(t Tournament) []Write {
	return []Write{
		write(`INSERT INTO tournaments (code, entry, watch, public, summary, doc) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (code) DO UPDATE
			SET entry = excluded.entry, watch = excluded.watch, public = excluded.public, summary = excluded.summary, doc = excluded.doc`,
			t.Code, t.Entry, t.Watch, t.Public, t.Summary, t.Doc),
		write("DELETE FROM tournaments WHERE id <= (SELECT max(id) FROM tournaments) - ?", KeptTournaments),
	}
}

// EndedTournament gives the own code of the ended tournament that has a code of any kind.
func (s *Store) EndedTournament(anyCode string) (string, error) {
	return value[string](s, "SELECT code FROM tournaments WHERE code = ?1 OR entry = ?1 OR watch = ?1", anyCode)
}

// TournamentDoc gives the document of an ended tournament.
func (s *Store) TournamentDoc(code string) ([]byte, error) {
	return value[[]byte](s, "SELECT doc FROM tournaments WHERE code = ?", code)
}

// PublicTournaments gives the Code and Summary of public ones that have ended, newest first.
func (s *Store) PublicTournaments(skip, count int) ([]Tournament, error) {
	return rows(s, func(t *Tournament) []any { return []any{&t.Code, &t.Summary} },
		"SELECT code, summary FROM tournaments WHERE public = 1 ORDER BY id DESC LIMIT ? OFFSET ?", count, skip)
}

// SetAsideTournament takes away an ended tournament that is damaged, when it is read.
func SetAsideTournament(code string, reason error) Write {
	return damage{table: "tournaments", where: "CAST(code AS TEXT) = ?", args: []any{code}, reason: reason.Error()}.write()
}

// VenueDoc gives the document of a room or tournament that is open.
func (s *Store) VenueDoc(code string) ([]byte, error) {
	return value[[]byte](s, "SELECT doc FROM halls WHERE code = ?", code)
}
