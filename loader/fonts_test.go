package loader

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"linklings/assets"
	"linklings/assets/typeset"
	"linklings/mods"
)

func TestCheckSaysWhatATranslationCannotDraw(t *testing.T) {
	const japanese, suits = "language.name = \"日本語\"\nplay.new_game = \"はじめから\"", "language.name = \"Suits\"\nplay.new_game = \"♥♦\""
	font := string(goregular.TTF)
	for _, c := range []struct {
		want  string
		files []string
	}{
		{`text/xx/a.toml:1: language.name: nothing that the mod brings can draw "日本語はじめから"`, []string{"text/xx/a.toml", japanese}},
		{`can draw "日本語はじめから"`, []string{"text/xx/a.toml", japanese, "fonts/a.ttf", font}},
		{`text/xx/a.toml:2: play.new_game: nothing that the mod brings can draw "♦"`, []string{"text/xx/a.toml", suits, "art/a.art", "key #=ink0\ngrid font.♥\n #\nend"}},
		{"", []string{"text/xx/a.toml", suits, "fonts/A.TTF", font}},
		{"", []string{"text/xx/a.toml", "language.name = \"Русский, Ελληνικά\""}},
		{"fonts/a.otf: the font is damaged", []string{"fonts/a.otf", font[:9000]}},
		{"fonts/a.woff2: this is not a TrueType", []string{"fonts/a.woff2", "wOF2"}},
		{"e.ttf: a mod may bring at most 4 fonts", []string{"a.ttf", font, "b.ttf", font, "c.ttf", font, "d.ttf", font, "e.ttf", font}},
	} {
		dir := t.TempDir()
		install(t, dir, "m", "language = true\ngames = [\"dawn\"]", c.files...)
		err := errors.Join(must(Check(dir, must(mods.Open(os.DirFS(dir), "mods/m"))))...)
		if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestALanguagesOwnFontComesFirstAndLoadsInArenas(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "a", "language = true", "text/xa/a.toml", greeting, "fonts/a.ttf", string(goregular.TTF))
	install(t, dir, "b", "language = true", "text/xb/a.toml", greeting, "fonts/b.ttf", string(gomono.TTF))
	arena := must(DisableAll(dir, "dawn"))
	a, b := arena.Fonts("xa"), arena.Fonts("xb")
	if len(a) != 2 || len(b) != 2 || a[0] != b[1] || a[1] != b[0] || arena.setter("xa").Covers('♥') != typeset.Drawn {
		t.Errorf("the fonts are %v in one language and %v in the other", a, b)
	}
}

func TestTheEditionsNeedOnlyThePixelFont(t *testing.T) {
	for _, edition := range assets.Editions() {
		content := must(Edition(edition))
		setter := content.setter(English)
		for key, text := range content.fold.text[English] {
			if strings.ContainsFunc(text, func(r rune) bool { return setter.Covers(r) != typeset.Drawn }) {
				t.Errorf("%s has a character that the pixel font lacks: %s", key, text)
			}
		}
	}
}
