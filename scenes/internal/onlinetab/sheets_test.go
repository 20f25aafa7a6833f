package onlinetab_test

import (
	"testing"

	"linklings/battle"
	"linklings/online/protocol"
	"linklings/scenes/internal/drive"
)

func TestTwoPlayAPreviewTournamentBeforeASpectator(t *testing.T) {
	ann, bo, sam := launch(t, "Ann"), launch(t, "Bob"), launch(t, "Sam")
	drive.Together(ann.Player, bo.Player, sam.Player)
	ann.hostNearby()
	ann.do("Tournament")
	ann.See("team preview")
	ann.Press("Team size")
	ann.Press("Team size")
	ann.Press("Create")
	ann.do("Invite")
	invite := must(protocol.ParseInvite(ann.Clipboard))
	ann.Press("OK")
	bo.enter(invite, invite.Code)
	bo.See("You see the foe's species and levels first")
	bo.Press("Enter")
	sam.enter(invite, invite.Code)
	sam.Press("Watch")
	ann.See("2 have entered")
	ann.do("Start")
	ann.Press("Ready!")
	bo.Press("Ready!")

	ann.See("Pick your order")
	team := ann.Screen().Controls
	ann.Press(team[1].Label)
	ann.Shot("online-order")
	sam.See("On now")
	sam.look("ordering")
	sam.Press(sam.T("online.tour.watch_this"))
	sam.See("Ann's team")
	ann.Press("Ready")
	bo.Until("a choice", bo.mayChoose)
	ann.Until("a choice", ann.mayChoose)
	ann.Fight()
	ann.Press("CHANGE")
	bo.Shot("online-preview")
	sam.Shot("online-preview-watched")
	finish(ann, bo, sam)

	for _, p := range []player{ann, bo, sam} {
		p.Until("the replay is kept", func() bool { return len(must(p.App.Store.Replays())) == 1 })
		replay := must(p.App.Store.Replay(must(p.App.Store.Replays())[0]))
		if err := replay.Verify(edition("dawn").Rules); err != nil || replay.Result == battle.Undecided {
			t.Fatalf("the replay gives %v", err)
		}
	}
}
