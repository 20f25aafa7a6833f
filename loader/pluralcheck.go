//go:build !js

package loader

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"linklings/mods/document"
)

// formSamples gives, by name, each form that a language has, with the first numbers that take it.
func formSamples(code string) map[string][]string {
	const most, highest = 4, 200
	samples := map[string][]string{}
	for n := range highest {
		if name := formName(code, strconv.Itoa(n)); len(samples[name]) < most {
			samples[name] = append(samples[name], strconv.Itoa(n))
		}
	}
	for _, number := range []string{"1.5", "1000000"} { // some forms are only for such as these
		if name := formName(code, number); samples[name] == nil {
			samples[name] = []string{number}
		}
	}
	return samples
}

// formsOf lists a language's forms in CLDR's order.
func formsOf(code string) []string {
	samples, other := formSamples(code), formNames[0]
	used := slices.DeleteFunc(slices.Clone(formNames[1:]), func(name string) bool { return samples[name] == nil })
	return append(used, other)
}

// pluralProblems finds the plurals that are written wrongly, or have a form that is never chosen.
func (l *layer) pluralProblems() (problems []error) {
	for _, file := range l.textFiles {
		known := formsOf(languageOf(file))
		// The file has been read once already, so this walk cannot fail.
		_ = eachEntry(file, nil, file.Root, func(at document.Path, text string) error {
			if reason := pluralFault(text, known, 0); reason != "" && len(problems) < maxMistranslations {
				problems = append(problems, file.Faultf(at, "%s: %s", at, reason))
			}
			return nil
		})
	}
	return problems
}

func pluralFault(text string, known []string, depth int) string {
	for {
		_, rest, _ := strings.Cut(text, "{")
		_, _, isPlural := cutPlural(rest)
		_, inside, after, closed := cutBraces(text)
		switch {
		case !closed && isPlural:
			return "its plural lacks a closing }"
		case !closed:
			return ""
		case isPlural && depth == maxPluralDepth:
			return fmt.Sprintf("plurals may be %d deep at most", maxPluralDepth)
		case isPlural:
			if reason := formsFault(inside, known, depth); reason != "" {
				return reason
			}
		case strings.Contains(inside, "{"):
			return "a plural is written {n, plural, one {# turn} other {# turns}}"
		}
		text = after
	}
}

func formsFault(inside string, known []string, depth int) (reason string) {
	_, listed, _ := cutPlural(inside)
	forms, stray := readForms(listed)
	if stray != "" {
		return fmt.Sprintf("%.20q is not a form, which is written as in other {# turns}", stray)
	}
	written := map[string]bool{}
	for _, f := range forms {
		number, exact := strings.CutPrefix(f.when, "=")
		_, notNumber := strconv.ParseFloat(number, 64)
		switch {
		case written[f.when]:
			return fmt.Sprintf("the form %.20q is written twice", f.when)
		case (!exact || notNumber != nil) && !slices.Contains(known, f.when):
			return fmt.Sprintf("the form %.20q is never chosen: this language has %s", f.when, strings.Join(known, ", "))
		}
		written[f.when] = true
		reason = cmp.Or(reason, pluralFault(f.text, known, depth+1))
	}
	if !written[formNames[0]] {
		return "a plural needs the form other"
	}
	return reason
}

// arguments lists the names of the arguments that an entry uses.
func arguments(text string) []string { return appendArguments(nil, text, 0) }

func appendArguments(names []string, text string, depth int) []string {
	for depth <= maxPluralDepth {
		_, inside, after, found := cutBraces(text)
		if !found {
			break
		}
		name, listed, isPlural := cutPlural(inside)
		if isPlural {
			forms, _ := readForms(listed)
			for _, f := range forms {
				names = appendArguments(names, f.text, depth+1)
			}
		} else {
			name = inside[strings.Index(inside, ":")+1:]
		}
		names, text = append(names, name), after
	}
	return names
}
