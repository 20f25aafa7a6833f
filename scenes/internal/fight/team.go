package fight

import (
	"image"
	"slices"

	"linklings/battle"
	"linklings/game"
)

// teamPage lists a side's team beside the sheet of the one in focus. Pressing
// one opens its inspectPage.
type teamPage struct {
	fight     *scene
	side      int
	switching bool // the player came to send one in
	forced    bool // and must
	// give, if set, takes the pressed slot: the target of an item.
	give     func(f *game.Frame, slot int)
	ordering bool // it was opened before the battle, and closes when that begins

	shown   int
	dossier dossier
	// start is the slot that the focus is yet to be put on, or -1.
	start int
}

// sheetsPage is for looking alone.
func (s *scene) sheetsPage(side int) *teamPage {
	return &teamPage{fight: s, side: side, ordering: s.news.Ordering, start: s.shown.Sides[side].Active}
}

func (s *scene) switchPage(forced bool) game.Scene {
	p := s.sheetsPage(s.Side)
	p.switching, p.forced = true, forced
	return p
}

func (*teamPage) Surface() game.Surface { return game.Overlay }

func (p *teamPage) ours() bool { return p.side == p.fight.Side && !p.fight.Watching }

func (p *teamPage) canSend(slot int) bool {
	return p.fight.show.idle() && slices.Contains(p.fight.options(), battle.SwitchTo(slot))
}

func (p *teamPage) firstToSend() (slot int) {
	for slot < battle.MaxParty && !p.canSend(slot) {
		slot++
	}
	return slot
}

func (p *teamPage) Run(f *game.Frame) {
	s := p.fight
	overtaken := s.news.Over && s.show.idle() || p.ordering != s.news.Ordering || p.forced && (len(s.options()) == 0 || !s.show.idle())
	if overtaken || !p.forced && f.Pressed(game.Back) {
		f.Pop()
		return
	}
	if p.give == nil && (f.Pressed(game.NextTab) || f.Pressed(game.PreviousTab) || f.Pressed(game.Left) || f.Pressed(game.Right)) {
		p.turn(f)
	}
	f.Fill(f.Bounds(), game.Ink1)
	head, rest := game.CutTop(f.Bounds().Inset(2), 14)
	p.head(f, head)
	list, sheet := game.CutLeft(rest, 136)
	sheet.Min.X += 2
	party := s.shown.Sides[p.side].Party
	if p.start >= 0 && p.forced && p.ours() {
		p.start = p.firstToSend()
	}
	for slot := len(party); slot < battle.MaxParty; slot++ {
		f.Fill(game.Cell(list, 1, battle.MaxParty, 1, slot).Inset(1), game.Ink0.Alpha(90))
	}
	for slot, member := range party {
		p.member(f, game.Cell(list, 1, battle.MaxParty, 1, slot), slot, member)
		if slot == p.start {
			f.FocusHere()
			p.shown = slot
		}
	}
	p.start = -1
	if p.shown < len(party) {
		p.dossier.refresh(f, s, p.side, p.shown)
		drawSheet(f, sheet, &p.dossier)
		if f.ClickedIn(sheet) {
			p.inspect(f, p.shown)
		}
	}
}

// turn goes to the other team.
func (p *teamPage) turn(f *game.Frame) {
	f.Sound("ui.move")
	p.side = 1 - p.side
	p.start = p.fight.shown.Sides[p.side].Active
}

func (p *teamPage) inspect(f *game.Frame, slot int) {
	if p.fight.shown.Sides[p.side].Party[slot].Species != "" {
		f.Push(&inspectPage{team: p, slot: slot})
	}
}

func (s *scene) teamTitle(f *game.Frame, side int) string {
	switch {
	case side == s.Side && !s.Watching:
		return f.T("fight.your_team")
	case s.Names[side] == "":
		return f.T("fight.inspect.wild")
	}
	return f.T("fight.their_team", "trainer", s.Names[side])
}

