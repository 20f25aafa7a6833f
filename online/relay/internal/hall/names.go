package hall

import (
	"fmt"
	"slices"
	"strings"

	"linklings/battle/names"
	"linklings/online/protocol"
	"linklings/online/relay/internal/likeness"
)

// CleanName gives a name as clients of the dialect see it, or "" if nothing of it is left.
func (d Dialect) CleanName(name string) string {
	if d == Refereed {
		return protocol.CleanName(name)
	}
	name = protocol.CleanASCII(name, protocol.MaxName)
	if strings.Trim(name, "? ") == "" {
		return ""
	}
	return name
}

// CleanNote gives a note as clients of the dialect see it.
func (d Dialect) CleanNote(note string) string {
	if d == Refereed {
		return protocol.CleanNote(note)
	}
	return protocol.CleanASCII(note, protocol.MaxNote)
}

// Rename changes what a person's hall, if they are in one, calls them.
func (w *World) Rename(id, name string) {
	_ = w.visit(id, func(h *Hall, m *member) error {
		h.rename(m, name)
		h.distinguish(m)
		return nil
	})
}

func (h *Hall) rename(m *member, name string) {
	m.Name, m.keys, h.dirty = name, nil, true
	if m.table != nil {
		m.table.stale = true
	}
}

// distinguish puts a number after m's name if it could be taken for another
// member's. One who is verified keeps the name, and the other gets the number.
func (h *Hall) distinguish(m *member) {
	if h.Dialect == V1 { // which numbers its names at the door
		return
	}
	if m.Bot && h.claimed(m.likeness()) {
		h.number(m)
		return
	}
	for _, other := range h.Members {
		switch {
		case other == m || !m.resembles(other):
		case m.Verified && !other.Verified:
			h.number(other)
		case m.Verified && m.Account != other.Account:
			// Both claimed their names under older rules, and keep them.
		default:
			h.number(m)
			return
		}
	}
}

func (h *Hall) number(m *member) {
	if m.Unnumbered == "" {
		m.Unnumbered = m.Name
	}
	// Past 9 the count jumps, so that a crowd of one name does not try every number.
	const countedSingly = 9
	for n := 2; ; n++ {
		if n > countedSingly {
			n = max(n, len(h.Members))
		}
		suffix := fmt.Sprint(" ", n)
		name := h.Dialect.CleanName(names.Cut(m.Name, protocol.MaxName-len(suffix))) + suffix
		keys := likeness.Of(name)
		if !slices.ContainsFunc(h.Members, func(other *member) bool { return keys.Alike(other.likeness()) }) && !h.claimed(keys) {
			h.rename(m, name)
			return
		}
	}
}

// claimed reports whether an account has a name with one of these keys. A
// database that cannot be read must not keep people out of a hall, so then none has.
func (h *Hall) claimed(keys likeness.Keys) bool {
	owners, _ := h.world.Store.NameOwners(keys)
	return len(owners) > 0
}

func (m *member) resembles(other *member) bool {
	return m.Name == other.Name || m.likeness().Alike(other.likeness())
}

func (m *member) likeness() likeness.Keys {
	if m.keys == nil {
		m.keys = likeness.Of(m.Name)
	}
	return m.keys
}
