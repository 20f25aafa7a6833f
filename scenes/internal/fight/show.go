package fight

import (
	"slices"
	"unicode/utf8"

	"linklings/assets/animation"
	"linklings/battle"
	"linklings/game"
	"linklings/saves"
)

// A show plays events one at a time. Everything on the field is a function of
// the tableau, the current beat and its age.
type show struct {
	tableau    battle.Tableau
	before     battle.Tableau // as it was until this beat
	transcript transcript
	queue      []battle.Event
	beat       beat
	effects    effects
	playing    bool
	opened     int // ticks since the curtain began to open
	line       string
	letters    int // of the line, in quarters, that have appeared
	readFor    int // ticks since the line was whole
	caught     string
}

// A beat is one event being shown.
type beat struct {
	battle.Event
	age, length int
	speaks      bool
	aim         aim
	held        bool // a throw that is followed by a catch
}

// aim is what a move turns out to do, which picks its animation.
type aim uint8

const (
	atSelf aim = iota
	atFoe
	strikes
	misses
)

const (
	curtainTicks = 36
	readTicks    = 34 // a line stays at least this long, and longer by its length
)

func (sh *show) idle() bool { return !sh.playing && len(sh.queue) == 0 && sh.opened >= curtainTicks }

// add queues events. When they run turns ahead, as for a late spectator or
// after a reconnection, it skips to the last turn but one.
func (sh *show) add(events []battle.Event) {
	sh.queue = append(sh.queue, events...)
	if len(events) == 0 {
		return
	}
	const mostBehind = 2
	turns := 0
	for i, e := range slices.Backward(sh.queue) {
		if e.Kind == battle.EventTurn {
			if turns++; turns > mostBehind {
				sh.skip(i)
				return
			}
		}
	}
}

func (sh *show) skip(n int) {
	for i := range n {
		sh.apply(i)
	}
	sh.queue, sh.playing, sh.beat, sh.line = sh.queue[n:], false, beat{}, ""
	sh.effects = effects{}
}

// say shows a line that no event tells of.
func (sh *show) say(line string) {
	sh.line, sh.letters, sh.readFor, sh.beat, sh.playing = line, 0, 0, beat{speaks: true}, true
}

// advance plays some ticks of the show. A hurry completes the line, or ends its stay.
func (s *scene) advance(f *game.Frame, ticks int, hurry bool) {
	if !s.news.Over || !s.show.idle() {
		f.Music(s.Music)
	}
	sh, options := &s.show, &s.app.Options
	if f.Held(game.Sprint) {
		ticks *= 3
	}
	if !options.Animations {
		sh.opened = curtainTicks
	}
	for range ticks {
		if sh.opened < curtainTicks {
			sh.opened++
			continue
		}
		for !sh.playing && len(sh.queue) > 0 {
			s.begin(f)
		}
		sh.effects.tick(f)
		if sh.playing {
			sh.tick(options.TextSpeed, hurry)
			s.beatSounds(f)
			hurry = false
		}
	}
}

func (s *scene) begin(f *game.Frame) {
	sh := &s.show
	e := sh.queue[0]
	sh.before = sh.tableau
	sh.apply(0)
	sh.queue = sh.queue[1:]
	if e.Side < 0 || e.Side > 1 || e.Slot < 0 || e.Slot >= battle.MaxParty {
		return // a replay file may hold anything
	}
	sh.beat = beat{Event: e, aim: aimOf(e, sh.queue)}
	sh.beat.held = slices.ContainsFunc(sh.queue, func(e battle.Event) bool { return e.Kind == battle.EventCaught })
	if s.app.Options.Animations {
		sh.beat.length = sh.beat.duration()
		sh.effects.start(f, &sh.beat)
	} else if unseen := sh.beat.moveAnimation(f); unseen != nil && len(unseen.Sounds) > 0 {
		f.Sound(unseen.Sounds[0].Name)
	}
	if e.Kind == battle.EventThrow && sh.beat.held {
		sh.caught = e.Item
	}
	if e.Line != "" {
		sh.line, sh.letters, sh.readFor, sh.beat.speaks = s.narration(f, &e), 0, 0, true
	}
	sh.playing = sh.beat.speaks || sh.beat.length > 0
	if sound := sh.beat.sound(); sound != "" {
		f.Sound(sound)
	}
}

// aimOf reads ahead to learn what a move does.
func aimOf(move battle.Event, after []battle.Event) aim {
	if move.Kind != battle.EventMove || len(after) == 0 {
		return atSelf
	}
	switch next := after[0]; {
	case next.Kind == battle.EventHit:
		return strikes
	case next.Kind == battle.EventMiss:
		return misses
	case next.Side != move.Side && next.Kind != battle.EventMove && next.Kind != battle.EventTurn:
		return atFoe
	}
	return atSelf
}

func (sh *show) tick(textSpeed int, hurry bool) {
	b := &sh.beat
	b.age++
	whole := 4 * utf8.RuneCountInString(sh.line)
	stay := readTicks + whole/(4+2*textSpeed)
	if b.Kind == eventCue { // the battle's own lines are known by heart, and these are not
		stay *= 2
	}
	switch {
	case sh.letters >= whole && hurry:
		sh.readFor = stay
	case sh.letters >= whole:
		sh.readFor++
	case hurry || textSpeed == saves.MaxTextSpeed:
		sh.letters = whole
	default:
		sh.letters += 1 << textSpeed
	}
	// A move's line stays up through its hit, so it need not wait to be read.
	read := !b.speaks || sh.readFor >= stay || b.aim == strikes && b.length > 0 && sh.letters >= whole
	sh.playing = b.age < b.length || !read
}

func (b *beat) duration() int {
	switch b.Kind {
	case battle.EventEnter:
		return 36
	case battle.EventLeave, battle.EventHide, battle.EventAppear, battle.EventDecoy:
		return 16
	case battle.EventMove:
		if b.aim == misses {
			return 18
		}
		return animation.BlowTick
	case battle.EventHit, battle.EventHurt, battle.EventHeal, battle.EventExp:
		return 30
	case battle.EventFaint, battle.EventTransform, battle.EventFlee:
		return 26
	case battle.EventStatus, battle.EventStop, battle.EventStage, battle.EventLevel, battle.EventItem, battle.EventCaught:
		return 32
	case battle.EventThrow:
		return throwTicks + shakeTicks*max(0, min(b.Amount, 3)) + 14
	}
	return 0
}

// during reports how far, from 0 to 1, a beat of one of some kinds has come, if it concerns a side.
func (sh *show) during(side int, kinds ...battle.EventKind) (progress float64, ok bool) {
	b := &sh.beat
	if !sh.playing || b.Side != side || b.age >= b.length || !slices.Contains(kinds, b.Kind) {
		return 1, false
	}
	return float64(b.age) / float64(b.length), true
}
