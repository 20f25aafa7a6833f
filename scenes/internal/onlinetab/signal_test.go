package onlinetab_test

import (
	"sync"
	"testing"

	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/fight"
)

func TestSignalKeepsOffTheNamesOfABattleThatIsNotTheRelays(t *testing.T) {
	invite, dawn := startRelay(t), edition("dawn")
	organiser := connect(t, invite, "Olive", dawn)
	code := organiser.organise(protocol.Settings{})
	rivals := []stranger{connect(t, invite, "Bea", dawn).join(code), connect(t, invite, "Cyril", dawn).join(code)}
	organiser.do(protocol.TourStart{})
	for _, s := range rivals {
		s.await(client.State.Called)
		s.do(protocol.RoomReady{})
	}
	g := rivals[0].await(func(s client.State) bool { return s.Match != nil && s.Match.Shown() }).Match
	match := must(g.Source(dawn.Rules))

	p := launch(t, "Wren")
	p.enter(invite, "")
	p.See("Olive")
	var once sync.Once
	p.App.EveryTick(func(f *game.Frame) { // as the link club shows it
		once.Do(func() { f.Push(fight.Link(p.App, match, fight.LinkOptions{})) })
	})
	p.See("Cyril")
	p.Tick(60)
	shot := p.StageShot("online-signal-lan")
	dark := func(x, y int) bool { return shot.RGBAAt(x, y).G < 128 }
	if !dark(game.StageWidth-2, 37) || dark(game.StageWidth-2, 1) {
		p.Fatalf("the signal is not under the far name alone")
	}
}
