package animation

import "strconv"

// Remarks lists the fields of a valid animation that have no effect.
func Remarks(a *Animation) (remarks []Fault) {
	part, item := "", 0
	unless := func(fine bool, field, reason string) {
		if !fine {
			remarks = append(remarks, Fault{[]string{part, strconv.Itoa(item + 1), field}, reason})
		}
	}
	for i, p := range a.Particles {
		part, item = "particles", i
		unless(p.Oval == [2]int{} || p.Radius != [2]int{}, "oval", "does nothing without a radius")
		unless(p.Angle == 0 || p.Radius != [2]int{}, "angle", "does nothing without a radius")
		unless(p.Spin == 0 || p.Radius != [2]int{}, "spin", "does nothing without a radius")
	}
	motions := func(whose string, all []Motion) {
		for i, m := range all {
			part, item = whose, i
			unless(m.Size == 0 || m.Do != Spin && m.Do != Blink, "size", strconv.Quote(string(m.Do))+" has no size")
			unless(m.Colour == 0 || m.Do == Tint || m.Do == Blink, "colour", `only "tint" and "blink" have a colour`)
		}
	}
	motions("user", a.User)
	motions("foe", a.Foe)
	if b := a.Background; b != nil && b.Light != 0 && b.Pattern == "" {
		remarks = append(remarks, Fault{[]string{"background", "light"}, "does nothing without a pattern"})
	}
	return remarks
}
