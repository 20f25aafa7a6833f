package relay

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"linklings/link/wire"
	"linklings/online/protocol"
)

func inquire[A wire.Message](p *player, question wire.Message) A {
	p.t.Helper()
	p.send(question)
	return expect[A](p.peer)
}

func (p *player) career(name string) protocol.Career {
	p.t.Helper()
	return inquire[protocol.Career](p, protocol.CareerQuery{Name: name})
}

// ladder gives the names on a season's.
func (p *player) ladder(season int) string {
	p.t.Helper()
	var names []string
	for _, place := range inquire[protocol.LadderPage](p, protocol.LadderQuery{Ladder: testLadder(), Season: season}).Places {
		names = append(names, fmt.Sprint(place.Rank, place.Name))
	}
	return strings.Join(names, " ")
}

// final starts a tournament of three, best of three, whose third player loses the
// first round. It has the winner take the final's first game, and finish the second.
func (r *rig) final(public bool, winner, loser *player) (finish func()) {
	r.t.Helper()
	third := r.player("Third")
	winner.send(protocol.TourCreate{Profile: r.profile(), Party: winner.party(), Public: &public, Note: "Cup", Settings: protocol.Settings{BestOf: 3}})
	followAll(winner)
	loser.enterTour(winner.codes.Entry, protocol.Player)
	third.enterTour(winner.codes.Entry, protocol.Player)
	start(winner, loser, third)
	beat := func(by, whom *player) {
		playUntil(whom.atStep(0), by, whom)
		whom.send(protocol.Forfeit{Match: whom.match})
		followAll(winner, loser, third)
	}
	beat(loser, third)
	beat(loser, third)
	beat(winner, loser)
	return func() { beat(winner, loser) }
}

// league has four names play until their ratings have settled, the first doing best.
func (r *rig) league() (players []*player) {
	r.t.Helper()
	var accounts []protocol.Account
	for _, name := range []string{"Ann", "Bob", "Cyd", "Dee"} {
		accounts = append(accounts, r.account(name))
	}
	for day := range 2 {
		time.Sleep(time.Duration(day) * 25 * time.Hour)
		players = nil
		for _, account := range accounts {
			players = append(players, r.playerOf(account))
		}
		for game := range 3 {
			for i, better := range players {
				for _, worse := range players[i+1:] {
					if game == 0 {
						r.beat(worse, better)
					} else {
						r.beat(better, worse)
					}
				}
			}
		}
	}
	return players
}

func TestALadderItsSeasonsAndACareerOutlastTheirReplays(t *testing.T) {
	onFakeClock(t, Limits{History: 2, Rates: unlimited().Rates}, func(r *rig) {
		r.stop()
		r.forDays().start()
		players := r.league()
		ann := players[0]
		r.beat(r.named("New"), players[3])
		equal(r.t, "the ladder", ann.ladder(0), "1Ann 2Bob 3Cyd 4Dee")
		equal(r.t, "a newcomer is provisional", ann.career("new").Ratings[0].Provisional, true)

		career := ann.career("")
		rating, last := career.Ratings[0], career.Games[0]
		equal(r.t, "her record", career.Record, protocol.Record{Wins: 12, Losses: 6})
		equal(r.t, "her rank", rating.Rank, 1)
		equal(r.t, "her graph", fmt.Sprint(len(rating.Graph), rating.Graph[0], rating.Graph[18]), fmt.Sprint(19, 1500, rating.Rating))
		equal(r.t, "her last game", fmt.Sprint(last.Opponent, last.Result, last.Rating-last.Change), fmt.Sprint("Dee", protocol.Win, rating.Graph[17]))
		equal(r.t, "its trimmed replay", last.Replay, "")
		equal(r.t, "her creatures", fmt.Sprint(len(career.Creatures), career.Creatures[0].Games), "2 18")
		replay := ann.career("Dee").Games[0].Replay
		equal(r.t, "a replay that is kept", inquire[protocol.ReplayPart](ann, protocol.ReplayFetch{Code: replay}).Code, replay)
		equal(r.t, "what it cost", inquire[protocol.RatingChange](players[3], protocol.RatingQuery{Replay: replay}).Change < 0, true)
		ann.refused(protocol.RatingQuery{Replay: replay}, protocol.NotFound)

		r.shows("/ladder?queue=own", `href="/p/Ann"`, fmt.Sprint(rating.Rating))
		equal(r.t, "the ladder's JSON", pageJSON[protocol.LadderPage](r, "/ladder.json?queue=own").Places[1].Name, "Bob")
		r.shows("/p/dee", "<polyline", "Lost to", "/r/"+replay)
		equal(r.t, "her JSON", fmt.Sprint(pageJSON[protocol.Career](r, "/p/Ann.json")), fmt.Sprint(career))

		for range 2 { // as when a form is sent again
			request := httptest.NewRequest(http.MethodPost, "/season", strings.NewReader("target=1"))
			request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
			request.SetBasicAuth("operator", dashboardPassword)
			r.inside().dashboard(Dashboard{Password: dashboardPassword}).ServeHTTP(httptest.NewRecorder(), request)
		}
		r.crash()
		ann.comeBack()
		equal(r.t, "the new ladder", ann.ladder(2), "")
		ann.refused(protocol.LadderQuery{Ladder: testLadder(), Season: 3}, protocol.NotFound)
		career = ann.career("")
		equal(r.t, "her trophy", fmt.Sprint(career.TrophyCount, career.Trophies[0].Place, career.Trophies[0].Season), "1 1 1")
		equal(r.t, "the fourth's trophies", ann.career("Dee").TrophyCount, 0)
		equal(r.t, "her rating", fmt.Sprint(career.Ratings[0].Rating, career.Ratings[0].Provisional, career.Ratings[0].Wins, career.Wins), fmt.Sprint(rating.Rating, true, 0, 12))

		r.beat(r.named("Late"), ann)
		equal(r.t, "the old ladder", ann.ladder(1), "1Ann 2Bob 3Cyd 4Dee")
	})
}

