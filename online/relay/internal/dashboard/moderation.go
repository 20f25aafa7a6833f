package dashboard

import (
	"errors"
	"net/http"
	"strconv"

	"linklings/online/protocol"
	"linklings/online/relay/internal/talk"
)

// longestTerm is ten years, in minutes.
const longestTerm = 10 * 365 * 24 * 60

// Moderation is the operator's means to mute and ban, and the log of it.
type Moderation interface {
	// Identify gives whose a session is.
	Identify(id string) (talk.Identity, error)
	// Impose takes no minutes for a sanction that lasts until it is lifted.
	Impose(penalty protocol.Penalty, whom talk.Identity, minutes int) error
	Lift(place string, number int64) error
	BanAddress(id string) error
	Talk() *talk.Talk
}

func (d *dashboard) routeModeration(mux *http.ServeMux) {
	mux.HandleFunc("GET /moderation", d.page("moderation", d.moderation))
	mux.HandleFunc("POST /mute", d.impose(protocol.Mute))
	mux.HandleFunc("POST /ban", d.impose(protocol.Ban))
	mux.HandleFunc("POST /ban-address", action(d.people.BanAddress, "/people"))
	mux.HandleFunc("POST /lift", func(w http.ResponseWriter, q *http.Request) {
		action(func(target string) error {
			number, _ := strconv.ParseInt(target, 10, 64) // none is numbered 0
			return d.people.Lift(q.PostFormValue("place"), number)
		}, "/moderation")(w, q)
	})
}

func (d *dashboard) moderation(v *view, _ *http.Request) error {
	sanctions := d.people.Talk().Sanctions.All()
	v.Sanctions = cut(v, sanctions[min(v.skip(), len(sanctions)):])
	moreSanctions := v.More
	incidents, err := d.people.Talk().Incidents.Latest(v.skip(), pageSize+1)
	v.Incidents = cut(v, incidents)
	v.More = v.More || moreSanctions
	return err
}

// impose acts on a session or, so that leaving is no escape, on the person in an incident.
func (d *dashboard) impose(penalty protocol.Penalty) http.HandlerFunc {
	return func(w http.ResponseWriter, q *http.Request) {
		minutes, err := termOf(q.PostFormValue("minutes"))
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		whom, err := d.accused(q)
		if !failed(w, err) && !failed(w, d.people.Impose(penalty, whom, minutes)) {
			http.Redirect(w, q, "/moderation", http.StatusSeeOther)
		}
	}
}

func termOf(typed string) (int, error) {
	if typed == "" {
		return 0, nil
	}
	minutes, err := strconv.Atoi(typed)
	if err != nil || minutes < 1 || minutes > longestTerm {
		return 0, errors.New("give a whole number of minutes, or none for a sanction that lasts until it is lifted")
	}
	return minutes, nil
}

func (d *dashboard) accused(q *http.Request) (talk.Identity, error) {
	number, err := strconv.ParseInt(q.PostFormValue("incident"), 10, 64)
	if err != nil {
		return d.people.Identify(q.PostFormValue("target"))
	}
	incident, err := d.people.Talk().Incidents.Find(number)
	return incident.Whom, err
}
