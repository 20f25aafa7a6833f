package referee

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"linklings/battle"
	"linklings/link"
	"linklings/link/wire"
	"linklings/online/internal/relaytest"
	"linklings/online/protocol"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// bench is a table that keeps all that its referee does.
type bench struct {
	*Referee
	t       testing.TB
	now     time.Time
	brought Config
	entries [][]byte
	lines   [3][][]byte
	luck    *rand.Rand
}

func (b *bench) Store(entry []byte)         { b.entries = append(b.entries, entry) }
func (b *bench) Hears(battle.Audience) bool { return true }
func (b *bench) Send(to battle.Audience, line []byte) {
	b.lines[to] = append(b.lines[to], slices.Clone(line))
}

func (b *bench) Stamp(t time.Time) protocol.Time {
	if t.IsZero() {
		return 0
	}
	return protocol.Time(t.UnixMilli())
}

func configOf(t testing.TB, engine, seed, size int) Config {
	rules := relaytest.Rules(t, engine)
	return Config{Sheets: battle.SheetsPreview, StepTime: link.DefaultStepTime, Setup: link.Setup{
		Token: "MATCH", Rules: rules, Profile: rules.Profile("test"), Seed: 123456789 + seed, Names: [2]string{"Ann", "Bo"},
		Teams: [2][]battle.Creature{rules.RandomTeam(2*seed, size, 50), rules.RandomTeam(2*seed+1, size, 50)},
	}}
}

func open(t testing.TB, config Config) *bench {
	b := &bench{t: t, now: time.UnixMilli(1e12), brought: config, luck: rand.New(rand.NewPCG(1, 2))}
	var err error
	b.Referee, err = New(config, b, b.now)
	must(t, err)
	for _, to := range audiences {
		b.lines[to] = b.CatchUp(to, 0, b.now)
	}
	return b
}

// answer has a side answer the open step at random, mostly with a move.
func (b *bench) answer(side int) {
	if b.Step() == 0 {
		must(b.t, b.Order(side, b.luck.Perm(len(b.seats[side].order)), b.now))
		return
	}
	options := b.battle.Options(side)
	secret := link.Secret{Choice: options[b.luck.IntN(min(len(options), battle.MaxMoves+1))], Nonce: link.Nonce{byte(b.luck.Uint32())}}
	must(b.t, b.Choose(side, b.Step(), secret, b.now))
}

func (b *bench) playTo(step int) *bench {
	for b.Outcome() == nil && b.Step() < step {
		if b.Waits(0) {
			b.answer(0)
		} else {
			b.answer(1)
		}
	}
	return b
}

// wait lets time pass, ticking as a table would.
func (b *bench) wait(d time.Duration) {
	end := b.now.Add(d)
	for b.Outcome() == nil && reached(b.Due(), end) {
		b.now = b.Due()
		b.Tick(b.now)
	}
	b.now = end
}

func (b *bench) wantOutcome(result battle.Result, how link.Ending) {
	b.t.Helper()
	if got := b.Outcome(); (got == nil) != (how == "") || got != nil && (got.Result != result || got.How != how) {
		b.t.Fatalf("the outcome is %+v, not %q by %q", got, result, how)
	}
}

// read takes in lines as a client does.
func (b *bench) read(to battle.Audience, lines [][]byte) (events []battle.Event, view battle.View, last protocol.BattleStep) {
	b.t.Helper()
	for _, line := range lines {
		message, err := protocol.FromRelay().Decode(line)
		must(b.t, err)
		m, ok := message.(protocol.BattleStep)
		events = append(events, m.Events...)
		if ok && !m.More {
			last = m
			view, err = b.config.Setup.Rules.Read(to, view, m.Report)
			must(b.t, err)
		}
	}
	return events, view, last
}

func (b *bench) replay() (replay battle.Replay) {
	b.Replay(func(lent *battle.Replay) {
		text, err := json.Marshal(lent)
		must(b.t, errors.Join(err, json.Unmarshal(text, &replay)))
	})
	return replay
}

func eachKind(t *testing.T, test func(config Config)) {
	for engine := 1; engine <= 2; engine++ {
		for seed, sheets := range []battle.Sheets{battle.SheetsOpen, battle.SheetsPreview, battle.SheetsClosed} {
			config := configOf(t, engine, seed, 3)
			config.Sheets = sheets
			test(config)
		}
	}
}

