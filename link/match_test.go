package link

import (
	"bytes"
	"testing"
	"testing/synctest"
	"time"

	"linklings/battle"
	"linklings/link/internal/linktest"
)

// tap is a Channel whose other end is the test.
type tap struct {
	in   chan Arrival
	sent chan []byte
}

func newTap() tap                   { return tap{make(chan Arrival, 4096), make(chan []byte, 4096)} }
func (c tap) Inbox() <-chan Arrival { return c.in }
func (c tap) Send(line []byte)      { c.sent <- line }

// said gives what has been sent since the last call.
func (c tap) said() (lines [][]byte) {
	for synctest.Wait(); len(c.sent) > 0; {
		lines = append(lines, <-c.sent)
	}
	return lines
}

func play(t *testing.T, config MatchConfig) *Match {
	t.Helper()
	m, err := Play(config)
	linktest.Must(t, err)
	t.Cleanup(m.Close)
	return m
}

func settled(m *Match) Status {
	synctest.Wait()
	return m.Poll()
}

func playPair(t *testing.T, setup Setup, stepTime time.Duration) (host, guest *Match) {
	pipe := Pipe()
	return play(t, MatchConfig{Setup: setup, Side: Host, Channel: pipe[Host], StepTime: stepTime}),
		play(t, MatchConfig{Setup: setup, Side: Guest, Channel: pipe[Guest], StepTime: stepTime})
}

func TestF1SwitchAgainstAttack(t *testing.T) {
	for engine := 1; engine <= 2; engine++ {
		for _, choices := range [][2]battle.Choice{
			{battle.SwitchTo(1), battle.UseMove(0)}, {battle.UseMove(0), battle.SwitchTo(1)}, {battle.SwitchTo(1), battle.SwitchTo(2)},
		} {
			synctest.Test(t, func(t *testing.T) {
				host, guest := playPair(t, setupOf(rulesOf(t, engine), 3, 3), 0)
				host.Choose(1, choices[Host])
				guest.Choose(1, choices[Guest])
				var pictures [2]battle.Tableau
				for side, m := range []*Match{host, guest} {
					status := settled(m)
					for _, event := range status.Events {
						pictures[side].Apply(event)
					}
					if status.Step < 2 || status.Outcome != nil || m.follower.seats[other(side)].hashed != status.Step-1 {
						t.Fatalf("%v: step %d, outcome %+v", choices, status.Step, status.Outcome)
					}
				}
				if pictures[Host] != pictures[Guest] {
					t.Errorf("%v: the screens differ", choices)
				}
			})
		}
	}
}

func TestPeekerLearnsNothingBeforeItCommits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wire, keeper := newTap(), &linktest.Keeper{}
		host := play(t, MatchConfig{Setup: setupOf(rulesOf(t, 1), 1, 3), Channel: wire, Keeper: keeper})
		host.Choose(1, battle.UseMove(0))
		wire.in <- Arrival{Side: Guest, Line: encode(action{Step: 1, Choice: battle.UseMove(0)})}
		time.Sleep(time.Hour)
		if said := wire.said(); len(said) != 1 || !bytes.HasPrefix(said[0], []byte(`{"type":"commit","step":1,"digest"`)) {
			t.Fatalf("the host said %s", said)
		}
		if kept, _ := keeper.Kept(); len(kept) != 1 {
			t.Fatalf("%d secrets kept", len(kept))
		}
		wire.in <- Arrival{Side: Guest, Line: encode(commit{1, "abc"})}
		if said := wire.said(); len(said) != 1 || !bytes.Contains(said[0], []byte(`"choice":"move 0"`)) {
			t.Fatalf("once both had committed, the host said %s", said)
		}
	})
}

func TestStallerLosesWhenItsReserveIsGone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wire := newTap()
		host := play(t, MatchConfig{Setup: setupOf(rulesOf(t, 1), 1, 3), Channel: wire, StepTime: DefaultStepTime})
		allowed := DefaultStepTime + time.Duration(len(host.Poll().Events))*timePerEvent + Reserve + peerGrace
		host.Choose(1, battle.UseMove(0))
		for range int(allowed/time.Second) - 1 {
			// Neither chatter nor a claim about the clock buys time.
			wire.in <- Arrival{Side: Guest, Line: encode(timeLeft{1e6, 1e6})}
			time.Sleep(time.Second)
		}
		if status := settled(host); status.Outcome != nil || status.Clock.Left(Host, time.Now()).Reserve != Reserve {
			t.Fatalf("too early: %+v, %+v", status.Outcome, status.Clock)
		}
		time.Sleep(2 * time.Second)
		wantOutcome(t, settled(host).Outcome, battle.Side0Wins, Timeout)
	})
}

func TestHonestPlayersAgreeOnATimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, guest := playPair(t, setupOf(rulesOf(t, 1), 1, 3), DefaultStepTime)
		guest.Choose(1, battle.UseMove(0))
		time.Sleep(time.Hour)
		wantOutcome(t, settled(host).Outcome, battle.Side1Wins, Timeout)
		wantOutcome(t, settled(guest).Outcome, battle.Side1Wins, Timeout)
	})
}

func TestTwoIdlePlayersAgreeOnTheResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, guest := playPair(t, setupOf(rulesOf(t, 1), 1, 3), DefaultStepTime)
		time.Sleep(time.Hour)
		if a, b := settled(host).Outcome, settled(guest).Outcome; a == nil || b == nil || *a != *b {
			t.Fatalf("%+v and %+v", a, b)
		}
	})
}

func TestRelaunchedPlayerOpensItsOldCommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		setup := setupOf(rulesOf(t, 2), 4, 6)
		host, room, keeper := followerOf(t, setup), newTap(), &linktest.Keeper{}
		var log []Arrival
		pass := func(side int, line []byte) {
			if _, err := host.Feed(side, line); err == nil {
				log = append(log, Arrival{Side: side, Line: line})
				room.in <- log[len(log)-1]
			}
		}
		config := MatchConfig{Setup: setup, Side: Guest, Channel: room, Keeper: keeper}
		guest := play(t, config)
		for round := 0; host.Outcome() == nil; round++ {
			if status := settled(guest); len(status.Options) > 0 {
				guest.Choose(status.Step, status.Options[0])
			}
			said := room.said()
			if round%7 == 3 && round < 70 { // a crash, which loses what was on its way
				guest.Close()
				said, room = nil, newTap()
				config.Channel = room
				for _, arrival := range log {
					room.in <- arrival
				}
				guest = play(t, config)
			}
			for _, line := range said {
				pass(Guest, line)
			}
			if debt := host.Owes(Host); debt == OwesHash {
				pass(Host, host.Speak(Host, Secret{}))
			} else if debt != Nothing {
				pass(Host, host.Speak(Host, firstChoices(host)[Host]))
			}
		}
		wantOutcome(t, settled(guest).Outcome, host.Outcome().Result, Played)
		if kept, _ := keeper.Kept(); kept != nil {
			t.Error("secrets outlived the match")
		}
	})
}

func TestForgedOwnLinesChooseNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wire := newTap()
		guest := play(t, MatchConfig{Setup: setupOf(rulesOf(t, 1), 1, 3), Side: Guest, Channel: wire})
		wire.in <- Arrival{Side: Guest, Line: encode(commit{1, "abc"})}
		if len(settled(guest).Options) == 0 {
			t.Fatal("the choice was made for the player")
		}
	})
}

func TestBugAndBrokenLinkAreToldApart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		setup, wire := setupOf(rulesOf(t, 1), 1, 3), newTap()
		buggy := play(t, MatchConfig{Setup: setup, Channel: wire, Auto: func(*battle.Battle, int) battle.Choice { panic("bug") }})
		wantOutcome(t, settled(buggy).Outcome, battle.Undecided, Bug)
		cut := play(t, MatchConfig{Setup: setup, Channel: wire})
		close(wire.in)
		wantOutcome(t, settled(cut).Outcome, battle.Undecided, Broken)
	})
}

func TestClockIsHeldUntilItsInstant(t *testing.T) {
	now := time.Now()
	clock := Clock{At: now.Add(time.Minute), Sides: [2]SideClock{{Reserve: Reserve, Away: true}}}
	if held, spent := clock.Left(Host, now), clock.Left(Host, now.Add(70*time.Second)); held.Reserve != Reserve || spent.Reserve != 110*time.Second {
		t.Fatalf("%v, then %v", held.Reserve, spent.Reserve)
	}
}
