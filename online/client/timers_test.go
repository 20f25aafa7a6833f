package client

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"linklings/battle"
	"linklings/online/protocol"
)

func TestClientStopsForGood(t *testing.T) {
	for greeting, want := range map[string]string{
		`{"type":"lobby_welcome","session":"s","you":{"id":"a"}}`:      "online.fault.older_relay",
		`{"type":"upgrade_required","protocol":2,"engineVersion":"9"}`: "online.fault.outdated",
		`{"type":"goodbye","reason":"banned"}`:                         "online.refused.banned",
		`{"type":"join_error","reason":"<b>new</b>"}`:                  "online.refused.other",
		`HTTP/1.1 400 Bad Request`:                                     "online.fault.unanswered",
	} {
		synctest.Test(t, func(t *testing.T) {
			m := startMock(t, greeting)
			pass(time.Hour)
			worded, _ := m.State().Err.(interface{ Message() (string, []string) })
			if key, _ := worded.Message(); m.State().Status != Stopped || key != want || len(m.dialled()) != 1 {
				t.Errorf("%s: %s after %d connections, want %s", greeting, key, len(m.dialled()), want)
			}
		})
	}
}

func TestIdleClientOnlyBeats(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := startMock(t, welcome)
		pass(time.Second)
		m.heard.Store(0)
		pass(10 * time.Minute)
		if m.heard.Load() != 30 || len(m.dialled()) != 1 {
			t.Fatalf("in ten minutes it sent %d lines", m.heard.Load())
		}
	})
}

func TestAPlayerPingsOnlyWhenTheBattleIsQuiet(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := startMock(t, welcome)
		m.say(inMatch()...)
		pass(time.Second)
		m.heard.Store(0)
		for range 20 {
			m.say(`{"type":"room_clock","match":"m"}`)
			pass(3 * time.Second)
		}
		busy := m.heard.Swap(0)
		pass(time.Minute)
		if quiet := m.heard.Load(); busy != 0 || quiet != 12 {
			t.Fatalf("it pinged %d times in a busy minute, and %d in a quiet one", busy, quiet)
		}
	})
}

func TestSilentRelayIsRetriedWithBackOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := startMock(t, welcome)
		m.down.Store(true)
		if err := m.Do(t.Context(), protocol.LobbyQuery{}); !errors.Is(err, Offline) {
			t.Fatalf("an unanswered request gave %v", err)
		}
		pass(2 * time.Minute)
		gaps := map[time.Duration]bool{}
		for i := 8; i < len(m.dialled()); i++ {
			gap := m.dialled()[i].Sub(m.dialled()[i-1])
			if gaps[gap] = true; gap < longestRetry/2 || gap > 2*longestRetry {
				t.Errorf("waited %v", gap)
			}
		}
		m.down.Store(false)
		if pass(time.Minute); len(gaps) < 3 || m.State().Status != Online {
			t.Fatalf("gaps %v, then %+v", gaps, m.State())
		}
	})
}

func TestFlakyLinkIsRetriedAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := startMock(t, welcome)
		for range 10 {
			pass(2 * time.Second)
			(*m.conn.Load()).Close()
			if pass(2 * firstRetry); m.State().Status != Online {
				t.Fatalf("still away after connection %d", len(m.dialled()))
			}
		}
	})
}

func TestThePlayersClockStopsWhenTheyChoose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := startMock(t, strings.Replace(welcome, "{", fmt.Sprintf(`{"serverTime":%d,`, time.Now().UnixMilli()), 1))
		m.say(append(inMatch(), fmt.Sprintf(`{"type":"battle_step","match":"m","step":1,"clock":{"at":%d`+
			`,"sides":[{"stepMs":9000,"running":true},{"stepMs":9000,"running":true}]}}`, time.Now().UnixMilli()))...)
		g := m.State().Match
		pass(2 * time.Second)
		(&Source{game: g}).Choose(1, battle.UseMove(0))
		pass(3 * time.Second)
		if own, theirs := g.battle.clock.Left(0, time.Now()), g.battle.clock.Left(1, time.Now()); own.Step != 7*time.Second || theirs.Step != 4*time.Second {
			t.Fatalf("the player has %+v and the other %+v", own, theirs)
		}
	})
}

func TestABattleThatTheRelayHasLostStepsOfIsShownAfresh(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := startMock(t, welcome)
		m.say(append(inMatch(), `{"type":"battle_step","match":"m","step":5}`)...)
		ahead := m.State().Match
		m.say(`{"type":"battle_step","match":"m","step":3}`)
		if g := m.State().Match; !ahead.Over() || g.Over() || g.ack() != 3 {
			t.Fatalf("the game is %+v", g)
		}
	})
}

func TestAbsenceCostsNothingWhileARestartedRelayHoldsTheClocks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		now := time.Now()
		m := startMock(t, strings.Replace(welcome, "{", fmt.Sprintf(`{"serverTime":%d,`, now.UnixMilli()), 1))
		m.say(append(inMatch(), fmt.Sprintf(`{"type":"room_clock","match":"m","at":%d,"held":true,"sides":[{},{"reserveMs":90000,"away":true}]}`,
			now.Add(time.Minute).UnixMilli()))...)
		clock := m.State().Match.battle.clock
		for after, want := range map[time.Duration]time.Duration{50 * time.Second: 90 * time.Second, 70 * time.Second: 80 * time.Second} {
			if got := clock.Left(1, now.Add(after)).Reserve; got != want {
				t.Errorf("after %v the reserve is %v, not %v", after, got, want)
			}
		}
	})
}
