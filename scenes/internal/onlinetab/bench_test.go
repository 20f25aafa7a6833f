package onlinetab_test

import (
	"runtime"
	"testing"
	"time"

	"linklings/game"
	"linklings/online/protocol"
)

// BenchmarkArenaBoots has a spectator enter and leave one battle 200 times. It
// reports the live heap then as a ratio of that after 10, and the time from the
// press to the battle scene.
func BenchmarkArenaBoots(b *testing.B) {
	invite, dawn := startRelay(b), edition("dawn")
	ann, bob := connect(b, invite, "Ann", dawn), connect(b, invite, "Bob", dawn)
	ann.do(protocol.RoomCreate{Intent: protocol.Battle, Profile: dawn.Profile(), Settings: protocol.Settings{Clock: 600}})
	code := ann.Client.State().Room.Code
	for _, s := range []stranger{ann, bob.join(code)} {
		s.do(protocol.RoomReady{Party: protocol.PackParty(dawn.Rules.RandomTeam(1, 6, 50))})
	}
	p := launch(b, "Sam")
	p.enter(invite, code)
	p.Press("Watch")
	p.Until("the arena", p.InBattle)
	var booting time.Duration
	heapAfter := func(boots int) float64 {
		for range boots {
			p.Tick(60)
			p.Tap(game.Menu)
			p.Press("Stop watching")
			p.Focus("Watch")
			began := time.Now()
			p.Tap(game.Confirm)
			p.Until("the arena", p.InBattle)
			booting += time.Since(began)
		}
		runtime.GC()
		runtime.GC() // the second empties the pools
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for b.Loop() {
		booting = 0
		early := heapAfter(10)
		b.ReportMetric(heapAfter(190)/early, "heap200/heap10")
		b.ReportMetric(booting.Seconds()*1000/200, "ms/boot")
	}
}
