package wire

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable makes a peer's text safe to draw and log: it leaves out control,
// direction and other invisible codes, trims it, and cuts it to limit bytes on
// a character boundary.
func Printable(text string, limit int) string {
	var out strings.Builder
	for _, r := range strings.TrimSpace(text) {
		if !unicode.IsPrint(r) || r == utf8.RuneError {
			continue
		}
		if out.Len()+utf8.RuneLen(r) > limit {
			break
		}
		out.WriteRune(r)
	}
	return strings.TrimSpace(out.String())
}
