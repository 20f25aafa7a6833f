package overworld_test

import (
	"slices"
	"strconv"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/game/world"
	"linklings/saves"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/overworld"
	"linklings/scenes/internal/pilot"
)

func TestMain(m *testing.M) { drive.Main(m) }

// hands let the scripted player work the real screens.
type hands struct {
	*drive.Player
	scene *overworld.Scene
	// patient hands walk, let battles play out, and take time to read and choose.
	patient bool
	// shots names a screenshot to take of the first prompt of a kind.
	shots map[world.PromptKind]string
}

// takeOver waits for the overworld and puts a pilot at its controls.
func takeOver(p *drive.Player) (*hands, *pilot.Pilot) {
	h := &hands{Player: p}
	p.Until("the adventure has begun", func() bool {
		h.scene, _ = p.Screen().Top.(*overworld.Scene)
		return h.scene != nil && h.scene.Adventure() != nil
	})
	return h, &pilot.Pilot{Hands: h, Rules: p.App.Content.Rules, Starter: "kindlet", Patience: 30}
}

func hurried(o *saves.Options) { o.GameSpeed, o.TextSpeed, o.Animations = 4, saves.MaxTextSpeed, false }

func (h *hands) Adventure() *world.Adventure { return h.scene.Adventure() }

func (h *hands) Tick(in world.Input) {
	tick := func() bool { h.Player.Tick(1); return true }
	way := map[world.Direction]game.Action{world.Up: game.Up, world.Down: game.Down, world.Left: game.Left, world.Right: game.Right}
	switch {
	case in.Use:
		h.Tap(game.Confirm)
	case in.Walk != "" && h.patient:
		h.Hold(way[in.Walk], tick)
	case in.Walk != "":
		h.Hold(game.Sprint, func() bool { h.Hold(way[in.Walk], tick); return true })
	default:
		tick()
	}
}

func (h *hands) shoot(kind world.PromptKind) {
	if name, ok := h.shots[kind]; ok {
		delete(h.shots, kind)
		h.Player.Tick(70)
		h.Shot(name)
	}
}

// dwell is the time that a patient player gives to a page of speech or a turn.
func (h *hands) dwell() {
	if h.patient {
		h.Player.Tick(3 * world.TicksPerSecond)
	}
}

// advance gets past text. A battle's moves on by itself.
func (h *hands) advance(inBattle bool) {
	switch {
	case !inBattle:
		h.dwell()
		if len(h.Screen().Controls) == 0 { // or a question's answers have come up meanwhile
			h.Tap(game.Confirm)
		}
	case !h.patient:
		h.Tap(game.Confirm)
	case h.Sees(" → "): // a new level's stats wait to be read
		h.dwell()
		if len(h.Screen().Controls) == 0 {
			h.Tap(game.Confirm)
		}
	}
}

func (h *hands) Answer(n int) {
	p := h.Adventure().Prompt()
	h.shoot(p.Kind)
	h.Until("the prompt is answered", func() bool {
		if h.Adventure().Prompt() != p {
			return true
		}
		switch controls := h.Screen().Controls; {
		case p.Kind == world.Autosave:
		case p.Kind == world.Credits:
			h.Hold(game.Confirm, func() bool { return h.Adventure().Prompt() != p })
		case p.Kind == world.Say, p.Kind == world.Battle, p.Kind == world.Evolve, p.Kind == world.Choose && len(controls) == 0:
			h.advance(p.Kind == world.Battle)
		case len(controls) == 0:
		case p.Kind == world.PickMove && p.Subject != "" && n == world.Cancel:
			h.Tap(game.Back)
			h.Press(h.T("world.learn.skip"))
		case p.Kind == world.PickMove && p.Subject != "":
			h.Press(controls[n].Label)
			h.Press(h.T("world.learn.forget_it"))
		case n == world.Cancel || p.Kind != world.Choose && p.Kind != world.PickMove:
			h.Tap(game.Back)
		default:
			h.Press(controls[n].Label)
		}
		return h.Adventure().Prompt() != p
	})
}

func (h *hands) Act(e *world.Encounter, a pilot.Action) {
	h.Until("the battle asks for a choice", func() bool {
		if h.Offers(h.T("fight.fight")) || h.Sees(h.T("fight.replace")) {
			return true
		}
		h.advance(true)
		return false
	})
	h.dwell()
	h.shoot(world.Battle)
	mine := e.View().Sides[0]
	move, isMove := a.Choice.Move()
	member, isSwitch := a.Choice.Switch()
	switch {
	case a.Item != "":
		h.Press(h.T("fight.bag"))
		h.Press(h.T([]string{"world.bag.medicine", "world.bag.rings", "world.bag.tools"}[h.Adventure().Item(a.Item).Pocket]))
		h.Press(h.T("item." + a.Item))
		if h.Adventure().Item(a.Item).Target {
			h.pressMember(mine.Party[a.Slot].Portrait)
		}
	case isSwitch:
		if !h.Sees(h.T("fight.replace")) {
			h.Press(h.T("fight.team"))
		}
		h.pressMember(mine.Party[member].Portrait)
		h.Press(h.T("fight.inspect.send"))
	case isMove:
		h.Press(h.T("fight.fight"))
		h.Press(h.T("move." + mine.Party[mine.Active].Moves[move].ID))
	default:
		h.Press(h.T("fight.fight"))
	}
	h.Player.Tick(2)
}

func (h *hands) pressMember(who battle.Portrait) { h.Press(h.T("species." + who.Species)) }

func (h *hands) Buy(item string, count int) {
	for range count {
		h.Press(h.T("item." + item))
		h.Press(h.T("world.shop.buy_for", "money", strconv.Itoa(h.Adventure().Item(item).Price)))
	}
}

func (h *hands) Use(item string, slot int) {
	h.menu("world.menu.bag")
	h.Tap(slices.Repeat([]game.Action{game.Right}, int(h.Adventure().Item(item).Pocket))...)
	h.Press(h.T("item." + item))
	h.Press(strconv.Itoa(slot+1) + " ")
	h.Press(h.T("world.bag.use"))
	if h.Adventure().Free() {
		h.closeMenus()
	}
}

func (h *hands) menu(key string) {
	h.Tap(game.Menu)
	h.Press(h.T(key))
}

func (h *hands) closeMenus() {
	h.Until("the menus are closed", func() bool {
		for _, way := range []string{"world.learn.skip", "world.evolve.stay", "fight.leave"} {
			if h.Offers(h.T(way)) {
				h.Press(h.T(way))
			}
		}
		if h.Screen().Top != h.scene {
			h.Tap(game.Back)
		}
		return h.Screen().Top == h.scene
	})
}
