package optiontab

import (
	"slices"
	"strconv"
	"strings"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
)

// A form is the list of options. Each change is stored at once.
type form struct {
	app  *app.App
	help string // about the option last in focus
}

// label words an option, and takes up its help if it has the focus.
func (m *form) label(f *game.Frame, key string) string {
	label := f.T(key + ".label")
	if f.Focused() == label {
		m.help = f.T(key + ".help")
	}
	return label
}

func (m *form) run(f *game.Frame, c *game.Column, content *loader.Content) {
	c.Heading(f.T("options.heading.game"))
	m.language(f, c, content)
	m.speed(f, c, "options.text_speed", func(o *saves.Options) *int { return &o.TextSpeed }, []string{
		f.T("options.slow"), f.T("options.normal"), f.T("options.fast"), f.T("options.instant"),
	})
	var multiples []string
	for n := range saves.MaxGameSpeed {
		multiples = append(multiples, "×"+strconv.Itoa(n+1))
	}
	m.speed(f, c, "options.game_speed", func(o *saves.Options) *int { return &o.GameSpeed }, multiples)
	if !m.app.InBrowser() { // online, a room has its own
		m.ruleset(f, c, content)
	}

	c.Heading(f.T("options.heading.picture"))
	m.toggle(f, c, "options.animations", func(o *saves.Options) *bool { return &o.Animations })
	m.toggle(f, c, "options.flashing", func(o *saves.Options) *bool { return &o.ReducedFlashing })
	m.toggle(f, c, "options.full_screen", func(o *saves.Options) *bool { return &o.FullScreen })
	m.toggle(f, c, "options.scaling", func(o *saves.Options) *bool { return &o.WholeScaling })

	c.Heading(f.T("options.heading.sound"))
	m.volume(f, c, "options.music", func(o *saves.Options) *int { return &o.MusicVolume })
	m.volume(f, c, "options.effects", func(o *saves.Options) *int { return &o.EffectVolume })

	c.Heading(f.T("options.heading.controls"))
	if label := m.label(f, "options.keys"); c.Link(label, "→") {
		f.Push(controls{m.app, false}.dialog(label))
	}
	if label := m.label(f, "options.pad"); c.Link(label, "→") {
		f.Push(controls{m.app, true}.dialog(label))
	}

	c.Heading(f.T("options.heading.other"))
	m.toggle(f, c, "options.streamer", func(o *saves.Options) *bool { return &o.StreamerMode })
}

func (m *form) toggle(f *game.Frame, c *game.Column, key string, field func(*saves.Options) *bool) {
	if on := *field(&m.app.Options); c.Toggle(m.label(f, key), &on) {
		m.app.SetOptions(func(o *saves.Options) { *field(o) = on })
	}
}

// speed offers an option that counts from 1.
func (m *form) speed(f *game.Frame, c *game.Column, key string, field func(*saves.Options) *int, names []string) {
	if i := *field(&m.app.Options) - 1; c.Choice(m.label(f, key), names, &i) {
		m.app.SetOptions(func(o *saves.Options) { *field(o) = i + 1 })
	}
}

func (m *form) volume(f *game.Frame, c *game.Column, key string, field func(*saves.Options) *int) {
	before := *field(&m.app.Options)
	volume := before
	if !c.Number(m.label(f, key), &volume, 0, saves.MaxVolume, 1) {
		return
	}
	// Holding left must not go from silence round to full blast.
	if wrapped := volume-before > 1 || before-volume > 1; wrapped && (f.Held(game.Left) || f.Held(game.Right)) {
		return
	}
	m.app.SetOptions(func(o *saves.Options) { *field(o) = volume })
}

func (m *form) language(f *game.Frame, c *game.Column, content *loader.Content) {
	languages := content.Languages()
	var names []string
	for _, language := range languages {
		names = append(names, language.Name)
	}
	i := max(0, slices.IndexFunc(languages, func(l loader.Language) bool { return l.Code == m.app.Options.Language }))
	if c.Choice(m.label(f, "options.language"), names, &i) {
		m.app.SetOptions(func(o *saves.Options) { o.Language = languages[i].Code })
	}
}

func (m *form) ruleset(f *game.Frame, c *game.Column, content *loader.Content) {
	var ids, names []string
	for _, ruleset := range content.Rules.Dataset().Rulesets {
		ids, names = append(ids, ruleset.ID), append(names, f.T("options.ruleset.name", "id", ruleset.ID))
	}
	i := slices.Index(ids, m.app.Options.Rulesets[content.Edition])
	if i < 0 {
		i = slices.Index(ids, content.Rules.DefaultRuleset())
	}
	label := f.T("options.ruleset.label")
	if c.Choice(label, names, &i) {
		m.app.SetOptions(func(o *saves.Options) { o.SetRuleset(content.Edition, ids[i]) })
	}
	if ruleset, _ := content.Rules.Ruleset(ids[i]); f.Focused() == label {
		m.help = describe(f, ruleset)
	}
}

// describe words a ruleset's switches, so that a mod's ruleset explains itself too.
func describe(f *game.Frame, r battle.Ruleset) string {
	sentences := []string{f.T("options.ruleset.quirks")}
	if r.SureHits || r.CritsCountStages || r.FocusRaisesCrits || r.RechargeAfterKO {
		sentences[0] = f.T("options.ruleset.mended")
	}
	if r.SleepClause {
		sentences = append(sentences, f.T("options.ruleset.sleep"))
	}
	if r.FreezeClause {
		sentences = append(sentences, f.T("options.ruleset.freeze"))
	}
	return strings.Join(append(sentences, f.T("options.ruleset.link")), " ")
}
