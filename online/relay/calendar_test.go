package relay

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"linklings/online/bracket"
	"linklings/online/protocol"
)

// post sends a form to the dashboard of a relay on the fake clock.
func (r *rig) post(path string, form url.Values) *httptest.ResponseRecorder {
	request, page := httptest.NewRequest(http.MethodPost, path, strings.NewReader(form.Encode())), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.SetBasicAuth("operator", dashboardPassword)
	r.inside().dashboard(Dashboard{Password: dashboardPassword}).ServeHTTP(page, request)
	return page
}

func clubNight() url.Values {
	return url.Values{"name": {"Club night"}, "time": {"19:30"}, "zone": {"Europe/Madrid"}, "edition": {"test"}, "format": {"single"}}
}

func (r *rig) addClubNight() {
	r.t.Helper()
	equal(r.t, "the status of adding an event", r.post("/calendar", clubNight()).Code, http.StatusSeeOther)
}

// toCome gives the tournaments in the lobby that have yet to start.
func (r *rig) toCome() (entries []protocol.Entry) {
	looker := r.player("Looker")
	defer looker.drop()
	looker.send(protocol.LobbyQuery{})
	for _, e := range latest[protocol.LobbyList](looker.peer).Entries {
		if e.Stage == protocol.Registering {
			entries = append(entries, e)
		}
	}
	return entries
}

func (r *rig) nextHolding(wantUTC string) protocol.Entry {
	r.t.Helper()
	entries := r.toCome()
	equal(r.t, "the tournaments to come", len(entries), 1)
	equal(r.t, "the next start", entries[0].Settings.Starts.Wall().UTC().Format("2 Jan 15:04"), wantUTC)
	return entries[0]
}

func TestARegularEventRunsItselfThroughCrashesAndIntoSummerTime(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		r.outage(time.Until(time.Date(2000, 3, 25, 18, 28, 0, 0, time.UTC))) // the eve of the change in Madrid
		r.addClubNight()
		r.crash()
		first := r.nextHolding("25 Mar 18:30")
		r.shows("/", "Club night", "Every day", `datetime="2000-03-25T18:30:00Z"`)
		ann, bob := r.player("Ann"), r.player("Bob")
		for _, p := range []*player{ann, bob} {
			p.send(protocol.TourJoin{Code: first.Code, Profile: r.profile(), Party: p.party()})
		}
		followAll(ann, bob)
		r.outage(3 * time.Minute) // over the start
		ann.comeBack()
		bob.comeBack()
		forfeitNext(bob, ann)
		equal(r.t, "the champion", bob.over.Champion, "Ann")
		ann.send(protocol.TourLeave{})
		bob.send(protocol.TourLeave{})
		r.crash()
		r.nextHolding("26 Mar 17:30")
		equal(r.t, "the tournaments", r.census().Tournaments, 1)
		r.shows("/t/"+first.Code, "Club night", "CHAMPION", "Ann")

		r.outage(time.Until(time.Date(2000, 3, 29, 17, 29, 0, 0, time.UTC)))
		r.nextHolding("29 Mar 17:30")
		time.Sleep(70 * time.Second) // nobody comes
		next := r.nextHolding("30 Mar 17:30")

		r.post("/calendar/remove", url.Values{"target": {next.Regular.ID}})
		r.crash()
		equal(r.t, "the tournaments once it is removed", r.census().Tournaments, 0)
		logsNoError(r)
	})
}

func TestARegularEventThatCannotBeHeldIsRefusedAsItWasTyped(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		for field, typed := range map[string]string{
			"name": "<b>Cup</b>", "zone": "../etc", "time": "25:00", "day": "Someday", "edition": "noon", "format": "ladder", "size": "9", "bestOf": "x",
		} {
			form := maps.Clone(clubNight())
			form.Set(field, typed)
			page := r.post("/calendar", form)
			if text := page.Body.String(); page.Code != http.StatusBadRequest || !strings.Contains(text, "It was not added") || strings.Contains(text, "<b>") ||
				field != "name" && !strings.Contains(text, `value="Club night"`) {
				r.t.Errorf("%s %q gave %d:\n%s", field, typed, page.Code, text)
			}
		}
		equal(r.t, "the tournaments", r.census().Tournaments, 0)
	})
}

func TestAStartTimeIsOnThePagesAndInTheirCalendars(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		starts := protocol.Time(time.Date(2000, 1, 7, 19, 0, 0, 0, time.UTC).UnixMilli())
		ann := r.tournament(protocol.Settings{Format: bracket.Marathon, Duration: 1800, Starts: starts}, "Ann")[0]
		hidden := r.player("Hal")
		hidden.send(protocol.TourCreate{Profile: r.profile(), Playing: new(false), Public: new(false), Note: "Secret", Settings: protocol.Settings{Starts: starts}})
		followAll(hidden)
		page := "/t/" + ann.tour.Code
		r.shows(page, `Starts <time datetime="2000-01-07T19:00:00Z"`, "Arena", "30 minutes", `href="?as=ics"`)
		r.shows(page+".ics", "DTSTART:20000107T190000Z", "DTEND:20000107T193000Z", "SUMMARY:Ann's tournament")
		all := r.shows("/calendar.ics", "SUMMARY:Ann's tournament", page)
		equal(r.t, "the private one is in the public calendar", strings.Contains(all, "Secret"), false)
		private := r.shows("/t/"+hidden.codes.Watch+".ics", "SUMMARY:Secret")
		equal(r.t, "its calendar has its code", strings.Contains(private, hidden.codes.Watch), false)
	})
}

func TestAStartTimeFollowsTheWallClockWhenThatIsSet(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{Starts: protocol.Time(time.Now().Add(time.Hour).UnixMilli())}, "Ann", "Bob")
		r.inside().wallShift.Store(int64(58 * time.Minute))
		time.Sleep(119 * time.Second)
		players[0].comeBack()
		equal(r.t, "the stage just before", players[0].tour.Stage, protocol.Registering)
		time.Sleep(2 * time.Second)
		followAll(players[0])
		equal(r.t, "the stage", players[0].tour.Stage, protocol.Running)
	})
}

func TestTheNewFormatsAreOnThePages(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		swiss := r.tournament(protocol.Settings{Format: bracket.Swiss, Rounds: 1, Cut: 2}, "Ann", "Bob")
		start(swiss...)
		forfeitNext(swiss[1], swiss[0])
		r.shows("/t/"+swiss[0].tour.Code, "1 round", "Top 2", "<h2>Top cut", "Final")

		arena := r.tournament(protocol.Settings{Format: bracket.Marathon}, "Cyd", "Dee")
		start(arena...)
		forfeitNext(arena[0], arena[1])
		page := r.shows("/t/"+arena[0].tour.Code, "Matches 1 to ", "Enter")
		equal(r.t, "an arena's page speaks of rounds", strings.Contains(page, "Round 1"), false)
	})
}
