package lobby

import (
	"encoding/json"
	"slices"

	"linklings/battle"
	"linklings/loader"
	"linklings/online/protocol"
	"linklings/saves"
)

// storedSetup is a setup as it is remembered between launches.
type storedSetup struct {
	Fingerprint string            `json:"fingerprint"`
	Ruleset     string            `json:"ruleset"`
	Rule        battle.Rule       `json:"rule"`
	Settings    protocol.Settings `json:"settings"`
	Playing     bool              `json:"playing"`
	Public      bool              `json:"public"`
	Spectators  int               `json:"spectators"`
}

// remember has the next launch's form start from these choices.
func (page *Form) remember(s setup, content *loader.Content) {
	s.settings = s.settings.ForFormat()
	doc, _ := json.Marshal(storedSetup{content.Rules.Fingerprint(), s.ruleset, s.rule, s.settings, s.playing, s.public, s.spectators}) // plain data
	page.conn.Memory.Change(func(o *saves.Online) { o.Form = doc })
}

// open starts a draft. The first of a launch takes up the remembered choices, if they are sound.
func (page *Form) open(d draft) {
	page.draft = &d
	if page.recalled {
		return
	}
	page.recalled = true
	var s storedSetup
	if json.Unmarshal(page.conn.Memory.Get().Form, &s) != nil || s.Rule.Check() != nil || s.Settings.Check() != nil {
		return
	}
	arena := slices.IndexFunc(page.library.Arenas, func(c *loader.Content) bool { return c.Rules.Fingerprint() == s.Fingerprint })
	page.setup = setup{
		arena: max(arena, 0), ruleset: s.Ruleset, rule: s.Rule, settings: s.Settings.WithDefaults(), playing: s.Playing, public: s.Public, spectators: s.Spectators,
	}
}
