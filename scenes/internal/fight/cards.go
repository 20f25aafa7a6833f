package fight

import (
	"cmp"
	"image"

	"linklings/battle"
	"linklings/game"
)

const chipHeight = 11

var (
	farCard  = game.Rect(6, 5, 130, 29)
	nearCard = game.Rect(184, 96, 130, 38)
	turnChip = game.Rect(139, 5, 50, chipHeight) // as far as it can be pressed
)

func (s *scene) drawCards(f *game.Frame) {
	for side := range s.show.tableau.Sides {
		near := side == s.Side
		card, chips := farCard, chipRow{f: f, at: image.Pt(farCard.Min.X, farCard.Max.Y), step: 1}
		if near {
			card, chips = nearCard, chipRow{f: f, at: image.Pt(nearCard.Max.X, nearCard.Min.Y-chipHeight-1), step: -1}
		}
		chips.start = chips.at.X
		s.drawPips(&chips, side)
		_, fainting := s.show.during(side, battle.EventFaint)
		// A card stays until the next takes its place, or each switch would flash.
		switching := s.show.beat.Kind == battle.EventLeave && s.show.beat.Side == side
		if s.show.tableau.Sides[side].InPlay || fainting || switching {
			s.drawCard(f, card, side)
			s.drawConditions(&chips, side)
		}
		s.drawClock(f, side)
		s.drawBubble(f, side)
	}
	s.drawTurn(f)
	row := chipRow{f: f, at: turnChip.Min, step: 1, start: turnChip.Min.X}
	if weather := s.show.tableau.Weather; weather != "" {
		row.nextLine()
		row.counted(f.T("fight.weather."+weather), s.counter(s.shown.WeatherTurns), game.Ink1)
	}
	for _, condition := range s.shown.Field {
		row.nextLine()
		row.counted(f.T(condition.Key), s.counter(condition.Count), game.Plum1)
	}
}

// drawTurn draws the chip that opens the log, which its icon says where no log is in sight.
func (s *scene) drawTurn(f *game.Frame) {
	text, icon := f.T("fight.turn", "turn", f.Digits(s.turn())), 0
	if f.Wings().Strip.Empty() {
		icon = 11
	}
	r := game.Rect(turnChip.Min.X, turnChip.Min.Y, icon+f.Width(text)+6, chipHeight)
	pill(f, r, game.Ink1)
	if icon > 0 {
		f.Draw("icon.log", r.Min.X+2, r.Min.Y+1)
	}
	f.Text(r.Min.X+icon+3, r.Min.Y+2, game.Snow4, text)
}

// turn is the one being shown, or else the one being chosen for.
func (s *scene) turn() int {
	if s.feed != nil && s.show.idle() && !s.news.Over && !s.news.Midway && !s.shown.Replacing {
		return s.show.tableau.Turn + 1
	}
	return max(s.show.tableau.Turn, 1)
}

// member gives a creature with the HP that its bar has drained or filled to.
func (sh *show) member(side, slot int) battle.Portrait {
	who := sh.tableau.Sides[side].Party[slot]
	t, changing := sh.during(side, battle.EventHit, battle.EventHurt, battle.EventHeal)
	if changing {
		was := sh.before.Sides[side].Party[slot].HP
		who.HP = was + int(float64(who.HP-was)*t)
	}
	return who
}

