package relay

import (
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"linklings/battle"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// visited is what a browser got.
type visited struct {
	status int
	header http.Header
	body   string
}

func (r *rig) visit(path string) visited {
	r.t.Helper()
	request, err := http.NewRequestWithContext(r.t.Context(), http.MethodGet, path, nil)
	must(r.t, err)
	request.RemoteAddr = r.address + ":1"
	response := r.serveHTTP(request)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(r.t, err)
	return visited{response.StatusCode, response.Header, string(body)}
}

// shows fails unless a page is there and has some texts.
func (r *rig) shows(path string, texts ...string) string {
	r.t.Helper()
	r.settle()
	got := r.visit(path)
	equal(r.t, "the status of "+path, got.status, http.StatusOK)
	for _, text := range texts {
		if !strings.Contains(html.UnescapeString(got.body), text) {
			r.t.Fatalf("%s lacks %q:\n%s", path, text, got.body)
		}
	}
	return got.body
}

func pageJSON[T any](r *rig, path string) (body T) {
	r.t.Helper()
	must(r.t, json.Unmarshal([]byte(r.shows(path)), &body))
	return body
}

// heldBy has an organiser make a tournament that some others enter.
func (r *rig) heldBy(organiser string, create protocol.TourCreate, entrants ...string) []*player {
	players := []*player{r.player(organiser)}
	create.Profile, create.Party = r.profile(), players[0].party()
	players[0].send(create)
	followAll(players...)
	for _, name := range entrants {
		p := r.player(name)
		p.send(protocol.TourJoin{Code: players[0].codes.Entry, Profile: r.profile(), Party: p.party()})
		players = append(players, p)
	}
	followAll(players...)
	return players
}

func TestTheFrontPageFollowsWhatIsOn(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		type listing struct{ Name, Page, Join, Watch string }
		type front struct {
			Online                   int
			Now, Next, Rooms, Recent []listing
		}
		r.shows("/", "Nothing is on", "No tournament")
		r.shows("/index.json", `"now":[]`)

		players := r.heldBy("Ann", protocol.TourCreate{Note: "Friday Cup"}, "Bob")
		cyd := r.player("Cyd")
		cyd.send(protocol.RoomCreate{Profile: r.profile()})
		followAll(cyd)
		codes := players[0].codes
		got := pageJSON[front](r, "/index.json")
		equal(t, "who is online", got.Online, 3)
		equal(t, "what is next", got.Next[0], listing{"Friday Cup", "/t/" + codes.Code, "/join#" + codes.Entry, "/join?watch=1#" + codes.Entry})
		equal(t, "the room", got.Rooms[0].Name+got.Rooms[0].Join, "Cyd's battle/join#"+cyd.room.Code)

		start(players...)
		got = pageJSON[front](r, "/index.json")
		equal(t, "what is on", fmt.Sprint(len(got.Next), got.Now[0].Name, got.Now[0].Join), "0Friday Cup")

		players[1].send(protocol.TourLeave{})
		got = pageJSON[front](r, "/index.json")
		equal(t, "what is over", fmt.Sprint(len(got.Now), got.Recent[0].Page), "0/t/"+codes.Code)
		r.shows("/", "Latest results", "Friday Cup", "Won by")
	})
}

type tournamentJSON struct {
	Name     string
	Stage    protocol.Stage
	Champion protocol.Person
	Matches  []struct {
		State bracket.State
		Games []bracket.Battle
	}
	Standings []struct {
		Name         string
		Wins, Losses int
	}
}

func TestATournamentsPageOutlivesItAndTheRelay(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		players := r.heldBy("Ann", protocol.TourCreate{}, "Bob", "Cyd")
		ann := players[0]
		path := "/t/" + ann.codes.Code
		r.shows(path, "Ann's tournament", "3 entrants", "Cyd", "Enter", `http-equiv="refresh"`, `property="og:image" content="http`)
		start(players...)
		r.shows(path, "Semi-finals", "match live", "bye")
		playUntil(ann.crowned, players...)
		finished := r.shows(path + ".json")

		for _, p := range players { // the organiser first, so that it passes on
			p.send(protocol.TourLeave{})
		}
		equal(r.t, "tournaments open", r.census().Tournaments, 0)
		r.crash()
		for _, code := range []string{ann.codes.Code, ann.codes.Entry, strings.ToLower(ann.codes.Watch)} {
			equal(r.t, "the page afterwards", r.shows("/t/"+code+".json"), finished)
		}
		got := pageJSON[tournamentJSON](r, path+".json")
		equal(r.t, "the champion", got.Champion.ID, ann.over.ChampionID)
		equal(r.t, "the first in the standings", got.Standings[0].Name, ann.over.Champion)
		final := got.Matches[2].Games[0].Replay
		page := r.shows(path, "CHAMPION", "/r/"+final)
		equal(r.t, "a finished page reloads itself", strings.Contains(page, "refresh"), false)
		r.shows("/r/"+final, "Turn 1", ann.over.Champion+" won on turn", `href="`+path+`"`)
	})
}

