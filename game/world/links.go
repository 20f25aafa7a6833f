package world

import (
	"cmp"
	"slices"
	"strings"

	"linklings/battle"
	"linklings/battle/names"
)

// The most that a save remembers of link play. Counting stops there.
const (
	maxLinks   = 9999 // battles, and as many trades
	maxFriends = 999
	maxGuests  = 12 // the latest friends, whose teams are kept
	maxWorn    = 8

	maxFriendName = 16 // characters
	maxLinkID     = 64 // bytes
)

// Links is what has come of playing with other people. Each battle and trade has an
// id, so hearing of one again, as a backup does, counts nothing twice.
type Links struct {
	Battles []string `json:"battles,omitempty"`
	Trades  []string `json:"trades,omitempty"`
	Friends []Friend `json:"friends,omitempty"` // the latest first
}

// Friend is someone whom the player has battled or traded with. All but Met is
// their own word, and may name things that this game lacks.
type Friend struct {
	// ID is empty if their game sent no card. They are then known by name.
	ID   string `json:"id,omitempty"`
	Name string `json:"name"`
	Met  int64  `json:"met"` // Unix milliseconds
	// Guest is set while they come to the lodges.
	Guest bool       `json:"guest,omitempty"`
	Look  string     `json:"look,omitempty"`
	Worn  []string   `json:"worn,omitempty"` // rewards
	Team  []Teammate `json:"team,omitempty"`
}

// Teammate is as much of a friend's creature as the player was shown.
type Teammate struct {
	Species  string     `json:"species"`
	Nickname string     `json:"nickname,omitempty"`
	Level    int        `json:"level"`
	DVs      battle.DVs `json:"dvs"`
	Moves    []string   `json:"moves,omitempty"`
	Item     string     `json:"item,omitempty"`
	// Hidden is set if it may have had other moves too.
	Hidden bool `json:"hidden,omitempty"`
}

// OpenTeam is a team that was shown whole.
func OpenTeam(creatures []battle.Creature) []Teammate {
	var team []Teammate
	for _, c := range creatures {
		mate := Teammate{Species: c.Species, Nickname: c.Nickname, Level: c.Level, DVs: c.DVs, Item: c.Item}
		for _, move := range c.Moves {
			mate.Moves = append(mate.Moves, move.ID)
		}
		team = append(team, mate)
	}
	return team
}

// SeenTeam is what the player's view of a battle shows of one side.
func SeenTeam(side battle.SideView) []Teammate {
	var team []Teammate
	for _, sheet := range side.Party {
		if sheet.Species == "" {
			continue
		}
		mate := Teammate{Species: sheet.Species, Nickname: sheet.Nickname, Level: sheet.Level, DVs: sheet.DVs, Item: sheet.Item, Hidden: side.Partial}
		switch {
		case side.Partial && sheet.Shiny:
			mate.DVs = battle.DVs{Atk: 10, Def: 10, Spe: 10, Spc: 10}
		case side.Partial:
			mate.DVs = battle.DVs{Atk: 8, Def: 8, Spe: 8, Spc: 8}
		}
		for _, move := range sheet.Moves {
			mate.Moves = append(mate.Moves, move.ID)
		}
		team = append(team, mate)
	}
	return team
}

// Meet makes someone the latest friend, and a guest. What is not known of them
// this time is kept from the last.
func (l *Links) Meet(friend Friend) {
	friend.Guest = true
	if len(l.Friends) > 0 { // the clock may have been put back
		friend.Met = max(friend.Met, l.Friends[0].Met+1)
	}
	l.Merge(Links{Friends: []Friend{friend}})
}

// Merge adds what is new in another record, and brings the whole within its limits.
func (l *Links) Merge(news Links) {
	l.Battles, l.Trades = union(l.Battles, news.Battles), union(l.Trades, news.Trades)
	l.Friends = boundedFriends(l.Friends)
	for _, friend := range slices.Backward(boundedFriends(news.Friends)) {
		l.update(friend)
	}
	l.Friends = boundedFriends(l.Friends)
}

