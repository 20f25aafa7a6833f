package pages

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"linklings/assets"
	"linklings/battle"
	"linklings/link"
	"linklings/loader"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

// words calls things what the game calls them.
type words struct{ *loader.Catalogue }

// wordsOf gives an edition's, or the first edition's for one that is not ours.
func wordsOf(edition string) words {
	if !slices.Contains(assets.Editions(), edition) {
		edition = assets.Editions()[0]
	}
	content, err := loader.Edition(edition)
	if err != nil {
		panic(err) // it is embedded
	}
	return words{content.Catalogue(loader.English)}
}

func (w words) numbered(key string, n int) string { return w.Text(key, "n", strconv.Itoa(n)) }

func (w words) stage(stage protocol.Stage) string {
	return w.Text("online.stage_name", "id", string(stage))
}

// ending is "" for a battle that was simply played out.
func (w words) ending(how link.Ending) string {
	if how == link.Played || how == link.Agreed || how == "" {
		return ""
	}
	return w.Text("online.how_name", "id", how.RelayWord())
}

func (w words) format(format bracket.Format) string {
	if format == bracket.Classic {
		format = bracket.Single
	}
	return w.Text("online.format_name", "id", string(cmp.Or(format, bracket.Single)))
}

func (w words) arena(p battle.Profile) string {
	edition := w.Text("online.edition", "id", p.Edition)
	if p.Kind == battle.KindCart {
		return w.Text("online.cart", "id", p.Cart.ID, "version", p.Cart.Version, "edition", edition)
	}
	return edition
}

// terms lists what a player would want to know before entering.
func (w words) terms(p battle.Profile, settings protocol.Settings) []string {
	terms := []string{w.arena(p)}
	add := func(applies bool, term string) {
		if applies {
			terms = append(terms, term)
		}
	}
	rule := p.Rule
	add(p.Ruleset != "", w.Text("online.ruleset", "id", p.Ruleset)+" rules")
	add(settings.BestOf > 1, w.numbered("online.best_of", settings.BestOf))
	add(settings.Rounds > 0, count(settings.Rounds, "round"))
	add(settings.Cut > 0, "Top "+strconv.Itoa(settings.Cut))
	add(settings.Duration >= 60, count(settings.Duration/60, "minute"))
	add(settings.Sheets != "", capitalised(w.Text("online.sheets.brief_name", "id", string(settings.Sheets))))
	add(rule.PartySize > 0, "Teams of "+strconv.Itoa(rule.PartySize))
	add(rule.ForceLevel > 0, w.numbered("teams.rule.forced", rule.ForceLevel))
	add(rule.ForceLevel == 0 && rule.MinLevel > 0, w.numbered("teams.rule.least", rule.MinLevel))
	add(rule.ForceLevel == 0 && rule.MaxLevel > 0, w.numbered("teams.rule.most", rule.MaxLevel))
	add(rule.UniqueSpecies, w.Text("teams.rule.unique"))
	add(rule.NoBuilt, w.Text("teams.rule.no_built"))
	add(rule.EvasionClause, w.Text("teams.rule.evasion"))
	add(rule.OneHitClause, w.Text("teams.rule.one_hit"))
	for _, id := range rule.BannedSpecies.IDs() {
		terms = append(terms, "No "+w.Text("teams.species", "id", id))
	}
	for _, id := range rule.BannedMoves.IDs() {
		terms = append(terms, "No "+w.Text("teams.move", "id", id))
	}
	for _, id := range rule.BannedItems.IDs() {
		terms = append(terms, "No "+w.Text("teams.item", "id", id))
	}
	return terms
}

// capitalised is for our own English, never a player's text.
func capitalised(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// venueName is its note, or else whose it is.
func venueName(note, owner string, intent protocol.Intent) string {
	if owner == "" {
		return cmp.Or(note, capitalised(string(intent)))
	}
	return cmp.Or(note, owner+"'s "+string(intent))
}
