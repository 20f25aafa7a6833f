package mods

import (
	"cmp"
	"slices"
)

// State says in a word whether a mod loads.
type State string

// The states of a mod.
const (
	Ready        State = "ready"
	Off          State = "off"
	OtherEdition State = "other_edition"
	Incompatible State = "incompatible"
	Missing      State = "missing" // something that it needs
	Conflict     State = "conflict"
	Failed       State = "failed"
)

// Entry is a mod's place in one boot.
type Entry struct {
	*Mod
	On     bool
	Values Values // of its options
	Pinned bool   // it comes from the cart
	Locked bool   // the cart's seal holds its switch

	State    State
	Problem  error // why it does not load, though it is on
	Warnings []error
}

// Sorted returns mods in the player's order; those not placed yet follow, by
// rising priority and then id.
func (s *Settings) Sorted(installed []*Mod) []*Mod {
	places := map[string]int{}
	for i, id := range s.Order {
		places[id] = i - len(s.Order)
	}
	return slices.SortedFunc(slices.Values(installed), func(a, b *Mod) int {
		return cmp.Or(cmp.Compare(places[a.ID], places[b.ID]), cmp.Compare(a.Priority, b.Priority), cmp.Compare(a.ID, b.ID))
	})
}

// Entries gives the player's own mods their switches and options, in order.
func (s *Settings) Entries(edition string, installed []*Mod) []*Entry {
	var entries []*Entry
	for _, mod := range s.Sorted(installed) {
		entries = append(entries, &Entry{Mod: mod, On: s.On(edition, mod), Values: mod.Settle(s.Options[mod.ID])})
	}
	return entries
}

// Resolve sets the state of every entry, and returns those that load, in order:
// as given, but each after all that it depends on. The later writer wins.
func Resolve(edition string, entries []*Entry) []*Entry {
	r := resolver{entries: entries, byID: map[string]*Entry{}}
	for _, e := range entries {
		r.byID[e.ID] = e
		e.State, e.Problem, e.Warnings = Ready, nil, nil
		switch {
		case !e.On && !e.For(edition):
			e.State = OtherEdition
		case !e.On:
			e.State = Off
		case e.Err != nil:
			e.State, e.Problem = Failed, e.Err
		case !e.GameVersion.holds(GameVersion):
			e.State, e.Problem = Incompatible, refuse("mods.needs_game", "range", e.GameVersion.text, "version", GameVersion)
		}
	}
	r.sideline(r.unmet)
	r.sideline(r.circular)
	r.sideline(r.conflicting)
	return r.order()
}

type resolver struct {
	entries []*Entry
	byID    map[string]*Entry
}

// sideline checks all ready entries before it acts on any, so that two mods in
// a cycle or a mutual conflict both lose. Their dependents follow.
func (r resolver) sideline(check func(*Entry) (State, error)) {
	var changes []func()
	for _, e := range r.entries {
		if e.State != Ready {
			continue
		}
		if state, problem := check(e); problem != nil {
			changes = append(changes, func() { e.State, e.Problem = state, problem })
		}
	}
	for _, change := range changes {
		change()
	}
	if len(changes) > 0 {
		r.sideline(r.unmet)
	}
}

func (r resolver) unmet(e *Entry) (State, error) {
	for _, need := range e.Dependencies {
		switch other := r.byID[need.ID]; {
		case other == nil:
			return Missing, refuse("mods.needs_absent", "need", need.String())
		case !other.On:
			return Missing, refuse("mods.needs_off", "need", need.ID)
		case other.State != Ready:
			return Missing, refuse("mods.needs_failed", "need", need.ID)
		case !need.versions.holds(other.Version):
			return Missing, refuse("mods.needs_version", "need", need.String(), "version", other.Version)
		}
	}
	return Ready, nil
}

func (r resolver) circular(e *Entry) (State, error) {
	for _, need := range e.Dependencies {
		if reaches(r.byID[need.ID], e, r.required, map[*Entry]bool{}) {
			return Failed, refuse("mods.cycle", "other", need.ID)
		}
	}
	return Ready, nil
}

func (r resolver) conflicting(e *Entry) (State, error) {
	for _, other := range r.ready(e.Conflicts) {
		if other != e {
			return Conflict, refuse("mods.conflicts", "other", other.ID)
		}
	}
	return Ready, nil
}

func (r resolver) required(e *Entry) []*Entry { return r.ready(e.Dependencies) }

// ready returns the entries that meet requirements and are still to load.
func (r resolver) ready(requirements []Requirement) []*Entry {
	var found []*Entry
	for _, need := range requirements {
		if other := r.byID[need.ID]; other != nil && other.State == Ready && need.versions.holds(other.Version) {
			found = append(found, other)
		}
	}
	return found
}

func reaches(from, to *Entry, next func(*Entry) []*Entry, seen map[*Entry]bool) bool {
	if from == to {
		return true
	}
	if seen[from] {
		return false
	}
	seen[from] = true
	return slices.ContainsFunc(next(from), func(e *Entry) bool { return reaches(e, to, next, seen) })
}

func (r resolver) order() []*Entry {
	ready := slices.DeleteFunc(slices.Clone(r.entries), func(e *Entry) bool { return e.State != Ready })
	after, place := map[*Entry][]*Entry{}, map[*Entry]int{}
	for i, e := range ready {
		after[e], place[e] = r.required(e), i
	}
	for _, e := range ready {
		for _, other := range r.ready(e.Optional) {
			if reaches(other, e, func(e *Entry) []*Entry { return after[e] }, map[*Entry]bool{}) {
				e.Warnings = append(e.Warnings, refuse("mods.optional_cycle", "other", other.ID))
			} else {
				after[e] = append(after[e], other)
			}
		}
	}
	var order []*Entry
	placed := map[*Entry]bool{}
	var put func(*Entry)
	put = func(e *Entry) {
		if placed[e] {
			return
		}
		placed[e] = true
		for _, other := range slices.SortedFunc(slices.Values(after[e]), func(a, b *Entry) int { return place[a] - place[b] }) {
			put(other)
		}
		order = append(order, e)
	}
	for _, e := range ready {
		put(e)
	}
	return order
}
