package protocol

import (
	"cmp"
	"errors"
	"slices"

	"linklings/online/bracket"
)

// TourDelta changes a refereed client's TourState.
type TourDelta struct {
	TourHeader
	Players      Changes[Entrant, string] `json:"players,omitzero"`
	Spectators   Changes[Person, string]  `json:"spectators,omitzero"`
	Tables       Changes[Table, int]      `json:"tables,omitzero"`
	CoOrganisers Changes[Person, string]  `json:"coOrganisers,omitzero"`
	Kicked       Changes[Person, string]  `json:"kicked,omitzero"`
	// Outline replaces all of the bracket but its matches.
	Outline *bracket.Bracket `json:"outline,omitempty"`
	// Matches replace those with the same ids, or extend the list.
	Matches []bracket.Match `json:"matches,omitempty" wire:"max=1024"`
}

// Changes edits a list whose items have keys: each of Put replaces the item
// with its key or is appended, and those with a key in Removed go.
type Changes[T, K comparable] struct {
	Put     []T `json:"put,omitempty" wire:"max=256"`
	Removed []K `json:"removed,omitempty" wire:"max=256"`
}

// Type implements wire.Message.
func (TourDelta) Type() string { return "tour_delta" }

func (c Changes[T, K]) count() int { return len(c.Put) + len(c.Removed) }

func (c Changes[T, K]) apply(list []T, key func(T) K) []T {
	list = slices.Clone(list)
	for _, item := range c.Put {
		if i := slices.IndexFunc(list, func(old T) bool { return key(old) == key(item) }); i >= 0 {
			list[i] = item
		} else {
			list = append(list, item)
		}
	}
	return slices.DeleteFunc(list, func(item T) bool { return slices.Contains(c.Removed, key(item)) })
}

func changes[T, K comparable](before, after []T, key func(T) K) (c Changes[T, K]) {
	old := make(map[K]T, len(before))
	for _, item := range before {
		old[key(item)] = item
	}
	for _, item := range after {
		if was, ok := old[key(item)]; !ok || was != item {
			c.Put = append(c.Put, item)
		}
		delete(old, key(item))
	}
	for _, item := range before {
		if _, gone := old[key(item)]; gone {
			c.Removed = append(c.Removed, key(item))
		}
	}
	return c
}

func entrantKey(e Entrant) string { return e.ID }
func personKey(p Person) string   { return p.ID }
func tableKey(t Table) int        { return t.Match }
func entryKey(e Entry) string     { return e.ID }

// errBadDelta reports a delta that does not fit the state that it is for.
var errBadDelta = errors.New("the delta does not fit the tournament")

// Apply gives the state after a delta. It leaves s as it was, sharing only
// what neither will change.
func (s TourState) Apply(d TourDelta) (TourState, error) {
	next := s
	next.TourHeader = d.TourHeader
	next.Players = d.Players.apply(s.Players, entrantKey)
	next.Spectators = d.Spectators.apply(s.Spectators, personKey)
	next.Tables = d.Tables.apply(s.Tables, tableKey)
	next.CoOrganisers = d.CoOrganisers.apply(s.CoOrganisers, personKey)
	next.Kicked = d.Kicked.apply(s.Kicked, personKey)
	if outline := cmp.Or(d.Outline, s.Bracket); outline != nil && (d.Outline != nil || len(d.Matches) > 0) {
		b := *outline
		b.Matches = nil
		if s.Bracket != nil {
			b.Matches = slices.Clone(s.Bracket.Matches)
		}
		for _, m := range d.Matches {
			switch {
			case m.ID == len(b.Matches)+1:
				b.Matches = append(b.Matches, m)
			case m.ID >= 1 && m.ID <= len(b.Matches):
				b.Matches[m.ID-1] = m
			default:
				return s, errBadDelta
			}
		}
		next.Bracket = &b
	}
	if d.Code != s.Code || len(next.Players) > 256 || len(next.Spectators) > 64 || len(next.Tables) > 128 ||
		len(next.CoOrganisers) > MaxCoOrganisers || len(next.Kicked) > MaxKicked || next.Check() != nil {
		return s, errBadDelta
	}
	return next, nil
}

// DeltaTo gives the delta that turns s into next, and whether they differ.
func (s TourState) DeltaTo(next TourState) (TourDelta, bool) {
	d := TourDelta{
		TourHeader:   next.TourHeader,
		Players:      changes(s.Players, next.Players, entrantKey),
		Spectators:   changes(s.Spectators, next.Spectators, personKey),
		Tables:       changes(s.Tables, next.Tables, tableKey),
		CoOrganisers: changes(s.CoOrganisers, next.CoOrganisers, personKey),
		Kicked:       changes(s.Kicked, next.Kicked, personKey),
	}
	if after := next.Bracket; after != nil {
		before := cmp.Or(s.Bracket, &bracket.Bracket{})
		if before.Round != after.Round || before.Rounds != after.Rounds || before.Cut != after.Cut || before.Closed != after.Closed ||
			!slices.Equal(before.Entrants, after.Entrants) {
			outline := *after
			outline.Matches = []bracket.Match{}
			d.Outline = &outline
		}
		for i, m := range after.Matches {
			if i >= len(before.Matches) || !m.Equal(before.Matches[i]) {
				d.Matches = append(d.Matches, m)
			}
		}
	}
	items := d.Players.count() + d.Spectators.count() + d.Tables.count() + d.CoOrganisers.count() + d.Kicked.count() + len(d.Matches)
	return d, items > 0 || d.Outline != nil || s.TourHeader != next.TourHeader
}

// Apply gives the list after a delta, oldest entry first. It leaves l as it was.
func (l LobbyList) Apply(d LobbyDelta) LobbyList {
	const longest = 200
	entries := Changes[Entry, string]{slices.Concat(d.Added, d.Changed), d.Removed}.apply(l.Entries, entryKey)
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Since, b.Since) })
	return LobbyList{entries[:min(len(entries), longest)], d.LobbyCounts}
}

// DeltaTo gives the delta that turns l into next.
func (l LobbyList) DeltaTo(next LobbyList) LobbyDelta {
	c := changes(l.Entries, next.Entries, entryKey)
	d := LobbyDelta{Removed: c.Removed, LobbyCounts: next.LobbyCounts}
	for _, e := range c.Put {
		if slices.ContainsFunc(l.Entries, func(old Entry) bool { return old.ID == e.ID }) {
			d.Changed = append(d.Changed, e)
		} else {
			d.Added = append(d.Added, e)
		}
	}
	return d
}