func TestAStepIsOneEntryAndOneLineForEachAudience(t *testing.T) {
	b := open(t, configOf(t, 1, 1, 6))
	for step := range 4 {
		b.playTo(step + 1)
		if len(b.entries) != step+1 || len(b.entries[step]) > usualEntry {
			t.Fatalf("after step %d the log is %x", step, b.entries)
		}
		for to, lines := range b.lines {
			if _, _, last := b.read(battle.Audience(to), lines); len(lines) != step+2 || last.Step != step+1 || last.Clock.At == 0 {
				t.Fatalf("after step %d, audience %d has %s", step, to, lines)
			}
		}
	}
}

func TestTheReplayIsOneThatAFollowerVerifies(t *testing.T) {
	eachKind(t, func(config Config) {
		b := open(t, config).playTo(link.MaxSteps + 1)
		replay := b.replay()
		must(t, replay.Verify(config.Setup.Rules))
		setup := config.Setup
		setup.Teams = replay.Teams
		follower, err := link.NewFollower(setup)
		must(t, err)
		for _, secrets := range b.log {
			for i := range 6 {
				_, err := follower.Feed(i%2, follower.Speak(i%2, secrets[i%2]))
				must(t, err)
			}
		}
		if !reflect.DeepEqual(follower.Replay(), replay) {
			t.Fatalf("a follower has\n%+v\nand the referee\n%+v", follower.Replay(), replay)
		}
	})
}

func TestThePublicReplayIsWhatSpectatorsSaw(t *testing.T) {
	eachKind(t, func(config Config) {
		b := open(t, config).playTo(link.MaxSteps + 1)
		full := b.replay()
		public, err := Public(&full, config.Setup.Rules, config.Sheets)
		must(t, err)
		events := public.Opening
		for _, step := range public.Steps {
			events = append(events, step.Events...)
			step.Events = nil
			if !reflect.DeepEqual(step, battle.ReplayStep{}) {
				t.Fatalf("a step has %+v", step)
			}
		}
		if seen, _, _ := b.read(battle.Spectators, b.lines[battle.Spectators]); !reflect.DeepEqual(events, seen) || public.Seed != 0 || public.Teams[0] != nil {
			t.Fatalf("it is %+v", public)
		}
	})
}

func TestACatchUpFromAnyStepGivesWhatWasSentLive(t *testing.T) {
	eachKind(t, func(config Config) {
		b := open(t, config).playTo(6)
		for _, to := range audiences {
			wantEvents, wantView, _ := b.read(to, b.lines[to])
			for from := 0; from <= b.Step(); from++ {
				events, view, _ := b.read(to, slices.Concat(b.lines[to][:from+1], b.CatchUp(to, from, b.now)))
				if !reflect.DeepEqual(events, wantEvents) || !reflect.DeepEqual(view, wantView) {
					t.Fatalf("%s, audience %d, from step %d: %+v", config.Sheets, to, from, view)
				}
			}
			if _, _, last := b.read(to, b.CatchUp(to, 999, b.now)); last.From != 0 {
				t.Fatalf("one who is ahead is told it from step %d", last.From)
			}
		}
	})
}

func TestTheLongestBattleIsCaughtUpOnInPartsAndEndsOnHP(t *testing.T) {
	b := open(t, configOf(t, 2, 1, 2)).playTo(1)
	swap := func() {
		step := b.Step()
		for side := range 2 {
			must(t, b.Choose(side, step, link.Secret{Choice: battle.SwitchTo(step % 2)}, b.now))
		}
	}
	for b.Step() < link.MaxSteps {
		swap()
	}
	lines := b.CatchUp(0, 0, b.now)
	if events, _, _ := b.read(0, lines); len(events) != b.told || len(slices.MaxFunc(lines, func(x, y []byte) int { return len(x) - len(y) })) > wire.MaxMessage/2 {
		t.Fatalf("%d events of %d, in %d lines", len(events), b.told, len(lines))
	}
	swap()
	b.wantOutcome(battle.Draw, link.Limit)
}

