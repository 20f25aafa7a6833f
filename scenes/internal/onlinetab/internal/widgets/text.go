package widgets

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"time"

	"linklings/game"
	"linklings/link"
	"linklings/online/protocol"
)

// ClockText gives minutes and seconds, and any hours, rounded up.
func ClockText(d time.Duration) string {
	seconds := int((d + time.Second - 1) / time.Second)
	if seconds > 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Dotted joins the parts that are not empty.
func Dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " · ")
}

// SpanText words a length of time, of which 0 is none.
func SpanText(f *game.Frame, seconds int) string {
	switch {
	case seconds == 0:
		return f.T("online.span.none")
	case seconds%60 == 0:
		return f.T("online.span.minutes", "n", strconv.Itoa(seconds/60))
	}
	return f.T("online.span.seconds", "n", strconv.Itoa(seconds))
}

// HowText words how a battle or match was decided.
func HowText(f *game.Frame, ending link.Ending) string {
	return f.T("online.how_name", "id", ending.RelayWord())
}

// DrawPerson writes a name with its mark: verified, or a bot.
func DrawPerson(f *game.Frame, r image.Rectangle, ink game.Colour, p protocol.Person) {
	mark := ""
	switch {
	case p.Bot:
		mark = "icon.bot"
	case p.Verified:
		mark = "icon.verified"
	default:
		f.TextIn(r, game.AlignLeft, ink, p.Name)
		return
	}
	name, rest := game.CutLeft(r, min(f.Width(p.Name), r.Dx()-12))
	f.TextIn(name, game.AlignLeft, ink, p.Name)
	f.Draw(mark, rest.Min.X+3, r.Min.Y+(r.Dy()-9)/2)
}
