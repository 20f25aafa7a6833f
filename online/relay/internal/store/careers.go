package store

import (
	"time"

	"linklings/online/protocol"
)

// LadderStanding is a standing, and the ladder that it is on.
type LadderStanding struct {
	Standing
	Ladder protocol.Ladder
}

// Standings gives all that an account has had, the last played first.
func (s *Store) Standings(account string) ([]LadderStanding, error) {
	return rows(s, func(l *LadderStanding) []any { return append(l.fields(), &l.Ladder.Edition, &l.Ladder.Queue) },
		"SELECT "+standingColumns+", edition, queue FROM standings WHERE account = ? ORDER BY season DESC, played DESC", account)
}

// Claimed is when an account was made.
func (s *Store) Claimed(account string) (time.Time, error) {
	created, err := value[storedTime](s, "SELECT created FROM accounts WHERE id = ?", account)
	return time.Time(created), err
}

// Games are too many to check at the start, so a damaged one is passed over when it is read.
const soundGame = `halves BETWEEN 0 AND 2 AND rating BETWEEN 0 AND 1e4 AND change BETWEEN -1e4 AND 1e4
	AND length(code) <= 16 AND length(edition) <= 40 AND length(queue) <= 16 AND length(tournament) <= 6`

// Outing is what one of an account's games adds to its graphs and its creatures.
type Outing struct {
	Ladder     protocol.Ladder
	Tournament string
	Team       string // species, with spaces between
	protocol.RatingChange
}

// Outings gives an account's latest games, the last first.
func (s *Store) Outings(account string, count int) ([]Outing, error) {
	return rows(s, func(o *Outing) []any {
		return []any{&o.Ladder.Edition, &o.Ladder.Queue, &o.Tournament, &o.Team, &o.Rating, &o.Change}
	}, "SELECT edition, queue, tournament, team, rating, change FROM games WHERE account = ? AND "+soundGame+" ORDER BY at DESC LIMIT ?", account, count)
}

// PastGames gives an account's latest games, the last first.
func (s *Store) PastGames(account string, count int) ([]protocol.PastGame, error) {
	return rows(s, func(g *protocol.PastGame) []any {
		return []any{&g.At, &g.Opponent, &g.Result, &g.Edition, &g.Queue, &g.Event, &g.Rating, &g.Change, &g.Replay}
	}, `SELECT at, coalesce((SELECT name FROM accounts WHERE id = opponent), '?'), CASE halves WHEN 2 THEN ? WHEN 0 THEN ? ELSE ? END,
			edition, queue, tournament, rating, change, iif(EXISTS (SELECT 1 FROM matches WHERE matches.code = games.code), code, '')
		FROM games WHERE account = ? AND `+soundGame+" ORDER BY at DESC LIMIT ?", protocol.Win, protocol.Lose, protocol.Draw, account, count)
}

// RatingChange gives what one of an account's last few games did to its rating.
func (s *Store) RatingChange(account, code string) (change protocol.RatingChange, err error) {
	err = s.db.QueryRow("SELECT rating, change FROM (SELECT * FROM games WHERE account = ? ORDER BY at DESC LIMIT 10) WHERE code = ? AND "+soundGame,
		account, code).Scan(&change.Rating, &change.Change)
	return change, err
}
