package link

import (
	"errors"
	"log/slog"
	"os"
	"testing"

	"linklings/battle"
	"linklings/link/internal/linktest"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	os.Exit(m.Run())
}

func rulesOf(t testing.TB, engine int) *battle.Rules {
	return linktest.Compile(t, linktest.Dataset(t, "../battle", engine))
}

func setupOf(rules *battle.Rules, seed, size int) Setup {
	return Setup{
		Token: "match", Rules: rules, Profile: rules.Profile("test"), Seed: seed, Names: [2]string{"Ann", "Bo"},
		Teams: [2][]battle.Creature{rules.RandomTeam(2*seed, size, 50), rules.RandomTeam(2*seed+1, size, 50)},
	}
}

func followerOf(t testing.TB, setup Setup) *Follower {
	f, err := NewFollower(setup)
	linktest.Must(t, err)
	return f
}

func feed(t testing.TB, f *Follower, side int, line []byte) {
	t.Helper()
	_, err := f.Feed(side, line)
	linktest.Must(t, err)
}

// pay has both sides pay their next debt.
func pay(t testing.TB, f *Follower, secrets [2]Secret) {
	t.Helper()
	for side, secret := range secrets {
		feed(t, f, side, f.Speak(side, secret))
	}
}

func firstChoices(f *Follower) [2]Secret {
	b, n := f.Battle(), byte(f.Step())
	return [2]Secret{{b.Options(Host)[0], Nonce{n}}, {b.Options(Guest)[0], Nonce{n, 1}}}
}

func wantOutcome(t *testing.T, got *Outcome, result battle.Result, how Ending) {
	t.Helper()
	if got == nil || got.Result != result || got.How != how {
		t.Fatalf("outcome %+v, want %q by %s", got, result, how)
	}
}

func TestCheatsGainNothing(t *testing.T) {
	setup := setupOf(rulesOf(t, 1), 1, 3)
	cheat := func(name string, play func(t *testing.T, f *Follower, secrets [2]Secret)) {
		t.Run(name, func(t *testing.T) {
			f := followerOf(t, setup)
			play(t, f, firstChoices(f))
		})
	}
	cheat("false reveal", func(t *testing.T, f *Follower, secrets [2]Secret) {
		pay(t, f, secrets)
		secrets[Guest].Choice = battle.SwitchTo(1)
		pay(t, f, secrets)
		wantOutcome(t, f.Outcome(), battle.Side0Wins, FalseReveal)
	})
	cheat("another nonce for better luck", func(t *testing.T, f *Follower, secrets [2]Secret) {
		pay(t, f, secrets)
		secrets[Guest].Nonce[9]++
		pay(t, f, secrets)
		wantOutcome(t, f.Outcome(), battle.Side0Wins, FalseReveal)
	})
	cheat("echoed commit", func(t *testing.T, f *Follower, secrets [2]Secret) {
		for range 2 {
			line := f.Speak(Host, secrets[Host])
			feed(t, f, Host, line)
			feed(t, f, Guest, line)
		}
		wantOutcome(t, f.Outcome(), battle.Side0Wins, FalseReveal)
	})
	for _, illegal := range []battle.Choice{battle.SwitchTo(0), battle.SwitchTo(5), battle.Pass, battle.Auto} {
		cheat("illegal "+illegal.String(), func(t *testing.T, f *Follower, secrets [2]Secret) {
			secrets[Guest].Choice = illegal
			pay(t, f, secrets)
			pay(t, f, secrets)
			wantOutcome(t, f.Outcome(), battle.Side0Wins, Illegal)
		})
	}
	cheat("second commit", func(t *testing.T, f *Follower, secrets [2]Secret) {
		better := Secret{Choice: battle.SwitchTo(1)}
		second := f.Speak(Guest, better)
		pay(t, f, secrets)
		feed(t, f, Host, f.Speak(Host, secrets[Host]))
		if _, err := f.Feed(Guest, second); !errors.Is(err, ErrStale) {
			t.Fatalf("second commit: %v", err)
		}
		feed(t, f, Guest, f.Speak(Guest, better))
		wantOutcome(t, f.Outcome(), battle.Side0Wins, FalseReveal)
	})
	cheat("repeated step", func(t *testing.T, f *Follower, secrets [2]Secret) {
		var said [][]byte
		for range 3 {
			said = append(said, f.Speak(Guest, secrets[Guest]))
			pay(t, f, secrets)
		}
		for _, line := range said {
			if _, err := f.Feed(Guest, line); !errors.Is(err, ErrStale) || f.Step() != 2 || f.Owes(Guest) != OwesCommit {
				t.Fatalf("%s: %v at step %d", line, err, f.Step())
			}
		}
	})
	cheat("skipped hash", func(t *testing.T, f *Follower, secrets [2]Secret) {
		pay(t, f, secrets)
		pay(t, f, secrets)
		if _, err := f.Feed(Guest, encode(commit{2, "abc"})); !errors.Is(err, ErrOutOfTurn) || f.Owes(Guest) != OwesHash {
			t.Fatalf("commit with a hash owed: %v", err)
		}
	})
	cheat("false hash before a referee", func(t *testing.T, f *Follower, secrets [2]Secret) {
		pay(t, f, secrets)
		pay(t, f, secrets)
		feed(t, f, Guest, encode(hash{1, battle.Hash{Actives: "no"}}))
		feed(t, f, Host, f.Speak(Host, Secret{}))
		wantOutcome(t, f.Outcome(), battle.Side0Wins, Desync)
	})
	cheat("leaving after seeing the other reveal", func(t *testing.T, f *Follower, secrets [2]Secret) {
		pay(t, f, secrets)
		feed(t, f, Host, f.Speak(Host, secrets[Host]))
		feed(t, f, Guest, Bye())
		wantOutcome(t, f.Outcome(), battle.Side0Wins, Left)
	})
}