func TestAPageFollowsACorrectionAndAClosing(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{}, "Ann", "Bob")
		ann, path := players[0], "/t/"+players[0].codes.Code+".json"
		start(players...)
		playUntil(ann.atStep(1), players...)
		ann.send(protocol.Forfeit{Match: ann.match})
		equal(t, "the champion", pageJSON[tournamentJSON](r, path).Champion.Name, "Bob")
		ann.send(protocol.TourCorrect{Match: 1, Winner: ann.id}, protocol.TourClose{})
		equal(t, "the corrected champion", pageJSON[tournamentJSON](r, path).Champion.Name, "Ann")

		players = r.tournament(protocol.Settings{Format: bracket.Swiss}, "Cyd", "Dee", "Eve")
		start(players...)
		players[0].send(protocol.TourClose{})
		page := r.shows("/t/"+players[0].codes.Code, "called off", "not played", "Standings")
		equal(t, "a match is live", strings.Contains(page, "match live"), false)

		unstarted := r.tournament(protocol.Settings{}, "Fay")[0]
		unstarted.send(protocol.TourClose{})
		r.settle()
		equal(t, "one that never began", r.visit("/t/"+unstarted.codes.Code).status, http.StatusNotFound)

		classics, code := r.classicTournament("Jo", "Kit", "Lee")
		classics[0].send(protocol.TourStart{})
		r.shows("/t/"+code, "Jo's tournament", "Lee")
	})
}

func TestTheSpreadsheetHoldsThePairingsAndNoFormula(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		players := r.heldBy("=Ann", protocol.TourCreate{Note: "@SUM(1,2);=cmd"}, "+Bob")
		ann, bob := players[0], players[1]
		path := "/t/" + ann.codes.Code
		r.shows(path+"?as=standings", "rank,name")
		start(players...)
		playUntil(ann.atStep(1), players...)
		ann.send(protocol.Forfeit{Match: ann.match})
		followAll(players...)
		rows, err := csv.NewReader(strings.NewReader(r.shows(path + ".csv"))).ReadAll()
		must(t, err)
		equal(t, "the rows", len(rows), 2)
		equal(t, "the match", strings.Join(rows[1], "|"), strings.Join([]string{
			"'@SUM(1,2);'=cmd", ann.codes.Code, time.Now().UTC().Format(time.DateOnly), "1", "1", "Final",
			ann.id, "'=Ann", bob.id, "'+Bob", "0", "1", "done", bob.id, "'+Bob", "forfeit", bob.results[0].Replay,
		}, "|"))
		r.shows(path+"?as=standings", "1,'+Bob,")
	})
}

func TestNoPageGivesAwayAPrivateCode(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		players := r.heldBy("Ann", protocol.TourCreate{Public: new(false), Note: "Our secret"}, "Bob")
		ann := players[0]
		replaced := ann.codes
		ann.send(protocol.TourRecode{})
		cyd, dee := r.player("Cyd"), r.player("Dee")
		cyd.send(protocol.RoomCreate{Profile: r.profile(), Public: new(false)})
		followAll(ann, cyd)
		dee.send(protocol.RoomJoin{Code: cyd.room.Code, Profile: r.profile()}, protocol.RoomReady{Party: dee.party()})
		cyd.send(protocol.RoomReady{Party: cyd.party()})
		playUntil(cyd.atStep(2), cyd, dee)
		cyd.send(protocol.Forfeit{Match: cyd.match})
		followAll(cyd)

		shut := []string{ann.codes.Code, ann.codes.Entry, replaced.Entry, replaced.Watch, cyd.room.Code}
		replays := []string{cyd.results[0].Replay}
		check := func() {
			r.t.Helper()
			own := "/t/" + ann.codes.Watch
			r.shows(own, "Our secret")
			unknown := r.visit("/t/222222")
			for _, code := range shut {
				equal(t, "what another code gets", fmt.Sprint(r.visit("/t/"+code)), fmt.Sprint(unknown))
			}
			paths := []string{own, own + ".json", own + ".csv", own + "?as=standings", own + "/x", "/", "/index.json", "/join"}
			for _, code := range replays {
				paths = append(paths, "/r/"+code, "/r/"+code+".json", "/r/"+code+"?as=file")
			}
			for _, path := range paths {
				got := r.visit(path)
				equal(t, "the referrer policy", got.header.Get("Referrer-Policy"), "no-referrer")
				equal(t, path+" names the tournament", strings.Contains(got.body, "Our secret") && !strings.HasPrefix(path, own), false)
				for _, code := range append(shut, ann.codes.Watch) {
					equal(t, path+" or the log has a code", strings.Contains(fmt.Sprint(got)+r.log(), code), false)
				}
			}
		}
		check()
		start(players...)
		playUntil(ann.atStep(2), players...)
		ann.send(protocol.Forfeit{Match: ann.match})
		followAll(players...)
		replays = append(replays, ann.results[0].Replay)
		check()
		ann.send(protocol.TourClose{})
		r.crash()
		check()
	})
}

