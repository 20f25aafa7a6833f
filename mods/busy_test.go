package mods

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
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

// Only Windows can fail this.
func TestModsAndCartsAreReplacedAndRemovedWhileAReaderHoldsThem(t *testing.T) {
	library, cart := Library{Dir: t.TempDir()}, buildCart(t, "")
	folder := write(t, t.TempDir(), "mod.toml", manifestOf("a", ""))
	archive, err := Open(Split(folder))
	must(t, err)
	whileHeld := func(path string, change func() error) {
		t.Helper()
		reader, err := os.Open(path)
		must(t, err)
		var holding sync.WaitGroup
		holding.Go(func() {
			time.Sleep(100 * time.Millisecond)
			reader.Close()
		})
		defer holding.Wait()
		must(t, change())
	}
	zip, link := filepath.Join(library.ModsFolder(), "a.zip"), filepath.Join(library.ModsFolder(), "a.link")
	must(t, library.Install(archive))
	whileHeld(zip, func() error { return library.Install(archive) })
	whileHeld(zip, func() error { return library.Link(archive, folder) })
	whileHeld(link, func() error { return library.Remove(readMod(link)) })
	must(t, library.InstallCart(cart))
	whileHeld(library.CartPath(cart.ID), func() error { return library.InstallCart(cart) })
	whileHeld(library.CartPath(cart.ID), func() error { return library.RemoveCart(cart) })
}
