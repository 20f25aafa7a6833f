// Package ics writes tournaments as an iCalendar file (RFC 5545), for the game and the pages alike.
package ics

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"linklings/online/protocol"
)

// Extension and ContentType name the format.
const Extension, ContentType = ".ics", "text/calendar; charset=utf-8"

// Event is a tournament with a start time.
type Event struct {
	Title, Description string
	// Link may be "".
	Link     string
	Settings protocol.Settings
}

// File gives a calendar of events, each with an alarm. made is when they were announced, or now.
func File(made time.Time, events ...Event) []byte {
	var out lines
	out.add("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Linklings//Tournaments//EN")
	for _, e := range events {
		out.addEvent(made, e)
	}
	out.add("END:VCALENDAR")
	return out.Bytes()
}

type lines struct{ bytes.Buffer }

func (out *lines) addEvent(made time.Time, e Event) {
	starts, length := e.Settings.Starts.Wall(), time.Hour // a guess, unless it has a fixed time
	if e.Settings.Duration > 0 {
		length = time.Duration(e.Settings.Duration) * time.Second
	}
	// The id holds no code, and is the same wherever the file came from.
	id := sha256.Sum256([]byte(stamp(starts) + e.Title))
	out.add("BEGIN:VEVENT", fmt.Sprintf("UID:%x@linklings", id[:16]), "DTSTAMP:"+stamp(made),
		"DTSTART:"+stamp(starts), "DTEND:"+stamp(starts.Add(length)),
		"SUMMARY:"+text(e.Title), "DESCRIPTION:"+text(strings.TrimSpace(e.Description+"\n"+e.Link)))
	if e.Link != "" {
		out.add("URL:" + printable(e.Link))
	}
	out.add("BEGIN:VALARM", "ACTION:DISPLAY", "DESCRIPTION:"+text(e.Title),
		fmt.Sprintf("TRIGGER:-PT%dS", int(e.Settings.Notice().Seconds())), "END:VALARM", "END:VEVENT")
}

// add folds each line at 75 bytes, between characters.
func (out *lines) add(all ...string) {
	const longest = 75
	for _, line := range all {
		for len(line) > longest {
			cut := longest
			for !utf8.RuneStart(line[cut]) {
				cut--
			}
			out.WriteString(line[:cut] + "\r\n")
			line = " " + line[cut:]
		}
		out.WriteString(line + "\r\n")
	}
}

func stamp(t time.Time) string { return t.UTC().Format("20060102T150405Z") }

func text(s string) string {
	return printable(strings.NewReplacer(`\`, `\\`, ";", `\;`, ",", `\,`, "\n", `\n`).Replace(s))
}

func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, s)
}
