package pages

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-text/typesetting/font"

	"linklings/battle"
	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/venue"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// playedOut gives a tournament in which the first seat won every match.
func playedOut(t testing.TB, format bracket.Format, entrants int, name string) *venue.TournamentRecord {
	r := &venue.TournamentRecord{}
	r.Note, r.Founder, r.Dialect, r.Stage, r.Settings.Format = name, name, refereed.Name, protocol.Finished, format
	var ids []string
	for i := range entrants {
		ids = append(ids, fmt.Sprintf("%012d", i))
		r.Players = append(r.Players, protocol.Person{ID: ids[i], Name: fmt.Sprint(name, i)})
	}
	var err error
	r.Bracket, err = bracket.New(format, 1, ids)
	must(t, err)
	for !r.Bracket.Over() {
		for _, m := range r.Bracket.NextRound() {
			_, err := r.Bracket.Report(m.ID, bracket.Battle{Winner: m.A, How: link.Played, Replay: venue.RandomCode(protocol.ReplayCodeLength)})
			must(t, err)
		}
	}
	r.Champion = r.Players[0]
	return r
}

func html(t testing.TB, p page) *answer {
	made, err := new(Site).show(request{}, p)
	must(t, err)
	return made
}

// The relay keeps markup out of names, but a page must not count on it.
func TestPlayersTextStaysText(t *testing.T) {
	const hostile = `"'></title><script x=1>{name}`
	profile := battle.Profile{Engine: 2, Edition: hostile, Ruleset: hostile, Kind: battle.KindCart, Cart: battle.CartPin{ID: hostile, Version: hostile}}
	record := playedOut(t, bracket.Double, 3, hostile)
	record.Profile = profile
	who := battle.Portrait{Species: hostile, Nickname: hostile, HP: 1}
	replay := &battle.Replay{
		Profile: profile, Names: [2]string{hostile, hostile}, Result: battle.Side0Wins,
		Teams: [2][]battle.Creature{{{Item: hostile, Moves: []battle.KnownMove{{ID: hostile}}}}},
		Opening: []battle.Event{
			{Kind: battle.EventTeam, Party: []battle.Portrait{who}}, {Kind: battle.EventEnter, Line: "battle.enter", Who: &who},
			{Kind: battle.EventMove, Line: "battle.move", Move: hostile, Type: hostile}, {Kind: battle.EventHit, Side: 7, Slot: -1},
		},
	}
	fought := &venue.Record{Sides: [2]venue.RecordSide{{Person: record.Champion}, {Person: record.Champion}}}
	inline := regexp.MustCompile(`<script x|<script>|<style| style=| on[a-z]+=|"'`)
	for _, p := range []page{
		{Template: "tournament", Body: describeTournament(request{}, record)},
		{Template: "replay", Body: describeReplay(fought, replay)},
		{Template: "front", Body: frontPage{Recent: []listing{pastListing(record.TournamentSummary)}}},
	} {
		p.Title, p.Description = hostile, hostile
		body := string(html(t, p).body)
		if found := inline.FindString(body); found != "" || strings.Count(body, "&lt;script x=1&gt;{name}") < 4 {
			t.Errorf("the page %s has %q, or lacks the text:\n%s", p.Template, found, body)
		}
	}
}

func TestALargeBracketLeavesOutPlayedRoundsButNoMatch(t *testing.T) {
	record := playedOut(t, bracket.Single, 256, "Player")
	for query, columns := range map[string]int{"": 4, "whole": 8} {
		p := describeTournament(request{query: map[string][]string{query: nil}}, record)
		replays := bytes.Count(html(t, page{Template: "tournament", Body: p}).body, []byte(`href="/r/`))
		if len(p.Trees[0].Columns) != columns || replays != 255 {
			t.Errorf("?%s has %d columns and %d replays", query, len(p.Trees[0].Columns), replays)
		}
	}
}

func TestTheFontHasTheGamesLetters(t *testing.T) {
	face, err := font.ParseTTF(bytes.NewReader(pixelFont()))
	must(t, err)
	for letter, want := range map[rune]font.GlyphExtents{
		'A': {YBearing: 7 * pixel, Width: 5 * pixel, Height: -7 * pixel},
		'É': {YBearing: 10 * pixel, Width: 5 * pixel, Height: -10 * pixel},
		'g': {YBearing: 5 * pixel, Width: 4 * pixel, Height: -7 * pixel},
	} {
		glyph, _ := face.NominalGlyph(letter)
		if got, _ := face.GlyphExtents(glyph); got != want || face.HorizontalAdvance(glyph) != want.Width+pixel {
			t.Errorf("%c is %+v, want %+v", letter, got, want)
		}
	}
	if _, has := face.NominalGlyph('漢'); has {
		t.Error("the font claims a letter that the browser should draw")
	}
}

