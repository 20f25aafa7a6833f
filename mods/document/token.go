package document

import (
	"iter"
	"strings"
)

const maxNesting = 32

// tokens splits TOML into strings, comments, bare words and single marks.
func tokens(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text = strings.TrimLeft(text, " \t"); text != ""; {
			size := tokenSize(text)
			if !yield(text[:size]) {
				return
			}
			text = strings.TrimLeft(text[size:], " \t")
		}
	}
}

func tokenSize(text string) int {
	ends := " \t\n#\"'[]{},.="
	switch text[0] {
	case '"', '\'':
		return stringSize(text)
	case '#':
		ends = "\n"
	}
	if end := strings.IndexAny(text, ends); end >= 0 {
		return max(end, 1)
	}
	return len(text)
}

func stringSize(text string) int {
	quote := text[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		quote = triple
	}
	for i := len(quote); i < len(text); i++ {
		if text[i] == '\\' && text[0] == '"' {
			i++
		} else if strings.HasPrefix(text[i:], quote) {
			// A long string may end in quotes of its own.
			return len(text) - len(strings.TrimLeft(text[i:], text[:1]))
		}
	}
	return len(text)
}

// tooDeep gives the line on which nesting passes all reason, or 0. The TOML
// library takes minutes and gigabytes over such a file.
func tooDeep(text string) int {
	line, brackets, dots := 1, 0, 0
	for token := range tokens(text) {
		switch line += strings.Count(token, "\n"); token {
		case "[", "{":
			brackets++
		case "]", "}":
			brackets--
		case ".":
			dots++
		case "=", ",", "\n":
			dots = 0
		}
		if brackets+dots > maxNesting {
			return line
		}
	}
	return 0
}
