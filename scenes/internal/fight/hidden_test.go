package fight

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
)

// refereed is a Source that is told of a battle by reports alone. The test moves the battle on.
type refereed struct {
	rules  *battle.Rules
	sheets battle.Sheets
	to     battle.Audience
	setup  battle.Setup
	battle battle.Battle
	status link.Status
	order  []int
	choice battle.Choice
}

func refereedBattle(t *testing.T, sheets battle.Sheets, to battle.Audience, options ...drive.Option) (*refereed, *drive.Player) {
	content := must(loader.Edition("dusk"))
	r := &refereed{rules: content.Rules, sheets: sheets, to: to}
	r.setup = battle.Setup{Seed: 1, Teams: [2][]battle.Creature{must(r.rules.Rent(content.Rentals[0])), must(r.rules.Rent(content.Rentals[1]))}}
	r.hear(must(r.rules.Preview(to, sheets, r.setup)))
	r.status.Ordering = true
	if to != battle.Spectators {
		r.status.Order = func(slots []int) { r.order = slots }
	}
	return r, onEdition(t, "dusk", func(_ *game.Frame, a *app.App) game.Scene { return Link(a, r, LinkOptions{}) }, options...)
}

func (r *refereed) hear(report battle.Report) {
	running := link.SideClock{Running: true, Step: time.Hour}
	r.status = link.Status{
		Events: append(r.status.Events, report.Events...), View: must(r.rules.Read(r.to, r.status.View, report)),
		Step: r.battle.Steps() + 1, Options: report.Options, Changeable: true,
		Clock: link.Clock{At: time.Now(), Sides: [2]link.SideClock{running, running}},
	}
}

func (r *refereed) begin() {
	if r.order != nil {
		r.setup.Teams[0] = must(battle.Reorder(r.setup.Teams[0], r.order))
	}
	b, opening, err := r.rules.NewBattle(r.setup)
	r.battle = must(b, err)
	r.hear(b.Report(r.to, r.sheets, nil, opening))
}

func (r *refereed) step(choice battle.Choice) {
	before := r.battle
	events := must(r.battle.Step([2]battle.Choice{choice, r.battle.Options(1)[0]}))
	r.hear(r.battle.Report(r.to, r.sheets, &before, events))
}

func (r *refereed) name(p *drive.Player, side, slot int) string {
	return p.T("species." + r.setup.Teams[side][slot].Species)
}

func (r *refereed) Poll() link.Status {
	status := r.status
	r.status.Events = nil
	return status
}

func (r *refereed) Choose(_ int, choice battle.Choice) { r.choice = choice }
func (r *refereed) Side() (int, bool)                  { return 0, r.to != battle.Spectators }
func (r *refereed) Rules() *battle.Rules               { return r.rules }
func (*refereed) Names() [2]string                     { return [2]string{"Ann", "Bo"} }

func (r *refereed) Forfeit() {
	r.status.Outcome = &link.Outcome{Result: battle.Side1Wins, How: "forfeit"}
}

func TestAnOrderIsPickedByKeysPadAndMouse(t *testing.T) {
	for _, device := range []string{"keys", "pad", "mouse"} {
		t.Run(device, func(t *testing.T) {
			var options []drive.Option
			if device == "pad" {
				options = append(options, drive.Pad())
			}
			r, p := refereedBattle(t, battle.SheetsPreview, 0, options...)
			press := p.Press
			if device == "mouse" {
				press = p.Click
			}
			p.See(r.name(p, 1, 2))
			p.See("60:00")
			press(r.name(p, 0, 1))
			press(r.name(p, 0, 2))
			press(r.name(p, 0, 0))
			press(r.name(p, 0, 1))
			p.Shot("fight-order")
			press("Ready")
			if !slices.Equal(r.order[:3], []int{2, 0, 1}) {
				p.Fatalf("the order is %v", r.order)
			}
			p.Tap(game.Confirm)
			p.See("Waiting for Bo")
			p.Shot("fight-order-sent")
			press("Change order")
			press(r.name(p, 0, 1))
			press("Ready")
			press("SHEETS")
			r.begin()
			p.See("What does " + r.name(p, 0, 0))
			if r.order[0] != 1 {
				p.Fatalf("the changed order is %v", r.order)
			}
		})
	}
}

func TestABattleCanBeConcededBeforeItBegins(t *testing.T) {
	_, p := refereedBattle(t, battle.SheetsOpen, 0)
	p.Press("MENU")
	p.Press("Forfeit")
	p.Press("Forfeit")
	p.See("Bo wins!")
}

func TestAChoiceIsChangedWhileWaiting(t *testing.T) {
	r, p := refereedBattle(t, battle.SheetsPreview, 0)
	r.begin()
	p.Press("FIGHT")
	p.Tap(game.Confirm)
	p.See("Waiting for Bo")
	p.Shot("fight-waiting")
	first := r.choice
	p.Press("CHANGE")
	p.See("Your last call stands")
	p.Shot("fight-changing")
	p.Press("TEAM")
	p.Press(r.name(p, 0, 1))
	p.Press("Send in")
	p.See("Waiting for Bo")
	if first != battle.UseMove(0) || r.choice != battle.SwitchTo(1) {
		p.Fatalf("it chose %v and then %v", first, r.choice)
	}
	p.Tap(game.Back)
	p.Press("FIGHT")
	r.step(r.choice)
	p.See("Your call. What does " + r.name(p, 0, 1))
}

func TestOnlyWhatHasBeenShownIsDrawn(t *testing.T) {
	for name, to := range map[string]battle.Audience{"player": 0, "spectator": battle.Spectators} {
		t.Run(name, func(t *testing.T) {
			r, p := refereedBattle(t, battle.SheetsClosed, to)
			p.See("???")
			p.Shot("fight-closed-order-" + name)
			r.begin()
			r.step(battle.UseMove(0))
			p.Tick(2)
			p.Until("the turn is shown", func() bool { return p.Offers("SHEETS") })
			foe := r.status.View.Sides[1].Party[0]
			p.See(p.T("fight.percent", "part", strconv.Itoa(foe.HP)))
			p.Shot("fight-closed-" + name)
			p.Press("SHEETS")
			p.See("Weak to")
			p.Shot("fight-closed-sheet-" + name)
			moves := r.setup.Teams[1][0].Moves
			if !p.Sees(p.T("move."+moves[0].ID)) || p.Sees(p.T("move."+moves[1].ID)) || p.Sees(r.name(p, 1, 1)) {
				p.Fatalf("the sheet is not what has been shown")
			}
			p.Tap(game.Down, game.Down)
			p.Shot("fight-closed-unseen-" + name)
		})
	}
}
