package fight

import (
	"image/color"
	"testing"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
)

// fed is a feed that tells whatever a test has put in it.
type fed struct{ next news }

func (f *fed) poll() news {
	n := f.next
	f.next.Events = nil
	return n
}

func (*fed) choose(*game.Frame, battle.Choice) {}

func TestNothingTellsHowATurnEndsBeforeItIsShown(t *testing.T) {
	who := battle.Portrait{Species: "kindlet", Level: 50, HP: 150, MaxHP: 150}
	viewWith := func(hp int, kind string) *battle.View {
		sheet := battle.Sheet{Portrait: who, Types: []string{kind}}
		sheet.HP = hp
		return &battle.View{Sides: [2]battle.SideView{{Party: []battle.Sheet{sheet}}, {Party: []battle.Sheet{sheet}}}}
	}
	feed := &fed{news{View: viewWith(150, "fire")}}
	for side := range 2 {
		feed.next.Events = append(feed.next.Events,
			battle.Event{Kind: battle.EventTeam, Side: side, Party: []battle.Portrait{who}}, battle.Event{Kind: battle.EventEnter, Side: side, Who: &who})
	}
	var s *scene
	p := onEdition(t, "dusk", func(_ *game.Frame, a *app.App) game.Scene {
		s = newScene(a, setup{feed: feed, rules: a.Content.Rules, Names: [2]string{"Ann", "Bo"}, Linked: true})
		return s
	}, drive.Window(640, 480))
	pip := func(shot string) color.RGBA { return p.StageShot(shot).RGBAAt(farCard.Min.X+5, farCard.Max.Y+3) }
	p.See("Waiting for Bo")
	lit := pip("fight-pip-before")

	feed.next = news{View: viewWith(0, "water"), Clocks: [2]link.SideClock{1: {Running: true, Step: 42e9}}, Events: []battle.Event{
		{Kind: battle.EventMove, Move: "breaker", Type: "water"}, {Kind: battle.EventHit, Side: 1}, {Kind: battle.EventFaint, Side: 1},
	}}
	p.Until("the bar drains", func() bool { drained, ok := s.show.during(1, battle.EventHit); return ok && drained > 0.3 })
	if pip("fight-pip-draining") != lit || s.types(1)[0] != "fire" || p.Sees("0:42") {
		p.Fatalf("the pip, the type or the clock is ahead of the bar")
	}
	p.See("0:42")
	if pip("fight-pip-after") == lit {
		p.Fatalf("the pip stays lit")
	}

	p.Press("SHEETS")
	feed.next = news{View: viewWith(77, "water"), Over: true, Events: []battle.Event{{Kind: battle.EventHeal, Side: 1, HP: 77}}}
	p.Tick(5)
	if !p.Sees("Bo's team") || p.Sees("77/150") {
		p.Fatalf("the sheets are ahead of the battle")
	}
}
