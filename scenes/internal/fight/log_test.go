package fight

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
)

// longBattle has a Kindlet of 200 HP on each side. In each turn Bo's loses 68 of them and regains them.
func longBattle(turns int) []battle.Event {
	who := battle.Portrait{Species: "kindlet", Level: 50, HP: 200, MaxHP: 200}
	var events []battle.Event
	for side := range 2 {
		events = append(events, battle.Event{Kind: battle.EventTeam, Side: side, Party: slices.Repeat([]battle.Portrait{who}, 6)},
			battle.Event{Kind: battle.EventEnter, Line: "battle.enter", Side: side, Who: &who})
	}
	for turn := 1; turn <= turns; turn++ {
		events = append(events, battle.Event{Kind: battle.EventTurn, Amount: turn},
			battle.Event{Kind: battle.EventMove, Line: "battle.move", Move: "breaker", Type: "water"},
			battle.Event{Kind: battle.EventHit, Side: 1, HP: 132},
			battle.Event{Kind: battle.EventHeal, Line: "battle.heal.move", Side: 1, HP: 200})
	}
	return events
}

// watch has a spectator come to a battle after some events, and waits until they are shown.
func watch(t *testing.T, events []battle.Event, options ...drive.Option) (*drive.Player, *scene, *fed) {
	feed := &fed{news{Events: events}}
	var s *scene
	p := onEdition(t, "dusk", func(_ *game.Frame, a *app.App) game.Scene {
		s = newScene(a, setup{feed: feed, Names: [2]string{"Ann", "Bo"}, Linked: true, Watching: true})
		return s
	}, options...)
	p.Until("the show catches up", s.show.idle)
	p.Tick(1)
	return p, s, feed
}

func seesTurn(p *drive.Player, turn int) bool {
	return slices.Contains(p.Screen().Texts, fmt.Sprint("Turn ", turn))
}

func TestALateSpectatorScrollsThroughTheWholeLog(t *testing.T) {
	const turns = 20
	side, phoneStrip, page := image.Pt(1100, 300), image.Pt(600, 150), image.Pt(320, 150)
	press := func(p *drive.Player, way int, back, on game.Action) {
		if way < 0 {
			p.Tap(back)
		} else {
			p.Tap(on)
		}
	}
	tabs := func(p *drive.Player, way int) { press(p, way, game.PreviousTab, game.NextTab) }
	drag := func(from image.Point) func(*drive.Player, int) {
		from = from.Add(image.Pt(0, 120))
		return func(p *drive.Player, way int) { p.Drag(from, from.Sub(image.Pt(0, 240*way))) }
	}
	small := drive.Window(640, 480)
	for name, c := range map[string]struct {
		options []drive.Option
		opened  bool
		scroll  func(p *drive.Player, way int)
	}{
		"beside by keys":   {scroll: tabs},
		"beside by pad":    {options: []drive.Option{drive.Pad()}, scroll: tabs},
		"beside by wheel":  {scroll: func(p *drive.Player, way int) { p.Wheel(side, way) }},
		"beside by finger": {scroll: drag(side)},
		"over by finger":   {options: []drive.Option{drive.Phone(390, 844)}, scroll: drag(phoneStrip)},
		"page by pad":      {[]drive.Option{small, drive.Pad()}, true, func(p *drive.Player, way int) { press(p, way, game.Up, game.Down) }},
		"page by wheel":    {[]drive.Option{small}, true, func(p *drive.Player, way int) { p.Wheel(page, way) }},
		"page by finger":   {[]drive.Option{drive.Phone(844, 390)}, true, drag(image.Pt(1000, 400))},
	} {
		t.Run(name, func(t *testing.T) {
			p, _, _ := watch(t, longBattle(turns), c.options...)
			if c.opened {
				p.Press("Battle log")
			}
			if !seesTurn(p, turns) || seesTurn(p, 1) {
				p.Fatalf("the log does not start at its end")
			}
			for _, leg := range []struct{ way, turn int }{{-1, 1}, {1, turns}} {
				for tries := 0; !seesTurn(p, leg.turn); tries++ {
					if tries > 4*turns {
						p.Fatalf("it does not scroll to turn %d", leg.turn)
					}
					c.scroll(p, leg.way)
					p.Tick(1)
				}
			}
		})
	}
}

func TestTheLogTellsOfABlowOnceItHasBeenShown(t *testing.T) {
	events := longBattle(1)
	p, s, feed := watch(t, events[:4])
	feed.next.Events = events[4:]
	p.Until("the bar drains", func() bool { drained, ok := s.show.during(1, battle.EventHit); return ok && drained > 0.3 })
	if p.Sees("−34%") || p.Sees("perks up") || p.Sees("66%") {
		p.Fatalf("the log or a team is ahead of the bar")
	}
	p.See("−34%")
	if p.Sees("+34%") {
		p.Fatalf("the log is ahead of the healing")
	}
	p.See("+34%")
}

