package game

import (
	"slices"
	"testing"
	"testing/synctest"
)

func TestTasksReportOneATickAndNoneWaitsForAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var tasks Tasks
		var told []string
		tell := func(name string) func(*Frame) { return func(*Frame) { told = append(told, name) } }
		tick := func(want ...string) {
			t.Helper()
			synctest.Wait()
			tasks.Finish(nil)
			if !slices.Equal(told, want) {
				t.Fatalf("told %q, want %q", told, want)
			}
		}
		release := make(chan struct{})
		tasks.Go(func() func(*Frame) { <-release; return tell("slow") })
		tasks.Go(func() func(*Frame) { return nil })
		tasks.Go(func() func(*Frame) { return tell("first") })
		tasks.Go(func() func(*Frame) { return tell("second") })
		tick("first")
		tick("first", "second")
		tick("first", "second")
		close(release)
		tasks.Wait()
		if !tasks.Busy() {
			t.Error("a result is still to be taken up")
		}
		tick("first", "second", "slow")
		if tasks.Busy() {
			t.Error("busy with nothing left")
		}
	})
}