func TestFilesAreServedUnderThePolicyAndNotSentTwice(t *testing.T) {
	site := New(Config{Visitor: func(*http.Request) Visitor { return Visitor{} }})
	get := func(path, tag string) *httptest.ResponseRecorder {
		q, got := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
		q.Header.Set("If-None-Match", tag)
		site.ServeHTTP(got, q)
		return got
	}
	for path, status := range map[string]int{"/join": 200, "/static/site.js": 200, "/art/cup.png": 200, "/art/cup": 404, "/static/x": 404, "/x.json": 404} {
		got := get(path, "")
		if got.Code != status || !strings.HasPrefix(got.Header().Get("Content-Security-Policy"), "default-src 'none'; script-src 'self';") {
			t.Errorf("%s gave %d, %v", path, got.Code, got.Header())
		}
		if again := get(path, got.Header().Get("ETag")); (again.Code == http.StatusNotModified) != (status == http.StatusOK) {
			t.Errorf("%s gave %d the second time", path, again.Code)
		}
	}
	size, err := png.DecodeConfig(get("/static/preview.png", "").Body)
	if err != nil || size.Width < 600 {
		t.Errorf("the preview is %+v, %v", size, err)
	}
}

func TestACrowdSharesAnAnswerThatIsNotStale(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const work = 10 * time.Millisecond
		q, began := newQueue(), time.Now()
		var made atomic.Int64
		var visitors sync.WaitGroup
		visit := func(want int) {
			visitors.Go(func() {
				got, _ := q.await("", "page", func() (*answer, error) {
					defer time.Sleep(work)
					return &answer{status: int(made.Add(1))}, nil
				})
				if got.status != want {
					t.Errorf("a visitor got answer %d, want %d", got.status, want)
				}
			})
		}
		visit(1)
		synctest.Wait()
		for range 1000 {
			visit(2)
		}
		visitors.Wait()
		if took := time.Since(began); took != (2+restPerWork)*work {
			t.Errorf("two answers, with a rest between, took %v", took)
		}
	})
}

func TestAGreedyAddressDoesNotHoldUpAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue()
		work := func() (*answer, error) {
			time.Sleep(time.Millisecond)
			return new(answer), nil
		}
		var visits sync.WaitGroup
		for page := range 100 {
			visits.Go(func() { _, _ = q.await("greedy", fmt.Sprint(page), work) })
			synctest.Wait()
		}
		other := "other"
		for q.laneOf(other) == q.laneOf("greedy") {
			other += "+"
		}
		began := time.Now()
		_, err := q.await(other, "99", work)
		if took := time.Since(began); err != nil || took > 10*time.Millisecond {
			t.Errorf("the other waited %v, %v", took, err)
		}
		visits.Wait()
	})
}

func TestAFullQueueRefusesAndAPanicCostsOnePage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, held := newQueue(), make(chan struct{})
		var visitors sync.WaitGroup
		for i := range mostWaiting + 1 {
			visitors.Go(func() {
				_, err := q.await("", fmt.Sprint(i), func() (*answer, error) { <-held; panic("a bug") })
				if err == nil || errors.Is(err, errBusy) {
					t.Errorf("a page that panicked gave %v", err)
				}
			})
			synctest.Wait()
		}
		if _, err := q.await("", "one more", nil); !errors.Is(err, errBusy) {
			t.Errorf("a full queue gave %v", err)
		}
		close(held)
		visitors.Wait()
	})
}

func BenchmarkTournamentPage(b *testing.B) {
	for _, entrants := range []int{8, 32, 256} {
		b.Run(fmt.Sprint(entrants), func(b *testing.B) {
			record := playedOut(b, bracket.Double, entrants, "Player")
			show := func() *answer {
				return html(b, page{Template: "tournament", Body: describeTournament(request{}, record)})
			}
			size := len(show().packed)
			for b.Loop() {
				show()
			}
			b.ReportMetric(float64(size), "bytes-sent")
		})
	}
}
