package venue

import (
	"fmt"
	"slices"

	"linklings/battle/names"
	"linklings/online/protocol"
	"linklings/online/relay/internal/likeness"
)

// Rename changes what the venue calls a member.
func (v *Venue) Rename(id, name string) {
	if m := v.present(id); m != nil {
		m.Unnumbered = ""
		v.rename(m, name)
		v.distinguish(m)
	}
}

func (v *Venue) rename(m *Member, name string) {
	m.Name, m.keys, v.dirty = name, nil, true
	if m.Table != nil {
		m.Table.stale = true
	}
}

// distinguish puts a number after m's name if it could be taken for another
// member's. One who is verified keeps the name, and the other gets the number.
func (v *Venue) distinguish(m *Member) {
	if m.Bot && v.host.NameClaimed(m.likeness()) {
		v.number(m)
		return
	}
	for _, other := range v.Members {
		switch {
		case other == m || !m.resembles(other):
		case m.Verified && !other.Verified:
			v.number(other)
		case m.Verified && m.Account != other.Account:
			// Both claimed their names under older rules, and keep them.
		default:
			v.number(m)
			return
		}
	}
}

func (v *Venue) number(m *Member) {
	if m.Unnumbered == "" {
		m.Unnumbered = m.Name
	}
	// Past 9 the count jumps, so that a crowd of one name does not try every number.
	const countedSingly = 9
	for n := 2; ; n++ {
		if n > countedSingly {
			n = max(n, len(v.Members))
		}
		suffix := fmt.Sprint(" ", n)
		name := v.dialect.CleanName(names.Cut(m.Name, protocol.MaxName-len(suffix))) + suffix
		keys := likeness.Of(name)
		if !slices.ContainsFunc(v.Members, func(other *Member) bool { return keys.Alike(other.likeness()) }) && !v.host.NameClaimed(keys) {
			v.rename(m, name)
			return
		}
	}
}

func (m *Member) resembles(other *Member) bool {
	return m.Name == other.Name || m.likeness().Alike(other.likeness())
}

func (m *Member) likeness() likeness.Keys {
	if m.keys == nil {
		m.keys = likeness.Of(m.Name)
	}
	return m.keys
}
