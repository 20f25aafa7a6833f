package wire

import (
	"strings"

	"linklings/battle/names"
)

// Printable makes a peer's text safe to draw and log: it leaves out control,
// direction and other invisible codes, trims it, and cuts it to limit bytes on
// a character boundary.
func Printable(text string, limit int) string {
	text = strings.TrimSpace(names.Visible(text))
	// Visible also drops a character that the cut has split.
	return strings.TrimSpace(names.Visible(text[:min(len(text), limit)]))
}
