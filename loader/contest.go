package loader

import (
	"slices"

	"linklings/mods/document"
)

// Contest is a field that one mod wrote over others, none of which builds on it or is built on by it.
type Contest struct {
	Field  string // such as "moves.singe.power"
	Winner string
	Losers []string
}

// A ledger follows which mods wrote each field.
type ledger map[string]*claim

type claim struct {
	holders []string // the last to replace it, and any that added to it since
	losers  []string
}

// join notes a write that keeps what was there.
func (l ledger) join(owner, field string) {
	if owner == "" {
		return
	}
	if l[field] == nil {
		l[field] = &claim{}
	}
	l[field].holders = append(l[field].holders, owner)
}

func (l ledger) replace(owner, field string) {
	if c := l[field]; c != nil {
		c.holders, c.losers = nil, slices.DeleteFunc(append(c.losers, c.holders...), func(id string) bool { return id == owner })
	}
	l.join(owner, field)
}

// replaceAll notes a write of every field within value.
func (l ledger) replaceAll(owner string, path document.Path, value any) {
	if owner == "" {
		return
	}
	table, isTable := value.(document.Table)
	if !isTable {
		l.replace(owner, path.String())
	}
	for key, inner := range table {
		l.replaceAll(owner, path.Join(key), inner)
	}
}
