//go:build !js

package typeset

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/image/font/gofont/goregular"
	"pgregory.net/rapid"

	"linklings/assets"
)

func pixelsOnly() *Setter { return New(Config{Picture: assets.Picture}) }

// withSystem gives a setter that has found the system's fonts for a text. They
// are those that .ci/setup installs, or others like them.
func withSystem(t *testing.T, languageName, text string) *Setter {
	t.Helper()
	s := New(Config{Picture: assets.Picture, System: NewSystem(t.TempDir()), LanguageName: languageName})
	s.Width(text)
	s.system.NextSearch()()
	for _, r := range text {
		if s.Covers(r) != Drawn {
			t.Fatalf("no font on this system has %c: run .ci/setup test", r)
		}
	}
	return s
}

func pictures(s *Setter, text string) (shown []*image.RGBA) {
	glyphs, _ := s.Glyphs(text)
	glyphs = slices.Clone(glyphs)
	slices.SortStableFunc(glyphs, func(a, b Glyph) int { return a.Place.Min.X - b.Place.Min.X })
	for _, g := range glyphs {
		shown = append(shown, g.Picture)
	}
	return shown
}

func ink(picture *image.RGBA) (points []image.Point) {
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
			if picture.RGBAAt(x, y).A != 0 {
				points = append(points, image.Pt(x, y))
			}
		}
	}
	return points
}

func TestThePixelFontHasEuropesAlphabetsAndNoTwoLettersOfOneAreTheSame(t *testing.T) {
	const latin = "abcdefghijklmnopqrstuvwxyz"
	s := pixelsOnly()
	for _, small := range []string{
		"абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєіїўђјљњћџѓѕќѝ",
		"αβγδεζηθικλμνξοπρστυφχψωάέήίόύώϊϋΐΰς",
		latin + "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßœðþ",
		latin + "āăąćĉċčďđēėęěĝğġģĥħīįıĵķĺļľłńņňŋōőŕŗřśŝşšșţťŧțūŭůűųŵŷźżžə",
		latin + "ăâđêôơưẫậặễệịốớợữựỳỹả",
	} {
		seen := map[rune][]image.Point{}
		for _, r := range small + strings.ToUpper(small) {
			letter := s.pixels.letter(r)
			if !letter.simple || letter.picture == nil || letter.picture.Rect.Dy() > 14 {
				t.Fatalf("%c is not in the pixel font, or is too tall", r)
			}
			seen[r] = ink(letter.picture)
			for other, points := range seen {
				if other != r && slices.Equal(points, seen[r]) {
					t.Errorf("%c and %c are drawn the same", other, r)
				}
			}
		}
	}
	if !slices.Equal(ink(pictures(s, "e\u0301")[0]), ink(pictures(s, "é")[0])) {
		t.Error("an accent that is typed apart is not set on its letter")
	}
}

func TestSystemFontsAreSearchedOnlyWhenNeededAndNotByTheSetter(t *testing.T) {
	cache := t.TempDir()
	system := NewSystem(cache)
	s := New(Config{Picture: assets.Picture, System: system})
	s.Glyphs("José, Саша and Νίκος…")
	if system.NextSearch() != nil {
		t.Fatal("text in the pixel font asked for a search")
	}
	const unassigned = '\U00040000'
	waiting := s.Width("さくら")
	if files, _ := os.ReadDir(cache); s.Covers('さ') != Waiting || s.Covers(unassigned) != Waiting || len(files) > 0 {
		t.Fatal("the setter searched by itself")
	}
	search := system.NextSearch()
	if system.NextSearch() != nil {
		t.Fatal("two searches may run at once")
	}
	search()
	if s.Covers('山') != Drawn || s.Covers(unassigned) != Missing || s.Width("さくら") > waiting {
		t.Fatalf("after the search, 山 is %d, and the name is %d wide where it was %d", s.Covers('山'), s.Width("さくら"), waiting)
	}
	for _, picture := range pictures(s, "さくら") {
		if picture.Rect.Dy() < CapHeight*Detail || len(ink(picture)) < 20 {
			t.Errorf("a kana is %v, with %d pixels of ink", picture.Rect, len(ink(picture)))
		}
	}
}