func TestLeavingAfterTheLastStepChangesNothing(t *testing.T) {
	f := followerOf(t, setupOf(rulesOf(t, 1), 1, 1))
	for f.battle.Result() == battle.Undecided {
		if f.Owes(Host) == OwesHash {
			pay(t, f, [2]Secret{})
		}
		secrets := firstChoices(f)
		pay(t, f, secrets)
		pay(t, f, secrets)
	}
	winner, _ := f.battle.Result().Winner()
	feed(t, f, winner, Bye())
	wantOutcome(t, f.Outcome(), f.battle.Result(), Played)
}

func TestEndlessBattleGoesToTheLargerShareOfHP(t *testing.T) {
	f := followerOf(t, setupOf(rulesOf(t, 1), 1, 2))
	first := [2]Secret{{Choice: battle.SwitchTo(1)}, {Choice: battle.SwitchTo(1)}}
	back := [2]Secret{{Choice: battle.SwitchTo(0)}, {Choice: battle.SwitchTo(0)}}
	for ; f.Outcome() == nil; first, back = back, first {
		for range 3 {
			pay(t, f, first)
		}
	}
	if got := *f.Outcome(); got != (Outcome{Result: battle.Draw, How: Limit, Step: MaxSteps}) {
		t.Fatalf("%+v", got)
	}
}

func TestEachNonceStirsTheLuck(t *testing.T) {
	setup, seen := setupOf(rulesOf(t, 2), 1, 3), map[string]bool{}
	for _, nonces := range [][2]Nonce{{{1}, {2}}, {{3}, {2}}, {{1}, {3}}} {
		f := followerOf(t, setup)
		secrets := firstChoices(f)
		secrets[Host].Nonce, secrets[Guest].Nonce = nonces[Host], nonces[Guest]
		pay(t, f, secrets)
		pay(t, f, secrets)
		seen[f.ownHash().Actives] = true
	}
	if len(seen) != 3 {
		t.Fatalf("%d different states", len(seen))
	}
}

func TestCorruptionIsReportedOnItsOwnStep(t *testing.T) {
	for engine := 1; engine <= 2; engine++ {
		rules := rulesOf(t, engine)
		for _, c := range []struct {
			part    string
			step    int
			corrupt func(*Setup, *Follower)
		}{
			{"actives", 3, func(_ *Setup, f *Follower) { f.battle.Reseed(nil, nil) }},
			{"bench", 1, func(s *Setup, f *Follower) {
				s.Teams[Host][5].Level--
				f.battle = followerOf(t, *s).battle
			}},
		} {
			var ends [2]*Follower
			for side := range ends {
				ends[side], _ = NewFollower(setupOf(rules, 5, 6))
			}
			for ends[Host].Outcome() == nil {
				if setup := setupOf(rules, 5, 6); ends[Guest].Step() == c.step {
					c.corrupt(&setup, ends[Guest])
				}
				secrets := firstChoices(ends[Host])
				for i := range 6 {
					line := ends[i%2].Speak(i%2, secrets[i%2])
					feed(t, ends[Host], i%2, line)
					feed(t, ends[Guest], i%2, line)
				}
			}
			for side, f := range ends {
				split := f.Replay().Split
				if got := *f.Outcome(); got != (Outcome{Result: battle.WinFor(side), How: Desync, Step: c.step, Part: c.part}) || split[Host].Diff(split[Guest]) != c.part {
					t.Errorf("engine %d, %s: %+v", engine, c.part, got)
				}
			}
		}
	}
}
