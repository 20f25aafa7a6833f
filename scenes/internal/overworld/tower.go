package overworld

import (
	"image"

	"linklings/assets/art"
	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/fight"
)

// towerPage is where a streak is begun, and where the player rests between its battles.
type towerPage struct {
	fullScreen
	s     *Scene
	id    string
	climb *world.Climb

	team    []battle.Creature
	next    world.Bout
	shown   int // the member in focus, or -1
	ended   *ending
	refocus bool
	deaf    int              // ticks for which no button counts
	battle  *world.Encounter // from its start until it has been counted
	unwarn  func()
}

// deafTicks must pass with no press after a battle, or a run of presses that hurried its end would begin the next.
const deafTicks = 20

// An ending is how the last streak came to a stop.
type ending struct {
	key  string
	wins int
}

func (s *Scene) openTower(f *game.Frame, id string) {
	var dealer *battle.Dealer
	content := s.content
	errand.Run(f, func() error { dealer = content.Dealer(); return nil }, func(f *game.Frame) {
		p := &towerPage{s: s, id: id, climb: s.game.Climb(id, dealer), shown: -1}
		if lost := p.climb.Forfeited; lost != nil {
			p.ended = &ending{"tower.forfeited", lost.Wins}
		}
		p.unwarn = s.app.WarnBeforeQuit(func(f *game.Frame) string {
			if p.battle != nil {
				return f.T("tower.quitting")
			}
			return ""
		})
		p.refresh()
		f.Push(p)
	})
}

func (p *towerPage) Close() (finish func()) {
	p.unwarn()
	return nil
}

func (p *towerPage) refresh() {
	p.team, p.refocus = p.climb.Team(), true
	if p.climb.Streak() != nil {
		p.next = p.climb.Next()
	}
}

func (p *towerPage) Run(f *game.Frame) {
	if p.battle != nil && !f.Covered() {
		p.finish(f)
	}
	if p.battle == nil {
		f.Music(p.s.game.Stage().Music)
	}
	best := f.T("tower.best", "wins", f.Digits(p.s.game.State().Towers[p.id].Best()))
	page(f, f.T(f.Join("tower.", p.id, ".name")), best, func(r image.Rectangle) {
		side, r := game.CutLeft(r, 64)
		buttons, r := game.CutBottom(r, 20)
		team, card := game.CutBottom(r, 45)
		p.drawTower(f, side.Min)
		if p.refocus && !f.Covered() {
			p.refocus = false
			f.ResetFocus()
		}
		p.offer(f, buttons) // first, so that the focus starts there
		p.members(f, team.Inset(2))
		f.Box("panel.card", card)
		switch {
		case p.shown >= 0 && p.shown < len(p.team):
			p.drawMember(f, card.Inset(7), p.team[p.shown])
		case p.climb.Streak() != nil:
			p.drawContender(f, card.Inset(7))
		default:
			p.drawTerms(f, card.Inset(7))
		}
	})
}

func (p *towerPage) offer(f *game.Frame, r image.Rectangle) {
	p.deaf = max(p.deaf-1, 0)
	button := func(i int, key string) bool {
		pressed := f.Button(game.Cell(r, 3, 1, 3, i), f.T(key), true)
		if pressed && p.deaf > 0 {
			p.deaf = deafTicks
		}
		return pressed && p.deaf == 0
	}
	streak := p.climb.Streak()
	if streak == nil {
		own, dealt := button(0, "tower.own"), button(1, "tower.dealt")
		if own || dealt {
			p.climb.Begin(dealt)
			p.ended, p.s.dirty = nil, true
			p.refresh()
		}
		if button(2, "tower.leave") {
			f.Pop()
		}
		return
	}
	if button(0, "tower.battle") {
		p.fight(f)
	}
	if button(1, "tower.pause") {
		p.s.save(f, func(f *game.Frame) { f.Pop() })
	}
	if button(2, "tower.retire") {
		f.Push(game.Ask(f.T("tower.really_retire"), f.T("tower.retire"), func(f *game.Frame) {
			p.climb.Retire()
			p.ended = &ending{"tower.retired", streak.Wins}
			p.refresh()
			p.s.save(f, func(*game.Frame) {})
		}))
	}
}

// fight stores the streak as lost before the battle is shown, so that no way of leaving it saves it.
func (p *towerPage) fight(f *game.Frame) {
	encounter, err := p.climb.Battle()
	if !p.s.allowed(f, err) {
		return
	}
	p.battle = encounter
	p.s.save(f, func(f *game.Frame) { f.Push(fight.Adventure(f, p.s.app, encounter, p.s.speed())) })
}

func (p *towerPage) finish(f *game.Frame) {
	encounter, streak := p.battle, p.climb.Streak()
	p.battle, p.deaf = nil, deafTicks
	p.s.countPlayTime(f)
	p.climb.Finish(encounter)
	if !encounter.Over() {
		return
	}
	if encounter.Won() {
		f.Sound("level")
	} else {
		p.ended = &ending{"tower.lost", streak.Wins}
	}
	p.s.dirty = true
	p.refresh()
	p.s.save(f, func(*game.Frame) {})
}

// countPlayTime is for a page that stores the game while the map is not being run.
func (s *Scene) countPlayTime(f *game.Frame) {
	s.game.State().Ticks += int64(f.Ticks() - s.lastTick)
	s.lastTick = f.Ticks()
}

