package handbook

import (
	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/describe"
)

// basics is for someone who has never played such a game.
func (b *book) basics(s sheet) {
	f := s.f
	s.heading("handbook.basics.battle")
	s.topic("handbook.basics.aim")
	s.topic("handbook.basics.turn")
	s.topic("handbook.basics.order")
	s.topic("handbook.basics.faint")
	s.named(f.T("handbook.basics.advice"), f.T("handbook.basics.advice_text"))

	s.heading("handbook.basics.moves")
	special := "handbook.basics.special.1"
	if b.rules.Engine() > 1 {
		special = "handbook.basics.special.2"
	}
	describe.DrawClass(f, s.entry(f.T("handbook.basics.physical")), game.Sea1, battle.Physical)
	describe.DrawClass(f, s.entry(f.T(special)), game.Sea1, battle.Special)
	describe.DrawClass(f, s.entry(f.T("handbook.basics.support")), game.Sea1, battle.Support)
	s.topic("handbook.basics.power")
	s.topic("handbook.basics.accuracy")
	s.named(f.T("handbook.basics.pp.name"), f.T("handbook.basics.pp.text", "move", b.rules.Dataset().FallbackMove))

	s.heading("handbook.basics.damage")
	s.named(f.T("handbook.basics.size.name"), f.T("handbook.basics.size.text", "example", b.worded(f, "damage", b.rules.DescribeDamage)))
	s.topic("handbook.basics.matchup")
	s.topic("handbook.basics.own_type")
	s.named(f.T("handbook.basics.critical"), b.worded(f, "critical", func() battle.Description { return b.rules.DescribeCriticalHits(b.ruleset) }))
}
