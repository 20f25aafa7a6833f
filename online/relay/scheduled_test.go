package relay

import (
	"testing"
	"time"

	"linklings/online/bracket"
	"linklings/online/protocol"
)

// schedule has a player open a private tournament that starts after a time, and gives its entry code.
func (p *player) schedule(after time.Duration, settings protocol.Settings) string {
	settings.Starts = protocol.Time(time.Now().Add(after).UnixMilli())
	p.send(protocol.TourCreate{Profile: p.r.profile(), Playing: new(false), Public: new(false), MaxSpectators: new(0), Settings: settings})
	followAll(p)
	return p.codes.Entry
}

func (p *player) scheduled() []protocol.Entry {
	p.send(protocol.ScheduledQuery{})
	return latest[protocol.Scheduled](p.peer).Entries
}

func (p *player) enterTour(code string, as protocol.Role) {
	p.send(protocol.TourJoin{Code: code, As: as, Profile: p.r.profile(), Party: p.party()})
	followAll(p)
}

func TestAScheduledEventStandsWhileItsOrganiserPlaysElsewhere(t *testing.T) {
	const week = 7 * 24 * time.Hour
	onFakeClock(t, Limits{}, func(r *rig) {
		account := r.account("Ann")
		ann, bob := r.playerOf(account), r.named("Bob")
		code := ann.schedule(week, protocol.Settings{})
		bob.enterTour(code, protocol.Player)
		ann.send(protocol.TourLeave{})
		bob.refused(protocol.TourClose{}, protocol.NotCreator)
		equal(r.t, "an entrant's own events", len(bob.scheduled()), 0)
		bob.send(protocol.TourLeave{})
		r.beat(ann, bob)
		equal(r.t, "her game meanwhile", ann.rated(), "1662 1-0-0")

		r.outage(week - time.Hour)
		time.Sleep(5 * time.Minute) // and her session ends
		r.crash()
		ann = r.playerOf(account)
		own := ann.scheduled()
		equal(r.t, "her events", len(own), 1)
		ann.enterTour(own[0].Code, protocol.Spectator)
		equal(r.t, "the organiser", ann.tour.Organiser, ann.id)
		ann.send(protocol.TourClose{})
		equal(r.t, "her events once she has closed it", len(ann.scheduled()), 0)
		logsNoError(r)
	})
}

func TestAnAbsentOrganisersEventPassesToHerOtherDeviceAndNoEntrant(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		account := r.account("Ann")
		desk := r.playerOf(account)
		code := desk.schedule(time.Hour, protocol.Settings{})
		desk.drop()
		time.Sleep(time.Minute)
		bob := r.named("Bob")
		bob.enterTour(code, protocol.Player)
		time.Sleep(90 * time.Second)
		bob.comeBack()
		bob.refused(protocol.TourClose{}, protocol.NotCreator)
		phone := r.playerOf(account)
		phone.enterTour(phone.scheduled()[0].Code, protocol.Spectator)
		equal(r.t, "the organiser", phone.tour.Organiser, phone.id)
	})
}

func TestAScheduledEventKeepsItsTimeWithoutItsOrganiser(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob, cyd := r.named("Ann"), r.named("Bob"), r.named("Cyd")
		ann.schedule(10*time.Second, protocol.Settings{})
		ann.send(protocol.TourLeave{})
		ann.schedule(10*time.Second, protocol.Settings{Format: bracket.Marathon})
		ann.send(protocol.TourLeave{})
		code := ann.schedule(10*time.Second, protocol.Settings{})
		ann.send(protocol.TourPause{Paused: true}, protocol.TourLeave{})
		bob.enterTour(code, protocol.Player)
		cyd.enterTour(code, protocol.Player)
		wait(11*time.Second, bob, cyd)
		forfeitNext(cyd, bob)
		equal(r.t, "the champion", cyd.over.Champion, "Bob")
		own := ann.scheduled()
		equal(r.t, "those that are neither won nor called off", len(own), 1)
		equal(r.t, "the one that is open though empty", own[0].Settings.Format, bracket.Marathon)
	})
}

func TestOnlyAClaimedNameLeavesEventsStandingAndOnlySoMany(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		guest, ann := r.player("Guest"), r.named("Ann")
		guest.schedule(time.Hour, protocol.Settings{})
		guest.send(protocol.TourLeave{})
		for range protocol.MaxScheduled {
			ann.schedule(time.Hour, protocol.Settings{})
			ann.send(protocol.TourLeave{})
			time.Sleep(time.Second)
		}
		ann.refused(protocol.TourCreate{Profile: r.profile(), Playing: new(false)}, protocol.TooManyScheduled)
		equal(r.t, "the tournaments", r.census().Tournaments, protocol.MaxScheduled)
	})
}

