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
		p.pressNth(slices.IndexFunc(controls, func(c game.ShownControl) bool { return c.Label == p.T("fight.order.ready") }))
	case p.Offers(p.T("fight.inspect.send")):
		p.pressNth(0)
	case p.Sees(p.T("fight.replace")):
		p.pressNth(slices.IndexFunc(controls, func(c game.ShownControl) bool { return c.Enabled }))
	case p.Offers(p.T("fight.fight")):
		p.pressNth(0)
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
	for i, c := range p.Screen().Controls {
		if c.Enabled && p.focusNth(i) {
			if rank := slices.IndexFunc(ranks, p.Sees); rank > bestRank {
				best, bestRank = i, rank
			}
		}
	}
	p.pressNth(best)
}

func (p *Player) pressNth(n int) {
	p.t.Helper()
	if !p.focusNth(n) {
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
func (p *Player) focusNth(n int) bool {
	p.t.Helper()
	count := len(p.Screen().Controls)
	if p.finger && n >= 0 && n < count {
		spot := p.Screen().Controls[n].Centre
		p.Drag(spot, spot)
		return len(p.Screen().Controls) == count
	}
	return p.walk(func() (game.ShownControl, bool) {
		if controls := p.Screen().Controls; len(controls) == count && n >= 0 && n < count {
			return controls[n], true
		}
		return game.ShownControl{}, false
	})
}
