package store

import (
	"database/sql"
	"errors"
	"math"
	"strings"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/rating"
)

// Game is a finished battle between two accounts, for their ratings and records.
type Game struct {
	Code string // of its match
	At   time.Time
	// Ladder has no queue unless the game is to be rated.
	Ladder     protocol.Ladder
	Tournament string // its code, if any
	Accounts   [2]string
	Species    [2][]string
	// Score is the first account's.
	Score rating.Score
}

// PutGame stores a game and its effect on both standings. They are read and
// changed inside the transaction, so games that end at once cannot undo each other.
func PutGame(g Game) Write { return Write{game: &g} }

// Standing is an account's rating and record in a season of a ladder.
type Standing struct {
	rating.Standing
	protocol.Record
	Season int
}

const (
	standingColumns = "season, rating, deviation, volatility, played, opponents, wins, losses, draws"
	latestStanding  = "SELECT " + standingColumns + " FROM standings WHERE account = ? AND edition = ? AND queue = ? ORDER BY season DESC LIMIT 1"
)

func (s *Standing) fields() []any {
	return []any{&s.Season, &s.Value, &s.Deviation, &s.Volatility, (*storedTime)(&s.Played), &s.Opponents, &s.Wins, &s.Losses, &s.Draws}
}

// storedTime reads Unix milliseconds.
type storedTime time.Time

func (t *storedTime) Scan(value any) error {
	milliseconds, _ := value.(int64)
	*t = storedTime(time.UnixMilli(milliseconds))
	return nil
}

// In gives what a standing, which may be of an earlier season, is in this one.
func (s Standing) In(season int) Standing {
	if s.Season == season {
		return s
	}
	return Standing{Standing: s.NextSeason(), Season: season}
}

func scanStanding(row *sql.Row, season int) (Standing, error) {
	s := Standing{Standing: rating.Standing{Rating: rating.Initial()}}
	err := row.Scan(s.fields()...)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return s.In(season), err
}

// Standing gives an account's in the present season. A guest's, with no account, is a newcomer's.
func (s *Store) Standing(account string, ladder protocol.Ladder) (Standing, error) {
	season, err := s.Season()
	if err != nil {
		return Standing{}, err
	}
	return scanStanding(s.db.QueryRow(latestStanding, account, ladder.Edition, ladder.Queue), season)
}

func (w *writer) storeGame(g *Game) error {
	season, rivalry, err := w.rivalry(g)
	if err != nil {
		return err
	}
	ladder, rated := g.Ladder, g.Ladder.Queue != "" && !rivalry.Spent()
	counted := rated
	if !rated {
		ladder = protocol.Ladder{}
		counted, err = w.addsToRecords(g)
		if err != nil {
			return err
		}
	}
	read, err := w.prepared(latestStanding)
	if err != nil {
		return err
	}
	var standings [2]Standing
	for side, account := range g.Accounts {
		standings[side], err = scanStanding(read.QueryRow(account, ladder.Edition, string(ladder.Queue)), season)
		if err != nil {
			return err
		}
	}
	after := rating.Play([2]rating.Standing{standings[0].Standing, standings[1].Standing}, g.Score, rivalry, g.At)
	for side, score := range [2]rating.Score{g.Score, rating.Win - g.Score} {
		s, shown, change := standings[side], 0, 0
		if rated {
			shown = Round(after[side].Value)
			s.Standing, change = after[side], shown-Round(s.Value)
		}
		if counted {
			s.count(score)
		}
		if err := w.putStanding(g.Accounts[side], ladder, s); err != nil {
			return err
		}
		err := w.exec("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", g.Accounts[side], g.At.UnixMilli(), g.Code, g.Accounts[1-side],
			int(2*score), g.Ladder.Edition, string(g.Ladder.Queue), g.Tournament, strings.Join(g.Species[side], " "), shown, change)
		if err != nil {
			return err
		}
	}
	return nil
}

// Round gives a rating as it is shown.
func Round(value float64) int { return int(math.Round(value)) }

func (s *Standing) count(score rating.Score) {
	switch score {
	case rating.Win:
		s.Wins++
	case rating.Loss:
		s.Losses++
	default:
		s.Draws++
	}
}

// rivalry also gives the present season, to spare a statement.
func (w *writer) rivalry(g *Game) (season int, r rating.Rivalry, err error) {
	const rated = "FROM games INDEXED BY rivalries WHERE account = ?1 AND opponent = ?2 AND edition = ?3 AND queue = ?4 AND rating > 0 AND account < opponent"
	read, err := w.prepared("SELECT " + presentSeason + ", count(*) FILTER (WHERE at > ?5), count(*), EXISTS (SELECT 1 " + rated + ") " + rated + " AND at > ?6")
	if err != nil {
		return 0, r, err
	}
	a, b := g.Accounts[0], g.Accounts[1]
	err = read.QueryRow(min(a, b), max(a, b), g.Ladder.Edition, string(g.Ladder.Queue),
		g.At.Add(-rating.RivalryDay).UnixMilli(), g.At.Add(-rating.RivalryMonth).UnixMilli()).Scan(&season, &r.Day, &r.Month, &r.Met)
	return season, r, err
}

// addsToRecords reports whether a game that is not rated counts as a win and a loss.
// Two names' first few do, enough for a best of five, so that neither can farm the other.
func (w *writer) addsToRecords(g *Game) (bool, error) {
	const inADay, inAMonth = 5, 20
	read, err := w.prepared(`SELECT count(*) FILTER (WHERE at > ?3), count(*)
		FROM (SELECT at FROM games WHERE account = ?1 AND opponent = ?2 AND at > ?4 ORDER BY at DESC LIMIT ?5)`)
	if err != nil {
		return false, err
	}
	var day, month int
	err = read.QueryRow(g.Accounts[0], g.Accounts[1], g.At.Add(-rating.RivalryDay).UnixMilli(), g.At.Add(-rating.RivalryMonth).UnixMilli(), inAMonth).Scan(&day, &month)
	return day < inADay && month < inAMonth, err
}

func (w *writer) putStanding(account string, ladder protocol.Ladder, s Standing) error {
	return w.exec("INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", account, ladder.Edition, string(ladder.Queue), s.Season,
		s.Value, s.Deviation, s.Volatility, max(0, s.Played.UnixMilli()), s.Opponents, max(0, s.SettledUntil().UnixMilli()), s.Wins, s.Losses, s.Draws)
}
