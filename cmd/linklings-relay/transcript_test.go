package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestTranscripts plays each file in testdata against the plain port. "A> line"
// is sent by A; ">AB line" must be the next that A and B each get, byte for
// byte; "A!" cuts A's socket; "NAME = text" defines {NAME}. In a line that is
// expected, $name stands for one value throughout, and ... for anything.
func TestTranscripts(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("testdata/*.transcript")
	equal(t, "transcripts", len(paths), 3)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(path)
			must(t, err)
			s := script{t, launch(t, relayCommand(t.TempDir(), "", "--plain-listen", "127.0.0.1:0")), map[rune]*caller{}, map[string]string{}}
			s.play(string(text))
		})
	}
}

type script struct {
	t       *testing.T
	relay   *process
	callers map[rune]*caller
	values  map[string]string
}

func (s script) play(text string) {
	for line := range strings.Lines(text) {
		head, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		rest = regexp.MustCompile(`\{[A-Z]+\}|\$[a-z0-9]+`).ReplaceAllStringFunc(rest, func(name string) string {
			if value, known := s.values[name]; known {
				return value
			}
			return name
		})
		switch {
		case head == "" || head == "#":
		case strings.HasPrefix(rest, "= "):
			// A file cannot hold a name cut in the middle of a character.
			s.values["{"+head+"}"] = strings.ReplaceAll(rest[2:], `\xc3`, "\xc3")
		case head[0] == '>':
			for _, who := range head[1:] {
				s.expect(who, rest)
			}
		case head[1] == '!':
			must(s.t, s.callers[rune(head[0])].Close())
			delete(s.callers, rune(head[0]))
		default:
			if s.callers[rune(head[0])] == nil {
				s.callers[rune(head[0])] = s.relay.call(true)
			}
			s.callers[rune(head[0])].say(rest)
		}
	}
}

// expect passes over pings, and lobby changes unless it is waiting for one,
// since those keep no order with the rest.
func (s script) expect(who rune, want string) {
	got := s.callers[who].next(func(name string) bool {
		return name != "ping" && (name != "lobby_delta" && name != "lobby_list" || strings.Contains(want, name))
	})
	pattern := regexp.QuoteMeta(strings.ToValidUTF8(want, "?"))
	pattern = regexp.MustCompile(`\\\$([a-z0-9]+)`).ReplaceAllString(pattern, `(?P<$1>[\w]+)`)
	matcher := regexp.MustCompile("^" + strings.ReplaceAll(pattern, `\.\.\.`, ".*") + "$")
	found := matcher.FindStringSubmatch(strings.ReplaceAll(got, "\xc3\"", `?"`))
	if found == nil {
		s.t.Fatalf("%c got\n%s\nwant\n%s", who, got, want)
	}
	for i, name := range matcher.SubexpNames()[1:] {
		if value, known := s.values["$"+name]; known && value != found[i+1] {
			s.t.Fatalf("%c got $%s as %s, not %s", who, name, found[i+1], value)
		}
		s.values["$"+name] = found[i+1]
	}
}