// members draws the team. Pressing one makes it the lead.
func (p *towerPage) members(f *game.Frame, r image.Rectangle) {
	streak := p.climb.Streak()
	p.shown = -1
	for slot := range battle.MaxParty {
		cell := game.Cell(r, battle.MaxParty, 1, 2, slot)
		if slot >= len(p.team) {
			f.Fill(cell.Inset(1), game.Ink0.Alpha(90))
			continue
		}
		c := p.team[slot]
		item := f.Item(cell, f.Join(f.Digits(slot+1), " ", creatureName(f, c)), true)
		f.Caption(p.s.picture(c, ".icon"), "")
		drawCentred(f, cell, p.s.picture(c, ".icon"), game.Look{})
		if item.Focused {
			p.shown = slot
		}
		if streak == nil {
			continue
		}
		if item.Pressed && !f.FirstTap() {
			streak.Lead, p.s.dirty = slot, true
		}
		if slot == streak.Lead {
			tag := game.Rect(cell.Min.X+2, cell.Max.Y-11, cell.Dx()-4, 9)
			f.Fill(tag, game.Sea1)
			f.TextIn(tag, game.AlignCentre, game.Snow4, f.T("tower.lead"))
		}
	}
}

func (p *towerPage) drawMember(f *game.Frame, r image.Rectangle, c battle.Creature) {
	figure, r := game.CutRight(r, 60)
	drawCentred(f, figure, p.s.picture(c, ""), game.Look{})
	x := f.Text(r.Min.X, r.Min.Y, game.Ink0, creatureName(f, c))
	f.Text(x+5, r.Min.Y, game.Ink2, levelText(f, c.Level))
	rules := p.s.content.Rules
	types := game.Rect(r.Min.X, r.Min.Y+10, r.Dx(), line)
	species, _ := rules.Species(c.Species)
	for _, kind := range species.Types {
		types = drawType(f, types, game.Ink2, kind, f.T(f.Join("type.", kind)))
	}
	for i, known := range c.Moves {
		move, _ := rules.Move(known.ID)
		cell := game.Cell(game.Rect(r.Min.X, r.Min.Y+26, r.Dx(), 2*line+2), 2, 2, 2, i)
		drawType(f, cell, game.Ink1, move.Type, f.T(f.Join("move.", known.ID)))
	}
	if c.Item != "" && rules.Engine() > 1 {
		f.TextIn(game.Rect(r.Min.X, r.Min.Y+53, r.Dx(), line), game.AlignLeft, game.Ink2, f.T("fight.holds", "id", c.Item))
	}
	if p.climb.Streak() != nil {
		f.TextIn(game.Rect(r.Min.X, r.Max.Y-9, r.Dx(), line), game.AlignLeft, game.Gold1, f.T("tower.pick_lead"))
	}
}

func (p *towerPage) drawContender(f *game.Frame, r image.Rectangle) {
	figure, _ := game.CutRight(r, 62)
	if front := f.Join(p.next.Look, art.Front); f.HasPicture(front) {
		drawCentred(f, figure, front, game.Look{})
	} else {
		f.DrawWith(f.Join(p.next.Look, ".sheet"), figure.Min.X+15, figure.Min.Y+14, game.Look{From: game.Rect(0, 0, 16, 24), Zoom: 2})
	}
	grades := [...]string{battle.Novice: "tower.novice", battle.Skilled: "tower.skilled", battle.Master: "tower.master"}
	x := f.BigText(r.Min.X, r.Min.Y, 2, game.Ink1, f.T("tower.number", "number", f.Digits(p.climb.Streak().Wins+1)))
	f.Text(x+7, r.Min.Y+7, game.Flame1, f.T(grades[p.next.Strength]))
	f.Text(r.Min.X, r.Min.Y+23, game.Gold1, f.T(f.Join("contender.", p.next.Contender, ".name")))
	greeting := f.T(f.Join("contender.", p.next.Contender, ".before"), "player", p.s.game.State().Name)
	f.Paragraph(r.Min.X, r.Min.Y+37, world.GreetingWidth, game.Ink1, greeting)
}

// drawTerms says how the last streak ended, or else how one goes.
func (p *towerPage) drawTerms(f *game.Frame, r image.Rectangle) {
	if p.ended == nil {
		f.Paragraph(r.Min.X, r.Min.Y, r.Dx(), game.Ink1, f.T("tower.terms"))
		return
	}
	f.BigText(r.Min.X, r.Min.Y+2, 2, game.Ink1, f.T("tower.wins", "wins", f.Digits(p.ended.wins)))
	f.Paragraph(r.Min.X, r.Min.Y+26, r.Dx(), game.Ink1, f.T(p.ended.key))
}

// drawTower lights a window for each battle won since the keeper, and shows the player at the next.
func (p *towerPage) drawTower(f *game.Frame, at image.Point) {
	const storey, lowest = 17, 131
	f.Draw("tower.side", at.X, at.Y)
	streak := p.climb.Streak()
	if streak == nil {
		return
	}
	reached := streak.Wins % world.KeeperEvery
	for floor := range reached {
		f.Draw("tower.lit", at.X+25, at.Y+lowest-floor*storey)
	}
	head := game.Look{From: game.Rect(0, 0, 16, 15)}
	f.DrawWith(f.Join(p.s.game.Look(), ".sheet"), at.X+22, at.Y+lowest-reached*storey-3, head)
}
