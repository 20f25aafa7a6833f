package lan

import (
	"bytes"
	"os"
	"testing"

	"linklings/link/internal/linktest"
)

func TestSeatKeptByAnUnencryptedLinkIsNamedAndExplained(t *testing.T) {
	records, err := os.ReadFile("testdata/seat-1.0.0.jsonl")
	linktest.Must(t, err)
	config := player("Bo", gameOf(t, 1))
	config.Keeper = &linktest.Keeper{}
	for record := range bytes.Lines(records) {
		linktest.Must(t, config.Keeper.Keep(record))
	}
	host, ok := Unfinished(config.Keeper)
	if _, err := Rejoin(config); host != "Ann" || !ok || keyOf(err) != "link.differs.older" {
		t.Errorf("a battle with %q: %v", host, err)
	}
}
