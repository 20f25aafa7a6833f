package library

import (
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/onlinetab/internal/widgets"
	"linklings/scenes/internal/teams"
)

// EditRule adds the rows for a team rule and a ruleset, which must outlive the frame.
func (l *Library) EditRule(f *game.Frame, c *game.Column, content *loader.Content, rule *battle.Rule, ruleset *string) {
	c.Heading(f.T("online.form.teams"))
	now := saves.Preset{Name: f.T("online.presets.custom"), Rule: *rule, Ruleset: *ruleset}
	for _, p := range slices.Backward(l.presets(f, content)) {
		if p.Rule == now.Rule && p.Ruleset == now.Ruleset {
			now.Name = p.Name
		}
	}
	if c.Link(f.T("online.presets.label"), now.Name) {
		l.showPresets(f, content, now, func(p saves.Preset) { *rule, *ruleset = p.Rule, p.Ruleset })
	}
	teams.EditRule(f, c, rule, false)
	teams.EditBans(f, c, content.Rules, rule, func(f *game.Frame, list game.Scene) { l.PushIn(f, content, list) })
	var rulesets []string
	for _, r := range content.Rules.Dataset().Rulesets {
		rulesets = append(rulesets, r.ID)
	}
	if len(rulesets) > 1 {
		game.Choose(c, f.T("online.form.ruleset"), ruleset, func(id string) string {
			return l.RulesetName(content.Edition, content.Profile().Cart.ID, id)
		}, rulesets...)
	}
}

// presets lists the player's and then the game's, as far as they apply to an arena.
func (l *Library) presets(f *game.Frame, content *loader.Content) []saves.Preset {
	all := slices.Concat(l.conn.Memory.Get().Presets, []saves.Preset{
		{Name: f.T("online.presets.open"), Rule: battle.Rule{ForceLevel: 50}},
		{Name: f.T("online.presets.strict"), Rule: battle.Rule{ForceLevel: 50, UniqueSpecies: true, EvasionClause: true, OneHitClause: true}},
	})
	for i, p := range all {
		all[i].Rule = content.Rules.WithKnownBans(p.Rule)
		if _, known := content.Rules.Ruleset(p.Ruleset); !known || p.Ruleset == "" {
			all[i].Ruleset = content.Profile().Ruleset
		}
	}
	return all
}

func (l *Library) showPresets(f *game.Frame, content *loader.Content, now saves.Preset, use func(saves.Preset)) {
	f.Push(game.Dialog(f.T("online.presets.title"), func(f *game.Frame, c *game.Column) {
		for _, p := range l.presets(f, content) {
			if c.Button(p.Name) {
				use(p)
				f.Pop()
				return
			}
			c.Note(teams.RuleText(f, p.Rule))
		}
		c.Space(3)
		saved, name := l.conn.Memory.Get().Presets, ""
		if c.Field(f.T("online.presets.save"), &name, game.Entry{Max: 24, Check: l.presetNameCheck(f, content)}) && name != "" {
			preset := saves.Preset{Name: name, Rule: now.Rule, Ruleset: now.Ruleset}
			l.conn.Memory.Change(func(o *saves.Online) { o.SavePreset(preset) })
		}
		if len(saved) > 0 && c.Button(f.T("online.presets.delete")) {
			l.askToDeletePreset(f, saved)
		}
	}))
}

// presetNameCheck keeps a preset from being lost under another of its name.
func (l *Library) presetNameCheck(f *game.Frame, content *loader.Content) func(string) string {
	presets, problem := l.presets(f, content), f.T("online.presets.taken")
	return func(name string) string {
		if slices.ContainsFunc(presets, func(p saves.Preset) bool { return p.Name == name }) {
			return problem
		}
		return ""
	}
}

func (l *Library) askToDeletePreset(f *game.Frame, saved []saves.Preset) {
	var names []string
	for _, p := range saved {
		names = append(names, p.Name)
	}
	f.Push(game.Pick(f.T("online.presets.delete"), names, func(f *game.Frame, i int) {
		widgets.Confirm(f.T("online.presets.really_delete", "name", names[i]), f.T("online.presets.agree"), func(*game.Frame) {
			l.conn.Memory.Change(func(o *saves.Online) { o.DeletePreset(names[i]) })
		})(f)
	}))
}

// bansText names what a profile's rule bans, in its arena's words if that is installed.
func (l *Library) bansText(f *game.Frame, p battle.Profile) string {
	if content, err := l.Find(p); err == nil {
		return teams.BansText(l.conn.App.Localise(content).Text, p.Rule)
	}
	return teams.BansText(f.T, p.Rule)
}
