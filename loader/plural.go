package loader

import (
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// pluralMark follows the argument's name in {n, plural, one {# turn} other {# turns}}.
const pluralMark = "plural"

// formNames are CLDR's.
var formNames = [...]string{
	plural.Other: "other", plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many",
}

// A form is one way to word a count.
type form struct {
	when string // one of formNames, or = and a number
	text string
}

// cutBraces splits text round its first pair of braces, which may hold others.
func cutBraces(text string) (before, inside, after string, found bool) {
	before, rest, _ := strings.Cut(text, "{")
	depth := 0
	for i := range len(rest) {
		switch {
		case rest[i] == '{':
			depth++
		case rest[i] == '}' && depth == 0:
			return before, rest[:i], rest[i+1:], true
		case rest[i] == '}':
			depth--
		}
	}
	return text, "", "", false
}

// cutPlural tells whether text, which follows a brace, begins a plural, and of which argument.
func cutPlural(text string) (name, forms string, isPlural bool) {
	end := strings.IndexAny(text, ",{}")
	if end < 0 || text[end] != ',' {
		return "", "", false
	}
	rest, marked := strings.CutPrefix(strings.TrimSpace(text[end+1:]), pluralMark)
	forms, comma := strings.CutPrefix(strings.TrimSpace(rest), ",")
	return strings.TrimSpace(text[:end]), forms, marked && comma
}

// readForms also gives whatever follows the last form.
func readForms(text string) (forms []form, stray string) {
	for {
		when, words, after, found := cutBraces(text)
		if !found {
			return forms, strings.TrimSpace(text)
		}
		forms, text = append(forms, form{strings.TrimSpace(when), words}), after
	}
}

// chooseForm gives the form for exactly that number, or else the one that the language's rules ask for.
func chooseForm(forms []form, code, number string) (text string, found bool) {
	for _, wanted := range [...]string{"=" + number, formName(code, number), formNames[plural.Other]} {
		for _, f := range forms {
			if f.when == wanted {
				return f.text, true
			}
		}
	}
	return "", false
}

// formName applies a language's rules to a number as it is written, since 1 and 1.0 differ.
func formName(code, number string) string {
	whole, fraction, _ := strings.Cut(strings.TrimLeft(number, "+-"), ".")
	if _, err := strconv.ParseUint(whole+fraction, 10, 64); err != nil {
		return formNames[plural.Other]
	}
	digits := []byte(whole + fraction)
	for i := range digits {
		digits[i] -= '0'
	}
	return formNames[plural.Cardinal.MatchDigits(language.Make(code), digits, len(whole), len(fraction))]
}
