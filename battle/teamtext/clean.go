package teamtext

import (
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const maxLine = 500 // bytes

// A line is one line of a team, without what a chat program or a forum added to it.
type line struct {
	number int // in the text, from 1
	text   string
}

const (
	timeOfDay = `\d{1,2}:\d\d(?::\d\d)?(?: ?[AaPp]\.? ?[Mm]\.?)?`
	date      = `\d{1,4}[-./]\d{1,2}[-./]\d{1,4}`
	stamp     = `(?:` + date + `(?:,? |T))?` + timeOfDay + `Z?(?:,? ` + date + `)?`
	tagName   = `(?:a|b|i|u|p|url|h[1-6]|em|strong|span|div|pre|code|quote|blockquote|spoiler|hide|details|list|ul|ol|li|size|color|font|center|indent)`
)

var (
	lineEnds    = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")
	punctuation = strings.NewReplacer(
		"‘", "'", "’", "'", "“", `"`, "”", `"`, "…", "...", "‐", "-", "‑", "-", "–", "-", "—", "-", "−", "-",
		"：", ":", "（", "(", "）", ")", "＠", "@", "／", "/", "［", "[", "］", "]", "\ufe0f", "")

	lineBreakTag = regexp.MustCompile(`(?i)<br ?/?>|</(?:p|li|div)>`)
	colourCode   = regexp.MustCompile(`\x1b\[[0-9;]*m`) // a terminal's
	entity       = regexp.MustCompile(`&#?\w+;`)
	escaped      = regexp.MustCompile(`\\([-*_#>=.()\[\]])`)
	// markup is BBCode, HTML and Markdown, wherever it stands.
	markup = regexp.MustCompile(`(?i)\[/?` + tagName + `(?:[= ][^\]]*)?\]|</?` + tagName + `(?: [^>]*)?>|\*\*|\|\|` + "|`+" + `|\\$|\(edited\)$`)
	link   = regexp.MustCompile(`\[([^\]]+)\]\(https?:[^) ]*\)`)
	// pictures are shown by name, as in ":smile:", or by address.
	pictures = regexp.MustCompile(`(?i)^(?::[a-z][\w/-]*: ?)+(?:$|\b)|\[img[^\]]*\].*?\[/img\]|<img [^>]*>`)
	// sender is who wrote a line, and when: "[10:31] Ann: ", "1/2/26, 10:31 - Ann: " or "<Ann> ".
	sender     = regexp.MustCompile(`^(?:(?:\[` + stamp + `\]|\(` + stamp + `\)|` + stamp + `(?: -)?) (?:<[^>]+> |[^:]{1,40}:(?: |$))?|>>> )`)
	bareSender = regexp.MustCompile(`^<[^> ]+> |^[^:]{1,40}: `)
	numbering  = regexp.MustCompile(`^#?\d{1,2}[.)] `)
	emphasised = regexp.MustCompile(`^(?:\*(\S.*)\*|_+(\S.*?)_+)$`)
	// emphasisedStart is a label or a creature's name, with more after it.
	emphasisedStart = regexp.MustCompile(`^(?:\*|_+)(\pL[^*_]*[:)])(?:\*|_+) `)
	// teamLine is the start of a line that could be no part of a nickname.
	teamLine = regexp.MustCompile(`^(?:[-•*] |\pL+: )`)
	fence    = regexp.MustCompile("^[> ]*(?:```|~~~)([A-Za-z]*)$")
)

// split cuts a text into lines, and drops invisible characters and odd spaces.
func split(text string) ([]line, error) {
	var lines []line
	number := 0
	for row := range strings.Lines(lineEnds.Replace(text)) {
		number++
		if !utf8.ValidString(row) || strings.ContainsRune(row, 0) {
			return nil, &Error{number, refuse("teamtext.encoding")}
		}
		for _, part := range lineBreakTag.Split(colourCode.ReplaceAllString(row, ""), -1) {
			part = tidy(entity.ReplaceAllStringFunc(part, html.UnescapeString))
			if len(part) > maxLine {
				return nil, &Error{number, refuse("teamtext.long_line")}
			}
			if part != "" {
				lines = append(lines, line{number, part})
			}
		}
	}
	return lines, nil
}

func tidy(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, punctuation.Replace(norm.NFC.String(text)))
	return strings.Join(strings.Fields(text), " ")
}

// unwrap takes quoting, markup and senders' names off the lines. A nickname may
// start with ">" or "Ann: " too, so those go only if other lines show them to be added.
func (p *parser) unwrap(lines []line) {
	quoted := false
	for _, l := range lines {
		quoted = quoted || l.text[0] == '>' && !strings.Contains(l.text, "(")
	}
	senders := map[string]bool{}
	for i, l := range lines {
		text := l.text
		if language := fence.FindStringSubmatch(text); language != nil && !p.species.has(language[1]) {
			text = ""
		}
		if quoted {
			text = strings.TrimLeft(text, "> ")
		}
		text = tidy(markup.ReplaceAllString(link.ReplaceAllString(text, "$1"), ""))
		text = tidy(pictures.ReplaceAllString(text, ""))
		// A time that a species follows is a nickname.
		if prefix := sender.FindString(text); prefix != "" && !strings.HasPrefix(text[len(prefix):], "(") {
			text = withoutSender(text, prefix)
		}
		if name := bareSender.FindString(text); name != "" && !p.labels.has(name) && teamLine.MatchString(text[len(name):]) {
			senders[name] = true
		}
		lines[i].text = text
	}
	for i, l := range lines {
		text := l.text
		if name := bareSender.FindString(text); senders[name] {
			text = text[len(name):]
		}
		text = emphasisedStart.ReplaceAllString(text, "$1 ")
		text = escaped.ReplaceAllString(emphasised.ReplaceAllString(text, "$1$2"), "$1")
		lines[i].text = numbering.ReplaceAllString(strings.TrimPrefix(text, "[*]"), "")
	}
}

// withoutSender cuts off a time and a name, but keeps a label that stands where the name would.
func withoutSender(text, prefix string) string {
	words := strings.Fields(prefix)
	if last := words[len(words)-1]; strings.HasSuffix(last, ":") && labels().has(last) {
		return text[strings.LastIndex(prefix, last):]
	}
	return text[len(prefix):]
}

// aside is a line that a chat program or a forum writes above a message, or one that is struck out.
var aside = regexp.MustCompile(`(?i)` + stamp + `\]?$|\b(?:wrote|said):$|~~.+~~`)
