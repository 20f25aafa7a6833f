package game

// A Colour is 0xRRGGBBAA, not premultiplied.
type Colour uint32

// Alpha returns the colour at another opacity.
func (c Colour) Alpha(alpha uint8) Colour { return c&^0xff | Colour(alpha) }

// The tones of art/palette.art that scenes draw with. Each ramp runs from
// line (0) to light (4).
const (
	Ink0, Ink1, Ink2, Ink3, Ink4      Colour = 0x1c1830ff, 0x34304eff, 0x55527aff, 0x8886a8ff, 0xbcbcd4ff
	Snow1, Snow2, Snow3, Snow4        Colour = 0x6c7cb0ff, 0xb4c8e8ff, 0xeef6fcff, 0xffffffff
	Cream1, Cream2, Cream3, Cream4    Colour = 0xa8705cff, 0xe4b88cff, 0xfce8c0ff, 0xfffbe8ff
	Gold0, Gold1, Gold2, Gold3, Gold4 Colour = 0x4c2820ff, 0x9c5c24ff, 0xd8942cff, 0xf8c840ff, 0xfff09cff
	Flame0, Flame1, Flame2, Flame3    Colour = 0x701c28ff, 0xc03024ff, 0xf05c24ff, 0xff9428ff
	Rose2, Rose3                      Colour = 0xd85070ff, 0xf88498ff
	Moss1, Moss3, Moss4               Colour = 0x2c6838ff, 0x84c844ff, 0xc4e868ff
	Sea0, Sea1, Sea2, Sea3            Colour = 0x182050ff, 0x244494ff, 0x3074ccff, 0x4ca4ecff
	Foam1, Foam3, Foam4               Colour = 0x2c84b8ff, 0x9cecf0ff, 0xe8fffcff
	Plum0, Plum1, Plum2, Plum3        Colour = 0x241840ff, 0x48307cff, 0x7050b0ff, 0x9c78dcff
	Stone3                            Colour = 0xa8b4c0ff
)
