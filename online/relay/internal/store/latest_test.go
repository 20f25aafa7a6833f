package store

import (
	"fmt"
	"testing"
)

func TestOnlyMatchesThatTheDatabaseKeepsAreHeld(t *testing.T) {
	for keep, want := range map[int]int{0: 0, 3: 3, 10 * mostLatest: mostLatest} {
		var l latest
		const stored = 2 * mostLatest
		for n := range stored {
			code := fmt.Sprint(n)
			l.note([]Job{{Writes: PutMatch(Match{Code: code}, []byte(code), keep)}})
		}
		for n := range stored {
			m := l.find(fmt.Sprint(n))
			if held := n >= stored-want; held != (m != nil) || held && string(m.replay) != fmt.Sprint(n) {
				t.Fatalf("keeping %d, match %d of %d is %+v", keep, n, stored, m)
			}
		}
	}
}
