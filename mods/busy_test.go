package mods

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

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
