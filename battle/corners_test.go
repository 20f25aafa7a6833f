package battle

import (
	"math"
	"testing"
)

// These are the rules that the oracle's cases reach little or not at all. In a
// levelled duel, power 40 deals 19; wisp is faster than the rest but fizz.

func TestStageStepsBackAtTheStatLimits(t *testing.T) {
	for engine := 1; engine <= 2; engine++ {
		d := newDuel(t, engine, "brook sharpen_up grumble", "cinder nothing").level()
		d.host.plain[atk], d.away.plain[atk], d.away.current[atk] = 600, 1, 1
		d.turn("sharpen_up", "nothing")
		expect(t, "capped attack", d.host.current[atk], 999)
		d.turn("sharpen_up", "nothing")
		d.expectSaid("battle.fail")
		expect(t, "stage after two up and one back", d.host.stages[atk], 3)
		d.turn("grumble", "nothing")
		d.expectSaid("battle.fail")
		expect(t, "stage after one down and one back", d.away.stages[atk], 0)
	}
}

func TestStatsOf1024WrapRound(t *testing.T) {
	d := newDuel(t, 1, "brook nudge", "cinder bulwark").level()
	d.away.current[def], d.away.current[spe] = 532, 200 // doubled and quartered it is 266, whose low byte is 10
	d.turn("nudge", "bulwark")
	d.expectHits(d.away, 22*40*25/10/50+2)
}

func TestChartRowsApplyInOrder(t *testing.T) {
	// Against frost and tide, ember is doubled first and then halved.
	d := newDuel(t, 1, "brook singe", "floe nothing").level()
	d.turn("singe", "nothing")
	d.expectHits(d.away, 41)

	data := testDataset(t, 1)
	for i, row := range data.TypeChart {
		if row.Attack == "ember" && row.Defend == "tide" {
			data.TypeChart[0], data.TypeChart[i] = row, data.TypeChart[0]
		}
	}
	d = duelUnder(t, compiled(t, data), "", "brook singe", "floe nothing").level()
	d.turn("singe", "nothing")
	d.expectHits(d.away, 40)
}

func TestAHitRoundedToNothing(t *testing.T) {
	// Step 3 gives 0 and step 4 makes it 2, which both of nettle's types halve.
	for engine, want := range map[int][]int{1: nil, 2: {1}} {
		d := newDuel(t, engine, "brook thorn", "nettle nothing").level()
		d.host.current[spa] = 1
		d.turn("thorn", "nothing")
		d.expectHits(d.away, want...)
	}
}

func TestSelfHitScalesLargeStats(t *testing.T) {
	d := newDuel(t, 2, "brook nothing", "cinder nothing").level()
	d.host.confusion, d.luck[forConfusion] = 3, 0
	d.host.current[atk], d.host.current[def], d.host.screens[0] = 403, 53, 3
	d.turn("nothing", "nothing")
	expect(t, "self-hit behind a screen", lost(d.host), 22*40*100/26/50+2)
}

func TestAMoveWithNoPPLeftFails(t *testing.T) {
	d := newDuel(t, 2, "wisp drain_pp", "brook torrent")
	d.turn("drain_pp", "torrent")
	d.away.setPP(0, 2)
	d.turn("drain_pp", "torrent")
	d.expectSaid("battle.stop.spent")
	d.expectHits(d.host)

	d = newDuel(t, 1, "kite bind", "brook nothing, cinder nothing")
	d.host.setPP(0, 1)
	d.turn("bind", "nothing")
	d.turn("auto", "switch 1")
	d.expectHits(d.away)
	expect(t, "PP", d.host.moves[0].pp, 0)
}

func TestNoThawOnTheTurnOfFreezing(t *testing.T) {
	d := newDuel(t, 2, "wisp chill nothing", "loaf nothing")
	d.luck[forSecondary], d.luck[forThaw] = 0, 0
	d.turn("chill", "nothing")
	expect(t, "status", d.away.status, freeze)
	d.turn("nothing", "nothing")
	expect(t, "status a turn later", d.away.status, healthy)
}

