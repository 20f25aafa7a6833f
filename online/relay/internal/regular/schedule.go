package regular

import (
	"errors"
	"fmt"
	"time"
	_ "time/tzdata" // Windows and small containers have no zones of their own
)

// Schedule is a time on the clocks of one place, each day or each week.
type Schedule struct {
	Weekly  bool         `json:"weekly,omitempty"`
	Weekday time.Weekday `json:"weekday,omitempty"`
	Hour    int          `json:"hour"`
	Minute  int          `json:"minute"`
	// Zone is a name such as Europe/Madrid.
	Zone string `json:"zone"`
}

func (s Schedule) check() error {
	// "Local" and "" would be whatever the machine is set to.
	if _, err := time.LoadLocation(s.Zone); err != nil || s.Zone == "" || s.Zone == "Local" {
		return errors.New("the time zone must be a name such as Europe/Madrid, America/Chicago or UTC")
	}
	if s.Hour < 0 || s.Hour > 23 || s.Minute < 0 || s.Minute > 59 || s.Weekday < time.Sunday || s.Weekday > time.Saturday {
		return errors.New("there is no such day or time")
	}
	return nil
}

func (s Schedule) String() string {
	days := "Every day"
	if s.Weekly {
		days = s.Weekday.String() + "s"
	}
	return fmt.Sprintf("%s at %02d:%02d, %s", days, s.Hour, s.Minute, s.Zone)
}

func (s Schedule) location() *time.Location {
	zone, _ := time.LoadLocation(s.Zone) // it has been checked
	return zone
}

// Next gives the first time that is after another.
func (s Schedule) Next(after time.Time) time.Time {
	zone := s.location()
	year, month, day := after.In(zone).Date()
	for day--; ; day++ { // yesterday's may have been put off past midnight
		reading := time.Date(year, month, day, s.Hour, s.Minute, 0, 0, time.UTC)
		at := whenClocksRead(reading, zone)
		if at.After(after) && (!s.Weekly || reading.Weekday() == s.Weekday) {
			return at
		}
	}
}

// whenClocksRead gives the first of a time that comes twice, and for one that is
// skipped, the time that it would have been. time.Date promises neither.
func whenClocksRead(reading time.Time, zone *time.Location) time.Time {
	offset := func(at time.Time) time.Duration {
		_, seconds := at.In(zone).Zone()
		return time.Duration(seconds) * time.Second
	}
	before, after := offset(reading.AddDate(0, 0, -1)), offset(reading.AddDate(0, 0, 1))
	byOld, byNew := reading.Add(-before), reading.Add(-after)
	if offset(byOld) != before && offset(byNew) == after {
		return byNew.In(zone)
	}
	return byOld.In(zone)
}
