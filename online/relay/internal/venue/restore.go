package venue

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

// Restore reads a stored venue, with everyone away. It fails for one that is
// damaged, or cannot be played on after a change of rules. carryOn is its first
// event, in which hasSession says who can still come back.
func Restore(shared *Shared, host Host, dialects []Dialect, stored store.Venue, now time.Time, hasSession func(id string) bool) (v *Venue, carryOn func(), err error) {
	v = &Venue{restored: true, now: now, active: now}
	if err := json.Unmarshal(stored.Doc, v); err != nil {
		return nil, nil, err
	}
	known := slices.IndexFunc(dialects, func(d Dialect) bool { return d.Name() == v.DialectName })
	if err := cmp.Or(Require(v.Code == stored.Code, "its code"), Require(known >= 0, "its dialect"), v.checkKind()); err != nil {
		return nil, nil, err
	}
	v.attach(shared, host, dialects[known])
	if err := v.rebuild(); err != nil {
		return nil, nil, err
	}
	var lost losses
	v.restoreTeams(stored.Teams, &lost)
	v.restoreMatches(stored.Logs, &lost)
	return v, func() { v.carryOn(lost, hasSession) }, nil
}

// losses is what a venue that is otherwise sound must do without.
type losses struct {
	matches  []*Table
	teamless []*Member
	setAside []store.Write
}

// rebuild checks the document, and links its parts to each other.
func (v *Venue) rebuild() (err error) {
	if err := v.check(); err != nil {
		return err
	}
	if err := v.dialect.Prepare(v); err != nil {
		return fmt.Errorf("this relay cannot play it: %w", err)
	}
	v.capDeadlines()
	v.forgetLostCart()
	for _, m := range v.Members {
		v.byID[m.ID], m.left = m, v.now
	}
	for _, t := range v.Tables {
		t.Venue = v
		for _, m := range slices.Concat(t.Players(), t.Audience()) {
			m.Table = t
		}
		if t.Match == nil {
			continue
		}
		if t.Match.Runner, err = v.dialect.ReadRunner(t, t.Match.doc); err != nil {
			return err
		}
		t.Match.doc = nil
	}
	return v.checkShown()
}

func (v *Venue) restoreTeams(teams map[string][]byte, lost *losses) {
	for id, team := range teams {
		_, err := v.checkParty(team)
		if v.byID[id] == nil {
			err = errors.New("its owner is not in the room")
		}
		if err != nil {
			lost.setAside = append(lost.setAside, store.SetAsideTeam(v.Code, id, err))
			continue
		}
		v.byID[id].Team = team
	}
	for _, m := range v.Members {
		if m.Team == nil && v.hasBroughtTeam(m) {
			lost.teamless = append(lost.teamless, m)
		}
	}
}

func (v *Venue) hasBroughtTeam(m *Member) bool {
	switch {
	case m.Gone && !m.Held || !m.Playing || m.NeedsTeam || !v.needsTeams():
		return false
	case v.Tournament != nil || m.Bot:
		return true
	}
	return m.Table.Ready[m.Table.Side(m)]
}

func (v *Venue) restoreMatches(logs map[int64][][]byte, lost *losses) {
	unclaimed := maps.Clone(logs)
	for _, t := range v.Tables {
		if t.Match == nil {
			continue
		}
		log, open := logs[t.Match.Log]
		delete(unclaimed, t.Match.Log)
		if !open || slices.ContainsFunc(lost.teamless, func(m *Member) bool { return t.Side(m) >= 0 }) {
			lost.matches = append(lost.matches, t) // the row at fault has been reported
			continue
		}
		err := errors.New("following it caused a panic")
		v.shared.Guard(v.Code, func() { err = t.Match.Runner.Recall(log) })
		if err != nil {
			lost.matches = append(lost.matches, t)
			lost.setAside = append(lost.setAside, store.SetAsideLog(t.Match.Log, err))
		}
	}
	for id := range unclaimed {
		lost.setAside = append(lost.setAside, store.SetAsideLog(id, errors.New("it is no match's")))
	}
}

// carryOn is a restored venue's first event.
func (v *Venue) carryOn(lost losses, hasSession func(id string) bool) {
	for _, m := range v.Members {
		if !m.Gone {
			v.register(m)
		}
	}
	for _, t := range v.Tables {
		if t.Match != nil {
			v.shared.Matches.Add(1)
		}
	}
	v.Write(lost.setAside...)
	for _, t := range lost.matches {
		t.Match.Runner.Void()
	}
	for _, m := range slices.Clone(v.Members) {
		teamless := slices.Contains(lost.teamless, m)
		switch {
		case m.Held && teamless && !v.closed:
			v.Tournament.giveUpPlace(m, link.Left, protocol.Closed)
		case v.closed || m.Gone:
		case !m.Bot && !hasSession(m.ID), teamless && (v.Tournament != nil || m.Bot):
			// That is not their doing, so it loses them no match.
			if m.inMatch() && v.Intent != protocol.Trade {
				m.Table.Match.Runner.Void()
			}
			v.Expel(m, link.Left, v.kind.closing(protocol.Closed))
		case teamless:
			m.Table.Ready[m.Table.Side(m)] = false
			m.Table.changed()
		}
	}
	if !v.closed && v.Tournament != nil {
		v.Tournament.makeUpStart()
	}
	if !v.closed {
		v.holdClocks()
	}
}
