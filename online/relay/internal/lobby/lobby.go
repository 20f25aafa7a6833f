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
)

// Dialect is how one kind of client is shown the list.
type Dialect interface {
	// List chooses what a query is shown of all the entries, oldest first, and their counts.
	List(entries []*protocol.Entry, counts protocol.LobbyCounts, query protocol.LobbyQuery) ([]*protocol.Entry, protocol.LobbyCounts)
	// Update gives the message that makes one list of another, or nil if none is needed.
	Update(before, after protocol.LobbyList) wire.Message
}

// Lobby is the list that one kind of client sees. It is safe for concurrent use.
type Lobby struct {
	dialect Dialect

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

// New makes the lobby of one dialect.
func New(dialect Dialect) *Lobby {
	return &Lobby{
		dialect: dialect, byKey: map[string]*protocol.Entry{},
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

// Count adds to the number of people online.
func (l *Lobby) Count(people int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.counts.Online += people
	l.changed()
}

// Newest gives some of the entries that pass a test, newest first, and how many passed.
func (l *Lobby) Newest(most int, passes func(*protocol.Entry) bool) (found []protocol.Entry, passed int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, e := range slices.Backward(l.entries) {
		if !passes(e) {
			continue
		}
		passed++
		if len(found) < most {
			found = append(found, *e)
		}
	}
	return found, passed
}

// Online is the head count.
func (l *Lobby) Online() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.counts.Online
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
			line = l.update(seen.list, now.list)
			deltas[seen] = line
		}
		l.viewers[to] = now
		if line != nil {
			to.SendSoon(line)
		}
	}
}

func (l *Lobby) update(before, after protocol.LobbyList) []byte {
	if m := l.dialect.Update(before, after); m != nil {
		return wire.MustEncode(m)
	}
	return nil
}

func (l *Lobby) view(query protocol.LobbyQuery) *view {
	if v := l.views[query]; v != nil {
		return v
	}
	shown, counts := l.dialect.List(l.entries, l.counts, query)
	list := protocol.LobbyList{Entries: []protocol.Entry{}, LobbyCounts: counts}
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
