package world

import (
	"image"
	"slices"
	"strconv"

	"linklings/battle"
)

// followerReplies is how many things a follower in good health may do, as world.follower.N.
const followerReplies = 8

// lead is the creature that would be sent out first, or nil.
func (g *Adventure) lead() *battle.Creature {
	if i := slices.IndexFunc(g.state.Party, conscious); i >= 0 {
		return &g.state.Party[i]
	}
	return nil
}

// followerCell is where the lead creature stands or is heading: where the player last stood.
// It is out of sight until they have taken a step, on water, and while someone else is there.
func (g *Adventure) followerCell() (at mapCell, seen bool) {
	p := g.player
	at.area, at.cell = g.area.locate(p.cell.Sub(p.stride))
	if p.stride == (image.Point{}) || g.stage.hoisted > 0 || at.area == nil || g.lead() == nil {
		return at, false
	}
	return at, g.ride(g.tileAt(at)) == "" && g.ride(g.tileAt(g.here())) == "" && g.warpAt(at) == nil && !g.crowded(at)
}

// AppendFollower adds the lead creature, walking behind the player, in the picture that icon names.
func (g *Adventure) AppendFollower(all []Sprite, icon func(battle.Creature) string) []Sprite {
	at, seen := g.followerCell()
	p := g.player
	if p.swinging() && g.lead() != nil {
		return append(all, p.swing.passenger(icon(*g.lead()), p.done, p.headsRight))
	}
	if !seen {
		return all
	}
	w := walker{cell: p.cell.Sub(p.stride), from: p.cell.Sub(p.stride).Sub(p.lastStride), done: p.done, total: p.total}
	foot, hop, gap := w.foot(), 0, gapAfter(p.stride)
	if w.moving() {
		leap := max(p.lastStride.X, -p.lastStride.X, p.lastStride.Y, -p.lastStride.Y)
		hop = 10 * leap * leap * w.done * (w.total - w.done) / (w.total * w.total)
		gap = gap.Mul(w.done).Add(gapAfter(p.lastStride).Mul(w.total - w.done)).Div(w.total)
	}
	all = append(all, Sprite{Picture: icon(*g.lead()), Foot: foot.Add(gap).Sub(image.Pt(0, hop)), Depth: min(foot.Y, p.foot().Y) - 2, Flip: p.headsRight})
	if g.undersea(g.area) {
		all = append(all, Sprite{Picture: "undersea.bubble", Foot: foot.Add(gap).Sub(image.Pt(0, hop-4)), Depth: min(foot.Y, p.foot().Y) - 2})
	}
	if cover := g.tileAt(at).Cover; cover != "" && !w.moving() {
		all = append(all, Sprite{Picture: cover, Foot: foot.Add(gap), Depth: foot.Y + 1})
	}
	if g.followerEmote != "" {
		all = append(all, Sprite{Picture: "emote." + g.followerEmote, Foot: foot.Add(gap).Sub(image.Pt(0, 28)), Depth: foot.Y + 10*CellSize})
	}
	return all
}

// gapAfter is how many pixels further off a follower keeps, since it is larger than a cell and would hide the player.
func gapAfter(stride image.Point) image.Point {
	return image.Pt(-6*max(-1, min(stride.X, 1)), 11*one(stride.Y < 0))
}

// greetFollower is the A button on the lead creature, which shows how it is, or that something is hidden near.
func (g *Adventure) greetFollower() {
	c := g.lead()
	emote, reply := "love", strconv.Itoa(1+g.random.IntN(followerReplies))
	switch {
	case c.Status != "" || c.HP*3 < g.rules.Stats(*c).HP:
		emote, reply = "quiet", "poorly"
	case g.nearHiddenItem():
		emote, reply = "alert", "scent"
	}
	g.sound("cry." + c.Species)
	g.then(func() { g.followerEmote = emote })
	g.pause(30)
	g.tellOf(c, "world.follower."+reply)
	g.then(func() { g.followerEmote = "" })
}

func (g *Adventure) nearHiddenItem() bool {
	const nose = 4 // cells
	near := image.Rectangle{g.player.cell, g.player.cell.Add(image.Pt(1, 1))}.Inset(-nose)
	return slices.ContainsFunc(g.area.things, func(t *thing) bool { return t.Hidden && t.item != "" && t.cells[0].In(near) && g.present(t) })
}
