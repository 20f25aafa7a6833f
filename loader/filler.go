package loader

import "strings"

// maxPluralDepth is how many plurals may lie within one another.
const maxPluralDepth = 4

// A filler puts a message's arguments into an entry.
type filler struct {
	catalogue *Catalogue // nil within an entry that was looked up, so that none can loop
	language  string     // of the entry, whose rules choose its plurals
	args      []string
	count     string // what # stands for
	depth     int    // of plurals
}

// write leaves whatever it cannot fill as it was written, and tells whether it filled all.
func (f filler) write(out *strings.Builder, text string) (whole bool) {
	whole = true
	for {
		before, rest, _ := strings.Cut(text, "{")
		inside, after, closed := strings.Cut(rest, "}")
		_, _, isPlural := cutPlural(rest)
		if isPlural {
			_, inside, after, closed = cutBraces(text)
		}
		if !closed {
			f.writeWords(out, text)
			return whole
		}
		f.writeWords(out, before)
		var filled bool
		if isPlural {
			filled = f.writePlural(out, inside)
		} else {
			filled = f.writeArgument(out, inside)
		}
		if !filled {
			out.WriteString(text[len(before) : len(text)-len(after)])
			whole = false
		}
		text = after
	}
}

func (f filler) writeWords(out *strings.Builder, words string) {
	if f.depth > 0 {
		words = strings.ReplaceAll(words, "#", f.count)
	}
	out.WriteString(words)
}

func (f filler) writePlural(out *strings.Builder, inside string) bool {
	name, listed, _ := cutPlural(inside)
	count, given := f.value(name)
	if !given || f.depth == maxPluralDepth {
		return false
	}
	forms, _ := readForms(listed)
	text, found := chooseForm(forms, f.language, count)
	f.count, f.depth = count, f.depth+1
	f.write(out, text)
	return found
}

func (f filler) writeArgument(out *strings.Builder, placeholder string) bool {
	prefix, name, lookUp := strings.Cut(placeholder, ":")
	if !lookUp {
		name = placeholder
	}
	value, given := f.value(name)
	if given && lookUp && f.catalogue != nil {
		if text, language, ok := f.catalogue.find(prefix + "." + value); ok {
			filler{language: language, args: f.args}.write(out, text)
			return true
		}
	}
	out.WriteString(value)
	return given
}

func (f filler) value(name string) (string, bool) {
	for i := 0; i+1 < len(f.args); i += 2 {
		if f.args[i] == name {
			return f.args[i+1], true
		}
	}
	return "", false
}
