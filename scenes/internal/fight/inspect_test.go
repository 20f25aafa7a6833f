package fight

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/versus"
)

func TestLookingNeverSwitches(t *testing.T) {
	r, p := refereedBattle(t, battle.SheetsOpen, 0)
	r.begin()
	r.choice = battle.Auto
	p.Press("SHEETS")
	for _, presses := range [][]game.Action{{game.Right, game.Confirm, game.Confirm}, {game.Down, game.Confirm, game.Confirm, game.Confirm}} {
		for _, action := range presses {
			p.Tap(action)
			p.Tick(2)
		}
	}
	p.See("Resists")
	p.Shot("inspect-own")
	if p.Offers("Send in") {
		p.Fatalf("the sheets offer a switch")
	}
	p.Tap(game.Back, game.Back)
	p.Press("TEAM")
	p.Focus(r.name(p, 0, 1))
	p.See("–") // its moves' damage
	p.Shot("inspect-team")
	p.Press(r.name(p, 0, 1))
	p.See("Deals")
	p.Shot("inspect-switch")
	if r.choice != battle.Auto {
		p.Fatalf("looking chose %v", r.choice)
	}
	p.Click("Send in")
	p.See("Waiting for Bo")
	if r.choice != battle.SwitchTo(1) {
		p.Fatalf("it chose %v", r.choice)
	}
}

func TestAHiddenFoeShowsItsWeaknessesItsSpeedRangeAndWhatItHasUsed(t *testing.T) {
	r, p := refereedBattle(t, battle.SheetsPreview, 0, drive.Window(640, 480))
	r.begin()
	r.step(battle.UseMove(0))
	p.Focus("FIGHT")
	p.ClickAt(farCard.Min.Add(image.Pt(20, 10)).Mul(2))
	p.See("Bo's team")
	foe := r.setup.Teams[1][0]
	untrained := battle.Creature{Species: foe.Species, Level: foe.Level}
	p.See(fmt.Sprintf("%d–%d", r.rules.Stats(untrained).Spe, r.rules.Stats(foe).Spe))
	p.Shot("inspect-foe-sheet")
	p.Tap(game.Confirm)
	p.See("Resists")
	p.Shot("inspect-foe")
	species, _ := r.rules.Species(foe.Species)
	for _, kind := range r.rules.Dataset().Types {
		if r.rules.Effectiveness(kind.ID, species.Types) > 100 {
			p.See(p.T("type." + kind.ID))
		}
	}
	if !p.Sees(p.T("move."+foe.Moves[0].ID)) || p.Sees(p.T("move."+foe.Moves[1].ID)) || p.Sees(p.T("item."+foe.Item)) {
		p.Fatalf("the page is not what has been shown")
	}
	p.Hold(game.Down, func() bool { return p.Sees("No item seen yet") && p.Sees("Each is shown") })
	r.status.Clock = link.Clock{} // which would word a new number whenever a real second passed
	p.Until("its ranges have been worked out", func() bool { return !p.Screen().Busy })
	if places := p.Garbage(func() { p.Tick(60) }); len(places) > 0 {
		t.Errorf("the page allocates at %v", places)
	}
}

func TestTheAdventuresFoeIsInspectedAsFarAsItHasBeenSeen(t *testing.T) {
	p := encounter(t, "wild sploop 3")
	p.Focus("FIGHT")
	p.Tap(game.Menu)
	p.Shot("inspect-adventure-menu")
	p.Press("Team sheets")
	p.See("In the wild")
	p.Press("Sploop")
	p.See("It may have moves")
	p.Shot("inspect-wild")
	if p.Sees("Power") {
		p.Fatalf("a move is shown that it has not made")
	}
	p.Tap(game.Back, game.Right, game.Confirm)
	p.See("Power")
	if slices.ContainsFunc(p.Screen().Texts, func(line string) bool { return strings.Contains(line, "–") && strings.Contains(line, "%") }) {
		p.Fatalf("the adventure has damage ranges")
	}
	p.Tap(game.Back, game.Back, game.Menu)
	p.Press("Handbook")
	p.Until("the handbook opens", func() bool { return !p.InBattle() && !p.Sees("Team sheets") })
}

func TestASpectatorSwapsSides(t *testing.T) {
	r, p := refereedBattle(t, battle.SheetsPreview, battle.Spectators)
	r.begin()
	p.See("Ann and Bo are choosing")
	p.Press("MENU")
	p.Shot("inspect-watcher-menu")
	if p.Offers("Offer a draw") {
		p.Fatalf("a spectator may offer a draw")
	}
	p.Press("Swap sides")
	p.See("Bo and Ann are choosing")
}

func rentalSetup() link.Setup {
	content := must(loader.Edition("dusk"))
	rules := content.Rules
	return link.Setup{
		Token: "test", Rules: rules, Profile: content.Profile(), Seed: 1, Names: [2]string{"Ann", "Bo"},
		Teams: [2][]battle.Creature{must(rules.Rent(content.Rentals[0])), must(rules.Rent(content.Rentals[1]))},
	}
}

