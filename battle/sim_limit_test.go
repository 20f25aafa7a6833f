package battle

import (
	"strings"
	"testing"
)

func TestACaseIsCountedBeforeItIsPlayed(t *testing.T) {
	for question, want := range map[string]string{
		`{"kind":"battle","parties":[[` + strings.Repeat("{},", 200_000) + `{}]]}`:  "limit of 16 MiB",
		`{"kind":"battle","turns":[` + strings.Repeat("{},", maxCaseTurns) + `{}]}`: "at most 20000 turns",
	} {
		if answer, err := new(Rules).Simulate([]byte(question)); err != nil || !strings.Contains(string(answer), want) {
			t.Errorf("got %s, %v; want %s", answer, err, want)
		}
	}
}
