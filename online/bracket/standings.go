package bracket

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"linklings/link"
)

const pointsForWin, pointsForDraw = 3, 1

// Standing is one entrant's record.
type Standing struct {
	// Rank is shared by those knocked out at the same stage.
	Rank int
	ID   string
	Seed int
	// Wins, Draws and Losses count matches. A bye is a win only in Swiss.
	Wins, Draws, Losses int
	// Points is 3 for a win and 1 for a draw. A top cut gives none.
	Points int
	// TieBreak is, in Swiss, the sum of the opponents' points; in a round
	// robin, the points won from those who are level.
	TieBreak            int
	GamesWon, GamesLost int
	Dropped             bool
	KnockedOut          bool
}

// knockedOut gives the round in which each beaten entrant went out.
func (b *Bracket) knockedOut() map[string]int {
	out := map[string]int{}
	for _, m := range b.Matches {
		another := b.Format == Double && (m.Section == Winners || m.Section == Final && m.Stage == 1 && m.Winner == m.B)
		if m.Knockout() && m.loser() != "" && !another {
			out[m.loser()] = m.Round
		}
	}
	lastSwiss := b.SwissRounds()
	for _, id := range b.missedCut() {
		out[id] = lastSwiss
	}
	return out
}

// Standings ranks everyone. A knockout goes by how long each lasted. The other
// formats go by points, TieBreak, games won less games lost, staying to the end,
// and seed, with the disqualified last. A top cut goes by the one and then the other.
func (b *Bracket) Standings() []Standing {
	table := b.tally()
	out := b.knockedOut()
	lasted := func(s Standing) int { return cmp.Or(out[s.ID], b.Rounds+1) }
	slices.SortStableFunc(table, func(x, y Standing) int {
		if b.Format.Knockout() {
			return cmp.Compare(lasted(y), lasted(x))
		}
		return cmp.Or(
			trueLast(b.Entrants[x.Seed-1].Disqualified, b.Entrants[y.Seed-1].Disqualified),
			lasted(y)-lasted(x),
			y.Points-x.Points,
			y.TieBreak-x.TieBreak,
			(y.GamesWon-y.GamesLost)-(x.GamesWon-x.GamesLost),
			trueLast(x.Dropped, y.Dropped),
		)
	})
	for i := range table {
		s := &table[i]
		s.Rank, s.KnockedOut = i+1, out[s.ID] > 0
		if i > 0 && b.Format.Knockout() && lasted(*s) == lasted(table[i-1]) {
			s.Rank = table[i-1].Rank
		}
	}
	return table
}

func trueLast(x, y bool) int {
	switch {
	case x == y:
		return 0
	case x:
		return 1
	}
	return -1
}

// points is what a settled match gave id.
func (m Match) points(id string) int {
	switch {
	case m.Drawn:
		return pointsForDraw
	case m.Winner == id:
		return pointsForWin
	}
	return 0
}

// tally returns the records in seed order.
func (b *Bracket) tally() []Standing {
	table := make([]Standing, len(b.Entrants))
	byID := make(map[string]*Standing, len(table))
	for i, e := range b.Entrants {
		table[i] = Standing{ID: e.ID, Seed: i + 1, Dropped: e.Dropped > 0}
		byID[e.ID] = &table[i]
	}
	counted := func(visit func(m Match, s *Standing)) {
		for _, m := range b.Matches {
			for _, s := range []*Standing{byID[m.A], byID[m.B]} {
				if s != nil && (m.State == Done || m.State == Bye && b.Format == Swiss && !m.Knockout()) {
					visit(m, s)
				}
			}
		}
	}
	counted(func(m Match, s *Standing) {
		if b.Format != Swiss || !m.Knockout() {
			s.Points += m.points(s.ID)
		}
		switch m.points(s.ID) {
		case pointsForWin:
			s.Wins++
		case pointsForDraw:
			s.Draws++
		default:
			s.Losses++
		}
		// The games of a corrected match are no longer its result.
		if m.How != link.Corrected {
			s.GamesWon += m.Wins(s.ID)
			s.GamesLost += m.Wins(m.Opponent(s.ID))
		}
	})
	counted(func(m Match, s *Standing) {
		switch opponent := byID[m.Opponent(s.ID)]; {
		case opponent == nil || m.Knockout():
		case b.Format == Swiss:
			s.TieBreak += opponent.Points
		case b.Format == RoundRobin && opponent.Points == s.Points:
			s.TieBreak += m.points(s.ID)
		}
	})
	return table
}

// WriteCSV writes the standings, with each entrant called what name returns.
// A name that a spreadsheet would run as a formula gets a leading apostrophe.
func (b *Bracket) WriteCSV(w io.Writer, name func(id string) string) error {
	rows := [][]string{{"rank", "name", "seed", "wins", "draws", "losses", "points", "tie_break", "games_won", "games_lost", "dropped"}}
	for _, s := range b.Standings() {
		row := []string{strconv.Itoa(s.Rank), Inert(name(s.ID))}
		for _, n := range []int{s.Seed, s.Wins, s.Draws, s.Losses, s.Points, s.TieBreak, s.GamesWon, s.GamesLost} {
			row = append(row, strconv.Itoa(n))
		}
		rows = append(rows, append(row, strconv.FormatBool(s.Dropped)))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// Inert makes text safe as a cell of CSV. It also guards what follows a semicolon
// or tab, where a spreadsheet in another locale starts a new cell.
func Inert(text string) string {
	var out strings.Builder
	start := true
	for _, r := range text {
		if start && strings.ContainsRune("=+-@", r) {
			out.WriteByte('\'')
		}
		out.WriteRune(r)
		start = strings.ContainsRune(";\t\r\n", r) || start && (r == ' ' || r == '"')
	}
	return out.String()
}

// MarkUTF8 puts a byte order mark before a table that is not all ASCII, or a
// spreadsheet on Windows would read José as JosÃ©.
func MarkUTF8(table []byte) []byte {
	if bytes.ContainsFunc(table, func(r rune) bool { return r > unicode.MaxASCII }) {
		return append([]byte("\ufeff"), table...)
	}
	return table
}