func TestATournamentsTeamsAreHiddenUntilItsTrophiesAreGiven(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob, asker := r.named("Ann"), r.named("Bob"), r.player("Asker")
		finish := r.final(true, ann, bob)
		career := asker.career("Ann")
		equal(r.t, "games, creatures and trophies during it", fmt.Sprint(len(career.Games), len(career.Creatures), career.TrophyCount), "1 0 0")
		finish()
		career = asker.career("Ann")
		equal(r.t, "creatures after it", slices.ContainsFunc(career.Creatures, func(u protocol.Usage) bool { return u.Species == ann.team[0].Species }), true)
		equal(r.t, "her trophy", fmt.Sprint(career.Trophies[0].Place, career.Trophies[0].Title), "1Cup")
		equal(r.t, "it is rated", len(career.Ratings) > 0, false)

		listed := inquire[protocol.PastEvents](asker, protocol.EventsQuery{}).Events[0]
		equal(r.t, "the event", listed.Code+listed.Champion.Name, career.Trophies[0].Event+"Ann")
		equal(r.t, "its second", inquire[protocol.PastEvent](asker, protocol.EventQuery{Code: listed.Code}).Standings[1].Name, "Bob")
		r.shows("/events", "Cup", "/t/"+listed.Code)
		r.shows("/p/Ann", "First place", "/t/"+listed.Code)
		r.shows("/t/"+listed.Code, `href="/p/Bob"`)

		r.crash()
		ann.comeBack()
		ann.send(protocol.TourCorrect{Match: ann.tour.Bracket.Matches[2].ID, Winner: bob.id})
		equal(r.t, "trophies after a correction", fmt.Sprint(ann.career("Ann").TrophyCount, ann.career("Bob").Trophies[0].Place), "0 1")
	})
}

func TestWhatIsPrivateLeavesNoTrace(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, bob := r.named("Ann"), r.named("Bob")
		r.meet(ann, bob, "", false)
		part(bob, ann)
		r.final(false, ann, bob)()
		equal(r.t, "she won", ann.over.Champion, "Ann")
		career := ann.career("")
		equal(r.t, "her career", fmt.Sprint(career.Record, career.Games, career.Trophies, career.Creatures), "{0 0 0} [] [] []")
		equal(r.t, "past events", len(inquire[protocol.PastEvents](ann, protocol.EventsQuery{}).Events), 0)
		for _, code := range []string{ann.tour.Code, ann.codes.Entry, ann.codes.Watch} {
			ann.refused(protocol.EventQuery{Code: code}, protocol.NotFound)
			equal(r.t, "a page has its code", strings.Contains(r.shows("/events.json")+r.shows("/p/Ann.json"), code), false)
		}
	})
}

func TestQuestionsAboutNothingAreRefused(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		p := r.player("Guest")
		for _, question := range []wire.Message{
			protocol.CareerQuery{}, protocol.CareerQuery{Name: "Nobody"}, protocol.CareerQuery{Name: "' OR 1 --"},
			protocol.LadderQuery{Ladder: protocol.Ladder{Edition: "noon"}}, protocol.LadderQuery{Ladder: protocol.Ladder{Queue: "x"}},
			protocol.LadderQuery{Page: protocol.LadderPages}, protocol.EventsQuery{Page: 1 << 30}, protocol.EventQuery{}, protocol.RatingQuery{},
			protocol.Recover{}, protocol.Recover{Code: strings.Repeat("A", 26)},
		} {
			p.refused(question, protocol.NotFound)
		}
		for _, path := range []string{"/p/Nobody", "/p/%00.json", "/ladder?edition=noon", "/ladder.json?season=2", "/ladder?page=-1", "/events?page=x"} {
			equal(r.t, "the status of "+path, r.visit(path).status, http.StatusNotFound)
		}
	})
}

func TestAnyNameHasAProfileThatItsLinkLeadsTo(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann := r.named("Ann")
		for _, name := range []string{"Bob.json", "../x/y?z#%41", "山田 太郎"} {
			r.beat(ann, r.named(name))
			link := regexp.MustCompile(`href="(/p/[^"]*)"`).FindStringSubmatch(r.shows("/p/Ann"))[1]
			r.shows(link, "<title>"+name+" ")
		}
	})
}

func TestTwoNamesCannotFarmARecord(t *testing.T) {
	onFakeClock(t, unlimited(), func(r *rig) {
		ann, bob := r.named("Ann"), r.named("Bob")
		for range 7 {
			r.meet(ann, bob, "", true)
			part(bob, ann)
		}
		r.meet(ann, r.named("Cyd"), "", true)
		part(ann)
		equal(r.t, "her record", ann.career("").Record, protocol.Record{Wins: 5, Losses: 1})
	})
}