func (l *Links) update(friend Friend) {
	if i := slices.IndexFunc(l.Friends, friend.is); i >= 0 {
		known := l.Friends[i]
		if known.Met >= friend.Met {
			return
		}
		if friend.ID == "" {
			friend.ID, friend.Look, friend.Worn = known.ID, known.Look, known.Worn
		}
		if len(friend.Team) == 0 {
			friend.Team = known.Team
		}
	}
	l.Friends = slices.Insert(slices.DeleteFunc(l.Friends, friend.is), 0, friend)
}

func (f Friend) is(other Friend) bool {
	if f.ID != "" && other.ID != "" {
		return f.ID == other.ID
	}
	return strings.EqualFold(f.Name, other.Name)
}

// union is sorted, and keeps those of a before those of b if there are too many.
func union(a, b []string) []string {
	all := slices.Compact(slices.Sorted(slices.Values(boundedIDs(a, maxLinks))))
	known := len(all)
	for _, id := range slices.Compact(slices.Sorted(slices.Values(boundedIDs(b, maxLinks)))) {
		if _, found := slices.BinarySearch(all[:known], id); !found && len(all) < maxLinks {
			all = append(all, id)
		}
	}
	slices.Sort(all)
	return all
}

// boundedFriends copies friends, the latest first, and leaves out what passes a limit.
func boundedFriends(all []Friend) []Friend {
	all = slices.Clone(all[:min(len(all), maxFriends)])
	slices.SortStableFunc(all, func(a, b Friend) int { return cmp.Compare(b.Met, a.Met) })
	guests := 0
	for i, f := range all {
		all[i] = Friend{ID: boundedID(f.ID), Name: boundedName(f.Name, maxFriendName), Met: f.Met}
		if !f.Guest || guests == maxGuests {
			continue
		}
		guests++
		all[i].Guest, all[i].Look, all[i].Worn = true, boundedID(f.Look), boundedIDs(f.Worn, maxWorn)
		for _, mate := range f.Team[:min(len(f.Team), battle.MaxParty)] {
			all[i].Team = append(all[i].Team, mate.bounded())
		}
	}
	return all
}

func (t Teammate) bounded() Teammate {
	t.Species, t.Item, t.Moves = boundedID(t.Species), boundedID(t.Item), boundedIDs(t.Moves, battle.MaxMoves)
	t.Nickname, t.Level = boundedName(t.Nickname, battle.MaxNickname), max(1, min(t.Level, battle.MaxLevel))
	for _, dv := range []*int{&t.DVs.Atk, &t.DVs.Def, &t.DVs.Spe, &t.DVs.Spc} {
		*dv = max(0, min(*dv, battle.MaxDV))
	}
	return t
}

func boundedName(name string, characters int) string {
	return strings.TrimSpace(names.Cut(strings.TrimSpace(names.Visible(name)), characters))
}

func boundedID(id string) string {
	if len(id) > maxLinkID {
		return ""
	}
	return id
}

func boundedIDs(ids []string, most int) []string {
	var kept []string
	for _, id := range ids {
		if boundedID(id) != "" && len(kept) < most {
			kept = append(kept, id)
		}
	}
	return kept
}

// linkCounters are the words that may follow "link:" in a condition.
func linkCounters() []string { return []string{"battles", "trades", "total", "partners", "guests"} }

// Count reads one of the counters, by the word that follows "link:".
func (l *Links) Count(counter string) int {
	switch counter {
	case "battles":
		return len(l.Battles)
	case "trades":
		return len(l.Trades)
	case "total":
		return len(l.Battles) + len(l.Trades)
	case "partners": // the trades of release 1.0.0 do not say whom they were with
		return max(len(l.Friends), min(len(l.Trades), 1))
	case "guests":
		guests := 0
		for i := range l.Friends {
			guests += one(l.Friends[i].Guest)
		}
		return guests
	}
	return 0
}

// Flag reads a flag or a link counter by its name, as a mod's Lua does.
func (s *State) Flag(name string) int {
	if counter, isCounter := strings.CutPrefix(name, "link:"); isCounter {
		return s.Club.Count(counter)
	}
	return s.Flags[name]
}
