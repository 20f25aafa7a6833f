package ics

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"linklings/online/protocol"
)

func TestAnEventHasItsTimesAndItsTextStaysText(t *testing.T) {
	starts := time.Date(2027, 3, 5, 19, 30, 0, 0, time.FixedZone("", 3600))
	file := string(File(starts, Event{
		Title: "a;b,c\\\r\nEND:VEVENT " + strings.Repeat("さ", 40), Link: "https://relay.example/t/X\r\nBEGIN:VTODO",
		Settings: protocol.Settings{Starts: protocol.Time(starts.UnixMilli()), Duration: 5400, CheckIn: 300},
	}))
	for line := range strings.SplitSeq(file, "\r\n") {
		if len(line) > 75 || !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n") || strings.HasPrefix(line, "BEGIN:VTODO") {
			t.Errorf("the line %q cannot be in a calendar", line)
		}
	}
	unfolded := strings.ReplaceAll(file, "\r\n ", "")
	for _, want := range []string{
		"DTSTART:20270305T183000Z", "DTEND:20270305T200000Z", "TRIGGER:-PT900S", "END:VEVENT",
		`SUMMARY:a\;b\,c\\\nEND:VEVENT ` + strings.Repeat("さ", 40),
	} {
		if strings.Count(unfolded, "\r\n"+want+"\r\n") != 1 {
			t.Errorf("%s is not one line of\n%s", want, unfolded)
		}
	}
}