func TestABroughtFontComesBeforeTheSystemsAndAfterThePixelFont(t *testing.T) {
	font, err := ParseFont(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	s := New(Config{Picture: assets.Picture, Fonts: []*Font{font}, System: NewSystem(t.TempDir())})
	glyphs, _ := s.Glyphs("A♥")
	if len(glyphs) != 2 || glyphs[0].Fine || !glyphs[1].Fine || s.system.NextSearch() != nil {
		t.Fatalf("got %+v", glyphs)
	}
	if box, _ := assets.Picture("font.\ufffd"); !slices.Equal(pictures(pixelsOnly(), "♥"), []*image.RGBA{box}) {
		t.Error("a character that no font has is not shown as a box")
	}
}

func TestArabicLettersJoin(t *testing.T) {
	s := withSystem(t, "English", "بعب")
	ids := func(text string) (all []int) {
		for _, o := range s.layOut(text).outlines {
			all = append(all, int(o.id))
		}
		return all
	}
	if joined, apart := ids("بعب"), ids("ب ع ب"); len(joined) < 3 || slices.Equal(joined, apart) {
		t.Errorf("the word has the glyphs %v, and its letters alone %v", joined, apart)
	}
}

func TestRightToLeftTextIsPutInOrder(t *testing.T) {
	// These letters stand for Hebrew ones, so that the order can be read off.
	hebrew := strings.NewReplacer("A", "א", "B", "ב", "C", "ג")
	picture := func(name string) (*image.RGBA, bool) {
		return assets.Picture(strings.NewReplacer("א", "A", "ב", "B", "ג", "C").Replace(name))
	}
	for _, c := range []struct{ language, text, shown string }{
		{"English", "ABC", "CBA"},
		{"English", "ABC!", "!CBA"},
		{"English", "AB wins!", "BA wins!"},
		{"English", "AB 12 wins", "12 BA wins"},
		{"English", "vs AB 12 BC.", "vs CB 12 BA."},
		{"English", "A (BC)", "(CB) A"},
		{"English", "ab \u202ecd AB", "ab cd BA"},
		{"עברית", "ann AB 1.5!", "!1.5 BA ann"},
		{"עברית", "not translated!", "not translated!"},
	} {
		s := New(Config{Picture: picture, LanguageName: c.language})
		inked := func(text string) [][]image.Point {
			var all [][]image.Point
			for _, p := range pictures(s, text) {
				all = append(all, ink(p))
			}
			return all
		}
		if !slices.EqualFunc(inked(hebrew.Replace(c.text)), inked(c.shown), slices.Equal) {
			t.Errorf("in %s, %+q is not shown as %q", c.language, c.text, c.shown)
		}
	}
}

func wrap(s *Setter, text string, width int) (lines []string) {
	for line := ""; text != ""; lines = append(lines, line) {
		line, text = s.BreakLine(text, width)
	}
	return lines
}

func TestTextWithoutSpacesWrapsBetweenCharactersButNotBeforeAStop(t *testing.T) {
	const text = "ぼうけんを、はじめましょう。Linklingsのせかいへ！"
	s := withSystem(t, "日本語", text)
	want := []string{"ぼうけん", "を、はじめ", "ましょう。", "Linklingsの", "せかいへ！"}
	if got := wrap(s, text, 5*emSize+4); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrappingLosesNothingAndKeepsInsideTheWidth(t *testing.T) {
	const letters = "aW é,(1ж さ山。بعلاשׁ\u0301\u200c\u202e\n"
	s := withSystem(t, "English", letters)
	squeeze := func(text string) string { return strings.Join(strings.FieldsFunc(text, unicode.IsSpace), "") }
	rapid.Check(t, func(t *rapid.T) {
		text, width := rapid.StringOfN(rapid.RuneFrom([]rune(letters+"\U00040000")), 0, 60, -1).Draw(t, "text"), rapid.IntRange(0, 90).Draw(t, "width")
		lines := wrap(s, text, width)
		if squeeze(strings.Join(lines, "")) != squeeze(text) {
			t.Fatalf("%+q became %+q", text, lines)
		}
		for _, line := range lines {
			s.Glyphs(line)
			if s.Width(line) > width && len(s.layOut(line).clusters) > 1 {
				t.Fatalf("%+q is %d wide", line, s.Width(line))
			}
		}
	})
}

func TestTextThatHasBeenSeenAllocatesNothing(t *testing.T) {
	const text = "さくら and محمد are here"
	s := withSystem(t, "English", text)
	if n := testing.AllocsPerRun(5, func() {
		for _, text := range []string{text, "Plain text, and Кириллица"} {
			line, _ := s.BreakLine(text, 60)
			s.Glyphs(line)
		}
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

// table gives the directory entry and the data of one of a font's tables.
func table(font []byte, name string) (entry, data []byte) {
	entry = font[bytes.Index(font, []byte(name)):][:16]
	return entry, font[binary.BigEndian.Uint32(entry[8:]):][:binary.BigEndian.Uint32(entry[12:])]
}

func TestABadFontIsRefusedWithAReason(t *testing.T) {
	claimsTooMuch := slices.Clone(goregular.TTF)
	entry, _ := table(claimsTooMuch, "glyf")
	binary.BigEndian.PutUint32(entry[12:], 4<<30-1)

	holdsItself := slices.Clone(goregular.TTF)
	_, glyphs := table(holdsItself, "glyf")
	copy(glyphs, []byte{0xff, 0xff, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0}) // a composite of glyph 0

	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "not a TrueType"},
		{[]byte("wOF2 is for web pages"), "not a TrueType"},
		{goregular.TTF[:len(goregular.TTF)/2], "damaged"},
		{claimsTooMuch, "damaged"},
		{holdsItself, "damaged"},
		{make([]byte, MaxFontBytes+1), "at most 24 MiB"},
	} {
		if _, err := ParseFont(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestADamagedFontNeverDrawsFarFromItsLine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		data := slices.Clone(goregular.TTF)
		_, damaged := table(data, []string{"head", "hhea", "hmtx", "cmap", "loca", "glyf"}[random.IntN(6)])
		for range 1 + len(damaged)/200 {
			damaged[random.IntN(len(damaged))] = byte(random.Uint32())
		}
		font, err := ParseFont(data)
		if err != nil {
			continue
		}
		glyphs, _ := New(Config{Picture: assets.Picture, Fonts: []*Font{font}}).Glyphs("♥♦♣♠∑√∞≈")
		for _, g := range glyphs {
			if g.Place.Min.Y < -2*emSize || g.Place.Max.Y > 2*emSize || g.Place.Dx() > 16*emSize {
				t.Fatalf("a glyph covers %v", g.Place)
			}
		}
	}
}

func BenchmarkPlainLine(b *testing.B) {
	s := pixelsOnly()
	for b.Loop() {
		s.Glyphs("The quick Kindlet used Singe on the wild Puffet!")
	}
}
