package referee

import (
	"sync"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// eventsPerPart keeps each part of a catch-up far below the longest line.
const eventsPerPart = 256

// audiences has the players first, so that a crowd does not delay them.
var audiences = [...]battle.Audience{0, 1, battle.Spectators}

var reportRooms = sync.Pool{New: func() any { return new(battle.ReportRoom) }}

// tellStep sends each audience one line: the step just played, and the clock for the next.
func (r *Referee) tellStep(since *battle.Battle, events []battle.Event) {
	room := reportRooms.Get().(*battle.ReportRoom)
	defer reportRooms.Put(room)
	text := texts.Get().(*line)
	defer texts.Put(text)
	for _, to := range audiences {
		if r.table.Hears(to) {
			m := r.opening(r.Step()-1, r.battle.ReportInto(room, to, r.config.Sheets, since, events))
			*text = stepJSON((*text)[:0], &m)
			r.table.Send(to, *text)
		}
	}
}

// opening gives the message that opens the open step.
func (r *Referee) opening(from int, report battle.Report) protocol.BattleStep {
	m := protocol.BattleStep{Match: r.config.Setup.Token, From: from, Step: r.Step(), Report: report}
	if r.outcome != nil || len(m.Options) == 1 && m.Options[0] == battle.Pass {
		m.Options = nil
	}
	if r.outcome == nil {
		m.Clock = r.reading()
	}
	return m
}

func (r *Referee) tellClock() {
	line := wire.MustEncode(protocol.RoomClock{Match: r.config.Setup.Token, Step: r.Step(), Clock: r.reading()})
	for _, to := range audiences {
		if r.table.Hears(to) {
			r.table.Send(to, line)
		}
	}
}

// CatchUp gives the lines that bring someone from the step that they hold to the
// open one. A step that the battle has not reached counts as 0.
func (r *Referee) CatchUp(to battle.Audience, from int, now time.Time) (lines [][]byte) {
	r.run(now)
	if from > r.Step() {
		from = 0
	}
	var events []battle.Event
	if from < r.Step() {
		r.retell(nil, func(step int, _ *battle.Battle, led []battle.Event) {
			if step > from {
				events = append(events, led...)
			}
		})
	}
	room := reportRooms.Get().(*battle.ReportRoom)
	defer reportRooms.Put(room)
	m := r.opening(from, r.whole(room, to, events))
	for ; len(m.Events) > eventsPerPart; m.Events = m.Events[eventsPerPart:] {
		part := protocol.BattleStep{Match: m.Match, From: from, Step: m.Step, More: true}
		part.Events = m.Events[:eventsPerPart]
		lines = append(lines, wire.MustEncode(part))
	}
	switch {
	case to == battle.Spectators || !r.seats[to].chosen:
	case !r.ordered:
		m.Order = r.seats[to].order
	case len(m.Options) > 0:
		m.Chosen = &r.seats[to].secret.Choice
	}
	return append(lines, wire.MustEncode(m))
}

// whole gives a report that builds on no earlier one.
func (r *Referee) whole(room *battle.ReportRoom, to battle.Audience, events []battle.Event) battle.Report {
	if r.ordered {
		return r.battle.ReportInto(room, to, r.config.Sheets, nil, events)
	}
	setup := r.config.Setup
	preview, err := setup.Rules.PreviewInto(room, to, r.config.Sheets, battle.Setup{Ruleset: setup.Profile.Ruleset, Rule: setup.Profile.Rule, Teams: setup.Teams})
	if err != nil {
		panic(err) // New has checked the teams
	}
	return preview
}

// retell plays the log again, and gives each step's number with the battle as it
// opened and the events that led to it. They go in room for as long as they fit.
// All of the log has been played once, so nothing here can fail.
func (r *Referee) retell(room []battle.Event, each func(step int, b *battle.Battle, led []battle.Event)) battle.Replay {
	b, replay, _ := r.config.Setup.Open()
	each(1, &b, replay.Opening)
	for i, secrets := range r.log {
		events, _ := link.Advance(&b, secrets, room)
		room = room[:cap(room)][min(len(events), cap(room)):]
		each(i+2, &b, events)
	}
	return replay
}
