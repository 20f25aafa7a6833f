package animation

const (
	strongPower  = 80  // from which an attack darkens the field
	mightyPower  = 110 // and from which it shakes it, with larger particles
	largestPower = 150
)

// Attack makes an animation for an attack that has none. Its type gives the
// path and the picture, fx.TYPE, and its power how much there is to see.
func Attack(moveType string, power int) *Animation {
	power = min(power, largestPower)
	user, foe := Place{Anchor: User, X: 14}, Place{Anchor: Foe}
	path := Path{Ticks: Span{2, 44}, Count: 3 + power/6, Life: 20, From: user, To: foe, Scatter: [2]int{12, 12}}
	reach, sound, spin := 6, "", 0
	switch moveType {
	case "fire", "glow":
		sound = "move.stream"
	case "water", "venom":
		sound, path.Arc = "move.splash", 30
	case "plant", "wind":
		sound, path.Radius, spin = "move.gust", [2]int{6, 18}, 540
	case "spark", "frost", "stone":
		sound, path.From, path.Ease = "move.crash", Place{Foe, -10, -70}, In
		path.Spread, path.Scatter = [2]int{24, 0}, [2]int{24, 10}
		if moveType == "spark" {
			sound = "move.zap"
		}
	case "spirit", "shade":
		sound, path.From, path.Radius, spin = "move.eerie", foe, [2]int{50, 4}, 220
	default:
		sound, reach = "move.swing", 20+power/4
		path.Ticks, path.From, path.Radius = Span{22, 52}, foe, [2]int{8, 24 + power/8}
	}
	motes := Particles{Picture: "fx." + moveType, Path: path, Spin: spin}
	a := &Animation{Sounds: []Sound{{Name: sound}}, User: []Motion{{Do: Lunge, Size: reach}}, Particles: []Particles{motes}}
	if power >= strongPower {
		a.Background = &Background{Colour: 0x1c1830ff}
		a.Rings = []Rings{{Path: Path{Ticks: Span{34, 54}, Radius: [2]int{8, power / 2}, Ease: Out}, Colour: 0xffffffff, Width: 3}}
	}
	if power >= mightyPower {
		motes.Count, motes.Zoom = 6, 2
		a.Particles = append(a.Particles, motes)
		a.Background.Pattern, a.Shake = Streaks, &Shake{Span{34, 54}, 3}
	}
	return a
}
