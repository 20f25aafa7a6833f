package talk

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"

	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// Presence is someone with a refereed session.
type Presence struct {
	Identity
	Follow protocol.ChatFollow
	// Connection is nil while they are away.
	Connection venue.Connection

	folded string // their name, as it is sorted
}

// Roster knows who is here. It sends nothing, so comings and goings cost the others nothing.
type Roster struct {
	mu      sync.RWMutex
	byID    map[string]*Presence
	online  []*Presence // by name
	inLobby map[*Presence]bool
}

func byName(a, b *Presence) int {
	return cmp.Or(cmp.Compare(a.folded, b.folded), cmp.Compare(a.ID, b.ID))
}

// Put adds someone, or notes their new name or connection.
func (r *Roster) Put(who Identity, connection venue.Connection) {
	r.mu.Lock()
	defer r.mu.Unlock()
	p := r.byID[who.ID]
	if p == nil {
		p = &Presence{}
		r.byID[who.ID] = p
	}
	r.unlist(p)
	p.Identity, p.Connection, p.folded = who, connection, strings.ToLower(who.Name)
	if connection != nil {
		at, _ := slices.BinarySearchFunc(r.online, p, byName)
		r.online = slices.Insert(r.online, at, p)
	}
}

func (r *Roster) unlist(p *Presence) {
	if at, found := slices.BinarySearchFunc(r.online, p, byName); found {
		r.online = slices.Delete(r.online, at, at+1)
	}
}

// Remove follows the end of a session.
func (r *Roster) Remove(id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if p := r.byID[id]; p != nil {
		r.unlist(p)
		delete(r.inLobby, p)
		delete(r.byID, id)
	}
}

// Follow notes what someone on the roster wants to be sent.
func (r *Roster) Follow(id string, wants protocol.ChatFollow) {
	r.mu.Lock()
	defer r.mu.Unlock()
	p := r.byID[id]
	p.Follow = wants
	delete(r.inLobby, p)
	if wants.Lobby {
		r.inLobby[p] = true
	}
}

// Find gives someone by the id of their session.
func (r *Roster) Find(id string) (Presence, bool) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	if p := r.byID[id]; p != nil {
		return *p, true
	}
	return Presence{}, false
}

// ConnectionsOf gives those of some accounts, on every device.
func (r *Roster) ConnectionsOf(accounts []string) (found []venue.Connection) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	for _, p := range r.online {
		if slices.Contains(accounts, p.Account) {
			found = append(found, p.Connection)
		}
	}
	return found
}

// LobbyFollowers gives the ids of those who have asked for the lobby's chat.
func (r *Roster) LobbyFollowers() []string {
	r.mu.RLock()
	defer r.mu.RUnlock()
	ids := make([]string, 0, len(r.inLobby))
	for p := range r.inLobby {
		ids = append(ids, p.ID)
	}
	return ids
}

// Page gives some of those online whose names have a prefix, and how many there
// are. A page past the end is the last.
func (r *Roster) Page(q protocol.PeopleQuery) (people []Presence, page, total int) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	prefix := strings.ToLower(q.Prefix)
	found := r.online[sort.Search(len(r.online), func(i int) bool { return r.online[i].folded >= prefix }):]
	total = sort.Search(len(found), func(i int) bool { return !strings.HasPrefix(found[i].folded, prefix) })
	page = min(q.Page, max(total-1, 0)/protocol.PeoplePageSize)
	start := page * protocol.PeoplePageSize
	for _, p := range found[start:min(start+protocol.PeoplePageSize, total)] {
		people = append(people, *p)
	}
	return people, page, total
}
