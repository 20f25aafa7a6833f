package main

import "testing"

func TestTheHeapGrowsToItsBudgetAndNeverStops(t *testing.T) {
	const mib = 1 << 20
	equal(t, "an empty relay's growth", allowedGrowth(0, 0), mostGrowth)
	equal(t, "a full one's", allowedGrowth(400*mib, 30*mib), 100)
	equal(t, "that of one past its budget", allowedGrowth(4000*mib, 60*mib), leastGrowth)
}
