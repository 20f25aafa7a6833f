// Package pages is what a relay shows a browser that is not running the game.
//
// A page is a maker, a line in New and a file in templates. Its maker builds one
// plain value, which [Site.show] gives to the template or writes as JSON. Pages
// read the store and the lobby, and take their turns in one queue.
package pages

import (
	"cmp"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"linklings/online/relay/internal/directory"
	"linklings/online/relay/internal/history"
	"linklings/online/relay/internal/play"
	"linklings/online/relay/internal/store"
)

// Config is what the pages need of the relay.
type Config struct {
	Venues  *directory.Directory
	History *history.History
	Browser play.Folder
	Log     *slog.Logger
	// Replay gives a finished battle as gzipped JSON, less what is still hidden.
	Replay  func(code string) ([]byte, error)
	Visitor func(*http.Request) Visitor
	// GuessesSpent and WrongGuess keep the count of the codes that an address has tried in vain.
	GuessesSpent func(address string) bool
	WrongGuess   func(address string)
}

// Visitor is who sent a request, and by what way.
type Visitor struct {
	// Address is what caps go by.
	Address string
	// Secure is set if their browser is using HTTPS.
	Secure bool
	// Pin is what the relay's invites carry, if anything.
	Pin string
}

// Site makes the pages.
type Site struct {
	Config
	queue  *queue
	outbox *outbox
}

// New gives the handler of every page, and of the files that they use.
func New(config Config) http.Handler {
	s, mux := &Site{config, newQueue(), newOutbox()}, http.NewServeMux()
	mux.Handle("GET /{$}", s.handler(route{make: s.front}))
	mux.Handle("GET /index.json", s.handler(route{make: s.front, forms: []form{asJSON}}))
	mux.Handle("GET /calendar.ics", s.handler(route{make: s.calendar}))
	mux.Handle("GET /join", s.handler(route{make: s.join}))
	mux.Handle("GET /t/{name}", s.handler(route{make: s.tournament, forms: []form{asJSON, asCSV, asStandings, asCalendar}, byCode: true}))
	mux.Handle("GET /r/{name}", s.handler(route{make: s.replay, forms: []form{asJSON, asReplayFile, asPicture}, byCode: true}))
	for path, maker := range map[string]func(request) (*answer, error){"/ladder": s.ladder, "/events": s.events} {
		mux.Handle("GET "+path, s.handler(route{make: maker}))
		mux.Handle("GET "+path+".json", s.handler(route{make: maker, forms: []form{asJSON}}))
	}
	mux.Handle("GET /p/{name}", s.handler(route{make: s.profile, forms: []form{asJSON}}))
	mux.HandleFunc("GET /static/{name}", s.serveStatic)
	mux.HandleFunc("GET /art/{name}", s.serveArt)
	mux.HandleFunc("GET /", s.serveNotFound)
	return mux
}

// A form is a way of giving a page. It is asked for by an extension, or by ?as=
// from a page that must not repeat the code in its own address.
type form string

const (
	asHTML       form = ""
	asJSON       form = "json"
	asCSV        form = "csv"
	asStandings  form = "standings"
	asReplayFile form = "file"
	asPicture    form = "png"
)

// A route is one kind of page.
type route struct {
	// make gives store.ErrNotFound if there is no such page.
	make  func(request) (*answer, error)
	forms []form // besides HTML
	// byCode counts a page that is not found as a wrong guess.
	byCode bool
}

// A request is all that a page may depend on, since visitors share answers.
type request struct {
	name   string // the path's {name}, less the form's extension
	form   form
	query  url.Values
	origin string
	pin    string
}

func (r route) read(q *http.Request, from Visitor) request {
	asked := request{name: q.PathValue("name"), query: q.URL.Query(), origin: "http://" + q.Host, pin: from.Pin}
	if from.Secure {
		asked.origin = "https://" + q.Host
	}
	extension := path.Ext(q.URL.Path)
	byExtension, byQuery := form(strings.TrimPrefix(extension, ".")), form(asked.query.Get("as"))
	switch {
	case slices.Contains(r.forms, byExtension):
		asked.form, asked.name = byExtension, strings.TrimSuffix(asked.name, extension)
	case slices.Contains(r.forms, byQuery):
		asked.form = byQuery
	}
	return asked
}

// invite gives the part of a link that leads to this relay, and to a code if there is one.
func (q request) invite(code string) string {
	if q.pin != "" {
		code += "." + q.pin
	}
	if code == "" {
		return ""
	}
	return "#" + code
}

func (s *Site) handler(r route) http.HandlerFunc {
	return func(w http.ResponseWriter, q *http.Request) {
		from := s.Visitor(q)
		asked := r.read(q, from)
		if r.byCode && s.GuessesSpent(from.Address) {
			s.refuse(asked, tooManyGuesses).send(w, q)
			return
		}
		made, err := s.queue.await(from.Address, asked.origin+q.URL.RequestURI(), func() (*answer, error) { return r.make(asked) })
		switch {
		case errors.Is(err, store.ErrNotFound):
			made = s.refuse(asked, notFound)
			if r.byCode {
				s.WrongGuess(from.Address)
			}
		case errors.Is(err, errBusy):
			made = s.refuse(asked, busy)
		case err != nil:
			s.Log.Error("a page failed", "route", q.Pattern, "error", err) // the path may hold a code
			made = s.refuse(asked, failed)
		}
		size := len(made.bodyFor(q))
		if !s.outbox.hold(from.Address, size) {
			s.refuse(asked, busy).send(w, q)
			return
		}
		defer s.outbox.release(from.Address, size)
		made.send(w, q)
	}
}

func (s *Site) serveNotFound(w http.ResponseWriter, q *http.Request) {
	s.refuse(route{forms: []form{asJSON}}.read(q, s.Visitor(q)), notFound).send(w, q)
}

// A refusal is why there is no page.
type refusal struct {
	status int
	Reason string `json:"error"`
	Title  string `json:"-"`
	Advice string `json:"-"`
}

var (
	notFound = refusal{http.StatusNotFound, "not_found", "Nothing here",
		"Check that you have the whole link. A private tournament opens only with its watch code, which its organiser has. " +
			"The oldest replays make way for new ones."}
	tooManyGuesses = refusal{http.StatusTooManyRequests, "rate_limited", "Too many wrong codes", "Wait a moment, then try again."}
	busy           = refusal{http.StatusServiceUnavailable, "busy", "The relay is busy", "Its battles come first. Try again in a moment."}
	failed         = refusal{http.StatusInternalServerError, "failed", "This page could not be made", "The relay's log tells its operator why."}
)

func (s *Site) refuse(q request, why refusal) *answer {
	made, _ := s.show(q, page{Template: "refusal", Title: why.Title, Unlisted: true, Body: why})
	made = cmp.Or(made, newAnswer("text/plain; charset=utf-8", []byte(why.Title)))
	made.status = why.status
	return made
}
