package game

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"linklings/assets/typeset"
)

// joiners are invisible, but Persian and the scripts of India spell some words with them.
const joiners = "\u200c\u200d"

func (e *entryScene) insert(text string) {
	const mostBytes = 1 << 14 // a clipboard may hold a whole book
	e.unchecked = append(e.unchecked, []rune(strings.ToValidUTF8(text[:min(len(text), mostBytes)], ""))...)
	e.problem = ""
}

// filterTyped adds to the text what has been typed, as far as its fonts are known. It
// reports that it left out a character which no font has.
func (e *entryScene) filterTyped(f *Frame) (refused bool) {
	for ; len(e.unchecked) > 0; e.unchecked = e.unchecked[1:] {
		r := e.unchecked[0]
		if !e.belongs(r) {
			continue
		}
		longer := norm.NFC.String(e.Text + string(r))
		if !e.fits(longer) {
			e.unchecked = nil
			break
		}
		switch coverage := f.setter().Covers(r); {
		case coverage == typeset.Drawn || e.Secret:
			e.Text = longer
		case coverage == typeset.Waiting:
			return refused
		default:
			e.problem, e.accepting, refused = f.T("shell.entry.no_font", "code", fmt.Sprintf("%U", r)), false, true
			f.Sound("ui.refuse")
		}
	}
	return refused
}

// belongs leaves out the invisible codes that come with pasted text.
func (e *entryScene) belongs(r rune) bool {
	if strings.ContainsRune(joiners, r) {
		last, _ := utf8.DecodeLastRuneInString(e.Text)
		return unicode.In(last, unicode.Arabic, unicode.Mn)
	}
	return unicode.IsGraphic(r) && !unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// fits counts as the rules for names do: marks are free, up to twice Max code points.
func (e *entryScene) fits(text string) bool {
	characters := 0
	for _, r := range text {
		if !unicode.IsMark(r) && !strings.ContainsRune(joiners, r) {
			characters++
		}
	}
	return characters <= e.Max && utf8.RuneCountInString(text) <= 2*e.Max
}

func (e *entryScene) erase() {
	e.problem, e.accepting = "", false
	if n := len(e.unchecked); n > 0 {
		e.unchecked = e.unchecked[:n-1]
		return
	}
	_, size := utf8.DecodeLastRuneInString(e.Text)
	e.Text = e.Text[:len(e.Text)-size]
}
