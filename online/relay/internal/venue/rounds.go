package venue

import (
	"slices"
	"time"

	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

// noShowsAllowed is how many matches an entrant may miss before being withdrawn.
const noShowsAllowed = 1

func (t *Tournament) settle() {
	if t.Stage == protocol.CheckingIn && len(t.field()) == t.Venue.Count(true) && !t.awaitsStart() {
		t.begin()
	}
	if t.Bracket != nil {
		t.advance()
		t.awardTrophies()
	}
	t.closeIfDeserted()
	if t.Venue.closed {
		return
	}
	t.summon()
	t.dialect.Publish(nil)
	t.dialect.SeatWatchers()
	for _, at := range t.Venue.Tables {
		at.settle()
	}
}

func (t *Tournament) due() time.Time {
	due := Earliest(t.dialect.Due(), Earliest(t.CheckInEnds, t.NextMatch))
	return Earliest(due, Earliest(t.startDue(), t.Ends))
}

func (t *Tournament) tick() {
	v := t.Venue
	v.stale = true
	if v.Reached(t.startDue()) {
		t.startOnTime()
	}
	if v.Reached(t.Ends) {
		t.closeMarathon()
	}
	if v.Reached(t.CheckInEnds) {
		t.begin()
	}
	if v.Reached(t.NextMatch) {
		t.NextMatch, v.dirty = time.Time{}, true
	}
}

// field gives those who would play if the tournament began now.
func (t *Tournament) field() (ids []string) {
	for _, m := range t.Venue.Members {
		if m.Playing && !m.NeedsTeam && (m.CheckedIn || t.Stage != protocol.CheckingIn) {
			ids = append(ids, m.ID)
		}
	}
	return ids
}

// begin seeds the bracket. With too few, entry reopens, or an event with no organiser is called off.
func (t *Tournament) begin() {
	v, ids := t.Venue, t.field()
	t.CheckInEnds, t.StartKept, v.dirty = time.Time{}, v.Settings.Starts, true
	if len(ids) < 2 && !t.IsMarathon() {
		t.reopenEntry()
		if v.Owner == "" {
			v.close(protocol.TooFewPlayers)
		}
		return
	}
	for _, m := range slices.Clone(v.Members) {
		m.Playing, m.NeedsTeam = slices.Contains(ids, m.ID), false
		if m.Held && !m.Playing {
			t.stopHolding(protocol.Missed, m)
			v.forget(m)
		}
	}
	t.dialect.Seed(ids)
	format, bestOf := t.dialect.Format()
	var err error
	if t.Bracket, err = bracket.New(format, bestOf, ids); err != nil {
		panic(err) // the settings and the number of entrants have been checked
	}
	t.Bracket.PlanSwiss(v.Settings.Rounds, v.Settings.Cut)
	if t.IsMarathon() {
		t.Ends = v.now.Add(Seconds(v.Settings.Duration))
	}
	t.Stage, t.Seeds = protocol.Running, nil
	t.Paused = t.Paused && v.Owner != "" // or nobody could let play begin
}

// reopenEntry calls off any check-in.
func (t *Tournament) reopenEntry() {
	t.Stage, t.CheckInEnds = protocol.Registering, time.Time{}
	for _, m := range t.Venue.Members {
		m.CheckedIn = m.Bot
	}
}

// advance makes the tables those of the bracket's live matches, calls those that
// can be played, and names the champion when none is left.
func (t *Tournament) advance() {
	b := t.Bracket
	for _, at := range slices.Clone(t.Venue.Tables) {
		if match, _ := b.Match(at.Pairing); match.State != bracket.Live {
			t.CloseTable(at)
		}
	}
	if !b.Over() {
		t.Stage, t.Champion = protocol.Running, ""
		t.dialect.CallMatches()
	}
	if b.Over() && b.Champion() == "" {
		t.Venue.close(protocol.TooFewPlayers)
		return
	}
	if b.Over() && t.Champion != b.Champion() {
		t.Stage, t.Champion, t.NextMatch, t.Venue.dirty = protocol.Finished, b.Champion(), time.Time{}, true
		t.Ends = time.Time{}
		t.dialect.Publish(nil)
		t.tellChampion(t.Venue.Members...)
	}
}

func (t *Tournament) tellChampion(to ...*Member) {
	if t.Champion != "" {
		t.Venue.Send(protocol.TourOver{Code: t.Venue.Code, Champion: t.Venue.byID[t.Champion].Name, ChampionID: t.Champion}, to...)
	}
}

// OpenTable seats a pairing at a new table.
func (t *Tournament) OpenTable(match bracket.Match) *Table {
	at := &Table{Code: RandomCode(protocol.CodeLength), Pairing: match.ID, Round: match.Round, Venue: t.Venue}
	at.seat(t.Venue.byID[match.A])
	at.seat(t.Venue.byID[match.B])
	t.Venue.Tables = append(t.Venue.Tables, at)
	return at
}

// CloseTable sends everyone back to the tournament.
func (t *Tournament) CloseTable(at *Table) {
	v := t.Venue
	at.callOff()
	t.dialect.TableClosing(at)
	for _, m := range slices.Concat(at.Players(), at.Audience()) {
		m.Table = nil
	}
	v.Tables = slices.DeleteFunc(v.Tables, func(other *Table) bool { return other == at })
	v.dirty = true
}

func (t *Tournament) battleOver(at *Table) {
	match, err := t.Bracket.Report(at.Pairing, bracket.Battle{Winner: at.Last.WinnerID, How: at.Last.How, Replay: at.Last.Replay})
	if err == nil { // or else a correction has taken the match out of play
		t.dialect.BattleOver(at, match)
	}
}

// noShow settles a match that its players were not both ready for in time.
func (t *Tournament) noShow(at *Table) {
	at.StartIfReady()
	if at.Match != nil {
		return
	}
	winner, ready := "", at.CanStart()
	if side := slices.Index(ready[:], true); side >= 0 {
		winner = at.Seats[side]
	}
	at.NoShow, t.Venue.dirty = time.Time{}, true
	_ = t.Bracket.Award(at.Pairing, winner, link.NoShow) // the table's match is live
	for side, m := range at.Players() {
		if ready[side] {
			continue
		}
		if t.IsMarathon() {
			m.Resting = true
			continue
		}
		m.NoShows++
		if m.NoShows > noShowsAllowed {
			t.stopHolding(protocol.Missed, m)
			t.Bracket.Drop(m.ID)
		}
	}
}
