package venue_test

import (
	"slices"
	"testing"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/link/wire"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// entries opens a tournament of the first entrant's, and does not start it.
func (r *rig) entries(ids ...string) {
	r.found(venue.NewTournament(r.shared, r, r.visitor(ids[0]), protocol.TourCreate{Profile: r.profile, Party: r.party}))
	for _, id := range ids[1:] {
		r.must(r.join(id, protocol.Player))
	}
}

// reboot restores the venue from its document, and has some members resume.
func (r *rig) reboot(ids ...string) {
	r.t.Helper()
	r.must(r.restore(r.stored()))
	for _, id := range ids {
		r.resume(id)
	}
}

// stateOf follows what a member was sent, as a client would.
func (r *rig) stateOf(id string) (s protocol.TourState) {
	r.t.Helper()
	for _, line := range r.inboxes[id].lines {
		m, err := protocol.FromRelay().Decode(line)
		r.must(err)
		switch m := m.(type) {
		case protocol.TourState:
			s = m
		case protocol.TourDelta:
			s, err = s.Apply(m)
			r.must(err)
		}
	}
	return s
}

func organise[T wire.Message](r *rig, id string, handler func(venue.Caller, T) error, request T) error {
	return ask(r, id, venue.Organiser, handler, request)
}

func (r *rig) enterAs(visitor venue.Visitor, request protocol.TourJoin) error {
	request.Code, request.Profile, request.Party = r.v.Tournament.Entry, r.profile, r.party
	return r.step(func() error { return r.v.Join(visitor, request) })
}

func (r *rig) stayAway(id string) {
	r.do(func() { r.v.Away(id, r.inboxes[id]) })
	r.do(func() { r.v.Expire(id) })
}

func TestTheTermsCanBeEditedUntilTheStart(t *testing.T) {
	r := refereedRig(t)
	r.entries("Ann", "Bob")
	edit := r.stateOf("Ann").Terms()
	edit.Note, edit.Settings.Format, edit.Settings.Starts = "Late cup", bracket.Swiss, protocol.Time(r.now.Add(time.Minute).UnixMilli())
	r.refused(organise(r, "Bob", venue.Caller.Edit, edit), protocol.NotCreator)
	for reason, spoil := range map[protocol.Reason]func(*protocol.TourEdit){
		protocol.BadStart:   func(e *protocol.TourEdit) { e.Settings.Starts = 1 },
		protocol.BadRequest: func(e *protocol.TourEdit) { e.Settings.BestOf = 2 },
		protocol.BadProfile: func(e *protocol.TourEdit) { e.Rule.BannedMoves = battle.Ban("no_such_move") },
	} {
		spoilt := edit
		spoil(&spoilt)
		r.refused(organise(r, "Ann", venue.Caller.Edit, spoilt), reason)
	}
	r.must(organise(r, "Ann", venue.Caller.Edit, edit))
	equal(r, "the terms that Bob holds", r.stateOf("Bob").Terms(), edit)
	equal(r, "the note in the lobby", r.listing.Note, "Late cup")
	r.reboot("Ann", "Bob")
	r.wait(time.Minute)
	equal(r, "the format played", r.v.Tournament.Bracket.Format, bracket.Swiss)
	r.refused(organise(r, "Ann", venue.Caller.Edit, edit), protocol.TourStarted)
}

func TestMovingTheStartCallsOffTheCheckIn(t *testing.T) {
	r := refereedRig(t)
	r.tournament(protocol.Settings{CheckIn: 60}, "Ann", "Bob")
	edit := r.stateOf("Ann").Terms()
	edit.Settings.Starts = protocol.Time(r.now.Add(time.Hour).UnixMilli())
	r.must(organise(r, "Ann", venue.Caller.Edit, edit))
	equal(r, "the stage", r.stateOf("Bob").Stage, protocol.Registering)
	r.wait(59 * time.Minute)
	equal(r, "the stage a minute before the start", r.stateOf("Bob").Stage, protocol.CheckingIn)
}

func TestANewBanAsksPeopleForAnotherTeamAndChangesTheBots(t *testing.T) {
	r := refereedRig(t)
	r.entries("Ann", "Bob")
	r.must(ask(r, "Ann", venue.Owner, venue.Caller.AddBot, protocol.AddBot{Party: r.party}))
	team, _ := protocol.UnpackParty(r.party)
	edit := r.stateOf("Ann").Terms()
	edit.Rule.BannedSpecies = battle.Ban(team[0].Species)
	r.must(organise(r, "Ann", venue.Caller.Edit, edit))
	r.reboot("Ann", "Bob")
	players := r.stateOf("Bob").Players
	equal(r, "who needs a team", [3]bool{players[0].NeedsTeam, players[1].NeedsTeam, players[2].NeedsTeam}, [3]bool{true, true, false})
	r.refused(organise(r, "Ann", venue.Caller.Start, protocol.TourStart{}), protocol.TooFewPlayers)
	r.refused(ask(r, "Bob", venue.InTournament, venue.Caller.ChangeTeam, protocol.TourTeam{Party: r.party}), protocol.PartyIneligible)
	r.must(ask(r, "Bob", venue.InTournament, venue.Caller.ChangeTeam, protocol.TourTeam{Party: protocol.PackParty(team[1:])}))
	r.must(organise(r, "Ann", venue.Caller.Start, protocol.TourStart{}))
	equal(r, "Ann, who brought none, plays", r.v.Member("Ann").Playing, false)
	r.ready("Bob")
	equal(r, "Bob's table", r.v.Tables[0].Stage(), protocol.Battling)
}

func TestEachKindOfDeadlineCanBeExtendedAndStaysSo(t *testing.T) {
	for name, c := range map[string]struct {
		settings protocol.Settings
		match    int
		passed   func(*venue.Tournament) bool
	}{
		"ready":    {protocol.Settings{NoShow: 300}, 1, func(t *venue.Tournament) bool { return t.Champion != "" }},
		"check-in": {protocol.Settings{CheckIn: 300}, 0, func(t *venue.Tournament) bool { return t.Stage != protocol.CheckingIn }},
		"arena":    {protocol.Settings{Format: bracket.Marathon, Duration: 300}, 0, func(t *venue.Tournament) bool { return t.Bracket.Closed }},
	} {
		t.Run(name, func(t *testing.T) {
			r := refereedRig(t)
			r.tournament(c.settings, "Ann", "Bob")
			r.refused(organise(r, "Ann", venue.Caller.Extend, protocol.TourExtend{Match: c.match, Seconds: -1}), protocol.BadRequest)
			r.refused(organise(r, "Ann", venue.Caller.Extend, protocol.TourExtend{Match: 9, Seconds: 60}), protocol.WrongStage)
			r.must(organise(r, "Ann", venue.Caller.Extend, protocol.TourExtend{Match: c.match, Seconds: 600}))
			r.reboot("Ann", "Bob")
			r.wait(899 * time.Second)
			equal(r, "passed a second early", c.passed(r.v.Tournament), false)
			r.wait(time.Second)
			equal(r, "passed", c.passed(r.v.Tournament), true)
		})
	}
}

func TestAnAwardEndsTheBattleAndTheMatch(t *testing.T) {
	r := refereedRig(t)
	r.tournament(protocol.Settings{BestOf: 3}, "Ann", "Bob")
	r.ready("Ann", "Bob")
	for _, winner := range []string{"", "Cyd"} {
		r.refused(organise(r, "Ann", venue.Caller.Award, protocol.TourAward{Match: 1, Winner: winner}), protocol.BadRequest)
	}
	r.must(organise(r, "Ann", venue.Caller.Award, protocol.TourAward{Match: 1, Winner: "Bob"}))
	equal(r, "the battle's ending", last[protocol.RoomResult](r, "Bob").How, link.CalledOff)
	r.reboot("Bob")
	equal(r, "the champion", r.stateOf("Bob").ChampionID, "Bob")
	equal(r, "the match's ending", r.stateOf("Bob").Bracket.Matches[0].How, link.Awarded)
}

func TestUndoingAKickGivesBackThePlaceAndTheMatch(t *testing.T) {
	for _, format := range bracket.Formats() {
		t.Run(string(format), func(t *testing.T) {
			r := refereedRig(t)
			r.tournament(protocol.Settings{Format: format}, "Ann", "Bob", "Cyd", "Dee")
			table := r.v.Member("Dee").Table
			r.ready(table.Seats[:]...)
			r.must(organise(r, "Ann", venue.Caller.KickFromTour, protocol.TourKick{ID: "Dee", Ban: true}))
			r.reboot("Ann", "Bob", "Cyd")
			r.refused(r.join("Dee", protocol.Spectator), protocol.Banned)
			equal(r, "who was kicked", r.stateOf("Ann").Kicked[0].ID, "Dee")
			r.must(organise(r, "Ann", venue.Caller.Readmit, protocol.TourReadmit{ID: "Dee"}))
			r.refused(organise(r, "Ann", venue.Caller.Readmit, protocol.TourReadmit{ID: "Dee"}), protocol.NotFound)
			r.reboot("Ann", "Bob", "Cyd")
			r.must(r.join("Dee", protocol.Spectator))
			equal(r, "the match that Dee is called to", last[protocol.TourMatch](r, "Dee").ID, table.Pairing)
			equal(r, "the kicks left", len(r.stateOf("Ann").Kicked), 0)
			for len(r.v.Tables) > 0 {
				r.playOn()
			}
			for _, m := range r.v.Tournament.Bracket.Matches {
				equal(r, "a match was lost by the kick", m.How == link.Kicked || m.How == link.Dropped, false)
			}
			equal(r, "the champion", r.v.Tournament.Champion, "Ann")
		})
	}
}

func TestAKickIsUndoneForAnAccountInANewSession(t *testing.T) {
	r := refereedRig(t)
	r.entries("Ann")
	first, second := r.visitor("Bob"), r.visitor("Bob2")
	first.Account, second.Account = "bob", "bob"
	r.must(r.enterAs(first, protocol.TourJoin{}))
	r.must(organise(r, "Ann", venue.Caller.Start, protocol.TourStart{}))
	r.must(organise(r, "Ann", venue.Caller.KickFromTour, protocol.TourKick{ID: "Bob"}))
	r.must(organise(r, "Ann", venue.Caller.Readmit, protocol.TourReadmit{ID: "Bob"}))
	equal(r, "Bob is told of his place", last[protocol.TourReadmitted](r, "Bob").Placed, true)
	r.must(r.enterAs(second, protocol.TourJoin{}))
	r.reboot("Ann", "Bob2")
	r.ready("Ann", "Bob2")
	r.forfeit("Ann")
	equal(r, "the champion", r.stateOf("Ann").ChampionID, "Bob2")
}

func TestUndoingAKickWipesNoBattleThatWasPlayedSince(t *testing.T) {
	r := refereedRig(t)
	r.tournament(protocol.Settings{}, "Ann", "Bob", "Cyd", "Dee")
	r.must(organise(r, "Ann", venue.Caller.KickFromTour, protocol.TourKick{ID: "Dee"}))
	r.playOn()
	r.playOn()
	r.must(organise(r, "Ann", venue.Caller.Readmit, protocol.TourReadmit{ID: "Dee"}))
	equal(r, "the champion", r.v.Tournament.Champion, "Ann")
}

func TestACoOrganiserHasThePowersButNotTheEvent(t *testing.T) {
	r := refereedRig(t)
	r.entries("Ann", "Bob", "Cyd", "Dee")
	r.must(ask(r, "Ann", venue.HeadOrganiser, venue.Caller.Appoint, protocol.TourAppoint{ID: "Cyd"}))
	r.reboot("Ann", "Bob", "Cyd")
	equal(r, "the co-organiser", r.stateOf("Bob").CoOrganisers[0].ID, "Cyd")
	equal(r, "the code that Cyd has", last[protocol.TourCodes](r, "Cyd").Entry, r.v.Tournament.Entry)
	equal(r, "the code that Bob has", last[protocol.TourCodes](r, "Bob").Entry, "")
	r.must(organise(r, "Cyd", venue.Caller.KickFromTour, protocol.TourKick{ID: "Dee"}))
	r.refused(organise(r, "Cyd", venue.Caller.KickFromTour, protocol.TourKick{ID: "Ann"}), protocol.NotCreator)
	r.refused(ask(r, "Cyd", venue.HeadOrganiser, venue.Caller.CloseTour, protocol.TourClose{}), protocol.NotCreator)
	r.stayAway("Ann")
	equal(r, "the stand-in", r.v.Owner, "Cyd")
	r.resume("Ann")
	r.must(ask(r, "Ann", venue.HeadOrganiser, venue.Caller.Appoint, protocol.TourAppoint{ID: "Cyd", Dismiss: true}))
	r.refused(organise(r, "Cyd", venue.Caller.Lock, protocol.TourLock{}), protocol.NotCreator)
}

func TestNoBotInheritsAndTheCreatorGetsTheEventBack(t *testing.T) {
	r := refereedRig(t)
	r.found(venue.NewTournament(r.shared, r, r.visitor("Ann"), protocol.TourCreate{Profile: r.profile, Playing: new(false)}))
	r.must(ask(r, "Ann", venue.Owner, venue.Caller.AddBot, protocol.AddBot{Party: r.party}))
	r.must(r.enterAs(r.visitor("Robo"), protocol.TourJoin{Program: true}))
	r.refused(ask(r, "Ann", venue.HeadOrganiser, venue.Caller.HandOver, protocol.TourHandOver{ID: "Robo"}), protocol.NotFound)
	r.stayAway("Ann")
	equal(r, "the organiser among bots", r.v.Owner, "Ann")
	r.must(r.join("Bob", protocol.Player))
	r.stayAway("Ann")
	equal(r, "the stand-in", r.v.Owner, "Bob")
	r.refused(organise(r, "Bob", venue.Caller.KickFromTour, protocol.TourKick{ID: "Ann"}), protocol.NotCreator)
	r.refused(ask(r, "Bob", venue.HeadOrganiser, venue.Caller.CloseTour, protocol.TourClose{}), protocol.StandIn)
	r.reboot("Bob", "Robo", "Ann")
	equal(r, "the organiser once Ann is back", r.stateOf("Bob").Organiser, "Ann")

	for _, id := range []string{"Ann", "Bob"} {
		r.must(ask(r, id, venue.InTournament, venue.Caller.LeaveTour, protocol.TourLeave{}))
	}
	r.reboot("Robo")
	equal(r, "the organiser once all people have left", r.stateOf("Robo").Organiser, "")
	r.must(r.join("Ann", protocol.Spectator))
	equal(r, "the organiser once Ann has joined again", r.stateOf("Ann").Organiser, "Ann")
	equal(r, "the bots", slices.ContainsFunc(r.stateOf("Ann").Players, func(e protocol.Entrant) bool { return e.Bot }), true)
}

func TestNoBotInheritsARoom(t *testing.T) {
	r := refereedRig(t)
	r.found(venue.NewRoom(r.shared, r, r.visitor("Ann"), protocol.RoomCreate{Profile: r.profile}))
	r.must(r.step(func() error {
		return r.v.Join(r.visitor("Robo"), protocol.TourJoin{Code: r.v.Code, Profile: r.profile, Program: true})
	}))
	r.must(r.join("Bob", protocol.Spectator))
	r.must(ask(r, "Ann", venue.AtTable, venue.Caller.LeaveRoom, protocol.RoomLeave{}))
	equal(r, "the heir", r.v.Owner, "Bob")
	r.must(ask(r, "Bob", venue.AtTable, venue.Caller.LeaveRoom, protocol.RoomLeave{}))
	equal(r, "the room with only a bot", r.closed, protocol.Closed)
}
