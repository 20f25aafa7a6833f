// Package teamtext reads and writes teams as text, in the layout that players
// of battle simulators paste to each other. docs/teams.md describes it.
package teamtext

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"linklings/battle"
)

// What a creature has when its text does not say.
const (
	defaultLevel = battle.MaxLevel
	fullEVs      = 252
)

// Team is one team of a text.
type Team struct {
	Name      string // from its title line, if it has one
	Creatures []battle.Creature
	// Skipped lists the lines, counted from 1, that spoke of mechanics that
	// this game lacks.
	Skipped []int
	Notices []Notice
}

// A Notice tells of something on a line that was not taken just as written.
type Notice struct {
	Line int // from 1
	Key  string
	Args []string
}

// Report words all that was left out of some teams or changed, in the order of their text.
func Report(teams []Team, words Words) []string {
	var notices []Notice
	var report, skipped []string
	for _, team := range teams {
		notices = append(notices, team.Notices...)
		for _, line := range team.Skipped {
			skipped = append(skipped, strconv.Itoa(line))
		}
	}
	slices.SortStableFunc(notices, func(a, b Notice) int { return a.Line - b.Line })
	for _, n := range notices {
		report = append(report, words.Text("teamtext.line", "line", strconv.Itoa(n.Line), "cause", words.Text(n.Key, n.Args...)))
	}
	if skipped != nil {
		report = append(report, words.Text("teamtext.skipped", "lines", strings.Join(skipped, ", ")))
	}
	return report
}

// Read returns a file's text for [Parse], in whichever form of Unicode its byte
// order mark names. It stops just past the most that Parse takes.
func Read(file io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxSize+1))
	return string(text), err
}

// Words is a catalogue, which has names at species.ID, move.ID, item.ID and type.ID.
type Words interface {
	Text(key string, args ...string) string
}

// Error is a fault on one line of a text. Cause has a Message method.
type Error struct {
	Line  int // from 1
	Cause error
}

func (e *Error) Error() string { return "line " + strconv.Itoa(e.Line) + ": " + e.Cause.Error() }

func (e *Error) Unwrap() error { return e.Cause }

// A problem is a cause, as a catalogue key and its arguments.
type problem struct {
	key  string
	args []string
}

func refuse(key string, args ...string) error { return &problem{key, args} }

func (p *problem) Error() string { return strings.Join(append([]string{p.key}, p.args...), " ") }

func (p *problem) Message() (key string, args []string) { return p.key, p.args }
