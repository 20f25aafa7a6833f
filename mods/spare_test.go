package mods

import (
	"fmt"
	"os"
	"testing"
)

func TestKeepingACartReplacesNoInstalledFile(t *testing.T) {
	library, first := Library{Dir: t.TempDir()}, buildCart(t, "")
	must(t, library.KeepCart(first))
	if installed, err := library.Cart("cup"); err != nil || installed.Hash != first.Hash {
		t.Fatalf("a cart whose id was free was not installed: %v", err)
	}
	must(t, library.KeepCart(first))
	if len(library.Spares()) > 0 {
		t.Error("the installed cart was kept a second time")
	}
	must(t, os.WriteFile(library.CartPath("cup"), []byte("damaged"), 0o600))
	for i := range maxSpares + 1 {
		cart := buildCart(t, fmt.Sprintf(`summary = "%d"`, i))
		must(t, library.KeepCart(cart))
		if _, found := library.Spare(cart.Hash); !found {
			t.Fatalf("spare %d is not there", i)
		}
	}
	file, err := os.ReadFile(library.CartPath("cup"))
	must(t, err)
	listed, err := library.Carts()
	must(t, err)
	if string(file) != "damaged" || len(listed) != 1 || len(library.Spares()) != maxSpares {
		t.Errorf("%q is installed, %d are listed, and %d are spares", file, len(listed), len(library.Spares()))
	}
}
