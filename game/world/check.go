package world

import (
	"cmp"
	"image"
	"iter"
	"maps"
	"regexp"
	"slices"
)

// Room for text on screen, in pixels. Scenes lay themselves out by the same.
const (
	SpeechWidth = 272 // two lines show at a time
	LabelWidth  = 120 // a name, or an option of a choice
	NoteWidth   = 296 // an item's description or a goal, in two lines
	EntryWidth  = 184 // a catalogue entry, in four lines

	speechLines = 6
)

// Resources is what Check needs to know of the content around the records.
type Resources struct {
	// Picture is told of each picture that is shown, and tells whether it exists.
	Picture func(Showing) bool
	// Text words a key with no arguments, and tells whether it exists.
	Text func(key string) (string, bool)
	// BreakLine takes one line of a width from text, as the screen does.
	BreakLine func(text string, width int) (line, rest string)
	// Music tells whether a piece exists, which is played as a tune or else as an effect.
	Music func(name string, isTune bool) bool
	// Pictures and Pieces are those that exist, from which one may be suggested.
	Pictures, Pieces iter.Seq[string]
	// Scripted tells whether a mod's Lua may use a name, such as a flag's or a species'.
	Scripted func(name string) bool
}

// A Showing is a record's use of a picture. A species' is under its id.
type Showing struct {
	Kind, ID, Field string
	Picture         string
	As              Shown
	Cells           image.Point // that a standing tile covers
}

// Shown is a way for a picture to be shown.
type Shown int

// The ways.
const (
	AsGround Shown = iota
	AsStanding
	AsObject // on a map
	AsWalker
	AsBackdrop
	AsExhibit // framed by a script
	AsCrest
	AsIcon
	AsCreature
	AsParticle
	AsPortrait
)

// checker looks for the faults that do not stop a game from starting.
type checker struct {
	compiler
	Resources
	verbs map[string][][]string // the arguments of every script line there is, by its verb
	said  map[[2]string]bool    // each verb with each of its arguments

	// What the walk of the maps would work out again at every cell.
	fixedThings map[*thing]bool
	warps       map[*script][]mapCell
}

func (r *Region) newChecker(res Resources) *checker {
	c := &checker{compiler: compiler{Region: r}, Resources: res, verbs: map[string][][]string{}, said: map[[2]string]bool{}}
	c.fixedThings, c.warps = map[*thing]bool{}, map[*script][]mapCell{}
	c.eachScript(func(s *script) {
		s.each(func(l line) {
			c.verbs[l.verb] = append(c.verbs[l.verb], l.args)
			for _, word := range l.args {
				c.said[[2]string{l.verb, word}] = true
			}
		})
	})
	return c
}

// Check reports missing or oversized text, missing pictures and music, flags
// that nothing sets, places that cannot be reached or left, and species that
// cannot be had.
func (r *Region) Check(res Resources) []*Problem {
	if r.start == nil {
		return nil
	}
	c := r.newChecker(res)
	c.eachScript(c.scriptResources)
	c.recordResources()
	c.rewardResources()
	c.reach()
	c.obtainable()
	return c.problems
}

func (c *checker) eachScript(visit func(*script)) {
	c.kind, c.id, c.part = "start", "", ""
	visit(c.opening)
	records(&c.compiler, "scripts", c.scripts, func(_ string, s *script) { visit(s) })
	records(&c.compiler, "tiles", c.tiles, func(_ string, t *tile) { visit(t.script) })
	records(&c.compiler, "items", c.uses, func(_ string, u use) { visit(u.script) })
	c.eachArea(func(a *area) {
		visit(a.enter)
		for _, t := range a.things {
			c.part = "things." + t.id
			visit(t.talk)
			visit(t.step)
		}
	})
}

func (c *checker) eachArea(visit func(*area)) {
	records(&c.compiler, "maps", c.areas, func(_ string, a *area) { visit(a) })
}

