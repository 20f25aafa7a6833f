package club

import (
	"reflect"
	"testing"

	"linklings/game"
	"linklings/loader"
	"linklings/scenes/internal/drive"
)

// enterUntil presses nothing but Enter, whenever there is something to press.
func (m member) enterUntil(text string) {
	m.Until(text, func() bool {
		if !m.Sees(text) {
			m.Tap(game.Confirm)
		}
		return m.Sees(text)
	})
}

func (m member) visit() *visit { return m.Screen().Top.(*visit) }

func TestEnterThroughoutGivesAFairMatch(t *testing.T) {
	dawn, dusk := edition(t, "dawn"), edition(t, "dusk")
	fast := modded(t, `version = "1.0.0"`, "data/fast.toml", "[patch.species.zipwit.base]\nspe = 140")
	ringer := modded(t, `version = "1.0.0"`, "data/ringer.toml", "[rentals.aaa]\nmembers = [{species = \"grovaram\", moves = [\"headlong\"]}]")
	for name, pairing := range map[string][2]*loader.Content{
		"dawn-dusk": {dawn, dusk}, "dusk-dawn": {dusk, dawn}, "dawn-dawn": {dawn, dawn},
		"mod-dawn": {fast, dawn}, "mod-mod": {fast, fast}, "own-rental": {ringer, dawn},
	} {
		t.Run(name, func(t *testing.T) {
			port := freePort(t)
			ann := arrive(t, "Ann", pairing[0], port, []string{"kindlet"})
			bo := arrive(t, "Bo", pairing[1], port, []string{"sploop", "frondle", "zipwit"}, drive.Window(640, 480))
			drive.Together(ann.Player, bo.Player)
			ann.enterUntil("Waiting for a guest")
			bo.Press("Ann")
			bo.enterUntil("Waiting for the host")
			bo.Tap(game.Confirm)
			host := ann.visit()
			ann.enterUntil("Waiting for Bo to answer")
			ann.Tap(game.Confirm)
			for _, m := range []member{ann, bo} {
				m.See("Each of you picks a rental team. All play at level 50")
			}
			if name == "dawn-dusk" {
				bo.Shot("club-usual-challenge")
			}
			bo.enterUntil("Choose a team")
			bo.Tap(game.Confirm)
			ann.Until("the battle", ann.InBattle)
			host.match.Forfeit()
			<-host.match.Done()
			replay := host.match.Replay()
			if len(replay.Teams[0]) != 6 || !reflect.DeepEqual(replay.Teams[0], replay.Teams[1]) || replay.Profile.Rule.ForceLevel != 50 {
				t.Errorf("%+v under %+v", replay.Teams, replay.Profile.Rule)
			}
		})
	}
}

func TestTheHostBoundsLevelsAsOnline(t *testing.T) {
	dawn, port := edition(t, "dawn"), freePort(t)
	ann, bo := arrive(t, "Ann", dawn, port, []string{"kindlet"}, drive.Window(640, 480)), arrive(t, "Bo", dawn, port, []string{"sploop"})
	meet(ann, bo)
	const setAll, lowest = "Set all levels to", "Lowest level"
	// The highest level follows the lowest upwards.
	for _, label := range []string{"Battle", "Teams", setAll, setAll, "Highest level", lowest, lowest, "Repeated species"} {
		ann.Press(label)
	}
	ann.Shot("club-terms-bounds")
	ann.Press("Challenge")
	ann.Press("A rental or built team")
	ann.See("Level 10 or more · Up to level 10 · No species twice")
}

func TestEitherPlayerCanStartTheClock(t *testing.T) {
	dawn, port := edition(t, "dawn"), freePort(t)
	ann, bo := arrive(t, "Ann", dawn, port, []string{"kindlet"}), arrive(t, "Bo", dawn, port, []string{"sploop"})
	meet(ann, bo)
	ann.Press("Battle")
	ann.Press("Clock")
	ann.Press("Clock")
	ann.Press("Challenge")
	ann.enterUntil("Waiting for Bo to answer")
	bo.See("No clock")
	bo.enterUntil("Choose a team")
	bo.Tap(game.Confirm)
	bo.Press("MENU")
	bo.Shot("club-start-clock")
	bo.Press("Start the clock")
	ann.See("The clock has been started.")
	ann.Shot("club-clock-started")
}
