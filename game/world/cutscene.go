package world

import (
	"cmp"
	"image"
	"slices"
)

const (
	// MaxEffects is how many glows, how many emitters and how many extras a cut scene has at once.
	MaxEffects   = 8
	defaultLight = 40                       // percent
	maxSync      = 10 * 60 * TicksPerSecond // ticks
)

// CutScene is what a script has laid over the map. All of it goes when the script ends.
type CutScene struct {
	Light    Light
	Glows    []Effect
	Emitters []Effect
	Caption  string // a text key
	Chorus   bool   // the stones that are awake are singing together
}

// Light is a tint over the whole map. The zero Light is none.
type Light struct {
	Colour  uint32 // 0xRRGGBB
	Percent int
}

// Effect is a glow or an emitter of particles.
type Effect struct {
	ID      int         // is never used again
	At      image.Point // the foot of its thing, in the map's pixels
	Screen  bool        // it has no thing, and covers the screen
	Colour  uint32      // a glow's, 0xRRGGBB
	Kind    EmitterKind
	Picture string // a strip of square frames

	source *walker
}

// EmitterKind is a way for particles to move.
type EmitterKind string

// The kinds.
const (
	EmitNotes  EmitterKind = "notes"
	EmitRings  EmitterKind = "rings"
	EmitPetals EmitterKind = "petals"
	EmitSparks EmitterKind = "sparks"
	EmitMotes  EmitterKind = "motes"
)

func (k EmitterKind) valid() bool {
	return slices.Contains([]EmitterKind{EmitNotes, EmitRings, EmitPetals, EmitSparks, EmitMotes}, k)
}

func (k EmitterKind) picture() string { return "emit." + string(k) }

func lightColour(name string) (uint32, bool) {
	colour, ok := map[string]uint32{
		"dark": 0x0c0a1c, "night": 0x181870, "dusk": 0x48188c, "gold": 0xffd060, "rose": 0xf88498,
		"ember": 0xf06c24, "frost": 0x90d8fc, "moss": 0x84c844, "white": 0xfffbe8,
	}[name]
	return colour, ok
}

// cutScene is a CutScene in progress.
type cutScene struct {
	CutScene
	camera   camera
	crowd    crowd
	musicAge int // ticks since the last "music"
	lastID   int
}

// cutSceneWord is word for the arguments of a cut scene's commands. It passes any other kind.
func (c *compiler) cutSceneWord(kind, word string, a *area) bool {
	switch kind {
	case "subject":
		if word != "player" {
			c.word("thing", word, a)
		}
	case "source":
		if word != "screen" {
			c.word("who", word, a)
		}
	case "colour":
		_, known := lightColour(word)
		return known || word == "off"
	case "emitter":
		return EmitterKind(word).valid() || word == "off"
	case "percent":
		c.number(word, 1, 100)
	case "ticks":
		c.number(word, 1, maxSync)
	}
	return true
}

func (c *checker) cutSceneResource(scope, kind, word string) {
	switch {
	case kind == "caption":
		c.text(textKey(scope, word), NoteWidth, 2)
	case kind == "extra":
		c.picture(AsWalker, word+".sheet")
	case kind == "particle":
		c.picture(AsParticle, word)
	case kind == "emitter" && word != "off":
		c.picture(AsParticle, EmitterKind(word).picture())
	}
}

func (l line) wordAt(i int, otherwise string) string {
	if i >= len(l.args) {
		return otherwise
	}
	return l.args[i]
}

// stageLine obeys the commands of camera, light and particles.
func (g *Adventure) stageLine(scope string, l line, p *scriptRun) bool {
	scene := &g.scene
	switch l.verb {
	case "camera":
		g.look(l.args[0], l.numberAt(1, glideTicks), p)
	case "pan":
		if w := g.actor(l.args[0], p); w != nil {
			g.glide(w, l.numberAt(1, 0))
		}
	case "light":
		colour, lit := lightColour(l.args[0])
		scene.Light = Light{colour, one(lit) * l.numberAt(1, defaultLight)}
	case "glow":
		scene.glow(g.actor(l.args[0], p), l.wordAt(1, "gold"))
	case "emit":
		g.emit(l, p)
	case "gather":
		if w := g.actor(l.args[0], p); w != nil {
			g.gather(w, l.args[1:])
		}
	case "caption":
		scene.Caption = ""
		if len(l.args) > 0 {
			scene.Caption = g.hooks.Say(g.state, textKey(scope, l.args[0]))
		}
	case "music":
		g.stage.Music, scene.musicAge = l.wordAt(0, ""), 0
	case "sync":
		age := l.numberAt(0, 0)
		g.until(func() bool { return scene.musicAge >= age })
	case "chorus":
		g.chorus()
	default:
		g.makeWayFor(l.verb)
		return false
	}
	return true
}

func (s *cutScene) glow(w *walker, colourName string) {
	s.Glows = slices.DeleteFunc(s.Glows, func(e Effect) bool { return e.source == w })
	if colour, lit := lightColour(colourName); lit && w != nil {
		s.Glows = s.add(s.Glows, Effect{source: w, Colour: colour})
	}
}

func (g *Adventure) emit(l line, p *scriptRun) {
	scene, kind, source := &g.scene, EmitterKind(l.args[0]), l.wordAt(1, "screen")
	e := Effect{Kind: kind, Picture: cmp.Or(l.wordAt(2, ""), kind.picture()), Screen: source == "screen"}
	if !e.Screen {
		e.source = g.actor(source, p)
	}
	same := func(old Effect) bool { return old.source == e.source && old.Kind == kind && old.Picture == e.Picture }
	switch {
	case !kind.valid():
		scene.Emitters = slices.DeleteFunc(scene.Emitters, func(old Effect) bool {
			return len(l.args) == 1 || old.source == e.source && old.Screen == e.Screen
		})
	case (e.Screen || e.source != nil) && !slices.ContainsFunc(scene.Emitters, same):
		scene.Emitters = scene.add(scene.Emitters, e)
	}
}

// add makes room by dropping the oldest.
func (s *cutScene) add(list []Effect, e Effect) []Effect {
	s.lastID++
	e.ID = s.lastID
	return append(list[one(len(list) == MaxEffects):], e)
}

// clearSet removes what stands on the map in view, which is about to change.
func (s *cutScene) clearSet() {
	s.Glows, s.Emitters, s.crowd = nil, nil, crowd{}
}

// endCutScene takes away all that the script has set up.
func (g *Adventure) endCutScene() {
	if g.scene.camera.home != nil {
		g.comeHome()
		g.stage.Fade = fullFade
	}
	if g.scene.camera.subject != nil {
		g.glide(g.player, glideTicks)
	}
	g.scene.CutScene, g.scene.crowd.leaving = CutScene{}, true
}

// current brings the effects to where their things now are.
func (s *cutScene) current() CutScene {
	for _, list := range [...][]Effect{s.Glows, s.Emitters} {
		for i := range list {
			if !list[i].Screen {
				list[i].At = list[i].source.middle()
			}
		}
	}
	return s.CutScene
}
