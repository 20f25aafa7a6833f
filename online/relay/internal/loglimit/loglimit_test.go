package loglimit

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestNoMixOfLinesPassesTheAllowance(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		handler := New(slog.New(slog.NewTextHandler(&out, nil))).Handler()
		const places, seconds = 100, 3600
		value := strings.Repeat("x", 1<<20)
		for range seconds / 60 {
			for place := range places {
				record := slog.NewRecord(time.Now(), slog.LevelError, "a line", uintptr(place))
				record.Add("value", value[:place*place*place])
				if err := handler.Handle(t.Context(), record); err != nil {
					t.Fatal(err)
				}
			}
			time.Sleep(time.Minute)
		}
		if size, most := out.Len(), burstAll+seconds*rateAll; size > most || size < most/2 {
			t.Fatalf("an hour's log has %d bytes, and the allowance is %d", size, most)
		}
	})
}
