package game

// A cue names a piece or an effect, and the content that has it.
type cue struct {
	name    string
	content Content
}

// soundRequests are what scenes have asked to hear and the speaker has yet to start.
type soundRequests struct {
	music   cue
	restart bool // the music, though it is playing
	effects []cue
}

// Music plays a piece until another is asked for; "" is silence. Asking for the
// one that is playing changes nothing, so a scene may ask on every tick.
func (f *Frame) Music(name string) {
	f.shell.sound.music = cue{f.layer.skin.keep(name), f.layer.skin.content}
}

// Playing names the piece that was last asked for.
func (f *Frame) Playing() string { return f.shell.sound.music.name }

// RestartMusic plays that piece from its start, as the skin now has it.
func (f *Frame) RestartMusic() {
	f.Music(f.Playing())
	f.shell.sound.restart = true
}

// Sound plays an effect once. One that does not exist is silent.
func (f *Frame) Sound(name string) {
	if sound := &f.shell.sound; len(sound.effects) < maxEffects {
		sound.effects = append(sound.effects, cue{f.layer.skin.keep(name), f.layer.skin.content})
	}
}

// Alert tells the player that someone is waiting for them: by a sound and, if
// the window is in the background, by asking the desktop for attention.
func (f *Frame) Alert() {
	f.Sound("notice")
	f.shell.alerts++
}
