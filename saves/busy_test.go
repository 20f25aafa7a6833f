package saves

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// Only Windows can fail this.
func TestAFileIsReplacedAndRemovedWhileAReaderHoldsIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "options.json")
	write := func() error { return optionsFormat().write(path, defaultOptions()) }
	if err := write(); err != nil {
		t.Fatal(err)
	}
	for _, change := range []func() error{write, func() error { return optionsFormat().remove(path) }} {
		reader, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		var holding sync.WaitGroup
		holding.Go(func() {
			time.Sleep(100 * time.Millisecond)
			reader.Close()
		})
		if err := change(); err != nil {
			t.Error(err)
		}
		holding.Wait()
	}
}
