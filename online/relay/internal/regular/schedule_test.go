package regular

import (
	"testing"
	"time"
)

func TestAScheduleKeepsToTheLocalClock(t *testing.T) {
	for name, c := range map[string]struct {
		schedule Schedule
		times    []string // in UTC, each the next after the one before
	}{
		"weekly, into summer": {Schedule{Weekly: true, Weekday: time.Friday, Hour: 19, Minute: 30, Zone: "Europe/Madrid"},
			[]string{"2027-03-20 00:00", "2027-03-26 18:30", "2027-04-02 17:30"}},
		"daily, into winter": {Schedule{Hour: 20, Zone: "America/Chicago"},
			[]string{"2027-11-06 02:00", "2027-11-07 01:00", "2027-11-08 02:00"}},
		"a skipped time in the west": {Schedule{Hour: 2, Minute: 30, Zone: "America/New_York"},
			[]string{"2027-03-13 07:30", "2027-03-14 07:30", "2027-03-15 06:30"}},
		"a skipped time in the east": {Schedule{Hour: 2, Minute: 30, Zone: "Australia/Sydney"},
			[]string{"2027-10-01 16:30", "2027-10-02 16:30", "2027-10-03 15:30"}},
		"a time that comes twice is kept once": {Schedule{Hour: 2, Minute: 30, Zone: "Europe/Madrid"},
			[]string{"2027-10-30 00:30", "2027-10-31 00:30", "2027-11-01 01:30"}},
		"a weekday that is another in UTC": {Schedule{Weekly: true, Weekday: time.Sunday, Hour: 9, Zone: "Pacific/Auckland"},
			[]string{"2027-03-27 20:00", "2027-04-03 21:00"}},
	} {
		const layout = "2006-01-02 15:04"
		at, _ := time.Parse(layout, c.times[0])
		for _, want := range c.times[1:] {
			at = c.schedule.Next(at)
			if got := at.UTC().Format(layout); got != want {
				t.Errorf("%s: got %s, want %s", name, got, want)
			}
		}
	}
}
