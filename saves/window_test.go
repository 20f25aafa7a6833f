package saves

import (
	"os"
	"testing"
)

func TestTheWindowsPlaceIsKeptAndADamagedOneForgotten(t *testing.T) {
	store, place := &Store{dir: t.TempDir()}, Window{"HDMI-1", 1, 30, 40, 900, 700, true}
	if err := os.WriteFile(store.windowPath(), []byte(`{"linklings":"win`), fileMode); err != nil {
		t.Fatal(err)
	}
	if got := store.Window(); got != (Window{}) {
		t.Errorf("a damaged file gave %+v", got)
	}
	if err := store.SetWindow(place); err != nil || store.Window() != place {
		t.Errorf("read back %+v, with the error %v", store.Window(), err)
	}
}
