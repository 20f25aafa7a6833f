package world

import (
	"strings"
	"testing"
)

func TestARingIsWordedByItsStrength(t *testing.T) {
	word := func(key string, args ...string) string { return strings.Join(append([]string{key}, args...), " ") }
	for percent, want := range map[int]string{
		100: "does.bag.catch", 150: "does.bag.catch_times times 1.5", 5: "does.bag.catch_times times 0.05",
		1000: "does.bag.catch_times times 10", 100_000: "does.bag.catch_always",
	} {
		if got := describeRing(percent).Text(word); got != want {
			t.Errorf("catch %d: got %q, want %q", percent, got, want)
		}
	}
}
