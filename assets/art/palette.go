package art

import (
	"image/color"
	"strconv"
)

// A ramp is five hue-shifted tones of one material.
type ramp [5]color.RGBA

const (
	toneLine = iota
	toneDeep
	toneShade
	toneBase
	toneLight
)

func (lib *Library) ramp(l line, name string) *ramp {
	if lib.ramps[name] == nil {
		l.fail("no ramp %q", name)
	}
	return lib.ramps[name]
}

// colour reads "moss3", "#rrggbb", or one that is translucent: "#rrggbbaa" or "shadow".
func (lib *Library) colour(l line, name string) color.RGBA {
	if name == "shadow" {
		return color.RGBA{5, 10, 22, 72}
	}
	if v, err := strconv.ParseUint(name[1:], 16, 32); name[0] == '#' && len(name) == len("#rrggbbaa") && err == nil {
		r, g, b, a := color.NRGBA{uint8(v >> 24), uint8(v >> 16), uint8(v >> 8), uint8(v)}.RGBA()
		return color.RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
	}
	if v, err := strconv.ParseUint(name[1:], 16, 24); name[0] == '#' && err == nil {
		return color.RGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 0xff}
	}
	tone := name[len(name)-1] - '0'
	if tone > toneLight {
		l.fail("bad colour %q", name)
	}
	return lib.ramp(l, name[:len(name)-1])[tone]
}
