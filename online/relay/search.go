package relay

import (
	"cmp"
	"slices"
	"time"

	"linklings/battle"
	"linklings/online/protocol"
	"linklings/online/relay/internal/pairing"
	"linklings/online/relay/internal/rating"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

// Edition is a game that the relay has queues for.
type Edition struct {
	Rules   *battle.Rules
	Profile battle.Profile
	Dealer  *battle.Dealer
}

// builtIn gives every dataset that needs no upload.
func (c Config) builtIn() []*battle.Rules {
	all := slices.Clone(c.Rules)
	for _, e := range c.Editions {
		all = append(all, e.Rules)
	}
	return all
}

func (r *Relay) dealers() map[string]*battle.Dealer {
	byFingerprint := map[string]*battle.Dealer{}
	for _, e := range r.editions {
		byFingerprint[e.Profile.Fingerprint] = e.Dealer
	}
	return byFingerprint
}

// standardRule is for the teams that players bring to a queue.
func standardRule() battle.Rule {
	return battle.Rule{PartySize: battle.MaxParty, ForceLevel: 50, UniqueSpecies: true}
}

// A search is a session's place in a queue, and part of its stored document.
type search struct {
	protocol.Ladder
	Team   protocol.Party `json:"team,omitempty"`
	Rating int            `json:"rating"`
	Since  time.Time      `json:"since"` // an uptime
	// WithBot is set from when they take the bot until they leave its room.
	WithBot bool `json:"withBot,omitempty"`

	// offered and rival are as the client was last told.
	offered, rival bool
}

func (r *Relay) queues() protocol.QueueTerms {
	if len(r.editions) == 0 {
		return protocol.QueueTerms{}
	}
	all := protocol.QueueTerms{StandardRule: standardRule()}
	for _, e := range r.editions {
		all.Editions = append(all.Editions, e.Profile.Edition)
	}
	return all
}

// arenaOf gives a ladder's edition, with the rule that it is played by.
func (r *Relay) arenaOf(ladder protocol.Ladder) (Edition, error) {
	i := slices.IndexFunc(r.editions, func(e Edition) bool { return e.Profile.Edition == ladder.Edition })
	switch {
	case !slices.Contains(protocol.Queues(), ladder.Queue):
		return Edition{}, protocol.Refusal{Reason: protocol.BadRequest, Detail: "queue must be random or own"}
	case i < 0:
		return Edition{}, protocol.Refusal{
			Reason: protocol.ProfileMismatch, Field: "version", Key: "online.differs.no_queue", Detail: "this relay has no queue for that edition",
		}
	}
	edition := r.editions[i]
	if ladder.Queue == protocol.OwnTeams {
		edition.Profile.Rule = standardRule()
	}
	return edition, nil
}

// checkTeam gives the form to keep of what someone brings to a queue.
func (e Edition) checkTeam(queue protocol.Queue, party protocol.Party) (protocol.Party, error) {
	if queue == protocol.RandomTeams {
		return nil, nil
	}
	team, err := refereed.CheckTeam(e.Rules, e.Profile.Rule, party)
	if err == nil && team == nil {
		return nil, protocol.Refusal{Reason: protocol.PartyIneligible, Detail: "a team is needed to play"}
	}
	return team, err
}

func (c *connection) joinQueue(m protocol.QueueJoin) error {
	r, s := c.relay, c.session.Load()
	next := &search{Ladder: protocol.Ladder{Edition: m.Profile.Edition, Queue: cmp.Or(m.Queue, protocol.RandomTeams)}, Since: r.clock.Now()}
	edition, err := r.arenaOf(next.Ladder)
	if err != nil {
		return err
	}
	claimed, err := venue.CleanProfile(s.dialect, m.Profile)
	if err != nil {
		return err
	}
	if err := venue.CheckSame(claimed, edition.Profile); err != nil {
		return err
	}
	if next.Team, err = edition.checkTeam(next.Queue, m.Party); err != nil {
		return err
	}
	standing, err := r.store.Standing(s.Account, next.Ladder)
	if err != nil {
		return err
	}
	next.Rating = store.Round(standing.Value)
	if err := r.venues.LeaveQuickRoom(s.ID); err != nil {
		return err
	}
	if s.Search != nil && s.Search.Ladder == next.Ladder {
		next.Since = s.Search.Since
	}
	r.setSearch(s, next)
	return c.unadvertise(protocol.Unadvertise{})
}

func (c *connection) leaveQueue(protocol.QueueLeave) error {
	if s := c.session.Load(); s.Search != nil {
		c.relay.setSearch(s, nil)
	}
	return nil
}

func (c *connection) takeBot(m protocol.QueueBot) error {
	r, s := c.relay, c.session.Load()
	if s.Search == nil || !s.Search.offered || r.venues.Inside(s.ID) {
		return refusal(protocol.WrongStage)
	}
	next := *s.Search
	next.WithBot = true
	return r.startQuickMatch([]*session{s}, venue.QuickBot{Name: m.Name, Strength: pairing.BotFor(next.Rating)}, &next)
}

// startQuickMatch seats locked sessions that are connected and searching on one ladder, and
// stores in the same step what becomes of their searches.
func (r *Relay) startQuickMatch(players []*session, bot venue.QuickBot, next *search) error {
	from := players[0].Search.Ladder
	edition, err := r.arenaOf(from)
	if err != nil {
		return err
	}
	match := venue.QuickMatch{Queue: from.Queue, Profile: edition.Profile, Bot: bot}
	for _, s := range players {
		present := s.Search
		match.Players = append(match.Players, venue.QuickPlayer{Visitor: s.connection.visitor(), Team: present.Team})
		s.Search = next
		match.Writes = append(match.Writes, s.row())
		s.Search = present
	}
	if err := r.venues.CreateQuickRoom(match); err != nil {
		return err
	}
	for _, s := range players {
		s.Search = next
		r.tellSearch(s)
	}
	return nil
}

// setSearch stores and tells a locked session's search, or with nil the end of it.
func (r *Relay) setSearch(s *session, next *search) {
	s.Search = next
	r.store.Commit([]store.Write{s.row()}, nil)
	r.tellSearch(s)
	if next != nil {
		r.matchmaker.add(s)
	}
}

// tellSearch tells a locked session how its search stands, once all before is stored.
func (r *Relay) tellSearch(s *session) {
	if s.connection == nil {
		return
	}
	var state protocol.QueueState
	if q := s.Search; q != nil {
		q.offered = r.clock.Since(q.Since) >= r.matchmaker.botAfter
		state = protocol.QueueState{
			Queue: q.Queue, Edition: q.Edition, Since: s.dialect.Stamp(r.clock.Wall(q.Since)), Rating: q.Rating, WithBot: q.WithBot, Rival: q.rival,
		}
		if q.offered {
			state.Bot = pairing.BotFor(q.Rating)
		}
	}
	s.connection.reply(state)
}

// resumeSearch follows a locked session's return.
func (r *Relay) resumeSearch(s *session) {
	if s.Search != nil {
		r.tellSearch(s)
		r.matchmaker.add(s)
	}
}

// restoreSearch drops a stored search that damage or an upgrade has spoilt.
func (r *Relay) restoreSearch(s *session) {
	q := s.Search
	if q == nil {
		return
	}
	edition, err := r.arenaOf(q.Ladder)
	if err == nil {
		q.Team, err = edition.checkTeam(q.Queue, q.Team)
	}
	if err != nil || s.DialectName != refereed.Name || q.Rating < rating.LeastValue || q.Rating > rating.MostValue {
		s.Search = nil
		return
	}
	q.Since = venue.Earliest(q.Since, r.clock.Now())
}
