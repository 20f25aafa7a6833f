package widgets

import (
	"fmt"
	"strconv"
	"time"

	"linklings/game"
	"linklings/online/protocol"
)

// A reading is what the player's clocks show, held as if it were UTC.

const day = 24 * time.Hour

func readingAt(at time.Time) time.Time { return at.UTC().Add(zoneOffset(at)) }

func momentOf(reading time.Time) time.Time {
	return reading.Add(-zoneOffset(reading.Add(-zoneOffset(reading))))
}

func today() time.Time { return readingAt(time.Now()).Truncate(day) }

func dateText(f *game.Frame, reading time.Time) string {
	switch reading.Truncate(day).Sub(today()) {
	case 0:
		return f.T("online.when.today")
	case day:
		return f.T("online.when.tomorrow")
	}
	return f.T("online.when.date", "weekday", strconv.Itoa(int(reading.Weekday())), "day", strconv.Itoa(reading.Day()), "month", strconv.Itoa(int(reading.Month())))
}

// WhenText words a moment in the player's own zone.
func WhenText(f *game.Frame, at protocol.Time) string {
	reading := readingAt(at.Wall())
	return f.T("online.when.at", "date", dateText(f, reading), "time", reading.Format("15:04"))
}

// ZoneText names the player's zone at a moment, as UTC+01:00.
func ZoneText(at protocol.Time) string {
	return at.Wall().In(time.FixedZone("", int(zoneOffset(at.Wall()).Seconds()))).Format("UTC-07:00")
}

// EditStart adds the rows that set a start time, or none.
func EditStart(f *game.Frame, c *game.Column, starts *protocol.Time) {
	const minuteStep = 5
	timed := *starts != 0
	if c.Toggle(f.T("online.when.timed"), &timed) {
		*starts = 0
		if timed {
			*starts = protocol.Time(momentOf(readingAt(time.Now().Add(75 * time.Minute)).Truncate(time.Hour)).UnixMilli())
		}
	}
	if !timed {
		return
	}
	var dates, hours, minutes []string
	for ahead := time.Duration(0); ahead < protocol.FurthestStart; ahead += day {
		dates = append(dates, dateText(f, today().Add(ahead)))
	}
	for h := range 24 {
		hours = append(hours, fmt.Sprintf("%02d", h))
	}
	for m := 0; m < 60; m += minuteStep {
		minutes = append(minutes, fmt.Sprintf("%02d", m))
	}
	reading := readingAt(starts.Wall())
	date, hour, minute := int(reading.Sub(today())/day), reading.Hour(), reading.Minute()/minuteStep
	dateChanged := c.Choice(f.T("online.when.day"), dates, &date)
	hourChanged := c.Choice(f.T("online.when.hour"), hours, &hour)
	if c.Choice(f.T("online.when.minute"), minutes, &minute) || dateChanged || hourChanged {
		chosen := today().AddDate(0, 0, date).Add(time.Duration(hour)*time.Hour + time.Duration(minute*minuteStep)*time.Minute)
		moment := momentOf(chosen)
		if moment.Equal(starts.Wall()) { // the clocks skip the hour that was stepped to
			moment = momentOf(chosen.Add(chosen.Sub(reading)))
		}
		*starts = protocol.Time(moment.UnixMilli())
	}
	if starts.Wall().Before(time.Now()) {
		c.Warn(f.T("online.when.past"))
	}
}
