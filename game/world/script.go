package world

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// script is a parsed event script.
type script struct {
	scope string // the map or script id that short text keys belong to
	lines []line
}

// line is one command; an "if" holds its branches.
type line struct {
	number    int
	verb      string
	args      []string
	when      condition
	then, els []line
	choice    string // of a gift: see offer
}

// signatures gives the kinds of each verb's arguments. "?" marks an optional one
// and "*" any number of them.
var signatures = map[string]string{
	"stop":    "",
	"heal":    "",
	"nursery": "",
	"boxes":   "",
	"link":    "",
	"relearn": "",
	"rename":  "",
	"credits": "roll? music? backdrop?",
	"save":    "",
	"shake":   "",
	"say":     "text text*",
	"tell":    "text text*",
	"ask":     "text",
	"choose":  "text label label label*",
	"as":      "person mood?",
	"set":     "flag number?",
	"add":     "flag number",
	"clear":   "flag flag*",
	"toggle":  "flag flag*",
	"give":    "item count?",
	"take":    "item count?",
	"money":   "number",
	"gift":    "species level gear*",
	"wild":    "species level gear*",
	"swap":    "species species",
	"badge":   "badge",
	"tower":   "tower",
	"records": "tower",
	"shop":    "shop",
	"music":   "music?",
	"sound":   "sound",
	"fade":    "fade",
	"fight":   "trainer",
	"spar":    "trainer",
	"move":    "who stride stride*",
	"walk":    "who who",
	"place":   "who who",
	"face":    "who aim",
	"emote":   "who emote",
	"hide":    "thing thing*",
	"show":    "thing thing*",
	"warp":    "place direction?",
	"wait":    "count",
	"picture": "picture?",
	"camera":  "subject count?",
	"pan":     "who count",
	"light":   "colour percent?",
	"glow":    "who colour?",
	"emit":    "emitter source? particle?",
	"gather":  "who extra extra*",
	"caption": "caption?",
	"sync":    "ticks",
	"chorus":  "",
	"honour":  "",
	"fame":    "",
	"cry":     "species",
	"run":     "script",
	"call":    "word word*",

	"award":     "reward",
	"rewards":   "",
	"guest":     "",
	"guestbook": "",
}

// unknownVerb is a line that starts with no command.
type unknownVerb string

func (verb unknownVerb) Error() string { return fmt.Sprintf("unknown command %q", string(verb)) }

// kinds pairs each argument of a line with its kind.
func (l line) kinds() ([]string, error) {
	sign, ok := signatures[l.verb]
	if !ok {
		return nil, unknownVerb(l.verb)
	}
	var kinds []string
	for want := range strings.FieldsSeq(sign) {
		kind, left := strings.TrimRight(want, "?*"), len(l.args)-len(kinds)
		switch {
		case strings.HasSuffix(want, "*"):
			kinds = append(kinds, slices.Repeat([]string{kind}, left)...)
		case left > 0:
			kinds = append(kinds, kind)
		case kind == want:
			return nil, fmt.Errorf("too few words for: %s %s", l.verb, strings.ToUpper(sign))
		}
	}
	if len(kinds) < len(l.args) {
		return nil, fmt.Errorf("too many words for: %s %s", l.verb, strings.ToUpper(sign))
	}
	return kinds, nil
}

// numberAt reads an argument that has been checked, or gives a default.
func (l line) numberAt(i, otherwise int) int {
	if i >= len(l.args) {
		return otherwise
	}
	n, _ := strconv.Atoi(l.args[i])
	return n
}

// parseScript reads commands, one to a line or with ";" between them. Empty
// text gives nil.
func parseScript(scope, text string) (*script, error) {
	var p parser
	for i, row := range strings.Split(text, "\n") {
		row, _, _ = strings.Cut(row, "#")
		for part := range strings.SplitSeq(row, ";") {
			if words := strings.Fields(part); len(words) > 0 {
				p.rest = append(p.rest, line{number: i + 1, verb: words[0], args: words[1:]})
			}
		}
	}
	if len(p.rest) == 0 {
		return nil, nil
	}
	lines, closer, err := p.block()
	if err == nil && closer.verb != "" {
		err = fmt.Errorf("line %d: %q has no \"if\"", closer.number, closer.verb)
	}
	if err != nil {
		return nil, err
	}
	markChoices(lines, "")
	return &script{scope, lines}, nil
}

type parser struct {
	rest  []line
	depth int // of branches
}

var errTooDeep = fmt.Errorf(`"if" and "elif" may go %d deep at most`, maxBranches)

// block reads up to an elif, else or end, and returns that line too.
func (p *parser) block() (lines []line, closer line, err error) {
	for len(p.rest) > 0 {
		l := p.rest[0]
		p.rest = p.rest[1:]
		switch l.verb {
		case "elif":
			return lines, l, nil
		case "else", "end":
			if len(l.args) > 0 {
				return nil, l, fmt.Errorf("line %d: %q stands alone", l.number, l.verb)
			}
			return lines, l, nil
		case "if":
			if l, err = p.branch(l); err != nil {
				return nil, l, err
			}
		default:
			if _, err := l.kinds(); err != nil {
				return nil, l, fmt.Errorf("line %d: %w", l.number, err)
			}
		}
		lines = append(lines, l)
	}
	return lines, line{}, nil
}

func (p *parser) branch(l line) (_ line, err error) {
	if len(l.args) == 0 {
		return l, fmt.Errorf("line %d: %q needs a condition", l.number, l.verb)
	}
	if p.depth == maxBranches {
		return l, fmt.Errorf("line %d: %w", l.number, errTooDeep)
	}
	p.depth++
	defer func() { p.depth-- }()
	l.verb = "if"
	if l.when, err = parseCondition(l.args); err != nil {
		return l, fmt.Errorf("line %d: %w", l.number, err)
	}
	var closer line
	if l.then, closer, err = p.block(); err != nil {
		return l, err
	}
	switch closer.verb {
	case "elif":
		next, err := p.branch(closer)
		l.els = []line{next}
		return l, err
	case "else":
		l.els, closer, err = p.block()
	}
	if err == nil && closer.verb != "end" {
		err = fmt.Errorf("line %d: \"if\" has no \"end\"", l.number)
	}
	return l, err
}

// each visits every line, those inside branches too.
func (s *script) each(visit func(line)) {
	var walk func([]line)
	walk = func(lines []line) {
		for _, l := range lines {
			visit(l)
			walk(l.then)
			walk(l.els)
		}
	}
	if s != nil {
		walk(s.lines)
	}
}

// textKey completes a short key, one without a dot.
func textKey(scope, key string) string {
	if strings.Contains(key, ".") {
		return key
	}
	return "talk." + scope + "." + key
}
