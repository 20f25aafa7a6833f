package relay

import (
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/pairing"
	"linklings/online/relay/internal/venue"
)

// pairEvery is how often searches are compared again, as they widen.
const pairEvery = time.Second

// matchmaker knows which sessions are connected and searching. Their searches
// are their own, under their locks.
type matchmaker struct {
	botAfter time.Duration
	// news is signalled when one is added.
	news chan struct{}

	mu        sync.Mutex
	searching map[string]*session
}

func newMatchmaker(botAfter time.Duration) *matchmaker {
	return &matchmaker{botAfter: botAfter, news: make(chan struct{}, 1), searching: map[string]*session{}}
}

// add and remove take a locked session.
func (m *matchmaker) add(s *session) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.searching[s.ID] = s
	select {
	case m.news <- struct{}{}:
	default:
	}
}

func (m *matchmaker) remove(s *session) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.searching, s.ID)
}

func (m *matchmaker) sessions() map[string]*session {
	m.mu.Lock()
	defer m.mu.Unlock()
	return maps.Clone(m.searching)
}

// makeMatches runs until the relay is closed. It sleeps while nobody searches.
func (r *Relay) makeMatches() {
	var again <-chan time.Time
	for {
		select {
		case <-r.ctx.Done():
			return
		case <-r.matchmaker.news:
		case <-again:
		}
		again = nil
		if sessions := r.matchmaker.sessions(); len(sessions) > 0 {
			again = time.After(r.pairOnce(sessions))
		}
	}
}

// pairOnce starts every battle that it can, and gives the time until it should try again.
func (r *Relay) pairOnce(sessions map[string]*session) time.Duration {
	next := pairEvery
	if r.trouble() != nil {
		return next
	}
	waiting, withBots := map[protocol.Ladder][]pairing.Seeker{}, map[protocol.Ladder][]pairing.Seeker{}
	for _, s := range sessions {
		q, seeker, searching := r.review(s)
		switch {
		case !searching:
		case q.WithBot:
			withBots[q.Ladder] = append(withBots[q.Ladder], seeker)
		default:
			waiting[q.Ladder] = append(waiting[q.Ladder], seeker)
			if !q.offered {
				next = min(next, r.clock.Until(q.Since.Add(r.matchmaker.botAfter)))
			}
		}
	}
	for ladder, seekers := range waiting {
		var pairs [][2]pairing.Seeker
		pairs, waiting[ladder] = pairing.Pair(seekers, r.talk.Blocks)
		for _, pair := range pairs {
			r.seat(ladder, sessions[pair[0].ID], sessions[pair[1].ID])
		}
	}
	for ladder, seekers := range withBots {
		for _, seeker := range seekers {
			suits := func(other pairing.Seeker) bool { return seeker.Suits(other, r.talk.Blocks) }
			r.noteRival(sessions[seeker.ID], slices.ContainsFunc(waiting[ladder], suits))
		}
	}
	return next
}

// review brings a session's search up to date, and gives a copy if it is still on.
func (r *Relay) review(s *session) (q search, seeker pairing.Seeker, searching bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.Search != nil && !s.ended && !r.stopping() && s.Search.WithBot != r.venues.Inside(s.ID) {
		r.setSearch(s, nil) // they have left the bot, or gone to play elsewhere
	}
	if s.Search == nil || s.connection == nil {
		r.matchmaker.remove(s)
		return q, seeker, false
	}
	waited := r.clock.Since(s.Search.Since)
	if !s.Search.offered && waited >= r.matchmaker.botAfter {
		r.tellSearch(s)
	}
	return *s.Search, pairing.Seeker{ID: s.ID, Account: s.Account, Rating: s.Search.Rating, Waited: waited}, true
}

// seat starts a battle, unless either has meanwhile stopped waiting on the ladder.
func (r *Relay) seat(ladder protocol.Ladder, a, b *session) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !b.mu.TryLock() { // waiting with one lock held could deadlock, and there is always the next round
		return
	}
	defer b.mu.Unlock()
	players := []*session{a, b}
	for _, s := range players {
		if s.Search == nil || s.Search.Ladder != ladder || s.Search.WithBot || s.connection == nil || r.venues.Inside(s.ID) {
			return
		}
	}
	if rand.IntN(2) == 0 { // or the lower rating would always be the host
		slices.Reverse(players)
	}
	_ = r.startQuickMatch(players, venue.QuickBot{}, nil) // on a relay that is full, they wait for a room
}

// noteRival tells someone who is with a bot whether a person is waiting.
func (r *Relay) noteRival(s *session, rival bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if q := s.Search; q != nil && q.WithBot && q.rival != rival {
		q.rival = rival
		r.tellSearch(s)
	}
}