func TestAnAnswerCanBeChangedUntilTheOthersIsIn(t *testing.T) {
	b := open(t, configOf(t, 1, 1, 3))
	must(t, errors.Join(b.Order(0, []int{1, 0, 2}, b.now), b.Order(0, []int{2, 1, 0}, b.now)))
	if _, _, last := b.read(0, b.CatchUp(0, 0, b.now)); !slices.Equal(last.Order, []int{2, 1, 0}) {
		t.Fatalf("a resume gives the order %v", last.Order)
	}
	must(t, errors.Join(b.Order(1, []int{0, 1, 2}, b.now), b.Order(0, []int{0, 1, 2}, b.now)))
	first, second := link.Secret{Choice: battle.UseMove(0), Nonce: link.Nonce{1}}, link.Secret{Choice: battle.SwitchTo(1), Nonce: link.Nonce{2}}
	must(t, errors.Join(b.Choose(0, 1, first, b.now), b.Choose(0, 1, second, b.now)))
	for _, to := range audiences {
		if _, _, last := b.read(to, b.CatchUp(to, 1, b.now)); (last.Chosen != nil) != (to == 0) || len(b.lines[to]) != 2 {
			t.Fatalf("audience %d is told %+v", to, last)
		}
	}
	must(t, errors.Join(b.Choose(1, 1, first, b.now), b.Choose(0, 1, first, b.now)))
	if b.log[0] != [2]link.Secret{second, first} || !b.Waits(0) || b.config.Setup.Teams[0][0].Species != b.brought.Setup.Teams[0][2].Species {
		t.Fatalf("the log is %v", b.log)
	}
}

func TestATeamOfOneHasNoOrderToPick(t *testing.T) {
	config := configOf(t, 1, 1, 1)
	b, again := open(t, config), open(t, config)
	if events, _, last := b.read(0, b.lines[0]); last.Step != 1 || len(events) == 0 {
		t.Fatalf("it opens with %+v", last)
	}
	b.playTo(2)
	must(t, again.Recall(b.entries))
	if again.Step() != 2 {
		t.Fatalf("it is recalled at step %d", again.Step())
	}
	config.Setup.Teams[1] = config.Setup.Rules.RandomTeam(1, 2, 50)
	b = open(t, config)
	if b.Step() != 0 || b.Waits(0) || !b.Waits(1) {
		t.Fatalf("against two, the seats are %+v", b.seats)
	}
}

func TestAnIllegalAnswerChangesNothing(t *testing.T) {
	b := open(t, configOf(t, 1, 1, 3))
	for _, order := range [][]int{nil, {0, 1}, {0, 1, 1}, {0, 1, 3}, {-1, 0, 1}, {0, 1, 2, 3}} {
		if err := b.Order(0, order, b.now); !errors.Is(err, battle.ErrIllegalOrder) || !b.Waits(0) {
			t.Fatalf("the order %v gave %v", order, err)
		}
	}
	must(t, b.Choose(0, 0, link.Secret{Choice: battle.UseMove(0)}, b.now))
	b.playTo(1)
	for _, choice := range []battle.Choice{battle.Pass, battle.SwitchTo(0), battle.SwitchTo(5), 200} {
		if err := b.Choose(0, 1, link.Secret{Choice: choice}, b.now); !errors.Is(err, ErrNotAnOption) || !b.Waits(0) {
			t.Fatalf("the choice %v gave %v", choice, err)
		}
	}
}

func TestARecalledBattleStandsWhereItStood(t *testing.T) {
	eachKind(t, func(config Config) {
		b := open(t, config).playTo(2)
		b.answer(0)
		b.wait(b.clock.Sides[1].Step + 30*time.Second)
		b.playTo(4)
		again := open(t, config)
		must(t, again.Recall(slices.Clone(b.entries)))
		if again.battle.Hash() != b.battle.Hash() || again.clock.Sides != b.clock.Sides || again.played != b.played || len(again.entries) != 0 {
			t.Fatalf("it was %+v, and is %+v", b.clock, again.clock)
		}
	})
}

func TestDamageToALogOrItsTeamsIsFound(t *testing.T) {
	config := configOf(t, 1, 1, 3)
	entries := open(t, config).playTo(3).entries
	fails := func(what string, config Config, entries ...[]byte) {
		if open(t, config).Recall(entries) == nil {
			t.Fatalf("%s was not found", what)
		}
	}
	fails("a gap", config, entries[0], entries[2])
	fails("a repeat", config, entries[0], entries[1], entries[1])
	for i := range entries[1] {
		flipped := bytes.Clone(entries[1])
		flipped[i] ^= 4
		fails("a flipped bit", config, entries[0], flipped)
		fails("a cut", config, entries[0], entries[1][:i])
	}
	config.Setup.Seed++
	fails("another seed", config, entries...)
}

