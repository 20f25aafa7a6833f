package fight

import (
	"math"
	"slices"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
)

// twoTurns gives a replay in which each lead uses its first move, and what spectators saw of it.
func twoTurns() (full, public battle.Replay) {
	content := must(loader.Edition("dusk"))
	b, full, err := link.Setup{
		Rules: content.Rules, Profile: content.Profile(), Seed: 1, Names: [2]string{"Ann", "Bo"},
		Teams: [2][]battle.Creature{must(content.Rules.Rent(content.Rentals[0])), must(content.Rules.Rent(content.Rentals[1]))},
	}.Open()
	full = must(full, err)
	public = battle.Replay{Profile: full.Profile, Names: full.Names, Opening: b.Report(battle.Spectators, battle.SheetsClosed, nil, full.Opening).Events}
	for b.View().Turn < 2 {
		secrets := [2]link.Secret{{Choice: b.Options(0)[0]}, {Choice: b.Options(1)[0]}}
		events := must(link.Advance(&b, secrets, nil))
		full.Steps = append(full.Steps, link.ReplayStep(&b, secrets, events))
		public.Steps = append(public.Steps, battle.ReplayStep{Events: b.Report(battle.Spectators, battle.SheetsClosed, nil, events).Events})
	}
	return full, public
}

func pausedOnTurnTwo(t *testing.T, replay battle.Replay) (p *drive.Player, r *ReplayScene) {
	p = onEdition(t, "dusk", func(_ *game.Frame, a *app.App) game.Scene {
		r = Rerun(a, a.Content.Rules, replay)
		r.StartAt(2, 0)
		r.paused = true
		return r
	}, drive.Pad())
	p.See("Turn 2/2")
	return p, r
}

func TestAReplaySwapsSidesAndShowsTheSheets(t *testing.T) {
	full, _ := twoTurns()
	p, _ := pausedOnTurnTwo(t, full)
	p.Tap(game.Menu)
	p.Press("Swap sides")
	p.Shot("fight-replay-swapped")
	p.OnPhones("fight-replay")
	p.Press("More")
	p.Press("Team sheets")
	p.See("Bo's team")
	p.See(p.T("move." + full.Teams[1][0].Moves[1].ID)) // which was never used
	p.Shot("fight-replay-sheets")
}

func TestAWithheldReplaysSheetsHoldOnlyWhatWasShown(t *testing.T) {
	full, public := twoTurns()
	p, r := pausedOnTurnTwo(t, public)
	p.Press("More")
	p.Press("Team sheets")
	p.See("Ann's team")
	p.Shot("fight-replay-public-sheets")
	for side, team := range r.shown.Sides {
		lead := team.Party[0]
		if len(lead.Moves) != 1 || lead.Moves[0].ID != full.Teams[side][0].Moves[0].ID || lead.Stats.Atk != 0 {
			t.Errorf("side %d leads with %+v", side, lead)
		}
		if slices.ContainsFunc(team.Party[1:], func(member battle.Sheet) bool { return member.Species != "" }) {
			t.Errorf("side %d has %+v", side, team.Party)
		}
	}
}

func TestTheSheetsOfAReplayUnderOtherRulesCanBeRead(t *testing.T) {
	replay, _ := twoTurns()
	replay.Profile.Fingerprint = "other"
	strange := battle.Event{Kind: battle.EventMove, Move: "moonwalk", Type: "cheese"}
	for range 2 {
		replay.Opening = append(replay.Opening, strange, battle.Event{Kind: battle.EventNote, Side: 7, Slot: -1})
	}
	p, _ := pausedOnTurnTwo(t, replay)
	p.Press("More")
	p.Press("Team sheets")
	p.Press(p.T("species." + replay.Teams[0][0].Species))
	p.See(p.T("move." + replay.Teams[0][0].Moves[0].ID))
	p.Shot("fight-replay-other-rules")
}

func TestADamagedReplaysCreaturesCanBeInspected(t *testing.T) {
	for _, n := range []int{math.MinInt32, 0, math.MaxInt32} {
		who := battle.Portrait{Species: "kindlet", Level: n, HP: n, MaxHP: n}
		replay := battle.Replay{Opening: []battle.Event{
			{Kind: battle.EventTeam, Party: slices.Repeat([]battle.Portrait{who}, 9)},
			{Kind: battle.EventEnter, Slot: 5, Who: &who, Stages: battle.Stages{Atk: n, Spe: 1}},
			{Kind: battle.EventEnter, Side: 1, Slot: 3, Who: &who}, // of no team
			{Kind: battle.EventHit, Slot: 5, HP: n},
			{Kind: battle.EventTurn, Amount: n},
		}}
		p := onEdition(t, "dusk", func(_ *game.Frame, a *app.App) game.Scene {
			r := Rerun(a, a.Content.Rules, replay)
			r.StartAt(1, 0)
			return r
		}, drive.Window(640, 480))
		p.ClickAt(farCard.Min.Add(farCard.Max)) // its middle, at twice the size
		p.See("Other team")
		p.Tap(game.Confirm, game.Right, game.Confirm)
		p.See("Resists")
	}
}

func TestACardOpensTheCreatureThatItShows(t *testing.T) {
	full, _ := twoTurns()
	p, r := pausedOnTurnTwo(t, full)
	p.Until("it has been played again", func() bool { return r.views.positions != nil })
	p.Resize(640, 480)
	p.Tick(1)
	newcomer := r.show.tableau.Sides[1].Party[1]
	r.show.tableau.Apply(battle.Event{Kind: battle.EventEnter, Side: 1, Slot: 1, Who: &newcomer}) // in the middle of a step
	p.ClickAt(farCard.Min.Add(farCard.Max))
	p.See(p.T("move." + full.Teams[1][1].Moves[0].ID))
	page, _ := p.Screen().Top.(*teamPage)
	if page.shown != 1 {
		p.Fatalf("it opens the one that has left")
	}
}
