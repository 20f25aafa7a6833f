package handbook

import (
	"image"

	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/describe"
)

func (b *book) stats(s sheet) {
	f := s.f
	s.heading("handbook.stats.stats")
	stats := []string{"hp", "atk", "def", "spc", "spe"}
	if b.rules.Engine() > 1 {
		stats = []string{"hp", "atk", "def", "spa", "spd", "spe"}
	}
	for _, stat := range stats {
		s.named(f.T("does.name.stat", "id", stat), f.T(f.Join("handbook.stats.", stat)))
	}

	s.heading("handbook.stats.growing")
	s.topic("handbook.stats.base")
	s.topic("handbook.stats.level")
	s.topic("handbook.stats.dvs")
	s.topic("handbook.stats.training")
	if b.rules.Engine() > 1 {
		s.topic("handbook.stats.friendship")
	}

	s.heading("handbook.stats.stages")
	s.note("handbook.stats.stages_help")
	if middle := len(b.stages) / 2; s.c.Width() < wideSheet {
		stageTable(s, b.stages[:middle+1])
		stageTable(s, b.stages[middle:])
	} else {
		stageTable(s, b.stages)
	}
}

func stageTable(s sheet, stages []battle.StageEffect) {
	f := s.f
	panel := s.c.Row(3*describe.TightLine + 2*padding)
	rounded(f, panel, panelColour)
	names, columns := game.CutLeft(panel.Inset(padding), 50)
	write := func(r image.Rectangle, align game.Align, headInk game.Colour, lines [3]string) {
		for i, ink := range [...]game.Colour{headInk, game.Ink1, game.Ink1} {
			f.TextIn(game.Cell(r, 1, len(lines), 0, i), align, ink, lines[i])
		}
	}
	write(names, game.AlignLeft, game.Sea1, [...]string{f.T("handbook.stats.stage"), f.T("handbook.stats.stat"), f.T("battle.stat.acc")})
	percent := func(n int) string { return f.T("handbook.stats.percent", "n", f.Digits(n)) }
	for i, effect := range stages {
		stage := f.Digits(effect.Stage)
		if effect.Stage > 0 {
			stage = f.Join("+", stage)
		}
		write(game.Cell(columns, len(stages), 1, 0, i), game.AlignRight, game.Sea1, [...]string{stage, percent(effect.Stat), percent(effect.Accuracy)})
	}
}
