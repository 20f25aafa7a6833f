package client

import (
	"bytes"
	"compress/gzip"
	"errors"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/battle/boundedjson/memtest"
)

func TestAFetchedReplayIsCountedBeforeItIsDecoded(t *testing.T) {
	for _, text := range []string{`{"steps":[` + strings.Repeat("{},", 1_000_000) + `{}]}`, strings.Repeat(" ", battle.MaxReplayBytes) + "{}"} {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, err := packer.Write([]byte(text))
		if err = errors.Join(err, packer.Close()); err != nil {
			t.Fatal(err)
		}
		spent := memtest.Allocated(func() { _, err = unpackReplay(&packed) })
		if !errors.Is(err, ReplayTooLarge) || spent > 96<<20 { // reading takes twice as much under the race detector
			t.Errorf("%.12q: %v, after %d MiB", text, err, spent>>20)
		}
	}
}
