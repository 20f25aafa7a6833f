package relay

import (
	"strings"
	"testing"
	"time"
)

func TestBytesThatMakeNoLineAreSlowedToo(t *testing.T) {
	onFakeClock(t, Limits{Rates: map[string]Rate{allLines: {10, time.Second}}}, func(r *rig) {
		p, began := r.classic("Ann"), time.Now()
		p.raw("%s", strings.Repeat("\n", 20*lineUnit))
		equal(r.t, "seconds taken", time.Since(began).Round(time.Second), 11*time.Second)
	})
}
