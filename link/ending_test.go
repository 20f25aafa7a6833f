package link

import (
	"bytes"
	"testing"
	"testing/synctest"
	"time"

	"linklings/battle"
	"linklings/link/internal/linktest"
)

// onEachSide runs a test on a fake clock, for a host and for a guest.
func onEachSide(t *testing.T, test func(t *testing.T, own, peer int)) {
	for own, name := range []string{"host", "guest"} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { test(t, own, other(own)) })
		})
	}
}

// opponent plays the other side of a Direct match by hand.
type opponent struct {
	*Follower
	side int
	wire tap
}

func faceOpponent(t *testing.T, setup Setup, own int) (*Match, opponent) {
	o := opponent{followerOf(t, setup), other(own), newTap()}
	return play(t, MatchConfig{Setup: setup, Side: own, Channel: o.wire, Auto: battle.NewAI(battle.Skilled, 1).Choose}), o
}

// playUntil plays honestly until it owes a hash of which stop says true.
func (o opponent) playUntil(t *testing.T, stop func() bool) {
	for {
		for _, line := range o.wire.said() {
			feed(t, o.Follower, other(o.side), line)
		}
		secret := Secret{}
		if o.Owes(o.side) != OwesHash {
			secret = firstChoices(o.Follower)[o.side]
		} else if stop() {
			return
		}
		line := o.Speak(o.side, secret)
		feed(t, o.Follower, o.side, line)
		o.wire.in <- Arrival{Side: o.side, Line: line}
	}
}

func (o opponent) lie() {
	o.wire.from(o.side, hash{o.played(), battle.Hash{Actives: "no"}})
}

func TestPlayedBattleKeepsItsResult(t *testing.T) {
	setup := setupOf(rulesOf(t, 1), 1, 1)
	for name, spoil := range map[string]func(opponent){
		"false last hash":   opponent.lie,
		"no last hash":      func(opponent) {},
		"killed at the end": func(o opponent) { o.wire.in <- Arrival{Dropped: true} },
		"link closed":       func(o opponent) { close(o.wire.in) },
	} {
		t.Run(name, func(t *testing.T) {
			onEachSide(t, func(t *testing.T, own, _ int) {
				m, o := faceOpponent(t, setup, own)
				o.playUntil(t, func() bool { return o.decided() != nil })
				wantOutcome(t, settled(m).Outcome, o.battle.Result(), Played)
				spoil(o)
				<-m.Done()
				wantOutcome(t, m.Poll().Outcome, o.battle.Result(), Played)
				replay := m.Replay()
				if err := replay.Verify(setup.Rules); err != nil || !Conclusive(&replay) {
					t.Errorf("the replay ends by %q: %v", replay.How, err)
				}
			})
		})
	}
}

func TestFalseHashInMidBattleLoses(t *testing.T) {
	setup := setupOf(rulesOf(t, 2), 1, 3)
	onEachSide(t, func(t *testing.T, own, peer int) {
		m, o := faceOpponent(t, setup, own)
		o.playUntil(t, func() bool { return o.played() == 2 })
		o.lie()
		wantOutcome(t, settled(m).Outcome, battle.WinFor(own), Desync)
		replay := m.Replay()
		linktest.Must(t, replay.Verify(setup.Rules))
		replay.Result = battle.WinFor(peer)
		if replay.Verify(setup.Rules) == nil {
			t.Error("a replay verifies that gives the win to the false hash")
		}
	})
}

func TestPlayerWhoStaysWinsByAbsence(t *testing.T) {
	setup := setupOf(rulesOf(t, 1), 1, 3)
	for _, stepTime := range []time.Duration{0, DefaultStepTime} {
		onEachSide(t, func(t *testing.T, own, peer int) {
			wire := newTap()
			m := play(t, MatchConfig{Setup: setup, Side: own, Channel: wire, StepTime: stepTime})
			wire.in <- Arrival{Dropped: true}
			time.Sleep(MaxAbsence - time.Second)
			status := settled(m)
			if away := status.Clock.Left(peer, time.Now()); status.Outcome != nil || !away.Away || away.Reserve != time.Second {
				t.Fatalf("%+v, with the peer at %+v", status.Outcome, away)
			}
			time.Sleep(time.Second)
			wantOutcome(t, settled(m).Outcome, battle.WinFor(own), Disconnect)
			replay := m.Replay()
			linktest.Must(t, replay.Verify(setup.Rules))
		})
	}
}

func TestOutagesCostNeitherClockAndShareOneLimit(t *testing.T) {
	onEachSide(t, func(t *testing.T, own, _ int) {
		wire := newTap()
		m := play(t, MatchConfig{Setup: setupOf(rulesOf(t, 1), 1, 3), Side: own, Channel: wire, StepTime: DefaultStepTime})
		before := settled(m).Clock.Sides
		time.Sleep(30 * time.Second)
		wire.in <- Arrival{Dropped: true, Silence: 30 * time.Second}
		time.Sleep(70 * time.Second)
		wire.in <- Arrival{Restored: true}
		if after := settled(m).Clock.Sides; after != before {
			t.Fatalf("%+v became %+v", before, after)
		}
		wire.in <- Arrival{Dropped: true}
		time.Sleep(20 * time.Second)
		wantOutcome(t, settled(m).Outcome, battle.WinFor(own), Disconnect)
	})
}

func TestGameThatWasStoppedClaimsNoWin(t *testing.T) {
	onEachSide(t, func(t *testing.T, own, peer int) {
		wire := newTap()
		m := play(t, MatchConfig{Setup: setupOf(rulesOf(t, 1), 1, 3), Side: own, Channel: wire})
		m.actor.Do(func() { time.Sleep(MaxAbsence + time.Minute) })
		synctest.Wait()
		wire.in <- Arrival{Dropped: true}
		<-m.Done()
		wantOutcome(t, m.Poll().Outcome, battle.WinFor(peer), Disconnect)
	})
}

func TestStallerWithTheClockOffCanBePutOnOne(t *testing.T) {
	onEachSide(t, func(t *testing.T, own, peer int) {
		var matches [2]*Match
		matches[Host], matches[Guest] = playPair(t, setupOf(rulesOf(t, 1), 1, 3), 0)
		matches[own].Choose(1, battle.UseMove(0))
		time.Sleep(time.Hour)
		if settled(matches[own]).Outcome != nil || !matches[own].Unclocked() {
			t.Fatal("there was a clock")
		}
		matches[own].StartClock()
		if told := settled(matches[peer]).Clock.Sides[peer]; !told.Running || told.Step < lateStepTime || matches[peer].Unclocked() {
			t.Fatalf("the staller sees %+v", told)
		}
		for _, m := range matches {
			<-m.Done()
			wantOutcome(t, m.Poll().Outcome, battle.WinFor(own), Timeout)
		}
	})
}

func TestPlayerWhoIsBackIsToldOfTheClock(t *testing.T) {
	onEachSide(t, func(t *testing.T, own, peer int) {
		wire := newTap()
		m := play(t, MatchConfig{Setup: setupOf(rulesOf(t, 1), 1, 3), Side: own, Channel: wire})
		wire.from(peer, timeLeft{Reserve: 30_000})
		if got := m.Poll().Clock.Sides[own].Reserve; got != 30*time.Second {
			t.Fatalf("told of 30 s, it shows %v", got)
		}
		wire.from(peer, startClock{})
		wire.said()
		wire.in <- Arrival{Restored: true}
		if said := wire.said(); len(said) != 2 || !bytes.Equal(said[0], encode(startClock{})) {
			t.Fatalf("it said again %s", said)
		}
	})
}