func TestFlinchCancelsRecharge(t *testing.T) {
	for engine := 1; engine <= 2; engine++ {
		d := newDuel(t, engine, "brook startle nothing", "cinder recharge").level()
		d.turn("nothing", "recharge")
		d.luck[forSecondary] = 0
		d.turn("startle", "auto")
		d.expectSaid("battle.stop.flinch")
		expect(t, "may move next turn", d.Legal(1, UseMove(0)), true)
	}
}

func TestALateFlinchCancelsRechargeOnEngine1(t *testing.T) {
	for engine, free := range map[int]bool{1: true, 2: false} {
		d := newDuel(t, engine, "brook recharge", "cinder startle").level()
		d.luck[forSecondary] = 0
		d.turn("recharge", "startle")
		expect(t, "may move next turn", d.Legal(0, UseMove(0)), free)
	}
}

func TestACuringItemSavesTheMoveUnderWay(t *testing.T) {
	for _, move := range []string{"lull", "chill"} {
		for item, goesOn := range map[string]bool{" @cure": true, "": false} {
			d := newDuel(t, 2, "brook nothing "+move, "loaf charge"+item).level()
			d.turn("nothing", "charge")
			pp := d.away.moves[0].pp
			d.luck[forSecondary] = 0
			d.turn(move, "auto")
			expect(t, move+item+" strikes", len(d.hits(d.host)) == 1, goesOn)
			expect(t, move+item+" lock", d.away.lock, unlocked)
			expect(t, move+item+" PP", d.away.moves[0].pp, pp)
		}
	}
}

func TestLaterTurnsOfBideLeaveNoLastMove(t *testing.T) {
	for engine := 1; engine <= 2; engine++ {
		d := newDuel(t, engine, "brook nothing, loaf repeat_move", "fizz bide")
		d.luck[forDuration] = math.MaxInt32
		d.turn("nothing", "bide")
		d.turn("switch 1", "auto")
		d.turn("repeat_move", "auto")
		d.expectSaid("battle.fail")
		expect(t, "the caller's lock", d.host.lock, unlocked)
	}
}

func TestAnEntryHidesTheLastMoveFromAllButEncore(t *testing.T) {
	for move, line := range map[string]string{
		"disable": "battle.fail", "drain_pp": "battle.fail", "copy_move": "battle.fail",
		"repeat_move": "battle.fail", "resist_type": "battle.fail", "encore": "battle.encore.starts",
	} {
		d := newDuel(t, 2, "loaf nothing, fizz "+move, "brook torrent")
		d.host.hp = 1
		d.turn("nothing", "torrent")
		d.turn("switch 1", "pass")
		d.turn(move, "torrent")
		d.expectSaid(line)
	}
}

func TestRageGrowsWithEachHitTaken(t *testing.T) {
	d := newDuel(t, 2, "brook rage nothing", "cinder multi_hit nothing").level()
	d.turn("rage", "multi_hit")
	d.expectHits(d.away, 13)
	d.turn("rage", "nothing")
	d.expectHits(d.away, 13*3)
	d.turn("nothing", "multi_hit")
	d.turn("rage", "nothing")
	d.expectHits(d.away, 13)
}

func TestTripleHitGrowsBeforeTypes(t *testing.T) {
	d := newDuel(t, 2, "cobble triple_hit", "brook nothing").level()
	d.luck[forHits] = math.MaxInt32
	d.turn("triple_hit", "nothing")
	d.expectHits(d.away, 7+7/2, 14+14/2, 21+21/2)
}

func TestRollDoublesForFiveHits(t *testing.T) {
	d := newDuel(t, 2, "brook roll hunker", "loaf nothing").level()
	for i, choice := range []string{"roll", "auto", "auto", "auto", "auto"} {
		d.turn(choice, "nothing")
		d.expectHits(d.away, 15<<i)
	}
	d.turn("hunker", "nothing")
	d.turn("roll", "nothing")
	d.expectHits(d.away, 30)
	d.luck[forHit] = 255
	d.turn("auto", "nothing")
	expect(t, "free after a miss", d.Legal(0, UseMove(1)), true)
}

