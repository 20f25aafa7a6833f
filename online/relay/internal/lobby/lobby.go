// Package lobby keeps the list of adverts, rooms and tournaments, and tells
// those who are looking at it what has changed.
package lobby

import (
	"slices"
	"sort"
	"sync"
	"time"

	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/socket"
)

const (
	// Changes gather for longer as more are looking, which bounds what the lobby
	// can cost.
	coalesce          = 250 * time.Millisecond
	coalescePerViewer = 3 * time.Millisecond
	longestCoalesce   = 5 * time.Second
	// classicLength is all that a classic client keeps.
	classicLength = 200
)

// Lobby is the list that one kind of client sees. It is safe for concurrent use.
type Lobby struct {
	refereed bool

	mu      sync.Mutex
	byKey   map[string]*protocol.Entry
	entries []*protocol.Entry // oldest first
	counts  protocol.LobbyCounts
	viewers map[*socket.Socket]*view
	// views caches what each query shows until the next change.
	views   map[protocol.LobbyQuery]*view
	flusher *time.Timer // set while a flush is due
}

// view is what one query showed at one time. Viewers share it, so a delta is
// worked out and encoded once for all of them.
type view struct {
	query protocol.LobbyQuery
	list  protocol.LobbyList
	line  []byte
}

// New makes the lobby of refereed or of classic clients.
func New(refereed bool) *Lobby {
	return &Lobby{
		refereed: refereed, byKey: map[string]*protocol.Entry{},
		viewers: map[*socket.Socket]*view{}, views: map[protocol.LobbyQuery]*view{},
	}
}

// Put lists an entry under key, in place of any other.
func (l *Lobby) Put(key string, e protocol.Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.changed()
	if old := l.byKey[key]; old != nil && old.Since == e.Since {
		*old = e
		return
	}
	l.remove(key)
	l.byKey[key] = &e
	at := sort.Search(len(l.entries), func(i int) bool { return l.entries[i].Since > e.Since })
	l.entries = slices.Insert(l.entries, at, &e)
}

// Remove unlists key.
func (l *Lobby) Remove(key string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.remove(key)
}

func (l *Lobby) remove(key string) {
	if i := slices.Index(l.entries, l.byKey[key]); i >= 0 {
		l.entries = slices.Delete(l.entries, i, i+1)
		delete(l.byKey, key)
		l.changed()
	}
}

// Count adds to the numbers of people online and of rooms.
func (l *Lobby) Count(people, rooms int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.counts.Online += people
	l.counts.Rooms += rooms
	l.changed()
}

// Show sends a list, and keeps it current until Hide.
func (l *Lobby) Show(to *socket.Socket, query protocol.LobbyQuery) {
	l.mu.Lock()
	defer l.mu.Unlock()
	v := l.view(query)
	if v.line == nil {
		v.line, _ = wire.Encode(v.list) // entries are bounded, and so a page is
	}
	l.viewers[to] = v
	to.Send(v.line)
}

// Hide stops telling a socket of changes.
func (l *Lobby) Hide(to *socket.Socket) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.viewers, to)
}

func (l *Lobby) changed() {
	clear(l.views)
	if l.flusher == nil && len(l.viewers) > 0 {
		l.flusher = time.AfterFunc(min(coalesce+coalescePerViewer*time.Duration(len(l.viewers)), longestCoalesce), l.flush)
	}
}

func (l *Lobby) flush() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.flusher = nil
	deltas := map[*view][]byte{}
	for to, seen := range l.viewers {
		now := l.view(seen.query)
		line, known := deltas[seen]
		if !known {
			line = l.delta(seen.list, now.list)
			deltas[seen] = line
		}
		if l.viewers[to] = now; line != nil {
			to.Trickle(line)
		}
	}
}

func (l *Lobby) delta(before, after protocol.LobbyList) []byte {
	d := before.DeltaTo(after)
	// A classic client drops a delta that has only counts.
	if len(d.Added)+len(d.Changed)+len(d.Removed) == 0 && (!l.refereed || before.LobbyCounts == after.LobbyCounts) {
		return nil
	}
	line, _ := wire.Encode(d)
	return line
}

func (l *Lobby) view(query protocol.LobbyQuery) *view {
	if !l.refereed {
		query = protocol.LobbyQuery{}
	}
	if v := l.views[query]; v != nil {
		return v
	}
	list := protocol.LobbyList{Entries: []protocol.Entry{}, LobbyCounts: protocol.LobbyCounts{Online: l.counts.Online}}
	shown := l.entries[:min(len(l.entries), classicLength)]
	if l.refereed {
		shown = slices.DeleteFunc(slices.Clone(l.entries), func(e *protocol.Entry) bool { return !admits(query, e) })
		list.Rooms, list.Total = l.counts.Rooms, len(shown)
		list.Page = min(query.Page, max(len(shown)-1, 0)/protocol.PageSize)
		shown = shown[list.Page*protocol.PageSize : min(len(shown), (list.Page+1)*protocol.PageSize)]
	}
	for _, e := range shown {
		list.Entries = append(list.Entries, *e)
	}
	// Queries that nobody repeats must not pile up on a quiet relay.
	if len(l.views) > len(l.viewers) {
		clear(l.views)
	}
	l.views[query] = &view{query: query, list: list}
	return l.views[query]
}

func admits(q protocol.LobbyQuery, e *protocol.Entry) bool {
	return (q.Intent == "" || q.Intent == e.Intent) && (q.Edition == "" || q.Edition == e.Profile.Edition) &&
		(q.Kind == "" || q.Kind == e.Profile.Kind) && (!q.Open || e.Open)
}
