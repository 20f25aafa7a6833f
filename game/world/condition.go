package world

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// A condition holds when every term of any one of its lists does. With no
// lists it always holds.
type condition [][]term

// term compares a counter with a number. A bare name means "at least 1".
type term struct {
	not      bool
	kind, id string // "item" and "tonic" in item:tonic; a flag has no kind
	compare  string
	number   int
}

var termPattern = regexp.MustCompile(`^(!?)(?:(item|beat|badge|has|caught|been|streak|facing|link|reward):)?([\w.-]+)(?:(>=|<|=)(\d{1,9}))?$`)

func parseCondition(words []string) (condition, error) {
	if len(words) == 0 {
		return nil, nil
	}
	c := condition{nil}
	for i, word := range words {
		last := &c[len(c)-1]
		if word == "or" && len(*last) > 0 && i < len(words)-1 {
			c = append(c, nil)
			continue
		}
		m := termPattern.FindStringSubmatch(word)
		if m == nil || word == "or" {
			return nil, fmt.Errorf("%q is not a test such as FLAG, !FLAG, badges>=2 or item:ID", word)
		}
		t := term{not: m[1] != "", kind: m[2], id: m[3], compare: ">=", number: 1}
		if m[4] != "" {
			t.compare = m[4]
			t.number, _ = strconv.Atoi(m[5]) // the pattern allows only digits
		}
		*last = append(*last, t)
	}
	return c, nil
}

func (r *Region) holds(s *State, c condition) bool {
	fails := func(t term) bool {
		n := r.count(s, t)
		return t.not == (t.compare == ">=" && n >= t.number || t.compare == "<" && n < t.number || t.compare == "=" && n == t.number)
	}
	return len(c) == 0 || slices.ContainsFunc(c, func(terms []term) bool { return !slices.ContainsFunc(terms, fails) })
}

func (r *Region) count(s *State, t term) int {
	switch t.kind {
	case "item":
		return s.Bag[t.id]
	case "link":
		return s.Club.Count(t.id)
	case "beat", "been", "reward":
		return s.Flags[t.kind+":"+t.id]
	case "streak":
		return s.Towers[t.id].Best()
	case "badge":
		return one(slices.Contains(s.Badges, t.id))
	case "caught":
		return one(s.Caught[t.id])
	case "facing":
		return one(s.Place.Facing == Direction(t.id))
	case "has":
		n := 0
		for i := range s.Party {
			n += one(s.Party[i].Species == t.id)
		}
		return n
	}
	switch t.id {
	case "badges":
		return len(s.Badges)
	case "money":
		return s.Money
	case "party":
		return len(s.Party)
	case "caught":
		return len(s.Caught)
	case "seen":
		return len(s.Seen)
	case "night":
		return one(r.Darkness(s) >= 50)
	case "yes", "won", "choice":
		return s.Flags["_"+t.id]
	}
	return s.Flags[t.id]
}

// builtIn tells whether the game itself keeps the counter of that name.
func builtIn(name string) bool {
	return slices.Contains([]string{"badges", "money", "party", "caught", "seen", "night", "yes", "won", "choice"}, name)
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Darkness is 0 by day and 100 by night, and passes between them at dusk and
// dawn. The clock is play time, so every player sees both.
func (r *Region) Darkness(s *State) int {
	day := int64(r.data.Start.DayMinutes) * 60 * TicksPerSecond
	if day == 0 {
		return 0
	}
	const duskStarts, twilight = 550, 50 // thousandths of a day
	now := int(s.Ticks % day * 1000 / day)
	return max(0, min(now-duskStarts, 1000-now, twilight)) * 100 / twilight
}
