package venue_test

import (
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"linklings/battle"
	"linklings/link/wire"
	"linklings/online/protocol"
	"linklings/online/relay/internal/classic"
	"linklings/online/relay/internal/likeness"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

// rig drives one venue by hand. It is the venue's Host, and its clock.
type rig struct {
	t       *testing.T
	shared  *venue.Shared
	dialect venue.Dialect
	profile battle.Profile
	party   protocol.Party

	v       *venue.Venue
	now     time.Time
	inside  map[string]bool
	inboxes map[string]*inbox // by id, which is also the name
	listing protocol.Entry
	closed  protocol.Reason
}

func (r *rig) Wall(uptime time.Time) time.Time   { return uptime }
func (r *rig) WallNow() time.Time                { return r.now }
func (r *rig) ClaimCode() string                 { return venue.RandomCode(protocol.CodeLength) }
func (r *rig) ReleaseCodes(...string)            {}
func (r *rig) Enter(id string)                   { r.inside[id] = true }
func (r *rig) Leave(id string, _ venue.Farewell) { delete(r.inside, id) }
func (r *rig) Inside(id string) bool             { return r.inside[id] }
func (r *rig) NameClaimed(likeness.Keys) bool    { return false }

// inbox is a connection that keeps its lines.
type inbox struct{ lines [][]byte }

func (in *inbox) Send(line []byte)     { in.lines = append(in.lines, line) }
func (in *inbox) SendCopy(line []byte) { in.Send(slices.Clone(line)) }
func (in *inbox) SendSoon(line []byte) { in.Send(line) }

var testRules = sync.OnceValue(func() *battle.Rules {
	var dataset battle.Dataset
	doc, err := os.ReadFile("../../../../battle/testdata/engine1.json")
	err = errors.Join(err, json.Unmarshal(doc, &dataset))
	rules, compileErr := battle.Compile(dataset)
	if err != nil || compileErr != nil {
		panic(errors.Join(err, compileErr))
	}
	return rules
})

func newRig(t *testing.T, dialect venue.Dialect) *rig {
	rules := testRules()
	return &rig{
		t: t, dialect: dialect, profile: rules.Profile("test"), party: protocol.PackParty(rules.RandomTeam(1, 2, 50)),
		shared: &venue.Shared{Log: slog.New(slog.DiscardHandler), MaxSpectators: 64, MaxBots: 8},
		now:    time.Unix(1e9, 0), inside: map[string]bool{}, inboxes: map[string]*inbox{},
	}
}

func refereedRig(t *testing.T) *rig {
	rules := func(string) *battle.Rules { return testRules() }
	return newRig(t, refereed.New(refereed.Config{Rules: rules, BotPace: time.Second}))
}

func classicRig(t *testing.T) *rig {
	return newRig(t, &classic.Dialect{Started: func() time.Time { return time.Unix(1e9, 0) }})
}

func inEachDialect(t *testing.T, test func(r *rig)) {
	t.Run(refereed.Name, func(t *testing.T) { test(refereedRig(t)) })
	t.Run(classic.Name, func(t *testing.T) { test(classicRig(t)) })
}

func equal[T comparable](r *rig, what string, got, want T) {
	r.t.Helper()
	if got != want {
		r.t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func (r *rig) must(err error) {
	r.t.Helper()
	equal(r, "the error", err, nil)
}

func (r *rig) refused(err error, want protocol.Reason) {
	r.t.Helper()
	refusal, _ := errors.AsType[protocol.Refusal](err)
	equal(r, "the refusal", refusal.Reason, want)
}

func (r *rig) step(event func() error) error {
	var out venue.Effects
	err := r.v.Step(r.now, &out, event)
	if out.Listing != nil {
		r.listing = *out.Listing
	}
	r.closed = out.Closed
	out.Deliver()
	return err
}

func (r *rig) do(event func()) {
	r.t.Helper()
	r.must(r.step(func() error {
		event()
		return nil
	}))
}

// wait passes time, and ticks the venue whenever it is due.
func (r *rig) wait(d time.Duration) {
	end := r.now.Add(d)
	for r.closed == "" && !r.v.Due().After(end) {
		r.now = r.v.Due()
		r.do(r.v.Tick)
	}
	r.now = end
}

func (r *rig) visitor(id string) venue.Visitor {
	r.inboxes[id] = &inbox{}
	return venue.Visitor{Person: protocol.Person{ID: id, Name: id}, Dialect: r.dialect, Connection: r.inboxes[id]}
}

func (r *rig) found(v *venue.Venue, open func(), err error) {
	r.t.Helper()
	r.must(err)
	r.v, v.Code = v, r.ClaimCode()
	r.do(open)
}

func (r *rig) join(id string, as protocol.Role) error {
	request := protocol.TourJoin{Code: r.listing.Code, As: as, Profile: r.profile, Party: r.party}
	return r.step(func() error { return r.v.Join(r.visitor(id), request) })
}

func ask[T any](r *rig, id string, needs venue.Standing, handler func(venue.Caller, T) error, request T) error {
	return r.step(func() error { return r.v.Act(id, needs, func(c venue.Caller) error { return handler(c, request) }) })
}

func (r *rig) ready(ids ...string) {
	r.t.Helper()
	for _, id := range ids {
		r.must(ask(r, id, venue.Seated, venue.Caller.Ready, protocol.RoomReady{Party: r.party}))
	}
}

func (r *rig) forfeit(id string) {
	r.t.Helper()
	r.must(ask(r, id, venue.Seated, venue.Caller.Forfeit, protocol.Forfeit{Match: r.v.Member(id).Table.Match.Token}))
}

// last gives the latest message of a type that someone was sent, or a zero one.
func last[T wire.Message](r *rig, id string) (m T) {
	r.t.Helper()
	for _, line := range slices.Backward(r.inboxes[id].lines) {
		if name, _ := wire.TypeOf(line); name == m.Type() {
			m, err := wire.Decode[T](line)
			r.must(err)
			return m
		}
	}
	return m
}

// stored gives what the store would hold of a venue whose matches have logged nothing.
func (r *rig) stored() store.Venue {
	doc, err := json.Marshal(r.v)
	r.must(err)
	stored := store.Venue{Code: r.v.Code, Doc: doc, Teams: map[string][]byte{}, Logs: map[int64][][]byte{}}
	for _, m := range r.v.Members {
		if m.Team != nil {
			stored.Teams[m.ID] = m.Team
		}
	}
	for _, t := range r.v.Tables {
		if t.Match != nil {
			stored.Logs[t.Match.Log] = nil
		}
	}
	return stored
}

func (r *rig) restore(stored store.Venue) error {
	clear(r.inside)
	v, carryOn, err := venue.Restore(r.shared, r, []venue.Dialect{r.dialect}, stored, r.now, func(string) bool { return true })
	if err == nil {
		r.v = v
		r.do(carryOn)
	}
	return err
}

func (r *rig) resume(id string) {
	r.t.Helper()
	r.must(r.step(func() error { return r.v.Resume(r.visitor(id), protocol.Welcome{}, venue.Resumption{}) }))
}
