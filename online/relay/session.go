package relay

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/likeness"
	"linklings/online/relay/internal/recent"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

// Sessions outlast their connections, so they have caps of their own: these
// multiples of the caps on connections.
const sessionsPerConnection, sessionsPerConnectionOfAddress = 4, 8

// session is a person on the relay, across connections and restarts. Its
// exported fields are its stored document; of them only Name, Advert and Search change.
type session struct {
	protocol.Person
	Account     string `json:"account,omitempty"`
	Device      string `json:"device,omitempty"` // as talk.Identity has it
	DialectName string `json:"dialect"`
	// Secret is the hash of what it is resumed with.
	Secret        string  `json:"secret"`
	EngineVersion string  `json:"engineVersion,omitempty"`
	Advert        *advert `json:"advert,omitempty"`
	Search        *search `json:"search,omitempty"`

	dialect dialect

	// mu is held for the whole of each request.
	mu sync.Mutex
	// address is never stored, so after a restart it is "" until the session resumes.
	address    string
	connection *connection // nil while away
	heard      time.Time   // the uptime when the last connection was last heard from
	expiry     *time.Timer // while away
	ended      bool
	likeness   likeness.Keys // of Name, once asked for
}

type sessions struct {
	gate *gate

	mu       sync.Mutex
	byID     map[string]*session
	bySecret map[string]*session
	expired  recent.Set
	bans     map[string]store.Ban
}

func newSessions(limits Limits) *sessions {
	return &sessions{
		gate: newGate(sessionsPerConnection*limits.Connections, sessionsPerConnectionOfAddress*limits.ConnectionsPerAddress),
		byID: map[string]*session{}, bySecret: map[string]*session{}, bans: map[string]store.Ban{},
	}
}

func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

func (all *sessions) add(s *session) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.byID[s.ID] = s
	all.bySecret[s.Secret] = s
}

func (all *sessions) find(secret string) (*session, error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	switch hash := digest(secret); {
	case all.bySecret[hash] != nil:
		return all.bySecret[hash], nil
	case all.expired.Has(hash):
		return nil, refusal(protocol.ResumeExpired)
	}
	return nil, refusal(protocol.ResumeUnknown)
}

func (all *sessions) withID(id string) *session {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.byID[id]
}

func (all *sessions) list() []*session {
	all.mu.Lock()
	defer all.mu.Unlock()
	return slices.Collect(maps.Values(all.byID))
}

func (all *sessions) stopTimers() {
	for _, s := range all.list() {
		s.mu.Lock()
		if s.expiry != nil {
			s.expiry.Stop()
		}
		s.mu.Unlock()
	}
}

func (s *session) row() store.Write {
	doc, _ := json.Marshal(s) // plain data
	return store.PutSession(s.ID, doc)
}

func (r *Relay) restoreSessions() error {
	rows, err := r.store.Sessions()
	for _, row := range rows {
		switch s, err := r.readSession(row); {
		case err != nil:
			r.store.Commit([]store.Write{store.SetAsideSession(row.ID, err)}, nil)
		case s.outdated():
			// Its game must say hello again, and be told to update.
			r.store.Commit([]store.Write{store.DeleteSession(s.ID)}, nil)
		default:
			r.sessions.add(s)
		}
	}
	return err
}

func (s *session) outdated() bool {
	_, needed := s.dialect.Upgrade(s.EngineVersion, []string{protocol.FeatureViews})
	return needed
}

func (r *Relay) readSession(row store.Session) (*session, error) {
	s := &session{}
	if err := json.Unmarshal(row.Doc, s); err != nil {
		return nil, err
	}
	s.dialect = r.dialects[s.DialectName]
	switch {
	case s.ID != row.ID || s.Bot || len(s.Secret) != 2*sha256.Size:
		return nil, errors.New("its id or its secret cannot be right")
	case s.dialect == nil:
		return nil, errors.New("its dialect cannot be right")
	case s.Advert != nil:
		return s, venue.Readable(s.entry()) // which goes to everyone in the lobby
	}
	return s, venue.Readable(s.Person)
}

// attach makes c the session's connection, in place of any other. The session
// is locked.
func (r *Relay) attach(s *session, c *connection) {
	if old := s.connection; old != nil {
		r.unplug(s)
		old.hangUp(protocol.Replaced)
	}
	if s.expiry != nil {
		s.expiry.Stop()
	}
	s.connection, s.expiry = c, nil
	c.session.Store(s)
	r.enrol(s)
	r.store.Commit(nil, func() { r.lobbyOf(s).Count(+1) })
	if s.Advert != nil {
		r.list(s)
	}
}

// unplug takes a locked session's connection away, and it off the lobby.
func (r *Relay) unplug(s *session) {
	c, board := s.connection, r.lobbyOf(s)
	s.connection, s.heard = nil, c.lastHeard()
	r.enrol(s)
	r.store.Commit(nil, func() {
		board.Hide(c.socket)
		board.Remove(s.ID)
		board.Count(-1)
	})
}

// detach follows the loss of a connection.
func (r *Relay) detach(s *session, c *connection) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.connection != c || r.stopping() {
		return
	}
	r.unplug(s)
	r.venues.Away(s.ID, c.socket)
	r.holdSeat(s)
}

// holdSeat ends a locked session if it is not resumed in time.
func (r *Relay) holdSeat(s *session) {
	var timer *time.Timer
	ends := r.clock.Now().Add(venue.SeatHold)
	timer = time.AfterFunc(r.clock.Until(ends), func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		switch left := r.clock.Until(ends); {
		case s.expiry != timer || r.stopping():
		case left > 0:
			timer.Reset(left)
		case r.venues.Expire(s.ID):
			r.end(s, link.Disconnect)
		default:
			r.holdSeat(s)
		}
	})
	s.expiry = timer
}

// end finishes a locked session, and decides any game of its by an ending.
func (r *Relay) end(s *session, ending link.Ending) {
	r.venues.Evict(s.ID, ending)
	// Venues that have stopped still hold the person, who must be able to resume.
	if s.ended || r.stopping() {
		return
	}
	if s.connection != nil {
		r.unplug(s)
	}
	if s.expiry != nil {
		s.expiry.Stop()
	}
	s.ended, s.expiry = true, nil
	r.talk.Roster.Remove(s.ID)
	all := r.sessions
	all.gate.leave(s.address)
	r.store.Commit([]store.Write{store.DeleteSession(s.ID)}, nil)
	all.mu.Lock()
	defer all.mu.Unlock()
	delete(all.byID, s.ID)
	delete(all.bySecret, s.Secret)
	all.expired.Add(s.Secret)
}
