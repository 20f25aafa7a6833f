package world

import (
	"cmp"
	"image/color"
	"strconv"
	"strings"
)

// Boss is what sets an opponent's battle apart on screen. Each field may be left out.
type Boss struct {
	Colour   string `toml:"colour"`   // "#rrggbb"; with one, the battle opens on an entrance
	Emblem   string `toml:"emblem"`   // a picture that drifts through the entrance
	Backdrop string `toml:"backdrop"` // in place of the map's
	Lines    string `toml:"lines"`    // what the keys of their title and their cues begin with
}

// A Cue is a moment of a battle at which an opponent may have something to say.
type Cue string

// The cues. Each ends the key of its line.
const (
	CueOpening  Cue = "opening"  // both sides have sent in their first
	CueKnockout Cue = "knockout" // one of the player's has fainted
	CueSwitch   Cue = "switch"   // they call a creature back
	CueItem     Cue = "item"     // they use an item
	CueLast     Cue = "last"     // they send in their last creature
	CueTrouble  Cue = "trouble"  // their ace is down to half its HP
	CueLost     Cue = "lost"     // they have no creature left
)

// Cues lists them all.
func Cues() []Cue {
	return []Cue{CueOpening, CueKnockout, CueSwitch, CueItem, CueLast, CueTrouble, CueLost}
}

// Key is that of the line for a cue, which need not exist.
func (b Boss) Key(cue Cue) string { return b.Lines + "." + string(cue) }

// TitleKey is that of the words under their name in the entrance, which need not exist.
func (b Boss) TitleKey() string { return b.Lines + ".title" }

// PlayerName is for an opponent's lines.
func (e *Encounter) PlayerName() string { return e.game.state.Name }

// Icon names the picture of an item that either side uses.
func (e *Encounter) Icon(item string) string {
	return cmp.Or(e.game.data.Items[item].Icon, "item."+item)
}

// HasBag is false in an exhibition.
func (e *Encounter) HasBag() bool { return !e.bagless }

// Tint is the boss's colour, if they have one.
func (b Boss) Tint() (tint color.RGBA, ok bool) {
	digits, marked := strings.CutPrefix(b.Colour, "#")
	rgb, err := strconv.ParseUint(digits, 16, 24)
	if !marked || len(digits) != len("rrggbb") || err != nil {
		return tint, false
	}
	return color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}, true
}

func (c *compiler) linkBoss(b Boss) {
	_, tinted := b.Tint()
	switch {
	case b.Colour != "" && !tinted:
		c.fault("boss.colour: %q is not a colour such as \"#d8942c\"", b.Colour)
	case b.Emblem != "" && !tinted:
		c.fault("boss.emblem: it is shown in the entrance, which needs a colour")
	}
}

// Room for a boss's words in a battle, in pixels. Each has two lines.
const (
	TitleWidth = 150
	cueWidth   = 296
)

func (c *checker) bossResources(b Boss) {
	c.picture(AsBackdrop, b.Backdrop)
	c.picture(AsCrest, b.Emblem)
	if b.Lines == "" {
		return
	}
	written := 0
	optional := func(key string, width int) {
		if _, ok := c.Text(key); ok {
			written++
			c.text(key, width, 2)
		}
	}
	optional(b.TitleKey(), TitleWidth)
	for _, cue := range Cues() {
		optional(b.Key(cue), cueWidth)
	}
	if written == 0 {
		c.fault("boss.lines: there is no text such as %q", b.Key(CueLast))
	}
}
