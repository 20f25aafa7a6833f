package relay

import (
	"linklings/battle"
	"linklings/online/relay/internal/refereed"
	"linklings/online/relay/internal/regular"
)

// openCalendar needs the venues restored.
func (r *Relay) openCalendar() (err error) {
	var editions []battle.Profile
	for _, e := range r.editions {
		editions = append(editions, e.Profile)
	}
	r.calendar, err = regular.Load(r.venues, r.dialects[refereed.Name], editions)
	if err == nil {
		r.calendar.OpenDue()
	}
	return err
}
