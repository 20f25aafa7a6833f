package fight

import (
	"slices"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/errand"
)

// Adventure makes the scene for a wild or trainer battle. It closes itself when
// the encounter is over and all has been shown.
func Adventure(f *game.Frame, a *app.App, encounter *world.Encounter, speed int) game.Scene {
	feed := &adventureFeed{encounter: encounter, cues: newCues(f, encounter.Boss)}
	s := newScene(a, setup{
		feed: feed, rules: encounter.Rules(), Backdrop: encounter.Backdrop, Music: encounter.Music, Night: encounter.Night, Speed: speed,
		Owned: encounter.Owned, Player: encounter.PlayerName(),
	})
	feed.show = &s.show
	still := !a.Options.Animations
	people := newTrainers(f, &s.show, encounter, still)
	if encounter.Wild {
		feed.pocket = int(world.Rings)
	} else {
		name := f.T(encounter.Name, encounter.NameArgs...)
		s.Names[opponentSide] = name
		s.show.add([]battle.Event{{Kind: battle.EventNote, Side: opponentSide, Line: "fight.challenge"}})
		if card := newEntrance(f, encounter, name, people.opponent, still || a.Options.ReducedFlashing); card != nil {
			s.Prelude = card.Run
		}
	}
	voice := newSpeaker(&s.show, s.Names[opponentSide], encounter, people.opponent, still)
	s.Under = people.draw
	s.Over = func(f *game.Frame) {
		people.drawItem(f)
		voice.draw(f)
		feed.showGrowth(f)
	}
	s.Commands = [2]command{
		{"fight.bag", "icon.bag", func(f *game.Frame) { f.Push(newBagPage(s, feed)) }},
		{"fight.leave", "icon.leave", func(f *game.Frame) { feed.act(f, encounter.Run) }},
	}
	if !encounter.HasBag() {
		s.Commands[0] = s.sheetsCommand()
	}
	return s
}

type adventureFeed struct {
	encounter *world.Encounter
	show      *show
	cues      *cues
	pocket    int // the one that is open in the bag
	options   []battle.Choice
	acting    bool // the encounter is another goroutine's

	// A new level holds back the rest of its turn until the player has seen its growth.
	growth *battle.Growth
	held   []battle.Event
	behind bool // the view is yet to be told
}

func (a *adventureFeed) poll() news {
	if a.acting || a.growth != nil {
		return news{Midway: a.growth != nil}
	}
	events := append(a.held, a.cues.weave(a.encounter.Events())...)
	a.held, a.behind = nil, a.behind || len(events) > 0
	if i := slices.IndexFunc(events, func(e battle.Event) bool { return e.Growth != nil }); i >= 0 {
		a.growth, a.held = events[i].Growth, events[i+1:]
		return news{Events: events[:i+1], Midway: true}
	}
	n := news{Events: events, Over: a.encounter.Over()}
	if a.behind {
		n.View, a.options, a.behind = new(a.encounter.Known()), a.encounter.Options(), false
	}
	n.Options = a.options
	return n
}

// showGrowth follows the line about a new level, and waits for a press.
func (a *adventureFeed) showGrowth(f *game.Frame) {
	if a.growth == nil || !a.show.idle() {
		return
	}
	DrawGrowth(f, a.growth)
	if f.Pressed(game.Confirm) || f.Pressed(game.Back) || f.Clicked() {
		f.Sound("ui.move")
		a.growth = nil
	}
}

func (a *adventureFeed) choose(f *game.Frame, choice battle.Choice) {
	a.act(f, func() error { return a.encounter.Choose(choice) })
}

// act plays a turn off the frame, since the foe thinks in it.
func (a *adventureFeed) act(f *game.Frame, turn func() error) {
	var refusal error
	a.acting = true
	errand.Run(f, func() error { refusal = turn(); return nil }, func(f *game.Frame) {
		a.acting, a.options = false, a.encounter.Options()
		if refusal != nil {
			f.Sound("ui.refuse")
			a.show.say(f.Explain(refusal))
		}
	})
}
