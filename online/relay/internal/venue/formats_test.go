package venue_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// pairs names those at each table, in order of name.
func (r *rig) pairs() string {
	var all []string
	for _, at := range r.v.Tables {
		a, b := at.Player(0).Name, at.Player(1).Name
		all = append(all, min(a, b)+"-"+max(a, b))
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

// lose has someone who has been called lose the battle.
func (r *rig) lose(id string) {
	r.t.Helper()
	if at := r.v.Member(id).Table; at.Match == nil {
		r.ready(slices.DeleteFunc(slices.Clone(at.Seats[:]), func(id string) bool { return r.v.Member(id).Bot })...)
	}
	r.forfeit(id)
}

func (r *rig) restart(ids ...string) {
	r.t.Helper()
	r.must(r.restore(r.stored()))
	for _, id := range ids {
		r.resume(id)
	}
}

func (r *rig) addBot(name string) {
	r.t.Helper()
	r.must(ask(r, r.v.Owner, venue.Owner, venue.Caller.AddBot, protocol.AddBot{Name: name, Party: r.party}))
}

func (r *rig) rest(id string, resting bool) {
	r.t.Helper()
	r.must(ask(r, id, venue.InTournament, venue.Caller.Rest, protocol.TourRest{Resting: resting}))
}

func (r *rig) leave(id string) {
	r.t.Helper()
	r.must(ask(r, id, venue.InTournament, venue.Caller.LeaveTour, protocol.TourLeave{}))
}

func TestAnEliminationCallsAMatchWhileOthersOfTheRoundGoOn(t *testing.T) {
	r := refereedRig(t)
	r.tournament(protocol.Settings{}, "A", "B", "C", "D", "E", "F", "G", "H")
	r.ready("B", "G")
	r.lose("H")
	equal(r, "the table that A watches", r.v.Member("A").Table, r.v.Member("B").Table)
	r.lose("E")
	equal(r, "the tables", r.pairs(), "A-D B-G C-F")
	equal(r, "A's call", last[protocol.TourMatch](r, "A").Round, 2)
	equal(r, "A still watches", slices.Contains(r.v.Member("B").Table.Watchers, "A"), false)
	r.restart()
	equal(r, "the tables after a restart", r.pairs(), "A-D B-G C-F")
}

func TestSwissPlaysItsChosenRoundsAndThenItsCut(t *testing.T) {
	r, ids := refereedRig(t), []string{"Ann", "Bob", "Cyd", "Dee"}
	r.tournament(protocol.Settings{Format: bracket.Swiss, Rounds: 3, Cut: 2}, ids...)
	for range 6 {
		r.playOn()
		r.restart(ids...)
	}
	equal(r, "the final", r.pairs(), "Ann-Bob")
	r.refused(r.join("Eve", protocol.Player), protocol.TourStarted)
	r.lose("Ann")
	equal(r, "the champion", last[protocol.TourOver](r, "Dee").ChampionID, "Bob")
}

func marathon(t *testing.T, ids ...string) *rig {
	r := refereedRig(t)
	r.tournament(protocol.Settings{Format: bracket.Marathon, Duration: 600, Clock: 600}, ids...)
	return r
}

func TestAMarathonPairsAgainUntilItsTimeIsUp(t *testing.T) {
	r := marathon(t, "Ann", "Bob")
	r.lose("Bob")
	equal(r, "the tables straight after a game", r.pairs(), "Ann-Bob")
	r.ready("Ann", "Bob")
	r.wait(9 * time.Minute)
	r.must(r.join("Cyd", protocol.Player))
	r.restart("Ann", "Bob", "Cyd")
	r.lose("Ann")
	equal(r, "the latecomer is playing", r.v.Member("Cyd").Seated(), true)
	r.ready(r.v.Tables[0].Seats[:]...)
	r.wait(time.Minute)
	r.refused(r.join("Dee", protocol.Player), protocol.TourStarted)
	equal(r, "the stage while the last battle goes on", r.v.Tournament.Stage, protocol.Running)
	winner := r.v.Tables[0].Seats[0]
	r.lose("Cyd")
	equal(r, "the champion", last[protocol.TourOver](r, "Cyd").ChampionID, winner)
}

func TestAMarathonWaitsAMomentForSomeoneNew(t *testing.T) {
	r := marathon(t, "Ann", "Bob", "Cyd", "Dee")
	r.lose("Bob")
	r.wait(9 * time.Second)
	equal(r, "the tables", r.pairs(), "Cyd-Dee")
	r.lose("Dee")
	equal(r, "the tables once all four are free", r.pairs(), "Ann-Cyd Bob-Dee")
	r.lose("Ann")
	r.wait(10 * time.Second)
	equal(r, "the tables when nobody new has come", r.pairs(), "Ann-Cyd Bob-Dee")
}

func TestAMarathonsPlayersComeAndGo(t *testing.T) {
	r := marathon(t, "Ann", "Bob")
	r.lose("Ann")
	r.rest("Bob", true)
	equal(r, "the tables during a break", r.pairs(), "")
	r.rest("Bob", false)
	r.leave("Bob")
	r.restart("Ann")
	r.must(r.join("Bob", protocol.Player))
	equal(r, "the tables once Bob is back", r.pairs(), "Ann-Bob")
	equal(r, "Bob's record", r.v.Tournament.Bracket.Standings()[0], bracket.Standing{Rank: 1, ID: "Bob", Seed: 2, Wins: 1, Points: 3, GamesWon: 1})

	r.ready("Bob")
	r.wait(time.Minute)
	equal(r, "how Ann lost", r.v.Tournament.Bracket.Matches[1].How, link.NoShow)
	equal(r, "Ann, who missed the call, is on a break", r.v.Member("Ann").Resting, true)
	r.rest("Ann", false)
	r.do(func() { r.v.Away("Ann", r.inboxes["Ann"]) })
	r.wait(9 * time.Minute)
	equal(r, "the champion", r.v.Tournament.Champion, "Bob")
}

func TestAnAccountFindsItsMarathonPointsFromAnotherDevice(t *testing.T) {
	r := marathon(t, "Ann", "Bob")
	r.rest("Bob", true)
	join := func(id string) error {
		visitor := r.visitor(id)
		visitor.Account = "cyd"
		return r.step(func() error {
			return r.v.Join(visitor, protocol.TourJoin{Code: r.listing.Code, Profile: r.profile, Party: r.party})
		})
	}
	r.must(join("Desk"))
	r.lose("Ann")
	r.refused(join("Phone"), protocol.AlreadyEntered)
	r.leave("Desk")
	r.must(join("Phone"))
	r.restart()
	best := r.v.Tournament.Bracket.Standings()[0]
	equal(r, "the leader", best.ID, "Phone")
	equal(r, "their points", best.Points, 3)
}

func TestAMarathonsBotsOnlyFillIn(t *testing.T) {
	r := marathon(t, "Ann", "Bob")
	r.addBot("Tin")
	r.addBot("Zinc")
	equal(r, "the tables with two idle bots", r.pairs(), "Ann-Bob")
	r.lose("Bob")
	equal(r, "the tables in place of a rematch", len(r.v.Tables), 2)
	equal(r, "the two people have met again", strings.Contains(r.pairs(), "Ann-Bob"), false)
}

func TestAMarathonOfBotsAloneMixesThem(t *testing.T) {
	r := regularRig(t, protocol.Settings{Format: bracket.Marathon})
	r.must(r.join("Sam", protocol.Spectator))
	r.v.Owner = "Sam"
	for _, name := range []string{"A", "B", "C", "D"} {
		r.addBot(name)
	}
	r.wait(time.Hour)
	before := r.pairs()
	for _, at := range slices.Clone(r.v.Tables) {
		r.do(func() { at.Concede(at.Player(0), link.Forfeit) })
	}
	equal(r, "the tables", len(r.v.Tables), 2)
	equal(r, "the same pairs have met again", r.pairs() == before, false)
}

func TestAMarathonThatNobodyPlayedInHasNoChampion(t *testing.T) {
	r := marathon(t, "Ann", "Bob")
	r.rest("Ann", true)
	r.wait(10 * time.Minute)
	equal(r, "why it closed", last[protocol.TourClosed](r, "Bob").Reason, protocol.TooFewPlayers)
}

// announce opens a tournament that starts after a wait.
func (r *rig) announce(wait time.Duration, settings protocol.Settings, ids ...string) {
	settings.Starts = protocol.Time(r.now.Add(wait).UnixMilli())
	r.found(venue.NewTournament(r.shared, r, r.visitor(ids[0]), protocol.TourCreate{Profile: r.profile, Party: r.party, Settings: settings}))
	for _, id := range ids[1:] {
		r.must(r.join(id, protocol.Player))
	}
}

func TestATournamentStartsAtItsTimeHoweverFarOff(t *testing.T) {
	const week = 7 * 24 * time.Hour
	r := refereedRig(t)
	r.announce(week, protocol.Settings{}, "Ann", "Bob")
	r.wait(week - time.Second)
	equal(r, "the stage a second early", r.listing.Stage, protocol.Registering)
	r.wait(time.Second)
	equal(r, "the tables", r.pairs(), "Ann-Bob")
}

func TestACheckInEndsAtTheStartTime(t *testing.T) {
	r := refereedRig(t)
	r.announce(time.Hour, protocol.Settings{CheckIn: 600}, "Ann", "Bob")
	r.wait(50 * time.Minute)
	for _, id := range []string{"Ann", "Bob"} {
		r.must(ask(r, id, venue.InTournament, venue.Caller.CheckIn, protocol.TourCheckIn{}))
	}
	r.wait(10*time.Minute - time.Second)
	equal(r, "the stage with all checked in", r.listing.Stage, protocol.CheckingIn)
	r.wait(time.Second)
	equal(r, "the tables", r.pairs(), "Ann-Bob")
}

func TestWithTooFewAtItsTimeATournamentWaitsForItsOrganiser(t *testing.T) {
	r := refereedRig(t)
	r.announce(time.Hour, protocol.Settings{}, "Ann")
	r.wait(2 * time.Hour)
	r.must(r.join("Bob", protocol.Player))
	r.restart("Ann", "Bob")
	equal(r, "the stage", r.listing.Stage, protocol.Registering)
	r.must(ask(r, "Ann", venue.Organiser, venue.Caller.Start, protocol.TourStart{}))
	equal(r, "the tables", r.pairs(), "Ann-Bob")
}

func TestAStartThatTheRelayMissedLeavesTimeToComeBack(t *testing.T) {
	r := refereedRig(t)
	r.announce(time.Hour, protocol.Settings{NoShow: 15}, "Ann", "Bob")
	r.now = r.now.Add(2 * time.Hour)
	r.restart()
	r.wait(venue.SeatHold - time.Second)
	equal(r, "the tables", r.pairs(), "Ann-Bob")
}

func TestSettingsThatCannotBeKeptAreRefused(t *testing.T) {
	r := refereedRig(t)
	at := func(wait time.Duration) protocol.Time { return protocol.Time(r.now.Add(wait).UnixMilli()) }
	for settings, want := range map[protocol.Settings]protocol.Reason{
		{Starts: at(-time.Second)}:                       protocol.BadStart,
		{Starts: at(protocol.FurthestStart + time.Hour)}: protocol.BadStart,
		{Starts: -1}:                             protocol.BadRequest,
		{Cut: 4}:                                 protocol.BadRequest,
		{Format: bracket.Swiss, Cut: 3}:          protocol.BadRequest,
		{Format: bracket.Swiss, Rounds: 13}:      protocol.BadRequest,
		{Format: bracket.Marathon, BestOf: 3}:    protocol.BadRequest,
		{Format: bracket.Marathon, Duration: -5}: protocol.BadRequest,
	} {
		_, _, err := venue.NewTournament(r.shared, r, r.visitor("Ann"), protocol.TourCreate{Profile: r.profile, Party: r.party, Settings: settings})
		r.refused(err, want)
	}
}

func regularRig(t *testing.T, settings protocol.Settings) *rig {
	r := refereedRig(t)
	settings.Starts = protocol.Time(r.now.Add(time.Hour).UnixMilli())
	r.found(venue.NewRegular(r.shared, r, r.dialect, protocol.Regular{ID: "1"}, protocol.TourCreate{Note: "Club night", Profile: r.profile, Settings: settings}))
	return r
}

func TestARegularEventRunsItselfAndClosesBehindItsLastPlayer(t *testing.T) {
	r := regularRig(t, protocol.Settings{})
	equal(r, "its name in the lobby", r.listing.Note, "Club night")
	r.must(r.join("Ann", protocol.Player))
	r.leave("Ann")
	r.must(r.join("Ann", protocol.Player))
	r.must(r.join("Bob", protocol.Player))
	r.refused(ask(r, "Ann", venue.Organiser, venue.Caller.Start, protocol.TourStart{}), protocol.NotCreator)
	r.restart("Ann", "Bob")
	r.wait(time.Hour)
	r.lose("Bob")
	r.leave("Ann")
	equal(r, "why it closed with Bob still there", r.closed, "")
	r.leave("Bob")
	equal(r, "why it closed", r.closed, protocol.Closed)
}

func TestARegularEventWithTooFewIsCalledOffUnlessPlayersCanStillCome(t *testing.T) {
	r := regularRig(t, protocol.Settings{})
	r.must(r.join("Ann", protocol.Player))
	r.wait(time.Hour)
	equal(r, "why it closed", last[protocol.TourClosed](r, "Ann").Reason, protocol.TooFewPlayers)

	r = regularRig(t, protocol.Settings{Format: bracket.Marathon})
	r.wait(time.Hour + time.Minute)
	r.restart()
	r.must(r.join("Ann", protocol.Player))
	r.must(r.join("Bob", protocol.Player))
	equal(r, "the tables", r.pairs(), "Ann-Bob")
}
