package trade

import (
	"linklings/game"
	"linklings/saves"
	"linklings/scenes/internal/errand"
)

// PendingRows adds a row for each pending trade, which leads to where the player
// can stop waiting for it. Once they have, it calls stopped.
func PendingRows(f *game.Frame, list *game.Column, journal saves.Journal, trades []saves.PendingTrade, stopped func(*game.Frame)) {
	for _, p := range trades {
		if list.Link(f.T("trade.wait.row", "name", called(f, p.Give)), f.T("trade.wait.more")) {
			f.Push(pendingDialog(f, journal, p, stopped))
		}
	}
}

// pendingDialog takes two different controls to stop waiting, so that neither a
// run of one button nor of clicks in one place can do it.
func pendingDialog(f *game.Frame, journal saves.Journal, p saves.PendingTrade, stopped func(*game.Frame)) game.Scene {
	mine, theirs := called(f, p.Give), called(f, p.Get)
	stop := false
	return game.Dialog(f.T("trade.wait.title"), func(f *game.Frame, c *game.Column) {
		c.Text(f.T("trade.wait.about", "mine", mine, "theirs", theirs))
		c.Note(f.T("trade.wait.later", "mine", mine))
		c.Space(3)
		if c.Button(f.T("trade.wait.go_on")) {
			f.Pop()
		}
		c.Toggle(f.T("trade.wait.stop"), &stop)
		if c.If(stop).Button(f.T("trade.wait.keep", "name", mine)) {
			f.Pop()
			stopWaiting(f, journal, p, stopped)
		}
	})
}

func stopWaiting(f *game.Frame, journal saves.Journal, p saves.PendingTrade, then func(*game.Frame)) {
	var wasPending bool
	errand.Run(f, func() (err error) {
		wasPending, err = journal.StopWaiting(p.Trade)
		return err
	}, func(f *game.Frame) {
		// A relay's ruling may have come meanwhile, and has then had its own notice.
		if wasPending {
			f.Toast(f.T("trade.wait.kept", "name", called(f, p.Give)))
		}
		then(f)
	})
}
