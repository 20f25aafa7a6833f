package refereed

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// tournament plays as many matches at once as it can, in the format that its
// organiser chose. Members are sent the state once, and then what changes.
type tournament struct {
	*venue.Tournament
	botPace    time.Duration
	shown      protocol.TourState // as the members have it
	audienceAt time.Time          // when changes among the spectators are to be told
	left       leftOver
}

// ForTournament implements venue.Dialect.
func (d *Dialect) ForTournament(t *venue.Tournament) venue.TournamentDialect {
	return &tournament{Tournament: t, botPace: d.config.BotPace}
}

func (t *tournament) Open(organiser *venue.Member) {
	t.Entry, t.Watch = t.Venue.ClaimCode(), t.Venue.ClaimCode()
	t.TellCodes()
	t.shown = t.state()
	if organiser != nil {
		t.show(organiser)
	}
}

func (t *tournament) TellCodes() {
	v := t.Venue
	organisers := slices.DeleteFunc(slices.Clone(v.Members), func(m *venue.Member) bool { return !v.Organises(m) })
	v.Send(protocol.TourCodes{Code: v.Code, Entry: t.Entry, Watch: t.Watch}, organisers...)
}

func (t *tournament) Check() error {
	v, completed := t.Venue, t.Venue.Settings.WithDefaults()
	completed.Sheets = v.Settings.Sheets // release 1.0.0 stored none
	return cmp.Or(
		venue.Require(v.Settings == completed, "its settings"),
		venue.Require(t.Bracket == nil || len(v.Tables) == len(t.Bracket.Live()), "the number of tables"),
	)
}

func (t *tournament) Format() (bracket.Format, int) {
	return t.Venue.Settings.Format, t.Venue.Settings.BestOf
}
func (t *tournament) MaxEntrants() int { return t.Venue.Settings.Format.MaxEntrants() }
func (t *tournament) CanBan() bool     { return true }

func (t *tournament) Due() time.Time {
	if t.Paused || t.Stage != protocol.Running {
		return t.audienceAt
	}
	return venue.Earliest(t.audienceAt, t.left.until)
}

// Welcome leaves a joiner to SeatWatchers.
func (t *tournament) Welcome(*venue.Member) {}

// Remind has nothing to add, since the bracket shows every result.
func (t *tournament) Remind(_ *venue.Member, resumed venue.Resumption) venue.Resumption {
	return resumed
}

func (t *tournament) Seed(ids []string) {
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

// Holds keeps an entrant who still has something to play for, and the organisers.
func (t *tournament) Holds(m *venue.Member) bool {
	if t.Stage == protocol.Finished {
		return false
	}
	if t.Venue.Organises(m) || t.Claims(m) {
		return true
	}
	return m.Playing && (t.Bracket == nil || !t.Bracket.Out(m.ID))
}

func (t *tournament) CallMatches() {
	if t.Paused {
		return
	}
	v, open := t.Venue, t.Bracket.OpenReady
	if t.IsMarathon() {
		open = t.pairMarathon
	}
	var called []*venue.Table
	for _, match := range open() {
		stopWatching(v.Member(match.A))
		stopWatching(v.Member(match.B))
		at := t.OpenTable(match)
		t.awaitPlayers(at)
		called = append(called, at)
	}
	if called == nil {
		return
	}
	t.Publish(nil)
	for _, at := range called {
		v.Send(t.Call(at), at.Players()...)
		at.StartIfReady()
	}
}

func (t *tournament) Call(at *venue.Table) protocol.TourMatch {
	return protocol.TourMatch{Code: at.Code, Round: at.Round, ID: at.Pairing}
}

func (t *tournament) awaitPlayers(at *venue.Table) {
	at.NoShow = t.Venue.Now().Add(venue.Seconds(t.Venue.Settings.NoShow))
}

func (t *tournament) BattleOver(at *venue.Table, match bracket.Match) {
	if match.State != bracket.Live {
		return
	}
	t.awaitPlayers(at)
	// Two bots are ready at once, but their next battle starts as an event of its own.
	if at.Ready[0] && at.Ready[1] {
		at.NoShow = t.Venue.Now().Add(min(t.botPace, unwatchedPace))
		if watchable(at) {
			at.NoShow = t.Venue.Now().Add(t.botPace)
		}
	}
}

func (t *tournament) PlayAgain(at *venue.Table) { t.awaitPlayers(at) }

func (t *tournament) TableClosing(at *venue.Table) {
	at.Tell(protocol.RoomClosed{Reason: protocol.Closed, Code: at.Code})
}

func tournamentOf(c venue.Caller) *tournament { return c.Venue().Tournament.Dialect().(*tournament) }

// ChangeTeam answers tour_team.
func ChangeTeam(c venue.Caller, request protocol.TourTeam) error {
	err := c.ChangeTeam(request)
	if err == nil {
		c.Venue().Send(protocol.TourDelta{TourHeader: tournamentOf(c).shown.TourHeader}, c.Member())
	}
	return err
}
