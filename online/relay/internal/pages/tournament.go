package pages

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"linklings/battle"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/store"
	"linklings/online/relay/internal/venue"
)

// calledOff is the stage of a tournament that was closed before its end.
const calledOff protocol.Stage = "called_off"

// tournamentPage holds no code of a private tournament, not even the one that it was opened with.
type tournamentPage struct {
	Name      string            `json:"name"`
	Code      string            `json:"code,omitempty"`
	Public    bool              `json:"public"`
	Host      string            `json:"host"`
	Stage     protocol.Stage    `json:"stage"`
	Date      time.Time         `json:"date"`
	Starts    time.Time         `json:"starts,omitzero"`
	Ended     time.Time         `json:"ended,omitzero"`
	Profile   battle.Profile    `json:"profile"`
	Settings  protocol.Settings `json:"settings"`
	Round     int               `json:"round"`
	Rounds    int               `json:"rounds"`
	Champion  protocol.Person   `json:"champion,omitzero"`
	Entrants  []protocol.Person `json:"entrants"`
	Standings []standing        `json:"standings"`
	Matches   []match           `json:"matches"`
	Join      string            `json:"join,omitempty"`
	Watch     string            `json:"watch,omitempty"`

	Status string   `json:"-"`
	Terms  []string `json:"-"`
	// WatchByAddress has the script make the link to watch from the page's own address.
	WatchByAddress bool   `json:"-"`
	Pin            string `json:"-"`
	// ByPoints puts the standings first, and Ties says how they are ranked.
	ByPoints  bool    `json:"-"`
	TieBreaks bool    `json:"-"`
	Ties      string  `json:"-"`
	Trees     []tree  `json:"-"`
	Sets      []round `json:"-"`
}

type standing struct {
	Rank int `json:"rank"`
	protocol.Person
	Seed       int  `json:"seed"`
	Wins       int  `json:"wins"`
	Draws      int  `json:"draws"`
	Losses     int  `json:"losses"`
	Points     int  `json:"points"`
	TieBreak   int  `json:"tieBreak"`
	Dropped    bool `json:"dropped"`
	KnockedOut bool `json:"knockedOut"`
}

func (s *Site) tournament(q request) (*answer, error) {
	code, isCode := protocol.CleanCode(q.name)
	if !isCode {
		return nil, store.ErrNotFound
	}
	record, err := s.Venues.TournamentRecord(code)
	if err != nil {
		return nil, err
	}
	if !record.OpensTo(code) {
		return nil, store.ErrNotFound
	}
	body := describeTournament(q, &record)
	if q.form == asCalendar {
		return body.calendar(q, record.Created)
	}
	if q.form == asCSV || q.form == asStandings {
		return body.spreadsheet(q.form, record.Bracket)
	}
	return s.show(q, page{
		Template: "tournament", Title: body.Name, Description: body.description(), Picture: staticPath("cup.png"),
		Live: record.Ended.IsZero(), Unlisted: !record.Public, Body: body,
	})
}

func describeTournament(q request, r *venue.TournamentRecord) *tournamentPage {
	w := wordsOf(r.Profile.Edition)
	p := &tournamentPage{
		Name: venueName(r.Note, r.Founder, protocol.Tournament), Public: r.Public, Host: r.Founder, Stage: stageOf(r.TournamentSummary),
		Date: dateOf(r.TournamentSummary), Ended: r.Ended.UTC().Truncate(time.Second), Profile: r.Profile, Settings: r.Settings, Champion: r.Champion,
		Entrants: append([]protocol.Person{}, r.Players...), Standings: []standing{}, Matches: []match{},
		Status: w.status(r.TournamentSummary), Terms: append([]string{w.format(r.Settings.Format)}, w.terms(r.Profile, r.Settings)...),
	}
	p.Starts = startOf(p.Stage, r.Settings)
	if often := recurrence(r.Regular); often != "" {
		p.Terms = append(p.Terms, often)
	}
	if r.Public {
		p.Code = r.Code
	}
	if r.Dialect == refereed.Name && r.Ended.IsZero() {
		p.offerWaysIn(q, r)
	}
	if r.Bracket != nil {
		p.addBracket(w, r.Bracket, q.query.Has("whole"))
	}
	if r.Paused && p.Stage == protocol.Running {
		p.Status = "paused"
	}
	return p
}

func (p *tournamentPage) offerWaysIn(q request, r *venue.TournamentRecord) {
	if !r.Public {
		p.WatchByAddress, p.Pin = r.MaxSpectators > 0, q.pin
		return
	}
	if r.MaxSpectators > 0 {
		p.Watch = "/join?watch=1" + q.invite(r.Entry)
	}
	if !r.Locked && r.Entrants < r.Settings.Format.MaxEntrants() && (r.Bracket == nil || r.Bracket.CanEnter()) {
		p.Join = "/join" + q.invite(r.Entry)
	}
}

func (p *tournamentPage) addBracket(w words, b *bracket.Bracket, whole bool) {
	people := p.people()
	p.Round, p.Rounds, p.ByPoints = b.Round, b.Rounds, !b.Format.Knockout()
	p.TieBreaks = p.ByPoints && b.Format != bracket.Marathon
	if ties := "online.rules.tie." + string(b.Format); p.ByPoints && w.Has(ties) {
		p.Ties = w.Text(ties)
	}
	for _, s := range b.Standings() {
		p.Standings = append(p.Standings, standing{
			Rank: s.Rank, Person: people[s.ID], Seed: s.Seed, Wins: s.Wins, Draws: s.Draws, Losses: s.Losses,
			Points: s.Points, TieBreak: s.TieBreak, Dropped: s.Dropped, KnockedOut: s.KnockedOut,
		})
	}
	p.Matches = describeMatches(w, b, people, p.Stage == calledOff)
	p.Trees, p.Sets = treesOf(p.Matches, whole), roundsOf(p.Matches)
}

func (p *tournamentPage) people() map[string]protocol.Person {
	people := make(map[string]protocol.Person, len(p.Entrants))
	for _, person := range p.Entrants {
		people[person.ID] = person
	}
	return people
}

// Progress is "" unless rounds are being played.
func (p *tournamentPage) Progress() string {
	if p.Stage != protocol.Running || p.Round == 0 || p.Settings.Format == bracket.Marathon {
		return ""
	}
	return fmt.Sprintf("Round %d of %d", p.Round, p.Rounds)
}

func (p *tournamentPage) description() string {
	state := cmp.Or(p.Progress(), capitalised(p.Status)) + "."
	if !p.Starts.IsZero() {
		state = p.Starts.Format("Starts Mon 2 Jan, 15:04 UTC.")
	}
	if p.Champion.ID != "" {
		state = p.Champion.Name + " is the champion!"
	}
	return fmt.Sprintf("%s %s · %s", state, count(len(p.Entrants), "entrant"), strings.Join(p.Terms[:2], " · "))
}

func stageOf(t venue.TournamentSummary) protocol.Stage {
	if !t.Ended.IsZero() && t.Stage != protocol.Finished {
		return calledOff
	}
	return t.Stage
}

func (w words) status(t venue.TournamentSummary) string {
	if stageOf(t) == calledOff {
		return "called off"
	}
	return w.stage(t.Stage)
}

// dateOf is when play began, or is to, or else when the tournament was made.
func dateOf(t venue.TournamentSummary) time.Time {
	return cmp.Or(t.Started, startOf(t.Stage, t.Settings), t.Created).UTC().Truncate(time.Second)
}