func TestAnEntrantKeepsTheirPlaceWhilePlayingElsewhere(t *testing.T) {
	const week = 7 * 24 * time.Hour
	onFakeClock(t, Limits{}, func(r *rig) {
		account := r.account("Bob")
		ann, bob, cyd, guest := r.named("Ann"), r.playerOf(account), r.named("Cyd"), r.player("Guest")
		code := ann.schedule(week, protocol.Settings{})
		for _, p := range []*player{bob, cyd, guest} {
			p.enterTour(code, protocol.Player)
		}
		guest.refused(protocol.TourStepOut{}, protocol.WrongStage)
		guest.send(protocol.TourLeave{})
		bob.send(protocol.TourStepOut{})
		cyd.send(protocol.TourStepOut{})
		ann.send(protocol.TourLeave{})
		r.beat(bob, cyd)
		equal(r.t, "his game meanwhile", bob.rated(), "1662 1-0-0")

		r.outage(week - 6*time.Minute)
		time.Sleep(5 * time.Minute) // and their sessions end
		r.crash()
		bob = r.playerOf(account)
		equal(r.t, "what he has entered", inquire[protocol.Scheduled](bob, protocol.ScheduledQuery{}).Entered[0].Code, code)
		time.Sleep(time.Minute)
		equal(r.t, "the stage that he is told of", expect[protocol.TourSummons](bob.peer).Entry.Stage, protocol.Running)
		bob.send(protocol.TourJoin{Code: code, As: protocol.Spectator, Profile: r.profile()}, protocol.RoomReady{})
		wait(3*time.Minute, bob)
		equal(r.t, "the champion, as Cyd never came", bob.over.ChampionID, bob.id)
		equal(r.t, "what he has entered now", len(inquire[protocol.Scheduled](bob, protocol.ScheduledQuery{}).Entered), 0)
		logsNoError(r)
	})
}

func TestAHeldPlaceIsLostToAKickOrAMissedCheckInAndNoOtherIs(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob, cyd := r.named("Ann"), r.named("Bob"), r.named("Cyd")
		code := ann.schedule(time.Hour, protocol.Settings{CheckIn: 60})
		for _, p := range []*player{bob, cyd} {
			p.enterTour(code, protocol.Player)
			p.send(protocol.TourStepOut{})
		}
		bob.send(protocol.RoomCreate{Profile: r.profile()})
		ann.send(protocol.TourKick{ID: bob.id})
		equal(r.t, "what he is told", expect[protocol.TourPlaceLost](bob.peer), protocol.TourPlaceLost{Reason: protocol.Kicked, Code: code, Name: "Ann"})
		bob.says("still here")
		equal(r.t, "the chat in his own room", bob.chat(), "still here")

		ann.send(protocol.AddBot{Party: ann.party()}, protocol.AddBot{Party: ann.party()}, protocol.TourStart{})
		equal(r.t, "the stage that Cyd is told of", expect[protocol.TourSummons](cyd.peer).Entry.Stage, protocol.CheckingIn)
		ann.send(protocol.TourPause{Paused: true}, protocol.TourStart{})
		equal(r.t, "why Cyd has no place", expect[protocol.TourPlaceLost](cyd.peer).Reason, protocol.Missed)
		r.crash()
		ann.comeBack()
		equal(r.t, "entrants and spectators", [2]int{len(ann.tour.Players), ann.tour.Watching}, [2]int{2, 1})
		logsNoError(r)
	})
}

func TestAnEntrantWhoIsElsewhereIsToldWhyThePlaceIsLost(t *testing.T) {
	for reason, lose := range map[protocol.Reason]func(ann, bob *player, code string){
		protocol.Closed: func(ann, _ *player, _ string) { ann.send(protocol.TourClose{}) },
		protocol.Banned: func(ann, bob *player, _ string) { ann.send(protocol.TourKick{ID: bob.id, Ban: true}) },
		protocol.Missed: func(ann, _ *player, code string) {
			for _, name := range []string{"Cyd", "Dee", "Eve"} {
				ann.r.player(name).enterTour(code, protocol.Player)
			}
			ann.send(protocol.TourStart{})
			time.Sleep(time.Minute)
		},
	} {
		onFakeClock(t, Limits{}, func(r *rig) {
			ann, bob := r.named("Ann"), r.named("Bob")
			code := ann.schedule(time.Hour, protocol.Settings{Format: bracket.RoundRobin, NoShow: 5})
			bob.enterTour(code, protocol.Player)
			bob.send(protocol.TourStepOut{})
			lose(ann, bob, code)
			equal(r.t, "the reason", expect[protocol.TourPlaceLost](bob.peer).Reason, reason)
			equal(r.t, "what he has entered", len(inquire[protocol.Scheduled](bob, protocol.ScheduledQuery{}).Entered), 0)
			logsNoError(r)
		})
	}
}

func TestAnEntrantWhoIsElsewhereIsToldOfARuleThatBarsTheTeam(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.named("Ann"), r.named("Bob")
		bob.enterTour(ann.schedule(time.Hour, protocol.Settings{}), protocol.Player)
		bob.send(protocol.TourStepOut{})
		rule := r.profile().Rule
		rule.MaxLevel = 2
		ann.send(protocol.TourEdit{Settings: ann.tour.Settings, Rule: rule, Ruleset: r.profile().Ruleset})
		equal(r.t, "that he needs a team", expect[protocol.TourSummons](bob.peer).NeedsTeam, true)
	})
}

func TestAnEntrantWhoIsElsewhereIsToldOfEachCall(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob, cyd, dee := r.named("Ann"), r.named("Bob"), r.player("Cyd"), r.player("Dee")
		code := ann.schedule(time.Hour, protocol.Settings{})
		for _, p := range []*player{bob, cyd, dee} {
			p.enterTour(code, protocol.Player)
		}
		bob.follow()
		bob.send(protocol.TourStepOut{})
		ann.send(protocol.TourLock{Locked: true})
		equal(r.t, "what he hears of another change", bob.heard(), "")
		ann.send(protocol.TourStart{Seeds: []string{bob.id}})
		equal(r.t, "what he hears at the start, with a bye", bob.heard(), "tour_summons")
		dee.send(protocol.TourLeave{})
		equal(r.t, "what he hears when his match is called", bob.heard(), "tour_summons")
	})
}