func TestALogThatIsScrolledBackStaysWhileTheBattleGoesOn(t *testing.T) {
	events := longBattle(21)
	p, s, feed := watch(t, events[:len(events)-4], drive.Window(640, 480))
	p.Tap(game.PreviousTab)
	p.Press("Earlier")
	p.Tick(1)
	before := p.Screen().Texts
	feed.next.Events = events[len(events)-4:]
	p.Until("the turn is played under the page", func() bool { return s.show.tableau.Turn == 21 && s.show.idle() })
	if !slices.Equal(p.Screen().Texts, before) {
		p.Fatalf("the log has moved from %q", before)
	}
	p.Press("Later")
	p.Press("Later")
	p.See("Turn 21")
}

func TestSwappingSidesKeepsEachLineItsOwner(t *testing.T) {
	p, s, _ := watch(t, longBattle(1))
	s.swapSides()
	p.Tick(2)
	texts := p.Screen().Texts
	if !p.Sees("Ann's Kindlet tries") || !p.Sees("Bo's Kindlet is hit.") || slices.Index(texts, "Bo") > slices.Index(texts, "Ann") {
		p.Fatalf("the lines have changed hands, or Bo's team is not first")
	}
}

func TestTheTurnTheFoesHPAndBothReservesAreShown(t *testing.T) {
	events := longBattle(2)
	p, _, feed := watch(t, events[:len(events)-1], drive.Phone(844, 390))
	if !seesTurn(p, 3) || !p.Sees("66%") || p.Sees("+") {
		p.Fatalf("it is not turn 3, with 66%% left and no clock")
	}
	feed.next.View = &battle.View{Replacing: true}
	feed.next.Clocks = [2]link.SideClock{{Reserve: 2 * time.Minute}, {Running: true, Step: time.Minute, Reserve: 95 * time.Second}}
	p.Tick(2)
	if !seesTurn(p, 2) || !p.Sees("+2:00") || !p.Sees("+1:35") {
		p.Fatalf("a replacement is not part of turn 2, or a reserve is missing")
	}
}

func TestARunningClockStaysOverWhateverIsOpened(t *testing.T) {
	p, _, feed := watch(t, longBattle(0), drive.Window(640, 480))
	feed.next.Clocks[0] = link.SideClock{Running: true, Step: 42 * time.Second}
	p.Press("Battle log")
	p.See("0:42")
	feed.next.Clocks[0].Step = 0
	feed.next.Clocks[0].Reserve = 7 * time.Second
	p.See("+0:07")
	if texts := p.Screen().Texts; texts[len(texts)-1] != "+0:07" {
		p.Fatalf("something is drawn over the clock")
	}
}

func TestAChoiceMadeBeforeTheSceneOpenedIsNamed(t *testing.T) {
	r, p := refereedBattle(t, battle.SheetsPreview, 0)
	r.begin()
	r.status.Chosen, r.status.Choice = true, battle.UseMove(1)
	p.See("You chose " + p.T("move."+r.setup.Teams[0][0].Moves[1].ID))
	p.Press("CHANGE")
	p.Press("FIGHT")
	p.Tap(game.Confirm)
	p.See("You chose " + p.T("move."+r.setup.Teams[0][0].Moves[0].ID))
}

func TestATrainersBenchIsHiddenUntilItEnters(t *testing.T) {
	events := longBattle(0)
	events[2].Party[1].Species = "sploop"
	var s *scene
	p := onEdition(t, "dawn", func(_ *game.Frame, a *app.App) game.Scene {
		s = newScene(a, setup{feed: &fed{news{Events: events}}, Names: [2]string{1: "Ivy"}})
		return s
	}, drive.Window(1920, 1080))
	p.Until("the show catches up", s.show.idle)
	if p.Sees("Sploop") {
		p.Fatalf("the bench is in sight")
	}
	s.show.add([]battle.Event{{Kind: battle.EventEnter, Side: 1, Slot: 1, Who: &events[2].Party[1]}, events[3]})
	p.Tick(1)
	p.Until("it has come and gone", s.show.idle)
	p.See("Sploop")
}

func TestAJumpInAReplayLeavesTheLogWholeUpToThere(t *testing.T) {
	replay := battle.Replay{Names: [2]string{"Ann", "Bo"}, Opening: longBattle(9)}
	p := onEdition(t, "dusk", func(_ *game.Frame, a *app.App) game.Scene { return Rerun(a, a.Content.Rules, replay) })
	p.Press("Pause")
	for _, turn := range []int{6, 2} {
		p.Fill("Turn", fmt.Sprint(turn))
		p.Tick(1)
		blows := len(slices.DeleteFunc(p.Screen().Texts, func(text string) bool { return text != "−34%" }))
		if !p.Sees("steps up!") || blows != turn-1 || seesTurn(p, turn+1) {
			p.Fatalf("at turn %d the log has %d blows", turn, blows)
		}
	}
}

func TestTheLogCanBeReadBeforeAReplacementIsPicked(t *testing.T) {
	r, p := refereedBattle(t, battle.SheetsPreview, 0, drive.Phone(844, 390))
	r.begin()
	r.status.Options = []battle.Choice{battle.SwitchTo(1)}
	p.See("Who goes in next?")
	p.Tap(game.Menu)
	p.See("steps up!")
	p.Press("Close")
	p.See("Who goes in next?")
}
