package library

import (
	"strconv"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/widgets"
	"linklings/scenes/internal/teams"
)

// ArenaText names the arena of a profile, which may not be installed.
func (l *Library) ArenaText(f *game.Frame, p battle.Profile) string {
	if content, err := l.Find(p); err == nil {
		return ArenaTitle(f, content)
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
	add := func(applies bool, part string) {
		if applies {
			text = widgets.Dotted(text, part)
		}
	}
	add(s.Duration > 0, widgets.SpanText(f, s.Duration))
	add(s.Rounds > 0, f.T("online.swiss.brief_rounds", "n", strconv.Itoa(s.Rounds)))
	add(s.Cut > 0, f.T("online.swiss.brief_cut", "n", strconv.Itoa(s.Cut)))
	add(s.BestOf > 1, f.T("online.best_of", "n", strconv.Itoa(s.BestOf)))
	return text
}

// sheetsText is "" for an advert, which has no settings.
func sheetsText(f *game.Frame, s protocol.Settings) string {
	if !s.Sheets.Valid() {
		return ""
	}
	return f.T("online.sheets.brief_name", "id", string(s.Sheets))
}

// Summary words a room or tournament in one line.
func (l *Library) Summary(f *game.Frame, intent protocol.Intent, p battle.Profile, s protocol.Settings) string {
	switch intent {
	case protocol.Tournament:
		return widgets.Dotted(formatText(f, s), l.ArenaText(f, p), teams.RuleText(f, p.Rule), sheetsText(f, s))
	case protocol.Trade:
		return l.ArenaText(f, p)
	}
	return widgets.Dotted(l.ArenaText(f, p), teams.RuleText(f, p.Rule), sheetsText(f, s))
}

// Terms adds all the terms of a room or tournament to a column.
func (l *Library) Terms(f *game.Frame, c *game.Column, intent protocol.Intent, p battle.Profile, s protocol.Settings) {
	c.Text(l.Summary(f, intent, p, s))
	if intent == protocol.Trade {
		return
	}
	s = s.WithDefaults()
	if intent == protocol.Tournament {
		addPlan(f, c, s)
	}
	c.Text(l.bansText(f, p))
	c.Note(f.T("online.sheets.about_name", "id", string(s.Sheets)))
	c.Note(f.T("online.rules.clock", "ruleset", l.RulesetName(p.Edition, p.Cart.ID, p.Ruleset), "clock", widgets.SpanText(f, s.Clock), "reserve", widgets.SpanText(f, int(link.Reserve.Seconds()))))
	if s.TimeLimit > 0 {
		c.Note(f.T("online.rules.limit", "limit", widgets.SpanText(f, s.TimeLimit)))
	}
	if intent == protocol.Tournament {
		c.Note(f.T("online.rules.no_show", "time", widgets.SpanText(f, s.NoShow)))
		c.Note(f.T("online.rules.ties", "id", string(s.Format)))
	}
}

// addPlan says when a tournament starts, and what its format leaves to be said.
func addPlan(f *game.Frame, c *game.Column, s protocol.Settings) {
	if s.Starts != 0 {
		c.Text(f.T("online.when.starts_zoned", "when", widgets.WhenText(f, s.Starts), "zone", widgets.ZoneText(s.Starts)))
	}
	if s.Starts != 0 && s.CheckIn > 0 {
		c.Note(f.T("online.when.check_in", "time", widgets.SpanText(f, s.CheckIn)))
	}
	if s.Format == bracket.Marathon {
		c.Note(f.T("online.marathon.about"))
	}
	if s.Cut > 0 {
		c.Note(f.T("online.swiss.about_cut", "n", strconv.Itoa(s.Cut)))
	}
}

// RulesetName asks the arena, since the launcher's catalogue is of one edition.
func (l *Library) RulesetName(edition, cart, id string) string {
	name := id
	for _, content := range l.Arenas {
		if content.Edition == edition && (content.Cart == nil || content.Cart.ID == cart) {
			name = l.conn.App.Localise(content).Text("online.ruleset", "id", id)
		}
	}
	return name
}