func (c *checker) scriptResources(s *script) {
	s.each(func(l line) {
		c.flags(l.when)
		kinds, _ := l.kinds() // an "if" has none
		for i, kind := range kinds {
			switch word := l.args[i]; kind {
			case "text":
				c.text(textKey(s.scope, word), SpeechWidth, speechLines)
			case "label":
				c.label(textKey(s.scope, word))
			case "person":
				c.label("person." + word)
				c.portrait(word, l.wordAt(1, ""))
			case "picture":
				c.picture(AsExhibit, word)
			case "roll":
				c.text(textKey(s.scope, word), SpeechWidth, maxRollLines)
			case "backdrop":
				c.picture(AsBackdrop, word)
			case "music", "sound":
				c.music(word, kind == "music")
			default:
				c.cutSceneResource(s.scope, kind, word)
			}
		}
	})
}

func (c *checker) recordResources() {
	c.kind, c.id, c.part = "start", "", ""
	for _, look := range c.Looks() {
		c.picture(AsWalker, look+".sheet")
	}
	for _, badge := range c.data.Start.Badges {
		c.label("crest." + badge)
		c.picture(AsCrest, "crest."+badge)
	}
	c.songResources()
	c.eachArea(c.areaResources)
	records(&c.compiler, "tiles", c.tiles, func(_ string, t *tile) {
		as := AsGround
		if t.Stands {
			as = AsStanding
		}
		c.show(Showing{Picture: t.Picture, As: as, Cells: t.size})
		c.show(Showing{Picture: t.Small, As: AsStanding, Cells: image.Pt(1, 1)})
		c.picture(AsObject, t.Cover)
	})
	records(&c.compiler, "tilesets", c.data.Tilesets, func(_ string, set Tileset) {
		c.picture(AsBackdrop, set.Backdrop)
		c.picture(AsObject, set.Vessel)
	})
	records(&c.compiler, "trainers", c.data.Trainers, func(id string, t Trainer) {
		c.label("trainer." + id + ".name")
		c.text("trainer."+id+".lost", SpeechWidth, speechLines)
		c.picture(AsWalker, t.Look+".sheet")
		c.music(t.Music, true)
		c.bossResources(t.Boss)
		c.flags(c.capsIf[id])
	})
	records(&c.compiler, "towers", c.data.Towers, c.towerResources)
	records(&c.compiler, "abilities", c.data.Abilities, func(id string, a Ability) {
		c.text("ability."+id+".need", SpeechWidth, speechLines)
		c.text("ability."+id+".use", SpeechWidth, speechLines)
		c.picture(AsObject, a.Ride, a.Hook, a.Line)
		c.flags(c.abilities[id])
	})
	records(&c.compiler, "items", c.data.Items, func(id string, item Item) {
		c.label("item." + id)
		c.flags(c.uses[id].tows)
		// Only its own words can say what a keepsake or a script is for.
		unexplained := (item.Keep || c.uses[id].script != nil) && len(c.describeItem(id)) == 0
		if _, flavoured := c.Text("about.item." + id); flavoured || unexplained {
			c.text("about.item."+id, NoteWidth, 2)
		}
		c.picture(AsIcon, item.Icon)
		if item.Icon == "" { // then it may do without
			c.Picture(Showing{Kind: c.kind, ID: id, Picture: "item." + id, As: AsIcon})
		}
	})
	for _, g := range c.goals {
		c.goalResources(g)
	}
	for _, q := range c.quests {
		c.questResources(q)
	}
	for _, id := range c.Species() {
		c.kind, c.id = "species", id
		c.label("species." + id)
		c.text("about.species."+id, EntryWidth, 4)
		c.picture(AsCreature, id, id+".back", id+".icon")
		c.music(c.data.Species[id].Music, true)
	}
}

func (c *checker) areaResources(a *area) {
	c.label("map." + a.id)
	c.music(a.Music, true)
	c.weatherFlags(a)
	c.chartResources(a)
	c.picture(AsBackdrop, c.data.Maps[a.id].Backdrop)
	for _, list := range slices.Sorted(maps.Keys(a.wild)) {
		home := list
		if list == rodList {
			home = waterList
		}
		if !slices.ContainsFunc(a.cells, func(t *tile) bool { return t.Wild == list || t.Wild == home }) {
			c.fault("wild.%s: no tile of the map has wild = %q", list, home)
		}
		for _, e := range a.wild[list] {
			c.flags(e.when)
		}
	}
	for _, t := range a.things {
		c.part = "things." + t.id
		c.flags(t.when)
		c.picture(AsObject, t.Picture)
		if t.Look != "" {
			c.picture(AsWalker, t.Look+".sheet")
		}
		if t.speaker() != "" {
			c.label(t.speaker())
			c.thingsPortrait(t)
		}
		if t.Trainer != "" && t.talk == nil {
			c.text("trainer."+t.Trainer+".before", SpeechWidth, speechLines)
			c.text("trainer."+t.Trainer+".after", SpeechWidth, speechLines)
		}
	}
}

