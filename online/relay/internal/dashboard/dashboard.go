// Package dashboard is the operator's web pages: what the relay is doing, what
// it has decided, and the means to put someone out.
package dashboard

import (
	"crypto/sha256"
	"crypto/subtle"
	"embed"
	"html/template"
	"net/http"
	"time"

	"golang.org/x/time/rate"

	"linklings/battle"
	"linklings/online/protocol"
	"linklings/online/relay/internal/directory"
	"linklings/online/relay/internal/regular"
)

//go:embed *.html style.css
var files embed.FS

// Person is someone with a session.
type Person struct {
	protocol.Person
	Dialect string
	Address string
	Online  bool
}

// People is what the dashboard needs that the venues do not know.
type People interface {
	Moderation
	Connections() int
	People() []Person
	Kick(id string) error
	Unban(subject string) error
	// Season is the number of the ladders' present one. EndSeason does nothing for any other.
	Season() (int, error)
	EndSeason(number int) error
}

// ReplayFiles says how the game writes replays.
type ReplayFiles struct {
	Encode    func(battle.Replay) ([]byte, error)
	Extension string
}

type dashboard struct {
	replays  ReplayFiles
	venues   *directory.Directory
	calendar *regular.Calendar
	people   People
	pages    *template.Template
}

// New serves the dashboard to whoever gives the password, with any user name.
func New(password string, venues *directory.Directory, calendar *regular.Calendar, people People, replays ReplayFiles) http.Handler {
	d := &dashboard{replays, venues, calendar, people, template.Must(template.ParseFS(files, "*.html"))}
	mux := http.NewServeMux()
	mux.Handle("GET /style.css", http.FileServerFS(files))
	mux.HandleFunc("GET /{$}", d.page("rooms", d.rooms))
	mux.HandleFunc("GET /rooms/{code}", d.page("room", d.room))
	mux.HandleFunc("GET /calendar", d.page("calendar", d.showCalendar))
	mux.HandleFunc("POST /calendar", d.addEvent)
	mux.HandleFunc("POST /calendar/remove", action(calendar.Remove, "/calendar"))
	mux.HandleFunc("GET /people", d.page("people", d.everyone))
	mux.HandleFunc("GET /matches", d.page("matches", d.matches(false)))
	mux.HandleFunc("GET /disputes", d.page("disputes", d.matches(true)))
	mux.HandleFunc("GET /season", d.page("season", d.season))
	mux.HandleFunc("POST /season", action(d.endSeason, "/season"))
	mux.HandleFunc("GET /replays/{code}", d.replay)
	mux.HandleFunc("GET /logs/{code}", d.log)
	mux.HandleFunc("POST /kick", action(people.Kick, "/people"))
	d.routeModeration(mux)
	mux.HandleFunc("POST /unban", action(people.Unban, "/people"))
	mux.HandleFunc("POST /rooms/{code}/organiser", d.handOver)
	mux.HandleFunc("POST /close", action(func(code string) error {
		venues.Close(code)
		return nil
	}, "/"))
	return guard(password, http.NewCrossOriginProtection().Handler(mux))
}

func guard(password string, next http.Handler) http.Handler {
	want := sha256.Sum256([]byte(password))
	guesses := rate.NewLimiter(rate.Every(time.Second), 20)
	return http.HandlerFunc(func(w http.ResponseWriter, q *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'self'; form-action 'self'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		_, given, tried := q.BasicAuth()
		got := sha256.Sum256([]byte(given))
		switch {
		case guesses.Tokens() < 1:
			http.Error(w, "Too many wrong passwords. Wait a moment.", http.StatusTooManyRequests)
		case subtle.ConstantTimeCompare(got[:], want[:]) != 1:
			if tried {
				guesses.Allow()
			}
			w.Header().Set("WWW-Authenticate", `Basic realm="Linklings relay", charset="UTF-8"`)
			http.Error(w, "Give any user name, and DASHBOARD_PASSWORD.", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, q)
		}
	})
}

func action(act func(target string) error, back string) http.HandlerFunc {
	return func(w http.ResponseWriter, q *http.Request) {
		if err := act(q.PostFormValue("target")); err != nil {
			http.Error(w, "That could not be done: "+err.Error(), http.StatusInternalServerError)
			return
		}
		http.Redirect(w, q, back, http.StatusSeeOther)
	}
}
