package hall

import (
	"math/rand/v2"
	"slices"
	"time"

	"linklings/online/bracket"
	"linklings/online/protocol"
)

// noShowsAllowed is how many matches an entrant may miss before being withdrawn.
const noShowsAllowed = 1

func (t *tour) settle() {
	if t.Stage == protocol.CheckingIn && len(t.field()) == t.h.count(true) {
		t.begin()
	}
	if t.Bracket != nil {
		t.advance()
	}
	t.publish()
	if t.h.Dialect == Refereed {
		t.attachIdle()
	}
	for _, at := range t.h.Tables {
		at.settle()
	}
}

func (t *tour) due() time.Time { return earliest(t.audienceAt, earliest(t.CheckInEnds, t.NextMatch)) }

func (t *tour) tick() {
	h := t.h
	h.stale = true
	if h.reached(t.CheckInEnds) {
		t.begin()
	}
	if h.reached(t.NextMatch) {
		t.NextMatch, h.dirty = time.Time{}, true
	}
}

// field gives those who would play if the tournament began now.
func (t *tour) field() (ids []string) {
	for _, m := range t.h.Members {
		if m.Playing && (m.CheckedIn || t.Stage != protocol.CheckingIn) {
			ids = append(ids, m.ID)
		}
	}
	return ids
}

// begin seeds the bracket. A check-in that too few answered reopens entry.
func (t *tour) begin() {
	h, ids := t.h, t.field()
	t.CheckInEnds, h.dirty = time.Time{}, true
	if len(ids) < 2 {
		t.Stage = protocol.Registering
		for _, m := range h.Members {
			m.CheckedIn = m.Bot
		}
		return
	}
	for _, m := range h.Members {
		m.Playing = slices.Contains(ids, m.ID)
	}
	format, bestOf := bracket.Classic, 1
	if h.Dialect == Refereed {
		format, bestOf = h.Settings.Format, h.Settings.BestOf
		t.seed(ids)
	}
	var err error
	if t.Bracket, err = bracket.New(format, bestOf, ids); err != nil {
		panic(err) // the settings and the number of entrants have been checked
	}
	t.Stage, t.Seeds = protocol.Running, nil
}

func (t *tour) seed(ids []string) {
	if len(t.Seeds) == 0 {
		rand.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
		return
	}
	rank := func(id string) int {
		if i := slices.Index(t.Seeds, id); i >= 0 {
			return i
		}
		return len(t.Seeds)
	}
	slices.SortStableFunc(ids, func(a, b string) int { return rank(a) - rank(b) })
}

// advance makes the tables those of the bracket's live matches, and opens the
// next round or names the champion when there are none.
func (t *tour) advance() {
	b := t.Bracket
	for _, at := range slices.Clone(t.h.Tables) {
		if match, _ := b.Match(at.Match); match.State != bracket.Live {
			t.closeTable(at)
		}
	}
	if !b.Over() {
		t.Stage, t.Champion = protocol.Running, ""
		if t.h.Dialect == Refereed {
			t.openRound()
		} else {
			t.openClassicMatch()
		}
	}
	if b.Over() && t.Champion != b.Champion() {
		t.Stage, t.Champion, t.NextMatch, t.h.dirty = protocol.Finished, b.Champion(), time.Time{}, true
		t.publish()
		t.tellChampion(t.h.Members...)
	}
}

func (t *tour) tellChampion(to ...*member) {
	if t.Champion != "" {
		t.h.send(protocol.TourOver{Code: t.h.Code, Champion: t.h.byID[t.Champion].Name, ChampionID: t.Champion}, to...)
	}
}

// openRound calls all of the next round's matches at once.
func (t *tour) openRound() {
	h := t.h
	if len(h.Tables) > 0 || t.Paused {
		return
	}
	h.dirty = true
	for _, match := range t.Bracket.NextRound() {
		t.awaitPlayers(t.openTable(match))
	}
	t.publish()
	for _, at := range h.Tables {
		h.send(t.call(at), at.players()...)
		at.startIfReady()
	}
}

func (t *tour) awaitPlayers(at *table) { at.NoShow = t.h.now.Add(seconds(t.h.Settings.NoShow)) }

func (t *tour) openTable(match bracket.Match) *table {
	at := &table{Code: randomCode(protocol.CodeLength), Match: match.ID, Round: match.Round, h: t.h}
	at.seat(t.h.byID[match.A])
	at.seat(t.h.byID[match.B])
	t.h.Tables = append(t.h.Tables, at)
	return at
}

func (t *tour) call(at *table) protocol.TourMatch {
	if t.h.Dialect == Refereed {
		return protocol.TourMatch{Code: at.Code, Round: at.Round, ID: at.Match}
	}
	return protocol.TourMatch{Match: t.token(at.Match), Code: at.Code, Round: at.Round}
}

// closeTable sends everyone back to the tournament. Classic clients go by
// themselves on the result.
func (t *tour) closeTable(at *table) {
	h := t.h
	at.callOff()
	if h.Dialect == Refereed {
		at.tell(protocol.RoomClosed{Reason: protocol.Closed, Code: at.Code})
	}
	for _, m := range slices.Concat(at.players(), at.audience()) {
		m.table = nil
	}
	h.Tables = slices.DeleteFunc(h.Tables, func(other *table) bool { return other == at })
	h.dirty = true
}

func (t *tour) gameOver(at *table, result protocol.RoomResult) {
	match, err := t.Bracket.Report(at.Match, bracket.Game{Winner: result.WinnerID, How: result.How, Replay: result.Replay})
	switch {
	case err != nil: // a correction has taken the match out of play
	case t.h.Dialect != Refereed:
		t.NextMatch = t.h.now.Add(pauseAfter(result))
	case match.State == bracket.Live:
		t.awaitPlayers(at)
		// Two bots are ready at once, but their next game starts as an event of its own.
		if at.Ready[0] && at.Ready[1] {
			at.NoShow = t.h.now.Add(t.h.world.BotPace)
		}
	}
}

// playAgain calls the players of a void game once more.
func (t *tour) playAgain(at *table) {
	if t.h.Dialect == Refereed {
		t.awaitPlayers(at)
		return
	}
	t.closeTable(at)
	t.NextMatch = t.h.now.Add(longestPause)
}

// noShow settles a match that its players were not both ready for in time.
func (t *tour) noShow(at *table) {
	if at.startIfReady(); at.Game != nil {
		return
	}
	winner, ready := "", at.ready()
	if side := slices.Index(ready[:], true); side >= 0 {
		winner = at.Seats[side]
	}
	at.NoShow, t.h.dirty = time.Time{}, true
	_ = t.Bracket.Award(at.Match, winner, protocol.HowNoShow) // the table's match is live
	for side, m := range at.players() {
		if ready[side] {
			continue
		}
		if m.NoShows++; m.NoShows > noShowsAllowed {
			t.Bracket.Drop(m.ID)
		}
	}
}