// head gives the title and the hints, which the mouse can press.
func (p *teamPage) head(f *game.Frame, r image.Rectangle) {
	title := p.fight.teamTitle(f, p.side)
	if p.forced && p.ours() {
		title = f.T("fight.replace")
	} else if p.give != nil {
		title = f.T("fight.give")
	}
	words, hints := game.CutLeft(r, 138)
	f.TextIn(words.Add(image.Pt(3, -1)), game.AlignLeft, game.Snow4, title)
	clicked := func(action game.Action, key string) bool {
		hint := hints
		hints = f.Hint(hints, action, f.T(key))
		hint.Max.X = hints.Min.X
		return f.ClickedIn(hint)
	}
	if p.give == nil && clicked(game.Right, "fight.other_team") {
		p.turn(f)
	}
	if !p.forced && clicked(game.Back, "launcher.hint.back") {
		f.Pop()
	}
	if p.forced && (clicked(game.Menu, "fight.log.title") || f.Pressed(game.Menu)) { // the page hides the bar's button
		p.fight.openLog(f)
	}
	if f.ByTouch() && p.give == nil {
		f.TextIn(hints.Sub(image.Pt(0, 1)), game.AlignLeft, game.Ink4, f.T("fight.tap_again"))
	}
}

func (p *teamPage) member(f *game.Frame, r image.Rectangle, slot int, member battle.Sheet) {
	s, name := p.fight, memberName(f, member.Portrait)
	item := f.Item(r, name, !p.forced || !p.ours() || p.canSend(slot))
	caption(f, member.Portrait, "")
	if item.Focused && p.start < 0 {
		p.shown = slot
	}
	if !item.Focused && member.HP <= 0 {
		f.ButtonFace(r, item.Control, false)
		item.Ink = game.Ink2
	}
	drawIcon(f, r, member.Portrait)
	x, width := r.Min.X+37, r.Dx()-42
	if slot == s.shown.Sides[p.side].Active && !p.ordering {
		name = "• " + name
	}
	level := ""
	if member.Level > 0 {
		level = f.T("fight.level", "level", f.Digits(member.Level))
	}
	f.TextIn(game.Rect(x, r.Min.Y+4, width-f.Width(level)-2, 7), game.AlignLeft, item.Ink, name)
	f.TextIn(game.Rect(x, r.Min.Y+4, width, 7), game.AlignRight, item.Dim, level)
	gauge := game.Rect(x, r.Min.Y+15, width, 7)
	if member.Status != battle.Healthy {
		drawStatus(f, x, gauge.Min.Y-1, member.Status)
		gauge.Min.X += 26
	}
	if member.Unseen {
		f.TextIn(gauge, game.AlignLeft, item.Dim, f.T("fight.unseen"))
	} else {
		f.Gauge(gauge, member.HP, member.MaxHP)
	}
	switch {
	case !item.Pressed, f.FirstTap(): // which only shows the sheet
	case p.give != nil:
		f.Pop()
		p.give(f, slot)
	default:
		p.inspect(f, slot)
	}
}

// caption puts a member's icon on the large copy of its row on a phone.
func caption(f *game.Frame, who battle.Portrait, note string) {
	if who.Species != "" {
		f.Caption(pictureOf(f, who, ".icon"), note)
	}
}

// drawIcon draws a member at the left of its row, or a question mark if its species is hidden.
func drawIcon(f *game.Frame, row image.Rectangle, who battle.Portrait) {
	if who.Species == "" {
		mark := game.Centred(game.Rect(row.Min.X+2, row.Min.Y, 32, row.Dy()), 15, 15)
		pill(f, mark, game.Ink2)
		f.TextIn(mark, game.AlignCentre, game.Snow4, "?")
		return
	}
	y := max(row.Max.Y-29, row.Min.Y-2) // a low row cuts off its feet, not its head
	f.Clip(row.Inset(1), func() { f.Draw(pictureOf(f, who, ".icon"), row.Min.X+2, y) })
}

func pictureOf(f *game.Frame, who battle.Portrait, view string) string {
	if who.Shiny {
		return f.Join(f.Figure(who.Species), view, ".shiny")
	}
	return f.Join(f.Figure(who.Species), view)
}

// watchCards opens the sheet of a creature whose card is clicked.
func (s *scene) watchCards(f *game.Frame) {
	sides := &s.show.tableau.Sides // which the cards follow, while the view waits for the turn's end
	s.inspectIfClicked(f, nearCard, s.Side, sides[s.Side].Active)
	s.inspectIfClicked(f, farCard, 1-s.Side, sides[1-s.Side].Active)
}

func (s *scene) inspectIfClicked(f *game.Frame, r image.Rectangle, side, slot int) {
	if !f.Covered() && f.ClickedIn(r) {
		f.Sound("ui.confirm")
		page := s.sheetsPage(side)
		page.start = slot
		f.Push(page)
	}
}
