package busy

import (
	"errors"
	"io/fs"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyABusyFileIsWaitedForAndNotForLong(t *testing.T) {
	busy := errors.New("busy")
	for _, c := range []struct {
		failure, want error
		lasts         time.Duration
	}{{busy, nil, time.Second}, {busy, busy, time.Minute}, {fs.ErrNotExist, fs.ErrNotExist, time.Second}} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			err := retryWhile(func(err error) bool { return errors.Is(err, busy) }, func() error {
				if time.Since(start) < c.lasts {
					return c.failure
				}
				return nil
			})
			if !errors.Is(err, c.want) {
				t.Errorf("%v for %v gave %v", c.failure, c.lasts, err)
			}
		})
	}
}
