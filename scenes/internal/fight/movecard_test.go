package fight

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/describe"
	"linklings/scenes/internal/drive"
)

func TestTheMoveInFocusIsDescribedWithItsClassAndDamage(t *testing.T) {
	for name, screen := range map[string]drive.Option{
		"small": drive.Window(640, 480), "wide": drive.Window(1280, 720), "upright": drive.Phone(390, 844), "sideways": drive.Phone(844, 390),
	} {
		t.Run(name, func(t *testing.T) {
			r, p := refereedBattle(t, battle.SheetsPreview, 0, screen)
			r.begin()
			p.Press("FIGHT")
			ranges := r.rules.DamageRanges(&r.status.View, 0, 0)
			for i, move := range r.status.View.Sides[0].Party[0].Moves {
				p.Focus(p.T("move." + move.ID))
				p.See(p.T("does.class." + string(r.rules.ClassOf(move.ID, move.Type))))
				if d := ranges[i]; d.Known {
					p.See(fmt.Sprintf("Deals %d–%d%%", d.Low, d.High))
				}
				for _, line := range r.rules.DescribeMove(move.ID, r.status.View.Ruleset) {
					if !strings.Contains(strings.Join(p.Screen().Texts, " "), line.Text(p.T)) {
						p.Fatalf("%q is not told", line.Text(p.T))
					}
				}
			}
			if !ranges[0].Known {
				t.Error("the first move has no range to show")
			}
		})
	}
}

func TestEveryDescriptionFitsTheSmallestWindowWhole(t *testing.T) {
	for _, edition := range []string{"dawn", "dusk"} {
		onEdition(t, edition, func(f *game.Frame, a *app.App) game.Scene {
			const strip = 60 - wingGap
			data := a.Content.Rules.Dataset()
			for _, move := range data.Moves {
				card := moveCard{about: describe.Move(f, a.Content.Rules, data.Rulesets[0].ID, move.ID)}
				if card.height(f, game.StageWidth-2*wingGap) > strip {
					t.Errorf("%q needs pages", card.about)
				}
			}
			return game.Notice("")
		})
	}
}

func TestTheAdventureHasTheLogAndTheHandbookButNoRanges(t *testing.T) {
	p := encounter(t, "fight bout")
	p.Press("Battle log")
	p.See("Ivy calls you to a bout!")
	p.Press("Close")
	p.Press("Handbook")
	p.Until("the handbook is open", func() bool { return !p.InBattle() })
	p.Tap(game.Back)
	p.Press("FIGHT")
	p.See("Physical")
	if slices.ContainsFunc(p.Screen().Texts, regexp.MustCompile(`Deals \d`).MatchString) {
		p.Fatalf("a range is shown")
	}
}
