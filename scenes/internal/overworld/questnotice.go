package overworld

import (
	"image"

	"linklings/game"
	"linklings/game/world"
)

const questNoticeTicks = 200

// questNotice slides up from the foot of the map to tell of a side quest.
type questNotice struct {
	change world.QuestChange
	quests []world.Quest
	left   int // ticks
}

// run is for when nothing covers the map, so that a notice waits for speech and menus and is not missed.
func (n *questNotice) run(f *game.Frame, g *world.Adventure) {
	if g.KeepsTime() { // a caption may be where the notice goes
		return
	}
	if n.left == 0 {
		n.change, n.quests = g.QuestNews()
		if n.quests == nil {
			return
		}
		n.left = questNoticeTicks
		if n.change == world.QuestFinished {
			f.Sound("level")
		} else {
			f.Sound("notice")
		}
	}
	n.draw(f)
	n.left--
}

func (n *questNotice) draw(f *game.Frame) {
	const height, slideTicks, widest = 33, 12, 220
	keys := [...]string{
		world.QuestAdded: "world.quests.added", world.QuestAdvanced: "world.quests.advanced", world.QuestFinished: "world.quests.completed",
	}
	heading, title := f.T(keys[n.change], "n", f.Digits(len(n.quests))), questTitle(f, n.quests[0])
	if len(n.quests) > 1 {
		title = f.T("world.quests.and_more", "title", title, "n", f.Digits(len(n.quests)-1))
	}
	risen := min(n.left, questNoticeTicks-n.left, slideTicks) * (height + 4) / slideTicks
	card := game.Rect(4, game.StageHeight-risen, min(max(f.Width(heading), f.Width(title)), widest)+36, height)
	f.Box("panel.paper", card)
	icon, words := game.CutLeft(card.Inset(5), 20)
	drawCentred(f, icon, questIcon(n.change == world.QuestFinished), game.Look{})
	top, bottom := game.CutTop(words, line)
	f.TextIn(top.Add(image.Pt(0, 1)), game.AlignLeft, game.Gold1, heading)
	f.TextIn(bottom, game.AlignLeft, game.Ink0, title)
}
