package link

import (
	"bytes"
	"errors"
	"slices"
	"testing"
	"testing/synctest"

	"linklings/battle"
	"linklings/link/internal/linktest"
	"linklings/link/wire"
	"linklings/link/wire/wiretest"
)

// battleScript is an honest guest's part in a battle's first step, then each other line it can send.
func battleScript(t testing.TB, setup Setup) (lines [][]byte) {
	f := followerOf(t, setup)
	secrets := firstChoices(f)
	for range 3 {
		lines = append(lines, f.Speak(Guest, secrets[Guest]))
		pay(t, f, secrets)
	}
	return append(lines, encode(replace{2, battle.SwitchTo(1), Nonce{}}), encode(timeLeft{1, 1}), encode(forfeit{true}), Bye())
}

func tradeScript(rules *battle.Rules) [][]byte {
	theirs := linktest.Party(rules, "Bo")[:1]
	theirs[0].Nickname, theirs[0].Status, theirs[0].Friendship = "Pip", battle.Burned, 9
	few := records{rules.Engine(), map[string]string{"a": "1"}, map[string]string{"b": "2"}, map[string]string{"c": "3"}}
	return [][]byte{encode(few), encode(party{1, theirs}), encode(pick{1, 1}), encode(confirm{1, true, "digest", true}), encode(rulingMessage{1, true, []byte("sign")}), Bye()}
}

// spoiled gives a script with each of its lines in turn spoiled in each way.
func spoiled(script [][]byte) (scripts [][][]byte) {
	for i, line := range script {
		for _, bad := range wiretest.Spoil(line) {
			scripts = append(scripts, slices.Insert(slices.Clone(script), i, bad))
		}
	}
	return scripts
}

// enduresBattle has the host hear a script.
func enduresBattle(t *testing.T, setup Setup, script [][]byte) {
	synctest.Test(t, func(t *testing.T) {
		peer := tap{make(chan Arrival), make(chan []byte, 64+3*len(script))}
		player := play(t, MatchConfig{Setup: setup, Channel: peer, Auto: battle.NewAI(battle.Novice, 1).Choose})
		for _, line := range script {
			select {
			case peer.in <- Arrival{Side: Guest, Line: line}:
			case <-player.Done():
			}
		}
		close(peer.in)
		if got := settled(player).Outcome; got.How == Bug || got.Result == battle.Side1Wins && got.How != Played {
			t.Fatalf("%+v after %s", got, script)
		}
	})
}

func enduresTrade(t *testing.T, rules *battle.Rules, script [][]byte) {
	for side := range 2 {
		synctest.Test(t, func(t *testing.T) {
			peer, config := tap{make(chan Arrival, 1+len(script)), make(chan []byte, 64+4*len(script))}, traderOf(rules, "Ann")
			trade := sit(t, config, side, peer)
			for _, line := range script {
				peer.in <- Arrival{Side: other(side), Line: line}
				synctest.Wait()
				trade.Pick(1, 0)
				trade.Confirm(1)
				synctest.Wait()
			}
			trade.Close()
			status := trade.Poll()
			if errors.Is(status.Err, ErrBug) {
				t.Fatalf("%v after %s", status.Err, script)
			}
			for _, c := range status.Mine {
				if rebuilt, err := rules.Rebuild(c); err != nil || rebuilt.HP != c.HP || c.Nickname != wire.Printable(c.Nickname, maxWireText) {
					t.Fatalf("kept %+v (%v) after %s", c, err, script)
				}
			}
		})
	}
}

func TestSpoiledBattleMessages(t *testing.T) {
	setup := setupOf(rulesOf(t, 2), 1, 3)
	for _, script := range spoiled(battleScript(t, setup)) {
		enduresBattle(t, setup, script)
	}
}

func TestSpoiledTradeMessages(t *testing.T) {
	rules := rulesOf(t, 2)
	for _, script := range spoiled(tradeScript(rules)) {
		enduresTrade(t, rules, script)
	}
}

func FuzzSession(f *testing.F) {
	setup := setupOf(rulesOf(f, 2), 1, 3)
	f.Add(bytes.Join(battleScript(f, setup), []byte("\n")))
	f.Add(bytes.Join(tradeScript(setup.Rules), []byte("\n")))
	f.Fuzz(func(t *testing.T, stream []byte) {
		script := bytes.SplitN(stream, []byte("\n"), 32)
		enduresBattle(t, setup, script)
		enduresTrade(t, setup.Rules, script)
	})
}

// FuzzCreature plays a battle with whatever party gets past the wire and the rules.
func FuzzCreature(f *testing.F) {
	engines := []*battle.Rules{rulesOf(f, 1), rulesOf(f, 2)}
	for _, rules := range engines {
		line := tradeScript(rules)[1]
		f.Add(line)
		for _, bad := range wiretest.Spoil(line) {
			if _, err := wire.Decode[party](bad); err == nil {
				f.Add(bad)
			}
		}
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		received, _ := wire.Decode[party](line)
		for _, rules := range engines {
			setup := setupOf(rules, 1, 1)
			setup.Teams[Guest] = received.Creatures
			referee, err := NewFollower(setup)
			for err == nil && referee.Outcome() == nil && referee.Step() < 10 {
				secrets := firstChoices(referee)
				for range 3 {
					pay(t, referee, secrets)
				}
				for _, sheet := range referee.battle.View().Sides[Guest].Party {
					if sheet.HP < 0 || sheet.HP > sheet.MaxHP {
						t.Fatalf("%+v", sheet)
					}
				}
			}
		}
	})
}
