package lobby

import (
	"slices"

	"linklings/game"
	"linklings/online/protocol"
)

// fetchScheduled finds the player's own tournaments, which they may have left to wait for their start.
func (page *List) fetchScheduled() {
	c := page.conn.Client
	page.conn.Tasks.Go(func() func(*game.Frame) {
		scheduled, err := c.Scheduled(page.conn.Context)
		return func(*game.Frame) {
			if page.conn.Client == c && err == nil {
				page.joiner.scheduled = scheduled.Entries
			}
		}
	})
}

// entries has the player's own first, each as the lobby has it if it is there, since that is kept current.
func (page *List) entries() []protocol.Entry {
	listed, own := page.conn.State.Lobby.Entries, slices.Clone(page.joiner.scheduled)
	if page.filter != (protocol.LobbyQuery{}) {
		return listed
	}
	var others []protocol.Entry
	for _, e := range listed {
		if i := page.joiner.scheduledAt(e.Code); i >= 0 {
			own[i] = e
		} else {
			others = append(others, e)
		}
	}
	return append(own, others...)
}

// scheduledAt gives -1 for a code that is not of one of the player's own.
func (j *Joiner) scheduledAt(code string) int {
	return slices.IndexFunc(j.scheduled, func(e protocol.Entry) bool { return e.Code == code })
}
