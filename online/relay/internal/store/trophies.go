package store

import (
	"time"

	"linklings/online/protocol"
)

// Winner is who gets a trophy.
type Winner struct {
	Account string `json:"account"`
	Place   int    `json:"place"`
}

// PutTrophies gives a tournament's trophies, and takes back any that it gave before.
func PutTrophies(tournament, title string, winners []Winner, now time.Time) []Write {
	writes := []Write{write("DELETE FROM trophies WHERE event = ?", tournament)}
	for _, w := range winners {
		writes = append(writes, write("INSERT INTO trophies VALUES (?, ?, ?, ?, ?, 0, '', '')", w.Account, now.UnixMilli(), w.Place, tournament, title))
	}
	return writes
}

// Trophies gives an account's latest, and how many it has.
func (s *Store) Trophies(account string, count int) (latest []protocol.Trophy, total int, err error) {
	latest, err = rows(s, func(t *protocol.Trophy) []any {
		return []any{&t.Place, &t.At, &t.Event, &t.Title, &t.Season, &t.Ladder.Edition, &t.Ladder.Queue, &total}
	}, `SELECT place, at, event, title, season, edition, queue, (SELECT count(*) FROM trophies WHERE account = ?1)
		FROM trophies WHERE account = ?1 ORDER BY at DESC LIMIT ?2`, account, count)
	return latest, total, err
}