func TestADrawIsOfferedDeclinedAndThenAgreed(t *testing.T) {
	pipe := link.Pipe()
	var players [2]*drive.Player
	for side := range players {
		match := must(link.Play(link.MatchConfig{Setup: rentalSetup(), Side: side, Channel: pipe[side]}))
		t.Cleanup(match.Close)
		players[side] = onEdition(t, "dusk", func(_ *game.Frame, a *app.App) game.Scene { return Link(a, match, LinkOptions{}) })
	}
	ann, bo := players[0], players[1]
	ann.Focus("FIGHT") // both games have begun, so their buttons stay put
	bo.Focus("FIGHT")
	offer := func(from, to *drive.Player) {
		from.Press("MENU")
		from.Shot("draw-menu")
		from.Press("Offer a draw")
		from.See("They may take it")
		from.Press("Offer a draw")
		to.See("A draw?")
		to.Focus("MENU")
		to.Shot("draw-offered")
		to.Press("MENU")
	}
	offer(ann, bo)
	bo.Shot("draw-answer")
	bo.Press("Decline the draw")
	ann.See("Bo declines the draw.")
	offer(bo, ann)
	ann.Press("Accept the draw")
	for _, p := range players {
		p.See("It's a draw.")
	}
}

func TestTheVersusScreenIsShortAndAnyPressEndsIt(t *testing.T) {
	for _, sheets := range []battle.Sheets{battle.SheetsPreview, battle.SheetsClosed} {
		setup := rentalSetup()
		r := &refereed{rules: setup.Rules, sheets: sheets, setup: battle.Setup{Teams: setup.Teams}}
		r.hear(must(r.rules.Preview(0, sheets, r.setup)))
		r.status.Ordering, r.status.Order = true, func([]int) {}
		p := onEdition(t, "dusk", func(_ *game.Frame, a *app.App) game.Scene {
			return Link(a, r, LinkOptions{Versus: versus.New(r.Names(), 0)})
		})
		p.See("VS")
		p.Tick(24)
		p.Shot("versus-" + string(sheets))
		if sheets == battle.SheetsClosed {
			p.Tap(game.Confirm)
			p.Tick(2)
		} else {
			p.Tick(60)
		}
		if !p.Sees("Pick your order") || slices.ContainsFunc(p.Screen().Controls, func(c game.ShownControl) bool { return c.Label == "Change order" }) {
			p.Fatalf("the versus screen has not given way")
		}
	}
}

// ticksOfTenSteps has each side take its first option, and counts the ticks that the show takes.
func ticksOfTenSteps(t *testing.T, before func(*drive.Player)) (ticks int) {
	setup := rentalSetup()
	r := &refereed{rules: setup.Rules, sheets: battle.SheetsPreview, setup: battle.Setup{Seed: 1, Teams: setup.Teams}}
	r.begin()
	var s *scene
	p := onEdition(t, "dusk", func(_ *game.Frame, a *app.App) game.Scene {
		s, _ = Link(a, r, LinkOptions{}).(*scene)
		return s
	})
	p.Focus("FIGHT")
	before(p)
	for range 10 {
		r.step(r.battle.Options(0)[0])
		r.status.Options = nil
		for p.Tick(1); !s.show.idle(); p.Tick(1) {
			ticks++
		}
	}
	return ticks
}

func TestTurnsAreBriefAndCanBeHurried(t *testing.T) {
	usual := ticksOfTenSteps(t, func(*drive.Player) {})
	const before = 2007 // what they took before moves had animations of their own
	hurried := ticksOfTenSteps(t, func(p *drive.Player) {
		p.Press("MENU")
		p.Press("Hurry the turns")
		p.Press("Back to the battle")
	})
	if usual > before || hurried > usual/3 {
		t.Errorf("ten steps take %d ticks, and %d in a hurry", usual, hurried)
	}
}

func TestABattleThatEndsInItsMenuOffersToContinue(t *testing.T) {
	r := &refereed{rules: must(loader.Edition("dusk")).Rules, sheets: battle.SheetsOpen}
	r.setup = battle.Setup{Seed: 1, Teams: [2][]battle.Creature{r.rules.RandomTeam(1, 6, 50), r.rules.RandomTeam(2, 6, 50)}}
	r.begin()
	r.step(battle.SwitchTo(1))
	p := onEdition(t, "dusk", func(_ *game.Frame, a *app.App) game.Scene {
		return Link(a, r, LinkOptions{Review: func(*game.Frame) {}})
	})
	p.Focus("FIGHT")
	p.Press("MENU")
	r.Forfeit()
	p.See("Review")
	p.Tick(5)
	for _, control := range p.Screen().Controls {
		if control.Focused != (control.Label == "Continue") {
			t.Errorf("%q has the focus: %t", control.Label, control.Focused)
		}
	}
}
