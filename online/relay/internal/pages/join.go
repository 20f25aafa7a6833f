package pages

import (
	"strings"

	"linklings/online/relay/internal/play"
)

// joinPage is the same for every invite: the code and the pin are in the link's
// fragment, which only the page's script sees.
type joinPage struct {
	// PlayLink is "" if the relay has no game for browsers.
	PlayLink string
	Watch    bool
	Pin      string
	HowToAdd string
}

func (s *Site) join(q request) (*answer, error) {
	body := joinPage{Watch: q.query.Has("watch"), Pin: q.pin, HowToAdd: strings.ReplaceAll(play.HowToAdd, "`", `"`)}
	switch {
	case !s.Browser.Present():
	case body.Watch:
		body.PlayLink = "/play?watch=1" + q.invite("")
	default:
		body.PlayLink = "/play" + q.invite("")
	}
	return s.show(q, page{
		Template: "join", Title: "You're invited", Body: body,
		Description: "Join a game of Linklings. You need no account and no save: rent a team and play.",
	})
}
