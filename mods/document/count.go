package document

import (
	"fmt"
	"strings"
	"unicode"
)

// The limits of one file. The TOML library keeps each key under its full name,
// so long or deep names multiply, and take it minutes and gigabytes.
const (
	maxNesting  = 32
	maxFullName = 200 // bytes
	maxKeys     = 100_000
)

// Count is how much a TOML text holds.
type Count struct {
	Keys  int // each name in a key or a heading, and each {table}
	Items int // of lists
	Words int // inside quotes
}

// A place is where in a document a key or a value lies.
type place struct {
	depth, nameLength int
	inList            bool
}

type counter struct {
	Count
	heading, here    place
	open             []place // the lists and {tables} that have not been closed
	inHeading, atKey bool
}

// Measure counts what a file holds without parsing it, and refuses one that is
// past a limit. A mistake in its syntax is left for Parse to find.
func Measure(name, text string) (Count, error) {
	c, line := counter{atKey: true}, 1
	for token := range tokens(text) {
		c.take(token)
		if reason := c.excess(); reason != "" {
			return c.Count, &Fault{File: name, Line: line, Reason: reason, OverLimit: true}
		}
		line += strings.Count(token, "\n")
	}
	return c.Count, nil
}

func (c *counter) excess() string {
	switch {
	case c.here.depth > maxNesting:
		return fmt.Sprintf("keys or lists are nested more than %d deep", maxNesting)
	case c.here.nameLength > maxFullName:
		return fmt.Sprintf("a key with its headings may be %d bytes long at most", maxFullName)
	case c.Keys > maxKeys:
		return fmt.Sprintf("a file may have %d keys at most", maxKeys)
	}
	return ""
}

func (c *counter) take(token string) {
	switch {
	case token[0] == '#', token == ".":
	case token == "\n":
		c.endLine()
	case token == "=":
		c.atKey = false
	case token == "[" && c.atKey && len(c.open) == 0:
		c.here, c.inHeading = place{}, true
	case token == "[", token == "{":
		c.enter(token == "[")
	case token == "]", token == "}":
		if len(c.open) > 0 {
			c.open, c.atKey = c.open[:len(c.open)-1], false
		}
	case token == ",":
		c.nextEntry()
	case c.atKey:
		c.Keys++
		c.here.depth++
		c.here.nameLength += len(token) + len(".")
	case token[0] == '"', token[0] == '\'':
		c.Words += countWords(token)
	}
}

func (c *counter) endLine() {
	if len(c.open) > 0 {
		return
	}
	if c.inHeading {
		c.heading = c.here
	}
	c.here, c.inHeading, c.atKey = c.heading, false, true
}

func (c *counter) enter(list bool) {
	c.here.inList = list
	if list {
		c.here.depth++
	} else {
		c.Keys++
	}
	c.open = append(c.open, c.here)
	c.nextEntry()
}

func (c *counter) nextEntry() {
	if len(c.open) == 0 {
		return
	}
	c.here = c.open[len(c.open)-1]
	c.atKey = !c.here.inList
	if c.here.inList {
		c.Items++
	}
}

// countWords splits at backslashes too, since an escape may be a space.
func countWords(text string) (words int) {
	for range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || r == ';' || r == '\\' }) {
		words++
	}
	return words
}
