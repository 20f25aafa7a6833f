package pages

import (
	"cmp"
	"fmt"
	"slices"

	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

// matchesPerFold is the most that the list shows without being asked.
const matchesPerFold = 32

type match struct {
	ID      int             `json:"id"`
	Round   int             `json:"round"`
	Section bracket.Section `json:"section,omitempty"`
	Stage   int             `json:"stage,omitempty"`
	// Title is its round's, such as "Semi-finals".
	Title   string           `json:"title"`
	State   bracket.State    `json:"state"`
	Seats   [2]seat          `json:"seats"`
	Winner  string           `json:"winner,omitempty"`
	Drawn   bool             `json:"drawn,omitempty"`
	How     link.Ending      `json:"how,omitempty"`
	Battles []bracket.Battle `json:"games,omitempty"`

	// Remark says what the score does not.
	Remark string `json:"-"`
}

// A seat's person is zero while it is empty.
type seat struct {
	Person protocol.Person `json:"player,omitzero"`
	Wins   int             `json:"wins"`

	// Result is "won", "lost" or "".
	Result string `json:"-"`
	// Scored is set once there is a score to show.
	Scored bool `json:"-"`
}

func describeMatches(w words, b *bracket.Bracket, people map[string]protocol.Person, abandoned bool) []match {
	lastStage := 0
	for _, m := range b.Matches {
		if m.Section == bracket.Winners {
			lastStage = max(lastStage, m.Stage)
		}
	}
	all := make([]match, 0, len(b.Matches))
	for _, m := range b.Matches {
		if abandoned && m.State == bracket.Live {
			m.State = bracket.Pending
		}
		all = append(all, match{
			ID: m.ID, Round: m.Round, Section: m.Section, Stage: m.Stage, Title: w.roundTitle(b.Format, m, lastStage), State: m.State,
			Seats: [2]seat{seatOf(m, people[m.A]), seatOf(m, people[m.B])}, Winner: m.Winner, Drawn: m.Drawn, How: m.How, Battles: m.Games,
			Remark: w.remark(m, abandoned),
		})
	}
	return all
}

func seatOf(m bracket.Match, person protocol.Person) seat {
	s := seat{Person: person}
	if person.ID == "" {
		return s
	}
	s.Wins = m.Wins(person.ID)
	s.Scored = len(m.Games) > 0 && m.How != link.Corrected
	switch {
	case m.Winner == person.ID:
		s.Result = "won"
	case m.State == bracket.Done && !m.Drawn:
		s.Result = "lost"
	}
	return s
}

func (w words) remark(m bracket.Match, abandoned bool) string {
	switch {
	case m.State == bracket.Pending && abandoned:
		return "not played"
	case m.State == bracket.Bye: // the empty seat says so
		return ""
	case m.State != bracket.Done:
		return w.Text("online.match.state_name", "id", string(m.State))
	case m.Drawn:
		return "drawn"
	case m.Winner == "":
		return w.Text("online.match.both_lost", "how", w.ending(m.How))
	}
	return w.ending(m.How)
}

func (w words) roundTitle(format bracket.Format, m bracket.Match, lastStage int) string {
	switch {
	case format == bracket.Marathon: // which has no rounds
		first := (m.ID-1)/matchesPerFold*matchesPerFold + 1
		return fmt.Sprintf("Matches %d to %d", first, first+matchesPerFold-1)
	case m.Section == "":
		return w.numbered("online.tree.round", m.Round)
	case m.Section == bracket.Final && m.Stage == 1:
		return w.Text("online.tree.grand_final")
	case m.Section == bracket.Final:
		return w.Text("online.tree.decider")
	case m.Section == bracket.Losers:
		return w.numbered("online.tree.losers", m.Stage)
	case format == bracket.Double:
		return w.numbered("online.tree.winners", m.Stage)
	case m.Stage == lastStage:
		return w.Text("online.tree.final")
	case m.Stage == lastStage-1:
		return w.Text("online.tree.semi_finals")
	}
	return w.numbered("online.tree.round", m.Round)
}

// Seated reports whether anyone is known to play in it.
func (m match) Seated() bool { return m.Seats[0].Person.ID != "" || m.Seats[1].Person.ID != "" }

func (m match) unsettled() bool { return m.State == bracket.Live || m.State == bracket.Pending }

// A round is matches with one title: a column of a tree, or a part of the list.
type round struct {
	Title   string
	Matches []match
	// Open is set for a part of the list that is shown without being asked for.
	Open bool
	// Halves is set for a column whose winners meet in pairs in the next.
	Halves bool
}

func byTitle(matches []match) (rounds []round) {
	for _, m := range matches {
		if len(rounds) == 0 || rounds[len(rounds)-1].Title != m.Title {
			rounds = append(rounds, round{Title: m.Title})
		}
		last := &rounds[len(rounds)-1]
		last.Matches = append(last.Matches, m)
	}
	return rounds
}

// roundsOf lists the matches that have players, in the order of play.
func roundsOf(matches []match) []round {
	seated := slices.DeleteFunc(slices.Clone(matches), func(m match) bool { return !m.Seated() || m.State == bracket.Skipped })
	slices.SortStableFunc(seated, func(a, b match) int { return cmp.Compare(a.Round, b.Round) })
	rounds := byTitle(seated)
	for i := range rounds {
		live := slices.ContainsFunc(rounds[i].Matches, func(m match) bool { return m.State == bracket.Live })
		rounds[i].Open = len(seated) <= matchesPerFold || live && len(rounds[i].Matches) <= matchesPerFold
	}
	return rounds
}

// A tree is one section of a knockout, drawn in columns.
type tree struct {
	Section bracket.Section
	Columns []round
	// Trimmed is set if early columns were left out.
	Trimmed bool
}

// treesOf leaves out long columns that have been played, unless it is asked for the whole.
func treesOf(matches []match, whole bool) (trees []tree) {
	const shortColumn = 8
	for _, section := range []bracket.Section{bracket.Winners, bracket.Losers, bracket.Final} {
		own := slices.DeleteFunc(slices.Clone(matches), func(m match) bool { return m.Section != section || m.State == bracket.Skipped })
		t := tree{Section: section, Columns: byTitle(own)}
		for !whole && len(t.Columns) > 1 && len(t.Columns[0].Matches) > shortColumn && !slices.ContainsFunc(t.Columns[0].Matches, match.unsettled) {
			t.Columns, t.Trimmed = t.Columns[1:], true
		}
		for i := 1; i < len(t.Columns); i++ {
			t.Columns[i-1].Halves = len(t.Columns[i].Matches) < len(t.Columns[i-1].Matches)
		}
		if len(t.Columns) > 0 {
			trees = append(trees, t)
		}
	}
	return trees
}
