package lobby

import (
	"linklings/game"
	"linklings/online/client"
	"linklings/online/protocol"
)

// OpenFor opens the form for a battle against someone, and calls then once the room is made.
func (j *Joiner) OpenFor(f *game.Frame, rival protocol.Person, then func(*game.Frame)) {
	note := protocol.CleanNote(f.T("online.join.for", "name", rival.Name))
	j.form.open(draft{intent: protocol.Battle, answers: rival.ID, note: note, rival: rival.Name, then: then})
	j.form.setup.playing = true
}

// TakeSeat accepts a challenge whose arena the player has, or is offered.
func (j *Joiner) TakeSeat(_ *game.Frame, offered protocol.Entry) {
	c, withdrawn := j.conn.Client, false
	j.conn.Attempt(func() error {
		_, err := c.Look(j.conn.Context, offered.Code)
		withdrawn = client.RefusedFor(err, protocol.NotFound)
		if withdrawn {
			return nil
		}
		return err
	}, func(f *game.Frame) {
		if withdrawn {
			f.Push(game.Notice(f.T("talk.challenge.withdrawn", "name", offered.Name)))
		} else {
			j.enter(f, protocol.CodeInfo{Entry: offered}, protocol.Player)
		}
	})
}
