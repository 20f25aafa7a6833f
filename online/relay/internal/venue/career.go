package venue

import (
	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/rating"
	"linklings/online/relay/internal/store"
)

// keepGame adds a result to its players' records, and in a queue's room to their
// ratings, if it is one that counts.
func (t *Table) keepGame(result Result) {
	v, accounts := t.Venue, [2]string{t.Player(0).Account, t.Player(1).Account}
	twoNames := accounts[0] != "" && accounts[1] != "" && accounts[0] != accounts[1]
	score, decided := result.score()
	if !twoNames || !decided || !t.Match.Runner.RelayRun() || !v.onShow() {
		return
	}
	game := store.Game{
		Code: t.Match.Code, At: v.host.WallNow(), Ladder: protocol.Ladder{Edition: v.Profile.Edition, Queue: v.Queue},
		Accounts: accounts, Species: result.Species, Score: score,
	}
	if v.Tournament != nil {
		game.Tournament = v.Code
	}
	v.Write(store.PutGame(game))
}

// onShow reports whether anyone may know what is played here.
func (v *Venue) onShow() bool { return v.Queue != "" || v.Public && v.MaxSpectators > 0 }

// score gives the host's, unless the match had no result.
func (r Result) score() (score rating.Score, decided bool) {
	switch r.Winner {
	case 0:
		return rating.Win, true
	case 1:
		return rating.Loss, true
	}
	return rating.Draw, r.Ending == link.Played || r.Ending == link.Limit || r.Ending == link.DrawAgreed
}