func TestWhoeverDoesNotAnswerLosesWhenTheirReserveIsGone(t *testing.T) {
	for step := range 2 {
		b := open(t, configOf(t, 1, 1, 3)).playTo(step)
		b.answer(0)
		b.wait(b.clock.Sides[1].Step)
		told, err := wire.Decode[protocol.RoomClock](b.lines[battle.Spectators][step+1])
		must(t, err)
		if told.Sides[0].Running || !told.Sides[1].Running {
			t.Fatalf("as the reserve starts, spectators are told %+v", told)
		}
		b.wait(link.Reserve - time.Millisecond)
		b.wantOutcome("", "")
		b.wait(time.Millisecond)
		b.wantOutcome(battle.Side0Wins, link.Timeout)
	}
}

func TestNoClockShowsWhoHasAnswered(t *testing.T) {
	for step := range 2 {
		var heard [2][][]byte
		for i, answers := range []bool{false, true} {
			b := open(t, configOf(t, 1, 1, 3)).playTo(step)
			b.wait(time.Second)
			if answers {
				b.answer(0)
			}
			for _, away := range [][2]bool{{false, true}, {}, {true, false}, {}} {
				b.wait(5 * time.Second)
				heard[i] = slices.Concat(heard[i], b.CatchUp(1, step, b.now), b.CatchUp(battle.Spectators, step, b.now))
				b.SetAway(away, b.now)
			}
			heard[i] = slices.Concat(heard[i], b.lines[1], b.lines[battle.Spectators])
		}
		if !reflect.DeepEqual(heard[0], heard[1]) {
			t.Fatalf("in step %d the others are sent\n%s\nor\n%s", step, heard[0], heard[1])
		}
	}
}

func TestAbsenceCostsOnlyTheAbsent(t *testing.T) {
	b := open(t, configOf(t, 1, 1, 3)).playTo(1)
	b.Hold([2]bool{false, true}, b.now.Add(time.Minute))
	b.wait(time.Minute + link.Reserve - time.Second)
	b.wantOutcome("", "")
	b.run(b.now)
	if b.clock.Sides[0].Step < link.DefaultStepTime {
		t.Fatalf("the clock is %+v", b.clock)
	}
	b.wait(time.Second)
	b.wantOutcome(battle.Side0Wins, link.Disconnect)
}

func TestTheTimeLimitWaitsForAStepThatOneSideHasAnswered(t *testing.T) {
	config := configOf(t, 1, 1, 6)
	config.TimeLimit = time.Minute
	idle := open(t, config)
	idle.wait(50 * time.Second) // picking an order does not count
	idle.playTo(2).wait(time.Minute - time.Millisecond)
	idle.wantOutcome("", "")
	idle.wait(time.Millisecond)
	idle.wantOutcome(idle.battle.ResultByHP(), link.Limit)

	b := open(t, config).playTo(1)
	b.answer(0)
	b.wait(90 * time.Second)
	b.wantOutcome("", "")
	b.answer(1)
	b.wantOutcome(b.battle.ResultByHP(), link.Limit)
}

func TestBotsPlayFromTheirViews(t *testing.T) {
	eachKind(t, func(config Config) {
		config.Bots = [2]bool{true, true}
		b := open(t, config)
		for side := 0; b.Outcome() == nil; side = 1 - side {
			if b.Waits(side) {
				answer, err := b.Ask(side).Think(protocol.Strengths()[side].AI(1))
				must(t, errors.Join(err, b.Answer(answer, b.now)))
			}
			if !b.Due().IsZero() {
				t.Fatal("a bot is on the clock")
			}
		}
	})
}

// sink is a table with two players and no spectators.
type sink struct{ bench }

func (*sink) Store([]byte)                  {}
func (*sink) Hears(to battle.Audience) bool { return to != battle.Spectators }
func (*sink) Send(battle.Audience, []byte)  {}

func BenchmarkStep(b *testing.B) {
	config, table := configOf(b, 1, 1, 6), &sink{bench{t: b, luck: rand.New(rand.NewPCG(1, 2))}}
	b.ReportAllocs()
	for b.Loop() {
		if table.Referee == nil || table.Outcome() != nil {
			table.Referee, _ = New(config, table, table.now)
		}
		table.playTo(table.Step() + 1)
	}
}