func TestEscalateDoublesUpToSixteenTimes(t *testing.T) {
	d := newDuel(t, 2, "brook escalate nothing", "loaf nothing").level()
	for _, times := range []int{1, 2, 4, 8, 16, 16} {
		d.turn("escalate", "nothing")
		d.expectHits(d.away, 6*times)
	}
	d.turn("nothing", "nothing")
	d.turn("escalate", "nothing")
	d.expectHits(d.away, 6)
	d.luck[forHit] = 255
	d.turn("escalate", "nothing")
	d.luck[forHit] = 0
	d.turn("escalate", "nothing")
	d.expectHits(d.away, 6)
}

func TestPursueStrikesTheLeaver(t *testing.T) {
	d := newDuel(t, 2, "brook pursue", "cinder nothing, cobble nothing").level()
	d.host.status, d.host.hp, d.luck[forDamage] = poison, 1, 0
	d.host.reserves, d.host.party[1], d.host.size = 2, d.host.party[0], 2
	d.turn("pursue", "switch 1")
	expect(t, "the leaver's loss", 900-int(d.away.party[0].hp), 19*217/255*2)
	expect(t, "in play though the pursuer then fell to poison", d.away.active, 1)
	expect(t, "the newcomer's loss", lost(d.away), 0)
}

func TestDelayedLandsAtTheThirdUpkeep(t *testing.T) {
	d := newDuel(t, 2, "brook delayed", "cinder nothing, loaf nothing").level()
	d.luck[forCrit], d.luck[forDamage] = 0, 0
	d.turn("delayed", "nothing")
	d.turn("delayed", "switch 1")
	d.expectSaid("battle.fail")
	d.expectHits(d.away)
	d.turn("delayed", "nothing")
	d.expectHits(d.away, 37*217/255) // though loaf is immune to the type

	d.luck[forHit] = 255
	for range 3 {
		d.turn("delayed", "nothing")
	}
	d.expectSaid("battle.miss.wide")
}

func TestGiftHarmsOrHeals(t *testing.T) {
	d := newDuel(t, 2, "brook gift", "cinder nothing").level()
	d.away.hp = 500
	for table, dealt := range map[int]int{99: 19, 100: 46} {
		d.luck[forTable] = table
		d.turn("gift", "nothing")
		d.expectHits(d.away, dealt)
	}
	d.luck[forTable] = 200
	d.turn("gift", "nothing")
	expect(t, "HP", d.away.hp, 500-19-46+225)
}

func TestLearnMoveFails(t *testing.T) {
	d := newDuel(t, 2, "loaf learn_move", "fizz nudge")
	d.turn("learn_move", "nudge")
	d.expectSaid("battle.fail")
	expect(t, "move", d.View().Sides[0].Party[0].Moves[0].ID, "learn_move")
}

func TestSleepReplacesTheStatusOfARechargingTarget(t *testing.T) {
	d := newDuel(t, 1, "brook lull nothing", "cinder recharge").level()
	d.turn("nothing", "recharge")
	d.away.status, d.luck[forHit], d.luck[forDuration] = paralysis, 255, 3
	d.turn("lull", "auto")
	expect(t, "status", d.away.status, sleep)
	expect(t, "lock", d.away.lock, unlocked)
}

func TestHealingAndTheMissingByte(t *testing.T) {
	for _, c := range []struct {
		engine  int
		move    string
		missing uint16
		gain    uint16
	}{{1, "heal", 255, 0}, {1, "rest", 511, 0}, {1, "heal", 256, 256}, {2, "heal", 255, 255}, {2, "heal", 511, 450}} {
		d := newDuel(t, c.engine, "brook "+c.move, "cinder nothing").level()
		d.host.stats[maxHP], d.host.hp = 901, 901-c.missing
		d.turn(c.move, "nothing")
		expect(t, "gain", d.host.hp-(901-c.missing), c.gain)
	}
}

func TestDecoyAtExactlyAQuarter(t *testing.T) {
	for engine, left := range map[int]uint16{1: 0, 2: 225} {
		d := newDuel(t, engine, "brook decoy", "cinder nothing").level()
		d.host.hp = 225
		d.turn("decoy", "nothing")
		expect(t, "HP", d.host.hp, left)
	}
}

