package onlinetab_test

import (
	"testing"

	"linklings/link"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/drive"
)

func TestABattleOpensOnTheVersusScreenOnceAndEndsInADraw(t *testing.T) {
	invite, dir := startRelay(t), t.TempDir()
	animated := drive.Options(func(o *saves.Options) { o.OnlineName, o.GameSpeed = "Wren", saves.MaxGameSpeed })
	p := launch(t, "Wren", drive.Dir(dir), animated)
	p.enter(invite, "")
	p.do("Battle")
	p.Press("Create")
	p.do("Invite")
	p.Press("OK")
	rival := connect(t, invite, "Bea", edition("dawn")).join(must(protocol.ParseInvite(p.Clipboard)).Code)
	rival.play()
	p.do("Ready!")
	p.See("VS")
	p.See("Pick your order")
	p.Close()

	p = launch(t, "Wren", drive.Dir(dir), animated)
	p.Until("the battle is back", func() bool {
		if p.Sees("VS") {
			p.Fatalf("a resume shows the versus screen")
		}
		return p.Sees("Pick your order")
	})
	p.Until("a choice", p.mayChoose)
	match := rival.await(func(s client.State) bool { return s.Match != nil }).Match
	rival.do(protocol.BattleDraw{Match: match.Start.Match, Say: link.OfferDraw})
	p.See("A draw?")
	p.Press("MENU")
	p.Shot("online-draw-menu")
	p.Press("Accept the draw")
	p.See("It's a draw.")
	p.Press("Continue")
	p.See("by agreement")
}
