package art

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

// numbered repeats text with its number, and the next, for %[1]d and %[2]d.
func numbered(n int, text string) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, text, i, i+1)
	}
	return out.String()
}

func TestCostlyPicturesAreRefusedWithoutBeingDrawn(t *testing.T) {
	const start = "ramp r 000000 111111 222222 333333 444444\ngrid dot\n.\nend\n"
	for _, c := range [][2]string{
		{"400000 words", "grid a\n" + strings.Repeat(". ", maxWords)},
		{"400000 words", "key a=r1 b=r1 c=r1 d=r1 e=r1 f=r1\n" + strings.Repeat("key a=r1\n", maxWords/7)},
		{"4 million pixels", numbered(9, "scene p%[1]d 1024,1024\nput p%[2]d 0,0\nend\n")},
		{"64 deep", numbered(99, "scene p%[1]d 1,1\nput p%[2]d 0,0\nend\n")},
		{"100000 pixels long", "figure p0 9,9\npart r\nblob" + strings.Repeat(" -999,-999 999,999", 999) + "\nend"},
		{"two minutes", "figure p0 192,192\n" + strings.Repeat("part r clumps\npoly 0,0 192,0 192,192 0,192\n", 199) + "end"},
		{"two minutes", "figure p0 192,192\npart r\nlimb" + strings.Repeat(" 0,0,9 192,192,9", 150) + "\nend"},
		{"two minutes", "scene p0 9,9\n" + strings.Repeat("rect r1 0,0 1024,1024\n", 9999) + "end"},
		{"two minutes", "scene p0 9,9\nlegend a=dot\n" + strings.Repeat("row "+strings.Repeat("b", 999)+"\ntiles a\n", 999) + "end"},
	} {
		lib, err := Load(fstest.MapFS{"A.ART": {Data: []byte(start + c[1])}})
		if err == nil {
			_, err = lib.Measure([]string{"p0"})
		}
		if !errors.Is(err, ErrLimit) || !strings.Contains(err.Error(), c[0]) {
			t.Errorf("%.50q: got %v, want %s", c[1], err, c[0])
		}
	}
}
