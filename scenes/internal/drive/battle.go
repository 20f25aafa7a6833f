package drive

import (
	"fmt"
	"slices"
	"strings"

	"linklings/game"
)

// InBattle reports that the battle scene, or its team page, is on top.
func (p *Player) InBattle() bool {
	return strings.HasPrefix(fmt.Sprintf("%T", p.Screen().Top), "*fight.")
}

// Fight takes the next step in a battle, if one is wanted: it keeps the order,
// hurries the narration, attacks with the move that looks best, or sends in a replacement.
// It never leaves a link battle's result. Call it in the condition of [Player.Until].
func (p *Player) Fight() {
	p.t.Helper()
	switch controls := p.Screen().Controls; {
	case !p.InBattle():
	case len(controls) == 0:
		p.Tap(game.Confirm)
	case p.Offers(p.T("fight.order.ready")):
		p.pressNth(controls, slices.IndexFunc(controls, func(c game.ShownControl) bool { return c.Label == p.T("fight.order.ready") }))
	case p.Offers(p.T("fight.inspect.send")):
		p.pressNth(controls, 0)
	case p.Sees(p.T("fight.replace")):
		p.pressNth(controls, slices.IndexFunc(controls, func(c game.ShownControl) bool { return c.Enabled }))
	case p.Offers(p.T("fight.fight")):
		p.pressNth(controls, 0)
		p.Tick(2)
		if p.InBattle() && p.Sees(p.T("fight.pp", "pp", "")) {
			p.pickMove()
		}
	}
}

func (p *Player) pickMove() {
	p.t.Helper()
	ranks := []string{p.T("fight.effect.weak"), p.T("fight.effect.even"), p.T("fight.effect.strong")}
	best, bestRank := 0, -2
	moves := p.Screen().Controls
	for i, c := range moves {
		if c.Enabled && p.focusNth(moves, i) {
			if rank := slices.IndexFunc(ranks, p.Sees); rank > bestRank {
				best, bestRank = i, rank
			}
		}
	}
	p.pressNth(moves, best)
}

func (p *Player) pressNth(among []game.ShownControl, n int) {
	p.t.Helper()
	if !p.focusNth(among, n) {
		return
	}
	if controls := p.Screen().Controls; !p.finger {
		p.Tap(game.Confirm)
	} else if n < len(controls) {
		p.TapAt(controls[n].Centre)
	}
}

// focusNth walks to a control by its place, as two creatures may share a name.
// It gives up if the battle moves on meanwhile.
func (p *Player) focusNth(among []game.ShownControl, n int) bool {
	p.t.Helper()
	offered := func() bool {
		same := func(a, b game.ShownControl) bool { return a.Label == b.Label }
		return n >= 0 && n < len(among) && slices.EqualFunc(p.Screen().Controls, among, same)
	}
	if p.finger && offered() {
		spot := p.Screen().Controls[n].Centre
		p.Drag(spot, spot)
		return offered()
	}
	return p.walk(func() (game.ShownControl, bool) {
		if offered() {
			return p.Screen().Controls[n], true
		}
		return game.ShownControl{}, false
	})
}