func TestWrongCodesOnPagesAndOnTheStreamShareALimit(t *testing.T) {
	onFakeClock(t, Limits{Rates: map[string]Rate{wrongCodes: {3, time.Minute}}}, func(r *rig) {
		ann := r.heldBy("Ann", protocol.TourCreate{Public: new(false)})[0]
		path := "/t/" + ann.codes.Watch
		r.address = "127.0.0.9"
		for _, wrong := range []string{"/t/222222", "/t/" + ann.codes.Entry + ".json", "/r/2222222222"} {
			r.shows(path)
			equal(t, "a wrong code", r.visit(wrong).status, http.StatusNotFound)
		}
		equal(t, "the right one, too late", r.visit(path).status, http.StatusTooManyRequests)
		eve := r.player("Eve")
		eve.send(protocol.CodeQuery{Code: ann.codes.Watch})
		equal(t, "on the stream", expect[protocol.Refusal](eve.peer).Reason, protocol.RateLimited)
		r.shows("/")
		r.address = "127.0.0.10"
		r.shows(path)
	})
}

func TestAReplaysPageHidesTheTeamsUntilTheTournamentEnds(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{BestOf: 3, Sheets: battle.SheetsClosed}, "Ann", "Bob")
		ann, bob := players[0], players[1]
		ann.team = r.rules.RandomTeam(5, 3, 50)
		ann.team[2].Nickname, bob.team = "Benched", r.rules.RandomTeam(6, 2, 5) // which cannot knock her lead out
		ann.send(protocol.TourTeam{Party: ann.party()})
		bob.send(protocol.TourTeam{Party: bob.party()})
		start(players...)
		playUntil(ann.finished(1), players...)
		path := "/r/" + ann.results[0].Replay
		type replayJSON struct {
			Whole bool
			Sides [2]struct {
				Team []struct {
					Species string
					Moves   []string
				}
			}
		}
		got := pageJSON[replayJSON](r, path+".json")
		equal(t, "what is known of the bench", fmt.Sprint(got.Whole, got.Sides[0].Team[2], got.Sides[0].Team[0].Moves), "false { []} []")
		hasSecret := func() (forms int) {
			for _, body := range []string{r.shows(path), r.shows(path + ".json"), unzipped(t, r.shows(path+"?as=file"))} {
				forms += min(strings.Count(body, "Benched"), 1)
			}
			return forms
		}
		equal(t, "the forms that show the bench", hasSecret(), 0)
		r.shows(path, "only what spectators saw")

		playUntil(ann.crowned, players...)
		r.settle()
		equal(t, "the forms that show it afterwards", hasSecret(), 3)
		r.shows(path, `content="Ann v Bob"`, path+".png")
		r.shows(path+".png", "PNG")
	})
}

func unzipped(t *testing.T, packed string) string {
	unpacker, err := gzip.NewReader(strings.NewReader(packed))
	must(t, err)
	text, err := io.ReadAll(unpacker)
	must(t, err)
	return string(text)
}

func TestAPageNeedsNoVenuesLock(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{}, "Ann", "Bob")
		start(players...)
		code := players[0].codes.Code
		r.inside().venues.Visit(code, func(*venue.Venue) {
			equal(t, "the tournament's page", r.visit("/t/"+code).status, http.StatusOK)
			equal(t, "the front page", r.visit("/").status, http.StatusOK)
		})
	})
}
