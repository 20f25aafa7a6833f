package sandbox

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"linklings/mods/document"
)

// gotoAlias stands for the name "goto", which gopher-lua reserves and Lua 5.1 does not.
const gotoAlias = "goto_9f2c41d7e5b8"

func realName(name string) string {
	if name == gotoAlias {
		return "goto"
	}
	return name
}

const (
	digits    = "0123456789"
	nameBytes = digits + "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\n\r", "\n", "\r", "\n")

// leading is the start of a text that has only some bytes.
func leading(text, bytes string) string { return text[:len(text)-len(strings.TrimLeft(text, bytes))] }

// normalize respells the tokens that gopher-lua's scanner would misread, and keeps each on its line.
func normalize(file, text string) (string, error) {
	text = lineEnds.Replace(text)
	rest := text
	if strings.HasPrefix(text, "#") { // as in "#!/usr/bin/lua"
		rest = text[len(firstLine(text)):]
	}
	var out strings.Builder
	for rest != "" {
		token, spelling, mistake := scan(rest)
		if mistake != "" {
			return "", &document.Fault{File: file, Line: 1 + strings.Count(text[:len(text)-len(rest)], "\n"), Reason: mistake}
		}
		out.WriteString(spelling)
		rest = rest[len(token):]
	}
	return out.String(), nil
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// scan reads the token that text starts with.
func scan(text string) (token, spelling, mistake string) {
	afterDashes, comment := strings.CutPrefix(text, "--")
	afterBracket, bracket := strings.CutPrefix(afterDashes, "[")
	switch {
	case bracket && strings.HasPrefix(strings.TrimLeft(afterBracket, "="), "["):
		return scanLong(text, comment)
	case comment:
		return firstLine(text), " ", ""
	case text[0] == '\f' || text[0] == '\v':
		return text[:1], " ", ""
	case text[0] == '"' || text[0] == '\'':
		return scanString(text)
	case leading(strings.TrimPrefix(text, "."), digits) != "":
		return scanNumber(text)
	}
	token = cmp.Or(leading(text, nameBytes), leading(text, "."), text[:1])
	if token == "goto" {
		return token, gotoAlias, ""
	}
	return token, token, ""
}

func scanLong(text string, comment bool) (token, spelling, mistake string) {
	_, afterBracket, _ := strings.Cut(text, "[")
	level, rest, _ := strings.Cut(afterBracket, "[")
	closing := "]" + level + "]"
	inside, after, closed := strings.Cut(rest, closing)
	token = text[:len(text)-len(after)]
	switch {
	case !closed:
		return "", "", fmt.Sprintf("this %.40s has no %.40s", text[:len(text)-len(rest)], closing)
	case comment:
		return token, " " + strings.Repeat("\n", strings.Count(inside, "\n")), ""
	}
	return token, token, ""
}

func scanString(text string) (token, spelling, mistake string) {
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case text[0]:
			return text[:i+1], text[:i+1], ""
		case '\\':
			i++
			if code := leading(text[i:min(i+3, len(text))], digits); len(code) == 3 && code > "255" {
				return "", "", fmt.Sprintf(`the escape \%s is past 255`, code)
			}
		}
	}
	return "", "", fmt.Sprintf("unfinished string near %.40q", firstLine(text))
}

func scanNumber(text string) (token, spelling, mistake string) {
	end := len(leading(text, digits+"."))
	if strings.HasPrefix(text[end:], "e") || strings.HasPrefix(text[end:], "E") {
		end += 1 + min(len(leading(text[end+1:], "+-")), 1)
	}
	token = text[:end+len(leading(text[end:], nameBytes))]
	n, ok := parseNumber(token)
	switch {
	case !ok:
		return "", "", fmt.Sprintf("malformed number near %.40q", token)
	case math.IsInf(n, 0):
		return token, " 1e999 ", ""
	}
	return token, " " + strconv.FormatFloat(n, 'g', -1, 64) + " ", ""
}
