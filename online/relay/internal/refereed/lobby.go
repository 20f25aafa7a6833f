package refereed

import (
	"slices"

	"linklings/link/wire"
	"linklings/online/protocol"
)

// AlwaysInLobby is false: a client asks for the list when it shows it.
func (*Dialect) AlwaysInLobby() bool { return false }

// List gives one page of what passes the query's filters.
func (*Dialect) List(entries []*protocol.Entry, counts protocol.LobbyCounts, query protocol.LobbyQuery) ([]*protocol.Entry, protocol.LobbyCounts) {
	for _, e := range entries {
		if e.Code != "" {
			counts.Rooms++
		}
	}
	passed := slices.DeleteFunc(slices.Clone(entries), func(e *protocol.Entry) bool { return !admits(query, e) })
	counts.Total, counts.Page = len(passed), min(query.Page, max(len(passed)-1, 0)/protocol.PageSize)
	first := counts.Page * protocol.PageSize
	return passed[first:min(len(passed), first+protocol.PageSize)], counts
}

func admits(q protocol.LobbyQuery, e *protocol.Entry) bool {
	return (q.Intent == "" || q.Intent == e.Intent) && (q.Edition == "" || q.Edition == e.Profile.Edition) &&
		(q.Kind == "" || q.Kind == e.Profile.Kind) && (!q.Open || e.Open)
}

// Update implements lobby.Dialect.
func (*Dialect) Update(before, after protocol.LobbyList) wire.Message {
	delta := before.DeltaTo(after)
	if len(delta.Added)+len(delta.Changed)+len(delta.Removed) == 0 && before.LobbyCounts == after.LobbyCounts {
		return nil
	}
	return delta
}
