// Package game is the Ebitengine shell: the loop, a stack of scenes, input,
// sound, text and widgets. It knows nothing of the game's rules and is handed
// its art and words.
//
// It works in immediate mode. Each tick a [Scene] gets a [Frame], from which it
// reads input and on which it draws and declares its controls. Drawing only
// fills a list, so scenes can be ticked without a window, and a frame that
// equals the last is not drawn again.
package game

import (
	"image"
	"slices"
	"sync"

	"linklings/assets/typeset"
)

// Settings are the player's choices that the shell obeys.
type Settings struct {
	Keys, Pad                map[string][]string // buttons by action; one left out keeps its default
	Fullscreen, WholeScale   bool
	MusicVolume, SoundVolume int    // 0 to 100
	Language                 string // the content words its text afresh when this changes
}

// A Clipboard holds the text that the player copies and pastes.
type Clipboard interface {
	Read() (string, error)
	Write(text string) error
}

// Config is what a shell is made from.
type Config struct {
	First    Scene
	Skin     *Skin
	Settings func() Settings // read every tick
	// EveryTick runs after the scenes, whichever they are, speaking for the top one.
	EveryTick func(*Frame)
	// CloseAsked runs when the window's close button is pressed. It calls
	// [Frame.Quit], at once or after asking.
	CloseAsked func(*Frame)
	Clipboard  Clipboard // the system's if nil
	CacheDir   string    // where the list of the system's fonts is kept
}

// A Shell runs a stack of scenes. [Run] gives one a window; a test calls
// [Shell.Tick] itself.
type Shell struct {
	config   Config
	settings Settings
	stack    []*layer
	input    input
	handheld handheld
	frame    Frame
	ticks    int
	toasts   []toast
	sound    soundRequests
	alerts   int // how often the player has been called
	missing  []string
	labels   map[string]string // of buttons
	fonts    *typeset.System

	// ownWork is the shell's own work off the frame.
	ownWork sync.WaitGroup
	// abandoned is the tasks of scenes that have left.
	abandoned  sync.WaitGroup
	leaving    leaving
	listed     chan []Drop
	dropped    []Drop
	closeAsked bool

	drawing, shown picture
	// unsettled marks a tick that may have drawn half a screen, as when a scene
	// returns early on a button. The last whole picture stays up in its place.
	unsettled bool
	painter   painter
	running   []*layer
}

// A picture is everything that one tick put on the screen.
type picture struct {
	view  view
	quads []quad
	wings []quad // those on the wings' own plane
	texts []byte // each followed by textEnd
	box   TextBox
}

func newPicture() picture {
	const usualTexts = 8 << 10 // bytes
	return picture{quads: make([]quad, 0, usualQuads), wings: make([]quad, 0, usualQuads), texts: make([]byte, 0, usualTexts)}
}

const textEnd = "\xff"

// NewShell makes a shell that shows the first scene.
func NewShell(config Config) *Shell {
	if config.Clipboard == nil {
		config.Clipboard = systemClipboard{}
	}
	s := &Shell{config: config, stack: []*layer{newLayer(config.First, config.Skin)}, labels: map[string]string{}, listed: make(chan []Drop, 1)}
	s.fonts = typeset.NewSystem(config.CacheDir)
	s.drawing, s.shown, s.painter = newPicture(), newPicture(), newPainter()
	return s
}

// Tick advances the scenes by a sixtieth of a second. It reports whether any
// remain. Call [Shell.Close] afterwards.
func (s *Shell) Tick(devices Devices) bool {
	if len(s.stack) == 0 {
		return false
	}
	s.closeAsked = s.closeAsked || devices.CloseAsked
	if devices.Dropped != nil {
		s.listDrop(devices.Dropped)
	}
	if s.finishing() {
		return true
	}
	s.dropped, _ = Poll(s.listed)
	s.ticks++
	s.settings = s.config.Settings()
	base := len(s.stack) - 1
	for base > 0 && s.stack[base].scene.Surface() == Overlay {
		base--
	}
	view := fit(s.stack[base].scene.Surface(), devices.Window, s.settings.WholeScale)
	if devices.Handheld {
		view = fitHandheld(s.stack[base].scene.Surface(), devices.Window, devices.Density)
	}
	s.drawing = picture{view: view, quads: s.drawing.quads[:0], wings: s.drawing.wings[:0], texts: s.drawing.texts[:0]}
	s.input.read(devices, s.settings, view, &s.handheld, &s.top().focus)
	s.handheld.begin()
	s.unsettled = false
	s.overTop(s.drawSurround)

	s.running = append(s.running[:0], s.stack[base:]...)
	for _, l := range s.running {
		if slices.Contains(s.stack, l) {
			s.runScene(l, l != s.top() || l != s.running[len(s.running)-1])
		}
	}
	clear(s.running)
	if s.input.altEnter.pressed { // set late, as a scene that takes every key clears the presses
		s.input.pressed[Fullscreen] = true
	}
	s.overTop(s.config.EveryTick)
	s.overTop(s.drawShortcuts)
	s.overTop(s.drawToasts)
	s.drawPins()
	if s.closeAsked {
		s.closeAsked = false
		s.overTop(s.config.CloseAsked)
	}
	if !s.unsettled {
		s.shown, s.drawing = s.drawing, s.shown
	}
	s.searchFonts()
	s.startFinishing()
	return len(s.stack) > 0
}

func (s *Shell) runScene(l *layer, covered bool) {
	if guard := s.guardOf(l); guard != nil {
		defer s.unwindTo(guard)
	}
	f := s.frameFor(l, covered)
	if l.age == 0 {
		s.unsettled = true // layout that rests on the last tick's measures is not ready
	}
	l.age++
	l.focus.begin()
	l.tasks.Finish(f)
	if slices.Contains(s.stack, l) {
		l.scene.Run(f)
		l.focus.end(f)
	}
}

func (s *Shell) overTop(run func(*Frame)) {
	if run != nil && len(s.stack) > 0 {
		run(s.frameFor(s.top(), false))
	}
}

func (s *Shell) frameFor(l *layer, covered bool) *Frame {
	s.frame = Frame{shell: s, layer: l, owner: l, covered: covered, clip: image.Rectangle{Max: s.drawing.view.size}}
	return &s.frame
}

// A Frame is a scene's hold on one tick. It must not be kept.
type Frame struct {
	shell   *Shell
	layer   *layer // whose controls are being declared
	owner   *layer // whom stack changes are relative to
	covered bool
	clip    image.Rectangle
	region  *region // the column being filled

	onWingPlane bool
}

// Bounds is the whole surface, in the scene's own pixels.
func (f *Frame) Bounds() image.Rectangle { return image.Rectangle{Max: f.shell.drawing.view.size} }

// Ticks counts the ticks since the game started, sixty to a second.
func (f *Frame) Ticks() int { return f.shell.ticks }

// Covered reports that an overlay is above the scene, which gets no input and
// should only draw.
func (f *Frame) Covered() bool { return f.covered }
