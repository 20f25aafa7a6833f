package main

import (
	"context"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"linklings/assets"
	"linklings/loader"
	"linklings/online/bracket"
)

func TestDemoPlaysEachFormatToAChampion(t *testing.T) {
	for i, format := range bracket.Formats() {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			content, err := loader.Edition(assets.Editions()[i%2])
			if err != nil {
				t.Fatal(err)
			}
			var out strings.Builder
			if err := (demoCommand{Players: 5, Format: string(format)}).run(t.Context(), content, &out); err != nil {
				t.Fatal(err)
			}
			last := regexp.MustCompile(`(?s)Turn 1\n.*has a bye.*\n  1\. (\w+) .*\nchampion: (\w+)\n$`).FindStringSubmatch(out.String())
			if last == nil || last[1] != last[2] || strings.ContainsAny(out.String(), "{}") {
				t.Errorf("the demo printed:\n%s", &out)
			}
		})
	}
}

func TestDemoRefusesAFieldThatTheFormatCannotTake(t *testing.T) {
	err := demoCommand{Players: 17, Format: "roundrobin"}.run(t.Context(), nil, nil)
	if err == nil || !strings.Contains(err.Error(), "2 to 16") {
		t.Fatalf("got %v", err)
	}
}

func TestDemoLeavesNoFiles(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("TMP", temp)
	content, err := loader.Edition("dawn")
	if err == nil {
		err = demoCommand{Players: 2, Format: "single"}.run(t.Context(), content, io.Discard)
	}
	if left, _ := os.ReadDir(temp); err != nil || len(left) > 0 {
		t.Fatalf("left %v, with the error %v", left, err)
	}
}

func TestAnInterruptedDemoSaysSo(t *testing.T) {
	content, err := loader.Edition("dawn")
	if err == nil {
		interrupted, interrupt := context.WithCancel(t.Context())
		interrupt()
		err = demoCommand{Players: 2, Format: "single"}.run(interrupted, content, io.Discard)
	}
	if err == nil || worded(err).Error() != "interrupted" {
		t.Fatalf("got %v", err)
	}
}
