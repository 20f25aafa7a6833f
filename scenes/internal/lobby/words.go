package lobby

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/online/protocol"
	"linklings/scenes/internal/teams"
)

func number(n int) string { return strconv.Itoa(n) }

func clockText(d time.Duration) string {
	seconds := int((d + time.Second - 1) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// dotted joins the parts that are not empty.
func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " · ")
}

// secret hides an address or a code in streamer mode.
func (t *Tab) secret(text string) string {
	if t.app.Options.StreamerMode && text != "" {
		return "••••••"
	}
	return text
}

func arenaTitle(f *game.Frame, content *loader.Content) string {
	if content.Cart != nil {
		return content.Cart.Title
	}
	return f.T("online.edition", "id", content.Edition)
}

// arenaText names the arena of a profile, which may not be installed.
func (t *Tab) arenaText(f *game.Frame, p battle.Profile) string {
	if content, err := t.arenas.Find(p); err == nil {
		return arenaTitle(f, content)
	}
	edition := f.T("online.edition", "id", p.Edition)
	if p.Kind == battle.KindCart {
		return f.T("online.cart", "id", p.Cart.ID, "version", p.Cart.Version, "edition", edition)
	}
	return edition
}

func formatText(f *game.Frame, s protocol.Settings) string {
	s = s.WithDefaults()
	text := f.T("online.format_name", "id", string(s.Format))
	if s.BestOf > 1 {
		return dotted(text, f.T("online.best_of", "n", number(s.BestOf)))
	}
	return text
}

// summary words a room or tournament in one line.
func (t *Tab) summary(f *game.Frame, intent protocol.Intent, p battle.Profile, s protocol.Settings) string {
	switch intent {
	case protocol.Tournament:
		return dotted(formatText(f, s), t.arenaText(f, p), teams.RuleText(f, p.Rule))
	case protocol.Trade:
		return t.arenaText(f, p)
	}
	return dotted(t.arenaText(f, p), teams.RuleText(f, p.Rule))
}

func spanText(f *game.Frame, seconds int) string {
	switch {
	case seconds == 0:
		return f.T("online.span.none")
	case seconds%60 == 0:
		return f.T("online.span.minutes", "n", number(seconds/60))
	}
	return f.T("online.span.seconds", "n", number(seconds))
}

// rules adds all the terms of a room or tournament to a column.
func (t *Tab) rules(f *game.Frame, c *game.Column, intent protocol.Intent, p battle.Profile, s protocol.Settings) {
	c.Text(t.summary(f, intent, p, s))
	if intent == protocol.Trade {
		return
	}
	s = s.WithDefaults()
	c.Note(f.T("online.rules.clock", "ruleset", t.rulesetName(p.Edition, p.Cart.ID, p.Ruleset), "clock", spanText(f, s.Clock), "reserve", spanText(f, int(link.Reserve.Seconds()))))
	if s.TimeLimit > 0 {
		c.Note(f.T("online.rules.limit", "limit", spanText(f, s.TimeLimit)))
	}
	if intent == protocol.Tournament {
		c.Note(f.T("online.rules.no_show", "time", spanText(f, s.NoShow)))
		c.Note(f.T("online.rules.ties", "id", string(s.Format)))
	}
}

// rulesetName asks the arena, since the launcher's catalogue is of one edition.
func (t *Tab) rulesetName(edition, cart, id string) string {
	name := id
	for _, content := range t.arenas {
		if content.Edition == edition && (content.Cart == nil || content.Cart.ID == cart) {
			name = t.app.Dress(content).Text("online.ruleset", "id", id)
		}
	}
	return name
}

// howText words how a game or match was decided.
func howText(f *game.Frame, how string) string { return f.T("online.how_name", "id", how) }

// nameOf is an entrant's name.
func (t *Tab) nameOf(id string) string {
	entrant, _ := t.state.Entrant(id)
	return entrant.Name
}
