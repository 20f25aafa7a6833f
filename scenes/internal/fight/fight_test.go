package fight

import (
	"slices"
	"strings"
	"testing"
	"time"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
)

func TestMain(m *testing.M) { drive.Main(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// onEdition starts a game that opens a scene in an edition's skin, and says "done" once it has closed.
func onEdition(t testing.TB, edition string, open func(*game.Frame, *app.App) game.Scene, options ...drive.Option) *drive.Player {
	options = append(options, drive.Options(func(o *saves.Options) { o.Edition = edition }))
	return drive.Start(t, func(a *app.App) game.Scene { return &opener{app: a, open: open} }, options...)
}

type opener struct {
	app  *app.App
	open func(*game.Frame, *app.App) game.Scene
}

func (*opener) Surface() game.Surface { return game.Stage }

func (o *opener) Run(f *game.Frame) {
	if o.open != nil {
		f.Push(o.open(f, o.app))
		o.open = nil
	}
	f.Text(0, 0, game.Snow4, "done")
}

// againstBot starts a match between two rental teams, with a bot as the guest.
func againstBot(t *testing.T, edition string, stepTime time.Duration) *link.Match {
	content := must(loader.Edition(edition))
	rules, pipe := content.Rules, link.Pipe()
	setup := link.Setup{
		Token: "test", Rules: rules, Profile: content.Profile(), Seed: 1, Names: [2]string{"Ann", "Bo"},
		Teams: [2][]battle.Creature{must(rules.Rent(content.Rentals[0])), must(rules.Rent(content.Rentals[1]))},
	}
	setup.Profile.Rule.PartySize = len(setup.Teams[0])
	config := link.MatchConfig{Setup: setup, Channel: pipe[0], StepTime: stepTime}
	match := must(link.Play(config))
	config.Side, config.Channel, config.Auto = 1, pipe[1], battle.NewAI(battle.Skilled, 1).Choose
	t.Cleanup(must(link.Play(config)).Close)
	t.Cleanup(match.Close)
	return match
}

func TestALinkBattleIsPlayedAndThenReplayed(t *testing.T) {
	for _, edition := range []string{"dawn", "dusk"} {
		t.Run(edition, func(t *testing.T) {
			match := againstBot(t, edition, time.Minute)
			p := onEdition(t, edition, func(_ *game.Frame, a *app.App) game.Scene { return Link(a, match, LinkOptions{}) }, drive.Pad())
			p.Focus("FIGHT")
			p.Shot("fight-" + edition)
			p.Press("SHEETS")
			p.See("Bo's team")
			p.Shot("fight-sheets-" + edition)
			p.Tap(game.Back)
			p.Press("FIGHT")
			p.Shot("fight-moves-" + edition)
			p.Tap(game.Back)
			p.Until("the battle ends", func() bool { p.Fight(); return p.Offers("Continue") })
			replay := match.Replay()
			words := map[battle.Result]string{battle.Side0Wins: "You win!", battle.Side1Wins: "Bo wins!", battle.Draw: "a draw"}[replay.Result]
			p.See(words)
			p.Shot("fight-ending-" + edition)
			p.Press("Continue")
			p.See("done")

			p = onEdition(t, edition, func(_ *game.Frame, a *app.App) game.Scene { return Rerun(a, a.Content.Rules, replay) })
			p.Press("Pause")
			p.Fill("Turn", "3")
			p.See("Turn 3/")
			p.Press("←")
			p.Tick(600)
			p.See("Turn 2/")
			p.Press("Play")
			p.Tick(70)
			p.Shot("fight-replay-" + edition)
			for _, speed := range []string{"1×", "2×", "4×"} {
				p.Press(speed)
			}
			p.See(strings.Replace(words, "You win", "Ann wins", 1))
		})
	}
}

func TestForfeitIsAskedAboutAndLoses(t *testing.T) {
	match := againstBot(t, "dawn", time.Minute)
	p := onEdition(t, "dawn", func(_ *game.Frame, a *app.App) game.Scene { return Link(a, match, LinkOptions{}) })
	p.Press("MENU")
	p.Press("Forfeit")
	p.See("counts as a loss")
	p.Press("Forfeit")
	p.See("Bo wins! The battle was conceded.")
}

func TestALateViewerSkipsToTheLastTurns(t *testing.T) {
	var sh show
	for turn := 1; turn <= 20; turn++ {
		sh.add([]battle.Event{{Kind: battle.EventTurn, Amount: turn}, {Kind: battle.EventHit, HP: 100 - turn}})
	}
	if hp := sh.tableau.Sides[0].Party[0].HP; len(sh.queue) != 6 || hp != 83 {
		t.Errorf("%d events are left to show, from %d HP", len(sh.queue), hp)
	}
}

func TestAReplayOfNonsenseIsStillDrawn(t *testing.T) {
	who := &battle.Portrait{Species: "kindlet", Nickname: "\x1b{name}", HP: -5, Level: 1 << 30}
	replay := battle.Replay{Result: "nobody", Opening: []battle.Event{{Kind: battle.EventEnter, Who: who}, {Kind: battle.EventEnter, Side: 1, Who: who}}}
	for kind := range strings.FieldsSeq("turn move hit hurt heal stage hide appear decoy transform throw exp level flee leave caught faint what") {
		for _, n := range []int{0, -1, 1, 1 << 30} {
			replay.Opening = append(replay.Opening, battle.Event{Kind: battle.EventKind(kind), Side: n % 3, Amount: n, HP: n}, battle.Event{Kind: battle.EventKind(kind), Slot: n})
		}
	}
	onEdition(t, "dawn", func(_ *game.Frame, a *app.App) game.Scene { return Rerun(a, a.Content.Rules, replay) }).See("There is no result.")
}

// busiest shows blow after blow in rain, with every stage on both cards.
func busiest(t testing.TB, line, move string) *drive.Player {
	stages := battle.Stages{Atk: 1, Def: -1, Spe: 2, Spa: 1, Spd: -2, Acc: 1, Eva: 1}
	who := battle.Portrait{Species: "kindlet", Level: 50, HP: 150, MaxHP: 200, Status: battle.Burned, Shiny: true}
	replay := battle.Replay{Names: [2]string{"Ann", "Bo"}, Opening: []battle.Event{{Kind: battle.EventWeather, Weather: "rain"}}}
	for side := range 2 {
		replay.Opening = append(replay.Opening, battle.Event{Kind: battle.EventTeam, Side: side, Party: slices.Repeat([]battle.Portrait{who}, 6)},
			battle.Event{Kind: battle.EventEnter, Side: side, Who: &who, Stages: stages})
	}
	replay.Opening = append(replay.Opening, slices.Repeat([]battle.Event{
		{Kind: battle.EventMove, Line: line, Move: move, Type: "fire"}, {Kind: battle.EventHit, Side: 1, HP: 120},
	}, 500)...)
	return onEdition(t, "dusk", func(_ *game.Frame, a *app.App) game.Scene { return Rerun(a, a.Content.Rules, replay) }, drive.Window(640, 480))
}

func BenchmarkFrame(b *testing.B) {
	p := busiest(b, "battle.move", "breaker")
	play := func() { p.Tick(600) }
	p.Measure(play)
	p.Measure(play).Report(b)
}

// BenchmarkWideFrame has both teams and a full log, 1,000 turns long, beside the field.
func BenchmarkWideFrame(b *testing.B) {
	replay := battle.Replay{Names: [2]string{"Ann", "Bo"}, Opening: longBattle(1100)}
	p := onEdition(b, "dusk", func(_ *game.Frame, a *app.App) game.Scene {
		r := Rerun(a, a.Content.Rules, replay)
		r.StartAt(1000, 0)
		return r
	}, drive.Window(1920, 1080))
	play := func() { p.Tick(600) }
	p.Measure(play)
	p.Measure(play).Report(b)
}

func TestABattleMakesNoGarbage(t *testing.T) {
	check := func(what string, p *drive.Player) {
		if places := p.Garbage(func() { p.Tick(300) }); len(places) > 0 {
			t.Errorf("%s allocates at %v", what, places)
		}
	}
	check("blow after blow", busiest(t, "", "skysplitter")) // wording a new line does allocate
	match := againstBot(t, "dusk", 0)                       // a clock would word a new number whenever a real second passed
	linked := onEdition(t, "dusk", func(_ *game.Frame, a *app.App) game.Scene { return Link(a, match, LinkOptions{}) })
	for kind, p := range map[string]*drive.Player{"link": linked, "trainer": encounter(t, "fight bout")} {
		p.Focus("FIGHT")
		p.Until("the ranges are reckoned", func() bool { return !p.Screen().Busy })
		check("a "+kind+" battle's prompt", p)
		p.Press("FIGHT")
		check("a "+kind+" battle's moves", p)
		p.Tap(game.Back)
		p.Press("Battle log")
		check("a "+kind+" battle's log", p)
		p.Tap(game.Back)
		p.Press("TEAM")
		check("a "+kind+" battle's team", p)
	}
}
