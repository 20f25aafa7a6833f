package relay

import (
	"net/http"
	"strings"
	"testing"

	"linklings/online/protocol"
)

func TestARatingFollowsARenameInTheMiddleOfABattle(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		account := r.account("Ann")
		ann, phone, bob, guest := r.playerOf(account), r.playerOf(account), r.named("Bob"), r.player("Zoe")
		r.meet(ann, bob, protocol.OwnTeams, false)
		ann.refused(protocol.Rename{Name: "B0B"}, protocol.NameTaken)
		ann.refused(protocol.Rename{Name: "<b>"}, protocol.BadName)
		equal(r.t, "her name", inquire[protocol.Renamed](ann, protocol.Rename{Name: " Zoe "}).Name, "Zoe")
		equal(r.t, "on her other device", expect[protocol.Renamed](phone.peer).Name, "Zoe")
		equal(r.t, "the guest who had it is another", strings.HasPrefix(expect[protocol.Renamed](guest.peer).Name, guestPrefix), true)
		followAll(ann, bob)
		equal(r.t, "in the room", bob.room.Players[0].Name, "Zoe")

		r.crash()
		equal(r.t, "after a crash", ann.comeBack().You.Name, "Zoe")
		bob.comeBack()
		part(bob, ann)
		equal(r.t, "her rating", bob.career("Zoe").Ratings[0].Rating, 1662)
		equal(r.t, "his opponent", bob.career("").Games[0].Opponent, "Zoe")
		equal(r.t, "games of whoever takes her old name", len(r.named("Ann").career("").Games), 0)
	})
}

func TestAGuestRenamesInATournament(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		r.account("Keeper")
		players := r.tournament(protocol.Settings{}, "Ann", "Bob")
		start(players...)
		players[1].refused(protocol.Rename{Name: "keeper"}, protocol.NameTaken)
		players[1].send(protocol.Rename{Name: "Robert"})
		followAll(players...)
		equal(r.t, "in the bracket", players[0].tour.Players[1].Name, "Robert")
	})
}

func TestARecoveryCodeGivesItsAccount(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		account := r.account("Ann")
		code := account.RecoveryCode()
		equal(r.t, "groups", strings.Count(code, "-"), 4)
		for _, typed := range []string{code, strings.NewReplacer("-", " ", "o", "0", "i", "1").Replace(strings.ToLower(code))} {
			equal(r.t, "the account", inquire[protocol.Account](r.player("Guest"), protocol.Recover{Code: typed}), account)
		}
		r.dashboard(http.MethodPost, "/ban?target="+r.playerOf(account).id)
		r.player("Guest").refused(protocol.Recover{Code: code}, protocol.Banned)
	})
}
