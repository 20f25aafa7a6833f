package document

import (
	"iter"
	"strings"
)

// tokens splits TOML into strings, comments, bare words and single marks.
func tokens(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text != "" {
			size := tokenSize(text)
			if text[0] != ' ' && text[0] != '\t' && !yield(text[:size]) {
				return
			}
			text = text[size:]
		}
	}
}

func tokenSize(text string) int {
	switch text[0] {
	case '"', '\'':
		return stringSize(text)
	case '#':
		comment, _, _ := strings.Cut(text, "\n")
		return len(comment)
	}
	for i := range len(text) {
		switch text[i] {
		case ' ', '\t', '\n', '#', '"', '\'', '[', ']', '{', '}', ',', '.', '=':
			return max(i, 1)
		}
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
		} else if text[i] == quote[0] && strings.HasPrefix(text[i:], quote) {
			// A long string may end in quotes of its own.
			return len(text) - len(strings.TrimLeft(text[i:], text[:1]))
		}
	}
	return len(text)
}
