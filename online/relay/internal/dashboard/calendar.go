package dashboard

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"linklings/battle"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/online/relay/internal/regular"
)

// calendarView is the regular events, and the form that adds one.
type calendarView struct {
	Events []regular.Event
	// Typed is what the form holds, and Problem why that was refused.
	Typed   url.Values
	Problem string

	editions []string
}

// A choice is a list in the form, whose first option is its default.
type choice struct {
	Name, Label, Chosen string
	Options             []string
}

const everyDay = "Every day"

func days() []string {
	return []string{everyDay, "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}
}

// Choices gives the lists in one part of the form.
func (c calendarView) Choices(part string) []choice {
	choices := map[string][]choice{
		"when": {{Name: "day", Label: "Day", Options: days()}},
		"play": {
			{Name: "edition", Label: "Edition", Options: c.editions},
			{Name: "format", Label: "Format", Options: []string{"arena", "swiss", "single", "double", "roundrobin"}},
			{Name: "sheets", Label: "Team sheets", Options: []string{"preview", "closed", "open"}},
			{Name: "size", Label: "Team size", Options: strings.Fields("any 1 2 3 4 5 6")},
			{Name: "level", Label: "All at level", Options: []string{"50", "100"}},
		},
		"arena": {{Name: "minutes", Label: "Minutes", Options: strings.Fields("60 10 15 20 30 45 90 120 180")}},
		"rounds": {
			{Name: "bestOf", Label: "Best of", Options: strings.Fields("1 3 5")},
			{Name: "checkIn", Label: "Minutes to check in", Options: strings.Fields("10 none 2 5 15 30")},
			{Name: "rounds", Label: "Swiss rounds", Options: strings.Fields("auto 1 2 3 4 5 6 7 8 9 10 11 12")},
			{Name: "cut", Label: "Swiss top cut", Options: strings.Fields("none 2 4 8 16 32")},
		},
	}[part]
	for i := range choices {
		choices[i].Chosen = c.Typed.Get(choices[i].Name)
	}
	return choices
}

// showCalendar starts the form in the zone of the last event.
func (d *dashboard) showCalendar(v *view, q *http.Request) error {
	v.Calendar.Events, v.Calendar.Typed = d.calendar.Events(), q.PostForm
	for _, profile := range d.calendar.Editions {
		v.Calendar.editions = append(v.Calendar.editions, profile.Edition)
	}
	if events := v.Calendar.Events; len(q.PostForm) == 0 && len(events) > 0 {
		v.Calendar.Typed = url.Values{"zone": {events[len(events)-1].Schedule.Zone}}
	}
	return nil
}

// addEvent shows a form that is refused again, as it was filled in.
func (d *dashboard) addEvent(w http.ResponseWriter, q *http.Request) {
	event, err := readEvent(q)
	if err == nil {
		err = d.calendar.Add(event)
	}
	if err == nil {
		http.Redirect(w, q, "/calendar", http.StatusSeeOther)
		return
	}
	d.page("calendar", func(v *view, q *http.Request) error {
		v.Calendar.Problem, v.status = err.Error(), http.StatusBadRequest
		return d.showCalendar(v, q)
	})(w, q)
}

func readEvent(q *http.Request) (e regular.Event, err error) {
	number := func(name string) int {
		typed := q.PostFormValue(name)
		n, unreadable := strconv.ParseUint(typed, 10, 16)
		if unreadable != nil && !slices.Contains([]string{"", "any", "auto", "none"}, typed) {
			err = fmt.Errorf("%s must be a number", name)
		}
		return int(n)
	}
	e.Name, e.Edition = strings.TrimSpace(q.PostFormValue("name")), q.PostFormValue("edition")
	e.Rule = battle.Rule{PartySize: number("size"), ForceLevel: cmp.Or(number("level"), 50)}
	e.Settings = protocol.Settings{
		Format: bracket.Format(q.PostFormValue("format")), Sheets: battle.Sheets(q.PostFormValue("sheets")), Duration: 60 * number("minutes"),
		BestOf: number("bestOf"), CheckIn: 60 * number("checkIn"), Rounds: number("rounds"), Cut: number("cut"),
	}.ForFormat().WithDefaults()
	day := slices.Index(days(), cmp.Or(q.PostFormValue("day"), everyDay))
	at, unreadable := time.Parse("15:04", q.PostFormValue("time"))
	if day < 0 || unreadable != nil {
		return e, errors.New("give a day, and a time such as 19:30")
	}
	e.Schedule = regular.Schedule{
		Weekly: day > 0, Weekday: time.Weekday(day % 7), Hour: at.Hour(), Minute: at.Minute(), Zone: strings.TrimSpace(q.PostFormValue("zone")),
	}
	return e, err
}
