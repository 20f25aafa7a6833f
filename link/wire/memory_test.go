package wire_test

import (
	"errors"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/battle/boundedjson/memtest"
	"linklings/link/wire"
)

func TestNoMessageOutgrowsTheRelaysLimit(t *testing.T) {
	for lists, refused := range map[int]bool{3: false, 21: true} {
		list := "[" + strings.Repeat("{},", 4095) + "{}]"
		line := []byte("[" + strings.Repeat(list+",", lists-1) + list + "]")
		var err error
		spent := memtest.Allocated(func() { _, err = wire.Decode[[][]battle.Event](line) })
		if errors.Is(err, wire.ErrMalformed) != refused || refused && !strings.Contains(err.Error(), "4 MiB") || spent > 32<<20 {
			t.Errorf("%d lists: %v, after %d MiB", lists, err, spent>>20)
		}
	}
}
