package world

import (
	"strconv"
	"strings"
)

// PhraseTicks is how long a stone's phrase lasts, and a chorus.
const PhraseTicks = 327

// stone is a ring stone that has a phrase of the story's song.
type stone struct {
	area  *area
	awake condition
}

// Stone is a ring stone as the player has left it.
type Stone struct {
	Map      string
	Landmark string // where it is on the region map
	Awake    bool
}

// Phrase names the stone's piece of music.
func (s Stone) Phrase() string { return "song." + s.Map }

func chorusOf(stones int) string { return "chorus." + strconv.Itoa(stones) }

// linkStones passes over a stone whose map a mod has removed.
func (c *compiler) linkStones() {
	const maxStones = 12 // all that the screens have room for
	if len(c.data.Start.Stones) > maxStones {
		c.exceed("stones: there may be %d at most", maxStones)
		return
	}
	for _, entry := range c.data.Start.Stones {
		c.part = "stones"
		id, when, _ := strings.Cut(entry, " ")
		if a := c.areas[id]; a != nil {
			c.stones = append(c.stones, stone{a, c.condition(strings.Fields(when))})
		}
	}
	c.part = ""
}

func (c *checker) songResources() {
	for i, s := range c.stones {
		c.music(Stone{Map: s.area.id}.Phrase(), true)
		c.music(chorusOf(i+1), true)
	}
}

// AppendStones adds the stones, in the song's order.
func (g *Adventure) AppendStones(all []Stone) []Stone {
	for _, s := range g.stones {
		next := Stone{Map: s.area.id, Awake: g.holds(g.state, s.awake)}
		if s.area.charted != nil {
			next.Landmark = s.area.charted.id
		}
		all = append(all, next)
	}
	return all
}

// StonesAwake counts those that sing.
func (g *Adventure) StonesAwake() int {
	awake := 0
	for _, s := range g.stones {
		awake += one(g.holds(g.state, s.awake))
	}
	return awake
}

// chorus has the stones that are awake sing once together.
func (g *Adventure) chorus() {
	awake := g.StonesAwake()
	if awake == 0 {
		return
	}
	g.stage.Music, g.scene.musicAge, g.scene.Chorus = chorusOf(awake), 0, true
	g.pause(PhraseTicks)
	g.then(func() { g.scene.Chorus = false })
}
