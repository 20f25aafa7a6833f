package document

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Suggest words a hint at the known name that is nearest to a mistyped one.
func Suggest(name string, known iter.Seq[string]) string {
	// Longer than any real name, and it bounds the work.
	name = strings.ToLower(name[:min(len(name), 80)])
	nearest, least := "", 0
	for _, candidate := range slices.Sorted(known) {
		if d := distance(name, candidate); nearest == "" || d < least {
			nearest, least = candidate, d
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf(" (the nearest is %q)", nearest)
}

// distance counts the slips between a and b: a letter added, dropped or changed, or two that change places.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				change = min(change, older[j-1]+1)
			}
			row[j+1] = min(change, row[j]+1, old[j+1]+1)
		}
	}
	return row[len(b)]
}

// SuggestClose is [Suggest], but says nothing unless some name is close enough to be a slip.
func SuggestClose(name string, known iter.Seq[string]) string {
	// Many names begin alike, so only the last word makes room for slips.
	lastWord := name[strings.LastIndex(name, ".")+1:]
	slips := min(3, (len(lastWord)+5)/4)
	return Suggest(name, func(yield func(string) bool) {
		for candidate := range known {
			isClose := candidate != name && max(len(name)-len(candidate), len(candidate)-len(name)) <= slips &&
				len(name) <= 80 && distance(strings.ToLower(name), candidate) <= slips
			if isClose && !yield(candidate) {
				return
			}
		}
	})
}
