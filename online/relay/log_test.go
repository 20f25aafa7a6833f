package relay

import (
	"strings"
	"testing"
	"time"

	"linklings/online/protocol"
)

func TestAThousandConnectionsLogLittleAndHideNothingElse(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		junk := func() {
			p := r.dial()
			p.raw("%s", strings.Repeat("junk\n", 8))
			_ = p.conn.Close()
		}
		for range 1000 {
			junk()
		}
		if size := len(r.log()); size > 8<<10 {
			r.t.Fatalf("the log has %d bytes", size)
		}
		must(r.t, operator{r.inside().Relay}.Kick(r.greet(protocol.Hello{}).id))
		equal(r.t, "another kind of line is logged", strings.Contains(r.log(), "removed a player"), true)
		time.Sleep(5 * time.Minute)
		junk()
		r.settle()
		equal(r.t, "what was left out is counted", strings.Contains(r.log(), "left_out=79"), true)
	})
}
