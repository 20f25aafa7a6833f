package game

import (
	"image"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"linklings/assets/typeset"
)

// typeInto opens an entry, and types text and Enter in one tick.
func typeInto(t *testing.T, entry Entry, text string) (r *rig, accepted *string) {
	accepted = new(string)
	entry.Done = func(_ *Frame, text string) { *accepted = text }
	r = &rig{}
	r.Shell = NewShell(Config{First: &script{run: func(*Frame) {}}, Skin: NewSkin(bare{}), Settings: func() Settings { return r.settings }, CacheDir: t.TempDir()})
	r.frameFor(r.top(), false).Push(NewEntry(entry))
	r.send(Devices{})
	r.send(Devices{Typed: []rune(text), Pressed: []string{"Enter"}})
	for range len(text) { // at worst, each character needs a search
		r.Await()
		r.Tick(Devices{Window: image.Pt(640, 480)})
	}
	return r, accepted
}

func TestTheEntryTakesWhateverCanBeDrawn(t *testing.T) {
	for typed, want := range map[string]string{
		"Jose\u0301":              "José",
		"Łukasz Ж":                "Łukasz Ж",
		"さくら محمد":                "さくら محمد",
		"علی\u200cرضا":            "علی\u200cرضا",
		"A\u202en\u200dn\u3164\n": "Ann",
		"あいうえおかきくけこ":              "あいうえおかきく",
		"مُحَمَّد علي!":           "مُحَمَّد علي",
	} {
		// The entry also puts marks in their standard order.
		if _, got := typeInto(t, Entry{Max: 8}, typed); *got != norm.NFC.String(want) {
			t.Errorf("typing %+q gave %+q", typed, *got)
		}
	}
}

func TestTheEntrySaysWhyItLeavesOutACharacter(t *testing.T) {
	const noFontHasIt = "\U00018b00" // Khitan
	r, accepted := typeInto(t, Entry{}, "An"+noFontHasIt+"n")
	if r.frameFor(r.top(), false).setter().Covers([]rune(noFontHasIt)[0]) == typeset.Drawn {
		t.Skip("this computer has a font even for Khitan")
	}
	screen := r.Inspect()
	if *accepted != "" || screen.Typed != "Ann" || !slices.Contains(screen.Texts, "shell.entry.no_font") {
		t.Fatalf("%q was accepted, %q is typed, and the screen has %s", *accepted, screen.Typed, strings.Join(screen.Texts, " "))
	}
	r.press("Enter")
	if *accepted != "Ann" {
		t.Errorf("a second Enter accepted %q", *accepted)
	}
}