func TestRelayPausesTheTurn(t *testing.T) {
	d := newDuel(t, 2, "fizz relay sharpen_up, brook nothing", "loaf nudge nothing")
	d.host.party[1].status = poison
	d.turn("sharpen_up", "nothing")
	d.turn("relay", "nudge")
	expect(t, "paused", d.Replacing() && d.Legal(1, Pass) && !d.Legal(0, Pass), true)
	d.expectHits(d.host)
	d.turn("switch 1", "pass")
	expect(t, "stage", d.host.stages[atk], 2)
	expect(t, "poison, then the foe's hit", lost(d.host), d.host.share(8)+d.hits(d.host)[0])
	expect(t, "turns", int(d.field.turn), 2)
	expect(t, "steps", d.Steps(), 3)
}

func TestRainAndSunRestartButSandFails(t *testing.T) {
	for sky, count := range map[string]uint8{"rain": 4, "sun": 4, "sand": 3} {
		d := newDuel(t, 2, "cobble "+sky, "geode nothing")
		d.turn(sky, "nothing")
		d.turn(sky, "nothing")
		expect(t, sky, d.weatherCount, count)
	}
}

func TestTypeBoostComesBeforeACriticalHit(t *testing.T) {
	d := newDuel(t, 2, "brook singe @type_boost", "loaf nothing").level()
	d.luck[forCrit] = 0
	d.turn("singe", "nothing")
	d.expectHits(d.away, 39*110/100*2+2)
}

func TestExposedTargetsTakeDouble(t *testing.T) {
	for _, c := range []struct {
		attack, exposure string
		want             int
	}{{"updraught", "soar", 37}, {"rockfall", "burrow", 41}, {"startle", "shrink", 30}} {
		d := newDuel(t, 2, "brook "+c.attack, "loaf "+c.exposure).level()
		d.luck[forSpeedTie], d.luck[forDamage] = 1, 0
		d.turn(c.attack, c.exposure)
		d.expectHits(d.away, c.want*217/255*2)
	}
}

func TestLongestBindAndDisable(t *testing.T) {
	d := newDuel(t, 2, "brook bind nothing", "cinder nothing, loaf nothing").level()
	d.luck[forDuration] = math.MaxInt32
	d.turn("bind", "nothing")
	for range 5 {
		expect(t, "may switch", d.Legal(1, SwitchTo(1)), false)
		d.turn("nothing", "nothing")
	}
	expect(t, "may switch at last", d.Legal(1, SwitchTo(1)), true)
	expect(t, "loss", lost(d.away), 8+5*(900/16))

	d = newDuel(t, 2, "loaf disable nothing", "fizz grumble nothing")
	d.luck[forDuration] = math.MaxInt32
	d.turn("disable", "grumble")
	for range 8 {
		expect(t, "may use it", d.Legal(1, UseMove(0)), false)
		d.turn("nothing", "nothing")
	}
	expect(t, "may use it at last", d.Legal(1, UseMove(0)), true)
}

func TestCopyStagesNeedsSomethingToCopy(t *testing.T) {
	d := newDuel(t, 2, "brook copy_stages hunker", "cinder nothing").level()
	d.turn("hunker", "nothing")
	d.turn("copy_stages", "nothing")
	d.expectSaid("battle.fail")
	expect(t, "stage", d.host.stages[def], 1)
}

func TestBerserkWaitsForTheNextTurnAfterASwitch(t *testing.T) {
	d := newDuel(t, 2, "brook nothing, cinder nothing @berserk", "loaf nothing")
	d.turn("switch 1", "nothing")
	expect(t, "stage on entering", d.host.stages[atk], 0)
	d.turn("nothing", "nothing")
	expect(t, "stage", d.host.stages[atk], 2)
	expect(t, "confusion", d.host.confusion, 255)
	expect(t, "item", d.host.item, 0)
}

func TestMovesThatCallEachOtherStop(t *testing.T) {
	data := testDataset(t, 1)
	for i := range data.Moves {
		if data.Moves[i].Flags = nil; data.Moves[i].ID != "random_move" {
			data.Moves[i].Flags = []string{"not_random"}
		}
	}
	d := duelUnder(t, compiled(t, data), "", "brook random_move", "loaf nothing")
	d.turn("random_move", "nothing")
	d.expectSaid("battle.fail")
}