func (c *checker) picture(as Shown, names ...string) {
	for _, name := range names {
		c.show(Showing{Picture: name, As: as})
	}
}

func (c *checker) show(s Showing) {
	s.Kind, s.ID, s.Field = c.kind, c.id, c.part
	if s.Picture != "" && !c.Picture(s) {
		c.lacks("there is no picture %q", s.Picture, c.Pictures)
	}
}

func (c *checker) music(name string, isTune bool) {
	if name != "" && !c.Music(name, isTune) {
		c.lacks("there is no music %q", name, c.Pieces)
	}
}

func (c *checker) label(key string) { c.text(key, LabelWidth, 1) }

var placeholder = regexp.MustCompile(`\{[^}]*\}`)

// text wraps an entry as the screen would, with a wide name for each argument.
func (c *checker) text(key string, width, most int) {
	text, ok := c.Text(key)
	if !ok {
		c.fault("there is no text %q", key)
		return
	}
	lines := 0
	for rest := placeholder.ReplaceAllString(text, "MMMMMMMMMM"); rest != ""; lines++ {
		_, rest = c.BreakLine(rest, width)
	}
	if lines > most {
		c.fault("text %q takes %d lines of %d pixels, but its box has %d", key, lines, width, most)
	}
}

// does tells whether some script has one of the verbs with a word among its arguments.
func (c *checker) does(word string, verbs ...string) bool {
	return slices.ContainsFunc(verbs, func(verb string) bool { return c.said[[2]string{verb, word}] })
}

// mayDo is does, for what a mod's Lua may do as well.
func (c *checker) mayDo(word string, verbs ...string) bool {
	return c.does(word, verbs...) || c.does(word, "call") || c.Scripted(word)
}

// firstWords lists the first argument of each line that has one of the verbs.
func (c *checker) firstWords(verbs ...string) iter.Seq[string] {
	var words []string
	for _, verb := range verbs {
		for _, args := range c.verbs[verb] {
			words = append(words, args[0])
		}
	}
	return slices.Values(words)
}

func (c *checker) flags(when condition) {
	for _, t := range slices.Concat(when...) {
		if t.kind == "" && !builtIn(t.id) && !c.mayDo(t.id, "set", "add", "toggle") {
			c.lacks("nothing sets the flag %q", t.id, c.firstWords("set", "add", "toggle"))
		}
	}
}

// obtainable follows catches, gifts and swaps through their evolutions.
func (c *checker) obtainable() {
	had := map[string]bool{}
	for _, id := range c.Species() {
		had[id] = c.Habitats(id) != nil || c.mayDo(id, "gift", "wild") || c.data.Species[id].Elsewhere
	}
	for grew := true; grew; {
		grew = false
		gain := func(from, into string) {
			if had[from] && !had[into] {
				had[into], grew = true, true
			}
		}
		for _, args := range c.verbs["swap"] {
			gain(args[0], args[1])
		}
		for id := range maps.Clone(had) {
			species, _ := c.rules.Species(id)
			for _, e := range species.Evolutions {
				if e.Item == "" || c.findable(e.Item) {
					gain(id, e.Into)
				}
			}
		}
	}
	records(&c.compiler, "species", had, func(_ string, ok bool) {
		if !ok {
			c.fault("it cannot be had by catching, gift, evolution or trade")
		}
	})
}

func (c *checker) findable(item string) bool {
	found := c.mayDo(item, "give") || c.does("@"+item, "gift", "wild")
	for _, wares := range c.shops {
		found = found || slices.ContainsFunc(wares, func(w shopItem) bool { return w.item == item })
	}
	for _, a := range c.areas {
		found = cmp.Or(found, slices.ContainsFunc(a.things, func(t *thing) bool { return t.item == item }))
	}
	return found
}
