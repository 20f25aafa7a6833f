package store

import (
	"time"

	"linklings/online/protocol"
)

const presentSeason = "(SELECT coalesce(max(number), 0) + 1 FROM seasons)"

// Season is the number of the present one, from 1.
func (s *Store) Season() (int, error) { return value[int](s, "SELECT "+presentSeason) }

// SeasonEnd is when an earlier season ended.
func (s *Store) SeasonEnd(number int) (time.Time, error) {
	ended, err := value[storedTime](s, "SELECT ended FROM seasons WHERE number = ?", number)
	return time.Time(ended), err
}

// EndSeason gives the trophies of a season and begins the next, unless that has been done.
func EndSeason(number int, now time.Time) []Write {
	trophies := write(`INSERT INTO trophies SELECT account, ?2, place, '', '', season, edition, queue FROM (
			SELECT *, row_number() OVER (PARTITION BY edition, queue ORDER BY rating DESC, account) AS place
			FROM standings WHERE season = ?1 AND settled > 0 AND settled > ?2
		) WHERE place <= 3 AND ?1 = `+presentSeason, number, now.UnixMilli())
	end := write("INSERT INTO seasons SELECT ?1, ?2 WHERE ?1 = "+presentSeason, number, now.UnixMilli())
	end.synced = true
	return []Write{trophies, end}
}

// restoreSeason stands in for a last season's end that damage has taken, so that
// the standings of the present one go on.
func (s *Store) restoreSeason() error {
	lost, err := value[int](s, "SELECT coalesce(max(season), 1) - 1 FROM standings WHERE season > "+presentSeason)
	if err != nil || lost == 0 {
		return err
	}
	return s.Flush(write("INSERT INTO seasons SELECT ?1, max(played) FROM standings WHERE season <= ?1 + 1", lost))
}

// settledIn is the standings of a season of a ladder that are not provisional at a time.
const settledIn = "FROM standings INDEXED BY ladders WHERE season = ?1 AND edition = ?2 AND queue = ?3 AND settled > 0 AND settled > ?4"

// Places gives some of a ladder as it is at a time, without their ranks.
func (s *Store) Places(season int, ladder protocol.Ladder, at time.Time, skip, count int) ([]protocol.Place, error) {
	return rows(s, func(p *protocol.Place) []any { return []any{&p.Name, &p.Rating, &p.Wins, &p.Losses, &p.Draws} },
		"SELECT coalesce((SELECT name FROM accounts WHERE id = account), '?'), CAST(round(rating) AS INTEGER), wins, losses, draws "+
			settledIn+" ORDER BY rating DESC, account LIMIT ?5 OFFSET ?6",
		season, ladder.Edition, ladder.Queue, at.UnixMilli(), count, skip)
}

// Ahead counts those above an account's standing on its ladder, up to most.
func (s *Store) Ahead(account string, own LadderStanding, at time.Time, most int) (int, error) {
	return value[int](s, "SELECT count(*) FROM (SELECT 1 "+settledIn+" AND rating >= ?5 AND (rating > ?5 OR account < ?6) LIMIT ?7)",
		own.Season, own.Ladder.Edition, own.Ladder.Queue, at.UnixMilli(), own.Value, account, most)
}
