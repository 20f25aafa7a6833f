package game

// soundRequests are what scenes have asked to hear and the speaker has yet to start.
type soundRequests struct {
	music   string
	effects []string
}

// Music loops a piece until another is asked for; "" is silence. Asking for the
// one that is playing changes nothing, so a scene may ask on every tick.
func (f *Frame) Music(name string) { f.shell.sound.music = name }

// Sound plays an effect once.
func (f *Frame) Sound(name string) {
	const most = 8
	if sound := &f.shell.sound; len(sound.effects) < most {
		sound.effects = append(sound.effects, name)
	}
}
