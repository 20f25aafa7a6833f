package relay

import (
	"net/http"

	"linklings/online/protocol"
	"linklings/online/relay/internal/dashboard"
	"linklings/online/relay/internal/talk"
)

// operator is the dashboard's hold on the relay's people.
type operator struct{ r *Relay }

func (r *Relay) dashboard(config Dashboard) http.Handler {
	return dashboard.New(config.Password, r.venues, r.calendar, operator{r}, dashboard.ReplayFiles{Encode: config.EncodeReplay, Extension: config.ReplayExtension})
}

func (o operator) Connections() int { return o.r.Census().Connections }

func (o operator) People() []dashboard.Person {
	var people []dashboard.Person
	for _, s := range o.r.sessions.list() {
		s.mu.Lock()
		people = append(people, dashboard.Person{Person: s.Person, Dialect: s.DialectName, Address: s.address, Online: s.connection != nil})
		s.mu.Unlock()
	}
	return people
}

func (o operator) Kick(id string) error {
	if s := o.r.sessions.withID(id); s != nil {
		o.note(talk.Kicking, id)
		o.r.expel(s, protocol.Kicked)
	}
	return nil
}

func (o operator) BanAddress(id string) error {
	if s := o.r.sessions.withID(id); s != nil {
		return o.r.banAddress(s)
	}
	return nil
}

func (o operator) Unban(subject string) error { return o.r.unban(subject) }
