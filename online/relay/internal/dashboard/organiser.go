package dashboard

import (
	"net/http"
	"net/url"

	"linklings/online/relay/internal/venue"
)

// handOver makes a member of a tournament its organiser.
func (d *dashboard) handOver(w http.ResponseWriter, q *http.Request) {
	code, id, err := q.PathValue("code"), q.PostFormValue("target"), venue.ErrGone
	d.venues.Visit(code, func(v *venue.Venue) { err = v.Entrust(id) })
	if err != nil {
		http.Error(w, "That could not be done: "+err.Error(), http.StatusNotFound)
		return
	}
	http.Redirect(w, q, "/rooms/"+url.PathEscape(code), http.StatusSeeOther)
}