func (s *scene) drawCard(f *game.Frame, r image.Rectangle, side int) {
	sh := &s.show
	active := sh.tableau.Sides[side].Active
	who, was := sh.member(side, active), sh.before.Sides[side].Party[active]
	f.Box("panel.card", r)
	y := r.Min.Y + 5
	x := drawBadges(f, r.Min.X+5, y-1, s.types(side))
	level := f.T("fight.level", "level", f.Digits(who.Level))
	levelX := r.Max.X - 6 - f.Width(level)
	f.Text(levelX, y, game.Ink2, level)
	if s.Owned && side != s.Side {
		levelX -= 13
		f.Draw("mark.owned", levelX, y-1)
	}
	f.TextIn(game.Rect(x+2, y, levelX-x-4, 7), game.AlignLeft, game.Ink0, memberName(f, who)+marks(who))

	label, gauge := game.CutLeft(game.Rect(r.Min.X+5, y+10, r.Dx()-11, 7), 15)
	if who.Status != battle.Healthy {
		label, gauge = game.CutLeft(label.Union(gauge), 25)
		drawStatus(f, label.Min.X-1, label.Min.Y-1, who.Status)
	} else {
		f.Text(label.Min.X+1, label.Min.Y, game.Gold1, f.T("fight.hp"))
	}
	if side != s.Side {
		var figure image.Rectangle
		figure, gauge = game.CutRight(gauge, 26)
		f.TextIn(figure, game.AlignRight, game.Ink1, percentLeft(f, who))
	}
	f.Gauge(gauge, who.HP, who.MaxHP)
	if side != s.Side {
		return
	}
	foot := game.Rect(r.Min.X+6, y+20, r.Dx()-12, 7)
	f.TextIn(foot, game.AlignRight, game.Ink1, health(f, who.HP, who))
	if !s.Linked {
		progress := who.Progress
		if t, ok := sh.during(side, battle.EventExp); ok && progress >= was.Progress {
			progress = was.Progress + int(float64(progress-was.Progress)*t)
		}
		const width = 76
		f.Fill(game.Rect(foot.Min.X, foot.Min.Y+2, width, 3), game.Cream2)
		f.Fill(game.Rect(foot.Min.X, foot.Min.Y+2, width*min(progress, 100)/100, 3), game.Sea3)
	}
}

// drawBadges returns the x after the last.
func drawBadges(f *game.Frame, x, y int, types []string) int {
	for _, kind := range types {
		if f.HasPicture("badge." + kind) {
			f.Draw("badge."+kind, x, y)
			x += 10
		}
	}
	return x
}

// types are those of a side's creature in play. Where the view does not say, they are its species'.
func (s *scene) types(side int) []string {
	return s.typesOf(side, s.show.tableau.Sides[side].Active)
}

func (s *scene) typesOf(side, slot int) []string {
	if party := s.shown.Sides[side].Party; slot < len(party) && len(party[slot].Types) > 0 {
		return party[slot].Types
	}
	if s.rules == nil {
		return nil
	}
	now := &s.show.tableau.Sides[side]
	looks := now.Party[slot].Species
	if slot == now.Active {
		looks = cmp.Or(now.Guise, looks)
	}
	species, _ := s.rules.Species(looks)
	return species.Types
}

func percentLeft(f *game.Frame, who battle.Portrait) string {
	return f.T("fight.percent", "part", f.Digits(who.PercentLeft()))
}

// health words some HP of a creature's, as exactly as they are known.
func health(f *game.Frame, hp int, who battle.Portrait) string {
	if who.Percent {
		return f.T("fight.percent", "part", f.Digits(hp))
	}
	return fraction(f, hp, who.MaxHP)
}

func fraction(f *game.Frame, part, whole int) string {
	return f.T("fight.fraction", "part", f.Digits(part), "whole", f.Digits(whole))
}

func marks(who battle.Portrait) string {
	text := ""
	switch who.Gender {
	case battle.Male:
		text = " ♂"
	case battle.Female:
		text = " ♀"
	}
	if who.Shiny {
		text += "★"
	}
	return text
}

func statusColour(status battle.Status) game.Colour {
	switch status {
	case battle.Poisoned:
		return game.Plum2
	case battle.Burned:
		return game.Flame1
	case battle.Frozen:
		return game.Foam1
	case battle.Paralysed:
		return game.Gold1
	}
	return game.Ink2
}

func drawStatus(f *game.Frame, x, y int, status battle.Status) {
	r := game.Rect(x, y, 24, 9)
	pill(f, r, statusColour(status))
	f.TextIn(r, game.AlignCentre, game.Snow4, f.T("battle.tag."+string(status)))
}
