package handbook

import (
	"image"

	"linklings/battle"
	"linklings/game"
)

func (b *book) editions(s sheet) {
	f := s.f
	s.heading("handbook.editions.differences")
	s.note("handbook.editions.help")
	for _, topic := range [...]string{"world", "extras", "special", "accuracy", "critical", "poison", "sleep", "freeze", "screens", "holds", "penalty"} {
		difference(s, f.Join("handbook.differs.", topic))
	}

	s.heading("handbook.editions.rulesets")
	s.note("handbook.editions.rulesets_help")
	for _, ruleset := range b.rules.Dataset().Rulesets {
		text := b.worded(f, f.Join("ruleset ", ruleset.ID), func() battle.Description { return b.rules.DescribeRuleset(ruleset.ID) })
		s.named(f.T("handbook.editions.ruleset", "id", ruleset.ID), text)
	}
}

// difference sets Dawn beside Dusk on one topic, each in its own colour and under its name.
func difference(s sheet, key string) {
	const labelWidth = 32
	f, width, above := s.f, s.c.Width()-2*padding, game.LineHeight
	if s.c.Width() >= wideSheet {
		width, above = width-nameWidth, 0
	}
	textWidth := width - labelWidth
	dawn, dusk := f.T(f.Join(key, ".dawn")), f.T(f.Join(key, ".dusk"))
	panel := s.c.Row(above + f.Height(dawn, textWidth) + f.Height(dusk, textWidth) + padding)
	rounded(f, panel, panelColour)
	at := panel.Min.Add(image.Pt(padding, 5))
	f.Text(at.X, at.Y, game.Sea1, f.T(f.Join(key, ".name")))
	at = image.Pt(panel.Max.X-padding-width, at.Y+above)
	f.Text(at.X, at.Y, game.Gold1, f.T("play.edition.dawn.name"))
	at.Y += f.Paragraph(at.X+labelWidth, at.Y, textWidth, game.Ink1, dawn)
	f.Text(at.X, at.Y, game.Plum2, f.T("play.edition.dusk.name"))
	f.Paragraph(at.X+labelWidth, at.Y, textWidth, game.Ink1, dusk)
}
