// Package memtest measures memory, for tests of whatever reads large inputs.
package memtest

import "runtime"

// Allocated is the bytes that work allocates in all, which its peak cannot exceed.
func Allocated(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

// Live is the bytes of heap that are in use now.
func Live() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
