package protocol

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNamesKeepTheirLettersAndLoseTricks(t *testing.T) {
	for _, c := range []struct {
		typed, shown string
		valid        bool
	}{
		{"José", "José", true},
		{"Jose\u0301", "José", true},
		{"Мар'яна", "Мар’яна", true},
		{"山田\u3000太郎", "山田 太郎", true},
		{"翔", "翔", true},
		{"Ян", "Ян", true},
		{"Bo", "Bo", false},
		{strings.Repeat("さ", 16), strings.Repeat("さ", 16), true},
		{strings.Repeat("さ", 17), strings.Repeat("さ", 16), false},
		{"Ann ✓", "Ann", false},
		{"\u202ennA", "nnA", false},
		{`<b>"Ann"'`, "bAnn", false},
		{"\u3164\u3164\u3164", "", false},
	} {
		if shown, valid := CleanName(c.typed), ValidName(c.typed); shown != c.shown || valid != c.valid {
			t.Errorf("%+q is shown as %+q and valid is %v, want %+q and %v", c.typed, shown, valid, c.shown, c.valid)
		}
	}
	if note := "¿Cambio? ★ 交換しよう"; CleanNote(note) != note || !ValidNote(note) || ValidNote("a <b>") {
		t.Errorf("the note became %q", CleanNote(note))
	}
}

func TestCleanTextFitsItsField(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.OneOf(rapid.Rune(), rapid.RuneFrom([]rune("𠮷𑀸a '＜\u0338\u200d"))), 0, 100, -1).Draw(t, "text")
		name, note, ascii := CleanName(text), CleanNote(text), CleanASCII(text, MaxName)
		if len(name) > 128 || len(note) > 320 || len(ascii) > MaxName || strings.ContainsAny(name+note+ascii, markup) ||
			strings.ContainsFunc(ascii, func(r rune) bool { return r < ' ' || r > '~' }) {
			t.Fatalf("%+q gave %+q, %+q and %+q", text, name, note, ascii)
		}
	})
}
