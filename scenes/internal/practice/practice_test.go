package practice_test

import (
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
)

func TestMain(m *testing.M) { drive.Main(m) }

func start(t *testing.T, edition string, options ...drive.Option) (*drive.Player, *saves.Store) {
	store, err := saves.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	quick := drive.Options(func(o *saves.Options) {
		o.Edition, o.Animations, o.TextSpeed, o.GameSpeed = edition, false, saves.MaxTextSpeed, saves.MaxGameSpeed
	})
	return drive.Start(t, launcher.New, append(options, drive.Dir(store.Dir()), quick)...), store
}

// onlyReplay is the one that was kept, which must verify.
func onlyReplay(t *testing.T, store *saves.Store, edition string) battle.Replay {
	t.Helper()
	ids, err := store.Replays()
	if err != nil || len(ids) != 1 {
		t.Fatalf("the replays are %v (%v)", ids, err)
	}
	replay, err := store.Replay(ids[0])
	if err != nil {
		t.Fatal(err)
	}
	content, err := loader.Edition(edition)
	if err != nil {
		t.Fatal(err)
	}
	if err := replay.Verify(content.Rules); err != nil {
		t.Error(err)
	}
	return replay
}

func TestARandomBattleByPadThenItsReplayAndARematch(t *testing.T) {
	p, store := start(t, "dusk", drive.Pad(), drive.Window(1280, 720))
	p.Focus("Practice")
	p.Shot("practice-play-tab")
	p.Press("Practice")
	p.See("Battle!")
	p.Shot("practice")
	p.Tap(game.Confirm)
	p.See("Skilled bot's team")
	p.Shot("practice-order")
	p.Until("the battle's end", func() bool { p.Fight(); return p.Offers("Rematch") })
	p.Shot("practice-result")
	first := onlyReplay(t, store, "dusk")
	if !link.Conclusive(&first) || len(first.Teams[0]) != 6 || first.Teams[0][0].Item == "" {
		t.Errorf("it ended by %s, with %v", first.How, first.Teams[0])
	}

	if first := p.Screen().Controls[0]; first.Label != "Rematch" || !first.Focused {
		t.Errorf("one press would not be a rematch: %+v", first)
	}
	p.Press(p.T("online.match.watch_replay"))
	p.Until("the replay", p.InBattle)
	p.Tap(game.Back)
	p.Press("Rematch")
	p.See("Skilled bot's team")
	forfeit(p)
	onlyReplay(t, store, "dusk") // no step was played
}

func forfeit(p *drive.Player) {
	p.Tap(game.Menu)
	p.Press("Forfeit")
	p.See(p.T("fight.really_forfeit"))
	p.Press("Forfeit")
	p.Until("the page", func() bool { return p.Offers("Rematch") })
}

// playAStep leaves the battle after its first step at the least.
func playAStep(p *drive.Player) {
	fightButton := p.T("fight.fight")
	p.Until("the first turn", func() bool {
		if !p.Offers(fightButton) {
			p.Fight()
		}
		return p.Offers(fightButton)
	})
	p.Fight()
	p.Until("the next choice", func() bool { return p.Offers(fightButton) || p.Sees(p.T("fight.replace")) })
}

func TestARentalAgainstTheMasterByKeysInASmallWindow(t *testing.T) {
	p, store := start(t, "dawn", drive.Window(640, 480))
	p.Focus("Practice")
	p.Shot("practice-small-play-tab")
	p.Press("Practice")
	p.Focus("Strength")
	p.Tap(game.Right)
	p.Focus("Team")
	p.Tap(game.Right)
	p.See("Pick a team")
	p.Shot("practice-small-own")
	p.Press("Battle!")
	p.Press(p.T("teams.rental", "id", "bramble"))
	p.See("Master bot's team")
	playAStep(p)
	p.Shot("practice-small-battle")
	p.Close()
	replay := onlyReplay(t, store, "dawn")
	if replay.Teams[0][0].Species != "grovaram" || replay.Names[1] != "Master bot" || replay.Profile.Rule.ForceLevel != 50 || replay.How != string(link.Left) {
		t.Errorf("%s led against %s under %+v, and it ended by %s", replay.Teams[0][0].Species, replay.Names[1], replay.Profile.Rule, replay.How)
	}
}

func TestTheMouseSetsUpABattle(t *testing.T) {
	p, _ := start(t, "dawn", drive.Window(640, 480))
	p.Click("Practice")
	p.Click("Strength")
	p.Click("Team")
	p.Click("Pick a team")
	p.Click(p.T("teams.rental", "id", "cinder"))
	p.Click("Battle!")
	p.See("Master bot's team")
	forfeit(p)
	p.See("Won 0 · Lost 1")
	p.Shot("practice-small-result")
	p.OnPhones("practice-result")
	p.Click("Rematch")
	p.See("Master bot's team")
}
