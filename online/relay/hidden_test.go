package relay

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/cryptotest"

	"linklings/battle"
	"linklings/online/protocol"
)

// secrets are facts of Ann's that nobody else may learn.
type secrets struct {
	// bench is behind her lead, and never enters.
	bench []battle.Creature
	order []int
	// waverings are choices that she changes before the step is played.
	waverings battle.Choice
}

// times are left out, since a commit may fall a millisecond sooner or later.
var times = regexp.MustCompile(`("(?:serverTime|since|at|noShow|stepMs|reserveMs)":)\d+`)

// outsidersHear plays the start of a tournament on a relay of its own, and gives
// all that each of the others was sent. Every relay draws the same ids and luck.
func outsidersHear(t *testing.T, sheets battle.Sheets, vary func(r *rig, s *secrets)) (heard map[string]string) {
	cryptotest.SetGlobalRandom(t, 1)
	onFakeClock(t, Limits{}, func(r *rig) {
		team := r.rules.RandomTeam(5, 3, 50)
		s := secrets{bench: team[1:], order: []int{0, 1, 2}, waverings: battle.UseMove(0)}
		vary(r, &s)

		idler := r.player("Idler")
		players := r.tournament(protocol.Settings{Sheets: sheets, BestOf: 3}, "Bob", "Ann")
		bob, ann := players[0], players[1]
		ann.team, bob.team = append(team[:1:1], s.bench...), r.rules.RandomTeam(6, 2, 5) // which cannot knock her lead out
		ann.send(protocol.TourTeam{Party: ann.party()})
		bob.send(protocol.TourTeam{Party: bob.party()})
		fan, late := r.player("Fan"), r.player("Late")
		watch := protocol.TourJoin{Code: bob.codes.Watch, As: protocol.Spectator, Profile: r.profile()}
		fan.send(watch)
		start(players...)
		playUntil(ann.atStep(0), bob, ann, fan)
		ann.order(s.order...)
		playUntil(ann.atStep(1), bob, ann, fan)
		ann.choose(s.waverings)
		r.settle()
		late.send(watch)
		followAll(late)
		bob.comeBack()
		ann.choose(battle.UseMove(0))
		bob.choose(battle.UseMove(0))
		followAll(bob, ann, fan, late)
		equal(r.t, "the step", fan.step, 2)

		idler.send(protocol.LobbyQuery{}, protocol.LobbyHide{})
		r.crash()
		for _, p := range []*player{bob, ann, fan, late, idler} {
			p.match = "" // as after a relaunch
			p.comeBack()
		}
		ann.send(protocol.Forfeit{Match: ann.match})
		followAll(bob)
		heard = map[string]string{}
		for _, p := range []*player{bob, fan, late, idler} {
			p.send(protocol.ReplayFetch{Code: bob.results[0].Replay}, protocol.CodeQuery{Code: bob.codes.Watch}, protocol.LobbyQuery{})
			heard[p.welcome.You.Name] = times.ReplaceAllString(p.history(), "$1")
		}
	})
	return heard
}

func TestNoHiddenFactLeavesTheRelay(t *testing.T) {
	sameSpecies := func(r *rig, s *secrets) {
		for i := range s.bench {
			c := &s.bench[i]
			c.Nickname, c.Moves, c.DVs.Atk, c.StatExp = "Secret", c.Moves[:1], 3, battle.StatExp{}
			r.rules.Heal(c)
		}
		s.order, s.waverings = []int{0, 2, 1}, battle.SwitchTo(2)
	}
	otherSpecies := func(r *rig, s *secrets) { s.bench = r.rules.RandomTeam(99, 2, 40) }
	for _, c := range []struct {
		sheets battle.Sheets
		vary   func(*rig, *secrets)
		hidden bool
	}{
		{battle.SheetsPreview, sameSpecies, true},
		{battle.SheetsClosed, sameSpecies, true},
		{battle.SheetsClosed, otherSpecies, true},
		{battle.SheetsPreview, otherSpecies, false}, // so the test can tell
	} {
		one, other := outsidersHear(t, c.sheets, func(*rig, *secrets) {}), outsidersHear(t, c.sheets, c.vary)
		for name := range one {
			if diff := firstDifference(one[name], other[name]); (diff == "") != c.hidden {
				t.Errorf("with %s sheets, what %s is sent differs in %q", c.sheets, name, diff)
			}
		}
	}
}

func firstDifference(a, b string) string {
	x, y := strings.Split(a, "\n"), strings.Split(b, "\n")
	for i := range min(len(x), len(y)) {
		if x[i] != y[i] {
			return x[i] + " | " + y[i]
		}
	}
	return strings.Join(append(x[min(len(x), len(y)):], y[min(len(x), len(y)):]...), "")
}

func TestATournamentReleasesItsReplaysAtItsEnd(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{BestOf: 3}, "Ann", "Bob")
		ann, fan := players[0], r.player("Fan")
		fan.send(protocol.TourJoin{Code: ann.codes.Watch, As: protocol.Spectator, Profile: r.profile()})
		start(players...)
		playUntil(fan.finished(1), append(players, fan)...)
		code, stranger := fan.results[0].Replay, r.player("Eve")
		r.crash()
		stranger.comeBack()
		public := stranger.fetch(code)
		if public.Seed != 0 || len(public.Teams[0]) > 0 || public.Steps[0].Nonces[0] != "" || !reflect.DeepEqual(eventsOf(public), fan.events) {
			r.t.Fatalf("during the tournament the replay is %+v", public)
		}

		for _, p := range players {
			p.comeBack()
		}
		playUntil(ann.crowned, players...)
		full := stranger.fetch(code)
		must(r.t, full.Verify(r.rules))
		equal(r.t, "the seed was told before", ann.hasHad(fmt.Sprint(`"seed":`, full.Seed)), false)
	})
}
