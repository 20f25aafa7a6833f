package relay

import (
	"net/http"

	"linklings/online/relay/internal/pages"
)

// pages serves all that a browser is shown without the game.
func (r *Relay) pages() http.Handler {
	return pages.New(pages.Config{
		Venues: r.venues, History: r.history, Browser: r.browser, Log: r.log, Replay: r.replay,
		Visitor: r.pageVisitor, GuessesSpent: r.guesses.spent, WrongGuess: r.guesses.miss,
	})
}

func (r *Relay) pageVisitor(q *http.Request) pages.Visitor {
	secure := q.TLS != nil || q.Header.Get("X-Forwarded-Proto") == "https"
	return pages.Visitor{Address: addressOf(q.RemoteAddr), Secure: secure, Pin: r.pin}
}
